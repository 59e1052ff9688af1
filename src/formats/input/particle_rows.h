// Builds a frame's particles from rows of text. Every format's values are validated here.
#pragma once

#include "formats/input/particle_file.h"
#include "formats/table/value_reader.h"

typedef enum {
    FIELD_ID,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_VX,
    FIELD_VY,
    FIELD_VZ,
    FIELD_FX,
    FIELD_FY,
    FIELD_FZ,
    FIELD_RADIUS,
    FIELD_MASS,
    FIELD_FIXED,
    FIELD_COUNT
} Field;

typedef struct {
    long *lines; // of each particle, kept to name both lines of a repeated id
    size_t capacity;

    const char *const *wanted;  // the further columns to read, if the file has them; may be NULL
    size_t places[MAX_COLUMNS]; // of those that this frame has

    // For the record of a run
    bool of_run, may_be_broken;
    PrintedDigits position, velocity, mass;
    const TypeMass *masses;
    size_t mass_count;
    Image *images;
    size_t image_capacity;
    char first_type[64];
} ParticleRows;

// Adds the current line's particle. A NULL cell leaves the default. Set snapshot->box.dimension first.
Status particle_rows_add(ParticleRows *rows, Snapshot *snapshot, ValueReader *values,
                         const char *const cells[FIELD_COUNT], Error *error);

// The wanted name that a file's heading stands for, or NULL.
const char *particle_rows_wanted(const ParticleRows *rows, const char *heading);

// Has the frame take a further column from this place in its rows.
Status particle_rows_add_column(ParticleRows *rows, Snapshot *snapshot, const LineReader *lines,
                                const char *name, size_t place, Error *error);

// Reads the last particle's value in the k-th of those.
Status particle_rows_set_column(Snapshot *snapshot, ValueReader *values, size_t k, const char *cell,
                                Error *error);

// These two add to the last particle of a run's frame. The type may be NULL, and so may each flag.
Status particle_rows_set_type(ParticleRows *rows, Snapshot *snapshot, const LineReader *lines,
                              const char *type, Error *error);
Status particle_rows_set_image(ParticleRows *rows, Snapshot *snapshot, ValueReader *values,
                               const char *const flags[3], Error *error);
void particle_rows_free(ParticleRows *rows);

// A frame's claimed count, which is checked against the limit but never allocated.
Status read_particle_count(ValueReader *values, const char *text, size_t *count, Error *error);

// Sorts particles by id, in linear time. A repeated id is refused by the lines on which it stands in `path`.
Status sort_by_id(ParticleRows *rows, Snapshot *snapshot, const char *path, Error *error);

// Units are never converted, so a table's columns must agree in theirs. `headings` are the columns' names as
// the file spells them, with NULL for those that it lacks. A conflict is refused by the two names, with no
// place.
Status require_same_units(const char *const headings[FIELD_COUNT], const char *time_heading, Error *error);
