// A sequential sweep, run in parallel rounds with the same result. Each particle queues its possible partners
// in the order of the sweep, and a pair is projected when it is first in both queues.
//
// The sort no longer needs its buffers, so `entry` holds each particle's next partner and `arrival_rank` its
// place in the queue. `work` sums the corrections, and keeps in w the largest square that the sum has had.
#pragma once

#include "../engine/lists.cl"
#include "Random123/philox.h"
#include "contact.cl"

// Pairs are projected in the order of this number.
DEVICE ulong turn_of(const Rules *rules, uint a, uint b)
{
    philox2x32_ctr_t pair = {{min(a, b), max(a, b)}};
    if (rules->order == ORDER_SHUFFLED) {
        const philox2x32_key_t key = {{rules->seed}};
        pair = philox2x32(pair, key);
    }
    return upsample((uint)pair.v[0], (uint)pair.v[1]);
}

// Inserts j in i's queue, and returns the new length. With a thick skin, j can be found in two periodic
// images.
DEVICE uint join_queue(const System *s, const Rules *rules, uint i, uint j, uint length)
{
    if (length >= s->space.list_capacity)
        return length + 1;
    const uint own = id_of(s, i);
    const ulong turn = turn_of(rules, own, id_of(s, j));
    uint place = length;
    while (place > 0 && turn_of(rules, own, id_of(s, *list_item(s, i, place - 1))) > turn)
        place--;
    if (place > 0 && *list_item(s, i, place - 1) == j)
        return length;
    for (uint k = length; k > place; k--)
        *list_item(s, i, k) = *list_item(s, i, k - 1);
    *list_item(s, i, place) = j;
    return length + 1;
}

DEVICE void pbd_queue(const System *s, const Rules *rules, uint i)
{
    const real4 x = s->sorted_x[i];
    uint length = 0;
    // Both queues must hold a pair or neither, so the search goes a little further and the symmetric test
    // decides.
    const DeviceBox *box = &s->space.box;
    const real range = s->space.range + s->tick.skin;
    const real covering = box_covering_range(box, range);
    const real rounding = 4 * ROUNDOFF * (covering + box_longest_period(box));
    FOR_EACH_NEIGHBOR (j, walk, s, i, covering + rounding) {
        const real4 other = s->sorted_x[j];
        const real near = (x.w + other.w) + s->tick.skin;
        if (GENERAL_BOUNDARIES && covering > range
                ? square(box_minimum_image(box, x.xyz - other.xyz)) < covering * covering
                : square(walk_separation(&walk, other.xyz)) < near * near)
            length = join_queue(s, rules, i, j, length);
    }
    s->list_length[i] = length;
    require_list_room(s, length);
    s->work[i] = (real4)(0);
    s->arrival_rank[i] = 0;
}
KERNEL_FOR(pbd_queue)

DEVICE void pbd_look_ahead(const System *s, const Rules *rules, uint i)
{
    const uint place = s->arrival_rank[i];
    s->entry[i] = place < s->list_length[i] ? *list_item(s, i, place) : NOBODY;
}
KERNEL_FOR(pbd_look_ahead)

DEVICE void take_turn(const System *s, uint i, real3 move)
{
    real4 correction = s->work[i];
    correction.xyz += move;
    correction.w = fmax(correction.w, square(correction.xyz));
    s->work[i] = correction;
    s->arrival_rank[i]++;
}

// Projects a pair that is first in both queues, and says whether there was one. The lower index moves both.
DEVICE bool pbd_round(const System *s, const Rules *rules, uint i)
{
    const uint j = s->entry[i];
    if (j == NOBODY || j < i || s->entry[j] != i)
        return false;
    const real4 own = s->sorted_x[i];
    const real4 other = s->sorted_x[j];
    const real3 r =
        box_minimum_image(&s->space.box, (own.xyz - other.xyz) + (s->work[i].xyz - s->work[j].xyz));
    const real3 push = share_of(s, rules, i, j) * overlap_of(s, i, j, r, own.w + other.w);
    take_turn(s, i, inverse_mass(s, rules, i) * push);
    take_turn(s, j, -inverse_mass(s, rules, j) * push);
    return true;
}
KERNEL_FOR_ROUND(pbd_round)

// A pair that is in no queue cannot have met unless a particle moved half the skin. 0.49 allows for rounding.
DEVICE bool pbd_has_strayed(const System *s, const Rules *rules, uint i)
{
    const real allowed = REAL(0.49) * s->tick.skin;
    return s->work[i].w > allowed * allowed;
}
KERNEL_FOR_STALENESS(pbd_has_strayed)

DEVICE void pbd_commit(const System *s, const Rules *rules, uint i)
{
    end_sweep(s, rules, i, s->work[i].xyz);
}
KERNEL_FOR(pbd_commit)
