#include "report/report_json.h"

#include "util/files.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_REPORT = 1 << 30 };

// The files of the figures that show either table.
static json_t *files_json(const Layout *layout, const char *experiment, const Table *one, const Table *other)
{
    static const char *const EXTENSIONS[] = {"csv", "gp", "pdf", "png", "svg"};
    json_t *files = json_array();
    int failed = 0;
    const Figure *figure;
    for (size_t k = 0; (figure = figure_of(layout, experiment, k)); k++) {
        if (!figure_shows(figure, one) && !figure_shows(figure, other))
            continue;
        const size_t count =
            figure->of_points || has_plot_template(figure->series[0].table->kind) ? COUNT_OF(EXTENSIONS) : 1;
        for (size_t e = 0; e < count; e++)
            failed |= json_array_append_new(files, json_sprintf("%s.%s", figure->stem, EXTENSIONS[e]));
        if (figure->series[0].result)
            failed |= json_array_append_new(files, json_sprintf("%s" LATEX_TABLE_ENDING, figure->stem));
    }
    if (!failed)
        return files;
    json_decref(files);
    return NULL;
}

// In report.json every metric is a number, so one that is not finite moves into the reason.
static json_t *reason_with_omitted_metrics(const Result *result, json_t *metrics)
{
    Text reason = {0};
    text_printf(&reason, "%s", result->reason);
    size_t omitted = 0;
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(metrics, next, name, value)
    {
        if (json_is_number(value))
            continue;
        if (omitted++ == 0)
            text_printf(&reason, "%s(not finite, so omitted from the metrics: ", reason.length ? " " : "");
        text_printf(&reason, "%s%s = %s", omitted > 1 ? ", " : "", name, json_string_value(value));
        json_object_del(metrics, name);
    }
    text_printf(&reason, "%s", omitted ? ")" : "");
    json_t *text = reason.failed ? NULL : json_text(text_string(&reason));
    text_free(&reason);
    return text;
}

static json_t *result_json(const Result *result, const Layout *layout)
{
    json_t *object = result_to_json(result);
    json_object_del(object, "not_offered");
    json_object_del(object, "may_skip");
    if (json_object_set_new(object, "reason",
                            reason_with_omitted_metrics(result, json_object_get(object, "metrics"))) == 0 &&
        json_object_set_new(object, "files",
                            files_json(layout, result->experiment, &result->series, &result->error_map)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *experiment_json(const ExperimentRecord *record, const Layout *layout)
{
    return json_pack("{s:o, s:O?, s:o}", "name", json_text(record->name), "definition", record->definition,
                     "files", files_json(layout, record->name, &record->scene, NULL));
}

Status report_json_write(FILE *stream, const Report *report, const Layout *layout, Error *error)
{
    json_t *root = json_object(), *experiments = json_array(), *results = json_array();
    int failed = json_object_set_new(root, "format", json_integer(REPORT_FORMAT));
    if (json_is_object(report->provenance))
        failed |= json_object_update_missing(root, report->provenance);
    for (size_t k = 0; k < report->experiment_count; k++)
        failed |= json_array_append_new(experiments, experiment_json(&report->experiments[k], layout));
    for (size_t k = 0; k < report->result_count; k++)
        failed |= json_array_append_new(results, result_json(&report->results[k], layout));
    failed |= json_object_set_new(root, "experiments", experiments);
    failed |= json_object_set_new(root, "results", results);
    char *text = failed ? NULL : json_dumps(root, JSON_INDENT(2));
    json_decref(root);
    if (!text)
        return OUT_OF_MEMORY(error);
    fprintf(stream, "%s\n", text);
    free(text);
    return STATUS_OK;
}

Status report_json_read(const char *path, json_t **root, Error *error)
{
    Text text = {0};
    json_error_t problem;
    const Status status = file_read(path, LARGEST_REPORT, &text, error);
    *root = status == STATUS_OK ? json_loadb(text_string(&text), text.length, 0, &problem) : NULL;
    text_free(&text);
    TRY(status);
    if (!*root)
        return FAIL_AT(error, path, problem.line > 0 ? problem.line : 0, "not JSON: %s", problem.text);
    const double format = json_number_value(json_object_get(*root, "format"));
    if (format > REPORT_FORMAT)
        return FAIL_AT(error, path, 0, "format %g needs a newer pbdcheck; this one reads format %d", format,
                       REPORT_FORMAT);
    if (format != REPORT_FORMAT)
        return FAIL_AT(error, path, 0, "not a report of format %d", REPORT_FORMAT);
    if (!json_is_array(json_object_get(*root, "results")))
        return FAIL_AT(error, path, 0, "the report has no list of results");
    return STATUS_OK;
}

Status report_from_json(const char *path, const json_t *root, Report *report, Error *error)
{
    size_t k;
    json_t *entry;
    json_array_foreach (json_object_get(root, "experiments"), k, entry) {
        ExperimentRecord record = {.definition = json_incref(json_object_get(entry, "definition"))};
        FORMAT(record.name, "%s", string_at(entry, "name"));
        TRY(report_add_experiment(report, &record, error));
    }
    json_array_foreach (json_object_get(root, "results"), k, entry) {
        Result result = {0};
        if (result_from_json(entry, &result, error) != STATUS_OK) {
            error_prefix(error, "%s: result %zu", path, k + 1);
            return STATUS_BAD_INPUT;
        }
        TRY(report_add_result(report, &result, error));
    }
    report->provenance = json_copy((json_t *)root); // which only reads it
    json_object_del(report->provenance, "format");
    json_object_del(report->provenance, "experiments");
    json_object_del(report->provenance, "results");
    return report->provenance ? STATUS_OK : OUT_OF_MEMORY(error);
}

Status report_load(const char *path, Report *report, Error *error)
{
    *report = (Report){0};
    json_t *root;
    Status status = report_json_read(path, &root, error);
    if (status == STATUS_OK)
        status = report_from_json(path, root, report, error);
    json_decref(root);
    if (status != STATUS_OK)
        report_free(report);
    return status;
}

// A saved report may come from anywhere, so a path that the layout could not have made is ignored.
Status report_json_stems(const json_t *entries, json_t *stems, Error *error)
{
    size_t k, f;
    const json_t *entry, *file;
    json_array_foreach (entries, k, entry) {
        json_array_foreach (json_object_get(entry, "files"), f, file) {
            const char *path = json_string_value(file);
            if (!path || !ends_with(path, ".csv"))
                continue;
            char stem[256];
            FORMAT(stem, "%.*s", (int)(strlen(path) - strlen(".csv")), path);
            if (is_figure_stem(stem) && json_object_set_new(stems, stem, json_null()) != 0)
                return OUT_OF_MEMORY(error);
        }
    }
    return STATUS_OK;
}

Status report_json_figures(const json_t *report, json_t *stems, Error *error)
{
    TRY(report_json_stems(json_object_get(report, "experiments"), stems, error));
    return report_json_stems(json_object_get(report, "results"), stems, error);
}
