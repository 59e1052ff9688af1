// pbf's program. Within the iterations, sorted_x holds the positions and sorted_v.w the multiplier;
// x holds a copy of the positions with the multiplier's change in w, so that one load serves a neighbor.
#include "../bounce/obstacles.cl"
#include "pairs.cl"

// Moves a particle and pushes it out of the boundaries. Returns the whole move, which is also added to the
// velocity.
DEVICE real3 correct(const System *s, const Rules *rules, uint i, real3 correction, real4 *x, real4 *v)
{
    real3 place = moved(s, i, x->xyz, correction);
    real3 push = clamp_to_walls(s, i, &place, wall_margin(rules->support, rules->mirror_walls));
    if (GENERAL_BOUNDARIES)
        push += push_out_of_obstacles(s, i, &place, 0);
    x->xyz = place;
    v->xyz = kicked(s, i, v->xyz, (correction + push) * s->tick.per_h);
    return correction + push;
}

DEVICE void pbf_predict(const System *s, const Rules *rules, uint i)
{
    real4 x = s->x[i];
    if (is_fixed(s, i)) {
        s->v[i] = (real4)(0);
        bin(s, i, x.xyz);
        return;
    }
    real4 v = s->v[i];
    v.xyz = kicked(s, i, v.xyz, outer_kick(s->tick.h, rules->gravity.xyz, drive_of(s, i).xyz));
    v.w = 0;
    x.xyz = moved(s, i, x.xyz, s->tick.h * v.xyz);
    correct(s, rules, i, (real3)(0), &x, &v);
    const real3 unwrapped = x.xyz;
    x.xyz = wrap(s, i, x.xyz);
    v.xyz = wrapped_velocity(s, i, v.xyz, unwrapped, x.xyz);
    s->x[i] = x;
    s->v[i] = v;
    bin(s, i, x.xyz);
}
KERNEL_FOR(pbf_predict)

DEVICE void pbf_list(const System *s, const Rules *rules, uint i)
{
    list_neighbors(s, i, rules->support);
}

// A large system's steps are queued with no wait for the host. If its lists turn out too short, the remaining
// stages only sort the predicted state over and over, until the host has made room.
DEVICE bool is_halted(const System *s)
{
    return s->signals->longest_list > s->space.list_capacity;
}

#define KERNEL_UNLESS_HALTED(stage, i) PARTICLE_KERNEL(stage, if (!is_halted(&s)) stage(&s, &rules, i))

// This kernel changes what is_halted() reads, so it asks whether the last step was completed.
PARTICLE_KERNEL(pbf_list, if (!tick.queued || signals->steps_done + 1 == tick.step) pbf_list(&s, &rules, i))

// A pair that is pushed far apart comes into range again through a seam. Once the corrections are that large,
// every list takes minimum images for the rest of the run.
DEVICE void note_far_move(const System *s, const Rules *rules, real3 correction)
{
    const real3 period = box_seam_spacing(&s->space.box);
    if (any(period > 0 &&
            2 * (real)rules->iterations * fabs(correction) > period - REAL(2.001) * rules->support))
        atomic_or(&s->signals->lists_are_stale, 1);
}

DEVICE void heed_far_moves(const System *s, uint i)
{
    if (s->signals->lists_are_stale)
        s->list_length[i] |= SPANS_SEAM;
}

DEVICE void pbf_multiplier(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    const real3 x = s->sorted_x[i].xyz;
    heed_far_moves(s, i);
    DensitySums sums = lone_density();
    View view = first_view(s, rules, i, x);
    do {
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sums = plus_density(sums, pair_of(kernels, &view, &four, k));
        sums.gradients = for_next_view(&view, sums.gradients);
    } while (next_view(s, &view, s->sorted_x + i));
    const real C = density_excess(kernels, sums, rules->one_sided);
    const real S = constraint_stiffness(kernels, sums);
    real delta;
    if (rules->textbook) {
        delta = textbook_delta(C, S, rules->epsilon);
    } else {
        const real lambda = s->sorted_v[i].w;
        delta = compliant_delta(C, S, lambda, rules->compliance, s->tick.per_h);
        s->sorted_v[i].w = lambda + delta;
    }
    s->x[i] = (real4)(view.x, delta);
}
KERNEL_UNLESS_HALTED(pbf_multiplier, i)

