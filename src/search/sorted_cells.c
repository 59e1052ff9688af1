#include "search/sorted_cells.h"

#include "util/threads.h"

#include <stdlib.h>
#include <string.h>

static void clear(uint32_t *counts, Part part)
{
    memset(counts + part.first, 0, (part.end - part.first) * sizeof *counts);
}

static inline void count_particle(const SortedCells *sorted, size_t i, Vec x)
{
    sorted->entry[i] = (uint32_t)cells_entry(&sorted->cells, x);
#pragma omp atomic capture
    sorted->rank[i] = sorted->start[sorted->entry[i] + 1]++;
}

static uint32_t total(const uint32_t *counts, Part part)
{
    uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t entry = part.first; entry < part.end; entry++)
        sum += counts[entry];
    return sum;
}

static void accumulate(uint32_t *counts, Part part, uint32_t sum)
{
    for (size_t entry = part.first; entry < part.end; entry++) {
        sum += counts[entry];
        counts[entry] = sum;
    }
}

static void to_running_sums(uint32_t *counts, size_t entries, size_t parts)
{
    uint32_t before[MOST_PARTS];
    before[0] = 0;
    FOR_EACH_PART(part, parts - 1, before[part + 1] = total(counts, part_of(entries, part, parts)));
    for (size_t part = 1; part < parts; part++)
        before[part] += before[part - 1];
    FOR_EACH_PART(part, parts, accumulate(counts, part_of(entries, part, parts), before[part]));
}

// Ranks depend on the threads' timing, so the particles of an entry are placed in the order of their indices.
static inline void place_particle(const SortedCells *sorted, size_t i, Vec x, const uint32_t *members)
{
    const uint32_t *range = &sorted->start[sorted->entry[i]];
    size_t slot = range[0];
    for (size_t k = range[0]; k < range[1]; k++)
        slot += sorted->unordered[k] < i;
    sorted->index[slot] = members ? members[i] : (uint32_t)i;
    for (int a = 0; a < 3; a++)
        sorted->x[a][slot] = x.e[a];
}

static void sort_particles(const SortedCells *sorted, const Vec *x, const uint32_t *members)
{
    const size_t count = sorted->count, entries = sorted->cells.entries, parts = parts_for(count);
    FOR_EACH_PART(part, parts, clear(sorted->start, part_of(entries + 1, part, parts)));
    FOR_EACH_PARTICLE(i, count, count_particle(sorted, i, x[i]));
    to_running_sums(sorted->start + 1, entries, parts);
    FOR_EACH_PARTICLE(i, count,
                      sorted->unordered[sorted->start[sorted->entry[i]] + sorted->rank[i]] = (uint32_t)i);
    FOR_EACH_PARTICLE(i, count, place_particle(sorted, i, x[i], members));
}

bool cells_sort(SortedCells *sorted, const Box *box, const Vec *x, const uint32_t *members, size_t count,
                double range)
{
    if (!sorted->index || sorted->count != count) {
        pool_free(&sorted->pool);
        sorted->count = count;
        sorted->upright = NULL;
        for (int a = 0; a < 3; a++)
            sorted->x[a] = POOL_NEW(&sorted->pool, double, count + LANES);
        uint32_t **arrays[] = {&sorted->index, &sorted->entry, &sorted->rank, &sorted->unordered};
        for (size_t k = 0; k < COUNT_OF(arrays); k++)
            *arrays[k] = POOL_NEW(&sorted->pool, uint32_t, count + LANES);
    }
    // Upright cells hold the fewest candidates, whatever the tilt.
    const Box reduced = box_reduced(box);
    const bool tilted = box_is_tilted(box);
    if (tilted || members) {
        if (!sorted->upright && !(sorted->upright = POOL_NEW(&sorted->pool, Vec, count + 1)))
            return false;
        FOR_EACH_PARTICLE(i, count,
                          sorted->upright[i] =
                              tilted ? box_wrap_upright(&reduced, x[members ? members[i] : i], NULL)
                                     : x[members[i]]);
        x = sorted->upright;
    }
    sorted->cells = cells_plan(&reduced, x, count, range);
    const size_t entries = sorted->cells.entries;
    if (sorted->pool.failed || entries >= UINT32_MAX ||
        !array_reserve(&sorted->start, &sorted->start_capacity, entries + 1, sizeof *sorted->start))
        return false;
    sort_particles(sorted, x, members);
    return true;
}

void sorted_cells_free(SortedCells *sorted)
{
    pool_free(&sorted->pool);
    free(sorted->start);
    *sorted = (SortedCells){0};
}
