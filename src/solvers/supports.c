#include "solvers/supports.h"

#include "experiment/settings.h"
#include "models/models.h"
#include "models/own.h"
#include "models/pbd.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

bool listed_among(const json_t *list, json_t *value)
{
    bool found = false;
    for (size_t k = 0; k < (json_is_array(list) ? json_array_size(list) : 1); k++) {
        const json_t *item = json_is_array(list) ? json_array_get(list, k) : list;
        found = found || json_equal(item, value) ||
                (json_is_number(item) && json_is_number(value) &&
                 json_number_value(item) == json_number_value(value));
    }
    json_decref(value);
    return found;
}

static bool has_periodic_axis(const Case *setup)
{
    return setup->box.periodic[0] || setup->box.periodic[1] || setup->box.periodic[2];
}

static bool has_walls(const Case *setup)
{
    bool found = false;
    for (int axis = 0; axis < setup->box.dimension; axis++)
        found |= box_has_walls(&setup->box, axis);
    return found;
}

static bool has_own_force(const Case *setup)
{
    bool found = false;
    for (size_t i = 0; i < setup->particles.count; i++)
        found |= !vec_is_zero(setup->particles.force[i]);
    return found;
}

// In pbd every particle has a radius, and the key is only about the parameter.
static bool has_radii(const Case *setup)
{
    return setup->model == &xpbd_model && case_largest_diameter(setup) > 0;
}

static bool has_rigid_constraint(const Case *setup)
{
    bool found = false;
    for (size_t k = 0; k < setup->constraints.count; k++)
        found |= setup->constraints.items[k].kind != CONSTRAINT_SPRING &&
                 setup->constraints.items[k].compliance == 0;
    return found;
}

// What a case may have besides its parameters. It comes unless its key is false, or a list without its word.
static const struct {
    const char *key, *word, *what;
    bool (*is_in)(const Case *setup);
} FEATURES[] = {
    {"box", "periodic", "a periodic axis", has_periodic_axis},
    {"box", "walls", "walls", has_walls},
    {"own_force", NULL, "a particle with a force of its own", has_own_force},
    {"radius", NULL, "a particle with a radius", has_radii},
    {"rigid", NULL, "a rigid constraint", has_rigid_constraint},
};

static const struct {
    const char *key;
    BoundaryExtension extension;
} BOUNDARIES[] = {{"tilt", TAKES_TILT},     {"shear", TAKES_SHEAR},     {"open", TAKES_OPEN},
                  {"planes", TAKES_PLANES}, {"spheres", TAKES_SPHERES}, {"moving_walls", TAKES_MOVING_WALLS}};

Status supports_read_boundaries(const json_t *supports, Claim *claim, Error *error)
{
    claim->lacks = 0;
    for (size_t k = 0; k < COUNT_OF(BOUNDARIES); k++) {
        const json_t *entry = json_object_get(supports, BOUNDARIES[k].key);
        if (entry && !json_is_boolean(entry) && BOUNDARIES[k].extension <= TAKES_OPEN)
            return FAIL(error, STATUS_CANNOT_RUN, "its description needs 'supports.%s' to be true or false",
                        BOUNDARIES[k].key);
        claim->lacks |= !entry || json_is_false(entry) ? BOUNDARIES[k].extension : 0;
    }
    return STATUS_OK;
}

static Status refuse_key(const char *key, Error *error)
{
    return FAIL(error, STATUS_NOT_OFFERED, "the solver does not list '%s' under 'supports'", key);
}

Status supports_box(const Claim *claim, const Box *box, Error *error)
{
    for (size_t k = 0; k < COUNT_OF(BOUNDARIES); k++)
        if (!claim_takes(claim, box_extensions(box) & BOUNDARIES[k].extension))
            return refuse_key(BOUNDARIES[k].key, error);
    return STATUS_OK;
}

// Parameters that a solver sees only if it takes their boundary.
static const struct {
    const Model *model;
    const char *key;
    BoundaryExtension needs;
} ON_REQUEST[] = {{&pbd_model, "planes", TAKES_PLANES},
                  {&pbd_model, "spheres", TAKES_SPHERES},
                  {&pbd_model, "moving_walls", TAKES_MOVING_WALLS},
                  {&pbf_model, "planes", TAKES_PLANES},
                  {&pbf_model, "spheres", TAKES_SPHERES},
                  {&xpbd_model, "moving_walls", TAKES_MOVING_WALLS},
                  {&xpbd_model, "constants", TAKES_MOVING_WALLS}};

static bool is_hidden(const Claim *claim, const Model *model, const char *key)
{
    for (size_t k = 0; k < COUNT_OF(ON_REQUEST); k++)
        if (ON_REQUEST[k].model == model && strcmp(ON_REQUEST[k].key, key) == 0)
            return !claim_takes(claim, ON_REQUEST[k].needs);
    return false;
}

void supports_trim_parameters(const Claim *claim, const Model *model, json_t *parameters)
{
    for (const Parameter *row = model->parameters; row->name; row++)
        if (is_hidden(claim, model, row->name))
            json_object_del(parameters, row->name);
}

