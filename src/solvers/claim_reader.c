#include "solvers/claim_reader.h"

#include "solvers/supports.h"
#include "solvers/world_obstacles.h"

#include <string.h>

#define NEEDS(error, format, ...) FAIL(error, STATUS_CANNOT_RUN, "its description needs " format, __VA_ARGS__)

// The last part of a path such as "world.box" is the key in `object`.
static const json_t *member(const json_t *object, const char *path)
{
    const char *dot = strrchr(path, '.');
    const json_t *value = json_object_get(object, dot ? dot + 1 : path);
    return json_is_null(value) ? NULL : value;
}

static Status read_flag(const json_t *object, const char *path, bool *flag, Error *error)
{
    const json_t *value = member(object, path);
    *flag = json_is_true(value);
    return !value || json_is_boolean(value) ? STATUS_OK : NEEDS(error, "'%s' to be true or false", path);
}

// Within these, the squares and products that the checks form stay finite.
#define SMALLEST 1e-100
#define LARGEST 1e100

static Status read_positive(const json_t *object, const char *path, double *number, Error *error)
{
    *number = json_number_value(member(object, path));
    return *number >= SMALLEST && *number <= LARGEST ? STATUS_OK
                                                     : NEEDS(error, "'%s', a positive number", path);
}

static Status read_count(const json_t *object, const char *path, long *count, Error *error)
{
    const json_t *value = member(object, path);
    const double number = json_number_value(value);
    if (value && !(number >= 1 && number <= MAX_PARTICLES && number == floor(number)))
        return NEEDS(error, "'%s' to be a whole number from 1 to %d", path, MAX_PARTICLES);
    *count = (long)number;
    return STATUS_OK;
}

// A solver that takes only 2D may still give three numbers.
static Status read_vector(const json_t *object, const char *path, int dimension, Vec *vector, Error *error)
{
    const json_t *list = member(object, path);
    bool valid = !list || (json_array_size(list) >= (size_t)dimension && json_array_size(list) <= 3);
    for (int axis = 0; axis < dimension && list; axis++) {
        vector->e[axis] = json_number_value(json_array_get(list, (size_t)axis));
        valid &= json_is_number(json_array_get(list, (size_t)axis)) && fabs(vector->e[axis]) <= LARGEST;
    }
    return valid
               ? STATUS_OK
               : NEEDS(error, "'%s' to be a list of %d number%s", path, dimension, dimension > 1 ? "s" : "");
}

static Status read_axes(const json_t *object, const char *path, int dimension, bool *chosen, Error *error)
{
    const json_t *list = member(object, path);
    for (int axis = 0; axis < dimension && list; axis++) {
        if (!json_is_boolean(json_array_get(list, (size_t)axis)))
            return NEEDS(error, "'%s' to be true or false for each of %d axes", path, dimension);
        chosen[axis] = json_is_true(json_array_get(list, (size_t)axis));
    }
    return STATUS_OK;
}

static Status read_box(const json_t *world, int dimension, Box *box, Error *error)
{
    *box = (Box){.dimension = dimension};
    if (json_is_null(json_object_get(world, "box")))
        return STATUS_OK;
    const json_t *given = member(world, "box"), *shear = member(given, "shear");
    if (!member(given, "size"))
        return NEEDS(error, "'%s' with a 'size', or null for free space", "world.box");
    Vec sides = vec(0, 0, 0), tilt = sides;
    TRY(read_vector(given, "world.box.size", dimension, &sides, error));
    TRY(read_vector(given, "world.box.origin", dimension, &box->origin, error));
    TRY(read_vector(given, "world.box.tilt", dimension == 2 ? 1 : 3, &tilt, error));
    TRY(read_axes(given, "world.box.open", dimension, box->open, error));
    box->bounded = true;
    box_set_sides(box, sides);
    box_set_tilt(box, tilt);
    for (int axis = 0; axis < dimension; axis++) {
        if (!(sides.e[axis] >= SMALLEST && box_upper(box, axis) > box->origin.e[axis]))
            return NEEDS(error, "'world.box.size' to be positive along %c", AXIS_NAMES[axis]);
        box->periodic[axis] = !box->open[axis];
    }
    TRY(read_axes(given, "world.box.periodic", dimension, box->periodic, error));
    box->shear = json_number_value(shear);
    if (shear && (!json_is_number(shear) || fabs(box->shear) > LARGEST ||
                  (box->shear != 0 && fabs(box->shear) < SMALLEST)))
        return NEEDS(error, "'%s' to be a number", "world.box.shear");
    return box_check(box, error) == STATUS_OK ? STATUS_OK
                                              : NEEDS(error, "another 'world.box': %s", error->message);
}

