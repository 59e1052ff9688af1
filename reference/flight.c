#include "reference/flight.h"

// The velocity after a bounce on a boundary with the normal n.
static Vec respond(const Flight *flight, double h, Vec n, Vec v)
{
    const double e = flight->restitution;
    if (flight->response == RESPONSE_REVERSE)
        return vec_scale(-e, v);
    if (flight->response == RESPONSE_FLIP || vec_dot(v, n) < 0)
        v = vec_step(v, -(1 + e) * vec_dot(v, n), n);
    if (flight->response == RESPONSE_SETTLE)
        v = vec_step(v, -fmin(vec_dot(v, n), 2 * h * vec_norm(flight->gravity)), n);
    return v;
}

// Lines 1 to 3 of the step in docs/reference/models/bounce.md.
static void fly_and_respond(const Flight *flight, double h, Vec *x, Vec *v)
{
    const Boundaries *all = flight->boundaries;
    const Vec g = flight->gravity, start = *x;
    *x = vec_step(*x, h, vec_step(*v, flight->lambda * h, g));
    *v = vec_step(*v, h, g);
    for (size_t k = 0; k < all->count; k++) {
        const Gap gap = boundary_gap(all, k, *x);
        if (gap.distance < 0)
            *v = respond(flight, h, gap.normal, *v);
    }
    if (flight->response != RESPONSE_FLIP)
        *x = nearest_free_point(all, *x, start);
}

static void fly_exactly(const Flight *flight, double h, Vec *x, Vec *v)
{
    const Vec start = *x;
    *x = nearest_free_point(flight->boundaries, start, start);
    Flight rounded = *flight;
    if (flight->rounding.relative != 0) {
        *x = rounded_push_out(&flight->rounding, start, *x, flight->boundaries->extent);
        rounded.restitution = rounded_constant(&flight->rounding, start, flight->restitution);
        rounded.extra_tolerance = rounded_tolerance_factor(&flight->rounding, start) - 1;
    }
    fly_through_impacts(&rounded, h, x, v);
    *x = nearest_free_point(flight->boundaries, *x, start);
}

void fly(const Flight *flight, double h, Vec *x, Vec *v)
{
    if (flight->response == RESPONSE_EXACT)
        fly_exactly(flight, h, x, v);
    else
        fly_and_respond(flight, h, x, v);
}
