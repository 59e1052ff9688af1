#include "checks/laws/particle_limits.h"

#include "checks/error_map.h"

typedef struct {
    ParticleLimits *limits;
    Result *result;
    double *ratios;
} LimitsRun;

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    LimitsRun *run = context;
    ParticleLimits *limits = run->limits;
    if (!before)
        return STATUS_OK;
    evidence_add_step(&limits->evidence, before, frame);
    Reading worst = {.step = frame->step};
    for (size_t i = 0; i < frame->count; i++) {
        const Reading reading = limits->read(limits, before, frame, i);
        run->ratios[i] = worst_of(0, reading_ratio(reading));
        worst = worse_reading(worst, reading);
    }
    history_add(run->result, limits->trial->setup, worst);
    if (!(worst.value <= worst.limit))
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