static bool is_free_column_name(const char *name)
{
    static const char *const TAKEN[] = {"step",  "time",     "id",       "x",     "y",  "z",      "vx",
                                        "vy",    "vz",       "fx",       "fy",    "fz", "radius", "mass",
                                        "fixed", "position", "velocity", "force", NULL};
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length > 0 && length < MAX_COLUMN_NAME && !name[length] && word_index(name, TAKEN) < 0;
}

static Status read_columns(const json_t *columns, World *world, Error *error)
{
    world->usual.e[ENERGY_COLUMN] = (double)NAN;
    if (columns && !json_is_object(columns))
        return NEEDS(error, "'%s' to give each name a usual value, as in {\"temperature\": 300}",
                     "world.columns");
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)columns, name, value) {
        if (strcmp(name, "energy") == 0) // it is read back whether or not it is listed
            continue;
        if (!is_free_column_name(name))
            return NEEDS(
                error, "another name for the column '%.40s': letters, digits and _, and none of ours", name);
        if (!json_is_number(value))
            return NEEDS(error, "a number as the usual value of the column '%s'", name);
        if (world->column_count == MAX_COLUMNS)
            return NEEDS(error, "'world.columns' to have %d names at most", MAX_COLUMNS);
        FORMAT(world->column_names[world->column_count], "%s", name);
        world->usual.e[world->column_count++] = json_number_value(value);
    }
    return STATUS_OK;
}

static Status read_world(const json_t *given, int dimension, World *world, Error *error)
{
    if (!json_is_object(given))
        return NEEDS(error, "a '%s' for the model 'own', with 'box', 'range', 'spacing', 'speed' and 'step'",
                     "world");
    TRY(read_box(given, dimension, &world->box, error));
    TRY(read_flag(given, "world.resizable", &world->resizable, error));
    TRY(read_positive(given, "world.range", &world->range, error));
    TRY(read_positive(given, "world.spacing", &world->spacing, error));
    TRY(read_positive(given, "world.speed", &world->speed, error));
    TRY(read_positive(given, "world.step", &world->step, error));
    const json_t *gravity = member(given, "gravity");
    if (!json_is_number(gravity) || json_number_value(gravity) != 0)
        TRY(read_vector(given, "world.gravity", dimension, &world->gravity, error));
    TRY(read_count(given, "world.count", &world->count, error));
    for (int axis = 0; axis < dimension && world->box.bounded; axis++)
        if (box_width(&world->box, axis) < world->spacing)
            return NEEDS(error, "a box that is wider than 'world.spacing' along %c", AXIS_NAMES[axis]);
    return read_columns(member(given, "columns"), world, error);
}

