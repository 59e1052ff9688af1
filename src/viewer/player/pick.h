// One particle's state and neighbors, as the solver and the reference have them.
#pragma once

#include "core/solver.h"
#include "viewer/player/timeline.h"

// `searcher` is the solver that is asked for its neighbors, or NULL. If it declines, they stay unknown.
Status pick_describe(const Instant *instant, size_t index, Solver *searcher, PlayerPick *pick, Error *error);
