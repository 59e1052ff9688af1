// What a constraint measures: a distance, an angle or a volume.
#pragma once

#include "core/box.h"
#include "core/constraints.h"

typedef struct {
    double value;                           // C, which is the measure less `rest`
    Vec gradient[MAX_CONSTRAINT_PARTICLES]; // all 0 where the measure has none
} ConstraintState;

// How many particles a constraint of this kind has.
static inline int constraint_size(ConstraintKind kind, int dimension)
{
    return kind == CONSTRAINT_BEND || kind == CONSTRAINT_VOLUME ? dimension + 1 : 2;
}

// C has the unit of a length to this power.
static inline int constraint_length_power(const Constraint *constraint)
{
    return constraint->kind == CONSTRAINT_BEND ? 0 : constraint->size - 1;
}

// At the positions x of all particles, each moved by `moved` if that is not NULL.
ConstraintState constraint_state(const Constraint *constraint, const Box *box, const Vec *x,
                                 const Vec *moved);
