// What all sweeps of first-order PBD share. x.w is the radius. Velocities are gathered only for a frame.
#pragma once

#include "grid.cl"
#include "pbd_rules.h"

typedef PbdRules Rules;

// 0 for a fixed particle.
DEVICE float inverse_mass(const System *s, const Rules *rules, uint i)
{
    return rules->all_alike ? 1.0F : drive_of(s, i).w;
}

// For sorted particles whose centers are r apart: i moves by w_i times this, and j by -w_j times it.
DEVICE float3 contact_push(const System *s, const Rules *rules, uint i, uint j, float3 r, float touching)
{
    const float r_squared = square(r);
    if (!(r_squared < touching * touching))
        return (float3)(0.0F);
    const float mobility = inverse_mass(s, rules, i) + inverse_mass(s, rules, j);
    if (mobility == 0.0F)
        return (float3)(0.0F);
    if (r_squared < FLT_MIN)
        return (float3)((id_of(s, i) < id_of(s, j) ? -touching : touching) / mobility, 0.0F, 0.0F);
    return r * ((touching * rsqrt(r_squared) - 1.0F) / mobility);
}

DEVICE void end_sweep(const System *s, const Rules *rules, uint i, float3 correction)
{
    float4 x = s->sorted_x[i];
    const float3 projected = x.xyz + correction;
    if (inverse_mass(s, rules, i) != 0.0F)
        x.xyz = clamp_to_walls(s, projected, x.w);
    const float3 kick = (correction + (x.xyz - projected)) * s->tick.per_h;
    if (s->tick.ends_in_frame)
        s->v[id_of(s, i)] += (float4)(kick, 0.0F);
    s->x[i] = (float4)(wrap(s, i, x.xyz), x.w);
    require_finite(s, i, projected, kick);
}
