// The right-hand side of pbd's first-order problem: outer forces, the field, adhesion, the pair force and
// springs. Rods are constraints, like contacts, so a scheme that does not project them must decline a case
// that has any.
#pragma once

#include "core/solver.h"
#include "models/pbd.h"
#include "search/cell_list.h"

typedef struct {
    const Case *setup;
    double range; // between centers, beyond which no pair force acts while the radii stay
    ConstraintTable springs;
    Vec *wrapped;   // the positions; NULL without adhesion or a pair force
    double *radius; // at the time of the forces
    Neighbors *neighbors;
    InjectedRounding rounding; // none unless the caller sets it
} PbdForces;

// Its arrays come from the pool. `neighbors` is scratch space, which a scheme may share with its own
// searches, and frees.
PbdForces pbd_forces_create(const Case *setup, Neighbors *neighbors, Pool *pool);

// Each particle's velocity if nothing constrained it, at the time t: 0 if it is fixed. x need not be wrapped.
Status pbd_free_velocities(const PbdForces *forces, const Vec *x, double t, Vec *u, Error *error);
