#include "core/box.h"

#include <ctype.h>
#include <string.h>

Box box_upright(int dimension, Vec origin, Vec sides, const char *periodic)
{
    Box box = {dimension, true, .origin = origin};
    box_set_sides(&box, sides);
    Error ignored;
    box_set_periodic(&box, periodic, &ignored);
    return box;
}

void box_set_sides(Box *box, Vec sides)
{
    for (int axis = 0; axis < 3; axis++)
        box_set_side(box, axis, sides.e[axis]);
}

void box_set_tilt(Box *box, Vec tilt)
{
    box->edge[1].e[0] = tilt.e[0];
    box->edge[2].e[0] = tilt.e[1];
    box->edge[2].e[1] = tilt.e[2];
}

Status box_check(const Box *box, Error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        if (box->periodic[axis] && box->open[axis])
            return FAIL(error, STATUS_BAD_INPUT, "%c cannot be both periodic and open", AXIS_NAMES[axis]);
        for (int later = axis + 1; later < 3; later++)
            if (box->periodic[axis] && !(fabs(box->edge[later].e[axis]) <= 0x1p20 * box_side(box, axis)))
                return FAIL(error, STATUS_BAD_INPUT,
                            "the tilt %c%c is more than 2^20 times the side along %c", AXIS_NAMES[axis],
                            AXIS_NAMES[later], AXIS_NAMES[axis]);
        for (int later = axis + 1; later < 3; later++)
            if (box_has_walls(box, axis) && box->edge[later].e[axis] != 0)
                return FAIL(error, STATUS_BAD_INPUT,
                            "the tilt %c%c would slant the walls along %c; make that axis periodic or open, "
                            "and give slanted walls as 'planes'",
                            AXIS_NAMES[axis], AXIS_NAMES[later], AXIS_NAMES[axis]);
    }
    if (box->shear != 0 && (box_is_tilted(box) || !box->periodic[0] || !box->periodic[1]))
        return FAIL(error, STATUS_BAD_INPUT,
                    "shear needs a box that is periodic in x and y, and has no tilt");
    return STATUS_OK;
}

void box_open_slanted_walls(Box *box)
{
    for (int axis = 0; axis < 2; axis++)
        for (int later = axis + 1; later < 3; later++)
            box->open[axis] |= box_has_walls(box, axis) && box->edge[later].e[axis] != 0;
}

Box box_reduced(const Box *box)
{
    Box reduced = *box;
    reduced.shear = 0;
    reduced.edge[1] = box_period(box, 1);
    for (int later = 1; later < 3; later++)
        for (int axis = later - 1; axis >= 0; axis--)
            if (box->periodic[axis])
                reduced.edge[later] =
                    vec_step(reduced.edge[later], -round(reduced.edge[later].e[axis] / box_side(box, axis)),
                             reduced.edge[axis]);
    return reduced;
}

void box_flatten(Box *box)
{
    box->open[2] = false;
    box->origin.e[2] = 0;
    box->edge[2] = vec(0, 0, 0);
}

Box box_scaled(const Box *box, double factor)
{
    Box scaled = *box;
    scaled.origin = vec_scale(factor, box->origin);
    for (int axis = 0; axis < 3; axis++)
        scaled.edge[axis] = vec_scale(factor, box->edge[axis]);
    return scaled;
}

Vec box_point(const Box *box, Vec fractions)
{
    Vec x = box->origin;
    for (int axis = 0; axis < 3; axis++)
        x = vec_step(x, fractions.e[axis], box->edge[axis]);
    return x;
}

// Written so that a tilt of 0 never multiplies a fraction that is not finite.
static double fraction_along(const Box *box, int axis, Vec x, Vec later_fractions)
{
    double along = x.e[axis] - box->origin.e[axis];
    for (int later = axis + 1; later < 3; later++)
        if (box->edge[later].e[axis] != 0)
            along -= later_fractions.e[later] * box->edge[later].e[axis];
    return box_side(box, axis) > 0 ? along / box_side(box, axis) : 0;
}

Vec box_fractions(const Box *box, Vec x)
{
    Vec fractions = vec(0, 0, 0);
    for (int axis = 2; axis >= 0; axis--)
        fractions.e[axis] = fraction_along(box, axis, x, fractions);
    return fractions;
}

// The gradient of the fractional coordinate, times the side.
static Vec face_slope(const Box *box, int axis)
{
    Vec slope = vec(0, 0, 0);
    slope.e[axis] = 1;
    for (int later = axis + 1; later < box->dimension && box_is_tilted(box); later++)
        slope.e[later] = -vec_dot(slope, box->edge[later]) / box_side(box, later);
    return slope;
}

// The faces are 1 apart in their fraction, so the width is 1 over the length of that fraction's gradient.
double box_width(const Box *box, int axis)
{
    return box_side(box, axis) / vec_norm(face_slope(box, axis));
}

Vec box_face_normal(const Box *box, int axis)
{
    return vec_unit(face_slope(box, axis));
}

double box_volume(const Box *box)
{
    return box_side(box, 0) * box_side(box, 1) * (box->dimension == 3 ? box_side(box, 2) : 1);
}

bool box_equal(const Box *a, const Box *b)
{
    bool equal = a->dimension == b->dimension && a->bounded == b->bounded && a->shear == b->shear &&
                 vec_is_zero(vec_sub(a->origin, b->origin));
    for (int axis = 0; axis < 3; axis++)
        equal &= a->periodic[axis] == b->periodic[axis] && a->open[axis] == b->open[axis] &&
                 vec_is_zero(vec_sub(a->edge[axis], b->edge[axis]));
    return equal;
}

