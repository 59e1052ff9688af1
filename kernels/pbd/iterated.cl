// A sequential sweep as a fixed point, for an order whose chains of pairs run through the whole box.
//
// A pair's push depends only on the corrections that its two particles have had before it: their partial
// sums. In each round a particle works off its whole queue, with its partners' partial sums of the last
// round. No pair depends on a later one, so the only fixed point is the sweep in order, to the bit. An error
// fades along a chain until rounding drops it, so that takes far fewer rounds than the chain has pairs.
#pragma once

#include "sequential.cl"

// The correction of i before item k of its queue, and in w the place of i in that partner's queue. Rounds
// take turns with the two halves of the buffer.
DEVICE MEMORY real4 *partial_sum(const System *s, uint round, uint i, uint k)
{
    const size_t quarter = LIST_ITEMS(s->space) / 4;
    return s->partial_sums + (round % 2 * 4 + k % 4) * quarter + (list_item(s, i, k) - s->list) / 4;
}

// Holds the round if the particle has work in it.
DEVICE MEMORY uint *due_round(const System *s, uint round, uint i)
{
    return (round % 2 ? s->entry : s->arrival_rank) + i;
}

// By bisection, since a large particle has a long queue.
DEVICE uint place_in_queue(const System *s, const Rules *rules, uint owner, uint partner)
{
    const uint own = rank_of(s, owner);
    const ulong turn = turn_of(rules, own, rank_of(s, partner));
    uint first = 0;
    for (uint end = s->list_length[owner]; first + 1 < end;) {
        const uint middle = (first + end) / 2;
        if (turn_of(rules, own, rank_of(s, *list_item(s, owner, middle))) > turn)
            end = middle;
        else
            first = middle;
    }
    return first;
}

// Round 0, in which no partner has moved.
DEVICE void start_iterating(const System *s, const Rules *rules, uint i)
{
    real4 sum = (real4)(0);
    for (uint k = 0; k < s->list_length[i]; k++) {
        const uint j = *list_item(s, i, k);
        *partial_sum(s, 0, i, k) = (real4)(sum.xyz, (real)place_in_queue(s, rules, j, i));
        sum = pushed(s, rules, i, j, sum, push_between(s, rules, i, j, sum.xyz, (real3)(0)));
    }
    *due_round(s, 0, i) = 0;
    *due_round(s, 1, i) = 1;
}

// A run that has blown up must come to rest too.
DEVICE bool differ(real3 a, real3 b)
{
    return any((a != b) & !(isnan(a) & isnan(b)));
}

// A long queue would hold up every round. So a stage before the round finds all its pushes at once, from the
// partial sums of the last round, and the particle only adds them up. The fixed point is the same.
DEVICE bool iterates_by_item(const System *s, uint i)
{
    return has_long_list(s, i) && s->list_length[i] > 16;
}

DEVICE void pbd_push_by_item(const System *s, const Rules *rules, uint first)
{
    const uint round = s->tick.round;
    FOR_OWN_LONG_ITEMS (own, s, first) {
        const uint i = own.owner, j = *list_item(s, i, own.k);
        if (!iterates_by_item(s, i))
            continue;
        MEMORY real4 *next = partial_sum(s, round, i, own.k), *last = partial_sum(s, round + 1, i, own.k);
        if (round == 0)
            *next = *last = (real4)(0, 0, 0, (real)place_in_queue(s, rules, j, i));
        const real4 of_i = *last;
        const real3 of_j = round == 0 ? (real3)(0) : partial_sum(s, round - 1, j, (uint)of_i.w)->xyz;
        const real3 push = push_between(s, rules, i, j, of_i.xyz, of_j);
        if (differ(of_i.xyz, next->xyz))
            atomic_max(due_round(s, round, j), round);
        if (round > 0 && differ(push, s->long_pushes[own.number].xyz))
            atomic_max(due_round(s, round, i), round);
        s->long_pushes[own.number] = (real4)(push, 0);
    }
}
KERNEL_FOR_CLASSES(pbd_push_by_item)

// In eights, so that the loads overlap their latencies.
DEVICE bool add_up_pushes(const System *s, const Rules *rules, uint i)
{
    const uint round = s->tick.round, length = s->list_length[i];
    if (round > 0 && *due_round(s, round, i) != round)
        return false;
    MEMORY const real4 *pushes = s->long_pushes + first_long_item(s, i);
    MEMORY real4 *next = partial_sum(s, round, i, 0), *last = partial_sum(s, round + 1, i, 0);
    const size_t quarter = LIST_ITEMS(s->space) / 4;
    real4 sum = (real4)(0);
    bool changed = round == 0;
    for (uint first = 0; first < length; first += 8) {
        real4 before[8];
#pragma unroll
        for (uint k = 0; k < 8; k++) {
            const real4 old = last[k % 4 * quarter + (first + k) / 4];
            const real4 after = pushed(s, rules, i, i, sum, pushes[first + k].xyz);
            before[k] = (real4)(sum.xyz, old.w);
            changed |= first + k < length && differ(sum.xyz, old.xyz);
            sum = first + k < length ? after : sum;
        }
#pragma unroll
        for (uint k = 0; k < 8; k++)
            next[k % 4 * quarter + (first + k) / 4] = before[k];
    }
    s->work[i] = sum;
    if (round == 0) {
        *due_round(s, 0, i) = 0;
        *due_round(s, 1, i) = 1;
    } else if (changed) {
        atomic_max(due_round(s, round + 1, i), round + 1);
    }
    return changed;
}

// Says whether the particle's partial sums changed. It then has work in the next round, which also brings the
// other half up to date, and so has each partner whose push that alters.
DEVICE bool pbd_iterate(const System *s, const Rules *rules, uint i)
{
    const uint round = s->tick.round;
    if (iterates_by_item(s, i))
        return add_up_pushes(s, rules, i);
    if (round == 0) {
        start_iterating(s, rules, i);
        return true;
    }
    if (*due_round(s, round, i) != round)
        return false;
    const uint length = s->list_length[i];
    real4 sum = (real4)(0);
    bool changed = false;
    for (uint k = 0; k < length; k++) {
        const uint j = *list_item(s, i, k);
        const real4 old = *partial_sum(s, round - 1, i, k);
        const real3 of_j = partial_sum(s, round - 1, j, (uint)old.w)->xyz;
        const real3 push = push_between(s, rules, i, j, sum.xyz, of_j);
        if (differ(sum.xyz, old.xyz)) {
            changed = true;
            if (differ(push, push_between(s, rules, i, j, old.xyz, of_j)))
                atomic_max(due_round(s, round + 1, j), round + 1);
        }
        *partial_sum(s, round, i, k) = (real4)(sum.xyz, old.w);
        sum = pushed(s, rules, i, j, sum, push);
    }
    s->work[i] = sum;
    if (changed)
        atomic_max(due_round(s, round + 1, i), round + 1);
    return changed;
}
KERNEL_FOR_ROUND(pbd_iterate)
