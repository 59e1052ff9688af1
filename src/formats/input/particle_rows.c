#include "formats/input/particle_rows.h"

#include "formats/table/column_name.h"
#include "formats/table/words.h"
#include "util/pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const FIELD_NAMES[FIELD_COUNT] = {"id", "x",  "y",  "z",      "vx",   "vy",   "vz",
                                                     "fx", "fy", "fz", "radius", "mass", "fixed"};

static Status read_vector(ValueReader *values, const char *const *cells, Field first, int dimension,
                          Vec *vector, Error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        const char *cell = cells[(int)first + axis], *name = FIELD_NAMES[(int)first + axis];
        if (!cell)
            continue;
        TRY(value_read_real(values, name, cell, &vector->e[axis], error));
        if (axis >= dimension && vector->e[axis] != 0)
            return FAIL_ON_LINE(error, values->lines,
                                "%s is %s, but must be 0 in a 2D frame (one without z, or with a flat box)",
                                name, excerpt(cell).text);
    }
    return STATUS_OK;
}

// Point particles and massless sites have a 0 here. That matters only to a model that uses the column.
static Status read_size(ValueReader *values, const char *const *cells, Field field, double *value,
                        long *zero_line, Error *error)
{
    if (!cells[field])
        return STATUS_OK;
    TRY(value_read_real(values, FIELD_NAMES[field], cells[field], value, error));
    if (*value < 0)
        return FAIL_ON_LINE(error, values->lines, "%s is %s, but must be positive", FIELD_NAMES[field],
                            excerpt(cells[field]).text);
    if (*value == 0 && !*zero_line)
        *zero_line = values->lines->number;
    return STATUS_OK;
}

static Status require_finite_motion(const LineReader *lines, const char *const *cells, Error *error)
{
    for (int field = FIELD_X; field <= FIELD_FZ; field++) {
        const char *word = cells[field] ? cells[field] + (*cells[field] == '+' || *cells[field] == '-') : "";
        if (strncasecmp(word, "nan", 3) == 0 || strncasecmp(word, "inf", 3) == 0) {
            error_set_at(error, lines->path, lines->number, "%s is '%s'", FIELD_NAMES[field],
                         excerpt(cells[field]).text);
            return STATUS_BLEW_UP;
        }
    }
    return STATUS_OK;
}

static void note_digits(ParticleRows *rows, const char *const *cells)
{
    for (int field = FIELD_X; field <= FIELD_VZ; field++)
        if (cells[field])
            digits_note(field < FIELD_VX ? &rows->position : &rows->velocity, cells[field]);
    if (cells[FIELD_MASS])
        digits_note(&rows->mass, cells[FIELD_MASS]);
}

Status particle_rows_add(ParticleRows *rows, Snapshot *snapshot, ValueReader *values,
                         const char *const cells[FIELD_COUNT], Error *error)
{
    Particles *particles = &snapshot->particles;
    const size_t i = particles->count;
    if (i == MAX_PARTICLES)
        return FAIL_ON_LINE(error, values->lines, "more particles than the limit of %d", MAX_PARTICLES);
    TRY(particles_resize(particles, i + 1, error));
    if (!array_reserve(&rows->lines, &rows->capacity, i + 1, sizeof *rows->lines))
        return OUT_OF_MEMORY(error);
    rows->lines[i] = values->lines->number;

    const int dimension = snapshot->box.dimension;
    if (rows->may_be_broken)
        TRY(require_finite_motion(values->lines, cells, error));
    snapshot->run.has_ids = cells[FIELD_ID] != NULL;
    if (cells[FIELD_ID])
        TRY(value_read_whole(values, "id", cells[FIELD_ID], &particles->id[i], error));
    TRY(read_vector(values, cells, FIELD_X, dimension, &particles->x[i], error));
    TRY(read_vector(values, cells, FIELD_VX, dimension, &particles->v[i], error));
    TRY(read_vector(values, cells, FIELD_FX, dimension, &particles->force[i], error));
    TRY(read_size(values, cells, FIELD_RADIUS, &particles->radius[i], &snapshot->zero_radius_line, error));
    TRY(read_size(values, cells, FIELD_MASS, &particles->mass[i], &snapshot->zero_mass_line, error));
    if (cells[FIELD_FIXED])
        TRY(value_read_flag(values, "fixed", cells[FIELD_FIXED], &particles->fixed[i], error));
    if (rows->of_run)
        note_digits(rows, cells);
    return STATUS_OK;
}