Status supports_boundaries(const Claim *claim, const Case *setup, Error *error)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        if (row->items && is_hidden(claim, setup->model, row->name) && !case_parameter_is_default(setup, row))
            return refuse_key(row->name, error);
    return supports_box(claim, &setup->box, error);
}

// The keys of pbd's links are left out, since one of them is also a parameter of xpbd.
static bool has_keys(const Parameter *list)
{
    return list->type == PARAMETER_CONSTRAINTS && !list->extension;
}

static void add_key(SupportsKeys *keys, size_t *count, const char *name)
{
    if (*count < MOST_SUPPORTS_KEYS && word_index(name, keys->names) < 0)
        keys->names[(*count)++] = name;
}

SupportsKeys supports_keys(void)
{
    SupportsKeys keys = {{"fixed", "columns"}};
    size_t count = 2;
    for (size_t k = 0; k < COUNT_OF(FEATURES); k++)
        add_key(&keys, &count, FEATURES[k].key);
    for (size_t k = 0; k < COUNT_OF(BOUNDARIES); k++)
        add_key(&keys, &count, BOUNDARIES[k].key);
    for (size_t k = 0; MODELS[k]; k++) {
        for (const Parameter *row = MODELS[k]->parameters; row->name; row++) {
            add_key(&keys, &count, row->name);
            for (size_t f = 0; has_keys(row) && row->items->fields[f].name; f++)
                add_key(&keys, &count, row->items->fields[f].name);
        }
    }
    return keys;
}

static bool names_values(const json_t *entry)
{
    return json_array_size(entry) > 0 || json_is_string(entry) || json_is_number(entry);
}

// A list gives the values that a parameter may have; true allows any, and false only the default.
static bool admits_value(const json_t *entry, const Parameter *parameter, const void *values, bool is_default,
                         int dimension)
{
    if (!names_values(entry) || parameter->items)
        return is_default || (entry ? !json_is_false(entry) : !parameter->extension);
    json_t *object = settings_to_json((const Parameter[]){*parameter, {0}}, values, dimension);
    const bool listed = listed_among(entry, json_incref(json_object_get(object, parameter->name)));
    json_decref(object);
    return listed || (is_default && parameter->extension);
}

static Status refuse_value(const char *key, Error *error)
{
    return FAIL(error, STATUS_NOT_OFFERED, "the solver does not list this '%s' under 'supports'", key);
}

static Status supports_constraints(const json_t *supports, const Parameter *list, const Case *setup,
                                   Error *error)
{
    const int dimension = setup->box.dimension;
    void *item = malloc(list->items->size);
    Status status = item ? STATUS_OK : OUT_OF_MEMORY(error);
    for (const Parameter *field = list->items->fields; field->name; field++) {
        const json_t *entry = json_object_get(supports, field->name);
        for (size_t k = 0; entry && k < setup->constraints.count && status == STATUS_OK; k++) {
            list->from_constraint(&setup->constraints.items[k], &setup->particles, item);
            if (!admits_value(entry, field, item, parameter_is_default(field, item, dimension), dimension))
                status = refuse_value(field->name, error);
        }
    }
    free(item);
    return status;
}

Status supports_case(const json_t *supports, const Case *setup, Error *error)
{
    if (case_has_fixed(setup) && !setup->model->traits(setup).hard_spheres &&
        !json_is_true(json_object_get(supports, "fixed")))
        return refuse_key("fixed", error);
    for (const Parameter *row = setup->model->parameters; row->name; row++) {
        const json_t *entry = json_object_get(supports, row->name);
        if (!admits_value(entry, row, setup->parameters, case_parameter_is_default(setup, row),
                          setup->box.dimension))
            return refuse_value(row->name, error);
        if (has_keys(row))
            TRY(supports_constraints(supports, row, setup, error));
    }
    if (pbd_reads_columns(setup) && !json_is_true(json_object_get(supports, "columns")))
        return refuse_key("columns", error);
    for (size_t k = 0; k < COUNT_OF(FEATURES); k++) {
        const json_t *entry = json_object_get(supports, FEATURES[k].key);
        const bool is_lacking = FEATURES[k].word && names_values(entry)
                                    ? !listed_among(entry, json_string(FEATURES[k].word))
                                    : json_is_false(entry);
        if (is_lacking && FEATURES[k].is_in(setup))
            return FAIL(error, STATUS_NOT_OFFERED, "the solver does not take %s, by '%s' under 'supports'",
                        FEATURES[k].what, FEATURES[k].key);
    }
    return STATUS_OK;
}

size_t solver_columns(const Case *setup, const char *names[MAX_COLUMNS])
{
    const ColumnNames *read = &setup->particles.column_names;
    const size_t count = pbd_reads_columns(setup) ? read->count : own_column_count(setup);
    for (size_t k = 0; k < count; k++)
        names[k] = own_claim(setup) ? own_claim(setup)->world.column_names[k] : read->of[k];
    return count;
}
