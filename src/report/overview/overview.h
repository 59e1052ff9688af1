// The table that opens the terminal's output and the page. For each model it answers whether it converges,
// keeps momentum across the seams and agrees with the reference, and how the other checks went.
#pragma once

#include "report/overview/origins.h"
#include "report/overview/wording.h"

typedef struct {
    const char *model;   // "" if it is unknown
    const char *backend; // "both" if the reference and OpenCL give the same answers
    Census answers[QUESTION_COUNT];
} OverviewRow;

enum { MOST_NOTES = 4 };

// It points into its report.
typedef struct {
    const Report *report;
    Origin *origins;
    OverviewRow *rows;
    size_t row_count, row_capacity;
    size_t *row_of;                       // by result
    const char *headings[QUESTION_COUNT]; // NULL for a question that these solvers cannot be asked
    bool has_models;
    const char *notes[MOST_NOTES]; // they explain the table's words
    size_t note_count;
    Pool pool;
} Overview;

// Free it also after a failure.
Status overview_make(Overview *overview, const Report *report, Error *error);
void overview_free(Overview *overview);

Wording overview_wording(const OverviewRow *row, Question question);

// Whether a result is one of the few whose figures sum up the run. Those are each model's ladder with the
// least margin, and the results that came closest to the limits of `momentum` and of `agreement`.
bool overview_features(const Overview *overview, const Result *result);
