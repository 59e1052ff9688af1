#include "search/cells.h"

#include "util/number.h"
#include "util/threads.h"

// Cells are this many times thinner along x, so that a row of them ends near where the search does.
#define X_REFINEMENT 4

#define OPEN_AXIS_CELLS (INT64_C(1) << 50)

static int64_t power_of_two_above(double value)
{
    int64_t power = 1;
    while ((double)power < value && power < OPEN_AXIS_CELLS)
        power *= 2;
    return power;
}

static CellAxis plan_axis(const Box *box, int a, double extent, double range)
{
    const double refinement = a == 0 ? X_REFINEMENT : 1;
    CellAxis axis = {.lower = box->origin.e[a]};
    if (box->periodic[a]) {
        axis.period = box_side(box, a);
        // Wider than any search's allowance for rounding, so that a search spans few cells.
        const double width = range + 64 * ROUNDOFF_DOUBLE * (axis.period + fabs(axis.lower));
        axis.cells = axis.entries = (int64_t)fmax(1, refinement * axis.period / width);
        axis.width = axis.period / (double)axis.cells;
        axis.mask = -1;
    } else {
        axis.width = range / refinement;
        axis.cells = OPEN_AXIS_CELLS;
        axis.entries = power_of_two_above(extent / axis.width + 1);
        axis.mask = axis.entries - 1;
    }
    axis.per_width = 1 / axis.width;
    return axis;
}

static Bounds bounds_of(const Vec *x, Part part)
{
    Bounds bounds = {x[0], x[0]};
    for (size_t i = part.first; i < part.end; i++)
        bounds = widened(bounds, x[i]);
    return bounds;
}

// Only an axis without a period needs it.
static Vec extent_of(const Box *box, const Vec *x, size_t count)
{
    if (count == 0 || (box->periodic[0] && box->periodic[1] && (box->periodic[2] || box->dimension == 2)))
        return vec(0, 0, 0);
    const size_t parts = parts_for(count);
    Bounds of[MOST_PARTS];
    FOR_EACH_PART(part, parts, of[part] = bounds_of(x, part_of(count, part, parts)));
    for (size_t part = 1; part < parts; part++)
        of[0] = widened(widened(of[0], of[part].least), of[part].most);
    return vec_sub(of[0].most, of[0].least);
}

Cells cells_plan(const Box *box, const Vec *x, size_t count, double range)
{
    const Vec extent = extent_of(box, x, count);
    Cells cells = {.tilt = box_tilt(box)};
    for (int a = 0; a < 3; a++)
        cells.axes[a] = plan_axis(box, a, extent.e[a], range);
    // The constant leaves a folded axis at least 16 entries, more than one search spans on a periodic axis.
    const double budget = 8 * (double)count + (box_has_seam(box) ? 32 * 32 * 32 : 64);
    for (;;) {
        double entries = 1;
        CellAxis *longest = &cells.axes[0];
        for (int a = 0; a < 3; a++) {
            entries *= (double)cells.axes[a].entries;
            if (cells.axes[a].entries > longest->entries)
                longest = &cells.axes[a];
        }
        if (entries <= budget) {
            cells.entries = (size_t)entries;
            return cells;
        }
        longest->entries = power_of_two_above((double)longest->entries) / 2;
        longest->mask = longest->entries - 1;
    }
}
