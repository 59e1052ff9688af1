#include "reference/cell_list.h"

#include "base/number.h"
#include "base/pool.h"
#include "reference/cells.h"

#include <stdlib.h>
#include <string.h>

// Threads take the sorted particles in blocks, each of which has its own growing list.
enum { BLOCK = 512 };

// Distances are computed this many at a time, in the vector registers that every processor has.
enum { LANES = 2 };
typedef double Lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double))));

typedef struct {
    uint32_t *j;
    size_t used, capacity;
    bool failed;
} BlockList;

struct CellListMemory {
    Pool pool; // arrays with one item per particle or block
    size_t count;
    uint32_t *entry, *ticket;   // a particle's table entry, and its order of arrival there
    uint32_t *arrivals, *index; // the particle in each slot, before and after ranking
    double *x[3];               // sorted, an array per axis
    BlockList *blocks;
    uint32_t *start; // the first sorted slot of each entry
    size_t start_capacity;
    Cells cells;
    double range;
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
    m->entry = POOL_NEW(&m->pool, uint32_t, count);
    m->index = POOL_NEW(&m->pool, uint32_t, count + LANES);
    m->ticket = POOL_NEW(&m->pool, uint32_t, count);
    m->arrivals = POOL_NEW(&m->pool, uint32_t, count);
    for (int axis = 0; axis < 3; axis++)
        m->x[axis] = POOL_NEW(&m->pool, double, count + LANES);
    m->blocks = POOL_NEW(&m->pool, BlockList, block_count(count));
    m->count = m->pool.failed ? 0 : count;
    return !m->pool.failed;
}

// Turns the counts in start[1...] into running sums, in parts that threads share.
static void accumulate_starts(Memory *m)
{
    enum { PARTS = 256 };
    const size_t entries = m->cells.entries, parts = m->count > WORTH_THREADS ? PARTS : 1;
    uint32_t *counts = m->start + 1, before[PARTS + 1];
    before[0] = 0;
#pragma omp parallel for if (parts > 1)
    for (size_t part = 0; part < parts; part++) {
        uint32_t sum = 0;
        for (size_t entry = entries * part / parts; entry < entries * (part + 1) / parts; entry++)
            counts[entry] = sum += counts[entry];
        before[part + 1] = sum;
    }
    for (size_t part = 0; part < parts; part++)
        before[part + 1] += before[part];
#pragma omp parallel for if (parts > 1)
    for (size_t part = 1; part < parts; part++)
        for (size_t entry = entries * part / parts; entry < entries * (part + 1) / parts; entry++)
            counts[entry] += before[part];
}

static void sort_by_cell(Memory *m, const Vec *x)
{
    const bool shared = m->count > WORTH_THREADS;
#pragma omp parallel for simd if (parallel : shared)
    for (size_t entry = 0; entry <= m->cells.entries; entry++)
        m->start[entry] = 0;
#pragma omp parallel for if (shared)
    for (size_t i = 0; i < m->count; i++) {
        m->entry[i] = (uint32_t)cells_entry(&m->cells, x[i]);
#pragma omp atomic capture
        m->ticket[i] = m->start[m->entry[i] + 1]++;
    }
    accumulate_starts(m);
#pragma omp parallel for if (shared)
    for (size_t i = 0; i < m->count; i++)
        m->arrivals[m->start[m->entry[i]] + m->ticket[i]] = (uint32_t)i;
        // Tickets depend on the threads' timing, so an entry's particles are ranked by index instead.
#pragma omp parallel for if (shared)
    for (size_t i = 0; i < m->count; i++) {
        const uint32_t *range = &m->start[m->entry[i]];
        size_t slot = range[0];
        for (size_t k = range[0]; k < range[1]; k++)
            slot += m->arrivals[k] < i;
        m->index[slot] = (uint32_t)i;
        for (int axis = 0; axis < 3; axis++)
            m->x[axis][slot] = x[i].e[axis];
    }
}

typedef struct {
    int64_t first, last;
} Span;

static Span span_along(const CellAxis *axis, double x, double reach)
{
    Span span = {cell_along(axis, x - reach), cell_along(axis, x + reach)};
    if (axis->period == 0 && span.last - span.first >= axis->entries)
        span.last = span.first + axis->entries - 1;
    return span;
}

// A cell that may lie beyond a seam.
typedef struct {
    int64_t cell, entry;
    double shift;
} CellImage;

static CellImage image_of(const CellAxis *axis, int64_t cell)
{
    const int64_t periods = axis->period == 0 ? 0 : (cell >= axis->cells) - (cell < 0);
    cell -= periods * axis->cells;
    return (CellImage){cell, cell & axis->mask, (double)periods * axis->period};
}

// A lower bound on the distance from x to what the cell holds. A folded entry holds other cells too, which a
// span that was cut short stands for.
static double distance_to_cell(const CellAxis *axis, Span span, int64_t cell, double x)
{
    if (axis->period == 0 && span.last - span.first + 1 == axis->entries)
        return 0;
    const double lower = axis->lower + (double)cell * axis->width;
    const double below = cell == span.first ? 0 : lower - x,
                 above = cell == span.last ? 0 : x - (lower + axis->width);
    return below > 0 ? below : above > 0 ? above : 0;
}

static Vec sorted_position(const Memory *m, size_t slot)
{
    return vec(m->x[0][slot], m->x[1][slot], m->x[2][slot]);
}

