#include "core/pairs.h"

#include "util/threads.h"

#include <stdlib.h>

enum { LONGEST_SORTED_BY_INSERTION = 128 };

Status pairs_create(PairList *pairs, const uint32_t *counts, size_t particle_count, Error *error)
{
    *pairs = (PairList){.particle_count = particle_count};
    pairs->first = POOL_NEW(&pairs->pool, size_t, particle_count + 1);
    if (!pairs->first)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < particle_count; i++)
        pairs->first[i + 1] = pairs->first[i] + counts[i];
    const size_t total = pairs->first[particle_count];
    pairs->neighbors = POOL_NEW(&pairs->pool, Neighbor, total);
    if (pairs->neighbors)
        return STATUS_OK;
    pairs_free(pairs);
    return FAIL(error, STATUS_CANNOT_RUN, "out of memory for %zu pairs", total);
}

static int by_index(const void *a, const void *b)
{
    const uint32_t left = ((const Neighbor *)a)->j, right = ((const Neighbor *)b)->j;
    return (left > right) - (left < right);
}

// Most lists are short, and made of a few sorted stretches.
void pairs_sort_list(Neighbor *list, size_t count)
{
    if (count > LONGEST_SORTED_BY_INSERTION) {
        qsort(list, count, sizeof *list, by_index);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        const Neighbor moved = list[next];
        size_t k = next;
        for (; k > 0 && list[k - 1].j > moved.j; k--)
            list[k] = list[k - 1];
        list[k] = moved;
    }
}

void pairs_sort(PairList *pairs)
{
    FOR_EACH_PARTICLE(
        i, pairs->particle_count,
        pairs_sort_list(pairs->neighbors + pairs->first[i], pairs->first[i + 1] - pairs->first[i]));
}

void pairs_free(PairList *pairs)
{
    pool_free(&pairs->pool);
    *pairs = (PairList){0};
}
