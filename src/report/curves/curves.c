#include "report/curves/curves.h"

#include "report/curves/curve_values.h"
#include "report/curves/ladders.h"
#include "report/latex/latex_tables.h"
#include "report/layout.h"
#include "report/plots/plot_script.h"
#include "report/point_settings.h"
#include "report/result_json.h"
#include "util/files.h"

#include <math.h>
#include <string.h>

static const char *const ORDERS[] = {"order", "order_low", "order_high"};

static bool any_rung_has(const json_t *ladders, const char *name)
{
    size_t k, r;
    const json_t *ladder, *rung;
    json_array_foreach (ladders, k, ladder)
        json_array_foreach (ladder_rungs(ladder), r, rung)
            if (json_object_get(rung, name))
                return true;
    return false;
}

static void add_findings(Sheet *sheet, const json_t *result)
{
    for (size_t k = 0; k < COUNT_OF(ORDERS); k++)
        sheet_add_number(sheet, metric_at(result, ORDERS[k]));
    sheet_add(sheet, string_at(result, "outcome"));
    sheet_add(sheet, string_at(result, "verdict"));
    sheet_add(sheet, note_at(result).text);
}

static void add_findings_header(Sheet *sheet)
{
    for (size_t k = 0; k < COUNT_OF(ORDERS); k++)
        sheet_add(sheet, ORDERS[k]);
    sheet_add(sheet, "outcome");
    sheet_add(sheet, "verdict");
    sheet_add(sheet, "note");
}

// A row per rung. The numbers come first, where no text of the user's can shift them for gnuplot.
static void tabulate_rungs(Sheet *sheet, const Arrangement *a)
{
    json_t *keys = json_object(), *numbers = json_pack("{s:n, s:n}", "h", "error"), *ladder, *rung;
    size_t k, r;
    json_array_foreach (a->ladders, k, ladder)
        json_object_update_missing(keys, json_object_get(ladder, "keys"));
    json_object_update_missing(keys, a->keys);
    for (const char *const *name = RUNG_NUMBERS; *name; name++)
        if (any_rung_has(a->ladders, strcmp(*name, "scaled") == 0 ? "seconds" : *name))
            json_object_set_new(numbers, *name, json_null());
    sheet_add(sheet, "panel");
    sheet_add(sheet, "curve");
    sheet_add_settings(sheet, numbers, numbers);
    sheet_add(sheet, "floor");
    add_findings_header(sheet);
    sheet_add_settings(sheet, keys, keys);
    sheet_end_row(sheet);
    json_array_foreach (a->ladders, k, ladder) {
        json_array_foreach (ladder_rungs(ladder), r, rung) {
            sheet_add_number(sheet, (double)a->places[k].panel);
            sheet_add_number(sheet, (double)a->places[k].curve);
            sheet_add_settings(sheet, numbers, rung);
            sheet_add_number(sheet, json_is_true(json_object_get(rung, "floor")));
            add_findings(sheet, ladder_result(ladder));
            for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key)) {
                json_t *value = ladder_value(ladder, json_object_iter_key(key));
                sheet_add_value(sheet, value);
                json_decref(value);
            }
            sheet_end_row(sheet);
        }
    }
    json_decref(keys);
    json_decref(numbers);
}

static void add_finest_rung(Sheet *sheet, const Captions *captions, const json_t *ladder, json_t *keys)
{
    const json_t *rungs = ladder_rungs(ladder), *finest = json_array_get(rungs, json_array_size(rungs) - 1);
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key)) {
        Text value = {0};
        caption_append_value(&value, captions, ladder, json_object_iter_key(key));
        sheet_add(sheet, text_string(&value));
        text_free(&value);
    }
    for (const char *const *name = (const char *[]){"h", "error", "seconds", NULL}; *name; name++)
        sheet_add_number(sheet, rung_number(finest, *name));
    add_findings(sheet, ladder_result(ladder));
    sheet_end_row(sheet);
}

