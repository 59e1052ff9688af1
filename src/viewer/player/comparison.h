// Sets the reference beside a state of the solver, and judges the step that led there as `agreement` does.
#pragma once

#include "core/solver.h"
#include "viewer/player/timeline.h"

// Adds to the shown state what the mode needs and it lacks. That takes the state before it.
Status compare_shown(const Timeline *timeline, Solver *solver, CompareMode mode, Error *error);

// The reference's frame to show. Where it has none yet, it starts from the solver's.
const Frame *reference_frame(const Instant *instant, CompareMode mode);

// The index of the particle with the largest error, or -1 if the step was not judged.
long worst_particle(const Instant *instant);
