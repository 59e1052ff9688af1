// Times the standard workloads. docs/findings/performance.md defines them.
#pragma once

#include "experiment/experiment.h"
#include "solvers/backends.h"

typedef struct {
    const char *workload;
    long side; // 0 for the workload's default
    bool profile;
    BackendChoice backends;
    Overrides overrides;
    const char *tilt, *shear; // of the box, as the user wrote them; may be NULL
} BenchRequest;

// On success the caller owns *figures, an object of names and numbers.
Status bench_run(const BenchRequest *request, json_t **figures, Error *error);
