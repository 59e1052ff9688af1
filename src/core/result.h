// What a check says about one solver on one experiment.
#pragma once

#include "util/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_SKIP, VERDICT_ERROR } Verdict;
extern const char *const VERDICT_NAMES[]; // NULL-terminated

// Numbers behind a figure, row by row. NaN stands for an empty cell.
typedef struct {
    const char *kind;           // NULL if there is no table; names the plot script
    const char *const *columns; // static and NULL-terminated
    size_t width, rows, capacity;
    double *cells;
    bool failed; // sticky: a row was lost for want of memory
} Table;

void table_start(Table *table, const char *kind, const char *const *columns);
void table_add_row(Table *table, const double *row);
void table_free(Table *table);

// A column such as "axis:x,y,z" is named "axis", and its numbers from 0 stand for the words that follow.
typedef struct {
    char text[40];
    bool is_word; // false if the column has plain numbers, or no word for this one
} ColumnWord;
ColumnWord table_heading(const char *column);
ColumnWord table_word(const char *column, double cell);

typedef struct {
    char name[40];
    double value; // may be non-finite
} Metric;

enum { MAX_METRICS = 48, MAX_NAME = 128 };

typedef struct {
    char experiment[MAX_NAME], check[32], backend[32];
    Verdict verdict;
    bool not_offered; // a skip because the solver lacks the model, or what the case or the check needs
    bool unanswered;  // a skip that leaves open a question that was asked
    bool may_skip;    // its experiment sets `skip_unsuited`
    char reason[2048];
    char measured[96], limit[48]; // the deciding value and its limit, as the table of verdicts shows them
    char outcome[24];             // a ladder's class, such as "converging"; else empty
    char replay[1024];            // the command that replays a failure; else empty
    char view[1024];              // the command that shows that replay in the window; else empty
    Metric metrics[MAX_METRICS];
    size_t metric_count;
    Table series;     // the check's own numbers
    Table error_map;  // error over position, for a failure that has a place
    long failed_step; // the first step that broke the check, or 0 if there is no such step
} Result;

// The outcomes of a law that was measured, but that the solver does not declare.
#define OUTCOME_HELD "held"
#define OUTCOME_BROKEN "broken"

// The limit of a check whose experiment expects a fault.
#define LIMIT_MUST_FAIL "must fail"

// The reason for a skip that says nothing about the solver under test.
#define REFERENCE_IS_SPARED \
    "the case is large, so the reference itself is judged only with --backend reference"
bool result_is_spared(const Result *result);

// Sets a metric, replacing one of the same name.
void result_set_metric(Result *result, const char *name, double value);
void result_drop_metric(Result *result, const char *name);
double result_metric(const Result *result, const char *name); // NaN if absent
void result_conclude(Result *result, Verdict verdict, const char *format, ...) PRINTF_LIKE(3);
void result_add_reason(Result *result, const char *format, ...) PRINTF_LIKE(2);
void result_free(Result *result);

// What a reader of a result's numbers must know, from its metrics `self_convergence` and `one_packing`: for
// instance "(self)", or "". In a sweep, these are the shares of its points.
typedef struct {
    char text[64];
} Note;
Note note_of_metrics(double self_convergence, double one_packing);
Note result_note(const Result *result);

// Whether a result's backend is a solver of the user's, which may have any name.
bool is_users_backend(const char *backend);

static inline bool has_verdict(const Result *result)
{
    return result && (result->verdict == VERDICT_PASS || result->verdict == VERDICT_FAIL);
}
