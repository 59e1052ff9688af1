#include "harness/verify.h"

#include "base/files.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "harness/conclusion.h"
#include "report/baseline.h"
#include "report/escape.h"
#include "report/path.h"
#include "report/verdict_table.h"

#define MOST_CACHE_BYTES 0x1p30

// What `verify` computed, or `merge` gathered.
typedef struct {
    const Arguments *arguments;
    const char *folder;
    Shard shard;
    Cache cache;
    Report report;
    bool other_asked_for;
} Findings;

static Status read_options(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    if (arguments->shard) {
        TRY(shard_parse(arguments->shard, &findings->shard, error));
        shard_set_aside(findings->shard, findings->folder);
    }
    findings->other_asked_for = choice_implies_other(&arguments->backends);
    if (arguments->solver_id && !arguments->backends.solver_command)
        return FAIL(error, STATUS_BAD_INPUT, "--solver-id needs --solver 'COMMAND'");
    if (arguments->shard && (arguments->fail_fast || arguments->baseline))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--shard does not go with --fail-fast or --baseline; give the baseline to `merge`");
    return STATUS_OK;
}

static Status run_suite(Findings *findings, Suite *suite, Error *error)
{
    const Arguments *arguments = findings->arguments;
    const Path cache_folder = path_in(findings->folder, CACHE_FOLDER, "");
    suite_write_cautions(stderr, suite);
    TRY(make_folders(findings->folder, error));
    if (!arguments->no_cache)
        cache_open(&findings->cache, cache_folder.text);
    ProgressLine line;
    const VerifyRequest request = {.backends = arguments->backends,
                                   .folder = findings->folder,
                                   .program = arguments->program,
                                   .take_snapshots = true,
                                   .fail_fast = arguments->fail_fast,
                                   .progress = progress_line_start(&line),
                                   .cache = arguments->no_cache ? NULL : &findings->cache,
                                   .solver_id = arguments->solver_id,
                                   .shard = findings->shard};
    const Status status = verify_suite(suite, &request, &findings->report, error);
    progress_line_clear(&line);
    if (status == STATUS_OK && request.cache)
        cache_prune(cache_folder.text, MOST_CACHE_BYTES);
    return status;
}

static Status run_checks(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    TRY(read_options(findings, error));
    Suite suite;
    Status status =
        suite_load(&suite, arguments->operands, arguments->operand_count, &arguments->overrides, error);
    if (status == STATUS_OK)
        status = run_suite(findings, &suite, error);
    suite_free(&suite);
    return status;
}

static Status gather_shards(Findings *findings, Error *error)
{
    const Arguments *arguments = findings->arguments;
    const bool named = arguments->operand_count > 0;
    return shards_merge(named ? arguments->operands : &findings->folder, named ? arguments->operand_count : 1,
                        &findings->report, &findings->other_asked_for, error);
}

static void print_reuse(const Cache *cache)
{
    const size_t results = cache->reused_results, runs = cache->reused_runs, all = cache->results;
    char and_runs[64] = "";
    if (runs > 0)
        FORMAT(and_runs, ", and %zu run%s for the rest", runs, runs == 1 ? "" : "s");
    if (results + runs > 0)
        printf("Reused %zu of %zu results%s; --no-cache computes everything anew\n\n", results, all,
               and_runs);
    if (cache->unwritable) {
        Error error;
        error_set(&error, "a rerun will repeat some work: %s", cache->why_unwritable.message);
        notice(error.message);
    }
}

static void print_verdicts(const Findings *findings)
{
    const char *device = json_string_value(json_object_get(findings->report.provenance, "device"));
    if (device) {
        printf("OpenCL device: ");
        write_terminal_text(stdout, device, " ");
        printf("\n\n");
    }
    print_reuse(&findings->cache);
    verdict_table_print(stdout, &findings->report, wants_color(stdout));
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

static int present(const Findings *findings, const Report *baseline)
{
    const Arguments *arguments = findings->arguments;
    const Report *report = &findings->report;
    const char *folder = findings->folder;
    print_verdicts(findings);
    const size_t regressions = arguments->baseline ? baseline_print_changes(stdout, baseline, report) : 0;
    Error error;
    Status status = report_save(report, folder, &error);
    // The verdicts stand without figures.
    if (status == STATUS_OK && !arguments->no_figures &&
        draw_figures(folder, &arguments->style, &error) != STATUS_OK)
        notice(error.message);
    const bool erred = report_count(report, VERDICT_ERROR) > 0;
    if (status == STATUS_OK && !erred)
        status = report_require_verdict(report, findings->other_asked_for, &error);
    report_mark_junit(report, folder, regressions, status == STATUS_CANNOT_RUN ? &error : NULL);
    const int exit_status = conclude(status, &error);
    return report_exit_status(report, regressions, erred ? EXIT_CANNOT_RUN : exit_status);
}

static int find_and_present(const Arguments *arguments, Status (*find)(Findings *findings, Error *error))
{
    Findings findings = {arguments, .folder = output_folder(arguments)};
    Report baseline = {0};
    Error error;
    // The baseline is read first, since this run may replace it.
    Status status = arguments->baseline && !arguments->shard
                        ? report_load(arguments->baseline, &baseline, &error)
                        : STATUS_OK;
    if (status == STATUS_OK)
        status = find(&findings, &error);
    if (status == STATUS_CANNOT_RUN && !arguments->shard)
        report_mark_junit(&(Report){0}, findings.folder, 0, &error);
    const int exit_status = status != STATUS_OK ? conclude(status, &error)
                            : arguments->shard  ? present_shard(&findings)
                                                : present(&findings, &baseline);
    report_free(&baseline);
    report_free(&findings.report);
    return exit_status;
}

static int verify(const Arguments *arguments)
{
    return find_and_present(arguments, run_checks);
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
    .options = TAKES("out", "baseline", "no-figures", FIGURE_OPTIONS),
    .run = merge,
};

const Command verify_command = {
    .name = "verify",
    .operands = "[PATH...]",
    .summary = "Checks experiment files, folders or built-in names; with none, the quick suite.",
    .most_operands = SIZE_MAX,
    .options = TAKES("out", SOLVER_OPTIONS, "solver-id", "no-cache", "shard", OVERRIDE_OPTIONS, "baseline",
                     "fail-fast", "no-figures", FIGURE_OPTIONS),
    .run = verify,
};
