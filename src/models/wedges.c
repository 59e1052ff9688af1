#include "models/wedges.h"

#include "util/number.h"

#define ANGLE_ROUNDING (4 * ROUNDOFF_DOUBLE)

// Friction acts along the tangent, which leaves a sphere by this much.
static double tangent_gap(const BoundaryPass *pass, const Boundary *boundary)
{
    const double radius = fabs(boundary->radius + pass->radius);
    return boundary->radius == 0 ? 0 : hypot(radius, pass->slip) - radius;
}

// A boundary that acted last leaves the particle on itself.
static bool may_have_acted_last(const BoundaryPass *pass, size_t k)
{
    const double gap = boundary_gap(pass->end, k, pass->x).distance - pass->radius;
    return gap <=
           pass->rounding + (pass->end->items[k].radius > 0 ? tangent_gap(pass, &pass->end->items[k]) : 0);
}

static bool are_too_near(const BoundaryPass *pass, size_t k, size_t other)
{
    const Boundary *a = &pass->end->items[k], *b = &pass->end->items[other];
    return vec_dot(a->normal, b->normal) < 0 &&
           boundary_gap(pass->end, k, b->point).distance < 2 * pass->radius;
}

// Whether meeting the other boundary cannot move the particle into boundary k.
static bool leaves_alone(const BoundaryPass *pass, size_t k, size_t other)
{
    const Boundary *a = &pass->end->items[k], *b = &pass->end->items[other];
    if (a->radius != 0 || b->radius != 0)
        return false;
    if (vec_norm(vec_cross(a->normal, b->normal)) <= ANGLE_ROUNDING)
        return !are_too_near(pass, k, other);
    const double cosine = vec_dot(a->normal, b->normal);
    if (pass->slip == 0)
        return cosine >= -ANGLE_ROUNDING;
    // At a right angle, friction leads back toward the start, as the other boundary has carried that along.
    const Vec carried = vec_add(pass->from, boundary_travel(pass->start, pass->end, other, pass->x));
    return fabs(cosine) <= ANGLE_ROUNDING &&
           boundary_gap(pass->end, k, carried).distance >= pass->radius - pass->rounding;
}

// What boundary k leaves if it acts last.
static double own_allowance(const BoundaryPass *pass, size_t k)
{
    const Boundaries *all = pass->end;
    const Boundary *boundary = &all->items[k];
    // The two walls of an axis are one clamp.
    const bool has_room = k < all->wall_count    ? !are_too_near(pass, k, k ^ 1)
                          : boundary->radius < 0 ? -boundary->radius >= pass->radius
                          : boundary->radius > 0 ? boundary->radius + pass->radius + pass->slip / 2 <=
                                                       box_longest_range(&all->box)
                                                 : true;
    return !has_room ? (double)INFINITY : boundary->radius < 0 ? tangent_gap(pass, boundary) : 0;
}

double wedge_allowance(const BoundaryPass *pass, size_t k)
{
    bool is_reached = false; // this boundary or a later one may have been the last to act
    for (size_t other = pass->end->count; other-- > (pass->in_any_order ? 0 : k + 1);) {
        is_reached = (is_reached && !pass->in_any_order) || (other != k && may_have_acted_last(pass, other));
        if (is_reached && !leaves_alone(pass, k, other))
            return (double)INFINITY;
    }
    return own_allowance(pass, k);
}
