// The double-precision reference as a solver.
#pragma once

#include "base/solver.h"

// It has no state, so it needs no destroying and any thread may use it.
Solver reference_solver(void);
