// What a failure was measured to need, and the known cause that fits that.
#pragma once

#include "checks/check.h"

typedef enum {
    NEED_HISTORY = 1 << 0, // the steps before the wrong one
    NEED_COUNT = 1 << 1,
    NEED_CROWD = 1 << 2,
    NEED_SEAM = 1 << 3,
    NEED_WALL = 1 << 4,
    NEED_TIE = 1 << 5,
    NEED_UPPER_FACE = 1 << 6, // a particle that lies on one
    NEED_FIRST = 1 << 7,      // the particle of rank 0
    NEED_APART = 1 << 8,      // a pair that is not near
    NEED_SCALE = 1 << 9,      // units, distances, speeds or ratios that are unusual
    NEED_OTHER = 1 << 10,
    NEED_TILT = 1 << 11,
    NEED_SHEAR = 1 << 12,
    NEED_STRAIN = 1 << 13, // of many laps of the images
    NEED_MOVING_WALL = 1 << 14,
} Need;

enum { MOST_NEEDS = 8 };

typedef struct {
    unsigned kinds; // a set of Need
    size_t count;
    char phrases[MOST_NEEDS][128];
    int failed_runs, runs; // of the same case, if not all of them failed; else 0
} Needs;

void needs_add(Needs *needs, unsigned kinds, const char *format, ...) PRINTF_LIKE(3);

// Appends the needs to the reason, and the cause if one fits them and the replay's symptom.
void needs_report(const Needs *needs, Symptom symptom, Result *result);

// The part of a reason that needs_report or a check has added as a hint, or NULL.
const char *hints_in(const char *reason);
