#include "search/cell_list.h"

#include "search/float_prefilter.h"
#include "search/unequal_pairs.h"
#include "util/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

// Threads take the sorted particles in blocks, each of which has its own growing list.
enum { BLOCK = 512 };

// A larger group shares the walk over the cells among more particles, but gives each more to test.
enum { LARGEST_GROUP = 8 };

typedef struct {
    uint32_t *j;
    size_t used, capacity;
} BlockList;

struct CellListMemory {
    SizeClasses classes;
    SortedCells sorted[MOST_SIZE_CLASSES];
    UnequalPairs unequal; // only if there are several classes
    BlockList *blocks;    // class after class
    atomic_bool failed;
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
    if (neighbors->memory && neighbors->memory->count == count && !neighbors->memory->pool.failed)
        return true;
    neighbors_free(neighbors);
    Memory *m = neighbors->memory = calloc(1, sizeof *m);
    if (!m)
        return false;
    neighbors->of = POOL_NEW(&m->pool, Neighborhood, count);
    m->blocks = POOL_NEW(&m->pool, BlockList, block_count(count) + MOST_SIZE_CLASSES);
    m->count = m->pool.failed ? 0 : count;
    return !m->pool.failed;
}

// Those of other classes.
static Neighborhood unequal_neighbors(const Memory *m, size_t i)
{
    const size_t *first = m->unequal.first;
    return m->classes.count > 1 ? (Neighborhood){m->unequal.partners + first[i], first[i + 1] - first[i]}
                                : (Neighborhood){0};
}

static bool list_block(Neighbors *neighbors, const SortedCells *sorted, size_t block, double range,
                       Candidates *near, FloatPrefilter *prefilter, BlockList *list)
{
    const size_t first = block * BLOCK, limit = first + BLOCK < sorted->count ? first + BLOCK : sorted->count;
    list->used = 0;
    for (size_t slot = first, group_end = first; slot < limit; slot++) {
        if (slot == group_end) {
            const Part slots = {slot, slot + LARGEST_GROUP < limit ? slot + LARGEST_GROUP : limit};
            group_end = candidates_gather(near, sorted, slots, sorted, range);
            if (group_end == 0 || !prefilter_fill(prefilter, sorted, near, slot, range))
                return false;
        }
        const Neighborhood unequal = unequal_neighbors(neighbors->memory, sorted->index[slot]);
        const size_t room = list->used + near->particles + 1 + unequal.count;
        if (room > list->capacity && !array_reserve(&list->j, &list->capacity, room, sizeof *list->j))
            return false;
        size_t count = prefilter_pick(prefilter, slot, list->j + list->used);
        FOR_EACH_NEIGHBOR (j, unequal)
            list->j[list->used + count++] = (uint32_t)j;
        neighbors->of[sorted->index[slot]].count = count;
        list->used += count;
    }
    // Pointers are set last, since the list may move while it grows.
    for (size_t slot = first, used = 0; slot < limit; slot++) {
        Neighborhood *own = &neighbors->of[sorted->index[slot]];
        own->j = list->j + used;
        used += own->count;
    }
    return true;
}

static void list_blocks(Neighbors *neighbors, size_t size_class, BlockList *lists, Part blocks)
{
    Memory *m = neighbors->memory;
    Candidates near = {0};
    FloatPrefilter prefilter = {0};
    for (size_t block = blocks.first; block < blocks.end; block++) {
        BlockList list = lists[block]; // a copy, so that threads do not share a cache line
        if (!list_block(neighbors, &m->sorted[size_class], block, m->classes.of[size_class].range, &near,
                        &prefilter, &list))
            m->failed = true;
        lists[block] = list;
    }
    free(near.runs);
    prefilter_free(&prefilter);
}

static bool sort_by_class(Memory *m, const Box *box, const Vec *x, Reach reach)
{
    if (!size_classes_find(&m->classes, reach, m->count, box->dimension))
        return false;
    for (size_t k = 0; k < m->classes.count; k++) {
        const SizeClass *own = &m->classes.of[k];
        if (!cells_sort(&m->sorted[k], box, x, own->members, own->count, own->range))
            return false;
    }
    return m->classes.count == 1 || unequal_pairs_find(&m->unequal, &m->classes, m->sorted, m->count, reach);
}

Status neighbors_find_sized(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, Reach reach,
                            Error *error)
{
    if (!prepare(neighbors, count) || !sort_by_class(neighbors->memory, box, x, reach))
        return OUT_OF_MEMORY(error);
    Memory *m = neighbors->memory;
    atomic_init(&m->failed, false);
    BlockList *lists = m->blocks;
    for (size_t k = 0; k < m->classes.count; k++) {
        const size_t members = m->classes.of[k].count, parts = parts_for(members),
                     blocks = block_count(members);
        FOR_EACH_PART(part, parts, list_blocks(neighbors, k, lists, part_of(blocks, part, parts)));
        lists += blocks;
    }
    return m->failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

Status neighbors_find(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, double range,
                      Error *error)
{
    return neighbors_find_sized(neighbors, box, x, count, (Reach){.cutoff = range}, error);
}

void neighbors_free(Neighbors *neighbors)
{
    Memory *m = neighbors->memory;
    if (m) {
        for (size_t block = 0; m->blocks && block < block_count(m->count) + MOST_SIZE_CLASSES; block++)
            free(m->blocks[block].j);
        for (size_t k = 0; k < MOST_SIZE_CLASSES; k++)
            sorted_cells_free(&m->sorted[k]);
        unequal_pairs_free(&m->unequal);
        free(m->classes.members);
        pool_free(&m->pool);
        free(m);
    }
    *neighbors = (Neighbors){0};
}
