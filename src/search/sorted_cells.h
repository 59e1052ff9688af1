// Particles sorted by cell, in an order that does not depend on the number of threads.
#pragma once

#include "search/cells.h"
#include "util/pool.h"

// Loops over coordinates take this many at a time, and may read that far past the end.
enum { LANES = 8 };

// Zero it before the first sort; it keeps its memory for the next.
typedef struct {
    Cells cells;
    size_t count;
    double *x[3];        // by slot
    uint32_t *index;     // the particle in each slot
    uint32_t *start;     // the first slot of each table entry, and the end of the last
    uint32_t *entry;     // each particle's table entry
    uint32_t *rank;      // how many particles of that entry were counted before it
    uint32_t *unordered; // the particles by entry, and within one by rank
    Vec *upright;        // the positions in the upright box, if the box is tilted or only some are sorted
    size_t start_capacity;
    Pool pool;
} SortedCells;

static inline Vec sorted_position(const SortedCells *sorted, size_t slot)
{
    return vec(sorted->x[0][slot], sorted->x[1][slot], sorted->x[2][slot]);
}

// Sorts the `count` particles in `members`, or the first ones if that is NULL. False if memory runs out.
bool cells_sort(SortedCells *sorted, const Box *box, const Vec *x, const uint32_t *members, size_t count,
                double range);
void sorted_cells_free(SortedCells *sorted);
