// Saves a failure as an experiment of its own.
#pragma once

#include "solvers/backends.h"
#include "study/replay/shrink.h"

// Writes FOLDER/replay/NAME.yaml, and puts the commands that replay and show it in the result. First drops
// from the reduction the particle columns that neither the model nor the failure needs.
Status replay_write(Reduction *reduction, const Study *study, const PlannedCheck *planned, const char *folder,
                    const char *program, const BackendChoice *choice, Solver *solver, Result *result,
                    Error *error);
