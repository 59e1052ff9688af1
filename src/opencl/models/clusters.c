// With a launch for each batch, a large body would cross the memory bus once per color. So it is cut into
// connected regions, and a work-group takes its region through all batches while that is in the cache. A
// constraint waits for a later launch if it joins two regions, or follows one that waits. Each particle thus
// meets its constraints in the sweep's order, and no bit of the result changes.
#include "opencl/models/clusters.h"

#include <string.h>

// With fewer regions than this, too many of the device's cores would idle.
enum { FEWEST_REGIONS = 16 };

// Regions are numbered from 1.
enum { NO_REGION = 0 };

typedef struct {
    const Constraint *items;
    size_t particle_count, size;
    const unsigned *batch;
    unsigned *waiting; // in the sweep's order
    size_t waiting_count, placed;
    SweepLayout layout;
} Dealer;

static void end_part(Partition *partition, size_t end)
{
    if (end > (partition->count > 0 ? partition->ends[partition->count - 1] : 0))
        partition->ends[partition->count++] = (unsigned)end;
}

static void add_to_cluster(Dealer *d, const unsigned *constraints, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        d->layout.order[d->placed++] = constraints[k];
        if (k + 1 == count || d->batch[constraints[k + 1]] != d->batch[constraints[k]])
            end_part(&d->layout.batches, d->placed);
    }
}

static void end_cluster(Dealer *d)
{
    end_part(&d->layout.clusters, d->layout.batches.count);
}

static void end_launch(Dealer *d)
{
    end_cluster(d);
    end_part(&d->layout.launches, d->layout.clusters.count);
}

// The waiting constraints by particle. Particle i has entries[k] for first[i] <= k < first[i + 1].
typedef struct {
    size_t *first;
    unsigned *entries;
} Incidence;

static Incidence incidence_of(const Dealer *d, Pool *pool)
{
    Incidence table = {POOL_NEW(pool, size_t, d->particle_count + 1), NULL};
    if (pool->failed)
        return table;
    for (size_t w = 0; w < d->waiting_count; w++)
        for (int k = 0; k < d->items[d->waiting[w]].size; k++)
            table.first[d->items[d->waiting[w]].particle[k]]++;
    for (size_t i = 1; i <= d->particle_count; i++)
        table.first[i] += table.first[i - 1];
    table.entries = POOL_NEW(pool, unsigned, table.first[d->particle_count]);
    for (size_t w = 0; w < d->waiting_count && table.entries; w++)
        for (int k = 0; k < d->items[d->waiting[w]].size; k++)
            table.entries[--table.first[d->items[d->waiting[w]].particle[k]]] = d->waiting[w];
    return table;
}

// Grows regions breadth first, and returns their number. A constraint within a region is counted by at least
// two of its particles, so twice the size bounds the count. A region that runs out of neighbors goes on
// elsewhere, so that small bodies share a work-group.
static unsigned grow_regions(const Dealer *d, const Incidence *table, unsigned *queue, unsigned *region)
{
    unsigned regions = 1;
    size_t counted = 0;
    for (size_t seed = 0; seed < d->particle_count; seed++) {
        if (region[seed] != NO_REGION)
            continue;
        size_t head = 0, tail = 0;
        for (queue[tail++] = (unsigned)seed; head < tail; head++) {
            const size_t i = queue[head], degree = table->first[i + 1] - table->first[i];
            if (counted > 0 && counted + degree > 2 * d->size) {
                counted = 0;
                regions++;
                if (head > 0)
                    break;
            }
            region[i] = regions;
            counted += degree;
            for (size_t e = table->first[i]; e < table->first[i + 1]; e++)
                for (int k = 0; k < d->items[table->entries[e]].size; k++) {
                    const unsigned j = d->items[table->entries[e]].particle[k];
                    if (region[j] == NO_REGION)
                        region[queue[tail++] = j] = regions;
                }
        }
        while (head < tail)
            region[queue[head++]] = NO_REGION;
    }
    return regions;
}

