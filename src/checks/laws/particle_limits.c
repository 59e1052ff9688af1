#include "checks/laws/particle_limits.h"

#include "checks/error_map.h"
#include "util/threads.h"

typedef struct {
    ParticleLimits *limits;
    Result *result;
    double *ratios;
} LimitsRun;

static Reading read_particle(const LimitsRun *run, const Frame *before, const Frame *frame, size_t i)
{
    const Reading reading = run->limits->read(run->limits, before, frame, i);
    run->ratios[i] = worst_of(0, reading_ratio(reading));
    return reading;
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    LimitsRun *run = context;
    ParticleLimits *limits = run->limits;
    if (!before)
        return STATUS_OK;
    evidence_add_step(&limits->evidence, before, frame);
    if (limits->start_step)
        limits->start_step(limits, before, frame);
    Reading worst = {.step = frame->step};
    FOLD_PARTICLES(Reading, worst, worse_reading, i, frame->count, read_particle(run, before, frame, i));
    if (limits->end_step)
        limits->end_step(limits);
    history_add(run->result, limits->trial->setup, worst);
    if (reading_is_over(worst))
        error_map_add(limits->trial, frame, run->ratios, run->result);
    return limit_observe(&limits->test, worst) ? trial_keep_counterexample(limits->trial, before, 0, error)
                                               : STATUS_OK;
}

Status particle_limits_judge(ParticleLimits *limits, const char *kind, const char *what, Result *result,
                             Error *error)
{
    const Trial *trial = limits->trial;
    if (!limits->evidence.trial)
        limits->evidence = evidence_start(trial, 0);
    Pool pool = {0};
    LimitsRun run = {limits, result, .ratios = POOL_NEW(&pool, double, trial->setup->particles.count)};
    history_start(result, kind);
    const Status status = run.ratios ? trial_visit_steps(trial, visit, &run, error) : OUT_OF_MEMORY(error);
    pool_free(&pool);
    TRY(limit_failure_outranks(&limits->test, trial, status));
    limit_report(&limits->test, trial, what, result);
    return STATUS_OK;
}
