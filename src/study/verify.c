#include "study/verify.h"

#include "experiment/settings.h"
#include "models/own.h"
#include "study/cache/fingerprint.h"
#include "study/claims/law_summary.h"
#include "study/claims/own_scheme.h"
#include "study/generated/coverage.h"
#include "study/generated/family_run.h"
#include "study/members.h"
#include "study/summary/assembly.h"
#include "util/memory.h"
#include "util/threads.h"

#include <string.h>

typedef struct {
    Judging judging;
    bool is_member;   // of a sweep or an ensemble
    size_t study_end; // the index just past the last member of its study
} Task;

// The suite as a list of plain studies.
typedef struct {
    Verification verification;
    json_t *outlines;
    size_t member_count, task_count;
    Task *members;
    Report *reports; // by member
    size_t *tasks;   // the members that this run works on
    Pool pool;
} SuiteRun;

static bool is_wanted(const VerifyRequest *request, const Study *study)
{
    const Case *setup = &study->experiment.setup;
    const Family *family = study->generation.family;
    if (family && family->is_search && request->backends.callbacks)
        return solver_can(request->backends.callbacks, CAN_SEARCH);
    return !request->models || word_index(setup->model->name, request->models) >= 0;
}

static Status add_study(SuiteRun *c, Study *study, Error *error)
{
    const size_t end = c->member_count + member_count(study);
    const size_t seeds = at_least_one(study->experiment.variation.seed_count);
    for (size_t k = 0; k < member_count(study); k++, c->member_count++) {
        const Judging judging = {&c->verification, member_at(study, k), &c->reports[c->member_count],
                                 .takes_scene = c->verification.request->take_snapshots && k % seeds == 0};
        c->members[c->member_count] = (Task){judging, study->members != NULL, end};
    }
    return json_array_append_new(c->outlines, members_outline(study)) == 0 ? STATUS_OK : OUT_OF_MEMORY(error);
}

static Status list_members(SuiteRun *c, Suite *suite, Error *error)
{
    size_t most = 0;
    for (size_t k = 0; k < suite->count; k++)
        most += member_count(&suite->studies[k]);
    c->members = POOL_NEW(&c->pool, Task, most);
    c->reports = POOL_NEW(&c->pool, Report, most);
    c->tasks = POOL_NEW(&c->pool, size_t, most);
    if (!c->members || !c->reports || !c->tasks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < suite->count; k++)
        if (is_wanted(c->verification.request, &suite->studies[k]))
            TRY(add_study(c, &suite->studies[k], error));
    return STATUS_OK;
}

static Status choose_tasks(SuiteRun *c, Shard shard, Error *error)
{
    double *work = POOL_NEW(&c->pool, double, c->member_count);
    size_t *owners = POOL_NEW(&c->pool, size_t, c->member_count);
    if (!work || !owners)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < c->member_count && shard.count > 0; k++)
        work[k] = study_work(c->members[k].judging.study);
    if (shard.count > 0)
        TRY(shards_assign(work, c->member_count, shard.count, owners, error));
    for (size_t k = 0; k < c->member_count; k++)
        if (owners[k] == shard.index)
            c->tasks[c->task_count++] = k;
    return STATUS_OK;
}

static Task *task_at(const SuiteRun *c, size_t index)
{
    return &c->members[c->tasks[index]];
}

static Status first_stage(void *suite_run, Schedule *schedule, size_t index, Error *error)
{
    Judging *judging = &task_at(suite_run, index)->judging;
    return judging->study->generation.family ? STATUS_OK : judge_reference(judging, schedule, index, error);
}

static bool ends_early(const VerifyRequest *request, const Report *report)
{
    return request->fail_fast && report_count(report, VERDICT_FAIL) + report_count(report, VERDICT_ERROR) > 0;
}

