// Order, limit and uncertainty from a result at three step sizes, by the procedure of Celik et al. (2008).
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool alternates; // the two differences have opposite signs
    double trend;    // the signed order: negative if differences grow, infinite if one is 0, 0 if both are
    double order;    // the same, except that Celik's order of an alternating triple is never negative
    double limit, uncertainty; // of the finest value, in its units; NaN without a positive, finite order
} Extrapolation;

// Coarsest first. The differences of the values must be finite.
Extrapolation richardson_extrapolate(const double h[3], const double value[3]);

// With an error of a h^p, runs at h and at a finer step differ by a (h^p - finer^p). This factor turns that
// into the difference from a run at h/2, so that uneven steps do not bend a fit.
double halving_factor(double h, double finer, double order);

// The p for that factor, from the `count` differences of `count` + 1 runs. It is 1 if they do not fall.
double order_of_differences(const double *h, const double *difference, size_t count);

// Multiplies each of `count` differences by its factor.
void even_out_differences(const double *h, double order, double *difference, size_t count);
