// Balls over one plane: parabolas, a geometric sequence of bounces, then sliding.
#include "models/bounce.h"
#include "reference/oracles/oracles.h"

// The height at time t of a ball that starts at height y with upward speed u, under a pull g > 0.
static double height(double y, double u, double g, double e, double t)
{
    const double landing_speed = sqrt(u * u + 2 * g * y), landing = (u + landing_speed) / g;
    if (t <= landing)
        return y + u * t - g * t * t / 2;
    const double first_hop = 2 * e * landing_speed / g;
    t -= landing;
    if (t * (1 - e) >= first_hop)
        return 0;
    // After n hops, first_hop (1 - e^n) / (1 - e) has passed.
    const double hops = floor(e == 1 ? t / first_hop : log1p(-t * (1 - e) / first_hop) / log(e));
    const double shrink = pow(e, hops);
    t -= e == 1 ? hops * first_hop : first_hop * (1 - shrink) / (1 - e);
    return fmax(0, shrink * e * landing_speed * t - g * t * t / 2);
}

// The plane that gravity presses on hardest. False if there is none.
static bool find_floor(const Boundaries *all, Vec gravity, size_t *floor)
{
    double hardest = 0;
    for (size_t k = 0; k < all->count; k++) {
        if (all->items[k].radius == 0 && -vec_dot(gravity, all->items[k].normal) > hardest) {
            hardest = -vec_dot(gravity, all->items[k].normal);
            *floor = k;
        }
    }
    return hardest > 0;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const BounceParameters *p = setup->parameters;
    Boundaries all;
    boundaries_list(&all, &setup->box, &p->obstacles);
    size_t floor = 0, nearest;
    if (!find_floor(&all, p->gravity, &floor))
        return DECLINE(error, "it needs a wall or plane that gravity presses on");
    const Vec n = all.items[floor].normal;
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        const double t = elapsed(setup, frame);
        for (size_t i = 0; i < frame->count; i++) {
            const Vec x = setup->particles.x[i], v = setup->particles.v[i];
            frame->x[i] = x;
            if (setup->particles.fixed[i])
                continue;
            const Vec falling = vec_step(x, t, vec_step(v, t / 2, p->gravity));
            const double y = height(fmax(0, boundary_gap(&all, floor, x).distance), vec_dot(v, n),
                                    -vec_dot(p->gravity, n), p->restitution, t);
            frame->x[i] = vec_step(falling, y - boundary_gap(&all, floor, falling).distance, n);
            const double tolerance =
                PREMISE_TOLERANCE * (vec_largest(falling) + vec_largest(all.items[floor].point));
            if (boundaries_clearance(&all, k == 0 ? x : frame->x[i], &nearest) < -tolerance)
                return DECLINE(error, "a ball is inside a second boundary at t = %g", frame->time);
        }
    }
    return STATUS_OK;
}

const Oracle ballistic_oracle = {
    "bounce", "closed form: balls that bounce on one plane, come to rest and slide", .solve = solve};
