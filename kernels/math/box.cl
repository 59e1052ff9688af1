// All arithmetic that depends on the box's shape.
#pragma once

#include "two_float.cl"

#include "box.h"

// A program is built without this for an upright box, and then pays nothing for tilt, shear, moving walls, or
// obstacles in pbd and pbf.
#ifndef GENERAL_BOUNDARIES
#define GENERAL_BOUNDARIES 0
#endif

// ---- Seams

// The part of an image's shift that is due to the tilt.
DEVICE real3 box_slant(const DeviceBox *box, real3 image)
{
    return (real3)(image.y * box->tilt.x + image.z * box->tilt.y, image.z * box->tilt.z, 0);
}

// What that lacks because a sliding image's offset is rounded.
DEVICE real3 box_slant_rounding(const DeviceBox *box, real3 image)
{
    return (real3)(image.y * box->tilt.w, 0, 0);
}

// What a periodic image adds to a position. `image` counts whole periods along each edge of the box.
DEVICE real3 box_shift(const DeviceBox *box, real3 image)
{
    return GENERAL_BOUNDARIES ? box->period.xyz * image + box_slant(box, image) : box->period.xyz * image;
}

// The image whose shift is nearest to r. Each axis sees what the later ones have left.
DEVICE real3 box_nearest_image(const DeviceBox *box, real3 r)
{
    real3 image = rint(r * box->per_period.xyz);
    if (GENERAL_BOUNDARIES) {
        image.y = rint((r.y - box_slant(box, image).y) * box->per_period.y);
        image.x = rint((r.x - box_slant(box, image).x) * box->per_period.x);
    }
    return image;
}

// The shortest of the vectors that differ from r by whole periods.
DEVICE real3 box_minimum_image(const DeviceBox *box, real3 r)
{
    const real3 image = box_nearest_image(box, r);
    const real3 upright = r - box->period.xyz * image; // one expression, so that it is rounded once
    return GENERAL_BOUNDARIES ? upright - box_slant(box, image) : upright;
}

// a - b + change less the image's shift. The large terms cancel, so their roundings are kept.
DEVICE real3 slanted_separation(const DeviceBox *box, real3 a, real3 b, real3 change, real3 image)
{
    const real3 periods = -box->period.xyz * image;
    const real3 by_y = -box_slant(box, (real3)(0, image.y, 0));
    const real3 by_z = -box_slant(box, (real3)(0, 0, image.z));
    const real3 plain = a - b, upright = plain + periods, nearer = upright + by_y;
    const real3 lost =
        rounding_of_sum(a, -b) + rounding_of_sum(plain, periods) + rounding_of_sum(upright, by_y);
    return (nearer + by_z) + ((lost - box_slant_rounding(box, image)) + change);
}

