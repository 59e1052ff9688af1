// pbf's program. Within the iterations, sorted_x holds the positions and sorted_v.w the multiplier;
// x holds a copy of the positions with the multiplier's change in w, so that one load serves a neighbor.
#include "../bounce/obstacles.cl"
#include "../engine/neighbors.cl"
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

// Items are gathered in fours and stored together, since a lone word costs as much memory traffic as eight.
typedef struct {
    uint4 last_four;
    uint filled;
    MEMORY uint4 *next;
} ListWriter;

DEVICE void append(const System *s, ListWriter *list, uint j)
{
    list->last_four = (uint4)(list->last_four.yzw, j);
    list->filled++;
    if (list->filled % 4 == 0 && list->filled <= s->space.list_capacity) {
        *list->next = list->last_four;
        list->next += s->space.count;
    }
}

DEVICE void pbf_list(const System *s, const Rules *rules, uint i)
{
    ListWriter list = {(uint4)(i), 0, (MEMORY uint4 *)list_item(s, i, 0)};
    FOR_EACH_NEIGHBOR (j, walk, s, i, rules->support)
        append(s, &list, j);
    const uint length = list.filled;
    if (rules->mirror_walls)
        append(s, &list, i);
    while (list.filled % 4 != 0)
        append(s, &list, i);
    const real3 margin = (real3)(REAL(1.001) * rules->support);
    s->list_length[i] =
        box_is_near_seam(&s->space.box, s->sorted_x[i].xyz, margin) ? length | SPANS_SEAM : length;
    require_list_room(s, list.filled);
}
KERNEL_FOR(pbf_list)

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
    heed_far_moves(s, i);
    const real3 x = s->sorted_x[i].xyz;
    DensitySums sums = lone_density();
    FOR_EACH_VIEW (view, s, rules, i, x) {
        // A view's gradients are summed apart, and then reflected back.
        const real3 earlier = sums.gradients;
        sums.gradients = (real3)(0);
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sums = plus_density(sums, pair_of(kernels, &view, &four, k));
        sums.gradients = earlier + view.flip * sums.gradients;
    }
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
    s->x[i] = (real4)(x, delta);
}
KERNEL_FOR(pbf_multiplier)

DEVICE void pbf_correct(const System *s, const Rules *rules, uint i)
{
    if (is_fixed(s, i))
        return;
    const Smoothing kernels = smoothing_of(s, rules);
    real4 x = s->x[i];
    const real tensile =
        tensile_scale(kernels, rules->tensile, s->tick.h, rules->textbook, s->tick.pass == 0);
    real3 sum = (real3)(0);
    FOR_EACH_VIEW (view, s, rules, i, x.xyz) {
        real3 seen = (real3)(0);
        FOR_EACH_OF_FOUR (k, four, s, view, s->x, i)
            seen = plus_correction(seen, pair_of(kernels, &view, &four, k), x.w, four.seen[k].w, tensile);
        sum += view.flip * seen;
    }
    real4 v = s->sorted_v[i];
    note_far_move(s, rules, correct(s, rules, i, position_correction(kernels, sum), &x, &v));
    s->sorted_x[i] = x;
    s->sorted_v[i] = v;
}
KERNEL_FOR(pbf_correct)

// Leaves the vorticity in `work`, with its length in w.
DEVICE void pbf_vorticity(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    heed_far_moves(s, i);
    real3 sum = (real3)(0);
    FOR_EACH_VIEW (view, s, rules, i, s->sorted_x[i].xyz)
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i)
            sum = plus_vorticity(sum, pair_of(kernels, &view, &four, k), view.flip, s->sorted_v[i].xyz,
                                 velocity_of(s, &four, k));
    s->work[i] = vorticity_from(kernels, sum);
}
KERNEL_FOR(pbf_vorticity)

DEVICE real3 viscosity_and_confinement(const System *s, const Rules *rules, uint i)
{
    const Smoothing kernels = smoothing_of(s, rules);
    heed_far_moves(s, i);
    const bool confined = rules->vorticity != 0;
    const real4 omega = confined ? s->work[i] : (real4)(0);
    const real3 v = s->sorted_v[i].xyz;
    real3 smoothing = (real3)(0);
    real3 gradient = (real3)(0);
    FOR_EACH_VIEW (view, s, rules, i, s->sorted_x[i].xyz) {
        FOR_EACH_OF_FOUR (k, four, s, view, s->sorted_x, i) {
            const uint j = four.j[k];
            const Pair pair = pair_of(kernels, &view, &four, k);
            smoothing = plus_smoothing(smoothing, pair, view.flip, v, velocity_of(s, &four, k));
            if (confined)
                gradient = plus_vorticity_gradient(gradient, pair, view.flip, omega.w, s->work[j].w);
        }
    }
    const real c = smoothing_strength(rules->viscosity, s->tick.h, rules->textbook);
    return velocity_change(kernels, s->tick.h, c, smoothing, rules->vorticity, gradient, omega.xyz);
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
KERNEL_FOR(pbf_finish)

#include "../engine/runner.cl"
#include "step.h"

#include "../engine/resident.cl"
