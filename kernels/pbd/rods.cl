// A sweep over the rods, which moves sorted_x. The host has put a sequential sweep's rods in rounds, within
// which no two share a particle.
#pragma once

#include "forces.cl"
#include "jacobi.cl"

// Particle a moves by its mobility times this, and b by minus its own times it. They are r apart.
DEVICE real3 rod_push(const System *s, uint a, uint b, real3 r, real length)
{
    if (COMPENSATED)
        r += s->force_states[a].remainder.xyz - s->force_states[b].remainder.xyz;
    return rod_projection(r, length, s->drive[a].w, s->drive[b].w, a < b);
}

DEVICE void pbd_start_rods(const System *s, const Rules *rules, uint i)
{
    MEMORY ForceState *state = s->force_states + id_of(s, i);
    state->place = s->sorted_x[i];
    state->move = (real4)(0);
    state->remainder = (real4)(remainder_of(s, i), 0);
}
KERNEL_FOR(pbd_start_rods)

// This stage goes by id, and `pass` is the round. The lower id projects both.
DEVICE void pbd_rod_round(const System *s, const Rules *rules, uint a)
{
    FOR_EACH_LINK (link, s, a) {
        const uint b = link->partner;
        if (link->round != s->tick.pass || b < a)
            continue;
        MEMORY ForceState *own = s->force_states + a;
        MEMORY ForceState *other = s->force_states + b;
        const real3 r = (own->place.xyz - other->place.xyz) + (own->move.xyz - other->move.xyz);
        const real3 push = rod_push(s, a, b, box_minimum_image(&s->space.box, r), link->length);
        own->move.xyz += s->drive[a].w * push;
        other->move.xyz -= s->drive[b].w * push;
    }
}
KERNEL_FOR(pbd_rod_round)

DEVICE real3 rods_by_jacobi(const System *s, const Rules *rules, uint a)
{
    real3 sum = (real3)(0);
    FOR_EACH_LINK (link, s, a) {
        const real3 apart = s->force_states[a].place.xyz - s->force_states[link->partner].place.xyz;
        if (link->round != SPRING)
            sum += rod_push(s, a, link->partner, box_minimum_image(&s->space.box, apart), link->length);
    }
    return jacobi_move(rules->relaxation, s->drive[a].w, sum);
}

DEVICE void pbd_finish_rods(const System *s, const Rules *rules, uint i)
{
    const uint id = id_of(s, i);
    const real3 move =
        rules->order == ORDER_JACOBI ? rods_by_jacobi(s, rules, id) : s->force_states[id].move.xyz;
    const real3 x = wrap_and_report(s, i, moved(s, i, s->sorted_x[i].xyz, move));
    s->sorted_x[i].xyz = x;
    keep_remainder_for_sweep(s, i);
    if (s->tick.ends_in_frame)
        s->v[id].xyz += move * s->tick.per_h;
    if (MAY_KEEP_LISTS(rules, &s->tick))
        check_skin(s, rules, i, x);
}
KERNEL_FOR(pbd_finish_rods)
