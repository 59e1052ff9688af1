#include "solvers/callback_case.h"

#include "experiment/settings.h"
#include "models/models.h"
#include "models/own.h"
#include "solvers/parameters_text.h"
#include "solvers/supports.h"

#include <stdlib.h>
#include <string.h>

typedef enum { KIND_NUMBER, KIND_VECTOR, KIND_TEXT, KIND_UNSET } Kind;
static const char *const READERS[] = {"pbdcheck_number", "pbdcheck_vector", "pbdcheck_text"};

typedef struct NamedValue {
    Kind kind;
    Vec numbers;
    const char *text;
} NamedValue;

static const char *const COLUMNS[] = {"position", "velocity", "force", "id",
                                      "radius",   "mass",     "fixed", "energy"};
enum { ENERGY = 7, FURTHER };

#define ALL_PARAMETERS "parameters"

// The values that change from step to step come first in a run.
enum { TIME_NOW, TIME_INDEX };

static void add_value(PbdcheckCase *c, const char *name, NamedValue value)
{
    NamedValue *kept = pool_copy(&c->pool, &value, 1, sizeof value);
    if (kept &&
        array_reserve((void *)&c->values, &c->value_capacity, c->value_count + 1, sizeof(NamedValue *)) &&
        json_object_set_new(c->places, name, json_integer((json_int_t)c->value_count)) == 0)
        c->values[c->value_count++] = kept;
    else
        c->pool.failed = true;
}

static void add_number(PbdcheckCase *c, const char *name, double number)
{
    add_value(c, name, (NamedValue){KIND_NUMBER, {{number}}, ""});
}

static void add_vector(PbdcheckCase *c, const char *name, Vec vector)
{
    add_value(c, name, (NamedValue){KIND_VECTOR, vector, ""});
}

static void add_text(PbdcheckCase *c, const char *name, const char *text)
{
    add_value(c, name, (NamedValue){KIND_TEXT, {{0}}, pool_printf(&c->pool, "%s", text)});
}

static bool is_vector(const json_t *list)
{
    for (size_t k = 0; k < json_array_size(list); k++)
        if (k == 3 || !json_is_number(json_array_get(list, k)))
            return false;
    return json_array_size(list) > 0;
}

// A list has NAME.length, and its items as NAME.0, NAME.1 and so on. Its own name gives the length too,
// unless it is a vector.
static void add_json(PbdcheckCase *c, const char *name, json_t *json)
{
    const char *key;
    json_t *item;
    size_t k;
    if (!name || !json) {
        c->pool.failed = true;
    } else if (json_is_object(json)) {
        json_object_foreach (json, key, item)
            add_json(c, pool_printf(&c->pool, "%s.%s", name, key), item);
    } else if (json_is_array(json)) {
        Vec vector = vec(0, 0, 0);
        for (k = 0; k < 3; k++)
            vector.e[k] = json_number_value(json_array_get(json, k));
        if (is_vector(json))
            add_vector(c, name, vector);
        else
            add_number(c, name, (double)json_array_size(json));
        add_number(c, pool_printf(&c->pool, "%s.length", name), (double)json_array_size(json));
        json_array_foreach (json, k, item)
            add_json(c, pool_printf(&c->pool, "%s.%zu", name, k), item);
    } else if (json_is_string(json)) {
        add_text(c, name, json_string_value(json));
    } else if (json_is_null(json)) {
        add_value(c, name, (NamedValue){KIND_UNSET, vec((double)NAN, (double)NAN, (double)NAN), ""});
    } else {
        add_number(c, name, json_is_boolean(json) ? json_is_true(json) : json_number_value(json));
    }
}

// Constraints are only counted here. Each is added when it is first asked for, since there may be millions.
static void add_parameters(PbdcheckCase *c, const Case *setup)
{
    json_t *parameters = parameters_without_constraints(setup, c->claim);
    add_json(c, ALL_PARAMETERS, parameters);
    json_decref(parameters);
    add_text(c, ALL_PARAMETERS, ""); // pbdcheck_text gives the JSON
    const Parameter *list = constraints_parameter(setup);
    if (list) {
        add_number(c, pool_printf(&c->pool, ALL_PARAMETERS ".%s", list->name),
                   (double)setup->constraints.count);
        add_number(c, pool_printf(&c->pool, ALL_PARAMETERS ".%s.length", list->name),
                   (double)setup->constraints.count);
    }
}

