// Cuts a failing case down to a replay, and measures on the way what the failure needs.
#pragma once

#include "study/replay/attempt.h"

typedef struct {
    const Case *setup;
    const PlannedCheck *planned;
    Solver *solver, *reference;
    const Counterexample *counterexample;
} Failure;

// Appends the hints to the reason of `result`, which is the failure's. Takes about `seconds` at most. The
// reduction still fails, if need be as the whole case. Free it even if this fails.
Status shrink_failure(Reduction *reduction, const Failure *failure, double seconds, Result *result,
                      Error *error);
void reduction_free(Reduction *reduction);
