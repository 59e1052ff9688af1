// What all sweeps of first-order PBD share. x.w is the radius. Velocities are summed only in a step that ends
// in a frame.
#pragma once

#include "../bounce/obstacles.cl"
#include "../engine/classes.cl"
#include "physics.cl"
#include "rules.h"

// 0 for a fixed particle.
DEVICE real inverse_mass(const System *s, const Rules *rules, uint i)
{
    return rules->all_alike ? 1 : drive_of(s, i).w;
}

DEVICE real share_of(const System *s, const Rules *rules, uint i, uint j)
{
    return rules->all_alike ? pair_share(1, 1) : pair_share(drive_of(s, i).w, drive_of(s, j).w);
}

// A sweep changes a particle's remainder while its neighbors still need the old one. pbd has no use for the
// remainders of velocities, so their buffer keeps the copy.
DEVICE MEMORY real4 *remainder_before_sweep(const System *s, uint i)
{
    return velocity_remainder(s, i);
}

DEVICE void keep_remainder_for_sweep(const System *s, uint i)
{
    if (COMPENSATED)
        *remainder_before_sweep(s, i) = *position_remainder(s, i);
}

// Adds the remainders to a separation that was computed without them.
DEVICE real3 with_remainders(const System *s, uint i, uint j, real3 r)
{
    return COMPENSATED ? r + (remainder_before_sweep(s, i)->xyz - remainder_before_sweep(s, j)->xyz) : r;
}

// For sorted particles whose centers are r apart: how far i is from just touching j.
DEVICE real3 overlap_of(const System *s, uint i, uint j, real3 r, real touching)
{
    r = with_remainders(s, i, j, r);
    if (are_coincident(r) && j != i)
        return coincident_overlap(touching, id_of(s, i) < id_of(s, j));
    const real3 pair = overlap(r, touching);
    return j != i ? pair : (real3)(0);
}

// Wraps x, and adds the jump on a sliding seam to the velocity that the step reports.
DEVICE real3 wrap_and_report(const System *s, uint i, real3 x)
{
    const real3 wrapped = wrap(s, i, x);
    if (box_is_sheared(&s->space.box) && s->tick.ends_in_frame)
        s->v[id_of(s, i)] += (real4)(velocity_jump(s, x, wrapped), 0);
    return wrapped;
}

// Applies a sweep's correction, pushes out of the boundaries and wraps. Returns the new position.
DEVICE real4 end_sweep(const System *s, const Rules *rules, uint i, real3 correction)
{
    real4 x = s->sorted_x[i];
    const real3 projected = moved(s, i, x.xyz, correction);
    real3 place = projected;
    if (inverse_mass(s, rules, i) != 0) {
        correction += clamp_to_walls(s, i, &place, x.w);
        if (GENERAL_BOUNDARIES)
            correction += push_out_of_obstacles(s, i, &place, x.w);
    }
    const real3 kick = correction * s->tick.per_h;
    if (s->tick.ends_in_frame)
        s->v[id_of(s, i)] += (real4)(kick, 0);
    require_finite(s, i, projected, kick);
    return (real4)(wrap_and_report(s, i, place), x.w);
}

// Kept lists need to know the time that the positions of a sort belong to.
DEVICE void note_sort(const System *s, uint i, uint steps)
{
    if (box_is_sheared(&s->space.box) && i == 0)
        s->signals->sorted_after = steps;
}
