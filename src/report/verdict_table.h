// The verdicts as a terminal shows them.
#pragma once

#include "report/report.h"

#include <stdio.h>

// An aligned table, the reasons for all that did not pass, and a closing line with the counts.
void verdict_table_print(FILE *stream, const Report *report, bool color);

// "EXPERIMENT: CHECK on BACKEND"
void result_print_name(FILE *stream, const Result *result);