static Status second_stage(void *suite_run, Schedule *schedule, size_t index, Error *error)
{
    const SuiteRun *c = suite_run;
    Task *task = task_at(c, index);
    const Report *report = task->judging.report;
    TRY(task->judging.study->generation.family ? judge_family(&task->judging, error)
                                               : judge_other(&task->judging, schedule, index, error));
    if (task->is_member) // there may be thousands, too many to keep each oracle's answer
        study_forget(task->judging.study);
    if (ends_early(c->verification.request, report))
        schedule_cut(schedule, task->study_end);
    return STATUS_OK;
}

static void show_progress(void *suite_run)
{
    suite_progress_report(&((SuiteRun *)suite_run)->verification.overall);
}

// Keeps the outlines of the studies that hold the first `members`.
static void cut_outlines(json_t *outlines, size_t members)
{
    size_t kept = 0;
    for (size_t held = 0; held < members; kept++)
        held += outline_member_count(json_array_get(outlines, kept));
    while (json_array_size(outlines) > kept)
        json_array_remove(outlines, json_array_size(outlines) - 1);
}

// A solver of the user's is timed by the clock, so the reference must not work beside it.
static bool times_users_solver(const Backends *backends, const Study *study)
{
    for (size_t k = 0; k < study->check_count; k++)
        if (study->checks[k].check == &work_precision_check && backends->other && backends->other->from_user)
            return true;
    return false;
}

static Status run_tasks(SuiteRun *c, Error *error)
{
    Verification *v = &c->verification;
    double work = 0, bytes = 1;
    bool has_large = false, is_timed = false;
    for (size_t k = 0; k < c->task_count; k++) {
        const Study *study = task_at(c, k)->judging.study;
        progress_report(&v->request->progress, "preparing the solvers", 0, 1);
        TRY(backends_prepare(&v->backends, &study->experiment.setup, error));
        work += judging_plan(&task_at(c, k)->judging);
        bytes = fmax(bytes, study_bytes(study));
        is_timed |= times_users_solver(&v->backends, study);
        has_large |= load_of_run(&study->experiment.setup).size > WORTH_THREADS;
    }
    // A few large systems run one by one, each on all cores. Side by side, their loops would be nested ones,
    // for which OpenMP starts new threads every time.
    const bool one_by_one = is_timed || (has_large && 2 * c->task_count <= (size_t)omp_get_max_threads());
    const size_t most_at_once =
        one_by_one ? 1 : (size_t)fmax(1, fmin(memory_limit() / bytes, (double)c->task_count));
    size_t finished;
    suite_progress_start(&v->overall, v->request->progress, work);
    const Status status = schedule_run(
        &(Tasks){c->task_count, most_at_once, first_stage, second_stage, show_progress, c}, &finished, error);
    suite_progress_stop(&v->overall);
    if (finished < c->task_count)
        cut_outlines(c->outlines, finished);
    return status;
}

static bool fingerprint_members(Digest *digest, const SuiteRun *c)
{
    bool whole = true;
    for (size_t k = 0; k < c->member_count; k++) {
        const Study *study = c->members[k].judging.study;
        digest_add_text(digest, study->name);
        whole = whole && fingerprint_case(digest, study);
        for (size_t check = 0; check < study->check_count; check++)
            whole = whole && fingerprint_check(digest, study, &study->checks[check]);
    }
    size_t k;
    const json_t *outline;
    json_array_foreach (c->outlines, k, outline)
        digest_add_text(digest, json_string_value(json_object_get(outline, "measure")));
    return whole;
}

