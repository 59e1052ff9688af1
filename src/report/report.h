// Everything that one `verify` found.
#pragma once

#include "core/result.h"

#include <jansson.h>

typedef struct {
    char name[MAX_NAME];
    json_t *definition; // the experiment with its defaults filled in
    Table scene;        // snapshots of the reference's run
} ExperimentRecord;

// Keys of the provenance that tell how to present a run.
#define BRIEF_KEY "brief"              // true if the user named no experiment
#define OPEN_KEY "open_questions"      // a list of what the run as a whole left unanswered
#define CHANGES_KEY "against_baseline" // the number of `regressions`, and the text of the `changes`

typedef struct {
    json_t *provenance; // an object whose keys join the top level of report.json
    ExperimentRecord *experiments;
    size_t experiment_count, experiment_capacity;
    Result *results;
    size_t result_count, result_capacity;
} Report;

// These take over what the argument owns, also when they fail.
Status report_add_experiment(Report *report, ExperimentRecord *record, Error *error);
Status report_add_result(Report *report, Result *result, Error *error);

size_t report_count(const Report *report, Verdict verdict);
bool report_is_brief(const Report *report);
void report_leave_open(Report *report, const Error *question);
void report_free(Report *report);

// Reads a report.json, without its tables.
Status report_load(const char *path, Report *report, Error *error);
