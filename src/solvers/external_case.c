#include "solvers/external_case.h"

#include "experiment/settings.h"
#include "models/own.h"
#include "solvers/binary_table.h"
#include "solvers/claim_reader.h"
#include "solvers/parameters_text.h"
#include "solvers/supports.h"
#include "solvers/world_obstacles.h"
#include "util/files.h"
#include "util/number.h"

#include <string.h>

static bool is_list_of(const json_t *list, json_type type)
{
    for (size_t k = 0; k < json_array_size(list); k++)
        if (json_typeof(json_array_get(list, k)) != type)
            return false;
    return json_array_size(list) > 0;
}

static Status require_known_models(const json_t *models, Error *error)
{
    for (size_t k = 0; k < json_array_size(models); k++) {
        const char *name = json_string_value(json_array_get(models, k));
        if (strcmp(name, "neighbors") != 0 && word_index(name, MODEL_NAMES) < 0) {
            describe_unknown(error, "model", name, MODEL_NAMES);
            return FAIL(error, STATUS_CANNOT_RUN, "its description has an %s (a search is 'neighbors')",
                        error->message);
        }
    }
    return STATUS_OK;
}

// Real codes print banners, so the description is the first object with `models`. Without one, the text that
// reads as JSON for longest is taken to be meant.
static Status find_description(const char *text, json_t **root, Error *error)
{
    *root = NULL;
    error_set(error, "its output is not JSON: it has no '{'");
    int longest = 0, line = 0;
    for (const char *at = text, *counted = text;
         (at = strchr(at, '{')) && !json_object_get(*root, "models");) {
        json_error_t problem;
        json_t *found = json_loads(at, JSON_DISABLE_EOF_CHECK, &problem);
        for (; counted < at; counted++)
            line += *counted == '\n';
        if (problem.position > longest || json_object_get(found, "models")) {
            longest = problem.position;
            json_decref(*root);
            *root = json_incref(found);
            error_set(error, "its output is not JSON: %s, on line %d", problem.text, line + problem.line);
        }
        json_decref(found);
        at += problem.position > 1 ? problem.position - 1 : 1; // the last character read may be a '{'
    }
    return *root ? STATUS_OK : STATUS_CANNOT_RUN;
}

static Status require_flags(const json_t *object, const char *prefix, const char *const *keys, Error *error)
{
    for (; *keys; keys++)
        if (json_object_get(object, *keys) && !json_is_boolean(json_object_get(object, *keys)))
            return FAIL(error, STATUS_CANNOT_RUN, "its description needs '%s%s' to be true or false", prefix,
                        *keys);
    return STATUS_OK;
}

static const char *const SEARCH_KEYS[] = {"inclusive", "half_box", NULL};

static Status read_search(const json_t *search, Claim *claim, Error *error)
{
    if (search && !json_is_object(search))
        return FAIL(error, STATUS_CANNOT_RUN,
                    "its description needs 'search' to be an object, as in {\"inclusive\": true}");
    claim->search_inclusive = json_is_true(json_object_get(search, "inclusive"));
    claim->search_under_half_box = json_is_false(json_object_get(search, "half_box"));
    return require_flags(search, "search.", SEARCH_KEYS, error);
}

Status description_read(const char *text, json_t **description, Solver *solver, Error *error)
{
    json_t *root;
    world_free_obstacles(&solver->claim.world);
    TRY(find_description(text, &root, error));
    const char *precision = json_string_value(json_object_get(root, "precision"));
    const json_t *supports = json_object_get(root, "supports");
    const int kind =
        precision ? word_index(precision, (const char *[]){"double", "single", "float", NULL}) : -1;
    const char *fault =
        !is_list_of(json_object_get(root, "models"), JSON_STRING)        ? "'models', a list of names"
        : !is_list_of(json_object_get(root, "dimensions"), JSON_INTEGER) ? "'dimensions', such as [2, 3]"
        : kind < 0                              ? "'precision', \"double\" or \"single\""
        : supports && !json_is_object(supports) ? "'supports' to be an object"
                                                : NULL;
    Status status = fault ? FAIL(error, STATUS_CANNOT_RUN, "its description needs %s", fault)
                          : require_known_models(json_object_get(root, "models"), error);
    if (status == STATUS_OK)
        status = require_flags(root, "", (const char *[]){"serve", "binary", NULL}, error);
    if (status == STATUS_OK)
        status = claim_read(root, &solver->claim, error);
    if (status == STATUS_OK)
        status = read_search(json_object_get(root, "search"), &solver->claim, error);
    if (status != STATUS_OK) {
        world_free_obstacles(&solver->claim.world);
        json_decref(root);
        return status;
    }
    *description = root;
    solver->roundoff = kind == 0 ? ROUNDOFF_DOUBLE : ROUNDOFF_SINGLE;
    solver->can = description_abilities(root);
    return STATUS_OK;
}

