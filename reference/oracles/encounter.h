// A point that drifts onto a sphere, from without or from within, and slides along it with no inertia.
#pragma once

#include "core/vec.h"

#include <stdbool.h>

// The point starts at -ahead * along + offset * across from the center, and drifts at `speed` along `along`.
typedef struct {
    Vec along, across;
    double ahead, offset, speed;
    double reach; // the sphere's radius
    bool hollow;
    bool sheared; // the drift is proportional to the offset, and otherwise it is constant
} Encounter;

Encounter encounter_of(Vec start, Vec drift, double reach, bool hollow, bool sheared);

// From the center, a time t after the start.
Vec encounter_position(const Encounter *encounter, double t);
