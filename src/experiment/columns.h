// The particles' further columns, which formulas read by name. They come from the particle file, from the
// items of a list, or from the key `columns`.
#pragma once

#include "experiment/experiment.h"

// The names that the particles' source is asked for.
typedef struct {
    const char **names; // NULL-terminated
    size_t count, capacity;
} WantedColumns;

// Those that `columns` lists, and the names in formulas that mean nothing else. The caller frees `names`.
Status columns_wanted(Experiment *experiment, WantedColumns *wanted, Error *error);

// Adds the columns that `columns` defines, once the source has given its own, and before any formula is read.
Status columns_declare(Experiment *experiment, Error *error);

// Gives them their values, once there are particles.
Status columns_fill(Experiment *experiment, Error *error);

// The value of `columns` for a case whose particles are defined by `source`, or NULL if it needs none.
json_t *columns_to_json(const Case *setup, const json_t *source);
