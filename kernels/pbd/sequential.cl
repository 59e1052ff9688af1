// A sequential sweep. Each particle queues its possible partners in the order of the sweep. The queues are
// worked off in rounds, by one work-item, or by the iteration of iterated.cl, all with the same result.
//
// `work` sums the corrections, and keeps in w the largest square that the sum has had. The sort no longer
// needs its buffers, so they serve here.
#pragma once

#include "../engine/lists.cl"
#include "Random123/philox.h"
#include "contact.cl"
#include "long_queues.cl"

// What the order of the sweep goes by.
DEVICE uint rank_of(const System *s, uint i)
{
    return id_of(s, i);
}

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
    if (length >= list_room(s, i))
        return length + 1;
    const uint own = rank_of(s, i);
    const ulong turn = turn_of(rules, own, rank_of(s, j));
    uint place = length;
    while (place > 0 && turn_of(rules, own, rank_of(s, *list_item(s, i, place - 1))) > turn)
        place--;
    if (place > 0 && *list_item(s, i, place - 1) == j)
        return length;
    for (uint k = length; k > place; k--)
        *list_item(s, i, k) = *list_item(s, i, k - 1);
    *list_item(s, i, place) = j;
    return length + 1;
}

// A long queue so far holds only the partners that are not smaller. Those and the smaller ones are gathered.
DEVICE void share_queue(const System *s, const Rules *rules, uint i, uint length)
{
    const uint first_of_class = class_at(s, i)->first_place, listed = min(length, list_room(s, i));
    for (uint k = 0; k < listed; k++) {
        const uint j = *list_item(s, i, k);
        if (j < first_of_class)
            enter_in_long_queue(s, j, i, turn_of(rules, rank_of(s, i), rank_of(s, j)));
        if (has_long_list(s, i))
            enter_in_long_queue(s, i, j, turn_of(rules, rank_of(s, i), rank_of(s, j)));
    }
    if (has_long_list(s, i))
        atomic_add(&s->long_lengths[i], length - listed);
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
    const real for_classes = SIZE_CLASSES && covering > range ? s->space.range : 0; // whose walks are shorter
    Part part = whole_walk(i);
    part.skips_smaller = has_long_list(s, i);
    FOR_EACH_PARTNER_IN (j, walk, s, part, covering + for_classes + rounding) {
        const real4 other = s->sorted_x[j];
        const real near = (x.w + other.w) + s->tick.skin;
        if (GENERAL_BOUNDARIES && covering > range
                ? square(box_minimum_image(box, x.xyz - other.xyz)) < covering * covering &&
                      box_may_be_within(box, x.xyz - other.xyz, near)
                : square(walk_separation(&walk, other.xyz)) < near * near)
            length = join_queue(s, rules, i, j, length);
    }
    s->list_length[i] = length;
    require_room_of(s, i, length);
    if (SIZE_CLASSES && s->space.long_count > 0)
        share_queue(s, rules, i, length);
    s->work[i] = (real4)(0);
    s->arrival_rank[i] = 0;
    if (i == 0)
        s->signals->busy_round = s->signals->lists_are_stale = 0;
}
KERNEL_FOR(pbd_queue)

// The pair's p, after the corrections that the two have had so far. That of j and i is its exact opposite.
DEVICE real3 push_between(const System *s, const Rules *rules, uint i, uint j, real3 of_i, real3 of_j)
{
    const real4 own = s->sorted_x[i];
    const real4 other = s->sorted_x[j];
    const real3 r = box_minimum_image(&s->space.box, (own.xyz - other.xyz) + (of_i - of_j));
    return share_of(s, rules, i, j) * overlap_of(s, i, j, r, own.w + other.w);
}

// The correction of i, after j has pushed it.
DEVICE real4 pushed(const System *s, const Rules *rules, uint i, uint j, real4 correction, real3 push)
{
    const real3 move = inverse_mass(s, rules, i) * push;
    correction.xyz += move;
    correction.w = fmax(correction.w, square(correction.xyz));
    return correction;
}

DEVICE void project_pair(const System *s, const Rules *rules, uint i, uint j)
{
    const real3 push = push_between(s, rules, i, j, s->work[i].xyz, s->work[j].xyz);
    s->work[i] = pushed(s, rules, i, j, s->work[i], push);
    s->work[j] = pushed(s, rules, j, i, s->work[j], -push);
}

// A pair that is in no queue cannot have met unless a particle moved half the skin. 0.49 allows for rounding.
DEVICE bool pbd_has_strayed(const System *s, const Rules *rules, uint i)
{
    const real allowed = REAL(0.49) * s->tick.skin;
    return s->work[i].w > allowed * allowed;
}
KERNEL_FOR_STALENESS(pbd_has_strayed)

// ---- By one work-item, for the lexicographic order

DEVICE void pbd_sweep_alone(const System *s, const Rules *rules, uint item)
{
    if (item != 0)
        return;
    const uint count = s->space.count;
    for (uint i = 0; i < count; i++)
        s->arrivals[rank_of(s, i)] = i;
    for (uint rank = 0; rank < count && !s->signals->lists_are_stale; rank++) {
        const uint i = s->arrivals[rank];
        for (uint k = 0; k < s->list_length[i]; k++)
            if (rank_of(s, *list_item(s, i, k)) > rank)
                project_pair(s, rules, i, *list_item(s, i, k));
        s->signals->lists_are_stale = pbd_has_strayed(s, rules, i);
    }
}
KERNEL_FOR(pbd_sweep_alone)

// ---- In rounds: a pair is projected when it is first in both queues. `entry` holds each particle's next
// partner, and `arrival_rank` its place in the queue.

DEVICE uint next_partner(const System *s, uint i)
{
    const uint place = s->arrival_rank[i];
    return place < s->list_length[i] ? *list_item(s, i, place) : NOBODY;
}

DEVICE void pbd_look_ahead(const System *s, const Rules *rules, uint i)
{
    s->entry[i] = next_partner(s, i);
}
KERNEL_FOR(pbd_look_ahead)

// Whether it is for i to move both. That falls to the lower index.
DEVICE bool is_ready(const System *s, uint i, uint j)
{
    return j != NOBODY && j > i && s->entry[j] == i;
}

// Projects a pair that is first in both queues, and says whether there was one. A large particle, whose index
// is low, goes on for as long as its next partners wait for it.
DEVICE bool pbd_round(const System *s, const Rules *rules, uint i)
{
    uint j = s->entry[i];
    if (!is_ready(s, i, j))
        return false;
    do {
        project_pair(s, rules, i, j);
        s->arrival_rank[j]++;
        s->arrival_rank[i]++;
    } while (SIZE_CLASSES && is_ready(s, i, j = next_partner(s, i)));
    return true;
}
KERNEL_FOR_ROUND(pbd_round)

DEVICE void pbd_commit(const System *s, const Rules *rules, uint i)
{
    s->x[i] = end_sweep(s, rules, i, s->work[i].xyz);
}
KERNEL_FOR(pbd_commit)
