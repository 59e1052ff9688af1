// The experiments that one command works on.
#pragma once

#include "study/study.h"
#include "util/assets.h"

#include <stdio.h>

#define GENERATED "generated" // names all families of generated cases

typedef struct {
    Study *studies;
    size_t count, capacity;
    bool tries_all_laws;      // it has our experiments for a solver's own physics
    bool measures_own_scheme; // it has the experiments for a scheme of the solver's own
} Suite;

// A path is a file, a folder, or the name of a built-in experiment or folder of them. With no path, this is
// the quick suite with its generated cases, and the experiments that follow from a solver's own world. Free
// the suite even if this fails.
Status suite_load(Suite *suite, const char *const *paths, size_t path_count, const Overrides *overrides,
                  Error *error);

// Two cases for each level of the fixed set of these models, each as a plain study.
Status suite_load_generated_cases(Suite *suite, const char *const *models, Error *error);

// Random generated cases, for this long in all.
Status suite_load_hunt(Suite *suite, const Overrides *overrides, double seconds, Error *error);
void suite_free(Suite *suite);

// Prints each experiment's warnings, and a member's if they differ from the previous member's.
void suite_write_warnings(FILE *stream, const Suite *suite);

bool is_experiment_asset(const Asset *asset);
