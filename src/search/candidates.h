// The candidate neighbors that a small group of nearby particles shares, as runs of consecutive sorted slots.
#pragma once

#include "search/sorted_cells.h"
#include "util/threads.h"

typedef struct {
    size_t first, end; // slots
    Vec shift;         // to the image near the group
} SlotRun;

typedef struct {
    SlotRun *runs;
    size_t run_count, capacity;
    size_t particles; // in all runs
    Bounds group;
} Candidates;

// No member is further than this from the first, along any axis.
enum { LONGEST_GROUP_IN_RANGES = 6 };

// Takes a group from the first of these slots of `members`, and finds its candidates in `sorted`, whose cells
// are made for the range. Returns the group's end, or 0 if memory runs out. The caller frees `runs`.
size_t candidates_gather(Candidates *near, const SortedCells *members, Part slots, const SortedCells *sorted,
                         double range);
