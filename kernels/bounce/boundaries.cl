// Loops over a system's walls, planes and spheres: the gaps to them, and the nearest free point.
#pragma once

#include "obstacles.cl"
#include "physics.cl"
#include "rules.h"

// 0 for a plane, and negative for a hollow sphere.
DEVICE real signed_radius(const System *s, uint boundary)
{
    return s->boundaries[2 * boundary].w;
}

DEVICE real4 smallest_gap(const System *s, real3 x)
{
    real4 smallest = (real4)(0, 0, 0, REAL_INFINITY);
    for (uint boundary = 0; boundary < s->space.boundary_count; boundary++) {
        const real4 gap = gap_to(s, boundary, x);
        if (gap.w < smallest.w)
            smallest = gap;
    }
    return smallest;
}

DEVICE real surface_slack(const System *s, const FlightRules *rules, real3 x)
{
    return surface_tolerance(x, rules->extent, s->tick.h, rules->gravity.xyz);
}

DEVICE Intersection also_on(const System *s, Intersection set, uint boundary, real3 x)
{
    const real radius = fabs(signed_radius(s, boundary));
    if (radius == 0)
        return also_in_plane(set, gap_to(s, boundary, x));
    return also_on_sphere(
        set, (real4)(box_minimum_image(&s->space.box, s->boundaries[2 * boundary].xyz - x), radius));
}

// One Newton step onto the boundaries. Where they meet at a sharp angle, the closed form misses them by more
// than rounding, and the point would be taken for one inside.
DEVICE real3 newton_step(const System *s, Intersection tangents, uint a, uint b, uint c, real3 x)
{
    tangents = also_in_plane(tangents, gap_to(s, a, x));
    if (b != a)
        tangents = also_in_plane(tangents, gap_to(s, b, x));
    if (c != b)
        tangents = also_in_plane(tangents, gap_to(s, c, x));
    return x + tangents.foot;
}

// Tries every set of up to three boundaries. A repeated index stands for a smaller set.
DEVICE real3 nearest_on_intersections(const System *s, real3 x, real slack, real3 fallback)
{
    const uint count = s->space.boundary_count;
    const Intersection anywhere = {(real3)(0), (real3)(0), (real3)(0), (real4)(0)};
    real shortest = REAL_INFINITY;
    for (uint a = 0; a < count; a++) {
        const Intersection one = also_on(s, anywhere, a, x);
        for (uint b = a; b < count && square(one.foot) < shortest; b++) {
            const Intersection two = b == a ? one : also_on(s, one, b, x);
            const uint end = b == a || s->space.dimension == 2 ? b + 1 : count;
            for (uint c = b; c < end && square(two.foot) < shortest; c++) {
                const Intersection three = c == b ? two : also_on(s, two, c, x);
                const real3 y = newton_step(s, anywhere, a, b, c, x + nearest_on(three));
                // Of two points that are equally near within rounding, prefer the one on fewer boundaries.
                const real cost = sqrt(square(y - x)) + slack * (real)((b != a) + (c != b));
                if (cost * cost < shortest && smallest_gap(s, y).w >= -slack) {
                    shortest = cost * cost;
                    fallback = y;
                }
            }
        }
    }
    return fallback;
}

DEVICE real3 nearest_free_point(const System *s, const FlightRules *rules, real3 x, real3 fallback)
{
    const real4 deepest = smallest_gap(s, x);
    if (deepest.w >= 0)
        return x;
    const real3 straight_out = pushed_out(x, deepest);
    const real slack = surface_slack(s, rules, x);
    return smallest_gap(s, straight_out).w >= -slack ? straight_out
                                                     : nearest_on_intersections(s, x, slack, fallback);
}
