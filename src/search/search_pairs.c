#include "search/search_pairs.h"

#include "search/cell_list.h"
#include "util/threads.h"

// The search may have found more than was asked for.
static bool is_in_reach(const Search *search, Reach reach, size_t i, size_t j)
{
    const Vec *x = search->particles->x;
    return !reach.radius ||
           box_distance(search->box, x[i], x[j]) < reach.radius[i] + reach.radius[j] + reach.gap;
}

static uint32_t count_in_reach(const Search *search, Reach reach, size_t i, Neighborhood near)
{
    uint32_t count = 0;
    FOR_EACH_NEIGHBOR (j, near)
        count += is_in_reach(search, reach, i, j);
    return count;
}

static void list_in_reach(const Search *search, Reach reach, size_t i, Neighborhood near, Neighbor *next)
{
    const Vec *x = search->particles->x;
    FOR_EACH_NEIGHBOR (j, near)
        if (is_in_reach(search, reach, i, j))
            *next++ = (Neighbor){(uint32_t)j, box_distance(search->box, x[i], x[j])};
}

static Status list_pairs(const Search *search, Reach reach, const Neighbors *neighbors, PairList *pairs,
                         Error *error)
{
    const size_t count = search->particles->count;
    Pool pool = {0};
    uint32_t *counts = POOL_NEW(&pool, uint32_t, count);
    if (!counts)
        return OUT_OF_MEMORY(error);
    FOR_EACH_PARTICLE(i, count, counts[i] = count_in_reach(search, reach, i, neighbors->of[i]));
    const Status status = pairs_create(pairs, counts, count, error);
    pool_free(&pool);
    TRY(status);
    FOR_EACH_PARTICLE(i, count,
                      list_in_reach(search, reach, i, neighbors->of[i], pairs->neighbors + pairs->first[i]));
    pairs_sort(pairs);
    return STATUS_OK;
}

Status search_touching(const Search *search, const double *radius, double gap, PairList *pairs, Error *error)
{
    const Reach reach = {radius, gap, search->cutoff};
    const Particles *particles = search->particles;
    Neighbors neighbors = {0};
    Status status =
        neighbors_find_sized(&neighbors, search->box, particles->x, particles->count, reach, error);
    if (status == STATUS_OK)
        status = list_pairs(search, reach, &neighbors, pairs, error);
    neighbors_free(&neighbors);
    return status;
}

Status search_pairs(const Search *search, PairList *pairs, Error *error)
{
    return search_touching(search, NULL, 0, pairs, error);
}
