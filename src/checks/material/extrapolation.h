// Whether values that were measured on halving steps tend to the one that was asked for.
#pragma once

#include "core/result.h"

enum { FEWEST_VALUES = 4, MOST_VALUES = 7 };

typedef struct {
    size_t count;
    double value[MOST_VALUES]; // each at half the step of the one before
    double asked, allowed;     // the limit may be `allowed` away
} Sequence;

typedef struct {
    Verdict verdict; // a skip if finer steps may yet decide
    double limit;    // the finest value, if they do not settle
    bool settles;
} Tendency;

// It needs FEWEST_VALUES.
Tendency tendency_of(const Sequence *sequence);