// The minimum image of a - b + change, where the change is small. The shift is taken from the larger of a and
// b, so that a seam between them costs no digits.
DEVICE real3 box_separation(const DeviceBox *box, real3 a, real3 b, real3 change)
{
    const real3 image = box_nearest_image(box, (a - b) + change);
    if (GENERAL_BOUNDARIES && (image.y != 0 || image.z != 0))
        return slanted_separation(box, a, b, change, image);
    const real3 shift = box->period.xyz * image;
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

// A search visits the images next to the box. In a tilted one, a pair can be within a range longer than a
// side through a farther image. Its minimum image is then within the range that this returns.
DEVICE real box_covering_range(const DeviceBox *box, real range)
{
    if (!GENERAL_BOUNDARIES || !(range / box->shortest_period > REAL(0.99)))
        return range;
    // The two images are at most this many layers and rows apart, and each of those adds its tilt.
    const real layers = floor(range * box->per_period.z + REAL(0.51));
    const real y = range + layers * fabs(box->tilt.z);
    const real rows = floor(y * box->per_period.y + REAL(0.51));
    const real3 most = (real3)(range + rows * fabs(box->tilt.x) + layers * fabs(box->tilt.y), y, range);
    const real3 wrapped = box->period.xyz > 0 ? fmin(most, REAL(0.5) * box->period.xyz) : most;
    return REAL(1.01) * fmax(sqrt(square(wrapped)), range);
}

// Whether any image of r may be within the range, however many sides long that is. It says the same for -r.
DEVICE bool box_may_be_within(const DeviceBox *box, real3 r, real range)
{
    const real2 most = floor(range * box->per_period.yz + REAL(0.51));
    if (!(most.x + most.y < 16)) // too many to try
        return true;
    r = box_minimum_image(box, r);
    for (int layer = -(int)most.y; layer <= (int)most.y; layer++) {
        const real3 in_layer = r - box_shift(box, (real3)(0, 0, (real)layer));
        if (fabs(in_layer.z) >= range)
            continue;
        const real nearest_row = rint(in_layer.y * box->per_period.y);
        for (int row = -(int)most.x; row <= (int)most.x; row++) {
            real3 image = in_layer - box_shift(box, (real3)(0, nearest_row + (real)row, 0));
            image.x -= box->period.x * rint(image.x * box->per_period.x);
            if (square(image) < range * range)
                return true;
        }
    }
    return false;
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
    real3 image = floor(x * box->per_period.xyz);
    if (GENERAL_BOUNDARIES) {
        image.y = floor((x.y - box_slant(box, image).y) * box->per_period.y);
        image.x = floor((x.x - box_slant(box, image).x) * box->per_period.x);
    }
    return x - box_shift(box, image);
}

// How many periods the coordinate is beyond the box.
DEVICE real box_periods_beyond(const DeviceBox *box, int axis, real x)
{
    return box_holds_coordinate(box, axis, x)
               ? 0
               : floor(x * (axis == 0 ? box->per_period.x : box->per_period.y));
}

// The same from a lower face that leans by a + b. A point that is on a slanted face, within rounding, belongs
// to the lower one.
DEVICE real periods_beyond_slanted(const DeviceBox *box, int axis, real x, real a, real b)
{
    const real lean = fabs(a) + fabs(b);
    const real slack = lean == 0 ? 0 : 2 * ROUNDOFF * (fabs(x) + lean);
    return box_periods_beyond(box, axis, x - a - b + slack);
}

// What takes a wrapped position to its image in the tilted box that the user gave.
DEVICE real3 box_shift_into_tilted(const DeviceBox *box, real3 x)
{
    const real4 slope = box->slope;
    const real down = box->period.y * periods_beyond_slanted(box, 1, x.y, 0, x.z * slope.z);
    const real left =
        box->period.x * periods_beyond_slanted(box, 0, x.x, (x.y - x.z * slope.z) * slope.x, x.z * slope.y);
    return -(real3)(left + down * slope.x, down, 0);
}

// ---- Shear

DEVICE bool box_is_sheared(const DeviceBox *box)
{
    return GENERAL_BOUNDARIES && box->shear != 0;
}

// start + steps * per_step
DEVICE Slide slide_after(Slide start, Slide per_step, uint steps)
{
    const ulong lowest = (ulong)steps * per_step.word[0] + start.word[0];
    const ulong low = (ulong)steps * per_step.word[1] + start.word[1] + (lowest >> 32);
    const ulong high = (ulong)steps * per_step.word[2] + start.word[2] + (low >> 32);
    const Slide slide = {
        {(uint)lowest, (uint)low, (uint)high, steps * per_step.word[3] + start.word[3] + (uint)(high >> 32)}};
    return slide;
}

// To the nearest whole side.
DEVICE int whole_sides(Slide slide)
{
    return as_int(slide.word[3] + (slide.word[2] >> 31));
}

// Tilts the box by the rest, which is half a side at most.
DEVICE void box_set_slide(DeviceBox *box, Slide slide)
{
    const real coarse = (real)as_int(slide.word[2] & ~0xffU) * REAL(0x1p-32);
    const real fine = (real)(slide.word[2] & 0xffU) * REAL(0x1p-32) + (real)slide.word[1] * REAL(0x1p-64);
    const TwoFloat offset = two_float_multiply(two_float(box->period.x), two_float_from(coarse, fine));
    box->tilt.x = offset.x;
    box->tilt.w = offset.y;
}

// The velocity of an image that is this many periods up.
DEVICE real3 box_image_velocity(const DeviceBox *box, real periods)
{
    return (real3)(periods * box->sliding_speed, 0, 0);
}

// That of the image which the minimum image takes from r.
DEVICE real3 box_nearest_image_velocity(const DeviceBox *box, real3 r)
{
    return box_image_velocity(box, rint(r.y * box->per_period.y));
}

// The flow at a wrapped position.
DEVICE real3 box_flow(const DeviceBox *box, real3 x)
{
    return (real3)(box->shear * (x.y - REAL(0.5) * box->period.y), 0, 0);
}

// The most by which that flow can shorten a distance in this time, as a share of it.
DEVICE real box_compression(const DeviceBox *box, real time)
{
    return REAL(0.5) * fabs(box->shear) * time;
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
    const Clamped clamped = {up > 0     ? lower
                             : down < 0 ? upper
                                        : x,
                             up > 0     ? up
                             : down < 0 ? down
                                        : (real3)(0)};
    return clamped;
}

DEVICE DeviceBox box_with_walls(DeviceBox box, real3 lower, real3 upper)
{
    box.lower_wall.xyz = lower;
    box.upper_wall.xyz = upper;
    return box;
}

// On each axis, the coordinate of the wall that is nearer to x. It is infinite where there is none.
DEVICE real3 box_nearer_walls(const DeviceBox *box, real3 x)
{
    const real3 lower = box->lower_wall.xyz;
    const real3 upper = box->upper_wall.xyz;
    return x - lower < upper - x ? lower : upper;
}
