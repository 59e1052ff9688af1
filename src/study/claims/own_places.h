// Where the experiments of a solver's own physics put their particles, among its obstacles. `obstacles` may
// be NULL.
#pragma once

#include "core/claim.h"
#include "models/boundaries.h"

// The groups of the scene `clusters`. With none, the scene chooses.
typedef struct {
    struct {
        Vec center, heading;
    } items[MAX_BOUNDARIES];
    size_t count;
} Targets;

// How many particles fill the free space at this spacing.
double capacity_of(const Box *box, const Obstacles *obstacles, double spacing);

// The place that is furthest from all boundaries. Unless `anywhere`, there is none if the seams' corner is
// free.
Targets target_among_obstacles(const Box *box, const Obstacles *obstacles, double spacing, bool anywhere);

// The size of a group around this place that no boundary acts on; 4 at least.
double count_out_of_reach(const Box *box, const Obstacles *obstacles, const World *world, Vec center);

// Two groups around that place, thrown at each other.
Targets targets_apart(const Box *box, const Obstacles *obstacles, const World *world);

// Up to 16 places before each plane, sphere and moving wall, headed at it.
Targets targets_at_obstacles(const Box *box, const Obstacles *obstacles, double spacing);
Targets targets_at_open_faces(const Box *box, double spacing);

// Whether the middle of some wall of the box lies in the free space.
bool walls_are_exposed(const Box *box, const Obstacles *obstacles);

// At most `steps`, and a multiple of 8. No wall moves in by more than an eighth of the box in that many.
double steps_before_walls_close(const Box *box, const Obstacles *obstacles, double step, double steps);
