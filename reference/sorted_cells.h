// Particles sorted by cell, in an order that does not depend on the number of threads.
#pragma once

#include "base/pool.h"
#include "reference/cells.h"

// Zero it before the first sort; it keeps its memory for the next.
typedef struct {
    Cells cells;
    size_t count;
    Vec *x;                              // by slot
    uint32_t *index;                     // the particle in each slot
    uint32_t *start;                     // the first slot of each table entry, and the end of the last
    uint32_t *entry, *ticket, *arrivals; // a particle's entry, its order of arrival there, and who arrived
    size_t start_capacity;
    Pool pool;
} SortedCells;

// False for want of memory.
bool cells_sort(SortedCells *sorted, const Box *box, const Vec *x, size_t count, double range);
void sorted_cells_free(SortedCells *sorted);
