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

DEVICE real tau_of(const System *s, const Rules *rules)
{
    return is_bdf2_step(s, rules) ? s->tick.h / step_ratio(true) : s->tick.h;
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

DEVICE real3 change_between(const System *s, uint i, uint j)
{
    return (s->moves[i].xyz - s->moves[j].xyz) + (remainder_of(s, i) - remainder_of(s, j));
}

// From particle j to particle i. The large and the small parts are subtracted apart.
DEVICE real3 separation(const System *s, uint i, uint j)
{
    return box_separation(&s->space.box, s->x[i].xyz, s->x[j].xyz, change_between(s, i, j));
}

// Under shear, what the image that the minimum image takes from r adds to a move.
DEVICE real3 image_move(const System *s, const Rules *rules, real3 r)
{
    return tau_of(s, rules) * box_nearest_image_velocity(&s->space.box, r);
}

// That of the image of j which particle i meets.
DEVICE real3 partner_image_move(const System *s, const Rules *rules, uint i, uint j)
{
    return image_move(s, rules, (s->x[i].xyz - s->x[j].xyz) + change_between(s, i, j));
}
