#include "report/verdict_table.h"

#include "report/escape.h"
#include "report/overview/overview_print.h"

#include <stdint.h>
#include <string.h>

enum { COLUMNS = 6, VERDICT_COLUMN = 3 };

// A longer cell shifts the rest of its own row, and leaves the others as they are.
enum { WIDEST_COLUMN = 44 };

// Of one sweep. The failures are counted for each check and backend.
enum { MOST_POINT_ROWS = 24, MOST_POINT_FAILURES = 3 };

enum { MOST_BRIEF_SKIPS = 4 };

// What is printed of a result.
typedef struct {
    bool row, reason;
} Shown;

typedef struct {
    const char *cells[COLUMNS];
} Row;

static const Row HEADER = {{"experiment", "check", "backend", "verdict", "measured", "limit"}};

static void print_verdict(FILE *stream, Verdict verdict, bool color)
{
    print_in_tone(stream, VERDICT_NAMES[verdict], verdict, color);
}

static Row row_of(const Result *result)
{
    return (Row){{result->experiment, result->check, result->backend, VERDICT_NAMES[result->verdict],
                  result->measured, result->limit}};
}

static void widen(size_t widths[COLUMNS], Row row)
{
    for (size_t column = 0; column < COLUMNS; column++) {
        const size_t width = character_count(row.cells[column]);
        widths[column] = width > widths[column] && width <= WIDEST_COLUMN ? width : widths[column];
    }
}

// `result` is NULL for the header. Padding waits for the next cell, so that no line ends in spaces.
static void print_row(FILE *stream, const size_t widths[COLUMNS], const Result *result, bool color)
{
    const Row row = result ? row_of(result) : HEADER;
    int padding = 0; // negative after a cell that is wider than its column
    for (size_t column = 0; column < COLUMNS; column++) {
        const char *cell = row.cells[column];
        if (*cell) {
            const int spaces = column > 0 && padding < 2 ? 2 : padding;
            fprintf(stream, "%*s", spaces, "");
            padding -= spaces;
        }
        if (result && column == VERDICT_COLUMN)
            print_verdict(stream, result->verdict, color);
        else
            write_terminal_text(stream, cell, " ");
        padding += (int)widths[column] - (int)character_count(cell) + 2;
    }
    fputc('\n', stream);
}

static void print_table(FILE *stream, const Report *report, const Shown *shown, bool color)
{
    size_t widths[COLUMNS] = {0};
    widen(widths, HEADER);
    for (size_t k = 0; k < report->result_count; k++)
        if (shown[k].row)
            widen(widths, row_of(&report->results[k]));
    print_row(stream, widths, NULL, color);
    for (size_t k = 0; k < report->result_count; k++)
        if (shown[k].row)
            print_row(stream, widths, &report->results[k], color);
    fputc('\n', stream);
}

void result_print_name(FILE *stream, const Result *result)
{
    char name[sizeof result->experiment + sizeof result->check + sizeof result->backend + 8];
    FORMAT(name, "%s: %s on %s", result->experiment, result->check, result->backend);
    write_terminal_text(stream, name, " ");
}

static void print_indented(FILE *stream, const char *label, const char *text)
{
    if (!*text)
        return;
    fprintf(stream, "    %s", label);
    write_terminal_text(stream, text, "\n    ");
    fputc('\n', stream);
}

static void print_problem(FILE *stream, const Result *result, bool color)
{
    print_verdict(stream, result->verdict, color);
    fputs("  ", stream);
    result_print_name(stream, result);
    fputc('\n', stream);
    print_indented(stream, "", result->reason);
    print_indented(stream, "", result->unanswered ? "this leaves the check unanswered" : "");
    print_indented(stream, "replay: ", result->replay);
    print_indented(stream, "view: ", result->view);
    fputc('\n', stream);
}

// One entry per reason, at the first result that gives it.
static void print_skips(FILE *stream, const Report *report, const Shown *shown, size_t most, bool color)
{
    json_t *counts = json_object(); // by reason, until that is printed
    for (size_t k = 0; k < report->result_count; k++) {
        const Result *result = &report->results[k];
        if (shown[k].reason && !is_problem(result))
            json_object_set_new_nocheck(
                counts, result->reason,
                json_integer(json_integer_value(json_object_get(counts, result->reason)) + 1));
    }
    size_t printed = 0;
    for (size_t k = 0; k < report->result_count && printed < most; k++) {
        const Result *result = &report->results[k];
        if (!shown[k].reason || is_problem(result) || !json_object_get(counts, result->reason))
            continue;
        const size_t others = (size_t)json_integer_value(json_object_get(counts, result->reason)) - 1;
        json_object_del(counts, result->reason);
        print_verdict(stream, VERDICT_SKIP, color);
        fputs("  ", stream);
        result_print_name(stream, result);
        if (others > 0)
            fprintf(stream, ", and %zu more", others);
        fputc('\n', stream);
        print_indented(stream, "", result->reason);
        printed++;
    }
    json_decref(counts);
    if (printed > 0)
        fputc('\n', stream);
}

