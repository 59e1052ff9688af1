// The particles' further columns, which formulas read by name. They come from the particle file, from the
// items of a list, or from the key `columns`.
#pragma once

#include "experiment/experiment.h"

// What the source is asked for: the names that `columns` lists, and those in formulas that mean nothing else.
// The list is NULL-terminated, and in the experiment's pool.
Status columns_wanted(Experiment *experiment, const char *const **names, Error *error);

// Adds the columns that `columns` defines, once the source has given its own, and before any formula is read.
Status columns_declare(Experiment *experiment, Error *error);

// Gives them their values, once there are particles.
Status columns_fill(Experiment *experiment, Error *error);

// The value of `columns` for particles that are written with all their columns, or NULL if none is needed.
json_t *columns_to_json(const Case *setup);

// Its value as the experiment has it, if that defines columns; else NULL.
json_t *columns_as_written(const Experiment *experiment);

// Returns `status`. If a formula has an unknown name, adds the file's columns that it may have meant.
Status columns_mention_unread(const Experiment *experiment, Status status, Error *error);
