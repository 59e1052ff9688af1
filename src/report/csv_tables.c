#include "report/csv_tables.h"

#include "report/folders.h"
#include "report/point_settings.h"

#include <string.h>

static Status save_and_free(Sheet *sheet, const char *path, Error *error)
{
    const Status status = sheet_save(sheet, path, error);
    sheet_free(sheet);
    return status;
}

Status csv_save_verdicts(const Report *report, const json_t *settings, const char *path, Error *error)
{
    static const char *const HEADER[] = {"experiment", "check", "backend", "verdict",
                                         "measured",   "limit", "outcome", "reason"};
    json_t *keys = varied_keys(settings);
    Sheet sheet = {0};
    for (size_t f = 0; f < COUNT_OF(HEADER); f++)
        sheet_add(&sheet, HEADER[f]);
    sheet_add_settings(&sheet, keys, keys);
    sheet_end_row(&sheet);
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        const char *const fields[COUNT_OF(HEADER)] = {
            result->experiment, result->check, result->backend, VERDICT_NAMES[result->verdict],
            result->measured,   result->limit, result->outcome, result->reason};
        for (size_t f = 0; f < COUNT_OF(fields); f++)
            sheet_add(&sheet, fields[f]);
        sheet_add_settings(&sheet, keys, json_object_get(settings, saved_name(result->experiment).text));
        sheet_end_row(&sheet);
    }
    json_decref(keys);
    return save_and_free(&sheet, path, error);
}

static void add_rows(Sheet *sheet, const Series *series, json_t *points, const json_t *keys)
{
    const Table *table = series->table;
    void *point = json_object_iter(points);
    for (size_t row = 0; row < table->rows; row++, point = json_object_iter_next(points, point)) {
        if (series->result)
            sheet_add(sheet, series->result->backend);
        for (size_t column = 0; column < table->width; column++) {
            const double cell = table->cells[row * table->width + column];
            const ColumnWord word = table_word(table->columns[column], cell);
            if (word.is_word)
                sheet_add(sheet, word.text);
            else
                sheet_add_number(sheet, cell);
        }
        sheet_add_settings(sheet, keys, json_object_iter_value(point));
        if (series->result)
            sheet_add(sheet, result_note(series->result).text); // dropped if there is no such column
        sheet_end_row(sheet);
    }
}

Status csv_save_figure(const Figure *figure, const json_t *report, const char *path, Error *error)
{
    const Table *first = figure->series[0].table;
    json_t *points =
        strcmp(first->kind, "sweep") == 0 ? sweep_points(report, saved_name(figure->experiment).text) : NULL;
    json_t *keys = varied_keys(points);
    Sheet sheet = {0};
    bool with_note = false;
    for (size_t k = 0; k < figure->series_count && figure->series[0].result; k++)
        with_note = with_note || *result_note(figure->series[k].result).text;
    if (figure->series[0].result)
        sheet_add(&sheet, "backend");
    for (size_t column = 0; column < first->width; column++)
        sheet_add(&sheet, table_heading(first->columns[column]).text);
    sheet_add_settings(&sheet, keys, keys);
    if (with_note)
        sheet_add(&sheet, "note");
    sheet_end_row(&sheet);
    for (size_t k = 0; k < figure->series_count; k++)
        add_rows(&sheet, &figure->series[k], points, keys);
    json_decref(points);
    json_decref(keys);
    return save_and_free(&sheet, path, error);
}
