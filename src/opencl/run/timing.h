// Times the steps of a large system, as a run without frames makes them.
#pragma once

#include "core/solver.h"
#include "opencl/context.h"

typedef struct {
    double seconds;          // of the timed steps, until the device is idle
    double neighbors, bytes; // per particle, at the end; the first is NaN if they were not counted
} StepTiming;

// The case's steps after `warm_up` are timed. With `profile`, a second run fills in each kernel's
// time in the context. With `search_only`, a step is a fluid's sort and neighbor lists, and nothing else.
Status time_steps(Context *context, const Case *setup, long warm_up, bool profile, bool search_only,
                  StepTiming *timing, Error *error);
