#include "report/latex/latex_tables.h"

#include "report/character.h"
#include "report/escape.h"
#include "report/latex/latex_columns.h"
#include "report/latex/latex_text.h"
#include "report/layout.h"
#include "report/point_settings.h"
#include "util/files.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

// The last two are in characters. A longer text is wrapped.
enum { ROWS_ON_A_PAGE = 40, LONGEST_CELL = 28, LONGEST_LINE = 48 };

// A path or a list has no spaces, so it may break after punctuation.
static void write_wrapped(FILE *stream, const char *text, size_t longest, const char *width)
{
    if (character_count(text) <= longest) {
        write_latex_text(stream, text);
        return;
    }
    fprintf(stream, "\\parbox[t]{%s}{\\raggedright{}", width);
    for (size_t unbroken = 0; *text;) {
        const Character character = take_character(&text);
        char one[8];
        FORMAT(one, "%.*s", (int)character.length, character.bytes);
        write_latex_text(stream, one);
        unbroken = strchr(" /,=_", *one) || unbroken == 16 ? 0 : unbroken + 1;
        fputs(unbroken == 0 && *one != ' ' ? "\\allowbreak{}" : "", stream);
    }
    fputs("\\strut}", stream);
}

static void write_name(FILE *stream, const char *name)
{
    if (strlen(name) == 1 && strchr("htuvwxyz", *name))
        fprintf(stream, "$%s$", name);
    else
        write_wrapped(stream, name, LONGEST_CELL, "9em");
}

void latex_table_open(FILE *stream, const char *alignment, const char *const *header, size_t rows)
{
    const bool is_long = rows > ROWS_ON_A_PAGE;
    fprintf(stream, "%% Every run rewrites this file. Needs \\usepackage{booktabs%s}.\n",
            is_long ? ",longtable" : "");
    fputs(is_long ? "\\begingroup\\footnotesize\\setlength\\tabcolsep{3pt}%\n"
                  : "\\begingroup\\def\\pbdchecktable{%\n",
          stream);
    fprintf(stream, "\\begin{%s}{@{}%s@{}}\n\\toprule\n", is_long ? "longtable" : "tabular", alignment);
    for (size_t k = 0; alignment[k]; k++) {
        fputs(k ? " & " : "", stream);
        write_name(stream, header[k]);
    }
    fprintf(stream, " \\\\\n\\midrule\n%s", is_long ? "\\endhead\n" : "");
}

static void close_environment(FILE *stream, size_t rows)
{
    if (rows > ROWS_ON_A_PAGE) {
        fputs("\\end{longtable}\\endgroup\n", stream);
        return;
    }
    fputs("\\end{tabular}}%\n"
          "% A table that is too wide gets smaller type, and at last is scaled if graphicx is loaded.\n"
          "\\def\\pbdcheckfit#1{\\ifdim\\wd0>\\linewidth\\setlength\\tabcolsep{3pt}#1"
          "\\sbox0{\\pbdchecktable}\\fi}%\n"
          "\\noindent\\sbox0{\\pbdchecktable}\\pbdcheckfit\\small\\pbdcheckfit\\footnotesize"
          "\\pbdcheckfit\\scriptsize\n"
          "\\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth"
          "\\sbox0{\\resizebox{\\linewidth}{!}{\\pbdchecktable}}\\fi\\fi\n"
          "\\usebox0\\endgroup\n",
          stream);
}

void latex_table_close(FILE *stream, size_t rows)
{
    fputs("\\bottomrule\n", stream);
    close_environment(stream, rows);
}

void latex_table_heading(FILE *stream, size_t width, const char *text, bool is_first)
{
    fprintf(stream, "%s\\multicolumn{%zu}{@{}l@{}}{\\itshape ", is_first ? "" : "\\addlinespace\n", width);
    write_wrapped(stream, text, LONGEST_LINE, "0.95\\linewidth");
    fputs("} \\\\\n", stream);
}

static void write_exponent(FILE *stream, const char *digits)
{
    const int length = (int)strcspn(digits, "e");
    fprintf(stream, "%.*s", length, digits);
    if (digits[length])
        fprintf(stream, "\\times10^{%ld}", strtol(digits + length + 1, NULL, 10));
}

// Never -0.000.
static void write_fixed(FILE *stream, double value, int decimals)
{
    fprintf(stream, "%.*f", decimals, fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value);
}

