// The solver that a player runs, and what may replace it: edited kernels, and a planted fault.
#pragma once

#include "solvers/backends.h"
#include "tools/fault_files.h"

typedef struct {
    BackendChoice choice;
    Solver *program; // the user's, once it is started
    Backends backends;
    FaultList built_in, given;
    const char **fault_names; // those that suit the model; NULL-terminated
    const Fault *fault;       // NULL unless one is planted
    uint64_t kernel_stamp;    // of the user's files, when they were last looked at
    Pool pool;
} SolverChoice;

// The first call starts nothing. Close the choice even if the second fails. `fault` may be NULL.
void solver_choice_start(SolverChoice *self, const BackendChoice *choice);
Status solver_choice_open(SolverChoice *self, const Model *model, const char *fault, Error *error);
void solver_choice_close(SolverChoice *self);

// *fault is NULL for the name "".
Status solver_choice_find_fault(const SolverChoice *self, const char *name, const Fault **fault,
                                Error *error);

// Reads the kernels anew, plants the fault unless it is NULL, and compiles them for the case. The present
// solver stays until the new one is adopted, which destroys it.
Status solver_choice_build(const SolverChoice *self, const Fault *fault, const Case *setup, Solver **built,
                           Error *error);
void solver_choice_adopt(SolverChoice *self, const Fault *fault, Solver *built);

// Whether a file under --kernels was saved, added or removed since the last call.
bool kernels_were_edited(SolverChoice *self);
