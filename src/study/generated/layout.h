// Where the particles of a generated case are, and how they move. For our models this is in units in which
// the interaction range is 1. A solver's own world has its own.
#pragma once

#include "study/generated/pacing.h"
#include "study/generated/recipe.h"

typedef struct {
    Box box;          // also in free space, where it is the region to fill
    bool is_free;     // there is no box
    bool by_laws;     // as family_is_judged_by_laws
    bool is_thin;     // each particle has few and shallow contacts, so that many cost little
    double margin;    // between the walls and the particles
    bool in_one_cell; // the only group lies within the origin, and not across the seams
    long count, group, steps;
    double range, spacing, jitter, speed, step;
    double neighbors; // about how many a particle has
    Vec drift;
    double start;          // of the clock
    double beyond;         // how far some particles are beyond an open face, in ranges
    unsigned moving_walls; // bit k stands for the wall k
    double large, radius_ratio, mass_ratio;
} Layout;

// False if the solver's limits or its world leave no room for the case.
bool layout_of(const Recipe *recipe, Random *random, Layout *layout);

Cost layout_cost(const Recipe *recipe, const Layout *layout);