// The ends of an interval share the value's power of ten.
static void write_number(FILE *stream, const LatexColumn *column, double value, double low, double high)
{
    char digits[40];
    FORMAT(digits, "%.*e", column->decimals, value);
    const bool scientific = column->notation == SCIENTIFIC && value != 0;
    const int exponent = scientific ? (int)strtol(strchr(digits, 'e') + 1, NULL, 10) : 0;
    const double unit = pow(10, exponent);
    if (scientific)
        fprintf(stream, "%.*s", (int)strcspn(digits, "e"), digits);
    else
        write_fixed(stream, value, column->notation == SCIENTIFIC ? 0 : column->decimals);
    if (isfinite(low) && isfinite(high)) {
        fputs("\\;[", stream);
        write_fixed(stream, low / unit, column->decimals);
        fputs(",", stream);
        write_fixed(stream, high / unit, column->decimals);
        fputs("]", stream);
    }
    if (scientific)
        fprintf(stream, "\\times10^{%d}", exponent);
}

static void write_cell(FILE *stream, const Sheet *sheet, size_t row, const LatexColumn *column)
{
    const char *cell = sheet_cell(sheet, row, column->source);
    double value = sheet_number(sheet, row, column->source);
    if (column->notation == AS_GIVEN && !number_parse(cell, &value))
        value = (double)NAN;
    if (column->notation == FLAG) {
        fputs(value > 0 ? "yes" : "", stream);
        return;
    }
    if (column->notation == WORDS || isnan(value)) {
        write_wrapped(stream, *cell || column->notation == WORDS ? cell : "–", LONGEST_CELL, "12em");
        return;
    }
    char digits[40];
    FORMAT(digits, "%.10g", value);
    fputc('$', stream);
    if (isinf(value))
        fputs(value > 0 ? "\\infty" : "-\\infty", stream);
    else if (column->notation == POWERS_OF_TWO ||
             (column->notation == AS_GIVEN && value > 0 && value < 0.05 && value == ldexp(1, ilogb(value))))
        fprintf(stream, "2^{%d}", ilogb(value));
    else if (column->notation == AS_GIVEN)
        write_exponent(stream, digits);
    else
        write_number(stream, column, value, sheet_number(sheet, row, column->low),
                     sheet_number(sheet, row, column->high));
    fputc('$', stream);
}

static bool is_as_above(const Sheet *sheet, size_t row, int column)
{
    return row > 1 && strcmp(sheet_cell(sheet, row, column), sheet_cell(sheet, row - 1, column)) == 0;
}

// A key stands only where it, or one to its left, differs from the row above.
static void write_row(FILE *stream, const Sheet *sheet, size_t row, const LatexColumns *columns)
{
    bool same = is_as_above(sheet, row, columns->heading);
    if (!same && columns->heading >= 0)
        latex_table_heading(stream, columns->count, sheet_cell(sheet, row, columns->heading), row == 1);
    const int first = columns->shown[0].source;
    if (same && columns->shown[0].is_key && !is_as_above(sheet, row, first) &&
        (is_as_above(sheet, row - 1, first) || (row + 1 < sheet->rows && is_as_above(sheet, row + 1, first))))
        fputs("\\addlinespace\n", stream);
    for (size_t k = 0; k < columns->count; k++) {
        const LatexColumn *column = &columns->shown[k];
        same = same && column->is_key && is_as_above(sheet, row, column->source);
        fputs(k ? " & " : "", stream);
        if (!same)
            write_cell(stream, sheet, row, column);
    }
    fputs(" \\\\\n", stream);
}

