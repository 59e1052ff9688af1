// A steady error can hide under each particle's rounding bound, and still show in the mean over many.
#pragma once

#include "checks/one_step.h"

// The three axes, the particle's motion, and its deflection from free flight; for positions and for
// velocities.
enum { BIAS_DIRECTIONS = 5, BIAS_KINDS = 2 * BIAS_DIRECTIONS };

// One particle can round the same way at each step, so it counts as one sample, however long the run.
typedef struct {
    double errors[BIAS_KINDS], steps;
} ParticleBias;

// Lengths are in uL.
typedef struct {
    const Trial *trial;
    ParticleBias *particles;
    double samples, travel, range, squared_travel;
    Vec displacement;
    bool has_shared_force;
} Bias;

// False if memory runs out.
bool bias_start(Bias *bias, const Trial *trial, Pool *pool);
void bias_add_step(Bias *bias, const Frame *before, const Frame *after, const Frame *expected);

// The mean error that is nearest to its limit, and what it is the mean of. All zero if the particles are too
// few.
Reading bias_worst(const Bias *bias, const char **what);
