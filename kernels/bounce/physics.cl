// Free particles against planes and spheres, in the manual's symbols. g is gravity, e the restitution, and
// lambda the integrator's share of g in a move. One step, for all responses but `exact`:
//
//   1. x += h (v + lambda h g), and v += h g
//   2. at each boundary that x is inside of, change v
//   3. move x to the nearest point that is inside no boundary
//
// A gap is a real4: the unit normal n toward the free side, and in w the distance d, negative inside.
#pragma once

#include "../math/real.cl"

// ---- Boundaries

DEVICE real4 plane_gap(real3 x, real3 point, real3 n)
{
    return (real4)(n, dot(n, x - point));
}

// r is x - center by minimum image. R is negative for a hollow sphere.
DEVICE real4 sphere_gap(real3 r, real R)
{
    const real distance = sqrt(square(r));
    const real4 outward = (real4)(distance > 0 ? r / distance : (real3)(1, 0, 0), distance - fabs(R));
    return R > 0 ? outward : -outward;
}

// R is 0 for a plane.
DEVICE real curvature(real R)
{
    return R == 0 ? 0 : 1 / R;
}

// tau: how far from a boundary a point near x can be by rounding alone. `extent` is the largest coordinate of
// any boundary. At a corner on the origin, one step's fall is the only length there is.
DEVICE real surface_tolerance(real3 x, real extent, real h, real3 g)
{
    const real fall = h * h * largest(g);
    return 4 * ROUNDOFF * fmax(fmax(extent, fall), largest(x));
}

// ---- 1. Free flight

DEVICE real3 flight_kick(real h, real3 g)
{
    return h * g;
}

DEVICE real3 flight_move(real h, real3 v, real lambda, real3 kick)
{
    return h * (v + lambda * kick);
}

// ---- 2. The responses

DEVICE real3 reversed(real3 v, real e)
{
    return -e * v;
}

// The normal speed after a bounce. With `always`, a particle that is already leaving is turned back in.
DEVICE real rebound_speed(real v_n, real e, bool always)
{
    return v_n < 0 || always ? -e * v_n : v_n;
}

// `settle` takes off the speed that two steps of falling give.
DEVICE real settled_speed(real v_n, real h, real3 g)
{
    return fmax(v_n - 2 * sqrt(square(h * g)), REAL(0.0));
}

// Changes the normal speed from v_n to `after`, and keeps the rest of v.
DEVICE real3 with_normal_speed(real3 v, real3 n, real v_n, real after)
{
    return (v - v_n * n) + after * n;
}

// ---- 3. The nearest free point

DEVICE real3 pushed_out(real3 x, real4 gap)
{
    return x - gap.w * gap.xyz;
}

// The points that lie on several boundaries, relative to the point that is being moved. It is the
// intersection of a flat (all space, a plane, a line or a point) with at most one sphere.
typedef struct {
    real3 foot;          // the flat's nearest point
    real3 first, second; // orthonormal normals of the flat, or 0
    real4 sphere;        // center and radius; the radius is 0 without one
} Intersection;

DEVICE real3 along_flat(Intersection set, real3 a)
{
    a -= dot(a, set.first) * set.first;
    return a - dot(a, set.second) * set.second;
}

// The plane holds the points y with dot(xyz, y) + w = 0. A parallel one gives a foot that is far away or not
// finite, and so is never chosen.
DEVICE Intersection also_in_plane(Intersection set, real4 plane)
{
    const real3 fresh = along_flat(set, plane.xyz);
    set.foot -= fresh * ((dot(plane.xyz, set.foot) + plane.w) / square(fresh));
    set.second = set.first;
    set.first = unit(fresh);
    return set;
}

// Two spheres meet within a plane, so a second one adds that plane.
DEVICE Intersection also_on_sphere(Intersection set, real4 sphere)
{
    const real4 other = set.sphere;
    if (other.w == 0) {
        set.sphere = sphere;
        return set;
    }
    const real powers = (square(sphere.xyz) - sphere.w * sphere.w) - (square(other.xyz) - other.w * other.w);
    return also_in_plane(set, (real4)(sphere.xyz - other.xyz, REAL(-0.5) * powers));
}

DEVICE real3 nearest_on(Intersection set)
{
    const real4 sphere = set.sphere;
    if (sphere.w == 0)
        return set.foot;
    const real3 center = set.foot + along_flat(set, sphere.xyz - set.foot);
    const real radius = sqrt(sphere.w * sphere.w - square(center - sphere.xyz));
    return center + radius * unit(set.foot - center);
}

// ---- The `exact` response: sliding

// Perfectly elastic hops never end; those this much shorter than the time left count as sliding.
#define SHORTEST_HOP (REAL(1.0) / 128)

