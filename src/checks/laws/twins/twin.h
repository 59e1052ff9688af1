// A twin is the same case seen another way. Its run must be the original's, seen that way.
#pragma once

#include "checks/laws/run_comparison.h"

// In this order: permute and mirror the axes, shift, drift, copy the box, relabel.
typedef struct {
    const char *name;
    Law law;
    int axis_shift; // the twin's axis a is the original's (a + axis_shift) mod dimension
    bool mirrored, tiled, relabeled;
    Vec shift, drift;
    bool turned;        // in place of the first two changes: the particles alone are turned about the pivot
    Vec turn[3], pivot; // what each axis becomes
} Transform;

// Makes it a turn by one radian about this direction, or in 2D about z.
void transform_turn_about(Transform *transform, int dimension, Vec direction);

// How far the check `translation` shifts its twin along the periodic axes.
Vec translation_shift(const Box *box);

#define TWIN_METRICS COMPARISON_METRICS, "twins_judged_stepwise"

// Runs the solver on the case and on each twin, and gives the verdict.
Status judge_twins(const Trial *trial, const Transform *transforms, size_t count, bool needs_seam,
                   Result *result, Error *error);
