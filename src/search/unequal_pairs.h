// The neighbors that belong to different classes of size. The smaller ball of a pair looks for the larger, in
// whose cells that takes a few tests whatever the ratio.
#pragma once

#include "search/size_classes.h"
#include "search/sorted_cells.h"

// Zero it before the first search; it keeps its memory for the next.
typedef struct {
    size_t *first; // particle i's partners are partners[first[i]] up to partners[first[i + 1]]
    uint32_t *partners;
    size_t first_capacity, partner_capacity;
    struct FoundPairs *found; // by part of the work
} UnequalPairs;

// `sorted` has the particles of each class, `count` in all. False if memory runs out.
bool unequal_pairs_find(UnequalPairs *pairs, const SizeClasses *classes, const SortedCells *sorted,
                        size_t count, Reach reach);
void unequal_pairs_free(UnequalPairs *pairs);
