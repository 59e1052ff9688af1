#include "report/curves/ladders.h"

#include "report/point_settings.h"
#include "report/report_json.h"
#include "util/path.h"

#include <math.h>
#include <string.h>

const char *const RUNG_NUMBERS[] = {"h",    "error",     "lower_quartile", "upper_quartile", "least",
                                    "most", "error_low", "error_high",     "seconds",        "scaled",
                                    NULL};

bool is_ladder_table(const Table *table)
{
    if (table->rows > 0 && strcmp(table->kind, "work-precision") == 0)
        return true;
    return table->rows > 0 && table->width > 2 && strcmp(table->columns[0], "h") == 0 &&
           word_index("floor", table->columns) >= 0;
}

json_t *ladder_value(const json_t *ladder, const char *key)
{
    json_t *value = json_object_get(json_object_get(ladder, "keys"), key);
    return value ? json_incref(value)
                 : setting_value(definition_at(json_object_get(ladder, "definition"), key));
}

bool ladder_takes_key(const json_t *ladder, const char *key)
{
    const json_t *keys = json_object_get(ladder, "keys");
    return json_object_get(keys, key) || (json_object_get(keys, "experiment") && strcmp(key, "column") != 0);
}

double rung_number(const json_t *rung, const char *name)
{
    const json_t *number = json_object_get(rung, name);
    return json_is_number(number) ? json_number_value(number) : (double)NAN;
}

// `error_column` has the error, whatever its name.
static Status add_rung(const Sheet *sheet, size_t row, int error_column, json_t *rungs, Error *error)
{
    json_t *rung = json_pack("{s:b}", "floor", sheet_number(sheet, row, sheet_column(sheet, "floor")) > 0);
    if (json_array_append_new(rungs, rung) != 0)
        return OUT_OF_MEMORY(error);
    for (const char *const *name = RUNG_NUMBERS; *name; name++) {
        const int column = strcmp(*name, "error") == 0 ? error_column : sheet_column(sheet, *name);
        const double value = sheet_number(sheet, row, column);
        if (name == RUNG_NUMBERS ? !(value > 0 && isfinite(value))
                                 : isnan(value) && *sheet_cell(sheet, row, column))
            return FAIL(error, STATUS_BAD_INPUT, "row %zu has '%.40s' for %s", row,
                        sheet_cell(sheet, row, column), *name);
        json_object_set_new(rung, *name, json_real(value));
    }
    return STATUS_OK;
}

static const char *const SCHEME_NAMES[] = {"pbd", "pngs", "pgs", "penalty", "moreau", NULL};

// The scheme whose cheapest tuning has this row of `work-precision`, or NULL. Version 0.1.0 saved numbers.
static const char *best_scheme(const Sheet *sheet, size_t row)
{
    const char *backend = sheet_cell(sheet, row, 0), *scheme = sheet_cell(sheet, row, 1);
    const char *best = sheet_cell(sheet, row, sheet_column(sheet, "by_time"));
    if (word_index(best, (const char *[]){"tight", "both", "2", "3", NULL}) < 0)
        return NULL;
    const int number = word_index(scheme, (const char *[]){"0", "1", "2", "3", "4", NULL});
    return is_users_backend(backend) ? backend : number >= 0 ? SCHEME_NAMES[number] : scheme;
}

