// An initial state: one array per column.
#pragma once

#include "core/vec.h"
#include "util/error.h"

#include <stddef.h>
#include <stdint.h>

#define MAX_PARTICLES 1000000000

// Further numbers of a particle: those that formulas read, such as a cell type, or its state in a solver's
// own physics. The last place is for the energy that such a solver reports, which is no part of the state,
// and NaN if it reports none.
enum { MAX_COLUMNS = 15, ENERGY_COLUMN = MAX_COLUMNS, LONGEST_COLUMN_NAME = 29 };
typedef struct {
    double e[MAX_COLUMNS + 1];
} Columns;

// Output has the radius of each frame. If radii grow, this further column keeps the one that they grow from.
#define GIVEN_RADIUS "given_radius"

// The names by which formulas read the columns. Those of a solver's own physics are in its claim instead.
typedef struct {
    size_t count;
    char of[MAX_COLUMNS][LONGEST_COLUMN_NAME + 1];
} ColumnNames;

typedef struct {
    size_t count, capacity;
    int64_t *id;
    Vec *x, *v, *force;
    double *radius; // NaN until the model's default is filled in
    double *mass;
    bool *fixed;
    Columns *columns; // NULL unless they were added
    ColumnNames column_names;
} Particles;

// Keeps the first particles. New ones have their index as id, mass 1, radius NaN and the rest 0.
// Growth is geometric, so adding one at a time is linear.
Status particles_resize(Particles *particles, size_t count, Error *error);
Status particles_add_columns(Particles *particles, Columns values, Error *error);
// Adds a column of zeros, under a name that require_column_name has passed.
Status particles_add_column(Particles *particles, const char *name, Error *error);
int column_index(const ColumnNames *names, const char *name); // -1 if there is none
void particles_assign(Particles *target, size_t to, const Particles *source, size_t from);
Status particles_copy(Particles *copy, const Particles *source, Error *error);
void particles_free(Particles *particles);

// Among particles sorted by id, the index of the one with this id, or else their count.
size_t particles_find(const Particles *particles, int64_t id);

// The inverse mass, or 0 if the particle is fixed.
static inline double particles_mobility(const Particles *particles, size_t i)
{
    return particles->fixed[i] ? 0 : 1 / particles->mass[i];
}

// True if no position, velocity or force has a z component.
bool particles_are_flat(const Particles *particles);

// The least and the greatest coordinate along an axis; both 0 if there are no particles.
void particles_span(const Particles *particles, int axis, double *least, double *greatest);
