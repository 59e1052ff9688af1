// Where the particles are during a step. They stay in id order. x holds b and in w the radius, v holds u, and
// `moves` holds d and in w the inverse mass.
#pragma once

#include "../engine/seams_and_walls.cl"
#include "physics.cl"
#include "rules.h"

DEVICE bool is_bdf2_step(const System *s, const Rules *rules)
{
    return rules->bdf2 && s->tick.step > 1;
}

DEVICE real per_tau_of(const System *s, const Rules *rules)
{
    return s->tick.per_h * step_ratio(is_bdf2_step(s, rules));
}

DEVICE MEMORY real4 *move_remainder(const System *s, uint i)
{
    return s->moves + s->space.count + i;
}

// Adds to the particle's move, which was read before.
DEVICE real4 add_to_move(const System *s, uint i, real4 move, real3 change)
{
    move.xyz = COMPENSATED ? carrying_sum(move.xyz, change, move_remainder(s, i)) : move.xyz + change;
    s->moves[i] = move;
    return move;
}

// From particle j to particle i. The large and the small parts are subtracted apart.
DEVICE real3 separation(const System *s, uint i, uint j)
{
    const real3 change = (s->moves[i].xyz - s->moves[j].xyz) + (remainder_of(s, i) - remainder_of(s, j));
    return box_separation(&s->space.box, s->x[i].xyz, s->x[j].xyz, change);
}
