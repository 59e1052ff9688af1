// What all sweeps of first-order PBD share. x.w is the radius and v.w the inverse mass, 0 for a fixed
// particle.
#pragma once

#include "grid.cl"
#include "pbd_rules.h"

typedef PbdRules Rules;

// For sorted particles whose centers are r apart: i moves by w_i times this, and j by -w_j times it.
DEVICE float3 contact_push(const System *s, uint i, uint j, float3 r, float touching)
{
    const float r_squared = square(r);
    if (!(r_squared < touching * touching))
        return (float3)(0.0F);
    const float mobility = s->sorted_v[i].w + s->sorted_v[j].w;
    if (mobility == 0.0F)
        return (float3)(0.0F);
    const float distance = sqrt(r_squared);
    const float3 along_x = (float3)(id_of(s, i) < id_of(s, j) ? -1.0F : 1.0F, 0.0F, 0.0F);
    const float3 normal = r_squared >= FLT_MIN ? r / distance : along_x;
    return normal * ((touching - distance) / mobility);
}

DEVICE void end_sweep(const System *s, uint i, float3 correction)
{
    float4 x = s->sorted_x[i];
    float4 v = s->sorted_v[i];
    const float3 projected = x.xyz + correction;
    if (v.w != 0.0F)
        x.xyz = clamp_to_walls(s, projected, x.w);
    v.xyz += (correction + (x.xyz - projected)) * s->tick.per_h;
    end_step(s, i, x, v);
}
