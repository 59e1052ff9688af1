// The parameters `planes`, `spheres` and `moving_walls`, for a model whose struct has the member `obstacles`.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"

extern const Parameter PLANE_FIELDS[], SPHERE_FIELDS[], MOVING_WALL_FIELDS[];

#define OBSTACLE_PARAMETER(Struct, Item, kind, most, fields, text)                  \
    {                                                                               \
#kind "s", PARAMETER_LIST, offsetof(Struct, obstacles.kind##s), NULL, text, \
            .extension = true, .items = &(const ParameterItems)                     \
        {                                                                           \
            fields, sizeof(Item), most, offsetof(Struct, obstacles.kind##_count)    \
        }                                                                           \
    }

#define OBSTACLE_PARAMETERS(Struct)                                                         \
    OBSTACLE_PARAMETER(Struct, Plane, plane, MAX_OBSTACLES, PLANE_FIELDS, "tilted planes"), \
        OBSTACLE_PARAMETER(Struct, Sphere, sphere, MAX_OBSTACLES, SPHERE_FIELDS,            \
                           "spheres, or circles in 2D")

// It comes after the constants that its formulas may use.
#define MOVING_WALLS_PARAMETER(Struct)                                                 \
    OBSTACLE_PARAMETER(Struct, MovingWall, moving_wall, MAX_WALLS, MOVING_WALL_FIELDS, \
                       "walls of the box that move")

// `radius` is that of the largest particle.
Status obstacles_check(const Obstacles *obstacles, const Box *box, double radius, Completion *completion,
                       Error *error);
void laws_respect_boundaries(const Obstacles *obstacles, const Box *box, Laws *laws);

// Those among the case's parameters. NULL if its model takes none.
Obstacles *obstacles_in(const Case *setup);

// Makes every wall of the case move faster by this velocity, from the start on. Its model must take moving
// walls.
Status walls_add_drift(Case *setup, Vec drift, Error *error);

// The largest coordinate of a plane or a sphere, or 0.
double obstacles_extent(const Obstacles *obstacles);

// False, with nothing changed, if a wall moves: a formula has no units.
bool obstacles_rescale(Obstacles *obstacles, double length);