// The region that may project a constraint now. If none may, its particles leave their regions, so that all
// which follows waits too.
static unsigned claim(const Constraint *constraint, unsigned *region)
{
    unsigned common = region[constraint->particle[0]];
    for (int k = 1; k < constraint->size; k++)
        common = region[constraint->particle[k]] == common ? common : NO_REGION;
    for (int k = 0; k < constraint->size; k++)
        region[constraint->particle[k]] = common;
    return common;
}

// Makes one launch of regions, unless most constraints would have to wait, as in a listed sweep.
static bool launch_regions(Dealer *d, Pool *pool)
{
    const Incidence table = incidence_of(d, pool);
    unsigned *region = POOL_NEW(pool, unsigned, d->particle_count),
             *queue = POOL_NEW(pool, unsigned, d->particle_count),
             *owner = POOL_NEW(pool, unsigned, d->waiting_count),
             *sorted = POOL_NEW(pool, unsigned, d->waiting_count);
    if (!table.entries || pool->failed)
        return false;
    const size_t regions = grow_regions(d, &table, queue, region);
    size_t *ends = POOL_NEW(pool, size_t, regions + 2);
    if (pool->failed)
        return false;
    for (size_t w = 0; w < d->waiting_count; w++) {
        owner[w] = claim(&d->items[d->waiting[w]], region);
        ends[owner[w] + 1]++;
    }
    if (ends[NO_REGION + 1] > d->waiting_count / 2)
        return false;
    // A counting sort. Each region's start moves up as it fills, and so becomes its end.
    for (size_t r = 1; r <= regions; r++)
        ends[r] += ends[r - 1];
    for (size_t w = 0; w < d->waiting_count; w++)
        sorted[ends[owner[w]]++] = d->waiting[w];
    for (size_t r = 1; r <= regions; r++) {
        add_to_cluster(d, sorted + ends[r - 1], ends[r] - ends[r - 1]);
        end_cluster(d);
    }
    end_launch(d);
    d->waiting_count = ends[NO_REGION];
    memcpy(d->waiting, sorted, d->waiting_count * sizeof *sorted);
    return true;
}

// A large batch is a launch, in pieces. A chain has a batch for each link, so small ones share a cluster.
static void launch_batches(Dealer *d)
{
    const size_t piece = (d->size + 5) / 6;
    size_t shared = 0;
    for (size_t first = 0, end = 0; first < d->waiting_count; first = end) {
        while (end < d->waiting_count && d->batch[d->waiting[end]] == d->batch[d->waiting[first]])
            end++;
        const bool is_large = end - first > piece;
        shared += is_large ? d->size : end - first;
        if (shared > 2 * piece) {
            end_launch(d);
            shared = is_large ? d->size : end - first;
        }
        for (size_t k = first; k < end; k += piece) {
            add_to_cluster(d, d->waiting + k, end - k < piece ? end - k : piece);
            if (is_large)
                end_cluster(d);
        }
    }
    end_launch(d);
}

SweepLayout sweep_layout(const Constraints *constraints, size_t particle_count, Batching batching,
                         size_t size, Pool *pool)
{
    const size_t count = constraints->count;
    const Batches batches = batches_of(constraints, particle_count, batching, pool);
    Dealer d = {.items = constraints->items,
                .particle_count = particle_count,
                .size = size,
                .batch = batches.batch,
                .waiting = batches.order,
                .waiting_count = count,
                .layout = {POOL_NEW(pool, unsigned, count),
                           {POOL_NEW(pool, unsigned, count), 0},
                           {POOL_NEW(pool, unsigned, count), 0},
                           {POOL_NEW(pool, unsigned, count), 0}}};
    bool goes_on = batching != ONE_BATCH && count >= FEWEST_REGIONS * size;
    while (goes_on && !pool->failed && d.waiting_count > 0) {
        Pool scratch = {0};
        goes_on = launch_regions(&d, &scratch);
        pool->failed = scratch.failed;
        pool_free(&scratch);
    }
    if (!pool->failed)
        launch_batches(&d);
    return d.layout;
}
