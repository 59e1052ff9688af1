// Directed neighbor pairs, by particle index.
#pragma once

#include "util/pool.h"

#include <stdint.h>

typedef struct {
    uint32_t j;
    double distance; // NaN if the solver gives none
} Neighbor;

// Particle i's neighbors are neighbors[first[i]] up to neighbors[first[i + 1]].
typedef struct {
    size_t particle_count;
    size_t *first;
    Neighbor *neighbors;
    Pool pool;
} PairList;

// Sets `first` from the number of neighbors of each particle, and makes room for them.
Status pairs_create(PairList *pairs, const uint32_t *counts, size_t particle_count, Error *error);

// Sorts each particle's neighbors by index.
void pairs_sort(PairList *pairs);
void pairs_sort_list(Neighbor *list, size_t count);
void pairs_free(PairList *pairs);
