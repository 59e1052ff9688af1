#include "models/obstacles.h"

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

Status obstacles_check(const Obstacles *obstacles, const Box *box, Completion *completion, Error *error)
{
    for (size_t k = 0; k < obstacles->plane_count; k++) {
        const Vec normal = obstacles->planes[k].normal;
        if (!isnormal(vec_norm(normal)))
            return REJECT(completion, "planes", error, "plane %zu's normal has no direction", k + 1);
        for (int axis = 0; axis < 3; axis++)
            if (box->periodic[axis] && normal.e[axis] != 0)
                return REJECT(completion, "planes", error,
                              "plane %zu must be parallel to the periodic axis %c", k + 1, AXIS_NAMES[axis]);
    }
    completion->bad_parameter = "spheres";
    for (size_t k = 0; k < obstacles->sphere_count; k++)
        TRY(box_admits_range(box, obstacles->spheres[k].radius, "a sphere's radius", error));
    return STATUS_OK;
}

void laws_respect_obstacles(const Obstacles *obstacles, Laws *laws)
{
    if (obstacles->plane_count + obstacles->sphere_count > 0)
        laws_revoke(laws, LAW(MOMENTUM) | LAW(DRIFT), "obstacles take up momentum");
    if (obstacles->sphere_count > 0)
        laws_revoke(laws, LAW(TILING), "a larger box would need copies of the spheres");
}

void obstacles_rescale(Obstacles *obstacles, double length)
{
    for (size_t k = 0; k < obstacles->plane_count; k++)
        obstacles->planes[k].point = vec_scale(length, obstacles->planes[k].point);
    for (size_t k = 0; k < obstacles->sphere_count; k++) {
        obstacles->spheres[k].center = vec_scale(length, obstacles->spheres[k].center);
        obstacles->spheres[k].radius *= length;
    }
}
