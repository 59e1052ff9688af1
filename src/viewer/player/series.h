// The total momentum and energy over the recent steps.
#pragma once

#include "viewer/player/timeline.h"

enum { MOST_SAMPLES = 512 };

typedef struct {
    PlayerSample samples[MOST_SAMPLES];
    long steps[MOST_SAMPLES];
    size_t count;
} Series;

// Adds the totals of a state that is later than all others, or renews those that it has. `reference` may be
// NULL.
void series_note(Series *series, const Instant *instant, const Frame *reference);

// Drops the samples from this step on.
void series_cut(Series *series, long step);
