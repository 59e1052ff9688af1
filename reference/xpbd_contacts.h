// Lines 2b and 2c of xpbd's step: contacts between particles, then with walls and obstacles.
#pragma once

#include "models/boundaries.h"
#include "reference/simulation.h"

typedef struct {
    double range;                   // 0 if the particles are points
    const double *unequal_radii;    // NULL if they are equal
    Boundaries boundaries, earlier; // at the end of the step, and at its start
    bool boundaries_move;           // if not, `earlier` is left unset
    Vec *x, *before;                // the wrapped positions and the displacements, as the pairs find them
    double *overlap;                // G_i, the sum of a particle's overlaps
} Contacts;

void contacts_create(Contacts *contacts, const Case *setup, Pool *pool);

// Moves the boundaries to the end of the step.
Status contacts_begin(Contacts *contacts, const Simulation *s, Error *error);

// Changes the displacements d from the positions b.
Status contacts_resolve(Contacts *contacts, Simulation *s, const Vec *b, Vec *d, Error *error);
