// The verdicts as a terminal shows them.
#pragma once

#include "report/report.h"

#include <stdio.h>

typedef enum {
    DETAIL_BRIEF, // no rows, and the reason for a skip only if nothing else was judged
    DETAIL_ROWS,  // a large sweep has only its own rows, and its first few failures
    DETAIL_ALL,
} Detail;

// The overview, a row for each result, the reasons for those that did not pass, and a line with the counts.
void verdict_table_print(FILE *stream, const Report *report, Detail detail, bool color);

// "EXPERIMENT: CHECK on BACKEND"
void result_print_name(FILE *stream, const Result *result);
