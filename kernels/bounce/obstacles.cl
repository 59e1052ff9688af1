// A system's planes and spheres. pbd and pbf meet them too.
#pragma once

#include "../engine/seams_and_walls.cl"
#include "physics.cl"

DEVICE real4 gap_to(const System *s, uint boundary, real3 x)
{
    const real4 point = s->boundaries[2 * boundary];
    if (point.w == 0)
        return plane_gap(x, point.xyz, s->boundaries[2 * boundary + 1].xyz);
    return sphere_gap(box_minimum_image(&s->space.box, x - point.xyz), point.w);
}

// Pushes x out of each in turn, to `margin` from it, and returns the sum of the pushes.
DEVICE real3 push_out_of_obstacles(const System *s, uint i, real3 *x, real margin)
{
    real3 sum = (real3)(0);
    for (uint boundary = 0; boundary < s->space.boundary_count; boundary++) {
        const real4 gap = gap_to(s, boundary, *x);
        const real depth = (margin - gap.w) - dot(gap.xyz, remainder_of(s, i));
        if (depth > 0) {
            *x = moved(s, i, *x, depth * gap.xyz);
            sum += depth * gap.xyz;
        }
    }
    return sum;
}
