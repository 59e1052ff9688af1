// The forces of pbd, written a second time, so that a mistake in the reference's shows against the oracle.
#pragma once

#include "core/case.h"

// Each particle's velocity if nothing constrained it, at the box's time: 0 if it is fixed. The positions need
// not be wrapped, and the radii are those of that time.
void moreau_free_velocities(const Case *setup, const Box *box, const Vec *x, const double *radius,
                            Vec *velocity);
