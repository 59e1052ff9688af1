// Runs a scheme at ever finer steps until it is accurate enough, and keeps what each run cost.
#pragma once

#include "checks/trial.h"
#include "core/scheme.h"

typedef struct {
    CommonOptions common;
    int oracle;
    double resolution, from, tight, budget;
} CostOptions;

#define COST_OPTION(member, kind) PARAMETER(CostOptions, member, kind)
#define COST_OPTIONS                                                                                         \
    EXPECT_OPTION,                                                                                           \
        {COST_OPTION(oracle, CHOICE), NULL,                                                                  \
         "the answer to measure against (if unset, 'exact' where given, else 'moreau' or 'ode')",            \
         .choices = ORACLE_NAMES},                                                                           \
        {COST_OPTION(resolution, NUMBER), NULL, "a numerical oracle's own step (from/128 if unset)",         \
         POSITIVE},                                                                                          \
        {COST_OPTION(from, NUMBER), NULL,                                                                    \
         "the coarsest step, and the time between frames (an eighth of the run if unset)", POSITIVE},        \
        {COST_OPTION(tight, NUMBER), NULL,                                                                   \
         "the error that every scheme must reach (a thousandth of the interaction range if unset)",          \
         POSITIVE},                                                                                          \
    {                                                                                                        \
        COST_OPTION(budget, NUMBER), "1e8", "the most work for one run, in constraint evaluations", POSITIVE \
    }

Status cost_complete(const Case *setup, void *options, Error *error);
const char *cost_why_unsuited(const Trial *trial);

// Consults the oracle. Declines the case if the oracle is not sure enough.
Status cost_prepare(const Trial *trial, Result *result, Error *error);

typedef enum { COST_EVALUATIONS, COST_SECONDS, COST_WORK, COST_COUNT } Cost;

typedef struct {
    double h, error; // the error is infinite if the run blew up, or could not solve a step
    double cost[COST_COUNT];
    bool is_scaled; // its time is worked out from a longer run
} CostPoint;

// One tuning of one scheme, at steps that halve from `from`. A scheme without `run` stands for the trial's
// solver, whose times are those of whole calls.
typedef struct {
    const Scheme *scheme;
    Tuning tuning;
    CostPoint points[MAX_RUNGS];
    size_t count;
} CostCurve;

// What a run of a solver counts for against the budget, since it does not tell its evaluations.
double solver_work(const Case *setup, long steps);

Status ignore_frame(void *context, const Frame *frame, Error *error);

// Adds points until the error is `tight` and the step at most `step`, or until a run's work exceeds `budget`.
Status cost_curve_run(const Trial *trial, CostCurve *curve, double step, double budget, Error *error);

// Curves are timed again this often, by turns, so that a slow spell of the machine favors none of them.
enum { EXTRA_TIMINGS = 2 };
Status cost_curve_time_again(const Trial *trial, CostCurve *curve, Error *error);

// What it costs to reach this error and stay under it, interpolated between points. Infinite if it never
// does.
double cost_of_error(const CostCurve *curve, Cost cost, double error);

// Gives the verdict on whether each of these reached the tight error, and starts the reason with it.
void cost_conclude(const Trial *trial, const CostCurve *const *curves, size_t count, Result *result);

// Such as "pgs (tolerance 0.25, warm)".
typedef struct {
    char text[96];
} CostCurveName;
CostCurveName cost_curve_name(const CostCurve *curve);

#define COST_METRICS "oracle_uncertainty", "tight"

// The check `work-precision`, with other schemes in place of SCHEMES.
Status work_precision_judge(const Trial *trial, const Scheme schemes[SCHEME_COUNT], Result *result,
                            Error *error);
