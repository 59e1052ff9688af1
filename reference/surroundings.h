// The particles near a small group, copied side by side so that each member can test them all in one pass.
#pragma once

#include "reference/sorted_cells.h"

// Distances are computed this many at a time.
enum { LANES = 4 };

typedef struct {
    double *x[3];    // shifted to the image near the group, and padded to whole lanes with NaN
    uint32_t *index; // of each particle
    size_t count, capacity;
} Surroundings;

// Takes the group that starts at slot `first` and ends before `limit` at the latest. Returns its end, or 0
// for want of memory.
size_t surroundings_gather(Surroundings *near, const SortedCells *sorted, size_t first, size_t limit,
                           double range);
void surroundings_free(Surroundings *near);
