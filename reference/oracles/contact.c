// Inelastic contacts whose normal does not turn: particles that land and slide on a plane or a moving wall,
// or two that meet head on.
#include "models/xpbd.h"
#include "reference/oracles/oracles.h"

enum { MOST_PARTICLES = 64 };

// Of a boundary. Seen from one whose acceleration is constant, only gravity and the first velocities differ.
typedef struct {
    Vec velocity, acceleration; // the velocity is that at the start
} Motion;

typedef struct {
    Boundaries start;
    Motion motions[MAX_BOUNDARIES];
} Floors;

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

static Vec travel_of(const Motion *motion, double t)
{
    return vec_scale(t, vec_step(motion->velocity, t / 2, motion->acceleration));
}

// The parabola through each wall's displacements at the start, the middle and the end.
static Status fit_motions(const Case *setup, Floors *floors, Error *error)
{
    const double T = case_duration(setup);
    const Obstacles *obstacles = &((const XpbdParameters *)setup->parameters)->obstacles;
    Boundaries middle, end;
    TRY(boundaries_at(setup, obstacles, setup->start, &floors->start, error));
    TRY(boundaries_at(setup, obstacles, setup->start + T / 2, &middle, error));
    TRY(boundaries_at(setup, obstacles, setup->start + T, &end, error));
    for (size_t k = 0; k < end.wall_count; k++) {
        const Vec first = floors->start.items[k].displacement, last = end.items[k].displacement;
        Vec bend = vec_step(vec_add(first, last), -2, middle.items[k].displacement);
        for (int axis = 0; axis < 3; axis++)
            if (fabs(bend.e[axis]) <= PREMISE_TOLERANCE * (fabs(first.e[axis]) + fabs(last.e[axis])))
                bend.e[axis] = 0;
        floors->motions[k] = (Motion){vec_scale(1 / T, vec_step(vec_sub(last, first), -2, bend)),
                                      vec_scale(4 / (T * T), bend)};
    }
    return STATUS_OK;
}

// How particle i comes to a plane, as seen from that.
typedef struct {
    size_t floor;
    Vec v, g, normal;
    double press, landing;
} Approach;

static Approach approach_of(const Case *setup, const Floors *floors, size_t i, size_t k)
{
    const Gap gap = boundary_gap(&floors->start, k, setup->particles.x[i]);
    const Vec v = vec_sub(start_velocity(setup, i), floors->motions[k].velocity),
              g = vec_sub(outer_acceleration(setup, i), floors->motions[k].acceleration);
    const double press = -vec_dot(g, gap.normal);
    return (Approach){
        k,
        v,
        g,
        gap.normal,
        press,
        landing_time(fmax(0, gap.distance - setup->particles.radius[i]), vec_dot(v, gap.normal), press)};
}

// The plane that the particle meets first, of those that it would not leave again. False if there is none.
static bool first_approach(const Case *setup, const Floors *floors, size_t i, Approach *first)
{
    *first = (Approach){.landing = (double)INFINITY};
    for (size_t k = 0; k < floors->start.count; k++) {
        const Approach a = approach_of(setup, floors, i, k);
        if (floors->start.items[k].radius == 0 && a.press >= 0 && a.landing < first->landing)
            *first = a;
    }
    return isfinite(first->landing);
}

static Status land(const Case *setup, const Floors *floors, const Boundaries *now, size_t i, Frame *frame,
                   Error *error)
{
    const Vec x = frame->x[i] = setup->particles.x[i];
    if (setup->particles.fixed[i])
        return STATUS_OK;
    Approach a;
    if (!first_approach(setup, floors, i, &a))
        return DECLINE(
            error,
            "it needs a wall or plane that gravity presses on, or one that the particle meets and stays on");
    const double t = elapsed(setup, frame), friction = ((const XpbdParameters *)setup->parameters)->friction;
    const Vec carried = travel_of(&floors->motions[a.floor], t),
              displacement = now->items[a.floor].displacement;
    if (vec_norm(vec_sub(boundary_travel(&floors->start, now, a.floor, x), carried)) >
        4 * PREMISE_TOLERANCE * (now->extent + vec_norm(displacement)))
        return DECLINE(error, "a wall that a particle meets must move at a constant acceleration");
    const double press = a.press, flight = fmin(t, a.landing);
    const Vec v = a.v, g = a.g;
    const Vec arrival = vec_step(v, flight, g), pull = vec_step(g, press, a.normal);
    const double impact = -vec_dot(arrival, a.normal);
    const Vec slip = vec_step(arrival, impact, a.normal);
    const Vec left = vec_scale(fmax(0, vec_norm(slip) - friction * impact), vec_unit(slip));
    if (flight < t && vec_norm(vec_cross(left, pull)) > PREMISE_TOLERANCE * vec_norm(arrival) * vec_norm(g))
        return DECLINE(error, "a particle slides along a curve");
    frame->x[i] = vec_add(vec_step(vec_add(x, carried), flight, vec_step(v, flight / 2, g)),
                          slide(left, pull, friction * press, t - flight));
    return STATUS_OK;
}

static Status collide(const Case *setup, Frame *frame, Error *error)
{
    const Particles *p = &setup->particles;
    if (p->count != 2 || (p->fixed[0] && p->fixed[1]) || p->radius[0] + p->radius[1] == 0)
        return DECLINE(error, "it needs a floor, or two particles that can collide");
    const Vec r = box_separation(&setup->box, p->x[1], p->x[0]), normal = vec_unit(r),
              v = pair_velocity(setup),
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
                        box_distance(&all->box, x[i], x[j]) < p->radius[i] + p->radius[j] - slack;
    }
    return overlaps;
}

static Status place(const Case *setup, void *floors, const Boundaries *now, Frame *frame, Error *error)
{
    if (now->count == 0)
        TRY(collide(setup, frame, error));
    for (size_t i = 0; i < frame->count && now->count > 0; i++)
        TRY(land(setup, floors, now, i, frame, error));
    if (has_overlap(setup, now, frame->x))
        return DECLINE(error, "there is an overlap or a further contact at t = %g", frame->time);
    return STATUS_OK;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    if (setup->constraints.count > 0 || setup->particles.count > MOST_PARTICLES)
        return DECLINE(error, "it takes no constraints, and %d particles at most", MOST_PARTICLES);
    Floors floors = {0};
    TRY(fit_motions(setup, &floors, error));
    return sample_closed_form(setup, place, &floors, answer, error);
}

const Oracle contact_oracle = {
    "xpbd", "closed form: landing, sliding and sticking on a floor or a piston, or a head-on collision",
    .solve = solve};
