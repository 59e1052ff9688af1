// The partners of a ball, at a cost that does not grow with the largest one.
//
// Each class of size has its own cells, in its own stretch of the table, so the sort puts the classes one
// after another. A particle walks the cells of each class, as far as the largest of the two classes need.
// That range is the same from both sides, so two particles agree on being partners.
//
// A very large particle has thousands of partners, which would keep one work-item busy long after all others.
// Its walk is split into parts. A stage sums each part, and a later one adds up the parts in a fixed order.
#pragma once

#include "neighbors.cl"

// Takes the marks of a batch (x), the rows (y) and the layers (z) whose number leaves `index` when it is
// divided by `count`, which is a power of two.
typedef struct {
    uint place; // of the particle
    int3 index, count;
    bool skips_smaller; // classes
} Part;

DEVICE Part whole_walk(uint place)
{
    const Part part = {place, (int3)(0), (int3)(1), false};
    return part;
}

DEVICE bool is_split(const System *s, uint place)
{
    return SIZE_CLASSES && place < s->space.split_count;
}

// For a number under part_count.
DEVICE Part part_with_number(const System *s, uint number)
{
    uint found = 0;
    for (uint k = 1; k < s->space.class_count; k++)
        found += s->classes[k].first_place < s->space.split_count && number >= s->classes[k].first_part;
    MEMORY const DeviceClass *own = s->classes + found;
    const int4 count = own->parts;
    const int k = (int)(number - own->first_part);
    const Part part = {own->first_place + (uint)(k / count.w),
                       (int3)(k, k / count.x, k / (count.x * count.y)) & (count.xyz - 1), count.xyz, false};
    return part;
}

// Of a particle that is split. It has a multiple of eight parts, whose loads overlap their latencies.
DEVICE real4 sum_of_parts(const System *s, uint place)
{
    MEMORY const DeviceClass *own = class_at(s, place);
    const uint count = (uint)own->parts.w;
    MEMORY const real4 *a = s->parts + own->first_part + (place - own->first_place) * count;
    real4 sum = (real4)(0);
    for (uint k = 0; k < count; k += 8, a += 8)
        sum += ((a[0] + a[1]) + (a[2] + a[3])) + ((a[4] + a[5]) + (a[6] + a[7]));
    return sum;
}

#if SIZE_CLASSES

// A large particle's walk can be longer than a folded table. Beyond each seam it must then stop before it
// comes round to the same entry. This gives the last cell that is new, in the periodic image that `cell` is
// in.
DEVICE int last_new_cell(int cell, int first, int per_period, int entries)
{
    const int image_start = cell < 0 ? -per_period : cell >= per_period ? per_period : 0;
    return per_period == 0 ? INT_MAX : min(max(first, image_start) + entries, image_start + per_period) - 1;
}

DEVICE int start_of_next_image(int cell, int per_period)
{
    return cell < 0 ? 0 : cell < per_period ? per_period : 2 * per_period;
}

// Moves `scan` to the part's next cell from *cell on, and *cell past that. `all` is the scan at its start.
DEVICE bool scan_next_of_part(AxisScan *scan, int *cell, AxisScan all, int index, int count, int per_period,
                              int entries)
{
    int next = *cell + ((index - *cell) & (count - 1));
    while (next <= all.last && next > last_new_cell(next, all.cell, per_period, entries)) {
        next = start_of_next_image(next, per_period);
        next += (index - next) & (count - 1);
    }
    *cell = next + 1;
    // A product, since a running sum over so many cells would gather too much rounding.
    const bool cut = entries < per_period && all.last - all.cell >= entries;
    const AxisScan here = {next, all.last, cut ? 0 : all.from_edge + (real)(next - all.cell) * all.width,
                           cut ? 0 : all.width};
    *scan = here;
    return next <= all.last;
}

// What a Walk does not keep.
typedef struct {
    Part part;
    uint number; // of the class in hand
    real range;
    AxisScan layers, rows; // at their start
    int layer, row;        // the next to look at
    int first_cell;        // of the row
} ClassWalk;

