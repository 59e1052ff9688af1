#include "search/candidates.h"

#include "util/number.h"

typedef struct {
    int64_t first, last;
} Span;

// A cell that may lie beyond a seam.
typedef struct {
    int64_t cell, entry;
    double periods;
} CellImage;

// On a folded periodic axis, a search must not come round to the same entry again.
static double longest_extent(const CellAxis *axis, double range, double wanted)
{
    const bool folded = axis->period != 0 && axis->entries < axis->cells;
    return folded ? fmin(wanted, (double)(axis->entries - 12) * axis->width - 2 * range) : wanted;
}

static size_t form_group(const SortedCells *sorted, Part slots, const CellAxis *axes, double range,
                         Bounds *bounds)
{
    const size_t first = slots.first;
    const Vec longest =
        vec(longest_extent(&axes[0], range, LONGEST_GROUP_IN_RANGES * range), 1.5 * range, 1.5 * range);
    *bounds = (Bounds){sorted_position(sorted, first), sorted_position(sorted, first)};
    size_t end = first + 1;
    for (; end < slots.end; end++) {
        const Bounds wider = widened(*bounds, sorted_position(sorted, end));
        bool fits = true;
        for (int a = 0; a < 3; a++)
            fits &= wider.most.e[a] - wider.least.e[a] <= longest.e[a];
        if (!fits)
            break;
        *bounds = wider;
    }
    return end;
}

// The cells along axis `a` that are in range of the bounds, once they are moved by `offset`.
static Span span_along(const CellAxis *axis, Bounds bounds, int a, double offset, double range)
{
    const double least = bounds.least.e[a] - offset, most = bounds.most.e[a] - offset;
    // A few roundings further than the range, so that the distance test alone decides.
    const double reach =
        range + 8 * ROUNDOFF_DOUBLE * (range + fabs(least) + fabs(offset) + fabs(axis->lower) + axis->period);
    Span span = {cell_along(axis, least - reach), cell_along(axis, most + reach)};
    if (axis->period == 0 && span.last - span.first >= axis->entries)
        span.last = span.first + axis->entries - 1;
    return span;
}

static CellImage image_of(const CellAxis *axis, int64_t cell)
{
    const int64_t periods = axis->period == 0 ? 0 : (cell >= axis->cells) - (cell < 0);
    cell -= periods * axis->cells;
    return (CellImage){cell, cell & axis->mask, (double)periods};
}

static bool add_run(Candidates *near, SlotRun run)
{
    if (run.first == run.end)
        return true;
    if (near->run_count == near->capacity &&
        !array_reserve(&near->runs, &near->capacity, near->run_count + 1, sizeof run))
        return false;
    near->runs[near->run_count++] = run;
    near->particles += run.end - run.first;
    return true;
}

// Cells that follow each other along x are one run of slots, up to a seam or a fold.
static bool add_row(Candidates *near, const SortedCells *sorted, Span span, CellImage y, CellImage z,
                    Vec row_shift)
{
    const CellAxis *axes = sorted->cells.axes;
    const uint32_t *start = sorted->start + (z.entry * axes[1].entries + y.entry) * axes[0].entries;
    for (int64_t cell = span.first; cell <= span.last;) {
        const CellImage x = image_of(&axes[0], cell);
        int64_t run = span.last - cell + 1;
        run = run < axes[0].entries - x.entry ? run : axes[0].entries - x.entry;
        run = run < axes[0].cells - x.cell ? run : axes[0].cells - x.cell;
        const Vec shift = vec_add(row_shift, vec(x.periods * axes[0].period, 0, 0));
        if (!add_run(near, (SlotRun){start[x.entry], start[x.entry + run], shift}))
            return false;
        cell += run;
    }
    return true;
}

size_t candidates_gather(Candidates *near, const SortedCells *members, Part slots, const SortedCells *sorted,
                         double range)
{
    const CellAxis *axes = sorted->cells.axes;
    Bounds bounds;
    const size_t end = form_group(members, slots, axes, range, &bounds);
    near->group = bounds;
    const Vec tilt = sorted->cells.tilt;
    Span spans[3];
    for (int a = 0; a < 3; a++)
        spans[a] = span_along(&axes[a], bounds, a, 0, range);
    near->run_count = near->particles = 0;
    for (int64_t layer = spans[2].first; layer <= spans[2].last; layer++) {
        // Beyond a seam of a tilted box, the cells of the earlier axes are offset.
        const CellImage z = image_of(&axes[2], layer);
        const double dy = z.periods * tilt.e[2];
        const Span rows = dy == 0 ? spans[1] : span_along(&axes[1], bounds, 1, dy, range);
        for (int64_t row = rows.first; row <= rows.last; row++) {
            const CellImage y = image_of(&axes[1], row);
            double dx = y.periods * tilt.e[0] + z.periods * tilt.e[1];
            if (axes[0].period != 0 && fabs(dx) > axes[0].period / 2)
                dx -= copysign(axes[0].period, dx);
            const Span cells = dx == 0 ? spans[0] : span_along(&axes[0], bounds, 0, dx, range);
            if (!add_row(near, sorted, cells, y, z,
                         vec(dx, dy + y.periods * axes[1].period, z.periods * axes[2].period)))
                return 0;
        }
    }
    return end;
}
