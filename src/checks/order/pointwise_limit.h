// Extrapolates each particle's own error to h = 0. The largest error of a run can fall with h, and yet hide a
// smaller one that stays, on another particle or along another axis.
#pragma once

#include "checks/order/ladder.h"

typedef struct {
    double distance; // between the answer and the limit of the runs; 0 if none is found
    size_t particle;
    double time;
} PointwiseLimit;

// The trial's options start with MeasuredOptions. `ladder` holds the solver's runs, to be measured against
// the memo's answer. It takes four rungs, each about twice the next or more, to find anything.
Status pointwise_limit(const Trial *trial, Solver *solver, const Ladder *ladder, PointwiseLimit *limit,
                       Error *error);
