// A twin is the same case seen another way. Its run must be the original's, seen that way.
#pragma once

#include "checks/laws/run_comparison.h"

// In this order: copy the box, permute and mirror the axes, shift, drift, relabel.
typedef struct {
    const char *name;
    Law law;
    int axis_shift; // the twin's axis a is the original's (a + axis_shift) mod dimension
    bool mirrored, tiled, relabeled;
    unsigned spared; // the axes, as bits, that are neither mirrored nor tiled
    Vec shift, drift;
    Vec tilt;           // is added to the box's
    double delay;       // is added to the clock
    bool turned;        // in place of the first two changes: the particles alone are turned about the pivot
    Vec turn[3], pivot; // what each axis becomes
} Transform;

// Makes it a turn by one radian about this direction, or in 2D about z.
void transform_turn_about(Transform *transform, int dimension, Vec direction);

// How far the check `translation` shifts its twin in a box, unless a sliding seam must stay where it is.
Vec translation_shift(const Box *box);

// For how many steps of this run, with every step a frame, the tiled twin must follow it. Declines if for
// none.
Status steps_that_tile(const Case *setup, const Traits *traits, const Trajectory *run, long *steps,
                       Error *error);

#define TWIN_METRICS COMPARISON_METRICS, "twins_judged_stepwise"

// Runs the solver on the case and on each twin, and gives the verdict.
Status judge_twins(const Trial *trial, const Transform *transforms, size_t count, bool needs_seam,
                   Result *result, Error *error);
