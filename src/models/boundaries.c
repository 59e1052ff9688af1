#include "models/boundaries.h"

#include "util/number.h"

const char *const RESPONSE_NAMES[] = {"flip", "push-out", "settle", "reverse", "exact", NULL};

const char *const WALL_NAMES[] = {"lower-x", "upper-x", "lower-y", "upper-y", "lower-z", "upper-z", NULL};

static const VectorFormula *wall_motion(const Obstacles *obstacles, int wall)
{
    for (size_t k = 0; obstacles && k < obstacles->moving_wall_count; k++)
        if (obstacles->moving_walls[k].wall == wall)
            return &obstacles->moving_walls[k].displacement;
    return NULL;
}

void boundaries_list(Boundaries *all, const Box *box, const Obstacles *obstacles)
{
    all->box = *box;
    all->count = 0;
    for (int axis = 0; axis < 3; axis++) {
        all->lower.e[axis] = -(double)INFINITY;
        all->upper.e[axis] = (double)INFINITY;
        for (int upper = 0; upper < 2 && box_has_walls(box, axis); upper++) {
            Boundary wall = {.point = box->origin, .motion = wall_motion(obstacles, 2 * axis + upper)};
            if (wall.motion)
                wall.displacement =
                    vector_formula_value(wall.motion, &(Bindings){{[VARIABLE_T] = box->time}});
            wall.point.e[axis] += (upper ? box_side(box, axis) : 0) + wall.displacement.e[axis];
            wall.normal.e[axis] = upper ? -1 : 1;
            (upper ? &all->upper : &all->lower)->e[axis] = wall.point.e[axis];
            all->items[all->count++] = wall;
        }
    }
    all->wall_count = all->count;
    for (size_t k = 0; obstacles && k < obstacles->plane_count; k++) {
        const Plane *plane = &obstacles->planes[k];
        all->items[all->count++] = (Boundary){.point = plane->point, .normal = vec_unit(plane->normal)};
    }
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++) {
        const Sphere *sphere = &obstacles->spheres[k];
        all->items[all->count++] =
            (Boundary){.point = sphere->center, .radius = sphere->hollow ? -sphere->radius : sphere->radius};
    }
    all->extent = 0;
    for (size_t k = 0; k < all->count; k++)
        all->extent = fmax(all->extent, vec_largest(all->items[k].point) + fabs(all->items[k].radius));
}

Gap boundary_gap(const Boundaries *all, size_t index, Vec x)
{
    const Boundary *boundary = &all->items[index];
    if (boundary->radius == 0)
        return (Gap){vec_dot(vec_sub(x, boundary->point), boundary->normal), boundary->normal};
    const Vec r = box_separation(&all->box, x, boundary->point);
    const double side = boundary->radius > 0 ? 1 : -1;
    const Vec outward = vec_is_zero(r) ? vec(1, 0, 0) : vec_unit(r);
    return (Gap){side * vec_norm(r) - boundary->radius, vec_scale(side, outward)};
}

double boundaries_clearance(const Boundaries *all, Vec x, size_t *nearest)
{
    double clearance = (double)INFINITY;
    *nearest = 0;
    for (size_t k = 0; k < all->count; k++) {
        const double distance = boundary_gap(all, k, x).distance;
        if (is_worse(-distance, -clearance)) {
            clearance = distance;
            *nearest = k;
        }
    }
    return clearance;
}

Vec boundary_travel(const Boundaries *before, const Boundaries *all, size_t index, Vec x)
{
    const Boundary *boundary = &all->items[index];
    if (boundary->radius == 0)
        return vec_sub(boundary->displacement, before->items[index].displacement);
    return vec_scale(all->box.time - before->box.time, box_image_velocity(&all->box, x, boundary->point));
}