// Adds the constraint that a name such as "parameters.constraints.7.rest" is part of, if there is one.
static void add_named_constraint(PbdcheckCase *c, const char *name)
{
    const Parameter *list = c->setup ? constraints_parameter(c->setup) : NULL;
    if (!list)
        return;
    char prefix[128];
    FORMAT(prefix, ALL_PARAMETERS ".%s.", list->name);
    const size_t k = starts_with(name, prefix) ? strtoul(name + strlen(prefix), NULL, 10) : SIZE_MAX;
    FORMAT(prefix, ALL_PARAMETERS ".%s.%zu.%s", list->name, k, list->items->fields->name);
    if (k >= c->setup->constraints.count || json_object_get(c->places, prefix))
        return;
    *strrchr(prefix, '.') = '\0';
    void *item = pool_alloc(&c->pool, 1, list->items->size);
    if (!item)
        return;
    list->from_constraint(&c->setup->constraints.items[k], &c->setup->particles, item);
    json_t *fields = settings_to_json(list->items->fields, item, c->setup->box.dimension);
    add_json(c, prefix, fields);
    json_decref(fields);
}

static const json_t *find_place(PbdcheckCase *c, const char *name)
{
    const json_t *place = json_object_get(c->places, name);
    if (place)
        return place;
    add_named_constraint(c, name);
    return json_object_get(c->places, name);
}

static void add_box(PbdcheckCase *c, const Box *box)
{
    Vec size = vec(0, 0, 0), origin = size, periodic = size, walls = size, open = size;
    for (int axis = 0; axis < box->dimension && box->bounded; axis++) {
        size.e[axis] = box_side(box, axis);
        origin.e[axis] = box->origin.e[axis];
        periodic.e[axis] = box->periodic[axis];
        walls.e[axis] = box_has_walls(box, axis);
        open.e[axis] = box->open[axis];
    }
    add_number(c, "dimension", box->dimension);
    add_vector(c, "box.size", size);
    add_vector(c, "box.origin", origin);
    add_vector(c, "box.periodic", periodic);
    add_vector(c, "box.walls", walls);
    add_vector(c, "box.open", open);
    add_vector(c, "box.tilt", box_tilt(box));
    add_number(c, "box.shear", box->shear);
}

// Copies, so that whatever the function does to them cannot reach the reference.
static Status add_particles(PbdcheckCase *c, const Particles *p, Error *error)
{
    const Vec *const vectors[] = {p->x, p->v, p->force};
    memcpy((void *)c->column_names, (const void *)COLUMNS, sizeof COLUMNS);
    for (size_t k = 0; c->column_names[k]; k++)
        c->columns[k] = k < COUNT_OF(vectors) ? pool_copy(&c->pool, vectors[k], p->count, sizeof(Vec))
                                              : POOL_NEW(&c->pool, double, p->count);
    c->blank = POOL_NEW(&c->pool, double, 3 * p->count);
    if (c->pool.failed)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < p->count; i++) {
        const double row[] = {(double)p->id[i], isnan(p->radius[i]) ? 0.5 : p->radius[i], p->mass[i],
                              p->fixed[i], (double)NAN};
        for (size_t k = 0; k < COUNT_OF(row); k++)
            c->columns[COUNT_OF(vectors) + k][i] = row[k];
        for (size_t k = FURTHER; c->column_names[k]; k++)
            c->columns[k][i] = p->columns[i].e[k - FURTHER];
    }
    c->frame = (Frame){.count = p->count, .x = (Vec *)c->columns[0], .v = (Vec *)c->columns[1]};
    return STATUS_OK;
}

Status callback_case_for_run(PbdcheckCase *c, const Run *run, const Claim *claim, Error *error)
{
    const Case *setup = &run->setup;
    *c = (PbdcheckCase){.places = json_object(), .setup = setup, .claim = claim};
    add_number(c, "time.now", setup->start);
    add_number(c, "time.index", 0);
    add_number(c, "time.step", setup->step);
    add_number(c, "time.steps", (double)setup->steps);
    add_number(c, "time.every", (double)(run->every > 0 ? run->every : setup->steps));
    add_text(c, "model", setup->model->name);
    add_box(c, &setup->box);
    add_parameters(c, setup);
    Text further = {0};
    for (size_t k = 0, all = solver_columns(setup, &c->column_names[FURTHER]); k < all; k++)
        text_printf(&further, "%s%s", k ? "," : "", c->column_names[FURTHER + k]);
    add_text(c, "columns", text_string(&further));
    c->pool.failed |= further.failed;
    text_free(&further);
    const size_t count = setup->particles.count;
    if (own_claim(setup))
        c->delivered = (Frame){.x = POOL_NEW(&c->pool, Vec, count),
                               .v = POOL_NEW(&c->pool, Vec, count),
                               .columns = POOL_NEW(&c->pool, Columns, count)};
    return add_particles(c, &setup->particles, error);
}

