// The boids' program.
#include "../bounce/flight.cl"
#include "../engine/neighbors.cl"
#include "Random123/philox.h"
#include "physics.cl"
#include "rules.h"

// A stage of its own only in the first step. After that, each move ends with it.
DEVICE void boids_bin(const System *s, const Rules *rules, uint i)
{
    if (is_fixed(s, i))
        s->v[i] = (real4)(0);
    bin(s, i, s->x[i].xyz);
}
KERNEL_FOR(boids_bin)

// What to add to the squared distances of the next four candidates: `tiny` for the marked, which keeps 1/r^2
// finite, and infinity for the others, which puts them out of range. That is cheaper than a second test.
DEVICE real4 distance_offsets(uint marks, real tiny)
{
    const real far = REAL_INFINITY;
    return (real4)(marks & FIRST_MARK ? tiny : far, marks & FIRST_MARK >> 1 ? tiny : far,
                   marks & FIRST_MARK >> 2 ? tiny : far, marks & FIRST_MARK >> 3 ? tiny : far);
}

#define VECTOR_OF(four, item) ((real3)((four).x.item, (four).y.item, (four).z.item))

DEVICE real3 steer_by_reynolds(const System *s, const Rules *rules, uint i)
{
    const real H = s->space.range;
    FlockSums sums = {(real3)(0), (real3)(0), (real3)(0)};
    FOR_EACH_BATCH (base, walk, s, position_at_sort(s, i), H) {
        uint marks = mark_candidates(&walk, base, i);
#ifdef KEEP_LOOPS_ROLLED
#pragma unroll 1
#endif
        for (uint index = base / 4; marks != 0; index++, marks <<= 4) {
            const Vectors headings = load_vectors(s, 3, index);
            // Shifting first is faster, and Reynolds' rules need no two boids to agree on being neighbors.
            const Vectors r = four_separations(s, walk.x - walk.shift, (real3)(0), index);
            const real4 squared = four_squares(&r, distance_offsets(marks, rules->tiny_square));
            sums = plus_flockmate(sums, H, VECTOR_OF(r, s0), squared.s0, VECTOR_OF(headings, s0));
            sums = plus_flockmate(sums, H, VECTOR_OF(r, s1), squared.s1, VECTOR_OF(headings, s1));
            sums = plus_flockmate(sums, H, VECTOR_OF(r, s2), squared.s2, VECTOR_OF(headings, s2));
            sums = plus_flockmate(sums, H, VECTOR_OF(r, s3), squared.s3, VECTOR_OF(headings, s3));
        }
    }
    return reynolds_steering(sums, rules->speed, rules->alignment, rules->cohesion, rules->separation);
}

DEVICE real3 steer_by_cucker_smale(const System *s, const Rules *rules, uint i)
{
    const real3 v = s->sorted_v[i].xyz;
    real3 sum = (real3)(0);
    FOR_EACH_NEIGHBOR (j, walk, s, i, s->space.range) {
        real3 v_j = s->sorted_v[j].xyz;
        if (box_is_sheared(&s->space.box))
            v_j += box_image_velocity(&s->space.box, walk.image.y);
        sum = plus_alignment(sum, s->space.range, walk_separation(&walk, s->sorted_x[j].xyz), v, v_j);
    }
    return cucker_smale_steering(sum, rules->coupling);
}

DEVICE real knot_slope(const Rules *rules, uint knot, uint axis)
{
    const philox2x32_ctr_t counter = {{knot, axis}};
    const philox2x32_key_t key = {{rules->seed}};
    return noise_slope(philox2x32(counter, key).v[0]);
}

DEVICE real noise(const Rules *rules, uint axis, real phase)
{
    const uint knot = convert_uint_sat(phase);
    return perlin_noise(knot_slope(rules, knot, axis), knot_slope(rules, knot + 1, axis), phase - (real)knot);
}

DEVICE real3 steer_to_target(const System *s, const Rules *rules, real3 x)
{
    real3 target = rules->target.xyz;
    if (rules->target_wander != 0) {
        const real phase =
            rules->start_phase + (real)(s->tick.step - 1) * (s->tick.h * rules->target_frequency);
        const real depth = s->space.dimension == 3 ? noise(rules, 2, phase) : 0;
        target = wandering_target(target, rules->target_wander,
                                  (real3)(noise(rules, 0, phase), noise(rules, 1, phase), depth));
    }
    return target_pull(box_minimum_image(&s->space.box, target - x), rules->speed, rules->target_weight,
                       rules->target_radius);
}

// With no walls, this also moves the boid. Bouncing would cost the search registers, and has its own stage.
DEVICE void boids_steer(const System *s, const Rules *rules, uint i)
{
    if (is_fixed(s, i)) {
        s->x[i] = (real4)(position_at_sort(s, i), 0);
        boids_bin(s, rules, i);
        return;
    }
    const System start = system_after(s, s->tick.step - 1);
    real3 steering =
        rules->reynolds ? steer_by_reynolds(&start, rules, i) : steer_by_cucker_smale(&start, rules, i);
    if (rules->target_weight != 0)
        steering += steer_to_target(&start, rules, position_at_sort(s, i));
    real3 v = kicked(s, i, s->sorted_v[i].xyz, s->tick.h * steering);
    if (rules->reynolds && is_too_fast(v, rules->speed))
        v = with_speed(s, i, v, rules->speed);
    else if (rules->reynolds && is_too_slow(v, rules->min_speed))
        v = with_speed(s, i, v, rules->min_speed);
    if (s->space.boundary_count > 0) {
        s->v[i] = (real4)(v, 0);
        return;
    }
    end_step(s, i, moved(s, i, position_at_sort(s, i), s->tick.h * v), v);
    boids_bin(s, rules, i);
}
KERNEL_FOR(boids_steer)

DEVICE void boids_move(const System *s, const Rules *rules, uint i)
{
    if (is_fixed(s, i))
        return;
    const FlightRules flight = {
        .restitution = rules->restitution, .extent = rules->extent, .on_hit = rules->on_hit};
    fly(s, &flight, i, position_at_sort(s, i), s->v[i].xyz);
    boids_bin(s, rules, i);
}
KERNEL_FOR(boids_move)

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
