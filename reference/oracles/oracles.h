#pragma once

#include "core/oracle.h"

extern const Oracle sliding_oracle, chain_oracle, exact_oracle, moreau_oracle, rk4_oracle, shear_wave_oracle,
    two_body_oracle, ballistic_oracle, ode_oracle;

#define DECLINE(error, ...) FAIL(error, STATUS_UNSUPPORTED, __VA_ARGS__)

// A closed form's premises, such as "on one line", must hold to this share of the lengths involved. It is far
// above the rounding of typed numbers and far below any error that a ladder measures.
#define PREMISE_TOLERANCE 1e-12

static inline double elapsed(const Case *setup, const Frame *frame)
{
    return frame->time - setup->start;
}

// Declines the case if a particle of the answer reaches a wall.
Status require_clear_of_walls(const Case *setup, const Answer *answer, bool count_radii, Error *error);

// How many even steps of at most `step` make one of the request's intervals.
long steps_per_interval(const Case *setup, const OracleRequest *request, double step);

// A copy, to be freed even if this fails.
Status trajectory_copy(Trajectory *copy, const Trajectory *model, Error *error);
