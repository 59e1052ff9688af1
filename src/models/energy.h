// The parts of a total energy, beside the kinetic one.
#pragma once

#include "core/case.h"

// What a constraint stores when its measure is off by `value`. A rigid one stores nothing.
static inline double constraint_energy(const Constraint *constraint, double value)
{
    return constraint->compliance > 0 ? value * value / (2 * constraint->compliance) : 0;
}

// Of all constraints.
double elastic_energy(const Case *setup, const Frame *frame);

// The work of uniform outer forces and of the dampers in one step, as a loss. Unlike a potential, it holds
// across a seam.
double work_of_step(const Case *setup, const Frame *before, const Frame *frame);