const char *particle_rows_wanted(const ParticleRows *rows, const char *heading)
{
    if (rows->wanted && word_index(heading, rows->wanted) >= 0)
        return rows->wanted[word_index(heading, rows->wanted)];
    for (const char *const *name = rows->wanted; name && *name; name++)
        if (strcmp(column_name(*name).text, column_name(heading).text) == 0)
            return *name;
    return NULL;
}

Status particle_rows_add_column(ParticleRows *rows, Snapshot *snapshot, const LineReader *lines,
                                const char *name, size_t place, Error *error)
{
    Particles *particles = &snapshot->particles;
    if (column_index(&particles->column_names, name) >= 0)
        return FAIL_ON_LINE(error, lines, "two columns go by the name '%s'", name);
    if (particles_add_column(particles, name, error) != STATUS_OK)
        return FAIL_ON_LINE(error, lines, "%s", error->message);
    rows->places[particles->column_names.count - 1] = place;
    return STATUS_OK;
}

Status particle_rows_set_column(Snapshot *snapshot, ValueReader *values, size_t k, const char *cell,
                                Error *error)
{
    Particles *particles = &snapshot->particles;
    return value_read_real(values, particles->column_names.of[k], cell,
                           &particles->columns[particles->count - 1].e[k], error);
}

Status particle_rows_set_type(ParticleRows *rows, Snapshot *snapshot, const LineReader *lines,
                              const char *type, Error *error)
{
    const size_t i = snapshot->particles.count - 1;
    if (type && i == 0)
        FORMAT(rows->first_type, "%s", type);
    snapshot->run.has_types = type != NULL;
    snapshot->run.several_types |= type && strcmp(type, rows->first_type) != 0;
    if (rows->mass_count == 0)
        return STATUS_OK;
    for (const TypeMass *given = rows->masses; given < rows->masses + rows->mass_count; given++) {
        if (given->type && (!type || strcmp(given->type, type) != 0))
            continue;
        snapshot->particles.mass[i] = given->mass;
        snapshot->run.lacks_masses = false;
        return STATUS_OK;
    }
    if (!type)
        return FAIL_ON_LINE(error, lines, "masses are given by type, but the file has no types or species");
    return FAIL_ON_LINE(error, lines, "no mass is given for the type '%s'", excerpt(type).text);
}

Status particle_rows_set_image(ParticleRows *rows, Snapshot *snapshot, ValueReader *values,
                               const char *const flags[3], Error *error)
{
    const size_t i = snapshot->particles.count - 1;
    if (!array_reserve(&rows->images, &rows->image_capacity, i + 1, sizeof *rows->images))
        return OUT_OF_MEMORY(error);
    snapshot->run.images = rows->images;
    for (int axis = 0; axis < 3; axis++) {
        double periods = 0;
        if (flags[axis])
            TRY(value_read_real(values, "an image flag", flags[axis], &periods, error));
        if (periods != floor(periods) || fabs(periods) > INT32_MAX)
            return FAIL_ON_LINE(error, values->lines, "the image flag '%s' is not a whole number of 32 bits",
                                excerpt(flags[axis]).text);
        rows->images[i].periods[axis] = (int32_t)periods;
    }
    return STATUS_OK;
}

void particle_rows_free(ParticleRows *rows)
{
    free(rows->lines);
    free(rows->images);
    *rows = (ParticleRows){0};
}

Status read_particle_count(ValueReader *values, const char *text, size_t *count, Error *error)
{
    int64_t claimed;
    TRY(value_read_whole(values, "the particle count", text, &claimed, error));
    if (claimed > MAX_PARTICLES)
        return FAIL_ON_LINE(error, values->lines, "the particle count %" PRId64 " is over the limit of %d",
                            claimed, MAX_PARTICLES);
    *count = (size_t)claimed;
    return STATUS_OK;
}
