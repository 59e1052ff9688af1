#include "report/latex/summary_tables.h"

#include "report/latex/latex_tables.h"
#include "report/point_settings.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

// A ladder that gave no order still has an outcome, and belongs in the table.
static bool is_ladder(const json_t *result)
{
    const char *outcome = string_at(result, "outcome");
    return (!isnan(metric_at(result, "order")) || *outcome) && strcmp(outcome, OUTCOME_HELD) != 0 &&
           strcmp(outcome, OUTCOME_BROKEN) != 0;
}

// More would not leave room for the order.
enum { MOST_KEY_COLUMNS = 4 };

// What a table's rows are made from. With `result` NULL, the row is the header.
typedef struct {
    Sheet sheet;
    const json_t *result;
} Row;

static void add_texts(Row *row, const char *const *names)
{
    for (; *names; names++)
        sheet_add(&row->sheet, row->result ? string_at(row->result, *names) : *names);
}

static void add_metrics(Row *row, const char *const *names)
{
    for (; *names; names++) {
        if (row->result)
            sheet_add_number(&row->sheet, metric_at(row->result, *names));
        else
            sheet_add(&row->sheet, *names);
    }
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void add_outcome(Row *row)
{
    add_texts(row, WORDS("outcome", "verdict"));
    sheet_add(&row->sheet, row->result ? note_at(row->result).text : "note");
}

static void add_order_for_csv(Row *row, json_t *keys, const json_t *setting)
{
    add_texts(row, WORDS("experiment", "check", "backend"));
    add_metrics(row, WORDS("order", "order_low", "order_high", "expected_order"));
    add_outcome(row);
    sheet_add_settings(&row->sheet, keys, row->result ? setting : keys);
}

// With columns for the keys, a point goes by the name of its sweep.
static void add_order_for_latex(Row *row, json_t *keys, const json_t *setting)
{
    const char *name = row->result ? string_at(row->result, "experiment") : "experiment";
    char sweep[MAX_NAME];
    FORMAT(sweep, "%.*s", (int)strcspn(name, setting && json_object_size(keys) > 0 ? "[" : ""), name);
    sheet_add(&row->sheet, sweep);
    for (void *key = json_object_iter(keys); key && !row->result; key = json_object_iter_next(keys, key))
        sheet_add(&row->sheet, short_key(keys, json_object_iter_key(key)));
    sheet_add_settings(&row->sheet, row->result ? keys : NULL, setting);
    add_texts(row, WORDS("check", "backend"));
    add_metrics(row, WORDS("order", "order_low", "order_high"));
    add_outcome(row);
}

static Sheet tabulate_orders(const json_t *results, const json_t *settings, json_t *keys,
                             void (*add)(Row *row, json_t *keys, const json_t *setting))
{
    Row row = {0};
    for (size_t k = 0; k <= json_array_size(results); row.result = json_array_get(results, k++)) {
        if (row.result && !is_ladder(row.result))
            continue;
        add(&row, keys, json_object_get(settings, string_at(row.result, "experiment")));
        sheet_end_row(&row.sheet);
    }
    return row.sheet;
}

static Sheet tabulate_verdicts(const json_t *results)
{
    Row row = {0};
    for (size_t k = 0; k <= json_array_size(results); row.result = json_array_get(results, k++)) {
        add_texts(&row, WORDS("experiment", "check", "backend", "verdict", "measured", "limit"));
        sheet_end_row(&row.sheet);
    }
    return row.sheet;
}

static const char *const RIVALS[] = {"pngs", "pgs", "penalty", "moreau", "untuned_pngs", "untuned_pgs"};
static const char *const SPEEDUP_HEADER[] = {"cost",    "error",  "PNGS",         "PGS",
                                             "penalty", "Moreau", "untuned PNGS", "untuned PGS"};

static const struct {
    const char *title, *cost, *accuracy;
} ROWS[] = {{"time", "time", "loose"},
            {"", "time", "tight"},
            {"evaluations", "count", "loose"},
            {"", "count", "tight"}};

static bool has_speedups(const json_t *result)
{
    return strcmp(string_at(result, "check"), "work-precision") == 0 && !isnan(metric_at(result, "tight")) &&
           strcmp(string_at(result, "backend"), "reference") == 0;
}

// To two digits, which is all that a time can claim.
static void write_metric(FILE *stream, const json_t *result, const char *name)
{
    const double value = metric_at(result, name);
    if (!(value > 0)) {
        fputs(" & --", stream);
        return;
    }
    const int decimals = 1 - (int)floor(log10(value));
    const double unit = pow(10, -decimals);
    fprintf(stream, " & $%.*f$", decimals > 0 ? decimals : 0, round(value / unit) * unit);
}

static void write_result(FILE *stream, const json_t *result)
{
    for (size_t row = 0; row < COUNT_OF(ROWS); row++) {
        fputs(ROWS[row].title, stream);
        write_metric(stream, result, ROWS[row].accuracy);
        for (size_t k = 0; k < COUNT_OF(RIVALS); k++) {
            char name[64];
            FORMAT(name, "%s_%s_%s", RIVALS[k], ROWS[row].cost, ROWS[row].accuracy);
            write_metric(stream, result, name);
        }
        fputs(" \\\\\n", stream);
    }
}

// PBD's speed-up over each rival, from the results of `work-precision`.
static void write_speedups_latex(FILE *stream, const json_t *results)
{
    size_t k, rows = 0, written = 0;
    const json_t *result;
    json_array_foreach (results, k, result)
        rows += has_speedups(result) ? COUNT_OF(ROWS) : 0;
    latex_table_open(stream, "lrrrrrrr", SPEEDUP_HEADER, rows);
    json_array_foreach (results, k, result) {
        if (!has_speedups(result))
            continue;
        latex_table_heading(stream, COUNT_OF(SPEEDUP_HEADER), string_at(result, "experiment"),
                            written++ == 0);
        write_result(stream, result);
    }
    latex_table_close(stream, rows);
}

static Status save_speedups(const char *path, const json_t *results, Error *error)
{
    OutputFile file;
    TRY(output_open(&file, path, error));
    write_speedups_latex(file.stream, results);
    return output_close(&file, STATUS_OK, error);
}

Status summary_tables_write(const char *folder, const json_t *results, const json_t *settings, Error *error)
{
    json_t *keys = varied_keys(settings), *shown = json_object_size(keys) <= MOST_KEY_COLUMNS ? keys : NULL;
    Sheet orders = tabulate_orders(results, settings, keys, add_order_for_csv),
          typeset = tabulate_orders(results, settings, shown, add_order_for_latex),
          verdicts = tabulate_verdicts(results);
    Status status = sheet_save(&orders, path_in(folder, "orders.csv", "").text, error);
    if (status == STATUS_OK)
        status = latex_table_save(&typeset, 3 + json_object_size(shown),
                                  path_in(folder, "orders.tex", "").text, error);
    if (status == STATUS_OK)
        status = save_speedups(path_in(folder, "speedups.tex", "").text, results, error);
    if (status == STATUS_OK)
        status = latex_table_save(&verdicts, 3, path_in(folder, "verdicts.tex", "").text, error);
    sheet_free(&orders);
    sheet_free(&typeset);
    sheet_free(&verdicts);
    json_decref(keys);
    return status;
}
