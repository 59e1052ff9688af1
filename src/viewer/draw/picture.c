#include "viewer/draw/pane.h"

#include "models/boundaries.h"

typedef struct {
    Vec lower, upper;
} Bounds;

static void include(Bounds *bounds, Vec x, double radius)
{
    for (int axis = 0; axis < 3 && vec_is_finite(x) && isfinite(radius); axis++) {
        bounds->lower.e[axis] = fmin(bounds->lower.e[axis], x.e[axis] - radius);
        bounds->upper.e[axis] = fmax(bounds->upper.e[axis], x.e[axis] + radius);
    }
}

// Free particles will move, so they get some room. So does a single point, or a flat or straight body.
static void leave_room(Bounds *bounds, const Shot *shot)
{
    double extent = vec_largest(vec_sub(bounds->upper, bounds->lower));
    if (!(extent > 0))
        extent = shot->range > 0 ? 4 * shot->range : fmax(1, 0x1p-30 * vec_largest(bounds->lower));
    for (int axis = 0; axis < 3; axis++) {
        const double side = bounds->upper.e[axis] - bounds->lower.e[axis];
        const double room = fmax(0.1 * extent, (0.6 * extent - side) / 2);
        bounds->lower.e[axis] -= room;
        bounds->upper.e[axis] += room;
    }
}

// A body that hangs from one point may swing down around it.
static void include_swing(Bounds *bounds, const Shot *shot)
{
    const Particles *particles = &shot->setup->particles;
    size_t fixed = 0, pivot = 0;
    for (size_t i = 0; i < particles->count; i++) {
        fixed += particles->fixed[i];
        pivot = particles->fixed[i] ? i : pivot;
    }
    if (fixed != 1 || !shot->frame || !shot->mesh || shot->mesh->count == 0)
        return;
    const Vec x = shot->frame->x[pivot];
    double reach = 0;
    for (size_t i = 0; i < shot->frame->count; i++)
        reach = fmax(reach, vec_norm(vec_sub(shot->frame->x[i], x)));
    include(bounds, vec_add(x, vec(-reach, -reach, 0)), 0);
    include(bounds, vec_add(x, vec(reach, 0, 0)), 0);
}

Camera picture_framing(const Picture *picture, PictureSize size)
{
    const Shot *shot = picture->shot;
    const Box *box = &shot->box;
    const double far = (double)INFINITY;
    Bounds bounds = {vec(far, far, far), vec(-far, -far, -far)};
    for (int k = 0; k < 8 && box->bounded; k++)
        include(&bounds, box_point(box, vec(k & 1, k >> 1 & 1, k >> 2)), 0);
    const bool is_closed = box->bounded && !box_has_open_axis(box);
    for (size_t i = 0; shot->frame && !is_closed && i < shot->frame->count; i++)
        include(&bounds, shot->frame->x[i], shot->radius ? shot->radius[i] : 0);
    if (!box->bounded)
        include_swing(&bounds, shot);
    const Obstacles *obstacles = box->bounded ? NULL : shot_obstacles(shot);
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++)
        include(&bounds, obstacles->spheres[k].center, obstacles->spheres[k].radius);
    if (!vec_is_finite(bounds.lower))
        include(&bounds, vec(0, 0, 0), 0);
    const Vec middle = vec_step(vec_scale(0.5, bounds.lower), 0.5, bounds.upper);
    for (size_t k = 0; obstacles && k < obstacles->plane_count; k++) {
        const Vec normal = vec_unit(obstacles->planes[k].normal);
        include(&bounds,
                vec_step(middle, vec_dot(vec_sub(obstacles->planes[k].point, middle), normal), normal), 0);
    }
    if (!box->bounded)
        leave_room(&bounds, shot);
    if (box->dimension == 2)
        bounds.lower.e[2] = bounds.upper.e[2] = 0;
    Camera camera =
        camera_framing(box->dimension, bounds.lower, bounds.upper, picture_pane(picture, size, NULL));
    if (picture->shows_images && box_has_seam(box))
        camera.half_height *= 1.5;
    return camera;
}

PictureLayout picture_layout(const Picture *picture)
{
    return picture->shot && picture->shot->reference && !picture->shot->is_live ? picture->layout
                                                                                : LAYOUT_SINGLE;
}

PictureSize picture_pane(const Picture *picture, PictureSize size, Pixel *pixel)
{
    if (picture_layout(picture) != LAYOUT_SIDE_BY_SIDE)
        return size;
    const int width = size.width / 2;
    if (pixel && pixel->x >= size.width - width)
        pixel->x -= size.width - width;
    return (PictureSize){width, size.height};
}
