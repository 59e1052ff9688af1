#include "study/cache/cached_runs.h"

#include "util/number.h"
#include "util/threads.h"

#include <string.h>

typedef struct {
    const RunKeeper *keeper;
    const Solver *solver;
    const Run *run; // as the check gave it
    bool keeping;
    Digest what;
    Trajectory frames;
    long steps_seen;
    double started;
} Watch;

static bool has_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

// Anything else that a check changes in a case would be missing from the fingerprint. Unequal padding only
// costs a miss.
static bool differs_only_in_its_clock(const Case *view, const Case *setup)
{
    Case rewound;
    memcpy(&rewound, view, sizeof rewound);
    case_set_start(&rewound, setup->start);
    rewound.step = setup->step;
    rewound.steps = setup->steps;
    return has_same_bytes(&rewound, setup, sizeof rewound);
}

static double states_of(const Run *run)
{
    const long frames = 2 + (run->every > 0 ? run->setup.steps / run->every : 0);
    return (double)frames * (double)(run->setup.particles.count + 2);
}

static Watch watch_of(const RunKeeper *keeper, const Solver *solver, const Run *run)
{
    Watch watch = {keeper, solver, run, .what = keeper->fingerprint, .started = seconds_now()};
    watch.keeping = cache_covers(keeper->cache, solver) &&
                    differs_only_in_its_clock(&run->setup, keeper->setup) &&
                    is_worth_keeping(states_of(run), (double)INFINITY);
    const double clock[] = {run->setup.start, run->setup.step, (double)run->setup.steps, (double)run->every};
    digest_add_text(&watch.what, "run");
    digest_add(&watch.what, clock, sizeof clock);
    return watch;
}

static Status play_back(const Watch *watch, bool *played, Error *error)
{
    Archive archive = {0};
    Trajectory kept = {0};
    *played = watch->keeping && cache_load(watch->keeper->cache, watch->solver, watch->what, &archive);
    if (*played)
        archive_trajectory(&archive, &kept);
    *played = *played && archive_at_end(&archive);
    archive_free(&archive);
    const FrameSink *sink = &watch->run->sink;
    Status status = STATUS_OK;
    for (size_t k = 0; *played && k < kept.count && status == STATUS_OK; k++)
        status = sink->receive(sink->context, &kept.frames[k], error);
    trajectory_free(&kept);
    if (*played)
        watch->keeper->cache->reused_runs++;
    return status;
}

static void keep(Watch *watch)
{
    if (watch->keeping && is_worth_keeping(states_of(watch->run), seconds_now() - watch->started)) {
        Archive archive = {0};
        archive_trajectory(&archive, &watch->frames);
        cache_store(watch->keeper->cache, watch->solver, watch->what, &archive);
        archive_free(&archive);
    }
    trajectory_free(&watch->frames);
}

static Status receive(void *context, const Frame *frame, Error *error)
{
    Watch *watch = context;
    const Run *run = watch->run;
    TRY(run->sink.receive(run->sink.context, frame, error));
    if (watch->keeping)
        TRY(trajectory_append(&watch->frames, frame, error));
    if (frame->step - watch->steps_seen > run->setup.steps / 64) {
        check_progress_advance(watch->keeper->check_progress, &run->setup, frame->step - watch->steps_seen);
        watch->steps_seen = frame->step;
    }
    if (frame->step == run->setup.steps && watch->solver->run_together)
        keep(watch);
    return STATUS_OK;
}

// A user's solver can still be found at fault after its last frame.
static Status run_watched(Solver *solver, const Run *runs, Watch *watches, size_t count, Error *error)
{
    if (solver->run_together && count > 0)
        return solver_run_all(solver, runs, count, error);
    for (size_t k = 0; k < count; k++) {
        TRY(solver_run_all(solver, &runs[k], 1, error));
        keep(&watches[k]);
    }
    return STATUS_OK;
}

static Status run_all(Solver *self, const Run *runs, size_t count, Error *error)
{
    const RunKeeper *keeper = ((CachingSolver *)self)->keeper;
    Solver *solver = ((CachingSolver *)self)->wrapper.inner;
    Pool pool = {0};
    Watch *watches = POOL_NEW(&pool, Watch, count);
    Run *left = POOL_NEW(&pool, Run, count);
    size_t left_count = 0;
    Status status = watches && left ? STATUS_OK : OUT_OF_MEMORY(error);
    for (size_t k = 0; k < count && status == STATUS_OK; k++) {
        bool played;
        watches[left_count] = watch_of(keeper, solver, &runs[k]);
        status = play_back(&watches[left_count], &played, error);
        left[left_count] = runs[k];
        left[left_count].sink = (FrameSink){receive, &watches[left_count]};
        left_count += !played;
    }
    if (status == STATUS_OK)
        status = run_watched(solver, left, watches, left_count, error);
    for (size_t k = 0; k < left_count; k++)
        trajectory_free(&watches[k].frames);
    pool_free(&pool);
    return status;
}

// A single run is never kept. It counts as progress unless it is small, as a check's many probes are.
static Status run_one(Solver *self, const Run *run, Error *error)
{
    Solver *solver = ((CachingSolver *)self)->wrapper.inner;
    Watch watch = {((CachingSolver *)self)->keeper, solver, .run = run};
    Run watched = *run;
    if (run->setup.particles.count > WORTH_THREADS)
        watched.sink = (FrameSink){receive, &watch};
    return solver->run(solver, &watched, error);
}

CachingSolver caching_solver(Solver *inner, const RunKeeper *keeper)
{
    CachingSolver caching = {solver_wrap(inner), keeper};
    caching.wrapper.solver.run = run_one;
    caching.wrapper.solver.run_together = run_all;
    return caching;
}
