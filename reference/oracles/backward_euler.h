// The backward Euler step of xpbd's equations, which its iterations approximate, by Newton's method.
#pragma once

#include "core/case.h"

// Gives each particle's displacement in one step from the case's start, and the same for free flight.
// Declines with STATUS_UNSUPPORTED. Contacts are not looked for.
Status backward_euler_step(const Case *setup, Vec *moved, Vec *in_flight, Error *error);
