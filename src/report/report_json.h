// report.json. report_load, of report.h, is the way back.
#pragma once

#include "report/layout.h"
#include "report/result_json.h"

#include <stdio.h>

#define REPORT_FILE "report.json"
#define BASELINE_FILE "report.baseline.json" // the last report.json that was the baseline of its own folder

enum { REPORT_FORMAT = 1 };

Status report_json_write(FILE *stream, const Report *report, const Layout *layout, Error *error);

// These add to the keys of `stems` the figures of a saved report, or of a list of its results or experiments.
Status report_json_figures(const json_t *report, json_t *stems, Error *error);
Status report_json_stems(const json_t *entries, json_t *stems, Error *error);

// A saved report as it stands. The caller releases *root, also after a failure.
Status report_json_read(const char *path, json_t **root, Error *error);

// Fills an empty report from that, for the caller to free also after a failure. `path` is for messages.
Status report_from_json(const char *path, const json_t *root, Report *report, Error *error);
