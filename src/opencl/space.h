// Lays out the device's space and cell table for a box and its particles.
#pragma once

#include "base/box.h"
#include "base/particles.h"
#include "kernels/layout.h"

// Cells are `refinement` times thinner along x, so that a row of them hugs the sphere. A range of 0 needs no
// table.
Space space_plan(const Box *box, const Particles *particles, double range, int refinement);

// Beyond the range of float this is infinite.
float to_float(double value);
Float4 to_float4(Vec a, double w);

// A point in the device's coordinates.
static inline Float4 point_to_float4(const Box *box, Vec x, double w)
{
    return to_float4(vec_sub(x, box->origin), w);
}
