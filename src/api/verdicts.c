// Running a verification, and reading its results.
#include "api/handle.h"
#include "report/baseline.h"
#include "report/escape.h"
#include "report/plots/figures.h"
#include "report/verdict_table.h"
#include "solvers/host_state.h"
#include "study/claims/law_summary.h"
#include "study/claims/own_scheme.h"
#include "study/conclusion.h"
#include "study/generated/coverage.h"
#include "study/run_output.h"
#include "study/verify.h"

#include <stdlib.h>
#include <string.h>

// With no experiment named, the quick suite is cut to the models that have a step function. NULL for all.
static const char *const *wanted_models(const Pbdcheck *check, Pool *pool)
{
    const char **models = POOL_NEW(pool, const char *, check->solver.count + 1);
    size_t count = 0;
    for (size_t k = 0; k < check->solver.count && models; k++)
        if (strcmp(check->solver.callbacks[k].model, "neighbors") != 0)
            models[count++] = check->solver.callbacks[k].model;
    return count > 0 && check->experiments.count == 0 ? models : NULL;
}

typedef struct {
    const CallbackSolver *solver;
    VerifyRequest request;
} Stoppable;

// A stopped solver gives only errors, so failing fast leaves out the experiments that remain.
static void fail_fast_once_stopped(void *context, const char *activity, double done, double total)
{
    (void)activity, (void)done, (void)total;
    Stoppable *work = context;
    work->request.fail_fast |= work->solver->stopped;
}

static Status run_checks(Pbdcheck *check, const BackendChoice *choice, RunOutput *output, FILE *summary,
                         Error *error)
{
    Pool pool = {0};
    Stoppable work = {.solver = &check->solver};
    work.request = (VerifyRequest){.backends = *choice,
                                   .folder = check->out,
                                   .program = "pbdcheck",
                                   .models = wanted_models(check, &pool),
                                   .take_snapshots = check->out && check->scenes,
                                   .fail_fast = check->fail_fast,
                                   .progress = {fail_fast_once_stopped, &work}};
    const Overrides overrides = {.assignments = check->assignments.items,
                                 .assignment_count = check->assignments.count,
                                 .has_seed = check->seed >= 0,
                                 .seed = check->seed,
                                 .solver = choice_claim_source(choice)};
    Suite suite;
    Status status = suite_load(&suite, check->experiments.items, check->experiments.count, &overrides, error);
    if (status == STATUS_OK)
        suite_write_warnings(summary, &suite);
    if (status == STATUS_OK)
        status = run_output_open(output, &suite, choice, error);
    if (status == STATUS_OK)
        status = verify_suite(&suite, &work.request, &check->report, error);
    suite_free(&suite);
    pool_free(&pool);
    return status;
}

int note_status(FILE *summary, Status status, const Error *error)
{
    if (status != STATUS_OK) {
        fputs("pbdcheck: ", summary);
        write_terminal_text(summary, error->message, "\n");
        fputc('\n', summary);
    }
    return status_code(status);
}

static Status save(Pbdcheck *check, RunOutput *output, FILE *summary, Error *error)
{
    TRY(run_output_save(output, &check->report, error));
    check->saved_in = check->out;
    size_t drawn;
    if (check->figures) // a failure to draw them changes no verdict
        note_status(summary, figures_draw(check->out, output->style, &drawn, error), error);
    return STATUS_OK;
}

void print_verdicts(Pbdcheck *check, FILE *summary)
{
    check->table_start = ftell(summary);
    verdict_table_print(summary, &check->report, DETAIL_ALL, false);
    check->table_end = ftell(summary);
    coverage_print(summary, &check->report, true);
    law_summary_print(summary, &check->report);
    own_scheme_suggest(summary, &check->report);
}

static int conclude(Pbdcheck *check, const BackendChoice *choice, RunOutput *output, FILE *summary)
{
    const Report *report = &check->report, *baseline = &output->baseline;
    report_note_open_question(&check->report, choice_implies_other(choice));
    print_verdicts(check, summary);
    const size_t regressions = check->baseline ? baseline_print_changes(summary, baseline, report) : 0;
    Error error;
    Status status = save(check, output, summary, &error);
    if (status == STATUS_OK && report_count(report, VERDICT_ERROR) > 0)
        status = FAIL(&error, STATUS_CANNOT_RUN, "some checks could not run");
    if (status == STATUS_OK)
        status = callback_solver_require_all_checked(&check->solver, &error);
    if (status == STATUS_OK)
        status = report_require_verdict(report, choice_implies_other(choice), &error);
    if (status == STATUS_OK && check->baseline)
        status = baseline_require_judged(baseline, report, &error);
    if (check->out)
        report_mark_junit(report, check->out, regressions, status == STATUS_CANNOT_RUN ? &error : NULL);
    return report_exit_status(report, regressions, note_status(summary, status, &error));
}

