// A Jacobi sweep over short lists of partners. The lists reach a distance, the skin, beyond contact, and are
// kept until some particle has moved half of it. A particle with too many partners for its list searches the
// table.
#pragma once

#include "../engine/lists.cl"
#include "contact.cl"

// A list that starts with this was too short for the particle's partners.
#define CROWDED NOBODY

// Thick enough to last some steps. In a small box it is thinner, so that no partner is found in two images.
DEVICE real jacobi_skin(const System *s, const Rules *rules)
{
    return fmin(fmax(rules->skin_per_time * s->tick.h, THINNEST_SKIN * s->space.least_range),
                rules->thickest_skin);
}

// A few roundings further, so that each particle of a pair finds the other.
DEVICE real listed_range(const System *s, const Rules *rules)
{
    const real range = s->space.range + jacobi_skin(s, rules);
    return range + 4 * ROUNDOFF * (range + box_longest_period(&s->space.box));
}

// The table holds the positions of the last sort, and must be searched with the images where they were then.
// The upright program must not use this copy: NVIDIA's compiler reads it byte by byte, which slows the sweep
// by 6%.
DEVICE System system_at_sort(const System *s)
{
    return system_after(s, box_is_sheared(&s->space.box) ? s->signals->sorted_after : 0);
}

// Whether x is half the skin from where the sort found the particle. 0.49 allows for rounding.
//
// Under shear that place is carried along by the flow, which also carries each image onto its new place. A
// particle that follows the flow then costs no skin, but the flow itself uses some up.
DEVICE bool has_left_skin(const System *s, const Rules *rules, real3 x, real3 listed)
{
    const DeviceBox *box = &s->space.box;
    real allowed = REAL(0.49) * jacobi_skin(s, rules);
    if (box_is_sheared(box)) {
        const real age = s->tick.h * (real)(s->tick.step - s->signals->sorted_after);
        listed += age * box_flow(box, listed);
        allowed -= REAL(0.5) * box_compression(box, age) * listed_range(s, rules) +
                   2 * ROUNDOFF * box_longest_period(box);
    }
    return (GENERAL_BOUNDARIES && allowed < 0) ||
           square(box_minimum_image(box, x - listed)) > allowed * allowed;
}

DEVICE void check_skin(const System *s, const Rules *rules, uint i, real3 x)
{
    if (has_left_skin(s, rules, x, position_at_sort(s, i)))
        atomic_or(&s->signals->lists_are_stale, 1);
}

// A list is padded with the particle itself. Beyond the first 8 items, only the fours up to its end are
// stored. The first 12 are gathered in registers, and the rare others go straight to memory.
DEVICE void pbd_list(const System *s, const Rules *rules, uint i)
{
    if (is_split(s, i))
        return;
    uint8 list = (uint8)(i);
    uint4 tail = (uint4)(i);
    uint length = 0;
    const System sorted = system_at_sort(s);
    FOR_EACH_PARTNER (j, walk, GENERAL_BOUNDARIES ? &sorted : s, i, listed_range(s, rules)) {
        if (length < 12) {
            tail = (uint4)(list.s7, tail.xyz);
            list = (uint8)(j, list.s012, list.s3456);
        } else if (length < JACOBI_LIST_CAPACITY) {
            *list_item(s, i, length) = j;
        }
        length++;
    }
    if (length > JACOBI_LIST_CAPACITY)
        list.s0 = CROWDED;
    *(MEMORY uint4 *)list_item(s, i, 0) = list.lo;
    *(MEMORY uint4 *)list_item(s, i, 4) = list.hi;
    if (list.s7 != i)
        *(MEMORY uint4 *)list_item(s, i, 8) = tail;
    for (uint k = length; tail.w != i && k < JACOBI_LIST_CAPACITY; k++)
        *list_item(s, i, k) = i;
}
KERNEL_FOR(pbd_list)

#define UNROLLED_FOUR(k) _Pragma("unroll") for (uint k = 0; (k) < 4; (k)++)

