#include "study/verify.h"

#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/baseline.h"
#include "report/escape.h"
#include "report/verdict_table.h"
#include "study/claims/law_summary.h"
#include "study/claims/own_scheme.h"
#include "study/conclusion.h"
#include "study/generated/coverage.h"
#include "study/lineup.h"
#include "study/run_output.h"
#include "util/files.h"

#include <time.h>

#define MOST_CACHE_BYTES 0x1p30
#define HUNT_SECONDS 600

// What `verify` computed, or `merge` gathered.
typedef struct {
    const Arguments *arguments;
    const char *folder;
    FigureStyle style;
    RunOutput output;
    Shard shard;
    Cache cache;
    Report report;
    bool other_asked_for, is_hunt;
} Findings;

static Status read_options(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    if (arguments->shard) {
        TRY(shard_parse(arguments->shard, &findings->shard, error));
        TRY(run_output_open(&findings->output, NULL, NULL, error));
        TRY(shard_set_aside(findings->shard, findings->folder, error));
    }
    findings->other_asked_for = choice_implies_other(&arguments->backends);
    if (arguments->solver_id && !arguments->backends.solver_command)
        return FAIL(error, STATUS_BAD_INPUT, "--solver-id needs --solver 'COMMAND'");
    if (arguments->shard && (arguments->fail_fast || arguments->baseline))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--shard does not go with --fail-fast or --baseline; give the baseline to `merge`");
    return STATUS_OK;
}

// Shrinking can take a while, and a user who sees this need not wait for it.
static void announce_failure(const Result *result)
{
    Error line;
    error_set(&line, "first %s: %s: %s on %s: %s", result->verdict == VERDICT_FAIL ? "failure" : "error",
              result->experiment, result->check, result->backend, result->reason);
    notice_over_progress(line.message);
}

// Whether the next run is likely to need the frames of this one's ladders.
static bool will_judge_again(const BackendChoice *choice, const Report *report)
{
    return choice->solver_command || choice->kernels.folder ||
           report_count(report, VERDICT_FAIL) + report_count(report, VERDICT_ERROR) > 0;
}

static Status open_output(Findings *findings, Suite *suite, const BackendChoice *choice, Error *error)
{
    suite_write_warnings(stderr, suite);
    TRY(run_output_open(&findings->output, suite, choice, error));
    if (!findings->arguments->no_cache)
        cache_open(&findings->cache, path_in(findings->folder, CACHE_FOLDER, "").text);
    return STATUS_OK;
}

static Status run_suite(Findings *findings, Suite *suite, const BackendChoice *choice, Report *report,
                        Error *error)
{
    const Arguments *arguments = findings->arguments;
    const Path cache_folder = path_in(findings->folder, CACHE_FOLDER, "");
    ProgressLine line;
    const VerifyRequest request = {.backends = *choice,
                                   .folder = findings->folder,
                                   .program = arguments->program,
                                   .take_snapshots = findings->report.experiment_count == 0,
                                   .fail_fast = arguments->fail_fast,
                                   .brief = arguments->operand_count == 0,
                                   .progress = progress_line_start(&line),
                                   .announce_failure = announce_failure,
                                   .cache = arguments->no_cache ? NULL : &findings->cache,
                                   .solver_id = arguments->solver_id,
                                   .generated_seconds = arguments->seconds,
                                   .shard = findings->shard};
    const Status status = verify_suite(suite, &request, report, error);
    progress_line_clear(&line);
    // Kernels that do not build are bad input, but also a solver that cannot start.
    if (status == STATUS_BAD_INPUT && choice->kernels.folder)
        run_output_save_failure(&findings->output, error);
    if (status == STATUS_OK && request.cache && request.brief && !arguments->shard)
        cache_compact(request.cache, will_judge_again(choice, report));
    if (status == STATUS_OK && request.cache)
        cache_prune(cache_folder.text, MOST_CACHE_BYTES);
    return status;
}