Status callback_case_for_search(PbdcheckCase *c, const Search *search, const Claim *claim, Error *error)
{
    *c = (PbdcheckCase){.places = json_object()};
    add_number(c, "cutoff", search->cutoff);
    if (claim_takes(claim, TAKES_SHEAR))
        add_number(c, "time.now", search->box->time);
    add_text(c, "model", "neighbors");
    add_box(c, search->box);
    return add_particles(c, search->particles, error);
}

void callback_case_free(PbdcheckCase *c)
{
    free((void *)c->values);
    json_decref(c->places);
    text_free(&c->parameters);
    free(c->pairs);
    pool_free(&c->pool);
}

void callback_case_set_step(PbdcheckCase *c, const Case *setup, long step)
{
    c->frame.step = step;
    c->frame.time = case_time(setup, step);
    c->values[TIME_NOW]->numbers.e[0] = c->frame.time;
    c->values[TIME_INDEX]->numbers.e[0] = (double)step;
}

bool callback_case_is_finite(const PbdcheckCase *c, size_t particle)
{
    for (size_t k = c->has_energy ? ENERGY : FURTHER; c->column_names[k]; k++)
        if (!isfinite(c->columns[k][particle]))
            return false;
    return vec_is_finite(c->frame.x[particle]) && vec_is_finite(c->frame.v[particle]);
}

const Frame *callback_case_frame(PbdcheckCase *c, const Case *setup)
{
    if (!own_claim(setup))
        return &c->frame;
    Frame *frame = &c->delivered;
    *frame =
        (Frame){c->frame.step, c->frame.time, c->frame.count, frame->x, frame->v, .columns = frame->columns};
    const Box box = box_at(&setup->box, frame->time);
    for (size_t i = 0; i < frame->count; i++) {
        frame->x[i] = c->frame.x[i];
        frame->v[i] = c->frame.v[i];
        if (own_leaves_unwrapped(setup))
            box_wrap_particle(&box, &frame->x[i], &frame->v[i], NULL);
        frame->columns[i].e[ENERGY_COLUMN] = c->columns[ENERGY][i];
        for (size_t k = FURTHER; c->column_names[k]; k++)
            frame->columns[i].e[k - FURTHER] = c->columns[k][i];
    }
    return frame;
}

Status callback_case_pairs(PbdcheckCase *c, PairList *pairs, Error *error)
{
    uint32_t *counts = POOL_NEW(&c->pool, uint32_t, c->frame.count);
    if (c->pool.failed)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < c->pair_count; k++)
        counts[c->pairs[k][0]]++;
    TRY(pairs_create(pairs, counts, c->frame.count, error));
    for (size_t k = 0; k < c->pair_count; k++) {
        const uint32_t i = c->pairs[k][0];
        pairs->neighbors[pairs->first[i] + --counts[i]] = (Neighbor){c->pairs[k][1], (double)NAN};
    }
    pairs_sort(pairs);
    return STATUS_OK;
}

// Only the first misuse is reported: later ones may follow from it.
static bool is_first_misuse(PbdcheckCase *c)
{
    const bool first = !c->misused;
    c->misused = true;
    return first;
}

static void describe_unknown_value(PbdcheckCase *c, const char *name)
{
    const char **names = POOL_NEW(&c->pool, const char *, c->value_count + 1), *key;
    const json_t *place;
    size_t count = 0;
    if (!names) {
        error_set(&c->misuse, "unknown name '%s'", name);
        return;
    }
    json_object_foreach (c->places, key, place)
        names[count++] = key;
    describe_unknown(&c->misuse, "name", name, names);
}

