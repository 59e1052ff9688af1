// The field, pair forces, springs and noise. Their sum goes into `drive`, where the Euler step finds it.
#pragma once

#include "../math/brownian.cl"
#include "../math/formula.cl"
#include "contact.cl"

// What a formula may use.
typedef struct {
    TwoFloat x, y, z, t, id, r;
    MEMORY const TwoFloat *constants;   // data, so that a change of one needs no new program
    MEMORY const TwoFloat *own, *other; // the rows of i and j
    uint radius;                        // the place in a row of the radius that is meant
} Variables;

// Generated from the case's formulas, and appended to the program. One that the case lacks gives 0.
DEVICE real3 field_at(const Variables *in);
DEVICE real pair_force_at(const Variables *in);
DEVICE real growth_at(const Variables *in);
DEVICE bool may_have_noise(void);

#define FOR_EACH_LINK(link, s, id)                                                       \
    for (MEMORY const LinkEnd *link = (s)->link_ends + (s)->force_states[id].first_link; \
         (link) < (s)->link_ends + (s)->force_states[(id) + 1].first_link; (link)++)

// The time is a product and not a running sum, so it gathers no error.
DEVICE TwoFloat time_after(const System *s, uint done)
{
    const TwoFloat steps = two_float_from((real)(done & ~0xffU), (real)(done & 0xffU));
    return two_float_add(s->numbers[NUMBER_START], two_float_multiply(steps, s->numbers[NUMBER_STEP]));
}

DEVICE MEMORY TwoFloat *row_of(const System *s, const Rules *rules, uint id)
{
    return s->numbers + rules->first_row + (size_t)id * rules->row_length;
}

// Those of one particle after this many steps, but for its position.
DEVICE Variables variables_of(const System *s, const Rules *rules, uint id, uint done)
{
    const Variables in = {.t = time_after(s, done),
                          .id = s->force_states[id].own_id,
                          .constants = s->numbers + NUMBER_CONSTANTS,
                          .own = row_of(s, rules, id),
                          .other = row_of(s, rules, id),
                          .radius = ROW_RADIUS};
    return in;
}

DEVICE TwoFloat coordinate_from(TwoFloat origin, real shift, real x, real remainder)
{
    if (GENERAL_BOUNDARIES)
        origin = two_float_add(origin, two_float(shift));
    return two_float_add(origin, two_float_from(x, remainder));
}

DEVICE real3 field_on(const System *s, Variables in, real3 x, real3 remainder)
{
    MEMORY const TwoFloat *origin = s->numbers + NUMBER_ORIGIN;
    const real3 shift = GENERAL_BOUNDARIES ? box_shift_into_tilted(&s->space.box, x) : (real3)(0);
    in.x = coordinate_from(origin[0], shift.x, x.x, remainder.x);
    in.y = coordinate_from(origin[1], shift.y, x.y, remainder.y);
    in.z = coordinate_from(origin[2], shift.z, x.z, remainder.z);
    return field_at(&in);
}

// Adhesion, and the formula's force.
DEVICE real3 pair_forces_on(const System *s, const Rules *rules, Variables in, uint i, real4 x)
{
    const real adhesion_reach = rules->adhesion != 0 ? s->space.range + rules->adhesion_range : 0;
    // The walk is shorter for the smaller classes, which must not cut the pair force's range.
    const real pair_reach =
        SIZE_CLASSES && rules->pair_range > 0 ? s->space.range + rules->pair_range : rules->pair_range;
    real3 adhesion = (real3)(0);
    real3 pushes = (real3)(0);
    FOR_EACH_PARTNER (j, walk, s, i, fmax(adhesion_reach, pair_reach)) {
        const real4 other = s->sorted_x[j];
        const real3 r = walk_separation(&walk, other.xyz) + (remainder_of(s, i) - remainder_of(s, j));
        if (rules->adhesion != 0)
            adhesion = plus_adhesion(adhesion, r, x.w + other.w, rules->adhesion_range);
        if (!feels_pair_force(r, rules->pair_range))
            continue;
        in.r = two_float(sqrt(square(r)));
        in.other = row_of(s, rules, id_of(s, j));
        pushes += pair_force_at(&in) * rules->per_mass_unit * unit(r);
    }
    return rules->adhesion * adhesion + pushes;
}

// W(t + h) - W(t)
DEVICE real3 brownian_step(const System *s, uint id)
{
    const NoiseStep step = s->noise_steps[s->tick.step % STEPS_AHEAD];
    const PathTime from = {step.from_octave, step.from_tick};
    const PathTime to = {step.to_octave, step.to_tick};
    return brownian_increment(vload3(0, s->force_states[id].path), from, to, s->space.dimension == 3);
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
    if (rules->has_pair_forces) {
        bin(s, i, x.xyz);
        note_sort(s, i, s->tick.step - 1);
    }
}
KERNEL_FOR(pbd_share_position)

DEVICE void pbd_drive(const System *s, const Rules *rules, uint i)
{
    const uint id = id_of(s, i);
    if (rules->has_pair_forces) // a sort came between
        s->x[i] = s->sorted_x[i];
    const real4 x = s->x[i];
    const real mobility = s->drive[id].w;
    if (mobility == 0)
        return;
    const System start = system_after(s, s->tick.step - 1);
    const Variables in = variables_of(s, rules, id, s->tick.step - 1);
    real3 pairs = springs_on(&start, id, x.xyz);
    if (rules->has_pair_forces)
        pairs += pair_forces_on(&start, rules, in, i, x);
    const real3 field = field_on(s, in, x.xyz, remainder_of(s, i));
    real3 drive = own_drive(s->force_states[id].own_force.xyz, field, mobility, pairs);
    if (may_have_noise() && s->space.has_noise)
        drive += brownian_move(rules->noise, mobility, brownian_step(s, id)) * s->tick.per_h;
    s->drive[id] = (real4)(drive, mobility);
}
KERNEL_FOR(pbd_drive)

// The range of the searches is the largest diameter of the whole run, so kept lists outlast any growth.
DEVICE void pbd_grow(const System *s, const Rules *rules, uint i)
{
    const uint id = id_of(s, i);
    Variables in = variables_of(s, rules, id, s->tick.step - 1 + s->tick.pass);
    in.radius = ROW_GIVEN_RADIUS;
    const real radius = growth_at(&in);
    if (!(radius > 0 && radius <= rules->greatest_radius)) {
        require_finite(s, i, (real3)((real)NAN), (real3)(0));
        return;
    }
    s->x[i].w = radius;
    row_of(s, rules, id)[ROW_RADIUS] = two_float(radius);
}
KERNEL_FOR(pbd_grow)
