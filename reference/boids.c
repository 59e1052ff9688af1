// Flocking. The numbers are those of the step in docs/reference/models/boids.md.
#include "reference/boids.h"

#include "models/boids.h"

#include "reference/flight.h"
#include "reference/simulation.h"

#include <Random123/philox.h>

typedef struct {
    Vec *heading; // unit(v)
    Vec *a;
    Boundaries walls;
    Flight flight;
} Work;

static void start(Simulation *s)
{
    const BoidsParameters *p = s->setup->parameters;
    Work *work = POOL_NEW(&s->pool, Work, 1);
    s->work = work;
    if (!work)
        return;
    work->heading = POOL_NEW(&s->pool, Vec, s->count);
    work->a = POOL_NEW(&s->pool, Vec, s->count);
    boundaries_list(&work->walls, &s->setup->box, NULL);
    work->flight = (Flight){.boundaries = &work->walls,
                            .response = p->response,
                            .restitution = p->restitution,
                            .rounding = s->rounding};
}

// A fixed boid is a neighbor at rest.
static void find_heading(Simulation *s, Work *work, size_t i)
{
    if (is_fixed(s, i))
        s->v[i] = vec(0, 0, 0);
    if (((const BoidsParameters *)s->setup->parameters)->rules == RULES_REYNOLDS)
        work->heading[i] = vec_unit(s->v[i]);
}

// sum |unit(v_j)|
static double size_of_headings(const Simulation *s, size_t i)
{
    double size = 0;
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i])
        size += !vec_is_zero(s->v[j]);
    return size;
}

// sum |r_ij / r^2|
static double size_of_separations(const Simulation *s, size_t i)
{
    double size = 0;
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
        const double r = vec_norm(separation(s, i, j));
        size += r > 0 ? 1 / r : 0;
    }
    return size;
}

// V (alignment unit(sum unit(v_j)) + cohesion unit(-sum r_ij) + separation unit(sum r_ij / r^2))
static Vec reynolds(const Simulation *s, const Work *work, size_t i)
{
    const BoidsParameters *p = s->setup->parameters;
    Vec along = vec(0, 0, 0), toward = vec(0, 0, 0), away = vec(0, 0, 0);
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
        const Vec r_ij = separation(s, i, j);
        const double r_squared = vec_dot(r_ij, r_ij);
        along = vec_add(along, work->heading[j]);
        toward = vec_sub(toward, r_ij);
        if (r_squared > 0)
            away = vec_step(away, 1 / r_squared, r_ij);
    }
    Vec sum = vec_scale(p->alignment, unit_of_sum(s, i, along, size_of_headings));
    sum = vec_step(sum, p->cohesion, vec_unit(toward));
    sum = vec_step(sum, p->separation, unit_of_sum(s, i, away, size_of_separations));
    return vec_scale(p->speed, sum);
}

// coupling sum (1 - r^2 / H^2)^2 (v_j - v_i)
static Vec cucker_smale(const Simulation *s, size_t i)
{
    const BoidsParameters *p = s->setup->parameters;
    const bool is_sheared = s->box.shear != 0;
    Vec sum = vec(0, 0, 0);
    FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
        const double q = box_distance(&s->box, s->x[i], s->x[j]) / p->range;
        Vec relative = vec_sub(s->v[j], s->v[i]);
        if (is_sheared)
            relative.e[0] -= box_image_velocity(&s->box, s->x[j], s->x[i]).e[0];
        sum = vec_step(sum, (1 - q * q) * (1 - q * q), relative);
    }
    return vec_scale(p->coupling, sum);
}

// g(k), in [-1, 1). It has 24 bits, so that a float holds it exactly.
static double noise_slope(uint32_t seed, int axis, uint32_t k)
{
    const philox2x32_ctr_t counter = {{k, (uint32_t)axis}};
    const philox2x32_key_t key = {{seed}};
    return (philox2x32(counter, key).v[0] >> 8) / 0x1p23 - 1;
}

// N_a(phase): Perlin noise in [-1, 1], which is 0 at each whole phase k and has a random slope there.
static double noise(uint32_t seed, int axis, double phase)
{
    const uint32_t k = (uint32_t)fmax(phase, 0);
    const double s = phase - k, F = 6 * pow(s, 5) - 15 * pow(s, 4) + 10 * pow(s, 3);
    return 2 * ((1 - F) * noise_slope(seed, axis, k) * s + F * noise_slope(seed, axis, k + 1) * (s - 1));
}

// P_a = target_a + target_wander N_a(target_frequency t)
Vec boids_target_at(const Case *setup, double t)
{
    const BoidsParameters *p = setup->parameters;
    Vec P = p->target;
    for (int axis = 0; axis < setup->box.dimension && p->target_wander != 0; axis++)
        P.e[axis] += p->target_wander * noise((uint32_t)p->seed, axis, p->target_frequency * t);
    return P;
}

// V target_weight unit(P - x_i), within target_radius
static Vec target_pull(const Simulation *s, size_t i, Vec P)
{
    const BoidsParameters *p = s->setup->parameters;
    if (!boids_have_target(p))
        return vec(0, 0, 0);
    const Vec d = box_separation(&s->box, P, s->x[i]);
    if (vec_norm(d) >= p->target_radius)
        return vec(0, 0, 0);
    return vec_scale(p->speed * p->target_weight, vec_unit(d));
}

// 1. a_i = steering + the target's pull
static void find_acceleration(const Simulation *s, Work *work, size_t i, Vec P)
{
    const BoidsParameters *p = s->setup->parameters;
    const Vec steering = p->rules == RULES_REYNOLDS ? reynolds(s, work, i) : cucker_smale(s, i);
    work->a[i] = vec_add(steering, target_pull(s, i, P));
}

static Vec limit_speed(Vec v, double lowest, double highest)
{
    const double speed = vec_norm(v);
    return speed > highest  ? vec_scale(highest, vec_unit(v))
           : speed < lowest ? vec_scale(lowest, vec_unit(v))
                            : v;
}

// 2 to 4. v_i += h a_i; limit the speed; fly for h
static void advance(Simulation *s, const Work *work, size_t i)
{
    const BoidsParameters *p = s->setup->parameters;
    if (is_fixed(s, i))
        return;
    s->v[i] = vec_step(s->v[i], s->h, work->a[i]);
    if (p->rules == RULES_REYNOLDS)
        s->v[i] = limit_speed(s->v[i], p->min_speed, p->speed);
    fly(&work->flight, s->h, &s->x[i], &s->v[i]);
    wrap(s, i);
}

static Status step(Simulation *s, Error *error)
{
    const BoidsParameters *p = s->setup->parameters;
    Work *work = s->work;
    const Vec P = boids_target_at(s->setup, s->t);
    TRY(find_neighbors(s, p->range, error));
    FOR_EACH_PARTICLE(i, s->count, find_heading(s, work, i));
    FOR_EACH_PARTICLE(i, s->count, find_acceleration(s, work, i, P));
    advance_clock(s);
    FOR_EACH_PARTICLE(i, s->count, advance(s, work, i));
    return STATUS_OK;
}

const ReferenceModel boids_reference = {.start = start, .step = step};
