// Moves particles until none overlap. It shares no code with a model's step, so no start depends on a solver.
#pragma once

#include "models/boundaries.h"
#include "scenes/scene.h"

typedef struct {
    const Boundaries *boundaries;
    Particles *particles;
    const double *radius;
    const Constraints *constraints; // the rigid ones are met too; may be NULL
    bool all_are_rigid;
} Relaxation;

// Leaves a start that has no overlap as it is. Fails if the particles jam.
Status relax(const Relaxation *relaxation, Error *error);

// Gives the free particles random places in the box or the packing's ball, and relaxes them within it.
Status pack(const Relaxation *relaxation, const Packing *packing, Error *error);