// `schemes` gets the rungs of each, or under "" those of a check that has a single ladder.
static Status add_rungs(const Sheet *sheet, const char *backend, json_t *schemes, Error *error)
{
    const bool of_costs = sheet_column(sheet, "scheme") == 1 && sheet_column(sheet, "seconds") > 1;
    if (!of_costs && (sheet_column(sheet, "h") != 1 || sheet_column(sheet, "floor") <= 2))
        return STATUS_OK;
    for (size_t row = 1; row < sheet->rows; row++) {
        const char *scheme = of_costs ? best_scheme(sheet, row) : "";
        if (!scheme || strcmp(sheet_cell(sheet, row, 0), backend) != 0 ||
            (of_costs && !isfinite(sheet_number(sheet, row, sheet_column(sheet, "error")))))
            continue;
        // The finest rung of an observable has a value, but no finer one to differ from.
        if (!*sheet_cell(sheet, row, 2) && isfinite(sheet_number(sheet, row, sheet_column(sheet, "value"))))
            continue;
        if (!json_object_get(schemes, scheme) && json_object_set_new(schemes, scheme, json_array()) != 0)
            return FAIL(error, STATUS_BAD_INPUT, "row %zu has no scheme's name", row);
        TRY(add_rung(sheet, row, of_costs ? sheet_column(sheet, "error") : 2,
                     json_object_get(schemes, scheme), error));
    }
    return STATUS_OK;
}

// The backends of a check share a file, which is the first of each one's files.
static Status read_rungs(const char *folder, const json_t *result, json_t *schemes, Error *error)
{
    const char *file = json_string_value(json_array_get(json_object_get(result, "files"), 0));
    const bool may_have = *string_at(result, "outcome") || !isnan(metric_at(result, "order")) ||
                          strcmp(string_at(result, "check"), "work-precision") == 0;
    if (!file || !ends_with(file, ".csv") || !may_have)
        return STATUS_OK;
    char stem[256];
    FORMAT(stem, "%.*s", (int)(strlen(file) - strlen(".csv")), file);
    if (!is_figure_stem(stem))
        return STATUS_OK;
    const Path path = path_in(folder, stem, ".csv");
    Sheet sheet;
    Status status = sheet_read(&sheet, path.text, error);
    if (status == STATUS_OK &&
        (status = add_rungs(&sheet, string_at(result, "backend"), schemes, error)) != STATUS_OK)
        error_prefix(error, "%s", path.text);
    sheet_free(&sheet);
    return status;
}

static json_t *keys_of(const json_t *result, const char *scheme, json_t *setting)
{
    const char *name = string_at(result, "experiment");
    json_t *keys = json_pack("{s:s%, s:s}", "experiment", name, setting ? strcspn(name, "[") : strlen(name),
                             "backend", string_at(result, "backend"));
    if (*scheme)
        json_object_set_new(keys, "scheme", json_string(scheme));
    json_object_update_missing(keys, setting);
    return keys;
}

Status ladders_read(const char *folder, const json_t *report, const json_t *settings, json_t *ladders,
                    json_t *unread, Error *error)
{
    json_t *definitions = json_object(), *entry;
    size_t k;
    int failed = 0;
    json_array_foreach (json_object_get(report, "experiments"), k, entry)
        json_object_set(definitions, string_at(entry, "name"), json_object_get(entry, "definition"));
    json_array_foreach (json_object_get(report, "results"), k, entry) {
        const char *name = string_at(entry, "experiment");
        json_t *definition = json_object_get(definitions, name);
        if (json_object_get(definition, "vary"))
            continue;
        json_t *schemes = json_object(), *rungs;
        if (read_rungs(folder, entry, schemes, error) != STATUS_OK) {
            json_object_clear(schemes);
            failed |= json_array_append_new(unread, json_text(error->message));
        }
        if (json_object_size(schemes) == 0)
            failed |= json_object_set_new(schemes, "", json_array());
        const char *scheme;
        json_object_foreach (schemes, scheme, rungs) {
            json_t *keys = keys_of(entry, scheme, json_object_get(settings, name));
            const json_t *sweep = json_object_get(definitions, string_at(keys, "experiment"));
            failed |= json_array_append_new(ladders,
                                            json_pack("{s:o, s:O, s:O?, s:O, s:O*}", "keys", keys, "result",
                                                      entry, "definition", definition, "rungs", rungs,
                                                      "labels", definition_at(sweep, "figure.labels")));
        }
        json_decref(schemes);
    }
    json_decref(definitions);
    return failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}
