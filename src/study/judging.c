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

// Waits for the witness's kernels, so a check that will be skipped does not ask.
static Solver *witness_of(const CheckJob *job)
{
    Verification *v = job->judging->verification;
    const Study *study = job->judging->study;
    const Case *setup = &study->experiment.setup;
    return job->solver != job->reference && job->planned->check->uses_ladder && study_is_large(study) &&
                   check_will_run(setup, job->planned, job->solver, job->reference)
               ? backends_witness(&v->backends, &v->request->backends, setup)
               : NULL;
}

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
    Solver *in_double = witness_of(job);
    CachingSolver witness = caching_solver(in_double ? in_double : job->reference, &keeper);
    job->planned->witness = in_double ? &witness.wrapper.solver : NULL;
    judge_check(setup, job->planned, &solver.wrapper.solver, &reference.wrapper.solver, recording,
                &counterexample, result);
    job->planned->witness = NULL;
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
    CheckProgress check_progress =
        check_progress_begin(&v->overall, judging->study, planned, solver,
                             judging->efforts[solver != job.reference][planned - judging->study->checks]);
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

static bool has_reference_result(const Backends *backends, const Study *study, const Check *check)
{
    return backends->judges_reference && !own_claim(&study->experiment.setup) && !study->why_passed_over &&
           !check->compares_with_reference;
}

static bool spares_reference(const Backends *backends, const Study *study, unsigned needs)
{
    return backends->spares_reference && backends->other && solver_can(backends->other, needs) &&
           study_is_large(study);
}

static bool judges_reference(const Backends *backends, const Study *study, const Check *check)
{
    return has_reference_result(backends, study, check) && !spares_reference(backends, study, check->needs);
}

static bool takes_scene_of_other(const Judging *judging)
{
    const Solver *other = judging->verification->backends.other;
    return own_claim(&judging->study->experiment.setup) ||
           (other && solver_can(other, CAN_STEP) && study_is_large(judging->study));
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
    if (judging->takes_scene && !takes_scene_of_other(judging) && !study->why_passed_over &&
        schedule_goes_on(schedule, task))
        take_scene(judging, &record);
    return report_add_experiment(judging->report, &record, error);
}

static Status add_skip(const Judging *judging, const Check *check, const char *backend, const char *reason,
                       Report *report, Error *error)
{
    Result result = {.not_offered = true};
    FORMAT(result.experiment, "%s", judging->study->name);
    FORMAT(result.check, "%s", check->name);
    FORMAT(result.backend, "%s", backend);
    result_conclude(&result, VERDICT_SKIP, "%s", reason);
    return report_add_result(report, &result, error);
}

static Status add_other_result(const Judging *judging, PlannedCheck *planned, Recording *recording,
                               Report *report, Error *error)
{
    const Backends *backends = &judging->verification->backends;
    const Study *study = judging->study;
    if (study->why_passed_over)
        return planned == study->checks ? add_skip(judging, planned->check, backends->other->name,
                                                   study->why_passed_over, report, error)
                                        : STATUS_OK;
    if (backends->other)
        return judge_solver(judging, planned, backends->other, recording, report, error);
    if (backends->other_is_missing)
        return add_skip(judging, planned->check, "opencl", backends->why_missing.message, report, error);
    if (planned->check->compares_with_reference)
        return add_skip(judging, planned->check, backends->reference.name,
                        "the reference has nothing to agree with but itself", report, error);
    return STATUS_OK;
}

// In a large case the cheap checks come first, so that a failure shows early.
static size_t next_check(const Judging *judging, const bool *is_done)
{
    const Study *study = judging->study;
    const Effort *efforts = judging->efforts[1];
    size_t next = 0;
    while (is_done[next])
        next++;
    for (size_t k = next + 1; k < study->check_count && study_is_large(study); k++)
        if (!is_done[k] && efforts[k].work < efforts[next].work)
            next = k;
    return next;
}