// The names of the identity's keys end the sentence "these shards differ in their".
static Status describe_shard(const SuiteRun *c, json_t *provenance, json_t **header, Error *error)
{
    const VerifyRequest *request = c->verification.request;
    const Backends *backends = &c->verification.backends;
    Digest program = {0}, experiments = {0}, solver = {0};
    if (!fingerprint_program(&program) || !fingerprint_members(&experiments, c) ||
        !fingerprint_other_solver(&solver, backends, &request->backends))
        return FAIL(error, STATUS_CANNOT_RUN,
                    "cannot read the program or the solver, to tell a merge which it was");
    const bool other_asked_for = choice_implies_other(&request->backends);
    *header = json_pack(
        "{s:O, s:O, s:b, s:{s:s, s:s, s:[b, b, b], s:s}}", "provenance", provenance, "outlines", c->outlines,
        "other_asked_for", other_asked_for, "identity", "build of pbdcheck", digest_text(program).text,
        "experiments", digest_text(experiments).text, "backends", backends->judges_reference,
        backends->other_is_missing, other_asked_for, "solver's files", digest_text(solver).text);
    return *header ? STATUS_OK : OUT_OF_MEMORY(error);
}

// The report gets this shard's members one by one. Only the merge can sum them up.
static Status run_shard(SuiteRun *c, Report *report, Error *error)
{
    const VerifyRequest *request = c->verification.request;
    json_t *header = NULL;
    Status status = describe_shard(c, report->provenance, &header, error);
    if (status == STATUS_OK)
        status = run_tasks(c, error);
    if (status == STATUS_OK)
        status = shard_save(request->shard, request->folder, header, c->reports, c->member_count, error);
    json_decref(header);
    for (size_t k = 0; k < c->member_count && status == STATUS_OK; k++)
        status = move_report(report, &c->reports[k], error);
    return status;
}

// Only a whole run must answer all that the solver claims.
static void record_claims(const SuiteRun *c, const Suite *suite, bool whole, json_t *provenance)
{
    if (suite->measures_own_scheme)
        json_object_set_new(provenance, MEASURES_OWN_SCHEME, json_boolean(whole));
    for (size_t k = 0; k < c->member_count; k++) {
        const Claim *claim = own_claim(&c->members[k].judging.study->experiment.setup);
        if (claim)
            law_summary_record(claim, suite->tries_all_laws && whole, provenance);
    }
}

static Status run_suite(SuiteRun *c, Suite *suite, Report *report, Error *error)
{
    const VerifyRequest *request = c->verification.request;
    Backends *backends = &c->verification.backends;
    TRY(backends_open(backends, &request->backends, true, error));
    TRY(backends_describe(backends, &request->backends, report->provenance, error));
    if (backends->other && backends->other->warning)
        json_object_set_new(report->provenance, "solver_warning", text_to_json(backends->other->warning));
    if (request->brief)
        json_object_set_new(report->provenance, BRIEF_KEY, json_true());
    if (request->solver_id)
        json_object_set_new(report->provenance, "solver_id", text_to_json(request->solver_id));
    if (request->cache)
        cache_set_backends(request->cache, backends, &request->backends, request->solver_id);
    TRY(list_members(c, suite, error));
    for (size_t k = 0; k < c->member_count; k++)
        backends_describe_case(&c->members[k].judging.study->experiment.setup, report->provenance);
    record_claims(c, suite, true, report->provenance);
    coverage_record_limits(&backends_solver(backends)->claim, report->provenance);
    TRY(choose_tasks(c, request->shard, error));
    if (request->shard.count > 0)
        return run_shard(c, report, error);
    TRY(run_tasks(c, error));
    TRY(assemble_report(report, c->outlines, c->reports, error));
    if (ends_early(request, report))
        record_claims(c, suite, false, report->provenance);
    return STATUS_OK;
}

Status verify_suite(Suite *suite, const VerifyRequest *request, Report *report, Error *error)
{
    *report = (Report){.provenance = json_pack("{s:s}", "version", PBDCHECK_VERSION)};
    SuiteRun suite_run = {.verification.request = request, .outlines = json_array()};
    const Status status = run_suite(&suite_run, suite, report, error);
    backends_close(&suite_run.verification.backends);
    for (size_t k = 0; k < suite_run.member_count; k++) {
        report_free(&suite_run.members[k].judging.early);
        report_free(&suite_run.reports[k]);
    }
    json_decref(suite_run.outlines);
    pool_free(&suite_run.pool);
    return status;
}
