// A stable counting sort by table entry, from x and v into sorted_x and sorted_v. A system that keeps its
// order gets only the planes, with the positions that were binned, and the ids for id_at_place().
#pragma once

#include "cells.cl"
#include "workgroup.cl"

DEVICE uint sum_of_eight(uint8 a)
{
    const uint4 halves = a.lo + a.hi;
    return halves.x + halves.y + halves.z + halves.w;
}

// Turns the populations of some groups of 8 entries into starts, counting on from `before`, and empties them.
DEVICE void scan_populations(const System *s, const Workgroup *group, uint first, uint end, uint before)
{
    for (uint chunk = first; chunk < end; chunk += (uint)get_local_size(0)) {
        const uint own = chunk + (uint)get_local_id(0);
        const uint8 population = own < end ? ((MEMORY uint8 *)s->population)[own] : (uint8)(0);
        uint total;
        uint8 start;
        start.s0 = before + workgroup_prefix_sum(group, sum_of_eight(population), &total);
        start.s1 = start.s0 + population.s0;
        start.s2 = start.s1 + population.s1;
        start.s3 = start.s2 + population.s2;
        start.s4 = start.s3 + population.s3;
        start.s5 = start.s4 + population.s4;
        start.s6 = start.s5 + population.s5;
        start.s7 = start.s6 + population.s6;
        if (own < end) {
            ((MEMORY uint8 *)s->start)[own] = start;
            ((MEMORY uint8 *)s->population)[own] = (uint8)(0);
        }
        before += total;
    }
}

DEVICE void record_arrival(const System *s, uint i)
{
    s->arrivals[s->start[s->entry[i]] + s->arrival_rank[i]] = i;
}

DEVICE void store_in_planes(const System *s, uint first_plane, uint place, real3 a)
{
    *plane_item(s, first_plane, place) = a.x;
    *plane_item(s, first_plane + 1, place) = a.y;
    *plane_item(s, first_plane + 2, place) = a.z;
}

// Particles arrive at an entry in any order. Ranking them by their old index makes runs repeat bit for bit.
// Going by arrivals keeps the stores side by side, however far the old order is from the new.
DEVICE void move_to_sorted_place(const System *s, uint arrival)
{
    const uint i = s->arrivals[arrival];
    const uint entry = s->entry[i];
    const uint begin = s->start[entry];
    const uint end = s->start[entry + 1];
    uint place = begin;
    for (uint k = begin; k < end; k++)
        place += s->arrivals[k] < i;
    if (s->space.keeps_order) {
        store_in_planes(s, 0, place, s->sorted_x[i].xyz);
        s->id[s->space.count + place] = i;
        return;
    }
    const size_t from = current_half(s);
    const size_t to = s->space.count - from;
    const real4 x = s->x[i];
    const real4 v = s->space.first_order ? (real4)(0) : s->v[i];
    store_in_planes(s, 0, place, x.xyz);
    if (s->space.plane_count > 3)
        store_in_planes(s, 3, place, unit(v.xyz));
    else
        s->sorted_x[place] = x;
    if (!s->space.first_order)
        s->sorted_v[place] = v;
    s->id[to + place] = s->id[from + i];
}

DEVICE void workgroup_sort(System *s, const Workgroup *group)
{
    scan_populations(s, group, 0, s->space.table_size / 8, 0);
    workgroup_barrier();
    FOR_OWN_PARTICLES (i, s)
        record_arrival(s, i);
    workgroup_barrier();
    FOR_OWN_PARTICLES (i, s)
        move_to_sorted_place(s, i);
    workgroup_barrier();
    s->tick.parity ^= !s->space.keeps_order;
}
