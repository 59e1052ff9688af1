// The field, adhesion and springs. Their sum goes into `drive`, where the Euler step finds it.
#pragma once

#include "../math/formula.cl"
#include "contact.cl"

// What a formula may use.
typedef struct {
    TwoFloat x, y, z, t, id;
    MEMORY const TwoFloat *constants; // data, so that a change of one needs no new program
} Variables;

// Generated from the case's formulas, and appended to the program.
DEVICE real3 field_at(const Variables *in);

#define FOR_EACH_LINK(link, s, id)                                                       \
    for (MEMORY const LinkEnd *link = (s)->link_ends + (s)->force_states[id].first_link; \
         (link) < (s)->link_ends + (s)->force_states[(id) + 1].first_link; (link)++)

// The time is a product and not a running sum, so it gathers no error.
DEVICE TwoFloat time_now(const System *s)
{
    const uint done = s->tick.step - 1;
    const TwoFloat steps = two_float_from((real)(done & ~0xffU), (real)(done & 0xffU));
    return two_float_add(s->numbers[NUMBER_START], two_float_multiply(steps, s->numbers[NUMBER_STEP]));
}

DEVICE TwoFloat coordinate_from(TwoFloat origin, real shift, real x, real remainder)
{
    if (GENERAL_BOUNDARIES)
        origin = two_float_add(origin, two_float(shift));
    return two_float_add(origin, two_float_from(x, remainder));
}

DEVICE real3 field_on(const System *s, uint id, real3 x, real3 remainder)
{
    MEMORY const TwoFloat *origin = s->numbers + NUMBER_ORIGIN;
    const real3 shift = GENERAL_BOUNDARIES ? box_shift_into_tilted(&s->space.box, x) : (real3)(0);
    const Variables in = {coordinate_from(origin[0], shift.x, x.x, remainder.x),
                          coordinate_from(origin[1], shift.y, x.y, remainder.y),
                          coordinate_from(origin[2], shift.z, x.z, remainder.z),
                          time_now(s),
                          s->force_states[id].own_id,
                          s->numbers + NUMBER_CONSTANTS};
    return field_at(&in);
}

DEVICE real3 adhesion_on(const System *s, const Rules *rules, uint i, real4 x)
{
    real3 sum = (real3)(0);
    FOR_EACH_NEIGHBOR (j, walk, s, i, s->space.range + rules->adhesion_range) {
        const real4 other = s->sorted_x[j];
        sum = plus_adhesion(sum, walk_separation(&walk, other.xyz), x.w + other.w, rules->adhesion_range);
    }
    return rules->adhesion * sum;
}

DEVICE real3 springs_on(const System *s, uint id, real3 x)
{
    real3 sum = (real3)(0);
    FOR_EACH_LINK (link, s, id) {
        if (link->round != SPRING)
            continue;
        const real3 r = box_minimum_image(&s->space.box, x - s->force_states[link->partner].place.xyz);
        sum = plus_spring(sum, r, link->length, link->stiffness);
    }
    return sum;
}

// Stores the position where partners look for it: by id for springs, and in the table for adhesion.
DEVICE void pbd_share_position(const System *s, const Rules *rules, uint i)
{
    const real4 x = s->x[i];
    s->force_states[id_of(s, i)].place = x;
    if (rules->has_adhesion) {
        bin(s, i, x.xyz);
        note_sort(s, i, s->tick.step - 1);
    }
}
KERNEL_FOR(pbd_share_position)

DEVICE void pbd_drive(const System *s, const Rules *rules, uint i)
{
    const uint id = id_of(s, i);
    if (rules->has_adhesion) // a sort came between
        s->x[i] = s->sorted_x[i];
    const real4 x = s->x[i];
    const real mobility = s->drive[id].w;
    if (mobility == 0)
        return;
    const System start = system_after(s, s->tick.step - 1);
    real3 pairs = springs_on(&start, id, x.xyz);
    if (rules->has_adhesion)
        pairs += adhesion_on(&start, rules, i, x);
    const real3 field = field_on(s, id, x.xyz, remainder_of(s, i));
    s->drive[id] = (real4)(own_drive(s->force_states[id].own_force.xyz, field, mobility, pairs), mobility);
}
KERNEL_FOR(pbd_drive)
