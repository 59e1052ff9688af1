#include "tools/overlay.h"

#include "report/curves/arrangement.h"
#include "report/curves/curves.h"
#include "report/curves/ladders.h"
#include "report/output/earlier.h"
#include "report/output/output_folder.h"
#include "report/plots/figure_files.h"
#include "report/point_settings.h"
#include "report/report_json.h"
#include "study/inputs.h"
#include "util/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The check of a table's ladder. Such a ladder joins the figure of any check.
#define OF_A_TABLE "order"

enum { MOST_KEYS = 255 };

// Values have no known limit, so each is compared with the next finer one.
static json_t *table_rungs(const RefinementTable *table)
{
    json_t *rungs = json_array();
    for (size_t k = 0; k + !table->of_errors < table->count; k++) {
        const double error = fabs(table->value[k] - (table->of_errors ? 0 : table->value[k + 1]));
        json_array_append_new(
            rungs, json_pack("{s:f, s:o*, s:b}", "h", table->h[k], "error", json_real(error), "floor", 0));
    }
    return rungs;
}

Status overlay_add_table(json_t *ladders, const char *path, const RefinementFile *file,
                         const RefinementFinding *findings, Error *error)
{
    Path name;
    FORMAT(name.text, "%.*s", (int)strlen(path) - (ends_with(path, ".csv") ? 4 : 0), path);
    for (size_t k = 0; k < file->count; k++) {
        const RefinementTable *table = &file->columns[k];
        json_t *keys = json_pack("{s:o, s:o*}", "run", json_text(name.text), "column",
                                 file->count > 1 ? json_text(table->name) : NULL);
        json_t *result = json_pack("{s:s, s:s, s:s, s:{s:o*, s:i}}", "check", OF_A_TABLE, "verdict",
                                   VERDICT_NAMES[findings[k].verdict], "outcome",
                                   OUTCOME_NAMES[findings[k].outcome], "metrics", "order",
                                   json_real(findings[k].order), "self_convergence", !table->of_errors);
        if (json_array_append_new(ladders, json_pack("{s:o, s:o, s:o}", "keys", keys, "result", result,
                                                     "rungs", table_rungs(table))) != 0)
            return OUT_OF_MEMORY(error);
    }
    return STATUS_OK;
}

static Status add_table_file(json_t *ladders, const char *path, Warnings *warnings, Error *error)
{
    Pool pool = {0};
    RefinementFile *file = POOL_NEW(&pool, RefinementFile, 1);
    RefinementFinding *findings = POOL_NEW(&pool, RefinementFinding, COUNT_OF(file->columns));
    Status status = file && findings ? refinement_file_read(path, file, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK) {
        for (size_t k = 0; k < file->count; k++)
            refinement_judge(&file->columns[k], &findings[k]);
        *warnings = file->warnings;
        status = overlay_add_table(ladders, path, file, findings, error);
    }
    pool_free(&pool);
    return status;
}

// A sweep that ran again with other points has left its old ones behind, perhaps from another set-up.
static json_t *without_stale_points(const json_t *report, const json_t *newer)
{
    json_t *settings = point_settings(report, newer), *current = json_object(), *results = json_array(),
           *entry;
    size_t k;
    json_array_foreach (json_object_get(report, "experiments"), k, entry)
        if (definition_at(entry, "definition.vary"))
            json_object_update_new(current, sweep_points(report, string_at(entry, "name")));
    json_array_foreach (json_object_get(report, "results"), k, entry)
        if (!json_object_get(settings, string_at(entry, "experiment")) ||
            json_object_get(current, string_at(entry, "experiment")))
            json_array_append(results, entry);
    json_decref(settings);
    return json_pack("{s:O?, s:o, s:o}", "experiments", json_object_get(report, "experiments"), "results",
                     results, "settings", current);
}

static Status add_report(json_t *ladders, const char *folder, const json_t *report, const json_t *newer,
                         Error *error)
{
    json_t *fresh = without_stale_points(report, newer), *unread = json_array();
    Status status =
        fresh ? ladders_read(folder, fresh, json_object_get(fresh, "settings"), ladders, unread, error)
              : OUT_OF_MEMORY(error);
    if (status == STATUS_OK && json_array_size(unread) > 0)
        status = FAIL(error, STATUS_BAD_INPUT, "%s", json_string_value(json_array_get(unread, 0)));
    json_decref(fresh);
    json_decref(unread);
    return status;
}

