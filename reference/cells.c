#include "reference/cells.h"

#include "base/number.h"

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
        axis.period = box->size.e[a];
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

Cells cells_plan(const Box *box, const Vec *x, size_t count, double range)
{
    Cells cells;
    for (int a = 0; a < 3; a++) {
        double least = count > 0 ? x[0].e[a] : 0, most = least;
        const size_t measured = box->periodic[a] ? 0 : count;
#pragma omp parallel for reduction(min : least) reduction(max : most) if (measured > WORTH_THREADS)
        for (size_t i = 0; i < measured; i++) {
            least = x[i].e[a] < least ? x[i].e[a] : least;
            most = x[i].e[a] > most ? x[i].e[a] : most;
        }
        cells.axes[a] = plan_axis(box, a, most - least, range);
    }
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
