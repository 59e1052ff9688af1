// The figure of several ladders: error against h, in curves and panels. Sweeps, `overlay` and `order` draw
// it.
#pragma once

#include "util/error.h"

#include <jansson.h>

#define CURVES_ENDING "-curves" // of a sweep's figure, after the name of the check

// Writes STEM.csv, STEM.gp and STEM-table.tex. The ladders are of one check, and as ladders.h describes them.
// `choice` is like an experiment's `figure`, or NULL.
Status curves_save(const char *folder, const char *stem, const json_t *ladders, const json_t *choice,
                   Error *error);

// The same for the ladders that one check gave at the points of a saved sweep.
Status curves_save_sweep(const char *folder, const char *stem, const json_t *report, const char *sweep,
                         const char *check, Error *error);
