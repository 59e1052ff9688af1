#include "report/latex/latex_columns.h"

#include "util/text.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *value, *low, *high, *name;
} INTERVALS[] = {{"order", "order_low", "order_high", "order [95%]"},
                 {"median", "lower_quartile", "upper_quartile", "median [quartiles]"},
                 {"error", "error_low", "error_high", "error [95%]"},
                 {"value", "value_low", "value_high", "value [95%]"}};

static bool is_always(const Sheet *sheet, int column, const char *text)
{
    for (size_t row = 1; row < sheet->rows; row++)
        if (strcmp(sheet_cell(sheet, row, column), text) != 0)
            return false;
    return true;
}

static void choose_notation(const Sheet *sheet, LatexColumn *column)
{
    bool whole = true, dyadic = strcmp(column->name, "h") == 0;
    double least = 1, most = 0;
    for (size_t row = 1; row < sheet->rows; row++) {
        const double value = sheet_number(sheet, row, column->source);
        if (*sheet_cell(sheet, row, column->source) && isnan(value))
            return;
        if (!isfinite(value))
            continue;
        whole = whole && value == floor(value);
        dyadic = dyadic && value > 0 && value == ldexp(1, ilogb(value));
        least = value == 0 ? least : fmin(least, fabs(value));
        most = fmax(most, fabs(value));
    }
    // An order near 0 is no reason to write the others with exponents.
    const bool is_order = strstr(column->name, "order");
    const bool scientific = !is_order && (least < 1e-2 || most >= (whole ? 1e10 : 1e5));
    const bool is_flag = word_index(column->name, (const char *[]){"floor", "failed", NULL}) >= 0;
    column->notation = is_flag ? FLAG : dyadic ? POWERS_OF_TWO : scientific ? SCIENTIFIC : FIXED;
    column->decimals = is_order ? 3 : scientific ? 2 : whole ? 0 : least < 0.1 ? 4 : 3;
}

// False if the column is an end of an interval, which its value shows.
static bool join_interval(const Sheet *sheet, LatexColumn *column)
{
    for (size_t k = 0; k < COUNT_OF(INTERVALS); k++) {
        const int value = sheet_column(sheet, INTERVALS[k].value),
                  low = sheet_column(sheet, INTERVALS[k].low), high = sheet_column(sheet, INTERVALS[k].high);
        if (value < 0 || high < 0 || is_always(sheet, low, ""))
            continue;
        if (column->source == low || column->source == high)
            return false;
        if (column->source == value)
            *column =
                (LatexColumn){INTERVALS[k].name, value, low, high, column->notation, column->decimals, false};
    }
    return true;
}

// In a table of verdicts, the verdict stays in every row.
static bool is_shared(const Sheet *sheet, int column)
{
    static const char *const CIRCUMSTANCES[] = {"experiment", "check", "backend", "outcome",
                                                "note",       "h",     NULL};
    const char *name = sheet_cell(sheet, 0, column);
    const bool may_be = word_index(name, CIRCUMSTANCES) >= 0 ||
                        (strcmp(name, "verdict") == 0 && sheet_column(sheet, "measured") < 0);
    return may_be && sheet->rows > 1 && is_always(sheet, column, sheet_cell(sheet, 1, column));
}

LatexColumns latex_columns_choose(const Sheet *sheet, size_t key_count, Pool *pool)
{
    LatexColumns columns = {POOL_NEW(pool, LatexColumn, sheet->width + 1),
                            POOL_NEW(pool, LatexColumn, sheet->width), .heading = -1};
    if (pool->failed || sheet->rows == 0)
        return columns;
    for (int k = 0; k < (int)sheet->width; k++) {
        LatexColumn column = {sheet_cell(sheet, 0, k), k, -1, -1, .is_key = (size_t)k < key_count};
        const bool is_text = word_index(column.name, (const char *[]){"experiment", "check", "backend",
                                                                      "measured", "limit", NULL}) >= 0 &&
                             (column.is_key || sheet_column(sheet, "verdict") >= 0);
        if (!is_text && column.is_key)
            column.notation = AS_GIVEN;
        else if (!is_text)
            choose_notation(sheet, &column);
        const bool is_void = is_always(sheet, k, "") || (column.notation == FLAG && is_always(sheet, k, "0"));
        if ((is_void && sheet->rows > 1) || (!column.is_key && !join_interval(sheet, &column)))
            continue;
        if (is_shared(sheet, k))
            columns.shared[columns.shared_count++] = column;
        else if (k == 0 && sheet->rows > 1 && strcmp(column.name, "experiment") == 0)
            columns.heading = 0;
        else
            columns.shown[columns.count++] = column;
    }
    if (columns.count == 0)
        columns.shown[columns.count++] = (LatexColumn){sheet_cell(sheet, 0, 0), 0, -1, -1, .notation = WORDS};
    return columns;
}
