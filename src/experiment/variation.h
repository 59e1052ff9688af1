// The keys `vary`, `seeds` and `measure`, and a list of particle files, which make an experiment a sweep, an
// ensemble, or both.
#pragma once

#include "core/case.h"
#include "experiment/override.h"

enum { MAX_MEMBERS = 4096 };

// One setting of the varied keys.
typedef struct {
    Node *changes;     // a map from paths, such as time.step, to values
    const char *label; // "sweeps=4,step=2^-8"
    double number;     // the value, if there is one key and it is a number; else NaN
} Point;

typedef struct {
    Point *points;
    long *seeds;
    size_t point_count, seed_count; // 0 for what does not vary
    size_t file_count;              // of a list of particle files, whose numbers from 1 are the seeds; else 0
    long given_seed;                // by --seed; else -1
    const char *measure;            // the metric to summarize; may be NULL
} Variation;

// What --set or --seed fixes no longer varies. The arrays belong to the pool.
Status variation_read(Variation *variation, Pool *pool, const Node *root, const Overrides *overrides,
                      Error *error);

// Whether the assignment, KEY=VALUE, sets `vary` or `seeds`, or something within them.
bool sets_variation(const char *assignment);

static inline size_t at_least_one(size_t count)
{
    return count > 0 ? count : 1;
}

// The variation must have points for this, and seeds for variation_seed.
static inline const Point *variation_point(const Variation *variation, size_t member)
{
    return &variation->points[member / at_least_one(variation->seed_count)];
}

static inline long variation_seed(const Variation *variation, size_t member)
{
    return variation->seeds[member % variation->seed_count];
}

// Whether a seed among the model's parameters matters: the case has noise, or a random flow on a grid.
bool case_is_random(const Case *setup);

// Gives such a case the seed of its member, or of --seed. `changes` are those of its point, or NULL.
Status noise_take_seed(Case *setup, const Node *changes, const Overrides *overrides, Error *error);