// What a suite has depends on the solver's claims. All are loaded first, so that a solver that cannot start
// is found before any work is done.
static Status run_lineup(Findings *findings, const Lineup *lineup, Suite *suites, Error *error)
{
    const Arguments *arguments = findings->arguments;
    if (lineup->count > 1 && (arguments->shard || arguments->operand_count == 0))
        return FAIL(error, STATUS_BAD_INPUT,
                    "several solvers need named experiments, and do not go with --shard; run each by itself, "
                    "and draw them together with `pbdcheck overlay`");
    Overrides overrides[MOST_SOLVERS];
    for (size_t k = 0; k < lineup->count; k++) {
        overrides[k] = arguments->overrides;
        overrides[k].solver = choice_claim_source(&lineup->choices[k]);
        TRY(suite_load(&suites[k], arguments->operands, arguments->operand_count, &overrides[k], error));
        findings->other_asked_for |= choice_implies_other(&lineup->choices[k]);
    }
    TRY(open_output(findings, suites, lineup->choices, error));
    for (size_t k = 1; k < lineup->count; k++)
        TRY(run_output_open(&findings->output, NULL, &lineup->choices[k], error));
    const Report *whole = &findings->report;
    for (size_t k = 0; k < lineup->count; k++) {
        Report part = {0};
        Status status = run_suite(findings, &suites[k], &lineup->choices[k], &part, error);
        if (status == STATUS_OK)
            status = lineup_join(lineup, k, &part, &findings->report, error);
        report_free(&part);
        if (status != STATUS_OK ||
            (arguments->fail_fast &&
             report_count(whole, VERDICT_FAIL) + report_count(whole, VERDICT_ERROR) > 0))
            return status;
    }
    return STATUS_OK;
}

static Status run_checks(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    TRY(read_options(findings, error));
    Lineup lineup;
    Suite suites[MOST_SOLVERS] = {0};
    Status status = lineup_open(&lineup, &arguments->backends, arguments->backend_names.items,
                                arguments->backend_names.count, arguments->solver_commands.items,
                                arguments->solver_commands.count, error);
    if (status == STATUS_OK)
        status = run_lineup(findings, &lineup, suites, error);
    for (size_t k = 0; k < MOST_SOLVERS; k++)
        suite_free(&suites[k]);
    lineup_close(&lineup);
    return status;
}

static Status run_hunt(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    TRY(read_options(findings, error));
    findings->is_hunt = true;
    Suite suite;
    Status status = suite_load_hunt(&suite, &arguments->overrides, arguments->seconds, error);
    if (status == STATUS_OK) {
        printf("Hunting for %g s with --seed %ld\n", arguments->seconds, arguments->overrides.seed);
        fflush(stdout);
        status = open_output(findings, &suite, &arguments->backends, error);
    }
    if (status == STATUS_OK)
        status = run_suite(findings, &suite, &arguments->backends, &findings->report, error);
    suite_free(&suite);
    return status;
}

static Status gather_shards(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    const bool named = arguments->operand_count > 0;
    // Shards that are still running there must end first.
    if (is_folder(findings->folder))
        TRY(run_output_open(&findings->output, NULL, NULL, error));
    TRY(shards_merge(named ? arguments->operands : &findings->folder, named ? arguments->operand_count : 1,
                     &findings->report, &findings->other_asked_for, error));
    TRY(run_output_open(&findings->output, NULL, NULL, error));
    return run_output_require_writable(&findings->output, &findings->report, error);
}

static void print_reuse(const Cache *cache)
{
    const size_t results = cache->reused_results, runs = cache->reused_runs, all = cache->results;
    char and_runs[64] = "";
    if (runs > 0)
        FORMAT(and_runs, ", and %zu run%s for the rest", runs, runs == 1 ? "" : "s");
    // Checks of one run also share work through the cache, which is no news to the user.
    if (cache->loaded_older && results + runs > 0)
        printf("Reused %zu of %zu results%s; --no-cache computes everything anew\n", results, all, and_runs);
    if (cache->unwritable) {
        Error error;
        error_set(&error, "a rerun will repeat some work: %s", cache->why_unwritable.message);
        notice(error.message);
    }
}

static void print_verdicts(const Findings *findings)
{
    const Report *report = &findings->report;
    const Detail detail = findings->arguments->verbose ? DETAIL_ALL
                          : report_is_brief(report)    ? DETAIL_BRIEF
                                                       : DETAIL_ROWS;
    const char *device = json_string_value(json_object_get(findings->report.provenance, "device"));
    const char *warning = json_string_value(json_object_get(findings->report.provenance, "solver_warning"));
    if (warning) {
        Error note;
        error_set(&note, "warning: %s", warning);
        notice(note.message);
    }
    verdict_table_print(stdout, report, detail, wants_color(stdout));
    coverage_print(stdout, report, detail != DETAIL_BRIEF || findings->is_hunt);
    law_summary_print(stdout, report);
    own_scheme_suggest(stdout, report);
    if (device) {
        printf("OpenCL device: ");
        write_terminal_text(stdout, device, " ");
        printf("\n");
    }
    print_reuse(&findings->cache);
}

