#include "opencl/models/batches.h"

static void batch_as_listed(const Constraints *constraints, size_t particle_count, unsigned *batch,
                            Pool *pool)
{
    unsigned *free_from = POOL_NEW(pool, unsigned, particle_count);
    for (size_t c = 0; c < constraints->count && !pool->failed; c++) {
        const Constraint *constraint = &constraints->items[c];
        for (int k = 0; k < constraint->size; k++)
            if (free_from[constraint->particle[k]] > batch[c])
                batch[c] = free_from[constraint->particle[k]];
        for (int k = 0; k < constraint->size; k++)
            free_from[constraint->particle[k]] = batch[c] + 1;
    }
}

// Each pass hands out 64 colors, a bit for each. The constraints that find none free wait for the next.
static void batch_by_color(const Constraints *constraints, size_t particle_count, unsigned *batch, Pool *pool)
{
    uint64_t *taken = POOL_NEW(pool, uint64_t, particle_count);
    unsigned *waiting = POOL_NEW(pool, unsigned, constraints->count);
    size_t count = pool->failed ? 0 : constraints->count;
    for (size_t c = 0; c < count; c++)
        waiting[c] = (unsigned)c;
    for (unsigned first_color = 0; count > 0; first_color += 64) {
        size_t left = 0;
        for (size_t w = 0; w < count; w++) {
            const Constraint *constraint = &constraints->items[waiting[w]];
            uint64_t unused = UINT64_MAX;
            for (int k = 0; k < constraint->size; k++)
                unused &= ~taken[constraint->particle[k]];
            for (int k = 0; k < constraint->size; k++)
                taken[constraint->particle[k]] |= unused & -unused;
            if (unused != 0)
                batch[waiting[w]] = first_color + (unsigned)__builtin_ctzll(unused);
            else
                waiting[left++] = waiting[w];
        }
        count = left;
        for (size_t w = 0; w < count; w++)
            for (int k = 0; k < constraints->items[waiting[w]].size; k++)
                taken[constraints->items[waiting[w]].particle[k]] = 0;
    }
}

Batches batches_of(const Constraints *constraints, size_t particle_count, Batching batching, Pool *pool)
{
    const size_t count = constraints->count;
    const Batches batches = {POOL_NEW(pool, unsigned, count), POOL_NEW(pool, unsigned, count)};
    unsigned *next = POOL_NEW(pool, unsigned, count + 1);
    if (batching == BATCHES_AS_LISTED)
        batch_as_listed(constraints, particle_count, batches.batch, pool);
    if (batching == BATCHES_BY_COLOR)
        batch_by_color(constraints, particle_count, batches.batch, pool);
    if (pool->failed)
        return batches;
    for (size_t c = 0; c < count; c++)
        next[batches.batch[c] + 1]++;
    for (size_t b = 1; b < count; b++)
        next[b] += next[b - 1];
    for (size_t c = 0; c < count; c++)
        batches.order[next[batches.batch[c]]++] = (unsigned)c;
    return batches;
}
