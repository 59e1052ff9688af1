#include "report/sheet.h"

#include "formats/table/words.h"
#include "report/escape.h"
#include "util/files.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_CSV = 1 << 30 };

void sheet_add(Sheet *sheet, const char *text)
{
    if (sheet->rows > 0 && sheet->count == (sheet->rows + 1) * sheet->width)
        return;
    const char *kept = *text ? pool_printf(&sheet->pool, "%s", text) : "";
    if (kept &&
        array_reserve((void *)&sheet->cells, &sheet->capacity, sheet->count + 1, sizeof *sheet->cells))
        sheet->cells[sheet->count++] = kept;
    else
        sheet->pool.failed = true;
}

void sheet_add_number(Sheet *sheet, double value)
{
    sheet_add(sheet, isnan(value) ? "" : number_exact(value).text);
}

void sheet_add_value(Sheet *sheet, const json_t *value)
{
    if (json_is_number(value))
        sheet_add_number(sheet, json_number_value(value));
    else if (json_is_boolean(value))
        sheet_add(sheet, json_is_true(value) ? "true" : "false");
    else
        sheet_add(sheet, json_is_string(value) ? json_string_value(value) : "");
}

void sheet_end_row(Sheet *sheet)
{
    if (sheet->rows == 0)
        sheet->width = sheet->count;
    while (!sheet->pool.failed && sheet->count < (sheet->rows + 1) * sheet->width)
        sheet_add(sheet, "");
    sheet->rows += !sheet->pool.failed && sheet->width > 0;
}

Status sheet_read(Sheet *sheet, const char *path, Error *error)
{
    *sheet = (Sheet){0};
    Text csv = {0};
    Words words = {0};
    Status status = file_read(path, LARGEST_CSV, &csv, error);
    for (char *rest = csv.data, *line; status == STATUS_OK && (line = strsep(&rest, "\r\n"));) {
        bool open_quote;
        if (!*line || (status = words_split_cells(&words, line, ',', &open_quote, error)) != STATUS_OK)
            continue;
        for (size_t k = 0; k < words.count; k++)
            sheet_add(sheet, words.items[k]);
        sheet_end_row(sheet);
    }
    words_free(&words);
    text_free(&csv);
    return status == STATUS_OK && sheet->pool.failed ? OUT_OF_MEMORY(error) : status;
}

void sheet_free(Sheet *sheet)
{
    free((void *)sheet->cells);
    pool_free(&sheet->pool);
    *sheet = (Sheet){0};
}

int sheet_column(const Sheet *sheet, const char *name)
{
    for (size_t k = 0; sheet->rows > 0 && k < sheet->width; k++)
        if (strcmp(sheet->cells[k], name) == 0)
            return (int)k;
    return -1;
}

double sheet_number(const Sheet *sheet, size_t row, int column)
{
    const char *cell = sheet_cell(sheet, row, column);
    char *end;
    const double value = strtod(cell, &end);
    return end != cell && !*end ? value : (double)NAN;
}

Status sheet_save(const Sheet *sheet, const char *path, Error *error)
{
    if (sheet->pool.failed)
        return OUT_OF_MEMORY(error);
    OutputFile file;
    TRY(output_open(&file, path, error));
    for (size_t k = 0; k < sheet->rows * sheet->width; k++) {
        write_csv_field(file.stream, sheet->cells[k]);
        fputc((k + 1) % sheet->width ? ',' : '\n', file.stream);
    }
    return output_close(&file, STATUS_OK, error);
}
