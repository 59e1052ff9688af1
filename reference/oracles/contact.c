// Inelastic contacts whose normal does not turn: particles that land and slide on a plane, or two that meet
// head on.
#include "models/xpbd.h"
#include "reference/oracles/oracles.h"

enum { MOST_PARTICLES = 64 };

// When a gap closes that opens at `rate` under a `pull` of 0 or more.
static double landing_time(double gap, double rate, double pull)
{
    if (pull > 0)
        return (rate + sqrt(rate * rate + 2 * pull * gap)) / pull;
    return rate < 0 ? gap / -rate : (double)INFINITY;
}

// How far a particle slides from the velocity v, under a `pull` along it or against it. Friction takes
// `brake`.
static Vec slide(Vec v, Vec pull, double brake, double t)
{
    const Vec way = vec_unit(v);
    const double speed = vec_norm(v), gain = vec_dot(pull, way) - brake;
    const double moving = speed == 0 ? 0 : gain < 0 ? fmin(t, speed / -gain) : t, after = t - moving;
    return vec_step(vec_scale(moving * (speed + gain * moving / 2), way),
                    fmax(0, vec_norm(pull) - brake) * after * after / 2, vec_unit(pull));
}

static Status land(const Case *setup, const Boundaries *all, size_t i, Frame *frame, Error *error)
{
    const Vec x = setup->particles.x[i], v = start_velocity(setup, i), g = outer_acceleration(setup, i);
    size_t floor = 0;
    frame->x[i] = x;
    if (setup->particles.fixed[i])
        return STATUS_OK;
    if (!find_floor(all, g, &floor))
        return DECLINE(error, "it needs a wall or plane that gravity presses on");
    const Gap gap = boundary_gap(all, floor, x);
    const double t = elapsed(setup, frame), friction = ((const XpbdParameters *)setup->parameters)->friction;
    const double press = -vec_dot(g, gap.normal);
    const double flight = fmin(
        t, landing_time(fmax(0, gap.distance - setup->particles.radius[i]), vec_dot(v, gap.normal), press));
    const Vec arrival = vec_step(v, flight, g), pull = vec_step(g, press, gap.normal);
    const double impact = -vec_dot(arrival, gap.normal);
    const Vec slip = vec_step(arrival, impact, gap.normal);
    const Vec left = vec_scale(fmax(0, vec_norm(slip) - friction * impact), vec_unit(slip));
    if (flight < t && vec_norm(vec_cross(left, pull)) > PREMISE_TOLERANCE * vec_norm(arrival) * vec_norm(g))
        return DECLINE(error, "a particle slides along a curve");
    frame->x[i] = vec_add(vec_step(x, flight, vec_step(v, flight / 2, g)),
                          slide(left, pull, friction * press, t - flight));
    return STATUS_OK;
}

static Status collide(const Case *setup, Frame *frame, Error *error)
{
    const Particles *p = &setup->particles;
    if (p->count != 2 || (p->fixed[0] && p->fixed[1]) || p->radius[0] + p->radius[1] == 0)
        return DECLINE(error, "it needs a floor, or two particles that can collide");
    const Vec r = box_separation(&setup->box, p->x[1], p->x[0]), normal = vec_unit(r),
              v = vec_sub(start_velocity(setup, 1), start_velocity(setup, 0)),
              g = vec_sub(outer_acceleration(setup, 1), outer_acceleration(setup, 0));
    const double gap = fmax(0, vec_norm(r) - p->radius[0] - p->radius[1]), rate = vec_dot(v, normal),
                 pull = -vec_dot(g, normal), t = elapsed(setup, frame);
    if (!are_parallel(r, v) || !are_parallel(r, g) || pull < 0)
        return DECLINE(error, "the two must meet head on, and no force may pull them apart");
    const double overlap = t > landing_time(gap, rate, pull) ? t * (pull * t / 2 - rate) - gap : 0;
    fly_as_pair(setup, vec_scale(overlap, normal), vec(0, 0, 0), frame);
    return STATUS_OK;
}

static bool has_overlap(const Case *setup, const Boundaries *all, const Vec *x)
{
    const Particles *p = &setup->particles;
    bool overlaps = false;
    for (size_t i = 0, nearest; i < p->count; i++) {
        const double slack = PREMISE_TOLERANCE * (vec_largest(x[i]) + all->extent + p->radius[i]);
        overlaps |= !p->fixed[i] && boundaries_clearance(all, x[i], &nearest) < p->radius[i] - slack;
        for (size_t j = 0; j < i; j++)
            overlaps |= !(p->fixed[i] && p->fixed[j]) &&
                        box_distance(&setup->box, x[i], x[j]) < p->radius[i] + p->radius[j] - slack;
    }
    return overlaps;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    if (setup->constraints.count > 0 || setup->particles.count > MOST_PARTICLES)
        return DECLINE(error, "it takes no constraints, and %d particles at most", MOST_PARTICLES);
    Boundaries all;
    boundaries_list(&all, &setup->box, &((const XpbdParameters *)setup->parameters)->obstacles);
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        if (all.count == 0)
            TRY(collide(setup, frame, error));
        for (size_t i = 0; i < frame->count && all.count > 0; i++)
            TRY(land(setup, &all, i, frame, error));
        if (has_overlap(setup, &all, frame->x))
            return DECLINE(error, "there is an overlap or a further contact at t = %g", frame->time);
    }
    return STATUS_OK;
}

const Oracle contact_oracle = {
    "xpbd", "closed form: landing, sliding and sticking on a floor, or a head-on collision", .solve = solve};
