// How large particles get. The device plans its searches once for a whole run.
#pragma once

#include "core/case.h"

// The largest diameter that the box admits; infinite in free space.
double widest_particle(const Box *box);

// No radius exceeds its bound in any step before a blow-up. Without growth the bounds are the radii.
typedef struct {
    const Case *setup;
    Case given;
    long pieces;     // of time, in each of which the growth is bounded; with 0, every step is tried
    double diameter; // twice the largest bound
} RadiusBounds;

RadiusBounds radius_bounds(const Case *setup);
double radius_bound(const RadiusBounds *bounds, size_t i);
