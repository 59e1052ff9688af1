// report.json. report_load, of report.h, is the way back.
#pragma once

#include "report/layout.h"

#include <stdio.h>

#define REPORT_FILE "report.json"

Status report_json_write(FILE *stream, const Report *report, const Layout *layout, Error *error);

// The stems of the figures that a saved report lists, each once, as the keys of a new JSON object.
// The caller releases it, also after a failure.
Status report_json_figures(const char *path, json_t **stems, Error *error);
