// The cells of the host's search. An axis with too many cells is folded onto a short table: far cells then
// share an entry, and the distance test tells their particles apart.
#pragma once

#include "core/box.h"

#include <stddef.h>

typedef struct {
    double lower, width, per_width;
    double period;         // 0 unless periodic
    int64_t cells;         // an axis without a period has its cell `cells / 2` at `lower`
    int64_t entries, mask; // cell c has table entry c & mask
} CellAxis;

typedef struct {
    CellAxis axes[3];
    size_t entries;
    Vec tilt; // xy, xz and yz of the images' shifts; the cells themselves are upright
} Cells;

typedef struct {
    Vec least, most;
} Bounds;

static inline Bounds widened(Bounds bounds, Vec x)
{
    for (int a = 0; a < 3; a++) {
        bounds.least.e[a] = x.e[a] < bounds.least.e[a] ? x.e[a] : bounds.least.e[a];
        bounds.most.e[a] = x.e[a] > bounds.most.e[a] ? x.e[a] : bounds.most.e[a];
    }
    return bounds;
}

// For a reduced box, and positions in its upright box.
Cells cells_plan(const Box *box, const Vec *x, size_t count, double range);

// The cell of a coordinate. It never decreases as x grows, and goes up to a period beyond a periodic axis'
// ends.
static inline int64_t cell_along(const CellAxis *axis, double x)
{
    const double cells = (double)axis->cells, scaled = (x - axis->lower) * axis->per_width;
    const double least = axis->period != 0 ? -cells : -cells / 2,
                 most = axis->period != 0 ? 2 * cells - 1 : cells / 2 - 1;
    const double clamped = scaled > least ? (scaled < most ? scaled : most) : least;
    const int64_t toward_zero = (int64_t)clamped;
    return toward_zero - ((double)toward_zero > clamped);
}

static inline size_t cells_entry(const Cells *cells, Vec x)
{
    int64_t entry = 0;
    for (int a = 2; a >= 0; a--) {
        const CellAxis *axis = &cells->axes[a];
        int64_t cell = cell_along(axis, x.e[a]);
        if (axis->period != 0) // rounding can reach the upper face
            cell = cell < 0 ? 0 : cell < axis->cells ? cell : axis->cells - 1;
        entry = entry * axis->entries + (cell & axis->mask);
    }
    return (size_t)entry;
}