void description_list_unread(json_t *description, const Claim *claim, Text *keys)
{
    static const char *const READ[] = {"models", "dimensions", "precision", "supports", "serve",
                                       "binary", "search",     CLAIM_KEYS,  NULL};
    claim_list_unread(description, claim, keys);
    const char *key;
    json_t *value;
    json_object_foreach (description, key, value)
        if (word_index(key, READ) < 0)
            text_printf(keys, "%s'%.40s'", keys->length ? ", " : "", key);
    json_object_foreach (json_object_get(description, "search"), key, value)
        if (word_index(key, SEARCH_KEYS) < 0)
            text_printf(keys, "%s'search.%.40s'", keys->length ? ", " : "", key);
    const SupportsKeys known = supports_keys();
    json_object_foreach (json_object_get(description, "supports"), key, value)
        if (word_index(key, known.names) < 0)
            text_printf(keys, "%s'supports.%.40s'", keys->length ? ", " : "", key);
}

unsigned description_abilities(const json_t *description)
{
    const json_t *models = json_object_get(description, "models");
    unsigned can = listed_among(models, json_string("neighbors")) ? CAN_SEARCH : 0;
    for (size_t k = 0; MODEL_NAMES[k]; k++)
        can |= listed_among(models, json_string(MODEL_NAMES[k])) ? CAN_STEP : 0;
    return can;
}

Status description_admits(const json_t *description, const Claim *claim, const Case *setup, const Box *box,
                          Error *error)
{
    const int dimension = box->dimension;
    const char *model = setup ? setup->model->name : "neighbors";
    if (!listed_among(json_object_get(description, "models"), json_string(model)))
        return FAIL(error, STATUS_NOT_OFFERED, "the solver does not list '%s' among its models", model);
    if (!listed_among(json_object_get(description, "dimensions"), json_integer(dimension)))
        return FAIL(error, STATUS_NOT_OFFERED, "the solver does not list %d among its dimensions", dimension);
    TRY(supports_box(claim, box, error));
    if (!setup)
        return STATUS_OK;
    const Box only_box = world_box(&claim->world, dimension);
    if (own_claim(setup) && !claim->world.resizable && !box_equal(&only_box, box))
        return FAIL(error, STATUS_NOT_OFFERED,
                    "the box is not that of the solver's world, which is not 'resizable'");
    return supports_case(json_object_get(description, "supports"), setup, error);
}

static json_t *flags_to_json(const bool *flags, int dimension)
{
    json_t *list = json_array();
    for (int axis = 0; axis < dimension; axis++)
        json_array_append_new(list, json_boolean(flags[axis]));
    return list;
}

// A solver gets the key of each extension that it takes in every box, and no other.
static json_t *box_to_json(const Box *box, const Claim *claim)
{
    if (!box->bounded)
        return json_null();
    const int dimension = box->dimension;
    return json_pack(
        "{s:o, s:o, s:o, s:o*, s:o*, s:o*}", "size", vector_to_json(box_sides(box), dimension), "origin",
        vector_to_json(box->origin, dimension), "periodic", flags_to_json(box->periodic, dimension), "open",
        claim_takes(claim, TAKES_OPEN) ? flags_to_json(box->open, dimension) : NULL, "tilt",
        claim_takes(claim, TAKES_TILT) ? vector_to_json(box_tilt(box), dimension == 2 ? 1 : 3) : NULL,
        "shear", claim_takes(claim, TAKES_SHEAR) ? json_real(box->shear) : NULL);
}

// The particles of a case as a table, with any further columns.
typedef struct {
    const Particles *particles;
    size_t further_count;
    const char *further[MAX_COLUMNS];
} ParticleTable;

static const char *const COLUMN_NAMES[] = {"id",     "x",    "y",     "z",  "vx", "vy", "vz",
                                           "radius", "mass", "fixed", "fx", "fy", "fz"};
enum { ID_COLUMN = 0, FIXED_COLUMN = 9, PLAIN_COLUMNS = COUNT_OF(COLUMN_NAMES) };

static size_t table_width(const ParticleTable *table)
{
    return PLAIN_COLUMNS + table->further_count;
}

static const char *column_name(const ParticleTable *table, size_t column)
{
    return column < PLAIN_COLUMNS ? COLUMN_NAMES[column] : table->further[column - PLAIN_COLUMNS];
}