static Status require_setup(const Pbdcheck *check, Error *error)
{
    if (check->setup_status != STATUS_OK)
        return FAIL(error, check->setup_status, "%s", check->setup_error.message);
    if (check->solver.count == 0)
        return FAIL(error, STATUS_BAD_INPUT, "there is nothing to check: call pbdcheck_register first");
    if (check->figures && !check->out)
        return FAIL(error, STATUS_BAD_INPUT, "the option 'figures' needs the option 'out'");
    return STATUS_OK;
}

static int verify(Pbdcheck *check, HostState *host, FILE *summary)
{
    const BackendChoice choice = {.callbacks = &check->solver.solver};
    const FigureStyle style = {.scope = DRAW_RUN};
    RunOutput output = {check->out, check->baseline, .style = check->figures ? &style : NULL};
    Error error;
    Status status = require_setup(check, &error);
    if (status == STATUS_OK)
        status = callback_solver_begin(&check->solver, host, &error);
    if (status == STATUS_OK && check->solver.solver.warning) {
        fputs("pbdcheck: warning: ", summary);
        write_terminal_text(summary, check->solver.solver.warning, " ");
        fputc('\n', summary);
    }
    if (status == STATUS_OK)
        status = run_checks(check, &choice, &output, summary, &error);
    if (atomic_exchange(&check->solver.stopped, false)) {
        report_free(&check->report);
        status = FAIL(&error, STATUS_CANNOT_RUN, STOPPED);
    } else if (status == STATUS_CANNOT_RUN && check->out) {
        run_output_save_failure(&output, &error);
    }
    const int code = status == STATUS_OK ? conclude(check, &choice, &output, summary)
                                         : note_status(summary, status, &error);
    run_output_close(&output);
    return code;
}

FILE *results_begin(Pbdcheck *check)
{
    report_free(&check->report);
    free(check->summary);
    free(check->json);
    check->summary = check->json = NULL;
    check->saved_in = NULL;
    check->table_start = check->table_end = 0;
    return open_memstream(&check->summary, &check->summary_length);
}

int pbdcheck_verify(Pbdcheck *check)
{
    FILE *summary = check ? results_begin(check) : NULL;
    if (!summary)
        return PBDCHECK_CANNOT_RUN;
    HostState host;
    host_state_set_aside(&host);
    const int code = verify(check, &host, summary);
    host_state_restore(&host);
    fclose(summary);
    return code;
}

void pbdcheck_stop(Pbdcheck *check)
{
    if (check)
        check->solver.stopped = true;
}

const char *pbdcheck_summary(const Pbdcheck *check)
{
    return !check ? "pbdcheck: out of memory\n" : check->summary ? check->summary : "";
}

size_t pbdcheck_result_count(const Pbdcheck *check)
{
    return check ? check->report.result_count : 0;
}

const char *pbdcheck_result_text(const Pbdcheck *check, size_t index, const char *name)
{
    static const char *const NAMES[] = {"experiment", "check",  "verdict",    "reason", "measured",
                                        "limit",      "replay", "unanswered", NULL};
    if (index >= pbdcheck_result_count(check) || !name)
        return NULL;
    const Result *result = &check->report.results[index];
    const char *const texts[] = {result->experiment,
                                 result->check,
                                 VERDICT_NAMES[result->verdict],
                                 result->reason,
                                 result->measured,
                                 result->limit,
                                 result->replay,
                                 result->unanswered ? "true" : "false"};
    const int found = word_index(name, NAMES);
    return found < 0 ? NULL : texts[found];
}

double pbdcheck_result_metric(const Pbdcheck *check, size_t index, const char *name)
{
    return index < pbdcheck_result_count(check) && name ? result_metric(&check->report.results[index], name)
                                                        : (double)NAN;
}
