// The parameters `planes` and `spheres`, for a model whose struct has the member `obstacles`.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"

extern const Parameter PLANE_FIELDS[], SPHERE_FIELDS[];

#define OBSTACLE_PARAMETER(Struct, Item, kind, fields, text)                              \
    {                                                                                     \
#kind "s", PARAMETER_LIST, offsetof(Struct, obstacles.kind##s), NULL, text,       \
            .extension = true, .items = &(const ParameterItems)                           \
        {                                                                                 \
            fields, sizeof(Item), MAX_OBSTACLES, offsetof(Struct, obstacles.kind##_count) \
        }                                                                                 \
    }

#define OBSTACLE_PARAMETERS(Struct)                                          \
    OBSTACLE_PARAMETER(Struct, Plane, plane, PLANE_FIELDS, "tilted planes"), \
        OBSTACLE_PARAMETER(Struct, Sphere, sphere, SPHERE_FIELDS, "spheres, or circles in 2D")

Status obstacles_check(const Obstacles *obstacles, const Box *box, Completion *completion, Error *error);
void laws_respect_obstacles(const Obstacles *obstacles, Laws *laws);
void obstacles_rescale(Obstacles *obstacles, double length);
