// What ties particles together. A constraint names its particles by index, so it must be renumbered with
// them.
#pragma once

#include "util/error.h"
#include "util/pool.h"

#include <stdint.h>

enum { MAX_CONSTRAINT_PARTICLES = 4 };

typedef enum {
    CONSTRAINT_DISTANCE, // holds two particles at the distance `rest`
    CONSTRAINT_BEND,     // holds the angle at a joint in 2D, or at a hinge in 3D
    CONSTRAINT_VOLUME,   // holds the signed area of a triangle in 2D, or volume of a tetrahedron in 3D
    CONSTRAINT_SPRING,   // pulls two particles toward the distance `rest` with a force
} ConstraintKind;

typedef struct {
    ConstraintKind kind;
    int size; // how many particles it has
    uint32_t particle[MAX_CONSTRAINT_PARTICLES];
    double rest;
    double stiffness;           // of a spring
    double compliance, damping; // of the other kinds, in xpbd
} Constraint;

// In the order of the experiment file.
typedef struct {
    size_t count, capacity;
    Constraint *items;
} Constraints;

// The other particle of a constraint between two.
static inline size_t constraint_partner(const Constraint *constraint, size_t i)
{
    return constraint->particle[constraint->particle[0] == i];
}

// Particle m > 0 is taken at its image that is nearest to this one of the constraint's. A joint has two edges
// in a row, and all other edges start at particle 0.
static inline int constraint_anchor(const Constraint *constraint, int m)
{
    return constraint->kind == CONSTRAINT_BEND && constraint->size == 3 ? m - 1 : 0;
}

Status constraints_append(Constraints *constraints, Constraint constraint, Error *error);
Status constraints_copy(Constraints *copy, const Constraints *source, Error *error);
void constraints_free(Constraints *constraints);

bool constraints_include(const Constraints *constraints, ConstraintKind kind);

// Angles and volumes change their sign in a mirror.
void constraints_mirror(Constraints *constraints);

// Particle i becomes new_index[i]. A constraint goes if one of its particles becomes REMOVED_PARTICLE.
#define REMOVED_PARTICLE UINT32_MAX
void constraints_renumber(Constraints *constraints, const uint32_t *new_index);

// The constraints of one kind, by particle. Particle i has entries[k] for first[i] <= k < first[i + 1].
typedef struct {
    size_t *first;
    const Constraint **entries;
} ConstraintTable;

// The table is all NULL if there is no such constraint, or if the pool has failed.
ConstraintTable constraint_table(const Constraints *constraints, ConstraintKind kind, size_t particle_count,
                                 Pool *pool);

// Declares k, and runs it over the entries of particle i, in the constraints' order.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name being declared
#define FOR_EACH_CONSTRAINT_OF(k, table, i)                                                                \
    for (size_t k = (table)->first ? (table)->first[i] : 0; (table)->first && k < (table)->first[(i) + 1]; \
         k++)
// NOLINTEND(bugprone-macro-parentheses)