static void fill_row(const ParticleTable *table, size_t i, double *row)
{
    const Particles *p = table->particles;
    const double *x = p->x[i].e, *v = p->v[i].e, *f = p->force[i].e;
    const double radius = isnan(p->radius[i]) ? 0.5 : p->radius[i];
    const double plain[PLAIN_COLUMNS] = {(double)p->id[i], x[0],       x[1],        x[2], v[0], v[1], v[2],
                                         radius,           p->mass[i], p->fixed[i], f[0], f[1], f[2]};
    memcpy(row, plain, sizeof plain);
    for (size_t c = PLAIN_COLUMNS; c < table_width(table); c++)
        row[c] = p->columns[i].e[c - PLAIN_COLUMNS];
}

static json_t *particles_to_json(const ParticleTable *table)
{
    const Particles *p = table->particles;
    json_t *columns = json_object(), *arrays[PLAIN_COLUMNS + MAX_COLUMNS];
    const size_t width = table_width(table);
    for (size_t c = 0; c < width; c++) {
        json_object_set_new(columns, column_name(table, c), json_array());
        arrays[c] = json_object_get(columns, column_name(table, c));
    }
    for (size_t i = 0; i < p->count; i++) {
        double row[PLAIN_COLUMNS + MAX_COLUMNS];
        fill_row(table, i, row);
        for (size_t c = 0; c < width; c++)
            json_array_append_new(arrays[c], c == ID_COLUMN      ? json_integer(p->id[i])
                                             : c == FIXED_COLUMN ? json_integer(p->fixed[i])
                                                                 : json_real(row[c]));
    }
    return columns;
}

static Status write_binary_particles(const char *path, const ParticleTable *table, Error *error)
{
    const Particles *p = table->particles;
    if (p->count > 0 && p->id[p->count - 1] >= BINARY_ID_LIMIT)
        return FAIL(error, STATUS_NOT_OFFERED,
                    "an id of 2^53 or more does not fit the solver's binary tables");
    OutputFile file;
    TRY(output_open(&file, path, error));
    const size_t width = table_width(table);
    for (size_t c = 0; c < width; c++)
        fprintf(file.stream, "%s%c", column_name(table, c), c + 1 < width ? ',' : '\n');
    for (size_t i = 0; i < p->count; i++) {
        double row[PLAIN_COLUMNS + MAX_COLUMNS];
        fill_row(table, i, row);
        fwrite(row, sizeof *row, width, file.stream);
    }
    return output_close(&file, STATUS_OK, error);
}

// Adds the keys that every case has, and takes over `root`. `setup` is NULL for a search.
static Status write_case(const CaseFiles *files, const Case *setup, json_t *root, const Box *box,
                         const ParticleTable *table, Error *error)
{
    json_object_update_new(
        root,
        json_pack("{s:i, s:o, s:I, s:o}", "dimension", box->dimension, "box", box_to_json(box, files->claim),
                  "count", (json_int_t)table->particles->count, "particles",
                  files->particles ? json_string(files->particles) : particles_to_json(table)));
    OutputFile file = {0};
    Text parameters = {0};
    if (setup)
        parameters_append(&parameters, setup, files->claim);
    Status status =
        json_object_get(root, "particles") && !parameters.failed ? STATUS_OK : OUT_OF_MEMORY(error);
    if (status == STATUS_OK && files->particles)
        status = write_binary_particles(files->particles, table, error);
    if (status == STATUS_OK)
        status = output_open(&file, files->json, error);
    if (status == STATUS_OK) {
        fprintf(file.stream,
                "{\"model\": \"%s\", \"parameters\": ", setup ? setup->model->name : "neighbors");
        fputs(setup ? text_string(&parameters) : "{}", file.stream);
        fputs(", ", file.stream);
        json_dumpf(root, file.stream, JSON_REAL_PRECISION(17) | JSON_EMBED);
        fputc('}', file.stream);
    }
    text_free(&parameters);
    json_decref(root);
    return output_close(&file, status, error);
}

Status case_file_write_run(const CaseFiles *files, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    json_t *root = json_pack("{s:f, s:f, s:I, s:I, s:n}", "start", setup->start, "step", setup->step, "steps",
                             (json_int_t)setup->steps, "every",
                             (json_int_t)(run->every > 0 ? run->every : setup->steps), "cutoff");
    ParticleTable table = {.particles = &setup->particles};
    table.further_count = solver_columns(setup, table.further);
    return write_case(files, setup, root, &setup->box, &table, error);
}

Status case_file_write_search(const CaseFiles *files, const Search *search, Error *error)
{
    const double time = search->box->shear != 0 ? search->box->time : 0;
    json_t *root = json_pack("{s:f, s:f, s:i, s:i, s:f}", "start", time, "step", 1.0, "steps", 0, "every", 1,
                             "cutoff", search->cutoff);
    return write_case(files, NULL, root, search->box, &(ParticleTable){.particles = search->particles},
                      error);
}
