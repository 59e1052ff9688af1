// The obstacles and moving walls that a recipe asks for in a box, and the particles' places among its
// boundaries.
#pragma once

#include "models/boundaries.h"
#include "study/generated/generated_case.h"

static inline Obstacles *obstacles_of(Case *setup)
{
    return (Obstacles *)setup->model->traits(setup).obstacles; // they are within its parameters
}

// For a case that is in these units.
Status generated_obstacles_add(const GeneratedCase *generated, Units units, Case *setup, Error *error);

// Moves particles out through the open faces, and drops those that the scene has put into an obstacle. Sets
// *changed if the scene no longer gives the particles.
Status generated_particles_fit(const GeneratedCase *generated, Units units, Case *setup, bool *changed,
                               Error *error);
