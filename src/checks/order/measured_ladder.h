// A ladder whose rungs are measured against an oracle, or else against the next finer run.
#pragma once

#include "checks/order/ladder.h"
#include "checks/order/run_error.h"

// The trial's options must start with these.
typedef struct {
    LadderOptions ladder;
    int oracle, norm;
    double resolution;
} MeasuredOptions;

#define ORACLE_OPTIONS(otherwise)                                                         \
    {PARAMETER(MeasuredOptions, oracle, CHOICE), NULL,                                    \
     "the answer to measure against (if unset, 'exact' where given, else " otherwise ")", \
     .choices = ORACLE_NAMES},                                                            \
    {                                                                                     \
        PARAMETER(MeasuredOptions, resolution, NUMBER), NULL,                             \
            "a numerical oracle's own step (twice the finest if unset)", POSITIVE         \
    }
#define NORM_OPTION                                                                                \
    {                                                                                              \
        PARAMETER(MeasuredOptions, norm, CHOICE), "max", "how the particles' errors are combined", \
            .choices = NORM_NAMES                                                                  \
    }

// Unless one is named, the oracle is the case's own, if it has one.
void choose_own_oracle(const Case *setup, MeasuredOptions *options);

Status measured_ladder_complete(const Case *setup, void *options, Error *error);

// NULL if the rungs are measured against each other.
static inline const Oracle *chosen_oracle(const MeasuredOptions *options)
{
    return options->oracle >= 0 ? ORACLES[options->oracle] : NULL;
}

// Whether the oracle is the user's own formulas, which may be wrong.
bool has_formulas(const MeasuredOptions *options);

// Without an oracle, the finest rung has nothing to be measured against.
static inline size_t measured_rungs(const MeasuredOptions *options, const Ladder *ladder)
{
    return ladder->count - (options->oracle < 0);
}

// Fills in the memo's answer, if there is an oracle. The options must be complete.
Status consult_chosen_oracle(const Trial *trial, Error *error);

// How much the oracle's motion amplifies a nudge, after the first quarter of the run. The memo must have the
// answer.
Status growth_in_the_answer(const Trial *trial, double *growth, Error *error);

// Gives each measured rung's error. Without an oracle, the next finer run is taken from `standard`.
Status measure_rungs(const Trial *trial, const Ladder *ladder, const Ladder *standard, bool of_velocity,
                     Reading *errors, Error *error);

// Runs the rungs one after another, and measures their positions and velocities as the frames come. It holds
// the frames of one run, and leaves those of the finest in the ladder. Free that even if this fails. The
// velocities' errors may be NULL.
Status measure_rungs_in_turn(const Trial *trial, Solver *solver, Ladder *ladder, Reading *const errors[2],
                             Error *error);
