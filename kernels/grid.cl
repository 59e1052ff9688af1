// Cells, and the walk over the sorted particles near a point.
#pragma once

#include "space.cl"

// Never decreases as x grows, so a span of coordinates maps onto a span of cells. NaN gets a valid cell.
DEVICE int3 cell_of(const System *s, float3 x)
{
    const float3 cell = floor(x * s->space.per_cell_size.xyz);
    return convert_int3(fmin(fmax(cell, s->space.least_cell.xyz), s->space.greatest_cell.xyz));
}

// Enters a wrapped particle in the table.
DEVICE void bin(const System *s, uint i, float3 x)
{
    const int3 per_period = s->space.cells_per_period.xyz;
    int3 cell = cell_of(s, x);
    // Just under the upper face, the product can round up to the next period.
    cell = per_period > 0 ? clamp(cell, (int3)(0), max(per_period - 1, 0)) : cell;
    const uint3 at = as_uint3(cell & s->space.fold_mask.xyz);
    const uint entry = (at.z * s->space.entries.y + at.y) * s->space.entries.x + at.x;
    s->entry[i] = entry;
    s->ticket[i] = atomic_inc(&s->population[entry]);
}

// Cells that follow each other along x are one run of sorted particles, up to a seam or a fold.
typedef struct {
    uint begin, end; // the run
    float3 shift;    // of its periodic image
    float3 x;
    float reach_squared;
    int3 own, first, last, cell;
    float3 trim; // 0 on an axis whose span was cut to the table, where an entry stands for several cells
    uint row;
} Walk;

DEVICE Walk walk_begin(const System *s, float3 x, float range)
{
    Walk walk;
    // A few roundings further than the range, so that the distance test alone decides.
    const float reach = range + 8.0F * ROUNDOFF * (range + largest(x) + s->space.longest_period);
    walk.x = x;
    walk.reach_squared = reach * reach;
    walk.own = cell_of(s, x);
    walk.first = cell_of(s, x - reach);
    walk.last = cell_of(s, x + reach);
    const int3 whole_table = walk.first + s->space.entries.xyz - 1;
    const int3 cut = (s->space.cells_per_period.xyz == 0) & (walk.last > whole_table);
    walk.last = cut ? whole_table : walk.last;
    walk.trim = cut ? (float3)(0.0F) : (float3)(1.0F);
    walk.cell = walk.first;
    return walk;
}

DEVICE float distance_to_cell(int cell, int own, float x, float size)
{
    const float below = (float)cell * size - x;
    const float above = x - (float)(cell + 1) * size;
    return cell == own ? 0.0F : fmax(cell > own ? below : above, 0.0F);
}

// Which period a cell lies in: -1, 0 or 1.
DEVICE int periods_out(int cell, int per_period)
{
    return (cell >= per_period) - (cell < 0);
}

// Trims the row at the walk's y and z to the sphere.
DEVICE void walk_enter_row(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    const float dy =
        walk->trim.y * distance_to_cell(walk->cell.y, walk->own.y, walk->x.y, space->cell_size.y);
    const float dz =
        walk->trim.z * distance_to_cell(walk->cell.z, walk->own.z, walk->x.z, space->cell_size.z);
    const float left = walk->reach_squared - dy * dy - dz * dz;
    const float half_width = sqrt(fmax(left, 0.0F));
    walk->cell.x = cell_of(s, walk->x - half_width).x;
    walk->last.x = left > 0.0F ? cell_of(s, walk->x + half_width).x : walk->cell.x - 1;
    if (space->cells_per_period.x == 0)
        walk->last.x = min(walk->last.x, walk->cell.x + space->entries.x - 1);

    const int periods_y = periods_out(walk->cell.y, space->cells_per_period.y);
    const int periods_z = periods_out(walk->cell.z, space->cells_per_period.z);
    const uint y = (walk->cell.y - periods_y * space->cells_per_period.y) & space->fold_mask.y;
    const uint z = (walk->cell.z - periods_z * space->cells_per_period.z) & space->fold_mask.z;
    walk->shift.y = (float)periods_y * space->period.y;
    walk->shift.z = (float)periods_z * space->period.z;
    walk->row = (z * space->entries.y + y) * space->entries.x;
}

DEVICE bool walk_next_run(const System *s, Walk *walk)
{
    const Space *space = &s->space;
    if (walk->cell.x > walk->last.x)
        return false;
    const int periods_x = periods_out(walk->cell.x, space->cells_per_period.x);
    const int x = (walk->cell.x - periods_x * space->cells_per_period.x) & space->fold_mask.x;
    const int cells = min(walk->last.x - walk->cell.x + 1, space->entries.x - x);
    walk->shift.x = (float)periods_x * space->period.x;
    walk->begin = s->start[walk->row + x];
    walk->end = s->start[walk->row + x + cells];
    walk->cell.x += cells;
    return true;
}

// Runs the next statement for each sorted particle j that may be within `range` of x, x's own included.
#define FOR_EACH_CANDIDATE(j, walk, s, x, range)                                               \
    for (Walk walk = walk_begin(s, x, range); (walk).cell.z <= (walk).last.z; (walk).cell.z++) \
        for ((walk).cell.y = (walk).first.y; (walk).cell.y <= (walk).last.y; (walk).cell.y++)  \
            for (walk_enter_row(s, &(walk)); walk_next_run(s, &(walk));)                       \
                for (uint j = (walk).begin; (j) < (walk).end; (j)++)

// r_ij. In this order of operations r_ji is its exact opposite, so two particles agree on being neighbors.
DEVICE float3 walk_separation(const Walk *walk, float3 other)
{
    return (walk->x - other) - walk->shift;
}
