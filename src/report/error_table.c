#include "report/error_table.h"

#include "report/curves/ladders.h"
#include "report/point_settings.h"
#include "report/result_json.h"

#include <string.h>

// The ladder of `overlap` measures no error.
static bool has_errors(const json_t *result)
{
    return *string_at(result, "outcome") && strcmp(string_at(result, "check"), "overlap") != 0;
}

static bool add_rows(const json_t *ladder, json_t *rows)
{
    const json_t *result = ladder_result(ladder), *rung;
    size_t k;
    json_array_foreach (ladder_rungs(ladder), k, rung) {
        json_t *row = json_pack("{s:s, s:s, s:O, s:O*, s:s, s:O}", "experiment",
                                string_at(result, "experiment"), "backend", string_at(result, "backend"), "h",
                                json_object_get(rung, "h"), "error", json_object_get(rung, "error"), "check",
                                string_at(result, "check"), "floor", json_object_get(rung, "floor"));
        json_object_update_missing(row, json_object_get(ladder, "keys"));
        if (json_array_append_new(rows, row) != 0)
            return false;
    }
    return true;
}

// The keys of every point, also of one that has no ladder.
static json_t *column_names(const json_t *settings)
{
    json_t *names = json_pack("[s, s, s, s]", "experiment", "backend", "h", "error"),
           *keys = varied_keys(settings);
    for (void *key = json_object_iter(keys); key; key = json_object_iter_next(keys, key))
        json_array_append_new(names, json_string(json_object_iter_key(key)));
    json_array_append_new(names, json_string("check"));
    json_array_append_new(names, json_string("floor"));
    json_decref(keys);
    return names;
}

json_t *error_table_read(const char *folder, const json_t *report, const json_t *newer)
{
    json_t *settings = point_settings(report, newer), *ladders = json_array(), *ladder;
    json_t *table = json_pack("{s:o, s:[], s:[], s:O}", "columns", column_names(settings), "rows", "unread",
                              "settings", settings);
    Error ignored;
    bool whole = ladders_read(folder, report, settings, ladders, json_object_get(table, "unread"),
                              &ignored) == STATUS_OK;
    size_t k;
    json_array_foreach (ladders, k, ladder)
        whole =
            whole && (!has_errors(ladder_result(ladder)) || add_rows(ladder, json_object_get(table, "rows")));
    json_decref(settings);
    json_decref(ladders);
    if (!whole)
        json_decref(table);
    return whole ? table : NULL;
}

Status error_table_save(const json_t *table, const char *path, Error *error)
{
    if (!table)
        return OUT_OF_MEMORY(error);
    const json_t *columns = json_object_get(table, "columns"), *rows = json_object_get(table, "rows"), *name;
    Sheet sheet = {0};
    for (size_t line = 0, k; line <= json_array_size(rows); line++) {
        json_array_foreach (columns, k, name)
            sheet_add_value(&sheet,
                            line ? json_object_get(json_array_get(rows, line - 1), json_string_value(name))
                                 : name);
        sheet_end_row(&sheet);
    }
    const Status status = sheet_save(&sheet, path, error);
    sheet_free(&sheet);
    return status;
}
