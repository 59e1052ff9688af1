// The values that particles, or the cells of a grid, are colored by.
#pragma once

#include "viewer/player/timeline.h"

typedef struct {
    const double *values;
    const char *label;
    double least, most;
} Coloring;

// The ends of the bar stay those of `previous` while they suit the values, so that colors do not flicker.
Status coloring_of(const Instant *instant, ColorBy by, const Coloring *previous, Pool *pool,
                   Coloring *coloring, Error *error);
