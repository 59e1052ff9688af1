#include "models/obstacles.h"

#include "util/number.h"

const Parameter PLANE_FIELDS[] = {
    {PARAMETER(Plane, point, POINT), NULL, "any point on the plane", .required = true},
    {PARAMETER(Plane, normal, VECTOR), NULL, "points into the free side; any length", .required = true},
    {0},
};

const Parameter SPHERE_FIELDS[] = {
    {PARAMETER(Sphere, center, POINT), NULL, "the center", .required = true},
    {PARAMETER(Sphere, radius, NUMBER), NULL, "the radius", POSITIVE, .required = true},
    {PARAMETER(Sphere, hollow, FLAG), "false", "keeps particles within, not without"},
    {0},
};

const Parameter MOVING_WALL_FIELDS[] = {
    {PARAMETER(MovingWall, wall, CHOICE), NULL, "which wall of the box", .choices = WALL_NAMES,
     .required = true},
    {PARAMETER(MovingWall, displacement, FORMULAS), NULL,
     "from its face of the box: for each axis, a formula of t", .required = true,
     .variables = ONLY(VARIABLE_T)},
    {0},
};

static Status check_moving_walls(const Obstacles *obstacles, const Box *box, Error *error)
{
    unsigned moving = 0;
    for (size_t k = 0; k < obstacles->moving_wall_count; k++) {
        const MovingWall *wall = &obstacles->moving_walls[k];
        if (!box_has_walls(box, wall->wall / 2))
            return FAIL(error, STATUS_BAD_INPUT, "%s cannot move, since the box has no walls along %c",
                        WALL_NAMES[wall->wall], AXIS_NAMES[wall->wall / 2]);
        if (moving & 1U << wall->wall)
            return FAIL(error, STATUS_BAD_INPUT, "%s is given twice", WALL_NAMES[wall->wall]);
        moving |= 1U << wall->wall;
        if (!vec_is_finite(
                vector_formula_value(&wall->displacement, &(Bindings){{[VARIABLE_T] = box->time}})))
            return FAIL(error, STATUS_BAD_INPUT, "the displacement of %s is not finite at the start",
                        WALL_NAMES[wall->wall]);
    }
    return STATUS_OK;
}

// A slanted edge is parallel to a plane only up to the rounding of their numbers.
static bool is_along_plane(Vec edge, Vec normal)
{
    double terms = 0;
    for (int axis = 0; axis < 3; axis++)
        terms += fabs(edge.e[axis] * normal.e[axis]);
    return fabs(vec_dot(edge, normal)) <= 8 * ROUNDOFF_DOUBLE * terms;
}

Status obstacles_check(const Obstacles *obstacles, const Box *box, double radius, Completion *completion,
                       Error *error)
{
    for (size_t k = 0; k < obstacles->plane_count; k++) {
        const Vec normal = obstacles->planes[k].normal;
        if (!isnormal(vec_norm(normal)))
            return REJECT(completion, "planes", error, "plane %zu's normal has no direction", k + 1);
        for (int axis = 0; axis < 3; axis++)
            if (box->periodic[axis] && !is_along_plane(box_edge(box, axis), vec_unit(normal)))
                return REJECT(completion, "planes", error,
                              "plane %zu must be parallel to the periodic axis %c", k + 1, AXIS_NAMES[axis]);
    }
    completion->bad_parameter = "spheres";
    for (size_t k = 0; k < obstacles->sphere_count; k++) {
        const Sphere *sphere = &obstacles->spheres[k];
        TRY(box_admits_range(box, sphere->radius, "a sphere's radius", error));
        // Only in an upright box is the minimum image the nearest one at any distance.
        if (!box_is_upright(box) && !sphere->hollow)
            TRY(box_admits_range(box, sphere->radius + radius,
                                 "a sphere's radius plus the largest particle's", error));
    }
    completion->bad_parameter = "moving_walls";
    return check_moving_walls(obstacles, box, error);
}

void laws_respect_obstacles(const Obstacles *obstacles, Laws *laws)
{
    if (obstacles->plane_count + obstacles->sphere_count > 0)
        laws_revoke(laws, LAW(MOMENTUM) | LAW(DRIFT), "obstacles take up momentum");
    if (obstacles->sphere_count > 0)
        laws_revoke(laws, LAW(TILING), "a larger box would need copies of the spheres");
    if (obstacles->moving_wall_count > 0)
        laws_revoke(laws, LAW(MIRROR) | LAW(ROTATION) | LAW(ENERGY),
                    "a moving wall is tied to its axis, and does work");
}

double obstacles_extent(const Obstacles *obstacles)
{
    Boundaries all;
    boundaries_list(&all, &(Box){0}, obstacles);
    return all.extent;
}

bool obstacles_rescale(Obstacles *obstacles, double length)
{
    if (obstacles->moving_wall_count > 0)
        return false;
    for (size_t k = 0; k < obstacles->plane_count; k++)
        obstacles->planes[k].point = vec_scale(length, obstacles->planes[k].point);
    for (size_t k = 0; k < obstacles->sphere_count; k++) {
        obstacles->spheres[k].center = vec_scale(length, obstacles->spheres[k].center);
        obstacles->spheres[k].radius *= length;
    }
    return true;
}
