#include "study/run_output.h"

#include "experiment/settings.h"
#include "report/baseline.h"
#include "report/folders.h"
#include "report/output/earlier.h"
#include "report/output/output_folder.h"
#include "report/output/report_save.h"
#include "report/report_json.h"
#include "study/inputs.h"
#include "study/members.h"
#include "util/files.h"
#include "util/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// This key of report.json says that the run regressed or was partial, so the baseline is still BASELINE_FILE.
#define BASELINE_KEY "baseline"

static bool is_same_entry(const char *one, const char *other)
{
    char *a = realpath(one, NULL), *b = realpath(other, NULL);
    const bool same = a && b && strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

static Status load_baseline(RunOutput *output, const char *path, Error *error)
{
    report_free(&output->baseline);
    return report_load(path, &output->baseline, error);
}

// It is read again, since another run may have replaced it while we waited.
static Status load_own_baseline(RunOutput *output, Error *error)
{
    const Path copy = path_in(output->folder, BASELINE_FILE, "");
    TRY(load_baseline(output, output->baseline_path, error));
    if (json_object_get(output->baseline.provenance, BASELINE_KEY))
        return load_baseline(output, copy.text, error);
    TRY(output_check(output->baseline_path, error));
    return file_copy(output->baseline_path, copy.text, error);
}

static Status take_folder(RunOutput *output, Error *error)
{
    if (output->baseline_path)
        TRY(load_baseline(output, output->baseline_path, error));
    if (!output->folder)
        return STATUS_OK;
    TRY(output_folder_open(&output->destination, output->folder,
                           output->is_shard ? DESTINATION_SHARED : DESTINATION_FOLDER, output->notice,
                           error));
    if (!output->baseline_path)
        return STATUS_OK;
    const Path report = path_in(output->folder, REPORT_FILE, "");
    struct stat baseline, own;
    output->baseline_is_own = is_same_entry(output->baseline_path, report.text);
    if (output->baseline_is_own)
        return load_own_baseline(output, error);
    // A hard link to the report, as `cp -l` makes, keeps its content when the report is replaced.
    const bool linked = stat(output->baseline_path, &baseline) == 0 && stat(report.text, &own) == 0 &&
                        baseline.st_ino == own.st_ino && baseline.st_dev == own.st_dev;
    return linked ? STATUS_OK : destination_add_input(output->destination, output->baseline_path, error);
}

// `plan` is as report_require_writable takes it.
static json_t *checks_in(json_t *plan, const char *experiment)
{
    const SavedName name = saved_name(experiment);
    if (!json_object_get(plan, name.text))
        json_object_set_new(plan, name.text, json_object());
    return json_object_get(plan, name.text);
}

static bool plan_study(json_t *plan, Study *study)
{
    json_t *outline = members_outline(study), *checks = json_object(), *point;
    int failed = !outline;
    for (size_t k = 0; k < member_count(study); k++) {
        const Study *member = member_at(study, k);
        for (size_t check = 0; check < member->check_count; check++)
            failed |= json_object_set(checks, member->checks[check].check->name, json_null());
    }
    size_t k;
    json_array_foreach (json_object_get(outline, "points"), k, point)
        failed |= json_object_update(checks_in(plan, string_at(point, "name")), checks);
    failed |= json_object_update(checks_in(plan, study->name), checks);
    json_decref(outline);
    json_decref(checks);
    return !failed;
}

// Frees the plan.
static Status require_writable_plan(const RunOutput *output, json_t *plan, bool is_whole, Error *error)
{
    const Status status =
        is_whole ? report_require_writable(output->folder, plan, output->style, error) : OUT_OF_MEMORY(error);
    json_decref(plan);
    return status;
}

#define SOURCES_FILE ".pbdcheck-sources"

// Two experiment files may have the same name, and so the same place in the output folder. The folder
// therefore records which file each name came from. This gives that record for a suite, or NULL if memory
// runs out.
static json_t *suite_sources(const Suite *suite)
{
    json_t *sources = json_object();
    int failed = 0;
    for (const Study *study = suite->studies; study < suite->studies + suite->count; study++) {
        char *absolute = realpath(study->experiment.path, NULL);
        failed |= json_object_set_new(sources, saved_name(study->name).text,
                                      text_to_json(absolute ? absolute : study->experiment.path));
        free(absolute);
    }
    if (failed)
        json_decref(sources);
    return failed ? NULL : sources;
}

// If the earlier file no longer exists, it is taken to be the same experiment, moved.
static bool is_other(const char *before, const char *now)
{
    return *before && strcmp(before, now) != 0 && (*before != '/' || file_exists(before));
}

static Status keep_and_remember(const char *folder, json_t *known, json_t *sources, Error *error)
{
    const char *name;
    const json_t *source;
    json_object_foreach (sources, name, source)
        if (is_other(string_at(known, name), json_string_value(source)))
            TRY(earlier_keep(folder, name, error));
    return json_object_update(known, sources) == 0
               ? file_write_json(path_in(folder, SOURCES_FILE, "").text, known, error)
               : OUT_OF_MEMORY(error);
}

// Moves to KEPT_FOLDER what other experiment files left under these names, and records the new sources.
static Status set_aside_other_sources(const char *folder, json_t *sources, Error *error)
{
    json_t *known = json_object(), *saved = json_load_file(path_in(folder, SOURCES_FILE, "").text, 0, NULL);
    json_object_update(known, saved);
    const Status status = keep_and_remember(folder, known, sources, error);
    json_decref(known);
    json_decref(saved);
    return status;
}

Status run_output_open(RunOutput *output, Suite *suite, const BackendChoice *choice, Error *error)
{
    if (!output->is_open) {
        run_output_close(output);
        TRY(take_folder(output, error));
        output->is_open = true;
    }
    if (!output->folder)
        return STATUS_OK;
    TRY(inputs_protect(output->destination, suite, choice, output->style ? output->style->plots : NULL,
                       error));
    if (!suite || output->is_shard)
        return STATUS_OK;
    json_t *plan = json_object();
    output->sources = suite_sources(suite);
    bool is_whole = output->sources != NULL;
    for (size_t k = 0; k < suite->count; k++)
        is_whole = is_whole && plan_study(plan, &suite->studies[k]);
    return require_writable_plan(output, plan, is_whole, error);
}

Status run_output_require_writable(const RunOutput *output, const Report *report, Error *error)
{
    json_t *plan = json_object();
    int failed = 0;
    for (const Result *result = report->results; result < report->results + report->result_count; result++)
        failed |= json_object_set(checks_in(plan, result->experiment), result->check, json_null());
    return require_writable_plan(output, plan, !failed, error);
}

void run_output_close(RunOutput *output)
{
    destination_close(output->destination);
    output->destination = NULL;
    output->is_open = false;
    json_decref(output->sources);
    output->sources = NULL;
    report_free(&output->baseline);
}

// Whether the report judges everything that the baseline did.
static bool covers(const Report *report, const Report *baseline)
{
    json_t *names = json_object();
    for (size_t k = 0; k < report->experiment_count; k++)
        json_object_set(names, saved_name(report->experiments[k].name).text, json_null());
    bool has_all = true;
    for (size_t k = 0; k < baseline->experiment_count; k++)
        has_all = has_all && json_object_get(names, baseline->experiments[k].name);
    json_decref(names);
    Error ignored;
    return has_all && baseline_require_judged(baseline, report, &ignored) == STATUS_OK;
}

// The report keeps the comparison, so that its page can show it.
static Status compare_with_baseline(RunOutput *output, Report *report, Error *error)
{
    char *changes = NULL;
    size_t length;
    FILE *stream = open_memstream(&changes, &length);
    if (!stream)
        return OUT_OF_MEMORY(error);
    baseline_rename_points(&output->baseline, report);
    output->regressions = baseline_print_changes(stream, &output->baseline, report);
    const int failed = fclose(stream) || json_object_set_new(report->provenance, CHANGES_KEY,
                                                             json_pack("{s:I, s:o}", "regressions",
                                                                       (json_int_t)output->regressions,
                                                                       "changes", json_text(changes)));
    free(changes);
    Error question;
    if (baseline_require_judged(&output->baseline, report, &question) != STATUS_OK)
        report_leave_open(report, &question);
    return failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

Status run_output_save(RunOutput *output, Report *report, Error *error)
{
    if (output->baseline_path)
        TRY(compare_with_baseline(output, report, error));
    if (!output->folder)
        return STATUS_OK;
    if (output->baseline_is_own && (output->regressions > 0 || !covers(report, &output->baseline)) &&
        json_object_set_new(report->provenance, BASELINE_KEY, json_string(BASELINE_FILE)) != 0)
        return OUT_OF_MEMORY(error);
    if (output->sources && report->experiment_count > 0)
        TRY(set_aside_other_sources(output->folder, output->sources, error));
    // A file that appeared during the run and blocks the output is not bad input.
    return report_save(report, output->folder, error) == STATUS_OK ? STATUS_OK : STATUS_CANNOT_RUN;
}

void run_output_save_failure(RunOutput *output, const Error *trouble)
{
    Report report = {.provenance = json_pack("{s:s}", "version", PBDCHECK_VERSION)};
    Result whole = {.experiment = "pbdcheck", .check = "run", .backend = WHOLE_RUN};
    result_conclude(&whole, VERDICT_ERROR, "%s", trouble->message);
    Error ignored; // the exit status stands, and already tells of trouble
    if (!output->is_shard && run_output_open(output, NULL, NULL, &ignored) == STATUS_OK &&
        report_add_result(&report, &whole, &ignored) == STATUS_OK)
        (void)run_output_save(output, &report, &ignored);
    report_free(&report);
}
