#include "experiment/start/particle_list.h"

#include "experiment/columns.h"
#include "experiment/settings.h"

#include <stdlib.h>

typedef struct {
    double id, x, y, z, vx, vy, vz, fx, fy, fz, radius, mass;
    bool fixed;
    const Node *node;
} Row;

#define COLUMN(member, ...)                         \
    {                                               \
        PARAMETER(Row, member, NUMBER), __VA_ARGS__ \
    }
static const Parameter COLUMNS[] = {
    COLUMN(id, NULL, "", NOT_NEGATIVE),
    COLUMN(x, NULL, "every particle has x and y", .required = true),
    COLUMN(y, NULL, "every particle has x and y", .required = true),
    COLUMN(z, "0", ""),
    COLUMN(vx, "0", ""),
    COLUMN(vy, "0", ""),
    COLUMN(vz, "0", ""),
    COLUMN(fx, "0", ""),
    COLUMN(fy, "0", ""),
    COLUMN(fz, "0", ""),
    COLUMN(radius, NULL, "", ANY_VALUE),
    COLUMN(mass, "1", "", POSITIVE),
    {PARAMETER(Row, fixed, FLAG), "false", ""},
    {0},
};

static int by_id(const void *a, const void *b)
{
    const Row *left = a, *right = b;
    return left->id != right->id
               ? (left->id > right->id) - (left->id < right->id)
               : (left->node->line > right->node->line) - (left->node->line < right->node->line);
}

// A wanted name is a column if any particle has it. Then all must.
static Status add_columns(const Node *list, const char *const *wanted, Particles *particles, Error *error)
{
    for (; *wanted; wanted++) {
        const Node *item = list->first;
        while (item && !node_get(item, *wanted))
            item = item->next;
        if (item)
            TRY(node_locate(item, particles_add_column(particles, *wanted, error), error));
    }
    return STATUS_OK;
}

static Status read_further(const Node *item, Particles *particles, size_t i, Error *error)
{
    for (size_t k = 0; k < particles->column_names.count; k++) {
        const char *name = particles->column_names.of[k];
        if (!node_get(item, name))
            return FAIL_NODE(error, item, "the column '%s' is missing, which other particles have", name);
        TRY(node_read_number(node_get(item, name), ANY_VALUE, &particles->columns[i].e[k], error));
    }
    return STATUS_OK;
}

static Status read_rows(const Node *list, bool takes_points, Row *rows, Particles *particles, int *dimension,
                        Error *error)
{
    const char *keys[COUNT_OF(COLUMNS) + MAX_COLUMNS] = {0};
    for (size_t k = 0, plain = COUNT_OF(COLUMNS) - 1; k < plain + particles->column_names.count; k++)
        keys[k] = k < plain ? COLUMNS[k].name : particles->column_names.of[k - plain];
    size_t count = 0;
    FOR_EACH_CHILD (item, list) {
        Row *row = &rows[count];
        TRY(node_require_keys(item, "column", keys, error));
        TRY(settings_read_own_keys(&(SettingsForm){COLUMNS, 0, "column", NULL}, item, row, error));
        if (node_get(item, "radius"))
            TRY(node_read_number(node_get(item, "radius"), takes_points ? NOT_NEGATIVE : POSITIVE,
                                 &row->radius, error));
        long id = (long)count++;
        if (node_get(item, "id"))
            TRY(node_read_integer(node_get(item, "id"), NOT_NEGATIVE, 0x1p53 - 1, &id, error));
        row->id = (double)id;
        row->node = item;
        *dimension = node_get(item, "z") ? 3 : *dimension;
    }
    qsort(rows, count, sizeof *rows, by_id);
    TRY(particles_resize(particles, count, error));
    for (size_t i = 0; i < count; i++) {
        const Row *row = &rows[i];
        if (i > 0 && row->id == row[-1].id)
            return FAIL_NODE(error, row->node, "id %.0f is repeated from line %ld", row->id,
                             row[-1].node->line);
        particles->id[i] = (int64_t)row->id;
        particles->x[i] = vec(row->x, row->y, row->z);
        particles->v[i] = vec(row->vx, row->vy, row->vz);
        particles->force[i] = vec(row->fx, row->fy, row->fz);
        particles->radius[i] = row->radius;
        particles->mass[i] = row->mass;
        particles->fixed[i] = row->fixed;
        TRY(read_further(row->node, particles, i, error));
    }
    return STATUS_OK;
}

Status particle_list_read(Experiment *experiment, const Node *list, Error *error)
{
    if (list->kind != NODE_LIST)
        return FAIL_NODE(error, list, "list must be a list of particles such as {x: 0, y: 1}");
    Case *setup = &experiment->setup;
    const char *const *wanted;
    TRY(columns_wanted(experiment, &wanted, error));
    TRY(add_columns(list, wanted, &setup->particles, error));
    Pool pool = {0};
    Row *rows = POOL_NEW(&pool, Row, list->count);
    const Status status = rows ? read_rows(list, setup->model->takes_points, rows, &setup->particles,
                                           &setup->box.dimension, error)
                               : OUT_OF_MEMORY(error);
    pool_free(&pool);
    return status;
}

json_t *particle_list_to_json(const Particles *particles, int dimension)
{
    json_t *list = json_array();
    for (size_t i = 0; i < particles->count; i++) {
        const double *x = particles->x[i].e, *v = particles->v[i].e, *f = particles->force[i].e;
        const Row row = {0,
                         x[0],
                         x[1],
                         x[2],
                         v[0],
                         v[1],
                         v[2],
                         f[0],
                         f[1],
                         f[2],
                         particles->radius[i],
                         particles->mass[i],
                         particles->fixed[i],
                         NULL};
        json_t *item = settings_to_json(COLUMNS, &row, dimension);
        for (const Parameter *column = COLUMNS; column->name; column++)
            if (parameter_is_default(column, &row, dimension))
                json_object_del(item, column->name);
        json_object_set_new(item, "id", json_integer(particles->id[i]));
        for (size_t k = 0; k < particles->column_names.count; k++)
            json_object_set_new(item, particles->column_names.of[k], json_real(particles->columns[i].e[k]));
        json_array_append_new(list, item);
    }
    return list;
}
