// The program that all models share: the sort's kernels for large systems, and the search on its own.

// The sort does not look at the box, so one variant serves every box.
#define GENERAL_BOUNDARIES 1

#include "neighbors.cl"
#include "sort.cl"

// The table is scanned in tiles, one per work-group. Tiles are counted in groups of 8 entries.
DEVICE uint tile_start(const System *s, size_t tile)
{
    return (uint)((ulong)(s->space.table_size / 8) * tile / get_num_groups(0));
}

__kernel void sum_tiles_kernel(SYSTEM_PARAMETERS, __global uint *tile_totals)
{
    OPEN_SYSTEM(s, 0);
    OPEN_WORKGROUP(group);
    const uint end = tile_start(&s, get_group_id(0) + 1);
    uint sum = 0;
    for (uint own = tile_start(&s, get_group_id(0)) + (uint)get_local_id(0); own < end;
         own += (uint)get_local_size(0))
        sum += sum_of_eight(((__global uint8 *)population)[own]);
    uint total;
    workgroup_prefix_sum(&group, sum, &total);
    if (get_local_id(0) == 0)
        tile_totals[get_group_id(0)] = total;
}

__kernel void scan_tiles_kernel(SYSTEM_PARAMETERS, __global const uint *tile_totals)
{
    OPEN_SYSTEM(s, 0);
    OPEN_WORKGROUP(group);
    uint sum = 0;
    for (size_t tile = get_local_id(0); tile < get_group_id(0); tile += get_local_size(0))
        sum += tile_totals[tile];
    uint before;
    workgroup_prefix_sum(&group, sum, &before);
    scan_populations(&s, &group, tile_start(&s, get_group_id(0)), tile_start(&s, get_group_id(0) + 1),
                     before);
}

__kernel void record_arrival_kernel(SYSTEM_PARAMETERS)
{
    OPEN_SYSTEM(s, 0);
    if (get_global_id(0) < space.count)
        record_arrival(&s, (uint)get_global_id(0));
}

__kernel void move_to_sorted_place_kernel(SYSTEM_PARAMETERS)
{
    OPEN_SYSTEM(s, 0);
    if (get_global_id(0) < space.count)
        move_to_sorted_place(&s, (uint)get_global_id(0));
}

__kernel void wrap_and_bin_kernel(SYSTEM_PARAMETERS)
{
    OPEN_SYSTEM(s, 0);
    const uint i = (uint)get_global_id(0);
    if (i >= space.count)
        return;
    x[i].xyz = wrap(&s, i, x[i].xyz);
    bin(&s, i, x[i].xyz);
}

// Pass 0 counts each particle's neighbors. Pass 1 writes their ids and distances where `first` says. Both by
// id.
__kernel void pairs_kernel(SYSTEM_PARAMETERS, __global uint *counts, __global const ulong *first,
                           __global uint *partners, __global real *distances)
{
    OPEN_SYSTEM(s, 0);
    const uint i = (uint)get_global_id(0);
    if (i >= space.count)
        return;
    uint found = 0;
    FOR_EACH_NEIGHBOR (j, walk, &s, i, space.range) {
        if (tick.pass == 1) {
            partners[first[id_of(&s, i)] + found] = id_of(&s, j);
            distances[first[id_of(&s, i)] + found] = sqrt(square(walk_separation(&walk, sorted_x[j].xyz)));
        }
        found++;
    }
    counts[id_of(&s, i)] = found;
}
