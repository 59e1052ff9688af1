// The particles around a few of a large system, as a case of their own.
#pragma once

#include "core/case.h"
#include "util/pool.h"

typedef struct {
    Case setup;
    Frame before, after;
    size_t *source; // for each particle, its index in the whole
    bool *is_seed;
    Pool pool;
} Patch;

// Keeps the particles that start or end the step within `radius` of a seed. Free the patch even if this
// fails.
Status patch_cut(Patch *patch, const Case *setup, const Frame *before, const Frame *after,
                 const size_t *seeds, size_t seed_count, double radius, Error *error);
void patch_free(Patch *patch);