// Writes every candidate down, and keeps those in range: there is no branch to mispredict.
static inline void scan_slots(const Memory *m, size_t own, Vec shift, size_t first, size_t end,
                              BlockList *list)
{
    const size_t room = list->used + (end - first) + LANES;
    if (room > list->capacity && !array_reserve(&list->j, &list->capacity, room, sizeof *list->j)) {
        list->failed = true;
        return;
    }
    const Vec x = sorted_position(m, own);
    const double limit = m->range * m->range, *xs = m->x[0], *ys = m->x[1], *zs = m->x[2];
    const uint32_t *index = m->index;
    uint32_t *next = list->j + list->used;
    for (size_t slot = first; slot < end; slot += LANES) {
        const Lanes dx = x.e[0] - *(const Lanes *)&xs[slot] - shift.e[0];
        const Lanes dy = x.e[1] - *(const Lanes *)&ys[slot] - shift.e[1];
        const Lanes dz = x.e[2] - *(const Lanes *)&zs[slot] - shift.e[2];
        const Lanes squared = dx * dx + dy * dy + dz * dz;
        for (size_t lane = 0; lane < LANES; lane++) {
            *next = index[slot + lane];
            next += (squared[lane] < limit) & (slot + lane != own) & (slot + lane < end);
        }
    }
    list->used = (size_t)(next - list->j);
}

// Cells that follow each other along x are one run of sorted slots, up to a seam or a fold.
static void scan_row(const Memory *m, size_t own, CellImage y, CellImage z, double reach, BlockList *list)
{
    const CellAxis *axes = m->cells.axes;
    const uint32_t *start = m->start + (z.entry * axes[1].entries + y.entry) * axes[0].entries;
    const Span span = span_along(&axes[0], m->x[0][own], reach);
    for (int64_t cell = span.first; cell <= span.last;) {
        const CellImage x = image_of(&axes[0], cell);
        int64_t run = span.last - cell + 1;
        run = run < axes[0].entries - x.entry ? run : axes[0].entries - x.entry;
        run = run < axes[0].cells - x.cell ? run : axes[0].cells - x.cell;
        scan_slots(m, own, vec(x.shift, y.shift, z.shift), start[x.entry], start[x.entry + run], list);
        cell += run;
    }
}

static void scan_surroundings(const Memory *m, size_t own, BlockList *list)
{
    const CellAxis *axes = m->cells.axes;
    const Vec x = sorted_position(m, own);
    // Cells are searched a few roundings further than the range, so that the distance test alone decides.
    double scale = m->range;
    for (int a = 0; a < 3; a++)
        scale += fabs(x.e[a]) + fabs(axes[a].lower) + axes[a].period;
    const double reach = m->range + 8 * ROUNDOFF_DOUBLE * scale;
    const Span ys = span_along(&axes[1], x.e[1], reach), zs = span_along(&axes[2], x.e[2], reach);
    for (int64_t cz = zs.first; cz <= zs.last; cz++) {
        const double dz = distance_to_cell(&axes[2], zs, cz, x.e[2]);
        for (int64_t cy = ys.first; cy <= ys.last; cy++) {
            const double dy = distance_to_cell(&axes[1], ys, cy, x.e[1]);
            const double left = reach * reach - dy * dy - dz * dz;
            if (left > 0)
                scan_row(m, own, image_of(&axes[1], cy), image_of(&axes[2], cz), sqrt(left), list);
        }
    }
}

static bool list_block(Neighbors *neighbors, size_t block)
{
    const Memory *m = neighbors->memory;
    BlockList list = m->blocks[block]; // a copy, so that threads do not share a cache line
    const size_t first = block * BLOCK, end = first + BLOCK < m->count ? first + BLOCK : m->count;
    size_t starts[BLOCK + 1];
    list.used = 0;
    list.failed = !array_reserve(&list.j, &list.capacity, 1, sizeof *list.j);
    for (size_t slot = first; slot < end; slot++) {
        starts[slot - first] = list.used;
        scan_surroundings(m, slot, &list);
        starts[slot - first + 1] = list.used;
    }
    for (size_t slot = first; slot < end && !list.failed; slot++) {
        const size_t *own = &starts[slot - first];
        neighbors->of[m->index[slot]] = (Neighborhood){list.j + own[0], own[1] - own[0]};
    }
    m->blocks[block] = list;
    return !list.failed;
}

Status neighbors_find(Neighbors *neighbors, const Box *box, const Vec *x, size_t count, double range,
                      Error *error)
{
    if (!prepare(neighbors, count))
        return OUT_OF_MEMORY(error);
    Memory *m = neighbors->memory;
    m->range = range;
    m->cells = cells_plan(box, x, count, range);
    if (m->cells.entries > UINT32_MAX - 2 ||
        !array_reserve(&m->start, &m->start_capacity, m->cells.entries + 2, sizeof *m->start))
        return OUT_OF_MEMORY(error);
    sort_by_cell(m, x);
    bool listed = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : listed) if (count > WORTH_THREADS)
    for (size_t block = 0; block < block_count(count); block++)
        listed = list_block(neighbors, block) && listed;
    return listed ? STATUS_OK : OUT_OF_MEMORY(error);
}

void neighbors_free(Neighbors *neighbors)
{
    Memory *m = neighbors->memory;
    if (m) {
        for (size_t block = 0; block < block_count(m->count); block++)
            free(m->blocks[block].j);
        pool_free(&m->pool);
        free(m->start);
        free(m);
    }
    *neighbors = (Neighbors){0};
}
