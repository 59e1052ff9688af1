#include "harness/verify.h"

#include "harness/replay.h"
#include "harness/snapshots.h"

#include <string.h>

typedef struct {
    const VerifyRequest *request;
    Backends backends;
    Report *report;
    double done, total; // checks
} Verification;

static bool is_wanted(const VerifyRequest *request, const Study *study)
{
    return !request->models || word_index(study->experiment.setup.model->name, request->models) >= 0;
}

// The verdict stands even if its replay cannot be written.
static void leave_replay(Verification *v, const Study *study, const PlannedCheck *planned, Solver *solver,
                         const Witness *witness, Result *result)
{
    const VerifyRequest *request = v->request;
    Reduction reduction;
    Error error;
    Status status = shrink_failure(&reduction, &study->experiment.setup, planned, solver,
                                   &v->backends.reference, result, witness, &error);
    if (status == STATUS_OK)
        status = replay_write(&reduction, request->folder, request->program, &request->backends, solver,
                              result, &error);
    if (status != STATUS_OK)
        result_add_reason(result, ". There is no replay: %s", error.message);
    reduction_free(&reduction);
}

static Status judge_solver(Verification *v, Study *study, PlannedCheck *planned, Solver *solver,
                           Recording *recording, Error *error)
{
    char activity[256];
    FORMAT(activity, "%s: %s on %s", study->name, planned->check->name, solver->name);
    progress_report(&v->request->progress, activity, v->done, v->total);
    Witness witness = {0};
    Result result;
    judge_check(&study->experiment.setup, planned, solver, &v->backends.reference, recording, &witness,
                &result);
    FORMAT(result.experiment, "%s", study->name);
    if (result.verdict == VERDICT_FAIL && v->request->folder)
        leave_replay(v, study, planned, solver, &witness, &result);
    frame_free(&witness.state);
    return report_add_result(v->report, &result, error);
}

static Status add_skip(Verification *v, const Study *study, const Check *check, const char *backend,
                       const char *reason, Error *error)
{
    Result result = {0};
    FORMAT(result.experiment, "%s", study->name);
    FORMAT(result.check, "%s", check->name);
    FORMAT(result.backend, "%s", backend);
    result_conclude(&result, VERDICT_SKIP, "%s", reason);
    return report_add_result(v->report, &result, error);
}

static Status run_check(Verification *v, Study *study, PlannedCheck *planned, Recording recordings[2],
                        Error *error)
{
    Backends *backends = &v->backends;
    const Check *check = planned->check;
    if (backends->judges_reference && !check->compares_with_reference)
        TRY(judge_solver(v, study, planned, &backends->reference, &recordings[0], error));
    v->done++;
    if (backends->other)
        return judge_solver(v, study, planned, backends->other, &recordings[1], error);
    if (backends->other_is_missing)
        return add_skip(v, study, check, "opencl", backends->why_missing.message, error);
    if (check->compares_with_reference)
        return add_skip(v, study, check, "reference", "the reference has nothing to agree with but itself",
                        error);
    return STATUS_OK;
}

static Status run_study(Verification *v, Study *study, Error *error)
{
    Recording recordings[2] = {0};
    Status status = STATUS_OK;
    for (size_t k = 0; k < study->check_count && status == STATUS_OK; k++)
        status = run_check(v, study, &study->checks[k], recordings, error);
    trajectory_free(&recordings[0].trajectory);
    trajectory_free(&recordings[1].trajectory);
    TRY(status);
    ExperimentRecord record = {.definition = study_definition(study)};
    FORMAT(record.name, "%s", study->name);
    if (v->request->take_snapshots)
        snapshots_take(&record.scene, &v->backends.reference, &study->experiment.setup);
    return report_add_experiment(v->report, &record, error);
}

// Every seed that a definition holds, by experiment.
static json_t *seeds_of(const Report *report)
{
    json_t *seeds = json_object();
    for (size_t k = 0; k < report->experiment_count; k++) {
        json_t *own = json_object();
        for (const char *const *part = (const char *[]){"particles", "parameters", NULL}; *part; part++) {
            json_t *seed = json_object_get(json_object_get(report->experiments[k].definition, *part), "seed");
            if (json_is_integer(seed))
                json_object_set(own, *part, seed);
        }
        if (json_object_size(own) > 0)
            json_object_set(seeds, report->experiments[k].name, own);
        json_decref(own);
    }
    return seeds;
}

static Status run_suite(Verification *v, Suite *suite, Error *error)
{
    const VerifyRequest *request = v->request;
    TRY(backends_open(&v->backends, &request->backends, true, error));
    TRY(backends_describe(&v->backends, &request->backends, v->report->provenance, error));
    for (size_t k = 0; k < suite->count; k++) {
        if (!is_wanted(request, &suite->studies[k]))
            continue;
        progress_report(&request->progress, "preparing the solvers", 0, 1);
        TRY(backends_prepare(&v->backends, &suite->studies[k].experiment.setup, error));
        v->total += (double)suite->studies[k].check_count;
    }
    for (size_t k = 0; k < suite->count; k++) {
        if (is_wanted(request, &suite->studies[k]))
            TRY(run_study(v, &suite->studies[k], error));
        if (request->fail_fast &&
            report_count(v->report, VERDICT_FAIL) + report_count(v->report, VERDICT_ERROR) > 0)
            break;
    }
    json_object_set_new(v->report->provenance, "seeds", seeds_of(v->report));
    return STATUS_OK;
}

Status verify_suite(Suite *suite, const VerifyRequest *request, Report *report, Error *error)
{
    *report = (Report){.provenance = json_pack("{s:s}", "version", PBDCHECK_VERSION)};
    Verification verification = {.request = request, .report = report};
    const Status status = run_suite(&verification, suite, error);
    backends_close(&verification.backends);
    return status;
}

bool report_checked_something(const Report *report, const BackendChoice *choice)
{
    const bool other_asked_for = choice_implies_other(choice);
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        const bool has_verdict = result->verdict == VERDICT_PASS || result->verdict == VERDICT_FAIL;
        if (has_verdict && !(other_asked_for && strcmp(result->backend, "reference") == 0))
            return true;
    }
    return false;
}
