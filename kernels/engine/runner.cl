// What a model's step.h is written with, for a system that stays in one work-group. The host has the same
// names in src/opencl/run/runner.h, where each stage is a launch. That file says what they mean.
#pragma once

#include "batches.cl"
#include "sort.cl"

typedef struct {
    const Space *space;
    Tick *tick;
    System *system;
    Workgroup *group;
} Runner;

#define RUN_STAGE(run, stage)                \
    do {                                     \
        FOR_OWN_PARTICLES (i, (run)->system) \
            stage((run)->system, rules, i);  \
        workgroup_barrier();                 \
    } while (0)

// Here every list has room for all particles.
#define RUN_LIST_STAGE RUN_STAGE

#define RUN_BATCHES(run, stage)                                                                       \
    for (uint batch = 0; batch_start((run)->system, batch) < (run)->space->constraint_count; batch++) \
    RUN_BATCH((run)->system, rules, stage, batch)

#ifdef EXTENDED
#define IS_EXTENDED(run) true
#define RUN_EXTENSION_STAGE RUN_STAGE
#else
#define IS_EXTENDED(run) false
#define RUN_EXTENSION_STAGE(run, stage) (void)rules
#endif

#ifdef ONE_WORK_ITEM
#define IS_SERIAL(run) true
#else
#define IS_SERIAL(run) false
#endif

// Here a round costs only a barrier, and lists with room for all would need too many partial sums.
#define ITERATES(run) false
#define RUN_ITERATIONS(run, for_long_lists, work, is_stale) false

#define TEST_ALL_PARTICLES(run, test, any_true)        \
    do {                                               \
        bool own = false;                              \
        FOR_OWN_PARTICLES (i, (run)->system)           \
            own |= test((run)->system, rules, i);      \
        (any_true) = workgroup_any((run)->group, own); \
    } while (0)

#define RUN_ROUNDS(run, prepare, work, is_stale, stale) \
    do {                                                \
        bool busy;                                      \
        do {                                            \
            RUN_STAGE(run, prepare);                    \
            TEST_ALL_PARTICLES(run, work, busy);        \
        } while (busy);                                 \
        TEST_ALL_PARTICLES(run, is_stale, stale);       \
    } while (0)

DEVICE void run_sort(Runner *run)
{
    workgroup_sort(run->system, run->group);
}

DEVICE bool lists_are_stale(Runner *run)
{
    return workgroup_any(run->group, run->system->signals->lists_are_stale);
}
