// Distances to walls, planes and spheres, and the nearest point that is inside none of them.
#pragma once

#include "flight_rules.h"
#include "space.cl"

// 0 for a plane, and negative for a hollow sphere.
DEVICE float signed_radius(const System *s, uint boundary)
{
    return s->boundaries[2 * boundary].w;
}

// The normal toward the free side, and in w the distance, which is negative inside the boundary.
DEVICE float4 gap_to(const System *s, uint boundary, float3 x)
{
    const float4 anchor = s->boundaries[2 * boundary];
    if (anchor.w == 0.0F) {
        const float3 normal = s->boundaries[2 * boundary + 1].xyz;
        return (float4)(normal, dot(normal, x - anchor.xyz));
    }
    const float3 r = minimum_image(s, x - anchor.xyz);
    const float distance = sqrt(square(r));
    const float4 outward =
        (float4)(distance > 0.0F ? r / distance : (float3)(1.0F, 0.0F, 0.0F), distance - fabs(anchor.w));
    return anchor.w > 0.0F ? outward : -outward;
}

DEVICE float4 smallest_gap(const System *s, float3 x)
{
    float4 smallest = (float4)(0.0F, 0.0F, 0.0F, INFINITY);
    for (uint boundary = 0; boundary < s->space.boundary_count; boundary++) {
        const float4 gap = gap_to(s, boundary, x);
        if (gap.w < smallest.w)
            smallest = gap;
    }
    return smallest;
}

// How far from a boundary a point near x can be by rounding alone.
DEVICE float surface_slack(const System *s, const FlightRules *rules, float3 x)
{
    const float fall =
        s->tick.h * s->tick.h * largest(rules->gravity.xyz); // all there is, at a corner on the origin
    return 4.0F * ROUNDOFF * fmax(fmax(rules->extent, fall), largest(x));
}

// Where some boundaries meet, seen from the point that is being moved: a flat, and at most one sphere.
typedef struct {
    float3 foot;          // the flat's nearest point
    float3 first, second; // orthonormal normals of the flat, or 0
    float4 sphere;        // center and radius; the radius is 0 without one
} Meeting;

DEVICE float3 along_flat(const Meeting *meeting, float3 a)
{
    a -= dot(a, meeting->first) * meeting->first;
    return a - dot(a, meeting->second) * meeting->second;
}

// The plane holds the points y with dot(xyz, y) + w = 0. A parallel one gives a foot that is far away or not
// finite, and so is never chosen.
DEVICE Meeting also_in_plane(Meeting meeting, float4 plane)
{
    const float3 fresh = along_flat(&meeting, plane.xyz);
    meeting.foot -= fresh * ((dot(plane.xyz, meeting.foot) + plane.w) / square(fresh));
    meeting.second = meeting.first;
    meeting.first = unit(fresh);
    return meeting;
}

DEVICE Meeting also_on(const System *s, Meeting meeting, uint boundary, float3 x)
{
    const float radius = fabs(signed_radius(s, boundary));
    if (radius == 0.0F)
        return also_in_plane(meeting, gap_to(s, boundary, x));
    const float4 own = (float4)(minimum_image(s, s->boundaries[2 * boundary].xyz - x), radius);
    const float4 other = meeting.sphere;
    if (other.w == 0.0F) {
        meeting.sphere = own;
        return meeting;
    }
    const float powers = (square(own.xyz) - own.w * own.w) - (square(other.xyz) - other.w * other.w);
    return also_in_plane(meeting, (float4)(own.xyz - other.xyz, -0.5F * powers));
}

DEVICE float3 nearest_on(const Meeting *meeting)
{
    const float4 sphere = meeting->sphere;
    if (sphere.w == 0.0F)
        return meeting->foot;
    const float3 center = meeting->foot + along_flat(meeting, sphere.xyz - meeting->foot);
    const float radius = sqrt(sphere.w * sphere.w - square(center - sphere.xyz));
    return center + radius * unit(meeting->foot - center);
}

// One Newton step onto the boundaries. Where they meet at a sharp angle, the closed form misses them by more
// than rounding, and the point would be taken for one inside.
DEVICE float3 polish(const System *s, Meeting tangents, uint a, uint b, uint c, float3 x)
{
    tangents = also_in_plane(tangents, gap_to(s, a, x));
    if (b != a)
        tangents = also_in_plane(tangents, gap_to(s, b, x));
    if (c != b)
        tangents = also_in_plane(tangents, gap_to(s, c, x));
    return x + tangents.foot;
}

// Tries every set of up to three boundaries. A repeated index stands for a smaller set.
DEVICE float3 nearest_meeting_point(const System *s, float3 x, float slack, float3 fallback)
{
    const uint count = s->space.boundary_count;
    const Meeting anywhere = {(float3)(0.0F), (float3)(0.0F), (float3)(0.0F), (float4)(0.0F)};
    float shortest = INFINITY;
    for (uint a = 0; a < count; a++) {
        const Meeting one = also_on(s, anywhere, a, x);
        for (uint b = a; b < count && square(one.foot) < shortest; b++) {
            const Meeting two = b == a ? one : also_on(s, one, b, x);
            const uint end = b == a || s->space.dimension == 2 ? b + 1 : count;
            for (uint c = b; c < end && square(two.foot) < shortest; c++) {
                const Meeting three = c == b ? two : also_on(s, two, c, x);
                const float3 y = polish(s, anywhere, a, b, c, x + nearest_on(&three));
                // Distance alone cannot tell near points apart, and of those the one on fewer boundaries is
                // right.
                const float cost = sqrt(square(y - x)) + slack * (float)((b != a) + (c != b));
                if (cost * cost < shortest && smallest_gap(s, y).w >= -slack) {
                    shortest = cost * cost;
                    fallback = y;
                }
            }
        }
    }
    return fallback;
}

DEVICE float3 nearest_free_point(const System *s, const FlightRules *rules, float3 x, float3 fallback)
{
    const float4 deepest = smallest_gap(s, x);
    if (deepest.w >= 0.0F)
        return x;
    const float3 straight_out = x - deepest.w * deepest.xyz;
    const float slack = surface_slack(s, rules, x);
    return smallest_gap(s, straight_out).w >= -slack ? straight_out
                                                     : nearest_meeting_point(s, x, slack, fallback);
}