static Status read_laws(const json_t *list, Claim *claim, Error *error)
{
    claim->lists_laws = list != NULL;
    for (size_t k = 0; list && k < (json_is_array(list) ? json_array_size(list) : 1); k++) {
        const char *name = json_string_value(json_array_get(list, k));
        if (!name)
            return NEEDS(error, "'%s' to be a list of names", "laws");
        const int law = word_index(name, LAW_NAMES);
        if (law < 0) {
            describe_unknown(error, "law", name, LAW_NAMES);
            return FAIL(error, STATUS_CANNOT_RUN, "its description has an %s", error->message);
        }
        claim->laws |= 1U << law;
    }
    return STATUS_OK;
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static Status read_limits(const json_t *given, SolverLimits *limits, Error *error)
{
    if (given && !json_is_object(given))
        return NEEDS(error, "'%s' to be an object, as in {\"particles\": 65536}", "limits");
    long whole;
    TRY(read_count(given, "limits.particles", &whole, error));
    TRY(read_count(given, "limits.neighbors", &whole, error));
#define LIMIT_ROW(name) {"limits." #name, &limits->name},
    const struct {
        const char *key;
        double *value;
    } rows[] = {SOLVER_LIMITS(LIMIT_ROW)};
    for (size_t k = 0; k < COUNT_OF(rows); k++)
        if (member(given, rows[k].key))
            TRY(read_positive(given, rows[k].key, rows[k].value, error));
    TRY(read_flag(given, "limits.equal_columns", &limits->equal_columns, error));
    return read_flag(given, "limits.coincident", &limits->coincident, error);
}

Status claim_read(const json_t *description, Claim *claim, Error *error)
{
    *claim = (Claim){.order = 1};
    size_t k;
    const json_t *item, *scheme = member(description, "scheme");
    json_array_foreach (member(description, "models"), k, item)
        *(is_text(item, "own") ? &claim->own_physics : &claim->takes_others) = true;
    json_array_foreach (member(description, "dimensions"), k, item)
        if (json_integer_value(item) == 2 || json_integer_value(item) == 3)
            claim->takes_dimension[json_integer_value(item)] = true;
    claim->own_scheme = is_text(scheme, "own");
    if (scheme && !claim->own_scheme)
        return NEEDS(error, "'%s' to be \"own\", or left out", "scheme");
    claim->model_count = json_array_size(member(description, "models"));
    TRY(read_limits(member(description, "limits"), &claim->limits, error));
    TRY(supports_read_boundaries(member(description, "supports"), claim, error));
    if (!claim->own_physics && !claim->own_scheme)
        return STATUS_OK;
    if (member(description, "order"))
        TRY(read_positive(description, "order", &claim->order, error));
    TRY(read_laws(member(description, "laws"), claim, error));
    TRY(read_flag(description, "stochastic", &claim->stochastic, error));
    TRY(read_flag(description, "wraps", &claim->wraps, error));
    if (!claim->own_physics)
        return STATUS_OK;
    if (!claim->takes_dimension[2] && !claim->takes_dimension[3])
        return NEEDS(error, "2 or 3 among its '%s'", "dimensions");
    const json_t *world = member(description, "world");
    TRY(read_world(world, claim->takes_dimension[3] ? 3 : 2, &claim->world, error));
    claim->lacks &= ~box_extensions(&claim->world.box); // these need no entry under `supports`
    return world_read_obstacles(world, claim->takes_dimension[2], &claim->world, error);
}

static void list_others(json_t *object, const char *prefix, const char *const *read, Text *keys)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (word_index(key, read) < 0)
            text_printf(keys, "%s'%s%.40s'", keys->length ? ", " : "", prefix, key);
}

void claim_list_unread(json_t *description, const Claim *claim, Text *keys)
{
    const bool has_laws = claim->own_physics || claim->own_scheme;
    const struct {
        const char *key;
        bool is_read;
    } uses[] = {{"order", has_laws},
                {"laws", has_laws},
                {"stochastic", has_laws},
                {"wraps", claim->own_physics},
                {"world", claim->own_physics}};
    for (size_t k = 0; k < COUNT_OF(uses); k++)
        if (!uses[k].is_read && member(description, uses[k].key))
            text_printf(keys, "%s'%s'", keys->length ? ", " : "", uses[k].key);
    json_t *world = json_object_get(description, "world");
    list_others(world, "world.",
                (const char *[]){"box", "resizable", "range", "spacing", "speed", "step", "gravity", "count",
                                 "columns", WORLD_OBSTACLE_KEYS, NULL},
                keys);
    list_others(json_object_get(world, "box"), "world.box.",
                (const char *[]){"size", "origin", "periodic", "open", "tilt", "shear", NULL}, keys);
    list_others(json_object_get(description, "limits"), "limits.",
                (const char *[]){SOLVER_LIMITS(LIMIT_NAME) "coincident", "equal_columns", NULL}, keys);
}
