#include "core/result.h"

#include "util/pool.h"
#include "util/text.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const VERDICT_NAMES[] = {"pass", "fail", "skip", "error", NULL};

void table_start(Table *table, const char *kind, const char *const *columns)
{
    table_free(table);
    table->kind = kind;
    table->columns = columns;
    while (columns[table->width])
        table->width++;
}

void table_add_row(Table *table, const double *row)
{
    const size_t row_size = table->width * sizeof *row;
    if (array_reserve(&table->cells, &table->capacity, table->rows + 1, row_size))
        memcpy(table->cells + table->rows++ * table->width, row, row_size);
    else
        table->failed = true;
}

void table_free(Table *table)
{
    free(table->cells);
    *table = (Table){0};
}

ColumnWord table_heading(const char *column)
{
    ColumnWord name = {.is_word = true};
    FORMAT(name.text, "%.*s", (int)strcspn(column, ":"), column);
    return name;
}

ColumnWord table_word(const char *column, double cell)
{
    ColumnWord word = {0};
    int number = 0;
    for (const char *mark = strchr(column, ':'); mark && !word.is_word; mark = strchr(mark + 1, ',')) {
        word.is_word = cell == number++;
        FORMAT(word.text, "%.*s", (int)strcspn(mark + 1, ","), mark + 1);
    }
    return word;
}

static size_t metric_index(const Result *result, const char *name)
{
    size_t k = 0;
    while (k < result->metric_count && strcmp(result->metrics[k].name, name) != 0)
        k++;
    return k;
}

void result_set_metric(Result *result, const char *name, double value)
{
    const size_t k = metric_index(result, name);
    assert(k < MAX_METRICS);
    if (k == MAX_METRICS)
        return;
    if (k == result->metric_count)
        result->metric_count++;
    FORMAT(result->metrics[k].name, "%s", name);
    result->metrics[k].value = value;
}

void result_drop_metric(Result *result, const char *name)
{
    const size_t k = metric_index(result, name);
    if (k < result->metric_count)
        result->metrics[k] = result->metrics[--result->metric_count];
}

double result_metric(const Result *result, const char *name)
{
    const size_t k = metric_index(result, name);
    return k < result->metric_count ? result->metrics[k].value : (double)NAN;
}

void result_conclude(Result *result, Verdict verdict, const char *format, ...)
{
    result->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->reason, sizeof result->reason, format, arguments);
    va_end(arguments);
}

void result_add_reason(Result *result, const char *format, ...)
{
    const size_t used = strlen(result->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->reason + used, sizeof result->reason - used, format, arguments);
    va_end(arguments);
}

void result_free(Result *result)
{
    table_free(&result->series);
    table_free(&result->error_map);
}

Note note_of_metrics(double self_convergence, double one_packing)
{
    const char *self = self_convergence >= 1 ? "(self)" : self_convergence > 0 ? "(self) in part" : "";
    const char *packing = one_packing >= 1 ? "(one packing)" : one_packing > 0 ? "(one packing) in part" : "";
    Note note;
    FORMAT(note.text, "%s%s%s", self, *self && *packing ? " " : "", packing);
    return note;
}

Note result_note(const Result *result)
{
    return note_of_metrics(result_metric(result, "self_convergence"), result_metric(result, "one_packing"));
}

bool is_users_backend(const char *backend)
{
    return word_index(backend, (const char *[]){"reference", "opencl", "all", "", NULL}) < 0;
}

bool result_is_spared(const Result *result)
{
    return result->verdict == VERDICT_SKIP && strcmp(result->reason, REFERENCE_IS_SPARED) == 0;
}
