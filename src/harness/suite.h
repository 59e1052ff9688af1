// The experiments that one command works on.
#pragma once

#include "base/assets.h"
#include "harness/study.h"

typedef struct {
    Study *studies;
    size_t count, capacity;
} Suite;

// A path is a file, a folder, or the name of a built-in experiment or folder of them. With no path, this is
// the quick suite. Free the suite even if this fails.
Status suite_load(Suite *suite, const char *const *paths, size_t path_count, const Overrides *overrides,
                  Error *error);
void suite_free(Suite *suite);

bool is_experiment_asset(const Asset *asset);
