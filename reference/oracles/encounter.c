#include "reference/oracles/encounter.h"

Encounter encounter_of(Vec start, Vec drift, double reach, bool hollow, bool sheared)
{
    const Vec along = vec_unit(drift), sideways = vec_step(start, -vec_dot(start, along), along);
    return (Encounter){along,
                       vec_unit(sideways),
                       -vec_dot(start, along),
                       vec_norm(sideways),
                       vec_norm(drift),
                       reach,
                       hollow,
                       sheared};
}

static Vec place(const Encounter *e, double forward, double sideways)
{
    return vec_step(vec_scale(forward, e->along), sideways, e->across);
}

// The angle from the line of the drift obeys d(theta)/dt = (U/D) sin theta, with a minus within the sphere.
static Vec after_touch_in_constant_drift(const Encounter *e, double t)
{
    const double U = e->speed, D = e->reach, side = e->hollow ? -1 : 1;
    const double a = tan(asin(fmin(1, e->offset / D)) / 2);
    const double release = -D / U * log(a); // infinite if it comes head on
    if (!e->hollow && t >= release)
        return place(e, U * (t - release), D);
    const double theta = a > 0 ? 2 * atan(a * exp(side * U * t / D)) : 0;
    return place(e, -side * D * cos(theta), D * sin(theta));
}

// A linear flow turns a direction at a rate that does not depend on the distance. So the point keeps the
// direction that it would have without the sphere.
static Vec after_touch_in_shear(const Encounter *e, double free_forward)
{
    const double D = e->reach, b = e->offset;
    const double scale = D / (!e->hollow && free_forward >= 0 ? b : hypot(free_forward, b));
    return place(e, scale * free_forward, scale * b);
}

Vec encounter_position(const Encounter *e, double t)
{
    const double U = e->speed, D = e->reach, b = e->offset, forward = U * t - e->ahead;
    const bool meets = U > 0 && (e->hollow || (b < D && e->ahead > 0));
    const double half_chord = sqrt(fmax(0, D * D - b * b));
    const double touch = meets ? (e->ahead + (e->hollow ? half_chord : -half_chord)) / U : (double)INFINITY;
    if (t < touch)
        return place(e, forward, b);
    return e->sheared ? after_touch_in_shear(e, forward) : after_touch_in_constant_drift(e, t - touch);
}
