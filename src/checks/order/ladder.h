// Runs of one case over falling time steps.
#pragma once

#include "checks/trial.h"

typedef struct {
    CommonOptions common;
    double from, to, every;
    NumberList steps; // if there are none, the rungs halve
} LadderOptions;

#define LADDER_STEP_OPTIONS                                                                                  \
    EXPECT_OPTION,                                                                                           \
        {PARAMETER(LadderOptions, from, NUMBER), NULL, "the coarsest step (near the experiment's if unset)", \
         POSITIVE},                                                                                          \
        {PARAMETER(LadderOptions, to, NUMBER), NULL, "the finest step (from/32 or finer if unset)",          \
         POSITIVE},                                                                                          \
    {                                                                                                        \
        PARAMETER(LadderOptions, steps, NUMBERS), NULL, "the list of all steps, in place of from and to",    \
            POSITIVE                                                                                         \
    }
#define LADDER_OPTIONS                                                                     \
    LADDER_STEP_OPTIONS,                                                                   \
    {                                                                                      \
        PARAMETER(LadderOptions, every, NUMBER), NULL, "the time between frames", POSITIVE \
    }

static inline bool ladder_gives_coarsest(const LadderOptions *given)
{
    return !isnan(given->from) || given->steps.count > 0;
}

static inline bool ladder_gives_finest(const LadderOptions *given)
{
    return !isnan(given->to) || given->steps.count > 0;
}

// Gives `from` and `to` their defaults, and lists the steps, coarsest first, unless they halve.
void ladder_fill_steps(const Case *setup, LadderOptions *options);

// These need the steps filled in. The first gives them, coarsest first, and returns their number.
size_t ladder_steps(const LadderOptions *options, double h[MAX_RUNGS]);
void ladder_add_finer(LadderOptions *options);   // a rung at half the finest step
void ladder_add_coarser(LadderOptions *options); // at twice the coarsest
void ladder_drop_finest(LadderOptions *options);
void ladder_scale(LadderOptions *options, double coarsest); // keeps the ratios of the steps

// The shortest time after which every rung has ended a step. The steps must divide the run.
double ladder_common_interval(const Case *setup, const LadderOptions *options);

// Fills in and validates the steps. An unset `every` becomes as short as memory allows. It stays unset, for
// every step, if `each_step` and each step divides the one before. Else it becomes the common interval.
Status ladder_complete(const Case *setup, LadderOptions *options, size_t fewest_rungs, bool each_step,
                       Error *error);

// What the rounding of the clock and of the images' slide can add to an error. It is
// that of a double in every solver, and 0 without shear.
double ladder_slide_rounding(const Trial *trial);

Load ladder_load(const Case *setup, const void *options);

typedef struct {
    size_t count;
    double h[MAX_RUNGS];
    long steps[MAX_RUNGS];
    double travel[MAX_RUNGS]; // the farthest that a particle moves, if the check has measured it
    Trajectory runs[MAX_RUNGS];
} Ladder;

// Free the ladder even if this fails.
Status ladder_run(Ladder *ladder, Solver *solver, const Case *setup, const LadderOptions *options,
                  Error *error);
void ladder_free(Ladder *ladder);

// The same, but hands each rung's frames to its sink, and keeps none.
Status ladder_visit(Ladder *ladder, Solver *solver, const Case *setup, const LadderOptions *options,
                    const FrameSink *sinks, Error *error);

// The same in parts: the first fills in the steps, and the second runs `count` rungs, from `first` on.
Status ladder_start(Ladder *ladder, const Case *setup, const LadderOptions *options, Error *error);
Status ladder_visit_rungs(Ladder *ladder, size_t first, size_t count, Solver *solver, const Case *setup,
                          const LadderOptions *options, const FrameSink *sinks, Error *error);

// The number of frames after the first, on the finest rung.
long ladder_intervals(const Case *setup, const LadderOptions *options);
