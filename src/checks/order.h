// The order of convergence of errors over falling step sizes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    OUTCOME_CONVERGING,
    OUTCOME_EXACT,
    OUTCOME_STALLED,
    OUTCOME_DIVERGING,
    OUTCOME_OSCILLATING,
    OUTCOME_FLOOR
} Outcome;
extern const char *const OUTCOME_NAMES[];

typedef struct {
    double order, low,
        high;        // the slope of log error on log h, and its 95% interval; NaN without enough rungs
    Outcome outcome; // converging, stalled, diverging or oscillating
    bool swings;     // the error goes up and down, whatever its trend
} OrderFit;

// The signed order between rungs k - 1 and k.
double local_order(const double *h, const double *error, size_t k);

enum { MOST_FITTED = 1000 };

// Needs 2 to MOST_FITTED rungs, coarsest first, with positive errors.
OrderFit order_fit(const double *h, const double *error, size_t count);
