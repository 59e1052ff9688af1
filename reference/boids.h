// The part of the boids' reference that pictures need too.
#pragma once

#include "core/case.h"

// Where the target is at the time t, not wrapped. NaN if the case has none.
Vec boids_target_at(const Case *setup, double t);
