// The experiment that each result of a report belongs to.
#pragma once

#include "report/report.h"
#include "util/pool.h"

typedef struct {
    const json_t *definition;      // NULL if the report has none, as for a recorded run
    const ExperimentRecord *sweep; // of which it is a point, or NULL
    bool sums_up_sweep;
} Origin;

// One for each result, or NULL if memory runs out.
Origin *origins_of(const Report *report, Pool *pool);

// "" if it is unknown.
const char *origin_model(const Origin *origin);