static void print_counts(FILE *stream, const Report *report)
{
    size_t unanswered = 0;
    for (size_t k = 0; k < report->result_count; k++)
        unanswered += report->results[k].unanswered;
    fprintf(stream, "%zu passed, %zu failed, %zu skipped", report_count(report, VERDICT_PASS),
            report_count(report, VERDICT_FAIL), report_count(report, VERDICT_SKIP));
    if (unanswered > 0)
        fprintf(stream, " (%zu unanswered)", unanswered);
    const size_t errors = report_count(report, VERDICT_ERROR);
    if (errors > 0)
        fprintf(stream, ", %zu error%s", errors, errors == 1 ? "" : "s");
    fputc('\n', stream);
}

static bool has_any_verdict(const OverviewRow *row)
{
    for (Question question = 0; question < QUESTION_COUNT; question++)
        if (census_standing(&row->answers[question]) < STANDS_SKIPPED)
            return true;
    return false;
}

// The results of a sweep's points are next to each other, and these are from `first` to before `end`.
static void hide_points(const Report *report, size_t first, size_t end, Shown *shown)
{
    for (size_t k = first; k < end; k++) {
        const Result *result = &report->results[k];
        size_t alike = 0;
        for (size_t before = first; before < k && is_problem(result); before++)
            alike += shown[before].reason && report->results[before].verdict == result->verdict &&
                     is_problem(&report->results[before]) &&
                     strcmp(report->results[before].check, result->check) == 0 &&
                     strcmp(report->results[before].backend, result->backend) == 0;
        shown[k] = (Shown){.row = false, .reason = shown[k].reason && alike < MOST_POINT_FAILURES};
    }
}

static void choose_shown(const Overview *overview, Detail detail, Shown *shown)
{
    const Report *report = overview->report;
    // The message about an open question refers to the reasons for the skips.
    const bool all_skips = detail != DETAIL_BRIEF || json_object_get(report->provenance, OPEN_KEY);
    for (size_t k = 0; k < report->result_count; k++) {
        const Standing standing = standing_of(&report->results[k]);
        const bool is_skip = standing == STANDS_SKIPPED || standing == STANDS_BROKEN;
        shown[k].row =
            detail == DETAIL_ALL || (detail == DETAIL_ROWS && !result_is_spared(&report->results[k]));
        shown[k].reason = standing < STANDS_PASSED ||
                          (is_skip && (all_skips || !has_any_verdict(&overview->rows[overview->row_of[k]])));
    }
    for (size_t first = 0, end = 0; first < report->result_count && detail != DETAIL_ALL; first = end) {
        const ExperimentRecord *sweep = overview->origins[first].sweep;
        while (end < report->result_count && overview->origins[end].sweep == sweep)
            end++;
        if (sweep && end - first > MOST_POINT_ROWS)
            hide_points(report, first, end, shown);
    }
}

static void print_results(FILE *stream, const Overview *overview, Detail detail, Shown *shown, bool color)
{
    const Report *report = overview->report;
    choose_shown(overview, detail, shown);
    overview_print(stream, overview, color);
    if (report->result_count > 0 && detail != DETAIL_BRIEF)
        print_table(stream, report, shown, color);
    size_t hidden = 0;
    for (size_t k = 0; k < report->result_count; k++) {
        hidden += !shown[k].row && !result_is_spared(&report->results[k]);
        if (shown[k].reason && is_problem(&report->results[k]))
            print_problem(stream, &report->results[k], color);
    }
    const bool few_skips = detail == DETAIL_BRIEF && !json_object_get(report->provenance, OPEN_KEY);
    print_skips(stream, report, shown, few_skips ? MOST_BRIEF_SKIPS : SIZE_MAX, color);
    if (hidden > 0)
        fprintf(stream, "--verbose lists %s.\n",
                detail == DETAIL_BRIEF ? "every result" : "each point of a large sweep");
}

void verdict_table_print(FILE *stream, const Report *report, Detail detail, bool color)
{
    Overview overview;
    Error error;
    const Status status = overview_make(&overview, report, &error);
    Shown *shown = POOL_NEW(&overview.pool, Shown, report->result_count);
    if (status == STATUS_OK && shown)
        print_results(stream, &overview, detail, shown, color);
    else
        fputs("There is no memory left for the table of verdicts.\n", stream);
    overview_free(&overview);
    print_counts(stream, report);
}
