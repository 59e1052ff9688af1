#include "reference/cell_list.h"

#include "reference/surroundings.h"

#include <stdlib.h>

// Threads take the sorted particles in blocks, each of which has its own growing list.
enum { BLOCK = 512, MARKS = 64 };

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double))));
typedef uint64_t LaneBits __attribute__((vector_size(LANES * sizeof(uint64_t))));

// The wider registers change no result, since nothing is fused or reordered.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WITH_WIDE_REGISTERS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDE_REGISTERS
#endif

typedef struct {
    uint32_t *j;
    size_t used, capacity;
} BlockList;

struct CellListMemory {
    SortedCells sorted;
    BlockList *blocks;
    size_t count;
    Pool pool;
};
typedef struct CellListMemory Memory;

static size_t block_count(size_t count)
{
    return (count + BLOCK - 1) / BLOCK;
}

static bool prepare(Neighbors *neighbors, size_t count)
{
    if (neighbors->memory && neighbors->memory->count == count)
        return true;
    neighbors_free(neighbors);
    Memory *m = neighbors->memory = calloc(1, sizeof *m);
    if (!m)
        return false;
    neighbors->of = POOL_NEW(&m->pool, Neighborhood, count);
    m->blocks = POOL_NEW(&m->pool, BlockList, block_count(count));
    m->count = m->pool.failed ? 0 : count;
    return !m->pool.failed;
}

// Marks those in range with a bit each and lists them afterwards, which leaves few branches to mispredict.
WITH_WIDE_REGISTERS static uint32_t *list_in_range(const Surroundings *near, const Vec *x, uint32_t i,
                                                   double range, uint32_t *next)
{
    const double *xs = near->x[0], *ys = near->x[1], *zs = near->x[2];
    const uint32_t *index = near->index;
    for (size_t base = 0; base < near->count; base += MARKS) {
        const size_t end = base + MARKS < near->count ? base + MARKS : near->count;
        LaneBits found = {0}, bits = {1, 2, 4, 8};
        for (size_t k = base; k < end; k += LANES, bits <<= LANES) {
            const Lanes dx = *(const Lanes *)&xs[k] - x->e[0], dy = *(const Lanes *)&ys[k] - x->e[1],
                        dz = *(const Lanes *)&zs[k] - x->e[2];
            found |= bits & (LaneBits)(dx * dx + dy * dy + dz * dz < range * range);
        }
        for (uint64_t marks = found[0] | found[1] | found[2] | found[3]; marks != 0; marks &= marks - 1) {
            const uint32_t j = index[base + (size_t)__builtin_ctzll(marks)];
            *next = j;
            next += j != i;
        }
    }
    return next;
}

static bool list_block(Neighbors *neighbors, size_t block, double range, Surroundings *near, BlockList *list)
{
    const SortedCells *sorted = &neighbors->memory->sorted;
    const size_t first = block * BLOCK, limit = first + BLOCK < sorted->count ? first + BLOCK : sorted->count;
    list->used = 0;
    for (size_t slot = first, group_end = first; slot < limit; slot++) {
        if (slot == group_end)
            group_end = surroundings_gather(near, sorted, slot, limit, range);
        if (group_end == 0 ||
            !array_reserve(&list->j, &list->capacity, list->used + near->count + 1, sizeof *list->j))
            return false;
        uint32_t *own = list->j + list->used;
        const size_t count =
            (size_t)(list_in_range(near, &sorted->x[slot], sorted->index[slot], range, own) - own);
        neighbors->of[sorted->index[slot]].count = count;
        list->used += count;
    }
    // Only now has the list stopped moving.
    for (size_t slot = first, used = 0; slot < limit; slot++) {
        Neighborhood *own = &neighbors->of[sorted->index[slot]];
        own->j = list->j + used;
        used += own->count;
    }
    return true;
}

Status neighbors_find(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, double range,
                      Error *error)
{
    if (!prepare(neighbors, count) || !cells_sort(&neighbors->memory->sorted, box, x, count, range))
        return OUT_OF_MEMORY(error);
    BlockList *blocks = neighbors->memory->blocks;
    bool listed = true;
#pragma omp parallel reduction(&& : listed) if (count > WORTH_THREADS)
    {
        Surroundings near = {0};
#pragma omp for schedule(dynamic)
        for (size_t block = 0; block < block_count(count); block++) {
            BlockList list = blocks[block]; // a copy, so that threads do not share a cache line
            listed = list_block(neighbors, block, range, &near, &list) && listed;
            blocks[block] = list;
        }
        surroundings_free(&near);
    }
    return listed ? STATUS_OK : OUT_OF_MEMORY(error);
}

void neighbors_free(Neighbors *neighbors)
{
    Memory *m = neighbors->memory;
    if (m) {
        for (size_t block = 0; block < block_count(m->count); block++)
            free(m->blocks[block].j);
        sorted_cells_free(&m->sorted);
        pool_free(&m->pool);
        free(m);
    }
    *neighbors = (Neighbors){0};
}
