#include "study/judging.h"

#include "models/own.h"
#include "study/cache/cached_results.h"
#include "study/cache/cached_runs.h"
#include "study/cache/fingerprint.h"
#include "study/claims/own_scheme.h"
#include "study/replay/failure.h"
#include "study/snapshots.h"
#include "study/unanswered.h"
#include "util/number.h"

// One check on one solver.
typedef struct {
    const Judging *judging;
    PlannedCheck *planned;
    Solver *solver, *reference;
    Cache *cache;
    Digest fingerprint; // of the case and the check
} CheckJob;

static void compute_result(const CheckJob *job, Recording *recording, CheckProgress *check_progress,
                           Result *result)
{
    const Judging *judging = job->judging;
    const Case *setup = &judging->study->experiment.setup;
    const Check *check = job->planned->check;
    Answer *answer = &job->planned->memo.answer; // a check consults its oracle unless this is filled
    const bool lacked_answer = !recall_answer(job->cache, job->fingerprint, answer);
    const double started = seconds_now();
    // Other checks may ask whether a run repeats, so their runs must really be made.
    RunKeeper keeper = {check->uses_ladder ? job->cache : NULL, setup, judging->fingerprint, check_progress};
    Counterexample counterexample = {0};
    CachingSolver solver = caching_solver(job->solver, &keeper),
                  reference = caching_solver(job->reference, &keeper);
    judge_check(setup, job->planned, &solver.wrapper.solver, &reference.wrapper.solver, recording,
                &counterexample, result);
    if (lacked_answer)
        keep_answer(job->cache, job->fingerprint, answer, seconds_now() - started);
    own_scheme_review(setup, job->planned, &solver.wrapper.solver, &reference.wrapper.solver,
                      seconds_now() - started, result);
    keep_result(job->cache, job->solver, job->fingerprint, result);
    FORMAT(result->experiment, "%s", judging->study->name);
    if (result->verdict == VERDICT_FAIL)
        failure_follow_up(judging->verification, judging->study, job->planned, job->solver, &counterexample,
                          result);
    frame_free(&counterexample.state);
}

static Status judge_solver(const Judging *judging, PlannedCheck *planned, Solver *solver,
                           Recording *recording, Report *report, Error *error)
{
    Verification *v = judging->verification;
    CheckJob job = {judging, planned, solver, &v->backends.reference, judging->cache, judging->fingerprint};
    if (job.cache && !fingerprint_check(&job.fingerprint, judging->study, planned))
        job.cache = NULL;
    CheckProgress check_progress = check_progress_begin(&v->overall, judging->study, planned, solver);
    Result result;
    const bool reused = recall_result(job.cache, solver, job.fingerprint, &result);
    if (reused)
        FORMAT(result.experiment, "%s", judging->study->name);
    else
        compute_result(&job, recording, &check_progress, &result);
    check_progress_end(&check_progress, reused);
    if (job.cache) {
        job.cache->results++;
        job.cache->reused_results += reused;
    }
    return report_add_result(report, &result, error);
}

static void take_scene(const Judging *judging, ExperimentRecord *record)
{
    if (recall_scene(judging->cache, judging->fingerprint, record))
        return;
    snapshots_take(&record->scene, &judging->verification->backends.reference,
                   &judging->study->experiment.setup);
    keep_scene(judging->cache, judging->fingerprint, record);
}

static bool judges_reference(const Backends *backends, const Study *study, const Check *check)
{
    return backends->judges_reference && !own_claim(&study->experiment.setup) && !study->why_passed_over &&
           !check->compares_with_reference;
}

Status judge_reference(Judging *judging, Schedule *schedule, size_t task, Error *error)
{
    Verification *v = judging->verification;
    Study *study = judging->study;
    if (v->request->cache && fingerprint_case(&judging->fingerprint, study))
        judging->cache = v->request->cache;
    Recording recording = {0};
    Status status = STATUS_OK;
    for (size_t k = 0; k < study->check_count && status == STATUS_OK && schedule_goes_on(schedule, task); k++)
        if (judges_reference(&v->backends, study, study->checks[k].check))
            status = judge_solver(judging, &study->checks[k], &v->backends.reference, &recording,
                                  &judging->early, error);
    trajectory_free(&recording.trajectory);
    TRY(status);
    ExperimentRecord record = {.definition = study_definition(study)};
    FORMAT(record.name, "%s", study->name);
    if (judging->takes_scene && !own_claim(&study->experiment.setup) && !study->why_passed_over &&
        schedule_goes_on(schedule, task))
        take_scene(judging, &record);
    return report_add_experiment(judging->report, &record, error);
}

static Status add_skip(const Judging *judging, const Check *check, const char *backend, const char *reason,
                       Error *error)
{
    Result result = {.not_offered = true};
    FORMAT(result.experiment, "%s", judging->study->name);
    FORMAT(result.check, "%s", check->name);
    FORMAT(result.backend, "%s", backend);
    result_conclude(&result, VERDICT_SKIP, "%s", reason);
    return report_add_result(judging->report, &result, error);
}

static Status add_other_result(const Judging *judging, PlannedCheck *planned, Recording *recording,
                               Error *error)
{
    const Backends *backends = &judging->verification->backends;
    const Study *study = judging->study;
    if (study->why_passed_over)
        return planned == study->checks
                   ? add_skip(judging, planned->check, backends->other->name, study->why_passed_over, error)
                   : STATUS_OK;
    if (backends->other)
        return judge_solver(judging, planned, backends->other, recording, judging->report, error);
    if (backends->other_is_missing)
        return add_skip(judging, planned->check, "opencl", backends->why_missing.message, error);
    if (planned->check->compares_with_reference)
        return add_skip(judging, planned->check, backends->reference.name,
                        "the reference has nothing to agree with but itself", error);
    return STATUS_OK;
}

Status judge_other(Judging *judging, Schedule *schedule, size_t task, Error *error)
{
    Study *study = judging->study;
    Result *early = judging->early.results;
    Recording recording = {0};
    Status status = STATUS_OK;
    for (size_t k = 0; k < study->check_count && status == STATUS_OK && schedule_goes_on(schedule, task);
         k++) {
        if (judges_reference(&judging->verification->backends, study, study->checks[k].check))
            status = report_add_result(judging->report, early++, error);
        if (status == STATUS_OK)
            status = add_other_result(judging, &study->checks[k], &recording, error);
    }
    trajectory_free(&recording.trajectory);
    if (judging->takes_scene && own_claim(&study->experiment.setup) &&
        judging->report->experiment_count > 0 && report_count(judging->report, VERDICT_ERROR) == 0)
        snapshots_take(&judging->report->experiments[0].scene, judging->verification->backends.other,
                       &study->experiment.setup);
    report_free(&judging->early);
    mark_unanswered(judging->report, study, &judging->verification->backends);
    return status;
}

double judging_work(const Backends *backends, const Study *study)
{
    if (study->generation.family)
        return study_work(study);
    double work = 0;
    for (const PlannedCheck *planned = study->checks; planned < study->checks + study->check_count; planned++)
        work += check_work(study, planned) *
                (judges_reference(backends, study, planned->check) + (backends->other != NULL));
    return work;
}
