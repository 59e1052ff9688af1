// The equations that xpbd tends to. Rigid constraints are in index-1 form: their forces keep d²C/dt² at 0.
#pragma once

#include "models/constraint_geometry.h"

#include "core/case.h"

// A state is each particle's displacement from the start, and its velocity.
typedef struct {
    const Case *setup;
    size_t rigid_count, rank; // the first `rank` rigid constraints imply the others, and alone exert forces
    const Constraint **rigid, **spare;
    ConstraintState *states; // of those, with the gradients scaled so that S = 1
    double *scale, *matrix, *load;
    size_t *pivots;
    Box box; // at the state's time
} LimitEquations;

// The pool may fail.
LimitEquations limit_equations_create(const Case *setup, Pool *pool);

// What one call of limit_accelerations costs, in evaluations of a constraint.
double limit_equations_work(const Case *setup);

// Call this before the others, with the time since the start.
void limit_set_time(LimitEquations *equations, double t);

// Finds the rank, and takes from v what the rigid constraints forbid, as an inelastic impact would.
void limit_equations_start(LimitEquations *equations, Vec *v);

// Puts the best independent rigid constraints first, and gives their number. Call it between steps: within
// one, a change of choice would make the forces jump.
size_t limit_choose_independent(LimitEquations *equations, const Vec *moved);

// False where the rigid constraints have lost rank, so that their forces have no bound.
bool limit_accelerations(LimitEquations *equations, const Vec *moved, const Vec *v, Vec *a);

// The largest error of a rigid constraint that can move, as a length.
double limit_rigid_error(const LimitEquations *equations, const Vec *moved);