// In fours, so that the loads overlap their latencies and the tests are shared. Coincident pairs are too rare
// for a branch each, and are only reported.
DEVICE real3 pushes_from_four(const System *s, const Rules *rules, uint i, real4 x, uint4 partners,
                              bool *coincident)
{
    const uint j[4] = {partners.x, partners.y, partners.z, partners.w};
    real4 r[4]; // in w, the distance at which the two touch
    real share[4] = {REAL(0.5), REAL(0.5), REAL(0.5), REAL(0.5)};

    UNROLLED_FOUR (k) {
        const real4 other = s->sorted_x[j[k]];
        r[k] = (real4)(x.xyz - other.xyz, x.w + other.w);
    }
    const real touching = SIZE_CLASSES ? fmax(fmax(r[0].w, r[1].w), fmax(r[2].w, r[3].w)) : s->space.range;
    if (box_is_near_seam(&s->space.box, x.xyz, (real3)(REAL(1.001) * touching)))
        UNROLLED_FOUR (k)
            r[k].xyz = box_minimum_image(&s->space.box, r[k].xyz);
    if (!rules->all_alike)
        UNROLLED_FOUR (k)
            share[k] = share_of(s, rules, i, j[k]);
    real3 sum = (real3)(0);
    UNROLLED_FOUR (k) {
        const real3 apart = with_remainders(s, i, j[k], r[k].xyz);
        const real3 pair = overlap(apart, r[k].w);
        *coincident |= (j[k] != i) & are_coincident(apart);
        if (j[k] != i)
            sum += share[k] * pair;
    }
    return sum;
}

DEVICE real3 pushes_from_table(const System *s, const Rules *rules, Part part)
{
    const uint i = part.place;
    const real4 x = s->sorted_x[i];
    const System sorted = system_at_sort(s);
    real3 sum = (real3)(0);
    FOR_EACH_PARTNER_IN (j, walk, GENERAL_BOUNDARIES ? &sorted : s, part, listed_range(s, rules)) {
        const real4 other = s->sorted_x[j];
        sum += share_of(s, rules, i, j) *
               overlap_of(s, i, j, box_minimum_image(&s->space.box, x.xyz - other.xyz), x.w + other.w);
    }
    return sum;
}

DEVICE void pbd_sum_part(const System *s, const Rules *rules, uint number)
{
    if (number < s->space.part_count)
        s->parts[number] = (real4)(pushes_from_table(s, rules, part_with_number(s, number)), 0);
}
KERNEL_FOR_CLASSES(pbd_sum_part)

// The items from k on, given the four before them.
DEVICE uint4 four_after(const System *s, uint i, uint k, uint4 before)
{
    return before.w != i && k < JACOBI_LIST_CAPACITY ? *(MEMORY uint4 *)list_item(s, i, k) : (uint4)(i);
}

DEVICE real4 position_after_jacobi(const System *s, const Rules *rules, uint i)
{
    const real4 x = s->sorted_x[i];
    const uint4 first = *(MEMORY uint4 *)list_item(s, i, 0);
    const uint4 second = *(MEMORY uint4 *)list_item(s, i, 4);
    real3 sum = (real3)(0);
    bool needs_table = !is_split(s, i) && first.x == CROWDED;
    if (is_split(s, i)) {
        sum = sum_of_parts(s, i).xyz;
    } else if (!needs_table) {
        uint4 more = four_after(s, i, 8, second);
        sum = pushes_from_four(s, rules, i, x, first, &needs_table);
        sum += pushes_from_four(s, rules, i, x, second, &needs_table);
        for (uint k = 12; more.x != i; k += 4) {
            sum += pushes_from_four(s, rules, i, x, more, &needs_table);
            more = four_after(s, i, k, more);
        }
    }
    if (needs_table)
        sum = pushes_from_table(s, rules, whole_walk(i));
    return end_sweep(s, rules, i, jacobi_move(rules->relaxation, inverse_mass(s, rules, i), sum));
}
