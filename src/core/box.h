// The space that particles live in. All that depends on the box's shape is in these functions.
#pragma once

#include "core/vec.h"
#include "util/error.h"

#include <stdint.h>

// All zero but for the dimension, this is free space. The edges are a = (Lx, 0, 0), b = (xy, Ly, 0) and
// c = (xz, yz, Lz), and the box is tilted if any of xy, xz and yz is not 0.
typedef struct {
    int dimension;
    bool bounded;
    Vec origin;
    bool periodic[3], open[3]; // an axis of a bounded box that is neither has two walls
    Vec edge[3];               // only box.h and box.c touch these
    double shear;              // the rate of Lees and Edwards' boundary, whose images along y slide along x
    double time;               // at which images and moving walls are seen. A case's box has the case's start
} Box;

// One of the box's periodic copies, by how many edges it lies away. A particle's is its net seam crossings.
typedef struct {
    int32_t periods[3];
} Image;

// What an image adds to a position and to a velocity. Images move only in a sheared box.
typedef struct {
    Vec dx, dv;
} ImageShift;

// ---- Making a box

// `periodic` is "none", "all" or letters such as "xz", and must be valid.
Box box_upright(int dimension, Vec origin, Vec sides, const char *periodic);

static inline void box_set_side(Box *box, int axis, double side)
{
    box->edge[axis].e[axis] = side;
}

void box_set_sides(Box *box, Vec sides);

// Reads "none", "all" or letters such as "xz".
Status box_set_periodic(Box *box, const char *axes, Error *error);
Status box_set_open(Box *box, const char *axes, Error *error);

// As (xy, xz, yz).
void box_set_tilt(Box *box, Vec tilt);

// Refuses what the models do not define: a tilt that would slant a wall, and shear in a tilted box or without
// seams along x and y.
Status box_check(const Box *box, Error *error);

// Opens each walled axis whose walls the tilt would slant.
void box_open_slanted_walls(Box *box);

// The box as it is at this time. Use it for positions of any frame but the first.
static inline Box box_at(const Box *box, double time)
{
    Box later = *box;
    later.time = time;
    return later;
}

// The same images at the box's time, as a box without shear whose tilts are at most half a periodic side.
Box box_reduced(const Box *box);

// Takes away the box's extent along z.
void box_flatten(Box *box);

// The same box in another unit of length.
Box box_scaled(const Box *box, double factor);

// ---- Its measures

static inline Vec box_edge(const Box *box, int axis)
{
    return box->edge[axis];
}

static inline Vec box_tilt(const Box *box)
{
    return vec(box->edge[1].e[0], box->edge[2].e[0], box->edge[2].e[1]);
}

static inline bool box_is_tilted(const Box *box)
{
    return !vec_is_zero(box_tilt(box));
}

// Whether each image lies straight along the axes, at all times.
static inline bool box_is_upright(const Box *box)
{
    return !box_is_tilted(box) && box->shear == 0;
}

// Lx, Ly or Lz.
static inline double box_side(const Box *box, int axis)
{
    return box->edge[axis].e[axis];
}

static inline Vec box_sides(const Box *box)
{
    return vec(box_side(box, 0), box_side(box, 1), box_side(box, 2));
}

static inline double box_longest_side(const Box *box)
{
    return vec_largest(box_sides(box));
}

// The distance between two opposite faces.
double box_width(const Box *box, int axis);

// Their unit normal, from the lower toward the upper one.
Vec box_face_normal(const Box *box, int axis);

static inline double box_upper(const Box *box, int axis)
{
    return box->origin.e[axis] + box_side(box, axis);
}

// The point at these fractions of the edges from the origin.
Vec box_point(const Box *box, Vec fractions);

// The inverse of that. A fraction is 0 on an axis along which the box has no extent.
Vec box_fractions(const Box *box, Vec x);

static inline Vec box_center(const Box *box)
{
    return box_point(box, vec(0.5, 0.5, 0.5));
}

static inline Vec box_upper_corner(const Box *box)
{
    return box_point(box, vec(1, 1, 1));
}

double box_volume(const Box *box); // its area in 2D
bool box_equal(const Box *a, const Box *b);

// ---- Walls

static inline bool box_has_walls(const Box *box, int axis)
{
    return box->bounded && axis < box->dimension && !box->periodic[axis] && !box->open[axis];
}

static inline bool box_has_open_axis(const Box *box)
{
    return box->open[0] || box->open[1] || box->open[2];
}

