#pragma once

#include "core/oracle.h"
#include "models/boundaries.h"

extern const Oracle sliding_oracle, chain_oracle, exact_oracle, moreau_oracle, brownian_oracle, rk4_oracle,
    shear_wave_oracle, two_body_oracle, ballistic_oracle, ode_oracle, modes_oracle, rod_oracle,
    contact_oracle;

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

// Of particle 1 against particle 0, through the image in which they are nearest.
static inline Vec pair_velocity(const Case *setup)
{
    const Vec *x = setup->particles.x;
    return box_relative_velocity(&setup->box, x[1], x[0], start_velocity(setup, 1), start_velocity(setup, 0));
}

// Puts two particles where free flight takes them, but for a force between them, which has changed the place
// of particle 1 against particle 0 by `shift`, and its velocity by `kick`.
void fly_as_pair(const Case *setup, Vec shift, Vec kick, Frame *frame);

// The case's walls, and its obstacles, at this time. Declines if a wall's displacement is not finite.
Status boundaries_at(const Case *setup, const Obstacles *obstacles, double time, Boundaries *all,
                     Error *error);

// A set of boundaries, as the range of their numbers.
typedef struct {
    size_t first, end;
} BoundaryRange;

// Declines the case if a free particle reaches a boundary other than those that the oracle has `known`.
Status require_clear_of_boundaries(const Case *setup, const Boundaries *all, const Vec *x,
                                   BoundaryRange known, Error *error);

// Whether two particles, whose separation has grown to r, could be within `reach` through another image.
bool may_meet_again(const Box *box, Vec r, double reach);

// Fills in a frame at its time, or declines.
typedef Status (*ClosedForm)(const Case *setup, void *context, const Boundaries *now, Frame *frame,
                             Error *error);

// Fills the answer in the order of time. It also tries the form at each of the case's steps, since a moving
// wall or a small obstacle can touch a particle between two frames.
Status sample_closed_form(const Case *setup, ClosedForm form, void *context, Answer *answer, Error *error);

// How many even steps of at most `step` make one of the request's intervals.
long steps_per_interval(const Case *setup, const OracleRequest *request, double step);

// A copy, to be freed even if this fails.
Status trajectory_copy(Trajectory *copy, const Trajectory *model, Error *error);