DEVICE void pbf_correct(const System *s, const Rules *rules, uint i)
{
    if (is_fixed(s, i))
        return;
    const Smoothing kernels = smoothing_of(s, rules);
    real4 x = s->x[i];
    const real tensile =
        tensile_scale(kernels, rules->tensile, s->tick.h, rules->textbook, s->tick.pass == 0);
    real3 sum = (real3)(0);
    View view = first_view(s, rules, i, x.xyz);
    do {
        // Without a tensile term, the compiler leaves out the weights, which are a fifth of the work.
        if (tensile == 0)
            FOR_EACH_OF_FOUR (k, four, s, view, s->x, i)
                sum = plus_correction(sum, pair_of(kernels, &view, &four, k), x.w, four.seen[k].w, 0);
        else
            FOR_EACH_OF_FOUR (k, four, s, view, s->x, i)
                sum = plus_correction(sum, pair_of(kernels, &view, &four, k), x.w, four.seen[k].w, tensile);
        sum = for_next_view(&view, sum);
    } while (next_view(s, &view, s->x + i));
    x.xyz = view.x;
    real4 v = s->sorted_v[i];
    note_far_move(s, rules, correct(s, rules, i, position_correction(kernels, sum), &x, &v));
    s->sorted_x[i] = x;
    s->sorted_v[i] = v;
}
// Backwards, so that each pass starts with what the last one has left in the cache.
KERNEL_UNLESS_HALTED(pbf_correct, space.count - 1 - i)

// Leaves the vorticity in `work`, with its length in w.
DEVICE void pbf_vorticity(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    heed_far_moves(s, i);
    real3 sum = (real3)(0);
    View view = first_view(s, rules, i, s->sorted_x[i].xyz);
    do {
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sum = plus_vorticity(sum, pair_of(kernels, &view, &four, k), flip_of(view.mirrored),
                                 s->sorted_v[i].xyz, velocity_of(s, &four, k));
    } while (next_view(s, &view, s->sorted_x + i));
    s->work[i] = vorticity_from(kernels, sum);
}
KERNEL_UNLESS_HALTED(pbf_vorticity, i)

DEVICE real3 smoothing_sum(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    const real3 v = s->sorted_v[i].xyz;
    real3 sum = (real3)(0);
    View view = first_view(s, rules, i, s->sorted_x[i].xyz);
    do {
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sum = plus_smoothing(sum, pair_of(kernels, &view, &four, k), flip_of(view.mirrored), v,
                                 velocity_of(s, &four, k));
    } while (next_view(s, &view, s->sorted_x + i));
    return sum;
}

DEVICE real3 vorticity_gradient(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    const real length = s->work[i].w;
    real3 sum = (real3)(0);
    View view = first_view(s, rules, i, s->sorted_x[i].xyz);
    do {
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sum = plus_vorticity_gradient(sum, pair_of(kernels, &view, &four, k), flip_of(view.mirrored),
                                          length, s->work[four.j[k]].w);
    } while (next_view(s, &view, s->sorted_x + i));
    return sum;
}

// One loop for both sums would cost registers, and so speed, where there is no confinement.
DEVICE real3 viscosity_and_confinement(const System *s, const Rules *rules, uint i)
{
    heed_far_moves(s, i);
    const bool confined = rules->vorticity != 0;
    const real3 smoothing = rules->viscosity != 0 ? smoothing_sum(s, rules, i) : (real3)(0);
    const real3 gradient = confined ? vorticity_gradient(s, rules, i) : (real3)(0);
    const real3 omega = confined ? s->work[i].xyz : (real3)(0);
    const real c = smoothing_strength(rules->viscosity, s->tick.h, rules->textbook);
    return velocity_change(smoothing_of(s, rules), s->tick.h, c, smoothing, rules->vorticity, gradient,
                           omega);
}

DEVICE void pbf_finish(const System *s, const Rules *rules, uint i)
{
    real4 v = s->sorted_v[i];
    if ((rules->viscosity != 0 || rules->vorticity != 0) && !is_fixed(s, i))
        v.xyz = kicked(s, i, v.xyz, viscosity_and_confinement(s, rules, i));
    if (is_too_fast(v.xyz, rules->max_speed))
        v.xyz = with_speed(s, i, v.xyz, rules->max_speed);
    end_step(s, i, s->sorted_x[i].xyz, v.xyz);
}

// A queued step also predicts the next one, which saves a pass over memory.
DEVICE void finish_in_queue(System *s, const Rules *rules, uint i)
{
    if (is_halted(s)) {
        s->x[i] = s->sorted_x[i];
        s->v[i] = s->sorted_v[i];
        bin(s, i, s->x[i].xyz);
        return;
    }
    pbf_finish(s, rules, i);
    if (!s->tick.queued)
        return;
    if (i == 0)
        s->signals->steps_done = s->tick.step;
    slide_images(s, ++s->tick.step);
    pbf_predict(s, rules, i);
}
PARTICLE_KERNEL(pbf_finish, finish_in_queue(&s, &rules, i))

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
