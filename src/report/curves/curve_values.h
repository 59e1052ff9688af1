// What plots/curves.gp knows besides its CSV file, as gnuplot assignments.
#pragma once

#include "report/curves/captions.h"
#include "report/sheet.h"

// `rungs` is what the CSV file has. Without a `title`, the experiment's name is one if all share it.
void curve_values_append(Text *values, const char *figure, const Captions *captions, const Sheet *rungs,
                         const json_t *title);
