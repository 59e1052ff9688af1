// Visits the cells near a point: layer by layer along z, row by row along y, and along x in runs of sorted
// particles that lie side by side in memory.
#pragma once

#include "cells.cl"

// The progress of a walk along y or z.
typedef struct {
    int cell, last;
    real from_edge; // from the point up to the cell's lower edge
    real width;     // of a cell; 0 if the span was cut to the table, where an entry stands for several cells
} AxisScan;

// Cells that follow each other along x are one run of sorted particles, up to a seam or a fold.
typedef struct {
    real3 x;
    real3 image, shift;             // the run's periodic image, and what that adds to its positions
    uint begin, end;                // the run
    real reach_squared, layer_left; // the second is the first minus the layer's squared distance
    AxisScan layers, rows, first_rows;
    real reach;
    real2 periods;       // along x and y, that are taken off the point before its cells are found
    int cell, last_cell; // along the row
    uint layer, row;     // where their table entries start
} Walk;

DEVICE AxisScan scan_over(int first, int last, real x, real width, int entries, int per_period)
{
    const bool cut = per_period == 0 && last - first >= entries;
    const AxisScan scan = {first, cut ? first + entries - 1 : last, cut ? 0 : (real)first * width - x,
                           cut ? 0 : width};
    return scan;
}

DEVICE void scan_next(AxisScan *scan)
{
    scan->cell++;
    scan->from_edge += scan->width;
}

// The outermost cells also hold whatever lies beyond the walls.
DEVICE real distance_to_cell(const AxisScan *scan, real least, real greatest)
{
    const real below = scan->cell > (int)least ? scan->from_edge : 0;
    const real above = scan->cell < (int)greatest ? -(scan->from_edge + scan->width) : 0;
    return fmax(fmax(below, above), 0);
}

// The table coordinate of a cell that may lie beyond a seam, and its periodic image along that axis.
DEVICE int fold(int cell, int per_period, int mask, real *image)
{
    *image = cell < 0 ? REAL(-1.0) : cell >= per_period ? REAL(1.0) : REAL(0.0);
    return (cell < 0 ? cell + per_period : cell >= per_period ? cell - per_period : cell) & mask;
}

DEVICE Walk walk_begin(const System *s, real3 x, real range)
{
    const Space *space = &s->space;
    // A few roundings further than the range, so that the distance test alone decides.
    const real reach = range + 12 * ROUNDOFF * (range + largest(x) + box_longest_period(&space->box));
    const int3 first = cell_of(s, x - reach);
    const int3 last = cell_of(s, x + reach);
    Walk walk;
    walk.x = x;
    walk.image = (real3)(0);
    walk.periods = (real2)(0);
    walk.reach = reach;
    walk.reach_squared = reach * reach;
    walk.first_rows =
        scan_over(first.y, last.y, x.y, space->cell_size.y, space->entries.y, space->cells_per_period.y);
    walk.layers =
        scan_over(first.z, last.z, x.z, space->cell_size.z, space->entries.z, space->cells_per_period.z);
    return walk;
}

// A tilt shifts the cells beyond a seam by `slant`. The point is shifted back instead, and wrapped again.
DEVICE real seen_through_seam(const System *s, int axis, real x, real slant, real *periods)
{
    *periods = slant == 0 ? 0 : box_periods_beyond(&s->space.box, axis, x - slant);
    return x - (slant + *periods * box_period(&s->space.box, axis));
}

DEVICE void walk_slant_layer(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    const real slant = box_slant(&space->box, walk->image).y;
    real periods;
    const real y = seen_through_seam(s, 1, walk->x.y, slant, &periods);
    walk->periods.y = periods;
    if (slant != 0)
        walk->rows = scan_over(cell_of(s, (real3)(y - walk->reach)).y, cell_of(s, (real3)(y + walk->reach)).y,
                               y, space->cell_size.y, space->entries.y, space->cells_per_period.y);
}

DEVICE void walk_enter_layer(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    const real dz = distance_to_cell(&walk->layers, space->least_cell.z, space->greatest_cell.z);
    real image;
    walk->layer =
        space->entries.y * fold(walk->layers.cell, space->cells_per_period.z, space->fold_mask.z, &image);
    walk->image.z = image;
    walk->layer_left = walk->reach_squared - dz * dz;
    walk->rows = walk->first_rows;
    if (GENERAL_BOUNDARIES)
        walk_slant_layer(s, walk);
}

// Trims the row to the sphere.
DEVICE void walk_enter_row(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    const real dy = distance_to_cell(&walk->rows, space->least_cell.y, space->greatest_cell.y);
    const real left = walk->layer_left - dy * dy;
    const real half_width = left * rsqrt(left); // NaN if the row misses the sphere, and then unused
    real image;
    const uint row = fold(walk->rows.cell, space->cells_per_period.y, space->fold_mask.y, &image);
    walk->image.y = GENERAL_BOUNDARIES ? image + walk->periods.y : image;
    walk->row = (walk->layer + row) * space->entries.x;
    real3 x = walk->x;
    if (GENERAL_BOUNDARIES) {
        real periods;
        x.x = seen_through_seam(s, 0, x.x, box_slant(&space->box, walk->image).x, &periods);
        walk->periods.x = periods;
    }
    walk->cell = cell_of(s, x - half_width).x;
    walk->last_cell = left > 0 ? cell_of(s, x + half_width).x : walk->cell - 1;
    if (space->cells_per_period.x == 0)
        walk->last_cell = min(walk->last_cell, walk->cell + space->entries.x - 1);
}

DEVICE bool walk_next_run(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    if (walk->cell > walk->last_cell)
        return false;
    real image;
    const int x = fold(walk->cell, space->cells_per_period.x, space->fold_mask.x, &image);
    const int cells = min(walk->last_cell - walk->cell + 1, space->entries.x - x);
    walk->image.x = GENERAL_BOUNDARIES ? image + walk->periods.x : image;
    walk->shift = box_shift(&space->box, walk->image);
    walk->begin = s->start[walk->row + x];
    walk->end = s->start[walk->row + x + cells];
    walk->cell += cells;
    return true;
}

// Runs the next statement for each batch of up to 32 sorted particles, from `base` on, that may be within
// `range` of x.
#define FOR_EACH_BATCH(base, walk, s, x, range)                                                           \
    for (Walk walk = walk_begin(s, x, range); (walk).layers.cell <= (walk).layers.last;                   \
         scan_next(&(walk).layers))                                                                       \
        for (walk_enter_layer(s, &(walk)); (walk).rows.cell <= (walk).rows.last; scan_next(&(walk).rows)) \
            for (walk_enter_row(s, &(walk)); walk_next_run(s, &(walk));)                                  \
                for (uint base = (walk).begin / 4 * 4; (base) < (walk).end; (base) += 32)
