#include "viewer/draw/pane.h"

const struct Obstacles *shot_obstacles(const Shot *shot)
{
    const Case *setup = shot->setup;
    return setup->model && setup->parameters ? setup->model->traits(setup).obstacles : NULL;
}

// Small enough that points at their usual distance do not overlap.
static double point_radius(const Shot *shot, const Camera *camera)
{
    const Vec sides = vec_sub(camera->upper, camera->lower);
    const double extent = vec_largest(sides) > 0 ? vec_largest(sides) : camera->half_height;
    double share = 1 / fmax((double)shot->setup->particles.count, 1); // of a cube, for each particle
    for (int axis = 0; axis < camera->dimension; axis++)
        share *= fmax(sides.e[axis] / extent, 0.01);
    const double spacing = extent * pow(share, 1.0 / camera->dimension);
    double radius = fmin(extent / 70, 0.36 * spacing);
    if (shot->range > 0)
        radius = fmin(radius, fmax(0.2 * shot->range, 0.2 * radius));
    return radius;
}

Pane pane_of(const Picture *picture, int side, Viewport viewport)
{
    const Shot *shot = picture->shot;
    Pane pane = {.picture = picture,
                 .shot = shot,
                 .frame = shot->is_live ? NULL
                          : side == 0   ? shot->frame
                                        : shot->reference,
                 .neighbors = picture->neighbors[side],
                 .viewport = viewport,
                 .box = shot->box,
                 .perspective = picture->camera.dimension == 3 ? 1 / EYE_DISTANCE : 0,
                 .point_radius = point_radius(shot, &picture->camera) *
                                 (picture->point_scale > 0 ? picture->point_scale : 1),

                 .range = {shot->least, shot->most}};
    camera_axes(&picture->camera, pane.axes);
    return pane;
}

Vec pane_relative(const Pane *pane, Vec x)
{
    const Camera *camera = &pane->picture->camera;
    return vec_scale(1 / camera->half_height, vec_add(vec_sub(x, camera->target), pane->shift));
}

Vec pane_seen(const Pane *pane, Vec x)
{
    const Vec r = pane_relative(pane, x);
    return vec(vec_dot(r, pane->axes[0]), vec_dot(r, pane->axes[1]), vec_dot(r, pane->axes[2]));
}

Vec pane_sight(const Pane *pane, Vec x)
{
    return vec_sub(vec_scale(pane->perspective, pane_relative(pane, x)), pane->axes[2]);
}

double pane_pixel(const Pane *pane)
{
    return 2 * pane->picture->camera.half_height / pane->viewport.size.height;
}

float pane_fraction(const Pane *pane, double value)
{
    const double width = pane->range.most - pane->range.least;
    return (float)(width > 0 ? (value - pane->range.least) / width : isnan(value) ? value : 0);
}

Ink pane_value_ink(const Pane *pane, double value)
{
    const float fraction = pane_fraction(pane, value);
    if (isnan(fraction))
        return INK(MARKED, 1);
    return pane->map[lroundf(fmaxf(0, fminf(fraction, 1)) * (MAP_COLORS - 1))];
}

double pane_radius(const Pane *pane, size_t i)
{
    return pane->shot->radius && pane->shot->radius[i] > 0 ? pane->shot->radius[i] : pane->point_radius;
}

bool pane_hides_box(const Pane *pane, Vec shift)
{
    const Box *box = &pane->box;
    const Vec sight = pane_sight(pane, box_center(box)),
              periods = box_fractions(box, vec_add(box->origin, shift));
    bool hides = false;
    for (int axis = 0; axis < 3 && pane_is_3d(pane); axis++) {
        const double half = box_width(box, axis) / 2 / pane->picture->camera.half_height * pane->perspective;
        const double toward_eye = -copysign(1, periods.e[axis]) * vec_dot(sight, box_face_normal(box, axis));
        hides |= fabs(periods.e[axis]) > 0.75 && toward_eye > half;
    }
    return hides;
}

size_t pane_images(const Pane *pane, Vec shifts[26])
{
    size_t count = 0;
    for (int k = 0; k < 27 && pane->picture->shows_images; k++) {
        const int periods[3] = {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
        Vec shift = vec(0, 0, 0);
        bool exists = k != 13;
        for (int axis = 0; axis < 3; axis++) {
            exists &= periods[axis] == 0 || pane->box.periodic[axis];
            shift = vec_step(shift, periods[axis], box_period(&pane->box, axis));
        }
        if (exists && !pane_hides_box(pane, shift))
            shifts[count++] = shift;
    }
    return count;
}
