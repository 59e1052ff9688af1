// Steps any solver on request. The kernels keep their run on the device. A user's program cannot be stepped,
// so it runs a batch of steps at a time, which are then handed out one by one.
#pragma once

#include "opencl/live/live.h"
#include "viewer/player/timeline.h"

// All zero, it is closed.
typedef struct {
    Solver *solver;
    Instant *last; // the last state that was handed out, or else the first
    long ahead;    // the steps that the device has taken since
    Instant *first;
    Case view; // of the device's run, which starts from `first`
    LiveRun *live;
    Trajectory batch;
    size_t next; // in the batch
    long batch_steps;
    Status batch_status; // what follows its frames
    Error batch_error;
} Stepper;

// Compiles the kernels, or runs a user's first batch, which has `steps` steps if they are more than usual and
// fit in memory. If that fails before the first step, the stepper stays closed.
Status stepper_open(Stepper *stepper, Solver *solver, Instant *from, long steps, Error *error);
void stepper_close(Stepper *stepper);

// `before` is the state before the last one, or NULL. The caller releases the new state.
Status stepper_next(Stepper *stepper, const Instant *before, Instant **next, Error *error);

// These two are for a run on a device. The first leaves the state there, and the second fetches it.
Status stepper_go_ahead(Stepper *stepper, Error *error);
Status stepper_fetch(Stepper *stepper, Instant **now, Error *error);

// One step of the reference, into an owned frame. `before` may be NULL.
Status reference_step(const Case *setup, const Frame *before, const Frame *state, Frame *next, Error *error);

// The state of a grid's variant at its start: the given fields, or else the case's own, once projected.
Status grid_start(Variant *variant, const Fields *fields, Instant **first, Error *error);

static inline bool is_opencl(const Solver *solver)
{
    return solver && !solver->from_user && !solver_can(solver, DEFINES_THE_STEP);
}
