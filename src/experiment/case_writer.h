// Saves a case as an experiment that lists its particles, and so needs no scene.
#pragma once

#include "core/case.h"

#include <jansson.h>

// More particles than this go in a CSV file beside the experiment.
enum { MOST_PARTICLES_LISTED = 1000 };

// An experiment file has room for about twice as many.
enum { MOST_CONSTRAINTS_LISTED = 50000 };

// Gives the columns that the model does not read their defaults. Returns whether that changed anything.
bool clear_unused_columns(Particles *particles, ModelColumns uses);

// `checks` may be NULL. `csv_path` is in the folder of `path`.
Status case_write(const Case *setup, json_t *checks, const char *path, const char *csv_path, Error *error);
