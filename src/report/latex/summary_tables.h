// A run's verdicts and orders, as tables for a paper.
#pragma once

#include "util/error.h"

#include <jansson.h>

// Writes verdicts.tex, speedups.tex, orders.tex and orders.csv from the results of a saved report.
// `settings` is from point_settings.
Status summary_tables_write(const char *folder, const json_t *results, const json_t *settings, Error *error);
