// What is sure to hold after a particle has met the boundaries in turn, each once. A later one can push it
// into an earlier one, as in a wedge.
#pragma once

#include "models/boundaries.h"

typedef struct {
    const Boundaries *start, *end; // of the step
    Vec from, x;
    double radius, rounding;
    double slip;       // the farthest that friction can move it along a boundary; 0 without friction
    bool in_any_order; // the solver has an order of its own
} BoundaryPass;

// How deep within boundary k a correct step may leave the particle, apart from rounding. Infinite if nothing
// can be said.
double wedge_allowance(const BoundaryPass *pass, size_t k);
