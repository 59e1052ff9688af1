// The cell table: which entry a position belongs to.
#pragma once

#include "seams_and_walls.cl"

// Never decreases as x grows, so a span of coordinates maps onto a span of cells. NaN gets a valid cell.
DEVICE int3 cell_of(const System *s, real3 x)
{
    const real3 cell = x * s->space.per_cell_size.xyz;
    return convert_int3(floor(fmin(fmax(cell, s->space.least_cell.xyz), s->space.greatest_cell.xyz)));
}

DEVICE void bin_from(const System *s, uint first_entry, uint i, real3 x)
{
    const int3 per_period = s->space.cells_per_period.xyz;
    int3 cell = cell_of(s, x);
    // Just under the upper face, the product can round up to the next period.
    cell = per_period > 0 ? clamp(cell, (int3)(0), max(per_period - 1, 0)) : cell;
    const uint3 at = as_uint3(cell & s->space.fold_mask.xyz);
    const uint entry = first_entry + (at.z * s->space.entries.y + at.y) * s->space.entries.x + at.x;
    if (s->space.keeps_order)
        s->sorted_x[i].xyz = x;
    s->entry[i] = entry;
    s->arrival_rank[i] = atomic_inc(&s->population[entry]);
}

// Enters a wrapped particle in the table.
DEVICE void bin(const System *s, uint i, real3 x)
{
#if SIZE_CLASSES
    const uint number = s->class_of[id_of(s, i)];
    const System own = system_of_class(s, number);
    bin_from(&own, s->classes[number].first_entry, i, x);
#else
    bin_from(s, 0, i, x);
#endif
}
