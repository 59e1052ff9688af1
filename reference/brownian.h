// The Brownian paths of docs/reference/models/noise.md.
#pragma once

#include "core/case.h"
#include "util/pool.h"

// An octave of time is halved this many times.
enum { BROWNIAN_DEPTH = 32 };

// The paths of some particles. A step needs many of the normal numbers that the step before it drew, so the
// latest of each depth are kept.
typedef struct {
    uint32_t seed;
    int dimension;
    size_t count;
    const int64_t *id;
    size_t rows;                       // of `normals`
    Vec *normals;                      // a row has one for each particle
    uint64_t held[BROWNIAN_DEPTH + 1]; // each row's octave and node, or 0
} Brownian;

Brownian brownian_create(const Case *setup, uint32_t seed, Pool *pool);

// W_i(to) - W_i(from) for each particle, where 0 <= from <= to and both are finite.
void brownian_increments(Brownian *paths, double from, double to, Vec *dW);

// The same for one id.
Vec brownian_increment(uint32_t seed, int64_t id, int dimension, double from, double to);
