// What a model's step.h is written with, for a large system: each stage is a launch over all particles.
// kernels/engine/runner.cl has the same names for a system in one work-group.
#pragma once

#include "opencl/run/pipeline.h"

#include <math.h>
#include <string.h>

// After a failure, all further calls do nothing.
struct Runner {
    const Space *space;
    Tick *tick;
    Pipeline *pipeline;
    Status status;
    Error *error;
};

#define DEVICE static inline

// Runs `void stage(const System *s, const Rules *rules, uint i)` for every particle i.
#define RUN_STAGE(run, stage) ((void)rules, run_stage(run, (run)->pipeline->driver->program, #stage))

// The same for a stage that fills the lists. It is repeated with more room until they fit.
#define RUN_LIST_STAGE(run, stage) run_list_stage(run, #stage)

// Runs `void stage(const System *s, const Rules *rules, uint c)` for every constraint c, batch after batch.
#define RUN_BATCHES(run, stage) run_batches(run, #stage)

// Whether the case has an Extension, and a stage that only its program has.
#define IS_EXTENDED(run) ((run)->pipeline->plan.extension != NULL)
#define RUN_EXTENSION_STAGE(run, stage) \
    ((void)rules, run_stage(run, (run)->pipeline->plan.extension->program, #stage))

// Runs the stages `prepare` and `work` in turn, until `work` returns false for every particle. Then sets
// `stale` to whether `is_stale` holds for any. If it does, the rounds may have ended early.
#define RUN_ROUNDS(run, prepare, work, is_stale, stale) \
    ((stale) = run_rounds(run, #prepare, #work, #is_stale))

// The same with one stage, which finds its round in the tick. It needs a space that iterates, and gives
// `stale`. The caller of either has cleared the signals busy_round and lists_are_stale.
#define ITERATES(run) ((run)->space->iterates)
#define RUN_ITERATIONS(run, for_long_lists, work, is_stale) \
    run_rounds(run, HAS_LONG_LISTS(*(run)->space) ? #for_long_lists : NULL, #work, #is_stale)

// Whether one work-item does a chain of work faster than many can in rounds.
#define IS_SERIAL(run) is_serial(&(run)->pipeline->context->device)

// llvmpipe would cut its loops short.
static inline bool is_serial(const Device *device)
{
    return !device->is_gpu && !device->is_llvmpipe;
}

// Sorts the particles that a stage has entered in the table.
void run_sort(Runner *run);

// Waits for the stages so far.
Signals run_signals(Runner *run);

// Whether a stage has set that signal.
bool lists_are_stale(Runner *run);

void run_stage(Runner *run, const char *program, const char *stage);
void run_list_stage(Runner *run, const char *stage);
void run_batches(Runner *run, const char *stage);
bool run_rounds(Runner *run, const char *prepare, const char *work, const char *is_stale);

// Defines MODEL_driver, after kernels/MODEL/step.h is included.
#define DEFINE_DRIVER(model, rules_type, plan_case)              \
    static void launch_step(Runner *run)                         \
    {                                                            \
        rules_type rules;                                        \
        memcpy(&rules, run->pipeline->plan.rules, sizeof rules); \
        model_step(run, &rules);                                 \
    }                                                            \
    const Driver model##_driver = {#model "/stages.cl", {LAYOUT_MEMBERS(rules_type)}, plan_case, launch_step}