// Every run with a solver of the user's has the reference too. Times differ from run to run, so there the
// same set-up is enough.
static bool repeats_reference(const json_t *ladder, const json_t *ladders, size_t earlier)
{
    const json_t *rungs = ladder_rungs(ladder);
    if (json_array_size(rungs) == 0 || strcmp(string_at(ladder_result(ladder), "backend"), "reference") != 0)
        return false;
    bool repeats = false;
    for (size_t k = 0; k < earlier && !repeats; k++) {
        const json_t *other = json_array_get(ladders, k);
        json_t *keys = json_copy(json_object_get(other, "keys"));
        json_object_del(keys, "run");
        repeats =
            json_equal(keys, json_object_get(ladder, "keys")) &&
            strcmp(string_at(ladder_result(other), "check"), string_at(ladder_result(ladder), "check")) ==
                0 &&
            json_equal(json_object_get(other, "definition"), json_object_get(ladder, "definition")) &&
            (json_object_get(json_array_get(rungs, 0), "seconds") || json_equal(ladder_rungs(other), rungs));
        json_decref(keys);
    }
    return repeats;
}

static Status add_folder(json_t *ladders, const char *folder, Error *error)
{
    const size_t first = json_array_size(ladders);
    json_t *report, *earlier = earlier_experiments(folder);
    Status status = report_json_read(path_in(folder, REPORT_FILE, "").text, &report, error);
    if (status == STATUS_OK)
        status = add_report(ladders, folder, earlier, report, error);
    if (status == STATUS_OK)
        status = add_report(ladders, folder, report, NULL, error);
    json_decref(report);
    json_decref(earlier);
    TRY(status);
    Path name;
    FORMAT(name.text, "%.*s", (int)strlen(folder) - (strlen(folder) > 1 && ends_with(folder, "/")), folder);
    bool has_rungs = false, has_solver = false;
    for (size_t k = first; k < json_array_size(ladders); k++) {
        const json_t *ladder = json_array_get(ladders, k);
        has_rungs = has_rungs || json_array_size(ladder_rungs(ladder)) > 0;
        has_solver = has_solver || strcmp(string_at(ladder_result(ladder), "backend"), "reference") != 0;
    }
    for (size_t k = json_array_size(ladders); k-- > first;) {
        json_t *ladder = json_array_get(ladders, k);
        if (has_solver && repeats_reference(ladder, ladders, first))
            json_array_remove(ladders, k);
        else
            json_object_set_new(json_object_get(ladder, "keys"), "run", json_text(name.text));
    }
    return has_rungs ? STATUS_OK : FAIL_AT(error, folder, 0, "none of the saved results has a ladder");
}

Status overlay_add(json_t *ladders, const char *path, Warnings *warnings, Error *error)
{
    return is_folder(path) ? add_folder(ladders, path, error)
                           : add_table_file(ladders, path, warnings, error);
}

// Any path in the experiments' definitions will do as well.
static Status require_key(const json_t *ladders, const char *key, Error *error)
{
    const char *names[MOST_KEYS + 1] = {0}, *name;
    size_t count = 0, k;
    json_t *ladder, *value;
    json_array_foreach (ladders, k, ladder) {
        if (json_object_get(json_object_get(ladder, "keys"), key) ||
            definition_at(json_object_get(ladder, "definition"), key))
            return STATUS_OK;
        json_object_foreach (json_object_get(ladder, "keys"), name, value)
            if (count < MOST_KEYS && word_index(name, names) < 0)
                names[count++] = name;
    }
    describe_unknown(error, "key", key, names);
    return STATUS_BAD_INPUT;
}

static Status require_roles(const json_t *ladders, const json_t *choice, Error *error)
{
    const json_t *curves = json_object_get(choice, "curves"), *panels = json_object_get(choice, "panels"),
                 *key, *other;
    size_t k, n;
    json_array_foreach (curves, k, key)
        TRY(require_key(ladders, json_string_value(key), error));
    json_array_foreach (panels, k, key) {
        if (strcmp(json_string_value(key), "none") != 0)
            TRY(require_key(ladders, json_string_value(key), error));
        json_array_foreach (curves, n, other)
            if (json_equal(key, other))
                return FAIL(error, STATUS_BAD_INPUT, "'%.80s' cannot give both curves and panels",
                            json_string_value(key));
    }
    return STATUS_OK;
}

static bool is_of_a_table(const json_t *ladder)
{
    return strcmp(string_at(ladder_result(ladder), "check"), OF_A_TABLE) == 0;
}

