// Flocking.
#include "Random123/philox.h"
#include "boids_rules.h"
#include "flight.cl"
#include "sort.cl"

typedef BoidsRules Rules;

DEVICE void boids_bin(const System *s, const Rules *rules, uint i)
{

    bin(s, i, s->x[i].xyz);
}
KERNEL_FOR(boids_bin)

DEVICE float3 add_weighted(float3 sum, float4 weight, float4 x, float4 y, float4 z)
{
    sum += weight.s0 * (float3)(x.s0, y.s0, z.s0);
    sum += weight.s1 * (float3)(x.s1, y.s1, z.s1);
    sum += weight.s2 * (float3)(x.s2, y.s2, z.s2);
    return sum + weight.s3 * (float3)(x.s3, y.s3, z.s3);
}

// Nearly every second candidate is a neighbor, so weighting all by 0 or 1 is faster than picking those out.
DEVICE float3 reynolds_steering(const System *s, const Rules *rules, uint i)
{
    float3 heading = (float3)(0.0F);
    float3 toward = (float3)(0.0F);
    float3 away = (float3)(0.0F);
    FOR_EACH_RUN (walk, s, s->sorted_x[i].xyz, s->space.range) {
#pragma unroll 1
        for (uint index = walk.begin / 4; 4 * index < walk.end; index++) {
            const float4 heading_x = plane(s, 3)[index];
            const float4 heading_y = plane(s, 4)[index];
            const float4 heading_z = plane(s, 5)[index];
            const Separations r = four_separations(s, &walk, index);
            const uint4 place = (4 * index - walk.begin) + (uint4)(0, 1, 2, 3); // wraps round before the run
            const int4 near = (r.squared < s->space.range * s->space.range) &
                              (place < walk.end - walk.begin) & (place != i - walk.begin);
            const float4 weight = near ? (float4)(1.0F) : (float4)(0.0F);
            const float4 per_r = weight * rsqrt(r.squared + FLT_MIN);
            heading = add_weighted(heading, weight, heading_x, heading_y, heading_z);
            toward = add_weighted(toward, -weight, r.x, r.y, r.z);
            away = add_weighted(away, per_r * per_r, r.x, r.y, r.z);
        }
    }
    return rules->speed * (rules->alignment * unit(heading) + rules->cohesion * unit(toward) +
                           rules->separation * unit(away));
}

DEVICE float3 cucker_smale_steering(const System *s, const Rules *rules, uint i)
{
    const float3 v = s->sorted_v[i].xyz;
    const float per_range_squared = 1.0F / (s->space.range * s->space.range);
    float3 sum = (float3)(0.0F);
    FOR_EACH_NEIGHBOR (j, walk, s, i, s->space.range) {
        const float closeness = 1.0F - square(walk_separation(&walk, s->sorted_x[j].xyz)) * per_range_squared;
        sum += (closeness * closeness) * (s->sorted_v[j].xyz - v);
    }
    return rules->coupling * sum;
}

DEVICE float knot_slope(const Rules *rules, uint knot, uint axis)
{
    const philox2x32_ctr_t counter = {{knot, axis}};
    const philox2x32_key_t key = {{rules->seed}};
    return (float)(philox2x32(counter, key).v[0] >> 8) * 0x1p-23F - 1.0F;
}

DEVICE float noise(const Rules *rules, uint axis, float phase)
{
    const uint knot = convert_uint_sat(phase);
    const float t = phase - (float)knot;
    const float leaving = knot_slope(rules, knot, axis) * t;
    const float arriving = knot_slope(rules, knot + 1, axis) * (t - 1.0F);
    return 2.0F * (leaving + (arriving - leaving) * t * t * t * (10.0F + t * (6.0F * t - 15.0F)));
}

DEVICE float3 target_steering(const System *s, const Rules *rules, float3 x)
{
    float3 target = rules->target.xyz;
    if (rules->target_wander != 0.0F) {
        const float phase =
            rules->start_phase + (float)(s->tick.step - 1) * (s->tick.h * rules->target_frequency);
        const float depth = s->space.dimension == 3 ? noise(rules, 2, phase) : 0.0F;
        target += rules->target_wander * (float3)(noise(rules, 0, phase), noise(rules, 1, phase), depth);
    }
    const float3 toward = minimum_image(s, target - x);
    const bool near = square(toward) < rules->target_radius * rules->target_radius;
    return near ? rules->speed * rules->target_weight * unit(toward) : (float3)(0.0F);
}

DEVICE void boids_steer(const System *s, const Rules *rules, uint i)
{
    float3 steering = rules->reynolds ? reynolds_steering(s, rules, i) : cucker_smale_steering(s, rules, i);
    if (rules->target_weight != 0.0F)
        steering += target_steering(s, rules, s->sorted_x[i].xyz);
    float3 v = s->sorted_v[i].xyz + s->tick.h * steering;
    if (rules->reynolds && square(v) > rules->speed * rules->speed)
        v = rules->speed * unit(v);
    else if (rules->reynolds && square(v) < rules->min_speed * rules->min_speed)
        v = rules->min_speed * unit(v);
    s->v[i] = (float4)(v, 0.0F);
}
KERNEL_FOR(boids_steer)

DEVICE void boids_move(const System *s, const Rules *rules, uint i)
{
    fly(s, &rules->flight, i, s->sorted_x[i].xyz, s->v[i].xyz);
}
KERNEL_FOR(boids_move)

DEVICE void team_step(System *s, const Rules *rules, Team *team)
{
    TEAM_STAGE(boids_bin, s, rules);
    team_sort(s, team);
    TEAM_STAGE(boids_steer, s, rules);
    TEAM_STAGE(boids_move, s, rules);
}

#include "resident.cl"