// Whether anything was checked is for the merge to say: one shard may have no work at all.
static int present_shard(const Findings *findings)
{
    print_verdicts(findings);
    printf("Shard %zu of %zu is saved; `pbdcheck merge` gives the verdicts on the whole\n",
           findings->shard.index, findings->shard.count);
    const bool erred = report_count(&findings->report, VERDICT_ERROR) > 0;
    return report_exit_status(&findings->report, 0, erred ? EXIT_CANNOT_RUN : EXIT_PASSED);
}

static int present(Findings *findings)
{
    const Arguments *arguments = findings->arguments;
    const Report *report = &findings->report, *baseline = &findings->output.baseline;
    const char *folder = findings->folder;
    Error error;
    report_note_open_question(&findings->report, findings->other_asked_for);
    Status status = run_output_save(&findings->output, &findings->report, &error);
    const bool saved = status == STATUS_OK, erred = report_count(report, VERDICT_ERROR) > 0;
    if (status == STATUS_OK && !erred)
        status = report_require_verdict(report, findings->other_asked_for, &error);
    if (status == STATUS_OK && !erred && arguments->baseline)
        status = baseline_require_judged(baseline, report, &error);
    const size_t regressions = findings->output.regressions;
    report_mark_junit(report, folder, regressions, status == STATUS_CANNOT_RUN ? &error : NULL);
    print_verdicts(findings);
    if (arguments->baseline)
        baseline_print_changes(stdout, baseline, report);
    // The verdicts stand without figures.
    Error undrawn;
    if (saved && !arguments->no_figures &&
        draw_figures(folder, &findings->style, report_is_brief(report), &undrawn) != STATUS_OK)
        notice(undrawn.message);
    const int exit_status = conclude(status, &error);
    return report_exit_status(report, regressions, erred ? EXIT_CANNOT_RUN : exit_status);
}

static int find_and_present(const Arguments *arguments, Status (*find)(Findings *findings, Error *error))
{
    Findings findings = {arguments, .folder = output_folder(arguments), .style = arguments->style};
    findings.style.scope = DRAW_RUN;
    findings.output = (RunOutput){.folder = findings.folder,
                                  .baseline_path = arguments->shard ? NULL : arguments->baseline,
                                  .style = arguments->no_figures ? NULL : &findings.style,
                                  .is_shard = arguments->shard != NULL,
                                  .notice = notice};
    Error error;
    const Status status = find(&findings, &error);
    cache_close(&findings.cache);
    if (status == STATUS_CANNOT_RUN)
        run_output_save_failure(&findings.output, &error);
    const int exit_status = status != STATUS_OK ? conclude(status, &error)
                            : arguments->shard  ? present_shard(&findings)
                                                : present(&findings);
    run_output_close(&findings.output);
    report_free(&findings.report);
    return exit_status;
}

static int verify(const Arguments *arguments)
{
    return find_and_present(arguments, run_checks);
}

// A nightly job should not try the same cases every night.
static int hunt(const Arguments *given)
{
    Arguments arguments = *given;
    arguments.seconds = given->seconds > 0 ? given->seconds : HUNT_SECONDS;
    arguments.fail_fast = arguments.no_cache = true;
    if (!arguments.overrides.has_seed)
        arguments.overrides.seed = (long)(time(NULL) % 1000000000);
    arguments.overrides.has_seed = true;
    return find_and_present(&arguments, run_hunt);
}

static int merge(const Arguments *arguments)
{
    return find_and_present(arguments, gather_shards);
}

const Command merge_command = {
    .name = "merge",
    .operands = "[SHARD...]",
    .summary = "Puts together the shards of `verify --shard`: those named, or those in --out.",
    .most_operands = SIZE_MAX,
    .options = TAKES("out", "baseline", "verbose", "no-figures", FIGURE_OPTIONS),
    .run = merge,
};

const Command hunt_command = {
    .name = "hunt",
    .operands = "",
    .summary = "Tries random generated cases until one fails or the time is over.",
    .options = TAKES("time", "out", SOLVER_OPTIONS, "solver-id", "no-cache", OVERRIDE_OPTIONS, "baseline",
                     "fail-fast", "verbose", "no-figures", FIGURE_OPTIONS),
    .run = hunt,
};

const Command verify_command = {
    .name = "verify",
    .operands = "[PATH...]",
    .summary = "Checks experiment files, folders or built-in names; with none, the quick suite.",
    .most_operands = SIZE_MAX,
    .options = TAKES("out", SOLVER_OPTIONS, "solver-id", "no-cache", "shard", "time", OVERRIDE_OPTIONS,
                     "baseline", "fail-fast", "verbose", "no-figures", FIGURE_OPTIONS),
    .run = verify,
};
