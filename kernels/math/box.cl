// All arithmetic that depends on the box's shape.
#pragma once

#include "real.cl"

#include "box.h"

// ---- Seams

// What a periodic image adds to a position. `image` counts whole periods along each edge of the box.
DEVICE real3 box_shift(const DeviceBox *box, real3 image)
{
    return box->period.xyz * image;
}

// The image whose shift is nearest to r.
DEVICE real3 box_nearest_image(const DeviceBox *box, real3 r)
{
    return rint(r * box->per_period.xyz);
}

// The shortest of the vectors that differ from r by whole periods.
DEVICE real3 box_minimum_image(const DeviceBox *box, real3 r)
{
    return r - box->period.xyz * box_nearest_image(box, r); // one expression, so that it is rounded once
}

// The minimum image of a - b + change, where the change is small. The shift is taken from the larger of a and
// b, so that a seam between them costs no digits.
DEVICE real3 box_separation(const DeviceBox *box, real3 a, real3 b, real3 change)
{
    const real3 shift = box_shift(box, box_nearest_image(box, (a - b) + change));
    return (shift > 0 ? (a - shift) - b : a - (b + shift)) + change;
}

// The distance between two opposite seams, and 0 on an axis that has none.
DEVICE real3 box_seam_spacing(const DeviceBox *box)
{
    return box->period.xyz;
}

// A shift is at most this long on any axis, which bounds its rounding.
DEVICE real box_longest_period(const DeviceBox *box)
{
    return box->longest_period;
}

DEVICE bool box_is_near_seam(const DeviceBox *box, real3 x, real3 margin)
{
    const real3 period = box->period.xyz;
    return any((period > 0) & (fmin(x, period - x) < margin));
}

DEVICE real box_period(const DeviceBox *box, int axis)
{
    return axis == 0 ? box->period.x : axis == 1 ? box->period.y : box->period.z;
}

// Whether the coordinate needs no wrapping.
DEVICE bool box_holds_coordinate(const DeviceBox *box, int axis, real x)
{
    const real period = box_period(box, axis);
    return period == 0 || (x >= 0 && x < period);
}

typedef struct {
    real x;        // in [0, period)
    real rounding; // the exact result minus x
    int periods;   // how many were taken off
} Wrapped;

DEVICE Wrapped box_wrap_coordinate(const DeviceBox *box, int axis, real x)
{
    const real period = box_period(box, axis);
    real inside = fmod(x, period);
    const real exact = inside;
    if (inside < 0)
        inside += period;
    if (inside >= period) // the sum was rounded onto the upper face
        inside = 0;
    const Wrapped wrapped = {inside, exact < 0 ? exact - (inside > 0 ? inside - period : 0) : 0,
                             convert_int_sat_rte((x - inside) / period)};
    return wrapped;
}

// A cheaper wrap for a point that is only searched for. It may end a rounding beyond a seam.
DEVICE real3 box_wrapped(const DeviceBox *box, real3 x)
{
    return x - box_shift(box, floor(x * box->per_period.xyz));
}

// ---- Walls

typedef struct {
    real3 x, push; // the new position, and how far the walls pushed
} Clamped;

// Keeps x + remainder at least `margin` from every wall. Written with comparisons, because clamp() would hide
// a NaN.
DEVICE Clamped box_clamp(const DeviceBox *box, real3 x, real3 remainder, real margin)
{
    const real3 lower = box->lower_wall.xyz + margin;
    const real3 upper = box->upper_wall.xyz - margin;
    const real3 up = (lower - x) - remainder;
    const real3 down = (upper - x) - remainder;
    const Clamped clamped = {down < 0 ? upper
                             : up > 0 ? lower
                                      : x,
                             down < 0 ? down
                             : up > 0 ? up
                                      : (real3)(0)};
    return clamped;
}

// On each axis, the coordinate of the wall that is nearer to x. It is infinite where there is none.
DEVICE real3 box_nearer_walls(const DeviceBox *box, real3 x)
{
    const real3 lower = box->lower_wall.xyz;
    const real3 upper = box->upper_wall.xyz;
    return x - lower < upper - x ? lower : upper;
}
