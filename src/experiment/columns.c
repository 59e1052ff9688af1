#include "experiment/columns.h"

#include "experiment/formula_settings.h"
#include "experiment/own_settings.h"
#include "experiment/settings.h"
#include "models/own.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Far more than there are columns, so the experiment is refused in any case.
enum { MOST_WANTED = 256 };

typedef struct {
    const char **names;
    size_t count;
} WantedColumns;

static Status want(Experiment *experiment, WantedColumns *wanted, const char *name, Error *error)
{
    if (wanted->count == MOST_WANTED || word_index(name, wanted->names) >= 0)
        return STATUS_OK;
    wanted->names[wanted->count++] = pool_printf(&experiment->pool, "%s", name);
    return experiment->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

// In all the formulas at or below the node.
static Status want_names(Experiment *experiment, const Node *node, bool of_pair, WantedColumns *wanted,
                         Error *error)
{
    if (!node)
        return STATUS_OK;
    FOR_EACH_CHILD (child, node)
        TRY(want_names(experiment, child, of_pair, wanted, error));
    const Node *constants = node_get(node_get(experiment->root, "parameters"), "constants"),
               *defined = node_get(experiment->root, "columns");
    char name[MAX_CONSTANT_NAME + 2];
    for (const char *rest = node->kind == NODE_TEXT ? node->text : ""; formula_next_name(&rest, name);) {
        if (node_get(constants, name) || (of_pair && !ends_with(name, "_i") && !ends_with(name, "_j")))
            continue;
        name[strlen(name) - (of_pair ? 2 : 0)] = '\0';
        Error ignored;
        if (require_column_name(name, &ignored) == STATUS_OK && !node_get(defined, name))
            TRY(want(experiment, wanted, name, error));
    }
    return STATUS_OK;
}

// The checks are read later, so their formulas are found by the key.
static Status want_observed(Experiment *experiment, const Node *node, WantedColumns *wanted, Error *error)
{
    if (node->key && strcmp(node->key, "formula") == 0)
        return want_names(experiment, node, false, wanted, error);
    FOR_EACH_CHILD (child, node)
        TRY(want_observed(experiment, child, wanted, error));
    return STATUS_OK;
}

static Status find_wanted(Experiment *experiment, WantedColumns *wanted, Error *error)
{
    const Node *root = experiment->root, *columns = node_get(root, "columns");
    if (columns && columns->kind == NODE_LIST) {
        FOR_EACH_CHILD (item, columns) {
            TRY(node_locate(item, require_column_name(item->kind == NODE_TEXT ? item->text : "", error),
                            error));
            TRY(want(experiment, wanted, item->text, error));
        }
    }
    for (const Parameter *row = experiment->setup.model->parameters; row->name; row++)
        if (row->variables & COLUMN_VARIABLES)
            TRY(want_names(experiment, node_get(node_get(root, "parameters"), row->name),
                           row->variables & COLUMN_J_VARIABLES, wanted, error));
    if (experiment->setup.model->growth && node_get(node_get(root, "parameters"), "growth") &&
        !node_get(node_get(root, "particles"), "list"))
        TRY(want(experiment, wanted, GIVEN_RADIUS, error));
    if (columns && columns->kind == NODE_MAP)
        TRY(want_names(experiment, columns, false, wanted, error));
    return node_get(root, "checks") ? want_observed(experiment, node_get(root, "checks"), wanted, error)
                                    : STATUS_OK;
}

Status columns_wanted(Experiment *experiment, const char *const **names, Error *error)
{
    WantedColumns wanted = {POOL_NEW(&experiment->pool, const char *, MOST_WANTED + 1), 0};
    *names = wanted.names;
    if (!wanted.names)
        return OUT_OF_MEMORY(error);
    return own_claim(&experiment->setup) ? STATUS_OK : find_wanted(experiment, &wanted, error);
}

// The file of an earlier run has the radii that had grown by then, which must not grow a second time.
static Status take_given_radii(Experiment *experiment, Error *error)
{
    Particles *particles = &experiment->setup.particles;
    ColumnNames *names = &particles->column_names;
    const int column = column_index(names, GIVEN_RADIUS);
    if (column < 0)
        return STATUS_OK;
    const size_t last = --names->count;
    memmove(names->of[column], names->of[last], sizeof *names->of);
    for (size_t i = 0; i < particles->count; i++) {
        double *row = particles->columns[i].e;
        if (row[column] <= 0)
            return FAIL_NODE(error, node_get(experiment->root, "particles"),
                             "the " GIVEN_RADIUS " of particle %" PRId64 " must be positive",
                             particles->id[i]);
        particles->radius[i] = row[column];
        row[column] = row[last];
        row[last] = 0;
    }
    if (names->count == 0) {
        free(particles->columns);
        particles->columns = NULL;
    }
    return STATUS_OK;
}

Status columns_declare(Experiment *experiment, Error *error)
{
    Particles *particles = &experiment->setup.particles;
    const Node *columns = node_get(experiment->root, "columns");
    TRY(take_given_radii(experiment, error));
    if (!columns || own_claim(&experiment->setup))
        return STATUS_OK;
    if (experiment->setup.model->on_grid)
        return FAIL_NODE(error, columns, "this model has no particles, and so no 'columns'");
    if (columns->kind != NODE_LIST && columns->kind != NODE_MAP)
        return FAIL_NODE(error, columns,
                         "columns must be names, such as [type], or values, such as {type: 1}");
    FOR_EACH_CHILD (item, columns) {
        if (columns->kind == NODE_MAP) {
            TRY(node_locate(item, require_column_name(item->key, error), error));
            TRY(node_locate(item, particles_add_column(particles, item->key, error), error));
        } else if (item->kind != NODE_TEXT || column_index(&particles->column_names, item->text) < 0) {
            return FAIL_NODE(error, item, "the particles have no column '%.60s'",
                             item->kind == NODE_TEXT ? item->text : "");
        }
    }
    return STATUS_OK;
}

Status columns_mention_unread(const Experiment *experiment, Status status, Error *error)
{
    static const char MARK[] = "are not read: ";
    const char *unread = strstr(experiment->warnings.lines, MARK);
    if (status == STATUS_OK || !unread || !strstr(error->message, "unknown name"))
        return status;
    unread += strlen(MARK);
    const char *advice = strstr(unread, ". Start a name");
    const size_t line = strcspn(unread, "\n"), length = advice ? (size_t)(advice - unread) : line;
    error_set(error, "%s (the particle file also has %.*s)", error->message,
              (int)(length < line ? length : line), unread);
    return status;
}

// A formula may read the columns before its own.
static Status fill_by_formula(Case *setup, const Node *node, size_t column, Error *error)
{
    Particles *particles = &setup->particles;
    ColumnNames earlier = particles->column_names;
    earlier.count = column;
    Formula formula;
    TRY(node_read_formula(node, setup->box.dimension,
                          POSITION_VARIABLES | ONLY(VARIABLE_ID) | ONLY(VARIABLE_MASS) | COLUMN_VARIABLES,
                          (FormulaScope){case_scope(setup).constants, &earlier}, &formula, error));
    for (size_t i = 0; i < particles->count; i++) {
        const Bindings bindings = case_bindings(setup, i, particles->x[i], particles->v[i], setup->start);
        particles->columns[i].e[column] = formula_value(&formula, &bindings);
        if (!isfinite(particles->columns[i].e[column]))
            return FAIL_NODE(error, node, "%s is not finite for particle %" PRId64, node->key,
                             particles->id[i]);
    }
    return STATUS_OK;
}

Status columns_fill(Experiment *experiment, Error *error)
{
    Case *setup = &experiment->setup;
    const Node *columns = node_get(experiment->root, "columns");
    if (own_claim(setup))
        return own_read_columns(experiment, error);
    if (!columns || columns->kind != NODE_MAP)
        return STATUS_OK;
    FOR_EACH_CHILD (item, columns) {
        const size_t column = (size_t)column_index(&setup->particles.column_names, item->key);
        TRY(item->kind == NODE_LIST ? node_read_column(item, column, &setup->particles, error)
                                    : fill_by_formula(setup, item, column, error));
        // A list was recorded before this column had its values.
        const json_t *list = json_object_get(experiment->particles, "list");
        for (size_t i = 0; i < json_array_size(list); i++)
            json_object_del(json_array_get(list, i), item->key);
    }
    return STATUS_OK;
}

json_t *columns_to_json(const Case *setup)
{
    const ColumnNames *names = &setup->particles.column_names;
    if (names->count == 0)
        return own_columns_to_json(setup);
    json_t *list = json_array();
    for (size_t k = 0; k < names->count; k++)
        json_array_append_new(list, json_string(names->of[k]));
    return list;
}

json_t *columns_as_written(const Experiment *experiment)
{
    const Node *columns = node_get(experiment->root, "columns");
    return columns && columns->kind == NODE_MAP && !own_claim(&experiment->setup) ? node_to_json(columns)
                                                                                  : NULL;
}
