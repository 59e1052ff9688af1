// The table behind a scene's picture.
#pragma once

#include "base/result.h"
#include "base/solver.h"

// A run that fails leaves the snapshots that came before.
void snapshots_take(Table *table, Solver *solver, const Case *setup);
