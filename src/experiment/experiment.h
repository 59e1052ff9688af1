// An experiment file, read and validated into a case.
#pragma once

#include "base/case.h"
#include "experiment/document.h"

#include <jansson.h>

#define EXPERIMENT_FORMAT 1

typedef struct {
    const char *const *assignments; // as --set gives them
    size_t assignment_count;
    bool has_seed; // replaces the seed of every scene that has one
    long seed;
} Overrides;

typedef struct {
    const char *path, *name, *summary;
    bool quick;
    bool skip_unsuited; // a check that does not suit the set-up is skipped, not failed
    Case setup;
    const Node *root, *checks; // checks is NULL if the file lists none
    json_t *particles;         // where they came from, with the defaults filled in
    Pool pool;
} Experiment;

// `text` is the file's content, or NULL to read it. Free the experiment even if this fails.
Status experiment_load(Experiment *experiment, const char *path, const char *text, const Overrides *overrides,
                       Error *error);
void experiment_free(Experiment *experiment);
