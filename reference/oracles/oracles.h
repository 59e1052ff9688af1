#pragma once

#include "core/oracle.h"
#include "models/boundaries.h"

extern const Oracle sliding_oracle, chain_oracle, exact_oracle, moreau_oracle, rk4_oracle, shear_wave_oracle,
    two_body_oracle, ballistic_oracle, ode_oracle, modes_oracle, rod_oracle, contact_oracle;

#define DECLINE(error, ...) FAIL(error, STATUS_UNSUPPORTED, __VA_ARGS__)

// A closed form's premises, such as "on one line", must hold to this share of the lengths involved. It is far
// above the rounding of typed numbers and far below any error that a ladder measures.
#define PREMISE_TOLERANCE 1e-12

static inline double elapsed(const Case *setup, const Frame *frame)
{
    return frame->time - setup->start;
}

// Also if either is 0.
static inline bool are_parallel(Vec a, Vec b)
{
    return vec_norm(vec_cross(a, b)) <= PREMISE_TOLERANCE * vec_norm(a) * vec_norm(b);
}

// These three are for a model with inertia and uniform outer forces.
static inline Vec start_velocity(const Case *setup, size_t i)
{
    return setup->particles.fixed[i] ? vec(0, 0, 0) : setup->particles.v[i];
}

static inline Vec outer_acceleration(const Case *setup, size_t i)
{
    return setup->particles.fixed[i] ? vec(0, 0, 0)
                                     : setup->model->outer_force(setup, i, setup->particles.x[i]);
}

// Puts two particles where free flight takes them, but for a force between them, which has changed the place
// of particle 1 against particle 0 by `shift`, and its velocity by `kick`.
void fly_as_pair(const Case *setup, Vec shift, Vec kick, Frame *frame);

// The plane that gravity presses on hardest. False if there is none.
bool find_floor(const Boundaries *all, Vec gravity, size_t *floor);

// Declines the case if a particle of the answer reaches a wall.
Status require_clear_of_walls(const Case *setup, const Answer *answer, bool count_radii, Error *error);

// How many even steps of at most `step` make one of the request's intervals.
long steps_per_interval(const Case *setup, const OracleRequest *request, double step);

// A copy, to be freed even if this fails.
Status trajectory_copy(Trajectory *copy, const Trajectory *model, Error *error);