// What all rows share stands once, below the table.
static void write_shared(FILE *stream, const Sheet *sheet, const LatexColumns *columns)
{
    size_t used = 0;
    fputs(columns->shared_count > 0 ? "\\addlinespace[3pt]\n" : "", stream);
    for (size_t k = 0; k < columns->shared_count; k++) {
        const LatexColumn *column = &columns->shared[k];
        const size_t length = strlen(column->name) + strlen(sheet_cell(sheet, 1, column->source)) + 4;
        if (used > 0 && used + length > LONGEST_LINE) {
            fputs("} \\\\\n", stream);
            used = 0;
        }
        if (used == 0)
            fprintf(stream, "\\multicolumn{%zu}{@{}l@{}}{\\scriptsize ", columns->count);
        else
            fputs("; ", stream);
        used += length;
        const char *value = sheet_cell(sheet, 1, column->source);
        if (strcmp(column->name, "note") == 0 && strcmp(value, "(self)") == 0) {
            fputs("self-convergence (self)", stream); // a paper's reader does not know the short mark
            continue;
        }
        write_name(stream, column->name);
        fputs(column->notation == WORDS ? ": " : " = ", stream);
        if (column->notation == WORDS)
            write_wrapped(stream, value, LONGEST_LINE, "0.7\\linewidth");
        else
            write_cell(stream, sheet, 1, column);
    }
    fputs(used > 0 ? "} \\\\\n" : "", stream);
}

static Status write_table(const Sheet *sheet, const LatexColumns *columns, const char *path, Pool *pool,
                          Error *error)
{
    char *alignment = POOL_NEW(pool, char, columns->count + 1);
    const char **header = POOL_NEW(pool, const char *, columns->count);
    if (pool->failed || sheet->pool.failed)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < columns->count; k++) {
        const LatexColumn *column = &columns->shown[k];
        alignment[k] = column->notation == FIXED && column->low < 0 ? 'r' : 'l';
        header[k] = column->name;
    }
    OutputFile file;
    TRY(output_open(&file, path, error));
    latex_table_open(file.stream, alignment, header, sheet->rows - 1);
    for (size_t row = 1; row < sheet->rows; row++)
        write_row(file.stream, sheet, row, columns);
    fputs("\\bottomrule\n", file.stream);
    write_shared(file.stream, sheet, columns);
    close_environment(file.stream, sheet->rows - 1);
    return output_close(&file, STATUS_OK, error);
}

Status latex_table_save(const Sheet *sheet, size_t key_count, const char *path, Error *error)
{
    Pool pool = {0};
    const LatexColumns columns = latex_columns_choose(sheet, key_count, &pool);
    const Status status = write_table(sheet, &columns, path, &pool, error);
    pool_free(&pool);
    return status;
}

// A sweep's CSV ends in its varied keys. They take the place of the point's number, and the extremes go to
// make room.
static size_t put_keys_first(const Sheet *csv, Sheet *sheet)
{
    const int first = sheet_column(csv, "failed") + 1, note = sheet_column(csv, "note");
    const int end = note < 0 ? (int)csv->width : note;
    json_t *keys = json_object();
    for (int column = first; column < end; column++)
        json_object_set_new(keys, sheet_cell(csv, 0, column), json_null());
    for (size_t row = 0; row < csv->rows; row++) {
        sheet_add(sheet, sheet_cell(csv, row, 0));
        for (int column = first; column < end; column++)
            sheet_add(sheet,
                      row ? sheet_cell(csv, row, column) : short_key(keys, sheet_cell(csv, 0, column)));
        for (int column = 1; column < (int)csv->width; column++)
            if ((column < first || column == note) &&
                word_index(sheet_cell(csv, 0, column),
                           (const char *[]){"point", "setting", "least", "most", NULL}) < 0)
                sheet_add(sheet, sheet_cell(csv, row, column));
        sheet_end_row(sheet);
    }
    json_decref(keys);
    return (size_t)(1 + end - first);
}

Status latex_table_from_csv(const char *folder, const char *stem, Error *error)
{
    const Path source = path_in(folder, stem, ".csv"), path = path_in(folder, stem, LATEX_TABLE_ENDING);
    if (!file_exists(source.text))
        return STATUS_OK;
    Sheet csv, sorted = {0};
    Status status = sheet_read(&csv, source.text, error);
    const int failed = sheet_column(&csv, "failed"), note = sheet_column(&csv, "note");
    const bool has_keys =
        sheet_column(&csv, "point") == 1 && failed > 0 && failed + 1 < (note < 0 ? (int)csv.width : note);
    const size_t key_count =
        has_keys ? put_keys_first(&csv, &sorted)
                 : (size_t)(sheet_column(&csv, "backend") == 0) + (sheet_column(&csv, "scheme") == 1);
    if (status == STATUS_OK && csv.rows > 0)
        status = latex_table_save(has_keys ? &sorted : &csv, key_count, path.text, error);
    sheet_free(&csv);
    sheet_free(&sorted);
    return status;
}
