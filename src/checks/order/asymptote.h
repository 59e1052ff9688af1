// What errors do as h falls: from which rung on they follow one order, and whether they tend to zero.
#pragma once

#include "checks/order/order_fit.h"

enum { FEWEST_FITTED = 3 };

typedef struct {
    size_t first;   // the coarsest rung of the asymptotic range, which ends with the finest
    OrderFit fit;   // over that range; stalled if the errors tend to a constant
    double limit;   // the constant that the errors tend to, or NaN if they show none
    double slowest; // the least order between two rungs of the range
    bool rises;     // the order is still growing on the finest rungs
    bool flattens;  // the errors may tend to a constant, but too few rungs show it
} Asymptote;

// Needs 3 to MOST_FITTED rungs, coarsest first, with positive errors. A constant under `resolution` is taken
// for an error of the measurement. The range spans the ratio `least_span` of steps, if the rungs do.
// Errors along a path of noise scatter, even where a few of them seem to follow a trend.
Asymptote asymptote_of(const double *h, const double *error, size_t count, double resolution,
                       double least_span, bool is_noisy);
