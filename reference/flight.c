#include "reference/flight.h"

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

void fly(const Flight *flight, double h, Vec *x, Vec *v)
{
    const Boundaries *all = flight->boundaries;
    const Vec before = *x;
    if (flight->response == RESPONSE_EXACT) {
        *x = nearest_free_point(all, before, before);
        fly_through_impacts(flight, h, x, v);
    } else {
        *x = vec_step(*x, h, vec_step(*v, flight->lead * h, flight->gravity));
        *v = vec_step(*v, h, flight->gravity);
        for (size_t k = 0; k < all->count; k++) {
            const Gap gap = boundary_gap(all, k, *x);
            if (gap.distance < 0)
                *v = respond(flight, h, gap.normal, *v);
        }
    }
    if (flight->response != RESPONSE_FLIP)
        *x = nearest_free_point(all, *x, before);
}