// A row per ladder, panel by panel, and then those that there was no room to draw.
static size_t tabulate_ladders(Sheet *sheet, const Captions *captions)
{
    const Arrangement *a = captions->arrangement;
    json_t *keys = json_copy(a->panel_keys), *ladder;
    json_object_update_missing(keys, a->curve_keys);
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key))
        sheet_add(sheet, caption_of_key(captions, json_object_iter_key(key)));
    sheet_add(sheet, "h");
    sheet_add(sheet, "error");
    sheet_add(sheet, "seconds");
    add_findings_header(sheet);
    sheet_end_row(sheet);
    for (size_t panel = 1, k; panel <= a->panels + 1; panel++)
        json_array_foreach (a->ladders, k, ladder)
            if (a->places[k].panel == panel % (a->panels + 1) &&
                !json_object_get(a->coinciding, string_at(json_object_get(ladder, "keys"), "backend")))
                add_finest_rung(sheet, captions, ladder, keys);
    const size_t count = json_object_size(keys);
    json_decref(keys);
    return count;
}

static Status save_files(const char *folder, const char *stem, const Arrangement *a, const json_t *choice,
                         Error *error)
{
    json_t *labels = json_object();
    for (size_t k = 0; k < json_array_size(a->ladders); k++)
        json_object_update_missing(labels, json_object_get(json_array_get(a->ladders, k), "labels"));
    json_object_update(labels, json_object_get(choice, "labels"));
    const Captions captions = {a, labels};
    Sheet rungs = {0}, ladders = {0};
    Text values = {0};
    tabulate_rungs(&rungs, a);
    const size_t key_count = tabulate_ladders(&ladders, &captions);
    curve_values_append(&values, path_basename(stem), &captions, &rungs, json_object_get(choice, "title"));
    Status status = values.failed ? (Status)OUT_OF_MEMORY(error)
                                  : sheet_save(&rungs, path_in(folder, stem, ".csv").text, error);
    if (status == STATUS_OK)
        status = plot_script_save(path_in(folder, stem, ".gp").text, "curves", text_string(&values), error);
    if (status == STATUS_OK)
        status = latex_table_save(&ladders, key_count, path_in(folder, stem, LATEX_TABLE_ENDING).text, error);
    json_decref(labels);
    sheet_free(&rungs);
    sheet_free(&ladders);
    text_free(&values);
    return status;
}

Status curves_save(const char *folder, const char *stem, const json_t *ladders, const json_t *choice,
                   Error *error)
{
    Arrangement arrangement;
    Status status = arrange_ladders(&arrangement, ladders, choice, error);
    if (status == STATUS_OK && arrangement.curves == 0)
        status = FAIL(error, STATUS_CANNOT_RUN, "%s/%s: there is no ladder to draw", folder, stem);
    if (status == STATUS_OK)
        status = make_parent_folders(path_in(folder, stem, "").text, error);
    if (status == STATUS_OK)
        status = save_files(folder, stem, &arrangement, choice, error);
    arrangement_free(&arrangement);
    return status;
}

Status curves_save_sweep(const char *folder, const char *stem, const json_t *report, const char *sweep,
                         const char *check, Error *error)
{
    json_t *points = sweep_points(report, sweep), *results = json_array(), *entry;
    const json_t *choice = NULL;
    size_t k;
    json_array_foreach (json_object_get(report, "experiments"), k, entry)
        if (strcmp(string_at(entry, "name"), sweep) == 0)
            choice = json_object_get(json_object_get(entry, "definition"), "figure");
    json_array_foreach (json_object_get(report, "results"), k, entry)
        if (json_object_get(points, string_at(entry, "experiment")) &&
            strcmp(string_at(entry, "check"), check) == 0)
            json_array_append(results, entry);
    json_t *part =
        json_pack("{s:O, s:o}", "experiments", json_object_get(report, "experiments"), "results", results);
    json_t *ladders = json_array(), *unread = json_array();
    Status status = ladders_read(folder, part, points, ladders, unread, error);
    if (status == STATUS_OK && json_array_size(unread) > 0)
        status = FAIL(error, STATUS_CANNOT_RUN, "%s", json_string_value(json_array_get(unread, 0)));
    if (status == STATUS_OK)
        status = curves_save(folder, stem, ladders, choice, error);
    json_decref(points);
    json_decref(part);
    json_decref(ladders);
    json_decref(unread);
    return status;
}
