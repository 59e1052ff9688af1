// Finds the ladder on which a set-up can be judged: finer where the steps are too coarse, and shorter where
// chaos takes over.
#pragma once

#include "checks/order/ladder.h"
#include "checks/order/sensitivity.h"

// What decided the verdict on one ladder.
typedef struct {
    LadderErrors errors;
    OrderVerdict finding;
    // The finest rung's error, as a share of the particles' own length: a constant error can hide under it.
    // 0 where the errors could not show a constant anyway.
    double unresolved;
    long more_ladders;     // that were run besides the one asked for
    bool misses_the_limit; // the reference settles, far from all of these runs, so chaos is no excuse
} LadderVerdict;

typedef struct {
    size_t options_size; // the options start with LadderOptions
    Status (*complete)(const Case *setup, void *options, Error *error); // fills in the ladder
    Status (*judge)(const Trial *trial, LadderVerdict *verdict, Result *result, Error *error);
    // Given only if the errors are distances between runs, which chaos can drive apart.
    MeasureErrors *measure;
    // Optional: how much the true motion amplifies a nudge. Runs are then not asked, since they also amplify
    // one where only the scheme is unstable.
    Status (*true_growth)(const Trial *trial, double *growth, Error *error);
    const char *why_sensitive; // if the set-up has a known defect that makes correct runs disagree
} LadderCheck;

// Whether this solver's errors go into the memo, for all others to be compared with. Without a reference,
// each solver is compared with itself.
static inline bool is_standard(const Trial *trial, const Solver *solver)
{
    return !trial->reference || solver_can(solver, DEFINES_THE_STEP);
}

// Whether the reference has yet to run the ladder, for the solver's errors to be compared with.
static inline bool lacks_reference_errors(const Trial *trial)
{
    return !is_standard(trial, trial->solver) && !trial->memo->has_reference_errors;
}

// The reference's ladder only excuses rungs, as rounding or as the set-up's fault. So a solver that passes
// with all its rungs fitted can do without it.
bool passes_unaided(const LadderErrors *errors, const Demand *demand, const Trial *trial);
void mark_unaided(Result *result);

// Rejects options that do not fit the case. It leaves an unset ladder unset, for the search to choose.
Status ladder_validate(const LadderCheck *check, const Case *setup, const void *options, Error *error);

#define LADDER_METRICS ORDER_METRICS, "expected_order", "judged_time", "unaided", "witness_runs"

Status ladder_search(const LadderCheck *check, const Trial *trial, Result *result, Error *error);
