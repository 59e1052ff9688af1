// Line 2a of xpbd's step: one sweep over the constraints.
#pragma once

#include "reference/injected_rounding.h"

typedef struct {
    const Case *setup;
    const InjectedRounding *rounding;
    size_t *order; // the constraints' indices, as the sweep takes them
    double *lambda;
    Vec *frozen; // the displacements that a Jacobi sweep reads
} ConstraintSweep;

ConstraintSweep constraint_sweep_create(const Case *setup, const InjectedRounding *rounding, Pool *pool);

// Sets the multipliers to 0.
void constraint_sweep_begin(ConstraintSweep *sweep);

// Changes the displacements d from the positions b.
void constraint_sweep(ConstraintSweep *sweep, const Box *box, double tau, const Vec *b, Vec *d);
