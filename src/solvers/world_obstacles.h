// The planes, spheres and moving walls that a solver with physics of its own declares in its world.
#pragma once

#include "core/claim.h"

#include <jansson.h>

#define WORLD_OBSTACLE_KEYS "planes", "spheres", "moving_walls"

// Fills in world->obstacles, if `given` has any. The world's box is read already. Free them even if this
// fails.
Status world_read_obstacles(const json_t *given, bool with_2d, World *world, Error *error);
void world_free_obstacles(World *world);
