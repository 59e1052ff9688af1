// Minimum-image neighbor search by cell list. Memory follows the number of particles, not the size of the
// box.
#pragma once

#include "search/cells.h"
#include "search/size_classes.h"

#include <stddef.h>

typedef struct {
    const uint32_t *j;
    size_t count;
} Neighborhood;

// Zero it before the first search; it keeps its memory for the next.
typedef struct {
    Neighborhood *of; // by particle. The order within one does not depend on the number of threads.
    struct CellListMemory *memory;
} Neighbors;

#define FOR_EACH_NEIGHBOR(index, neighborhood)                                                               \
    for (size_t at_ = 0, (index) = 0; at_ < (neighborhood).count && ((index) = (neighborhood).j[at_], true); \
         at_++)

// Finds every j != i with r < range, for wrapped x. Beyond half a period, j comes once for each image in
// range.
Status neighbors_find(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, double range,
                      Error *error);

// The same for balls, at a cost that does not grow with the largest one. It may also find pairs that are
// further apart than their reach, but none beyond the cutoff, and i finds j if j finds i.
Status neighbors_find_sized(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, Reach reach,
                            Error *error);
void neighbors_free(Neighbors *neighbors);
