// What every driver needs, and parts of a plan that several share.
#pragma once

#include "kernels/bounce/rules.h"
#include "opencl/run/runner.h"
#include "opencl/run/space.h"

#define SET_RULES(plan, value)                                               \
    do {                                                                     \
        _Static_assert(sizeof(value) <= sizeof((plan)->rules), "too large"); \
        memcpy((plan)->rules, &(value), sizeof(value));                      \
    } while (0)

void plan_growing_lists(Plan *plan);

// A squared length that is next to nothing beside the range, and still has a finite reciprocal.
double tiny_square(Precision precision, double range);

bool any_own_force(const Particles *particles);

// A power of two near the masses, so that their products with lengths stay within the range of a float in any
// units. It is coarse, so that the seeds of an ensemble share it.
double mass_unit(const Particles *particles);

// Enters the walls and obstacles in the plan, and returns the largest coordinate of any.
double plan_boundaries(Plan *plan, const Box *box, const Obstacles *obstacles);

// The same without the walls, for a model that clamps to those.
void plan_obstacles(Plan *plan, const Box *box, const Obstacles *obstacles);

// Enters all boundaries, and returns the rules for flight without gravity.
FlightRules plan_flight(Plan *plan, const Box *box, const Obstacles *obstacles, int response,
                        double restitution);
