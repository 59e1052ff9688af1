// Lets a faster solver in double, the witness, make the reference's runs of a large case. It may be wrong, so
// the reference judges a step of its runs.
#pragma once

#include "checks/check.h"

typedef struct {
    SolverWrapper wrapper; // has the reference's abilities
    Solver *reference;
    double longest_tested_step; // runs with a longer one are not tested, but for the first
    size_t runs, tested_runs;   // that it has finished
    bool is_shown;              // some step that the reference judged would have shown a fault
    bool is_refused;
    Error why_refused;
} Witness;

Witness witness_for(Solver *fast, Solver *reference);

// Whether what was concluded from its runs can stand. If not, `why_refused` says why.
bool witness_is_trusted(Witness *witness);

// The reference that this solver stands in for, or else the solver itself.
Solver *solver_behind_witness(Solver *solver);