// How far x is inside the lower or the upper face of an axis. Negative beyond it.
static inline double box_face_gap(const Box *box, int axis, bool upper, Vec x)
{
    return upper ? box_upper(box, axis) - x.e[axis] : x.e[axis] - box->origin.e[axis];
}

static inline double box_nearer_face_gap(const Box *box, int axis, Vec x)
{
    return fmin(box_face_gap(box, axis, false, x), box_face_gap(box, axis, true, x));
}

// The nearest point that is at least `margin` from every wall.
static inline Vec box_clamp(const Box *box, Vec x, double margin)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!box_has_walls(box, axis))
            continue;
        const double lower = box->origin.e[axis] + margin, upper = box_upper(box, axis) - margin;
        x.e[axis] = x.e[axis] < lower ? lower : x.e[axis] > upper ? upper : x.e[axis];
    }
    return x;
}

// ---- Seams

static inline bool box_has_seam(const Box *box)
{
    return box->periodic[0] || box->periodic[1] || box->periodic[2];
}

ImageShift box_shift(const Box *box, Image image, double time);

// How far the image above has slid along x at the box's time, less whole sides.
double box_slide(const Box *box);

// A shift to the next image along an axis. Under shear it is the shortest one.
static inline Vec box_period(const Box *box, int axis)
{
    return axis == 1 && box->shear != 0 ? vec(box_slide(box), box_side(box, 1), 0) : box->edge[axis];
}

// The image whose shift, at the box's time, the minimum image takes from the vector r.
Image box_nearest_image(const Box *box, Vec r);

// Whether the shortest way from a to b, both wrapped, crosses the seam of this axis.
bool box_crosses_seam(const Box *box, int axis, Vec a, Vec b);

static inline bool box_spans_seam(const Box *box, Vec a, Vec b)
{
    return box_crosses_seam(box, 0, a, b) || box_crosses_seam(box, 1, a, b) || box_crosses_seam(box, 2, a, b);
}

// a - b by minimum image. Each period leaves the coordinates after its own alone, so they are taken off from
// z to x. Any image within half the shortest periodic side is found, whatever the tilt.
static inline Vec box_separation(const Box *box, Vec a, Vec b)
{
    Vec r = vec_sub(a, b);
#pragma GCC unroll 3
    for (int axis = 2; axis >= 0; axis--)
        if (box->periodic[axis] && fabs(r.e[axis]) > 0.5 * box_side(box, axis))
            r = vec_step(r, -round(r.e[axis] / box_side(box, axis)), box_period(box, axis));
    return r;
}

// What the image of b that is nearest to a adds to b's velocity. It is 0 without shear.
static inline Vec box_image_velocity(const Box *box, Vec a, Vec b)
{
    const double side = box_side(box, 1), y = a.e[1] - b.e[1];
    return vec(box->shear != 0 && fabs(y) > 0.5 * side ? box->shear * side * round(y / side) : 0, 0, 0);
}

// v_a - v_b for particles at a and b, through the same image as their separation.
static inline Vec box_relative_velocity(const Box *box, Vec a, Vec b, Vec v_a, Vec v_b)
{
    return box->shear == 0 ? vec_sub(v_a, v_b) : vec_sub(vec_sub(v_a, v_b), box_image_velocity(box, a, b));
}

// The flow that the shear drives at x, which is 0 in the middle of the box.
static inline Vec box_flow(const Box *box, Vec x)
{
    return vec(box->shear * (x.e[1] - (box->origin.e[1] + box_side(box, 1) / 2)), 0, 0);
}

static inline double box_distance(const Box *box, Vec a, Vec b)
{
    return vec_norm(box_separation(box, a, b));
}

// Brings x into the box on the periodic axes, short of the upper faces. Counts the periods in `image`, if
// given.
Vec box_wrap(const Box *box, Vec x, Image *image);

// The same for a particle, whose velocity jumps on a sliding seam.
static inline void box_wrap_particle(const Box *box, Vec *x, Vec *v, Image *image)
{
    const Vec before = *x;
    *x = box_wrap(box, before, image);
    if (box->shear != 0)
        *v = vec_sub(*v, box_image_velocity(box, before, *x));
}

// The image of x within the upright box that has the same origin and sides. It tiles space as this one does.
Vec box_wrap_upright(const Box *box, Vec x, Image *image);

// Beyond this, one pair could be in range through two images. Infinite without a seam.
double box_longest_range(const Box *box);

// Refuses a longer range than that. `what` names it.
Status box_admits_range(const Box *box, double range, const char *what, Error *error);
