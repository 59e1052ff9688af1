// The CSV files of a report.
#pragma once

#include "report/layout.h"

#include <stdio.h>

// A row per result.
void csv_write_verdicts(FILE *stream, const Report *report);

// The figure's tables one after another. Those of results get a first column, `backend`.
void csv_write_figure(FILE *stream, const Figure *figure);
