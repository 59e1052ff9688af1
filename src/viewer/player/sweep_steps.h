// The states within the reference's next pbd step, one projection at a time.
#pragma once

#include "viewer/player/timeline.h"

// All zero, it is before the step.
typedef struct {
    size_t shown;     // how many projections, with the Euler step as the first
    Instant *instant; // the positions after the last of them
    long pair[2];     // the particles that it projected, or -1
    char caption[200];
} SweepSteps;

bool sweep_steps_suit(const Variant *variant);

// Moves on within the step from `start`. After the last projection it is all zero again.
Status sweep_steps_next(SweepSteps *sweep, const Instant *start, Error *error);
void sweep_steps_end(SweepSteps *sweep);