// A table lacks an experiment's keys, and is kept all the same.
static bool is_chosen(const json_t *ladder, const json_t *choice)
{
    const char *key;
    json_t *values;
    json_object_foreach (json_object_get(choice, "only"), key, values)
        if (ladder_takes_key(ladder, key) && !ladder_has_value(ladder, key, values))
            return false;
    return true;
}

static Status require_values(const json_t *ladders, const char *key, const json_t *values, Error *error)
{
    TRY(require_key(ladders, key, error));
    size_t k, n;
    const json_t *value, *ladder;
    json_array_foreach (values, k, value) {
        bool occurs = false;
        json_array_foreach (ladders, n, ladder)
            occurs = occurs || ladder_has_value(ladder, key, value);
        if (!occurs)
            return FAIL(error, STATUS_BAD_INPUT, "--only: no result has %.80s=%.80s", key,
                        json_string_value(value));
    }
    return STATUS_OK;
}

// Enters each check that has a ladder to draw. A table has steps, and so no place on a figure of times.
static Status list_checks(const json_t *ladders, const OverlayRequest *request, json_t *stems, Error *error)
{
    const char *names[MOST_KEYS + 1] = {0};
    size_t count = 0, k;
    const json_t *ladder;
    bool has_table = false;
    json_array_foreach (ladders, k, ladder) {
        const char *check = string_at(ladder_result(ladder), "check");
        if (json_array_size(ladder_rungs(ladder)) == 0 || !is_chosen(ladder, request->choice))
            continue;
        has_table = has_table || is_of_a_table(ladder);
        if (!is_of_a_table(ladder) && count < MOST_KEYS && word_index(check, names) < 0 &&
            strcmp(safe_name(check).text, check) == 0)
            names[count++] = check;
    }
    if (count == 0 && has_table)
        names[count++] = OF_A_TABLE;
    if (count == 0)
        return FAIL(error, STATUS_BAD_INPUT, "--only leaves no ladder");
    if (request->check && word_index(request->check, names) < 0) {
        describe_unknown(error, "check with a ladder", request->check, names);
        return STATUS_BAD_INPUT;
    }
    for (k = 0; k < count; k++)
        if (!request->check || strcmp(request->check, names[k]) == 0)
            json_object_set_new(stems, names[k], json_null());
    return STATUS_OK;
}

static Status save_figure(const json_t *ladders, const OverlayRequest *request, const char *check,
                          Error *error)
{
    TRY(figure_remember_latex(request->folder, check, error));
    figure_remove(request->folder, check);
    const bool takes_tables = word_index(check, (const char *[]){"work-precision", "overlap", NULL}) < 0;
    json_t *own = json_array(), *choice = json_copy((json_t *)request->choice), *ladder;
    json_object_del(choice, "only");
    size_t k;
    json_array_foreach (ladders, k, ladder)
        if (is_chosen(ladder, request->choice) &&
            (is_of_a_table(ladder) ? takes_tables
                                   : strcmp(string_at(ladder_result(ladder), "check"), check) == 0))
            json_array_append(own, ladder);
    const Status status = curves_save(request->folder, check, own, choice, error);
    json_decref(own);
    json_decref(choice);
    return status;
}

static Status write_figures(const json_t *ladders, const OverlayRequest *request, json_t *stems,
                            Destination **destination, Error *error)
{
    TRY(output_folder_open(destination, request->folder, DESTINATION_FOLDER, request->notice, error));
    TRY(inputs_protect(*destination, NULL, NULL, request->style ? request->style->plots : NULL, error));
    for (size_t k = 0; k < request->input_count; k++)
        TRY(destination_add_input(*destination, request->inputs[k], error));
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem))
        TRY(figure_require_writable(request->folder, json_object_iter_key(stem), request->style, error));
    for (void *stem = json_object_iter(stems); stem; stem = json_object_iter_next(stems, stem))
        TRY(save_figure(ladders, request, json_object_iter_key(stem), error));
    size_t drawn = 0;
    return request->style ? figures_draw_listed(request->folder, request->style, stems, &drawn, error)
                          : STATUS_OK;
}

Status overlay_draw(const json_t *ladders, const OverlayRequest *request, json_t *stems, Error *error)
{
    TRY(require_roles(ladders, request->choice, error));
    const char *key;
    json_t *values;
    json_object_foreach (json_object_get(request->choice, "only"), key, values)
        TRY(require_values(ladders, key, values, error));
    TRY(list_checks(ladders, request, stems, error));
    Destination *destination = NULL;
    const Status status = write_figures(ladders, request, stems, &destination, error);
    destination_close(destination);
    return status;
}