// Puts the results in the order of the checks, each after the reference's.
static Status join_results(Judging *judging, Report *others, const bool *is_done, Error *error)
{
    const Backends *backends = &judging->verification->backends;
    const Study *study = judging->study;
    Result *early = judging->early.results;
    for (size_t k = 0; k < study->check_count; k++) {
        const Check *check = study->checks[k].check;
        if (!is_done[k])
            return STATUS_OK; // the study is no longer wanted
        if (judges_reference(backends, study, check))
            TRY(report_add_result(judging->report, early++, error));
        else if (has_reference_result(backends, study, check))
            TRY(add_skip(judging, check, backends->reference.name, REFERENCE_IS_SPARED, judging->report,
                         error));
        if (others[k].result_count > 0)
            TRY(report_add_result(judging->report, others[k].results, error));
    }
    return STATUS_OK;
}

// A float solver's self-convergence mostly needs the witness, and the other checks leave time to compile it.
static void prepare_witness(const Judging *judging)
{
    Verification *v = judging->verification;
    const Study *study = judging->study;
    for (size_t k = 0; k < study->check_count && study_is_large(study); k++)
        if (study->checks[k].check == &convergence_check && judging->efforts[1][k].work > 0)
            backends_prepare_witness(&v->backends, &v->request->backends, &study->experiment.setup);
}

Status judge_other(Judging *judging, Schedule *schedule, size_t task, Error *error)
{
    Study *study = judging->study;
    Report others[MOST_CHECKS] = {0};
    bool is_done[MOST_CHECKS + 1] = {0};
    prepare_witness(judging);
    Recording recording = {0};
    Status status = STATUS_OK;
    for (size_t n = 0; n < study->check_count && status == STATUS_OK && schedule_goes_on(schedule, task);
         n++) {
        const size_t k = next_check(judging, is_done);
        status = add_other_result(judging, &study->checks[k], &recording, &others[k], error);
        is_done[k] = true;
    }
    trajectory_free(&recording.trajectory);
    if (status == STATUS_OK)
        status = join_results(judging, others, is_done, error);
    for (size_t k = 0; k < study->check_count; k++)
        report_free(&others[k]);
    if (judging->takes_scene && takes_scene_of_other(judging) && judging->report->experiment_count > 0 &&
        report_count(judging->report, VERDICT_ERROR) == 0)
        snapshots_take(&judging->report->experiments[0].scene, judging->verification->backends.other,
                       &study->experiment.setup);
    report_free(&judging->early);
    mark_unanswered(judging->report, study, &judging->verification->backends);
    return status;
}

// A GPU takes the steps of a large case some hundred times as fast as the reference.
#define PACE_OF_A_GPU 0.003

double judging_plan(Judging *judging)
{
    Verification *v = judging->verification;
    Backends *backends = &v->backends;
    Study *study = judging->study;
    if (study->generation.family)
        return study_work(study);
    const bool is_large = study_is_large(study);
    if (is_large && v->frame_pace == 0 && !own_claim(&study->experiment.setup))
        v->frame_pace = measure_frame_pace(&backends->reference, &study->experiment.setup);
    const Pace of_reference = {1, is_large ? v->frame_pace : 0},
               of_other = {is_large && backends_use_gpu(backends) ? PACE_OF_A_GPU : 1, of_reference.frame};
    double work = 0;
    for (size_t k = 0; k < study->check_count && !study->why_passed_over; k++) {
        PlannedCheck *planned = &study->checks[k];
        if (judges_reference(backends, study, planned->check))
            judging->efforts[0][k] =
                check_effort(study, planned, &backends->reference, &backends->reference, of_reference);
        if (backends->other)
            judging->efforts[1][k] =
                check_effort(study, planned, backends->other, &backends->reference, of_other);
        work += judging->efforts[0][k].work + judging->efforts[1][k].work;
    }
    return work;
}
