// How far a solver's observable is from the reference's as h tends to 0, for one run or for an ensemble.
#pragma once

#include "checks/observables/weak_order.h"

typedef struct {
    double gap;     // the solver's limit less the reference's
    double allowed; // what extrapolation, rounding and noise can account for
} LimitGap;

// Where the limit depends on the method, a solver's may be this many times as far from the reference's as
// that of the model's other method is.
#define METHOD_MARGIN 3

// `reference` is laid out like the samples' values. `order` is the promised one. One seed is enough.
LimitGap limit_gap_of(const Samples *samples, const double *reference, double order);

static inline bool limit_is_missed(LimitGap g)
{
    return fabs(g.gap) > g.allowed;
}

// Adds the comparison to a result. If `is_missed`, that becomes a failure.
void limit_gap_report(LimitGap g, bool is_missed, Result *result);