// Removes from a its part along a unit vector. The manual's P does that for each contact.
DEVICE real3 without_part(real3 a, real3 direction)
{
    return a - dot(a, direction) * direction;
}

// The boundary touches, and its normal is within a milliradian of those of the contacts. P_n is P n.
DEVICE bool is_held_off(real d, real3 P_n, real tau)
{
    return d <= tau && square(P_n) < REAL(1e-6);
}

// p: how hard a particle with the acceleration a presses on a boundary.
DEVICE real contact_pressure(real3 n, real bending, real3 v, real3 a)
{
    const real v_n = dot(v, n);
    return -dot(a, n) - bending * (square(v) - v_n * v_n);
}

// Whether the whole endless sequence of bounces fits in the time T.
DEVICE bool bounces_end_within(real T, real v_n, real p, real e)
{
    return fabs(v_n) <= p * (REAL(0.5) * T * fmax(1 - e, SHORTEST_HOP));
}

// ---- The `exact` response: impacts

DEVICE real3 after_impact(real3 v, real3 n, real e)
{
    return v - (1 + e) * fmin(dot(v, n), REAL(0.0)) * n;
}

// A quartic has the coefficients of 1, t, ... t^4 in s0 to s4.
DEVICE bool is_negative(real8 quartic, real t)
{
    return (((quartic.s4 * t + quartic.s3) * t + quartic.s2) * t + quartic.s1) * t + quartic.s0 < 0;
}

// Where a monotone piece changes sign, or its end if it does not.
DEVICE real crossing(real8 quartic, real early, real late)
{
    const bool began_negative = is_negative(quartic, early);
    if (began_negative == is_negative(quartic, late))
        return late;
    for (int halving = 0; halving < REAL_DIGITS + 2; halving++) {
        const real middle = REAL(0.5) * (early + late);
        if (is_negative(quartic, middle) == began_negative)
            early = middle;
        else
            late = middle;
    }
    return early;
}

DEVICE real8 derivative(real8 quartic)
{
    return (real8)(quartic.s1, 2 * quartic.s2, 3 * quartic.s3, 4 * quartic.s4, (real4)(0));
}

// The first time before `end` at which the quartic turns negative, or `end`. The crossings of each derivative
// cut the time into pieces on which the one below it is monotone.
DEVICE real first_entry(real8 quartic, real end)
{
    real edges[5] = {0, end, end, end, end};
    for (int order = 3; order > 0; order--) {
        real8 slope = quartic;
        for (int k = 0; k < order; k++)
            slope = derivative(slope);
        for (int piece = 4 - order; piece > 0; piece--)
            edges[piece] = crossing(slope, edges[piece - 1], edges[piece]);
    }
    for (int piece = 1; piece < 5; piece++)
        if (is_negative(quartic, edges[piece]))
            return crossing(quartic, edges[piece - 1], edges[piece]);
    return end;
}

// When x + t v + t^2 bow first enters the boundary, or `end`. `bending` is its curvature.
DEVICE real impact_time(real4 gap, real bending, real3 v, real3 bow, real end, real h)
{
    // Time is counted in a power of two near h. That is exact, and keeps the coefficients in range in any
    // units.
    const real time_unit = ldexp(REAL(1.0), ilogb(h));
    const real span = ldexp(end, -ilogb(h));
    v *= time_unit;
    bow = bow * time_unit * time_unit;
    const real pace = sqrt(square(v)) + span * sqrt(square(bow));
    if (gap.w > span * pace)
        return end;
    // From many radii away the quartic's terms would cancel, so it starts where the sphere may first be near.
    const real skipped = bending * gap.w > 2 ? (gap.w - 1 / bending) / pace : 0;
    if (skipped > 0) {
        const real3 from_center = gap.xyz * (gap.w + 1 / bending) + skipped * (v + skipped * bow);
        const real distance = sqrt(square(from_center));
        gap = (real4)(from_center / distance, distance - 1 / bending);
        v += 2 * skipped * bow;
    }
    // The squared distance from the center, less the squared radius, over the diameter. A plane is its limit.
    const real height = fmax(gap.w, REAL(0.0));
    const real3 normal = gap.xyz * (1 + bending * height);
    real8 quartic = (real8)(0);
    quartic.s0 = height * (1 + REAL(0.5) * bending * height);
    // No bounce can remove a normal speed that is only rounding, so it counts as leaving.
    const real grazing = 8 * ROUNDOFF * sqrt(square(v));
    quartic.s1 = fabs(dot(normal, v)) < grazing ? grazing : dot(normal, v);
    quartic.s2 = dot(normal, bow) + REAL(0.5) * bending * square(v);
    quartic.s3 = bending * dot(v, bow);
    quartic.s4 = REAL(0.5) * bending * square(bow);
    const real entry = first_entry(quartic, span - skipped);
    return entry < span - skipped ? time_unit * (skipped + entry) : end;
}
