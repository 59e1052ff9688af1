#include "opencl/run/tilt.h"

#include "util/number.h"
#include "util/threads.h"

// One of the device's edges, and how many of each of the case's edges it is.
typedef struct {
    Vec edge, multiples;
} ShortEdge;

static ShortEdge short_edge(const Box *box, int axis)
{
    ShortEdge result = {0};
    if (!box->periodic[axis])
        return result;
    result.edge = box_edge(box, axis);
    result.multiples.e[axis] = 1;
    for (int earlier = axis - 1; earlier >= 0; earlier--) {
        if (!box->periodic[earlier])
            continue;
        result.multiples.e[earlier] = -rint(result.edge.e[earlier] / box_side(box, earlier));
        result.edge = vec_step(result.edge, result.multiples.e[earlier], box_edge(box, earlier));
    }
    return result;
}

Vec device_tilt(const Box *box)
{
    const Vec b = short_edge(box, 1).edge, c = short_edge(box, 2).edge;
    return vec(b.e[0], c.e[0], c.e[1]);
}

// Counts the case's edges that it takes off in `periods`.
static Vec wrapped_upright(const Box *box, Vec x, Vec *periods)
{
    x = vec_sub(x, box->origin);
    *periods = vec(0, 0, 0);
    for (int axis = 1; axis >= 0; axis--) { // no tilt moves a face of z
        const double side = box_side(box, axis);
        if (!box->periodic[axis] || !isfinite(x.e[axis]))
            continue;
        periods->e[axis] = floor(x.e[axis] / side);
        x = vec_step(x, -periods->e[axis], box_edge(box, axis));
        x.e[axis] = fmin(fmax(x.e[axis], 0), side);
    }
    return x;
}

Vec upright_position(const Box *box, Vec x)
{
    Vec periods;
    return box_is_tilted(box) ? wrapped_upright(box, x, &periods) : vec_sub(x, box->origin);
}

// How many of each edge an upright position is beyond the tilted box. One that is within rounding of a
// slanted face goes to the lower one.
static Vec periods_beyond(const Box *box, Vec x)
{
    Vec periods = vec(0, 0, 0), rest = vec_sub(x, box->origin);
    double scale = vec_largest(x) + vec_largest(box->origin);
    bool is_slanted[2] = {false, false};
    for (int axis = box->dimension == 3 ? 2 : 1; axis >= 0; axis--) {
        const Vec edge = box_edge(box, axis);
        const double fraction = rest.e[axis] / edge.e[axis];
        if (axis < 2 && is_slanted[axis] && box->periodic[axis] && isfinite(fraction))
            periods.e[axis] = floor(fraction + 4 * ROUNDOFF_DOUBLE * scale / edge.e[axis]);
        rest = vec_step(rest, -fraction, edge);
        scale += fabs(fraction) * vec_largest(edge);
        for (int earlier = 0; earlier < axis; earlier++)
            is_slanted[earlier] |= edge.e[earlier] != 0;
    }
    return periods;
}

// `periods` are the case's edges that were taken off besides the device's crossings.
static Image crossings_of_case(const Box *box, Image on_device, Vec periods)
{
    for (int axis = 0; axis < 3; axis++)
        periods = vec_step(periods, on_device.periods[axis], short_edge(box, axis).multiples);
    Image image;
    for (int axis = 0; axis < 3; axis++)
        image.periods[axis] = (int32_t)fmax(fmin(periods.e[axis], INT32_MAX), INT32_MIN);
    return image;
}

static void tilt_particle(const Case *setup, Frame *frame, Image *image, size_t i)
{
    const Box *box = &setup->box;
    const Vec periods = periods_beyond(box, frame->x[i]);
    for (int axis = 0; axis < 2; axis++)
        frame->x[i] = vec_step(frame->x[i], -periods.e[axis], box_edge(box, axis));
    if (image) {
        Vec at_start;
        wrapped_upright(box, setup->particles.x[i], &at_start);
        image[i] = crossings_of_case(box, image[i], vec_add(at_start, periods));
    }
}

void tilt_frame(const Case *setup, Frame *frame, Image *image)
{
    if (box_is_tilted(&setup->box))
        FOR_EACH_PARTICLE(i, frame->count, tilt_particle(setup, frame, image, i));
}
