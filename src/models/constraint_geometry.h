// What a constraint measures: a distance, an angle or a volume.
#pragma once

#include "core/box.h"
#include "core/constraints.h"
#include "core/particles.h"

typedef struct {
    double value;                           // C, which is the measure less `rest`
    Vec gradient[MAX_CONSTRAINT_PARTICLES]; // all 0 where the measure has none
    double image_rate;                      // what sliding images take from dC/dt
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

// dC/dt, given the velocities v of all particles.
static inline double constraint_rate(const Constraint *constraint, const ConstraintState *state, const Vec *v)
{
    double rate = -state->image_rate;
    for (int m = 1; m < constraint->size; m++)
        rate += vec_dot(state->gradient[m], vec_sub(v[constraint->particle[m]], v[constraint->particle[0]]));
    return rate;
}

// S, the sum of w |∇C|² over its particles.
static inline double constraint_mobility(const Constraint *constraint, const ConstraintState *state,
                                         const Particles *particles)
{
    double S = 0;
    for (int m = 0; m < constraint->size; m++)
        S += particles_mobility(particles, constraint->particle[m]) *
             vec_dot(state->gradient[m], state->gradient[m]);
    return S;
}

// The longest gradient. C over this is the least distance that one particle must move to mend it.
static inline double constraint_slope(const Constraint *constraint, const ConstraintState *state)
{
    double slope = 0;
    for (int m = 0; m < constraint->size; m++)
        slope = fmax(slope, vec_norm(state->gradient[m]));
    return slope;
}