// Most particles are far from all members of a small class. In a tilted box, the minimum image is sure to be
// the nearest only within half a side.
DEVICE bool may_meet(const System *s, uint place, MEMORY const DeviceClass *other, real range)
{
    const DeviceBox *box = &s->space.box;
    const real reach = range + 16 * ROUNDOFF * (range + box_longest_period(box));
    if (other->end_place - other->first_place > FEW_MEMBERS || !(reach < REAL(0.49) * box->shortest_period))
        return true;
    const real3 x = position_at_sort(s, place);
    bool meets = false;
    for (uint j = other->first_place; j < other->end_place; j++)
        meets |= j != place && square(box_minimum_image(box, x - position_at_sort(s, j))) < reach * reach;
    return meets;
}

DEVICE uint classes_walked(const System *s, Part part)
{
    return part.skips_smaller ? (uint)(class_at(s, part.place) - s->classes) + 1 : s->space.class_count;
}

// A class that is out of reach gets a walk with no layers.
DEVICE Walk class_walk_begin(const System *s, ClassWalk *in, real range)
{
    const uint place = in->part.place;
    const real touching = class_at(s, place)->radius + s->classes[in->number].radius;
    in->range = touching + ((range - s->space.range) + 4 * ROUNDOFF * range);
    Walk walk = {.layers = {.last = -1}};
    if (may_meet(s, place, s->classes + in->number, in->range)) {
        const System cells = system_of_class(s, in->number);
        walk = walk_begin(&cells, position_at_sort(s, place), in->range);
    }
    in->layers = walk.layers;
    in->layer = walk.layers.cell;
    return walk;
}

DEVICE bool next_layer(const System *s, ClassWalk *in, Walk *walk)
{
    const System cells = system_of_class(s, in->number);
    const Space *space = &cells.space;
    if (!scan_next_of_part(&walk->layers, &in->layer, in->layers, in->part.index.z, in->part.count.z,
                           space->cells_per_period.z, space->entries.z))
        return false;
    walk_enter_layer(&cells, walk);
    in->rows = walk->rows;
    in->row = walk->rows.cell;
    return true;
}

DEVICE bool next_row(const System *s, ClassWalk *in, Walk *walk)
{
    const System cells = system_of_class(s, in->number);
    const Space *space = &cells.space;
    if (!scan_next_of_part(&walk->rows, &in->row, in->rows, in->part.index.y, in->part.count.y,
                           space->cells_per_period.y, space->entries.y))
        return false;
    walk_enter_row(&cells, walk);
    in->first_cell = walk->cell;
    return true;
}

DEVICE bool next_run(const System *s, const ClassWalk *in, Walk *walk)
{
    const System cells = system_of_class(s, in->number);
    const int per_period = cells.space.cells_per_period.x, entries = cells.space.entries.x;
    const int last = walk->last_cell;
    if (walk->cell > last_new_cell(walk->cell, in->first_cell, per_period, entries))
        walk->cell = start_of_next_image(walk->cell, per_period);
    walk->last_cell = min(last, last_new_cell(walk->cell, in->first_cell, per_period, entries));
    const bool found = walk_next_run(&cells, walk);
    walk->last_cell = last;
    return found;
}

DEVICE uint marks_of_part(const System *s, const ClassWalk *in, const Walk *walk, uint base)
{
    const uint spaced = in->part.count.x == 1 ? 0xffffffffU : 0x11111111U;
    return mark_shifted(s, walk, walk->shift, base, in->part.place, in->range) & spaced << in->part.index.x;
}

#define FOR_EACH_PARTNER_IN(j, walk, s, part, range)                                      \
    for (ClassWalk in_ = {part, 0}; in_.number < classes_walked(s, part); in_.number++)   \
        for (Walk walk = class_walk_begin(s, &in_, range); next_layer(s, &in_, &(walk));) \
            while (next_row(s, &in_, &(walk)))                                            \
                while (next_run(s, &in_, &(walk)))                                        \
                    for (uint base = (walk).begin / 4 * 4; base < (walk).end; base += 32) \
                        for (uint marks = marks_of_part(s, &in_, &(walk), base), j;       \
                             next_mark(&marks, base, &(j));)

#else
#define FOR_EACH_PARTNER_IN(j, walk, s, part, range) FOR_EACH_NEIGHBOR (j, walk, s, (part).place, range)
#endif

// As FOR_EACH_NEIGHBOR, for a range that two of the largest particles need. Smaller ones get as much less as
// their classes are smaller.
#define FOR_EACH_PARTNER(j, walk, s, i, range) FOR_EACH_PARTNER_IN (j, walk, s, whole_walk(i), range)