static const NamedValue *find_value(PbdcheckCase *c, const char *name, Kind kind)
{
    static const NamedValue NOTHING = {.text = ""};
    name = name ? name : "";
    const json_t *place = find_place(c, name);
    if (!place && is_first_misuse(c))
        describe_unknown_value(c, name);
    if (!place)
        return &NOTHING;
    const NamedValue *value = c->values[json_integer_value(place)];
    if (value->kind == kind || value->kind == KIND_UNSET)
        return value;
    if (is_first_misuse(c))
        error_set(&c->misuse, "'%s' is read with %s, not %s", name, READERS[value->kind], READERS[kind]);
    return &NOTHING;
}

size_t pbdcheck_count(const PbdcheckCase *c)
{
    return c->frame.count;
}

double *pbdcheck_column(PbdcheckCase *c, const char *name)
{
    name = name ? name : "";
    const int further = word_index(name, &c->column_names[FURTHER]); // a cell may have an "energy" of its own
    const int index = further >= 0 ? FURTHER + further : word_index(name, c->column_names);
    c->has_energy |= index == ENERGY && c->delivered.columns;
    if (index < 0 && is_first_misuse(c))
        describe_unknown(&c->misuse, "column", name, c->column_names);
    return index < 0 ? c->blank : c->columns[index];
}

int pbdcheck_has(PbdcheckCase *c, const char *name)
{
    return name && find_place(c, name);
}

double pbdcheck_number(PbdcheckCase *c, const char *name)
{
    return find_value(c, name, KIND_NUMBER)->numbers.e[0];
}

const double *pbdcheck_vector(PbdcheckCase *c, const char *name)
{
    return find_value(c, name, KIND_VECTOR)->numbers.e;
}

const char *pbdcheck_text(PbdcheckCase *c, const char *name)
{
    if (!name || strcmp(name, ALL_PARAMETERS) != 0 || !c->setup)
        return find_value(c, name, KIND_TEXT)->text;
    if (c->parameters.length == 0)
        parameters_append(&c->parameters, c->setup, c->claim);
    c->pool.failed |= c->parameters.failed;
    return c->parameters.failed ? "" : text_string(&c->parameters);
}

const PbdcheckConstraint *pbdcheck_constraints(PbdcheckCase *c, size_t *count)
{
    static const PbdcheckConstraint NONE = {0};
    static const int KINDS[] = {[CONSTRAINT_DISTANCE] = PBDCHECK_DISTANCE,
                                [CONSTRAINT_BEND] = PBDCHECK_BEND,
                                [CONSTRAINT_VOLUME] = PBDCHECK_VOLUME};
    const size_t all = c->setup && c->setup->model == &xpbd_model ? c->setup->constraints.count : 0;
    if (!c->constraints) {
        c->constraints = POOL_NEW(&c->pool, PbdcheckConstraint, all);
        for (size_t k = 0; k < all && c->constraints; k++) {
            const Constraint *from = &c->setup->constraints.items[k];
            c->constraints[k] = (PbdcheckConstraint){KINDS[from->kind], from->size,       {0},
                                                     from->rest,        from->compliance, from->damping};
            for (int m = 0; m < from->size; m++)
                c->constraints[k].particle[m] = from->particle[m];
        }
    }
    *count = c->constraints ? all : 0;
    return c->constraints ? c->constraints : &NONE;
}

void pbdcheck_add_neighbor(PbdcheckCase *c, size_t i, size_t j)
{
    if (c->setup) {
        if (is_first_misuse(c))
            error_set(&c->misuse, "pbdcheck_add_neighbor is only for the 'neighbors' function");
    } else if (i >= c->frame.count || j >= c->frame.count) {
        if (is_first_misuse(c))
            error_set(&c->misuse, "it added the pair (%zu, %zu), but there are %zu particles", i, j,
                      c->frame.count);
    } else if (array_reserve(&c->pairs, &c->pair_capacity, c->pair_count + 1, sizeof *c->pairs)) {
        c->pairs[c->pair_count][0] = (uint32_t)i;
        c->pairs[c->pair_count++][1] = (uint32_t)j;
    } else {
        c->pool.failed = true;
    }
}

int pbdcheck_decline(PbdcheckCase *c, const char *reason)
{
    error_set(&c->reason, "%s", reason ? reason : "");
    return CALLBACK_DECLINED;
}

int pbdcheck_error(PbdcheckCase *c, const char *reason)
{
    error_set(&c->reason, "%s", reason ? reason : "");
    return 1;
}
