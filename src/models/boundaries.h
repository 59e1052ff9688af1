// Walls and obstacles, as the models meet them.
#pragma once

#include "core/box.h"
#include "core/formula.h"

#include <stddef.h>

enum { RESPONSE_FLIP, RESPONSE_PUSH_OUT, RESPONSE_SETTLE, RESPONSE_REVERSE, RESPONSE_EXACT };
extern const char *const RESPONSE_NAMES[];

// Another way to compute the same bounce. To reverse is another bounce, and has only the one way.
static inline int other_response(int response)
{
    return response == RESPONSE_REVERSE ? response
           : response == RESPONSE_EXACT ? RESPONSE_PUSH_OUT
                                        : RESPONSE_EXACT;
}

enum { MAX_WALLS = 6, MAX_OBSTACLES = 32, MAX_BOUNDARIES = MAX_WALLS + 2 * MAX_OBSTACLES };

typedef struct {
    Vec point, normal; // the normal points into the free side
} Plane;

typedef struct {
    Vec center;
    double radius;
    bool hollow; // the free side is within
} Sphere;

extern const char *const WALL_NAMES[]; // "lower-x", "upper-x" and so on

typedef struct {
    int wall;                   // twice its axis, plus 1 for the upper one
    VectorFormula displacement; // from its face of the box, as formulas of t
} MovingWall;

typedef struct Obstacles {
    Plane planes[MAX_OBSTACLES];
    Sphere spheres[MAX_OBSTACLES];
    MovingWall moving_walls[MAX_WALLS];
    size_t plane_count, sphere_count, moving_wall_count;
} Obstacles;

// Planes, spheres and moving walls. `obstacles` may be NULL.
static inline size_t obstacles_count(const Obstacles *obstacles)
{
    return obstacles ? obstacles->plane_count + obstacles->sphere_count + obstacles->moving_wall_count : 0;
}

// A plane through `point` with a unit normal, or a sphere around `point`.
typedef struct {
    Vec point, normal;
    double radius;               // 0 for a plane; negative for a hollow sphere
    Vec displacement;            // of a moving wall; `point` includes its part along the normal
    const VectorFormula *motion; // that gives the displacement; NULL if it stands still
} Boundary;

typedef struct {
    Box box;
    Boundary items[MAX_BOUNDARIES];
    size_t count, wall_count; // the walls of the box come first
    Vec lower, upper;         // their coordinates, which are infinite where there are none
    double extent;            // the largest coordinate of any
} Boundaries;

// As they are at the box's time, in the order that responses follow: lower and upper wall of each axis,
// planes, spheres. `obstacles` may be NULL.
void boundaries_list(Boundaries *all, const Box *box, const Obstacles *obstacles);

typedef struct {
    double distance; // negative inside the boundary
    Vec normal;      // toward the free side
} Gap;

Gap boundary_gap(const Boundaries *all, size_t index, Vec x);

// The smallest distance to any boundary, and which it is. Infinite if there is none; NaN if x is.
double boundaries_clearance(const Boundaries *all, Vec x, size_t *nearest);

// How far the boundary near x moves from `before` to `all`. An image of a sphere moves under shear.
Vec boundary_travel(const Boundaries *before, const Boundaries *all, size_t index, Vec x);

// Clamps x to `wall_margin` from the walls. Then pushes it to `margin` from each plane and sphere in turn.
static inline Vec boundaries_push_out(const Boundaries *all, Vec x, double wall_margin, double margin)
{
    for (int axis = 0; axis < 3 && all->wall_count > 0; axis++) {
        const double lower = all->lower.e[axis] + wall_margin, upper = all->upper.e[axis] - wall_margin;
        x.e[axis] = x.e[axis] < lower ? lower : x.e[axis] > upper ? upper : x.e[axis];
    }
    for (size_t k = all->wall_count; k < all->count; k++) {
        const Gap gap = boundary_gap(all, k, x);
        if (gap.distance < margin)
            x = vec_step(x, margin - gap.distance, gap.normal);
    }
    return x;
}
