#include "reference/surroundings.h"

#include "base/number.h"

#include <stdlib.h>

// A larger group shares the walk over the cells among more particles, but gives each more to test.
enum { LARGEST_GROUP = 8, LONGEST_GROUP_IN_RANGES = 6 };

typedef struct {
    Vec least, most;
} Bounds;

typedef struct {
    int64_t first, last;
} Span;

// A cell that may lie beyond a seam.
typedef struct {
    int64_t cell, entry;
    double shift;
} CellImage;

// On a folded periodic axis, a search must not come round to the same entry again.
static double longest_extent(const CellAxis *axis, double range, double wanted)
{
    const bool folded = axis->period != 0 && axis->entries < axis->cells;
    return folded ? fmin(wanted, (double)(axis->entries - 12) * axis->width - 2 * range) : wanted;
}

static size_t form_group(const SortedCells *sorted, size_t first, size_t limit, double range, Bounds *bounds)
{
    const CellAxis *axes = sorted->cells.axes;
    const Vec longest =
        vec(longest_extent(&axes[0], range, LONGEST_GROUP_IN_RANGES * range), 1.5 * range, 1.5 * range);
    *bounds = (Bounds){sorted->x[first], sorted->x[first]};
    size_t end = first + 1;
    for (; end < limit && end - first < LARGEST_GROUP; end++) {
        Bounds wider;
        bool fits = true;
        for (int a = 0; a < 3; a++) {
            const double x = sorted->x[end].e[a];
            wider.least.e[a] = x < bounds->least.e[a] ? x : bounds->least.e[a];
            wider.most.e[a] = x < bounds->most.e[a] ? bounds->most.e[a] : x;
            fits &= wider.most.e[a] - wider.least.e[a] <= longest.e[a];
        }
        if (!fits)
            break;
        *bounds = wider;
    }
    return end;
}

static Span span_along(const CellAxis *axis, double least, double most, double range)
{
    // A few roundings further than the range, so that the distance test alone decides.
    const double reach =
        range + 8 * ROUNDOFF_DOUBLE * (range + fabs(least) + fabs(axis->lower) + axis->period);
    Span span = {cell_along(axis, least - reach), cell_along(axis, most + reach)};
    if (axis->period == 0 && span.last - span.first >= axis->entries)
        span.last = span.first + axis->entries - 1;
    return span;
}

static CellImage image_of(const CellAxis *axis, int64_t cell)
{
    const int64_t periods = axis->period == 0 ? 0 : (cell >= axis->cells) - (cell < 0);
    cell -= periods * axis->cells;
    return (CellImage){cell, cell & axis->mask, (double)periods * axis->period};
}

static bool make_room(Surroundings *near, size_t needed)
{
    if (needed <= near->capacity)
        return true;
    size_t capacity = near->capacity;
    bool grown = array_reserve(&near->index, &capacity, needed, sizeof *near->index);
    for (int a = 0; a < 3 && grown; a++)
        grown = array_reserve((void *)&near->x[a], &(size_t){0}, capacity, sizeof(double));
    near->capacity = grown ? capacity : 0;
    return grown;
}

static bool add_run(Surroundings *near, const SortedCells *sorted, size_t first, size_t end, Vec shift)
{
    if (!make_room(near, near->count + (end - first) + LANES))
        return false;
    double *x = near->x[0], *y = near->x[1], *z = near->x[2];
    size_t count = near->count;
    for (size_t slot = first; slot < end; slot++, count++) {
        const Vec image = vec_add(sorted->x[slot], shift);
        x[count] = image.e[0];
        y[count] = image.e[1];
        z[count] = image.e[2];
        near->index[count] = sorted->index[slot];
    }
    near->count = count;
    return true;
}

// Cells that follow each other along x are one run of slots, up to a seam or a fold.
static bool add_row(Surroundings *near, const SortedCells *sorted, Span span, CellImage y, CellImage z)
{
    const CellAxis *axes = sorted->cells.axes;
    const uint32_t *start = sorted->start + (z.entry * axes[1].entries + y.entry) * axes[0].entries;
    for (int64_t cell = span.first; cell <= span.last;) {
        const CellImage x = image_of(&axes[0], cell);
        int64_t run = span.last - cell + 1;
        run = run < axes[0].entries - x.entry ? run : axes[0].entries - x.entry;
        run = run < axes[0].cells - x.cell ? run : axes[0].cells - x.cell;
        if (!add_run(near, sorted, start[x.entry], start[x.entry + run], vec(x.shift, y.shift, z.shift)))
            return false;
        cell += run;
    }
    return true;
}

size_t surroundings_gather(Surroundings *near, const SortedCells *sorted, size_t first, size_t limit,
                           double range)
{
    const CellAxis *axes = sorted->cells.axes;
    Bounds bounds;
    const size_t end = form_group(sorted, first, limit, range, &bounds);
    Span spans[3];
    for (int a = 0; a < 3; a++)
        spans[a] = span_along(&axes[a], bounds.least.e[a], bounds.most.e[a], range);
    near->count = 0;
    if (!make_room(near, LANES))
        return 0;
    for (int64_t z = spans[2].first; z <= spans[2].last; z++)
        for (int64_t y = spans[1].first; y <= spans[1].last; y++)
            if (!add_row(near, sorted, spans[0], image_of(&axes[1], y), image_of(&axes[2], z)))
                return 0;
    for (size_t k = near->count; k % LANES != 0; k++)
        near->x[0][k] = near->x[1][k] = near->x[2][k] = (double)NAN;
    return end;
}

void surroundings_free(Surroundings *near)
{
    for (int a = 0; a < 3; a++)
        free(near->x[a]);
    free(near->index);
    *near = (Surroundings){0};
}
