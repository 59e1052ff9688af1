// Compares runs that must be equal, for as long as rounding lets correct runs stay together.
#pragma once

#include "checks/error_map.h"
#include "checks/laws/evidence.h"
#include "checks/limit.h"

typedef struct {
    const Trial *trial;
    Result *result;
    long steps;  // that can be judged. A comparison may lower it.
    long asked;  // the steps that it had at first
    bool at_tie; // the runs parted where a nudge can part them too, so nothing may pass
    LimitTest test;
    Reading *history; // by step, the worst of all comparisons
    Pool pool;
} RunComparison;

typedef struct {
    const Case *setup;                   // that `actual` is a run of
    const Trajectory *expected, *actual; // with every step a frame
    const size_t *source; // for each particle, the trial's own that it stands for; NULL if they are the same
} RunPair;

// Free the comparison even if this fails.
Status comparison_start(RunComparison *comparison, const Trial *trial, long steps, Result *result,
                        Error *error);
void comparison_free(RunComparison *comparison);

Status comparison_add(RunComparison *comparison, const RunPair *pair, Error *error);

// Gives the verdict. The evidence must be that of the steps that were judged.
Status comparison_conclude(RunComparison *comparison, const char *what, const Evidence *evidence,
                           Error *error);

#define COMPARISON_METRICS LIMIT_METRICS, "steps"

// The length that a difference between runs is measured by.
double comparison_length(const Trial *trial);

// The larger of the distance between two states of a particle, and h times that of their velocities.
double state_distance(const Case *setup, const Traits *traits, const Frame *a, const Frame *b, size_t i);

typedef struct {
    CommonOptions common;
    long steps;
} ComparisonOptions;

#define STEPS_OPTION                                                                                     \
    {                                                                                                    \
        PARAMETER(ComparisonOptions, steps, INTEGER), "512", "compare this many steps at most", POSITIVE \
    }

// The trial's case, cut to its option `steps` and to what memory allows for this many copies of it.
Case compared_part(const Trial *trial, double copies);

// The solver's run of such a part, with every step a frame. Free the run even if this fails.
Status run_of_part(const Trial *trial, const Case *part, Trajectory *run, Error *error);
