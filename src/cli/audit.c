#include "audit/audit.h"

#include "cli/cli.h"
#include "cli/terminal.h"
#include "experiment/settings.h"
#include "report/baseline.h"
#include "report/escape.h"
#include "report/folders.h"
#include "report/verdict_table.h"
#include "study/conclusion.h"
#include "study/run_output.h"

#include <stdlib.h>

static void print_warnings(const Warnings *warnings)
{
    write_warnings(stderr, warnings);
}

static Status read_request(const Arguments *arguments, Pool *pool, AuditRequest *request, Error *error)
{
    TRY(audit_options_parse(&arguments->audit, pool, &request->options, error));
    TRY(read_box_options(arguments, &request->options.space, error));
    return recorded_runs_find(arguments->operands, arguments->operand_count, &request->options, pool,
                              &request->runs, error);
}

// Protects the run's files, records where its name came from, and adds the results that it will have to
// `plan`.
static Status enter_run(RunOutput *output, const RecordedRun *run, Report *plan, Error *error)
{
    for (size_t k = 0; k < run->path_count; k++)
        TRY(destination_add_input(output->destination, run->paths[k], error));
    char *absolute = realpath(run->paths[0], NULL);
    const int failed = json_object_set_new(output->sources, saved_name(run->name).text,
                                           text_to_json(absolute ? absolute : run->paths[0]));
    free(absolute);
    for (const char *const *check = AUDIT_CHECK_NAMES; *check; check++) {
        Result result = {0};
        FORMAT(result.experiment, "%s", run->name);
        FORMAT(result.check, "%s", *check);
        TRY(report_add_result(plan, &result, error));
    }
    return failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

static Status open_output(RunOutput *output, const RecordedRuns *runs, Error *error)
{
    TRY(run_output_open(output, NULL, NULL, error));
    output->sources = json_object();
    Report plan = {0};
    Status status = STATUS_OK;
    for (size_t k = 0; k < runs->count && status == STATUS_OK; k++)
        status = enter_run(output, &runs->items[k], &plan, error);
    if (status == STATUS_OK)
        status = run_output_require_writable(output, &plan, error);
    report_free(&plan);
    return status;
}

static Status judge(const Arguments *arguments, RunOutput *output, Pool *pool, Report *report, Error *error)
{
    AuditRequest request = {.warn = print_warnings};
    TRY(read_request(arguments, pool, &request, error));
    TRY(open_output(output, &request.runs, error));
    ProgressLine line;
    request.progress = progress_line_start(&line);
    const Status status = audit_runs(&request, report, error);
    progress_line_clear(&line);
    return status;
}

static Status require_answers(const Report *report, Error *error)
{
    size_t open = 0;
    for (size_t k = 0; k < report->result_count; k++)
        open += report->results[k].unanswered;
    if (open == 0)
        return report_require_verdict(report, false, error);
    return FAIL(
        error, STATUS_CANNOT_RUN,
        "%zu check%s could not be judged. Remove the cause given above, or accept a skip with --without",
        open, open == 1 ? "" : "s");
}

static int present(RunOutput *output, Report *report)
{
    Error error, undrawn;
    Status status = run_output_save(output, report, &error);
    const bool saved = status == STATUS_OK;
    if (status == STATUS_OK)
        status = require_answers(report, &error);
    if (status == STATUS_OK && output->baseline_path)
        status = baseline_require_judged(&output->baseline, report, &error);
    report_mark_junit(report, output->folder, output->regressions,
                      status == STATUS_CANNOT_RUN ? &error : NULL);
    verdict_table_print(stdout, report, DETAIL_ALL, wants_color(stdout));
    if (output->baseline_path)
        baseline_print_changes(stdout, &output->baseline, report);
    if (saved && output->style && draw_figures(output->folder, output->style, false, &undrawn) != STATUS_OK)
        notice(undrawn.message);
    return report_exit_status(report, output->regressions, conclude(status, &error));
}

static int audit(const Arguments *arguments)
{
    FigureStyle style = arguments->style;
    style.scope = DRAW_RUN;
    RunOutput output = {.folder = output_folder(arguments),
                        .baseline_path = arguments->baseline,
                        .style = arguments->no_figures ? NULL : &style,
                        .notice = notice};
    Pool pool = {0};
    Report report = {0};
    Error error;
    const Status status = judge(arguments, &output, &pool, &report, &error);
    if (status == STATUS_CANNOT_RUN)
        run_output_save_failure(&output, &error);
    const int exit_status = status == STATUS_OK ? present(&output, &report) : conclude(status, &error);
    run_output_close(&output);
    report_free(&report);
    pool_free(&pool);
    return exit_status;
}

const Command audit_command = {
    .name = "audit",
    .operands = "TRAJECTORY...",
    .summary = "Judges recorded runs by their laws, and three or more with different steps by their order.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = TAKES("out", BOX_OPTIONS, "origin", "require", "without", "gravity", "masses", "time-step",
                     "order", "digits", "skin", "baseline", "no-figures", FIGURE_OPTIONS),
    .run = audit,
};
