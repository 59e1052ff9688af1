// The ranges that a check has passed on generated cases.
#pragma once

#include "report/report.h"
#include "study/generated/generated_case.h"

#include <stdio.h>

typedef struct {
    size_t cases;
    double least[PROPERTY_COUNT], most[PROPERTY_COUNT];
    double ratio; // the worst, or 0
    double cross_seam_pairs, crossings;
} Coverage;

// `result` is the pass on this case.
void coverage_add(Coverage *coverage, const GeneratedCase *generated, const Result *result);

// Concludes with a pass that states the ranges. `left_out` counts the cases that there was no time for.
void coverage_report(const Coverage *coverage, size_t left_out, Result *result);

// Appends what the case pushes, as in "particles: 100003, in 3D".
void describe_generated_case(Text *text, const GeneratedCase *generated);

// Notes the solver's limits in the provenance.
void coverage_record_limits(const Claim *claim, json_t *provenance);

// The solver's limits and the cases left out. The table has the ranges, with a column for each family that
// passed. Nothing is printed if there is none.
void coverage_print(FILE *stream, const Report *report, bool with_table);
