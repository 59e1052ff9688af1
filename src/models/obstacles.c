#include "models/obstacles.h"

#include "util/number.h"
#include "util/text.h"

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

Obstacles *obstacles_in(const Case *setup)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        if (row->type == PARAMETER_LIST && row->items->fields == PLANE_FIELDS)
            return (void *)((char *)parameter_address(row, setup->parameters) - offsetof(Obstacles, planes));
    return NULL;
}

static Status formula_add_drift(Formula *formula, double speed, const Case *setup, Error *error)
{
    const Constants *constants = NULL;
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        constants = row->type == PARAMETER_CONSTANTS ? parameter_address(row, setup->parameters) : constants;
    char text[2 * MAX_FORMULA_LENGTH];
    FORMAT(text, "(%s) + (%.17g)*(t - (%.17g))", formula->count > 0 ? formula->text : "0", speed,
           setup->start);
    return formula_parse(formula, text, ONLY(VARIABLE_T), constants, error) == STATUS_OK
               ? STATUS_OK
               : FAIL(error, STATUS_UNSUPPORTED, "a wall's formula is too long to take a drift as well");
}

Status walls_add_drift(Case *setup, Vec drift, Error *error)
{
    Obstacles *obstacles = obstacles_in(setup);
    for (int wall = 0; wall < MAX_WALLS; wall++) {
        if (!box_has_walls(&setup->box, wall / 2))
            continue;
        MovingWall *moving = obstacles->moving_walls;
        while (moving < obstacles->moving_walls + obstacles->moving_wall_count && moving->wall != wall)
            moving++;
        if (moving == obstacles->moving_walls + obstacles->moving_wall_count) {
            *moving = (MovingWall){wall, {.dimension = setup->box.dimension}};
            obstacles->moving_wall_count++;
        }
        for (int axis = 0; axis < setup->box.dimension; axis++)
            TRY(formula_add_drift(&moving->displacement.axes[axis], drift.e[axis], setup, error));
    }
    return STATUS_OK;
}

void laws_respect_boundaries(const Obstacles *obstacles, const Box *box, Laws *laws)
{
    if (obstacles->plane_count + obstacles->sphere_count > 0)
        laws_revoke(laws, LAW(DRIFT), "obstacles take up momentum");
    for (size_t k = 0; k < obstacles->sphere_count; k++)
        if (obstacles->spheres[k].hollow)
            laws_revoke(laws, LAW(TILING), "a particle cannot be within two copies of a hollow sphere");
    if (obstacles->moving_wall_count > 0)
        laws_revoke(laws, LAW(MIRROR) | LAW(ROTATION), "a moving wall is tied to its axis");
    if (obstacles->moving_wall_count > 0 && box->shear != 0)
        laws_revoke(laws, LAW(LATTICE), "a moving wall reads the clock");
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