static double sliding_speed(const Box *box)
{
    return box->shear * box_side(box, 1);
}

ImageShift box_shift(const Box *box, Image image, double time)
{
    ImageShift shift = {.dv = vec(image.periods[1] * sliding_speed(box), 0, 0)};
    for (int axis = 0; axis < 3; axis++)
        shift.dx = vec_step(shift.dx, image.periods[axis], box->edge[axis]);
    if (box->shear != 0)
        shift.dx = vec_step(shift.dx, time, shift.dv);
    return shift;
}

double box_slide(const Box *box)
{
    return box->shear == 0 ? 0 : remainder(sliding_speed(box) * box->time, box_side(box, 0));
}

static int32_t clamp_periods(double periods)
{
    return (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, periods));
}

// Adds a number of box_period's shifts to the image. Under shear, one along y leaves out whole sides.
static void count_periods(const Box *box, int axis, double periods, Image *image)
{
    image->periods[axis] = clamp_periods(image->periods[axis] + periods);
    if (axis == 1 && box->shear != 0) {
        const double sides = round((sliding_speed(box) * box->time - box_slide(box)) / box_side(box, 0));
        image->periods[0] = clamp_periods(image->periods[0] - periods * sides);
    }
}

// How many of each box_period the minimum image takes from r.
static Vec nearest_periods(const Box *box, Vec r)
{
    Vec periods = vec(0, 0, 0);
    for (int axis = 2; axis >= 0; axis--) {
        if (box->periodic[axis] && fabs(r.e[axis]) > 0.5 * box_side(box, axis)) {
            periods.e[axis] = round(r.e[axis] / box_side(box, axis));
            r = vec_step(r, -periods.e[axis], box_period(box, axis));
        }
    }
    return periods;
}

Image box_nearest_image(const Box *box, Vec r)
{
    const Vec periods = nearest_periods(box, r);
    Image image = {{0}};
    for (int axis = 0; axis < 3; axis++)
        count_periods(box, axis, periods.e[axis], &image);
    return image;
}

bool box_crosses_seam(const Box *box, int axis, Vec a, Vec b)
{
    return box->periodic[axis] && nearest_periods(box, vec_sub(a, b)).e[axis] != 0;
}

// Takes whole periods from x, until its coordinate along this axis is from `lower` up to a side more.
static Vec wrap_axis(const Box *box, int axis, double lower, Vec x, Image *image)
{
    const double size = box_side(box, axis), upper = lower + size, before = x.e[axis];
    if (!box->periodic[axis] || (before >= lower && before < upper) || !isfinite(before) || !isfinite(lower))
        return x;
    const double rest = fmod(before - lower, size);
    const double after = lower + (rest < 0 ? rest + size : rest);
    x.e[axis] = after < upper ? after : lower;
    const double periods = round((before - x.e[axis]) / size);
    const Vec period = box_period(box, axis);
    for (int earlier = 0; earlier < axis; earlier++)
        if (period.e[earlier] != 0)
            x.e[earlier] -= periods * period.e[earlier];
    if (image)
        count_periods(box, axis, periods, image);
    return x;
}

Vec box_wrap_upright(const Box *box, Vec x, Image *image)
{
    for (int axis = 2; axis >= 0; axis--) {
        const double lower = box->origin.e[axis];
        if (box->periodic[axis] && !(x.e[axis] >= lower && x.e[axis] < lower + box_side(box, axis)))
            x = wrap_axis(box, axis, lower, x, image);
    }
    return x;
}

Vec box_wrap(const Box *box, Vec x, Image *image)
{
    if (!box_is_tilted(box))
        return box_wrap_upright(box, x, image);
    Vec fractions = vec(0, 0, 0);
    for (int axis = 2; axis >= 0; axis--) {
        // The lower face of a tilted box is at another coordinate for each x.
        x = wrap_axis(box, axis, box_point(box, fractions).e[axis], x, image);
        fractions.e[axis] = fraction_along(box, axis, x, fractions);
    }
    return x;
}

static Status read_axes(bool *chosen, int dimension, const char *what, const char *axes, Error *error)
{
    const bool all = strcmp(axes, "all") == 0;
    for (int axis = 0; axis < 3; axis++)
        chosen[axis] = all && axis < dimension;
    if (all || strcmp(axes, "none") == 0)
        return STATUS_OK;
    bool valid = *axes != '\0';
    for (const char *letter = axes; valid && *letter; letter++) {
        const int axis = tolower((unsigned char)*letter) - 'x';
        if (axis >= 0 && axis < dimension)
            chosen[axis] = true;
        else
            valid = *letter == ',' || *letter == ' ';
    }
    if (!valid)
        return FAIL(error, STATUS_BAD_INPUT, "%s axes are 'none' or letters from '%.*s', not '%.40s'", what,
                    dimension, AXIS_NAMES, axes);
    return STATUS_OK;
}

Status box_set_periodic(Box *box, const char *axes, Error *error)
{
    return read_axes(box->periodic, box->dimension, "periodic", axes, error);
}

Status box_set_open(Box *box, const char *axes, Error *error)
{
    return read_axes(box->open, box->dimension, "open", axes, error);
}

double box_longest_range(const Box *box)
{
    double range = (double)INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis])
            range = fmin(range, box_width(box, axis) / 2);
    return range;
}

Status box_admits_range(const Box *box, double range, const char *what, Error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] && range > box_width(box, axis) / 2)
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s %.15g is more than half the periodic box (%.15g along %c)%s", what, range,
                        box_width(box, axis), AXIS_NAMES[axis],
                        axis == 2 ? "; for a flat system, give the box two sides or set 'dimension: 2'" : "");
    return STATUS_OK;
}
