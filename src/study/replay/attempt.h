// Reruns a failed check on changed copies of its case, to see whether the failure stays.
#pragma once

#include "study/study.h"

// The simplest case known to fail.
typedef struct {
    Case setup; // owned
    PlannedCheck check;
    Pool pool; // holds the check's options
    long failed_step;
    double failed_id; // NaN if the check names no particle
} Reduction;

typedef struct {
    Case setup;            // owned
    double reach;          // the interaction range, or a search's cutoff
    double fade;           // the change may weaken a fault that it does not remove by this factor
    bool has_shifted_twin; // the check also runs the case at another place
} Candidate;

typedef struct {
    Reduction *reduction;
    Solver *solver, *reference;
    double deadline,
        last_seconds; // no attempt starts that would end after it, if it took as long as the last
    double reach;     // this and the rest are of the reduction
    Result result;    // without its tables
    Counterexample counterexample;
    double large_work; // the particle steps that are left for large candidates
} Shrinker;

// A candidate that is declined, out of time, or fails only narrowly says nothing either way.
typedef enum { FAILURE_UNSURE, FAILURE_STAYS, FAILURE_GOES } Effect;

// In limits. A failure that is nearer to its limit may go with any change, so it gets no hints.
#define CLEAR_FAILURE 3

// A copy of `setup`, which may be a view, or of the reduction if that is NULL. False if memory runs out.
bool candidate_start(Candidate *candidate, const Shrinker *shrinker, const Case *setup);

// Both free the candidate. `attempt` makes it the reduction if the failure stays.
Effect attempt(Shrinker *shrinker, Candidate *candidate);
Effect probe(Shrinker *shrinker, Candidate *candidate);

bool shrinker_has_time(const Shrinker *shrinker);

// The failure's value over its limit. Infinite for one that has no such measure.
double failure_margin(const Result *result);

// Gives the check of the reduction the options that go with its reach.
void shrinker_focus(Shrinker *shrinker, double reach);
