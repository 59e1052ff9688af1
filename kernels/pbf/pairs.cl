// The loop over a particle's list of neighbors, and over their images in mirror walls.
#pragma once

#include "../engine/lists.cl"
#include "../engine/seams_and_walls.cl"
#include "physics.cl"
#include "rules.h"

DEVICE Smoothing smoothing_of(const System *s, const Rules *rules)
{
    const Smoothing kernels = {rules->support, rules->volume_ratio, rules->tiny_square, s->space.dimension,
                               rules->wendland};
    return kernels;
}

// A list is padded to a multiple of four with the particle's own index. With mirror walls it always ends in
// that index. Its stored length has this bit set if some of its pairs may span a seam.
#define SPANS_SEAM 0x80000000U

// A mirror particle of j acts on i as j acts on i's own mirror image, reflected back. So a particle looks at
// its list once from each viewpoint: its own, then its images in the near walls, which also see the particle.
typedef struct {
    real3 x;    // the viewpoint
    real3 flip; // -1 on each mirrored axis, else 1
    real3 own, wall;
    uint near_walls, mirrored; // bits by axis
    uint partners;
    bool spans_seam, more;
} View;

DEVICE View first_view(const System *s, const Rules *rules, uint i, real3 x)
{
    View view;
    view.x = view.own = x;
    view.flip = (real3)(1);
    view.wall = box_nearer_walls(&s->space.box, x);
    const int3 near = convert_int3(fabs(x - view.wall) < rules->support) & (int3)(1, 2, 4);
    view.near_walls = rules->mirror_walls ? near.x | near.y | near.z : 0;
    view.mirrored = 0;
    view.partners = s->list_length[i] & ~SPANS_SEAM;
    view.spans_seam = (s->list_length[i] & SPANS_SEAM) != 0;
    view.more = true;
    return view;
}

DEVICE void next_view(View *view)
{
    view->partners += view->mirrored == 0;
    view->mirrored = (view->mirrored - view->near_walls) & view->near_walls;
    view->more = view->mirrored != 0;
    const real one = 1;
    view->flip = (real3)(view->mirrored & 1 ? -one : one, view->mirrored & 2 ? -one : one,
                         view->mirrored & 4 ? -one : one);
    view->x = view->flip < 0 ? 2 * view->wall - view->own : view->own;
}

#define FOR_EACH_VIEW(view, s, rules, i, x) \
    for (View view = first_view(s, rules, i, x); (view).more; next_view(&(view)))

// Four partners, loaded together so that their latencies overlap.
typedef struct {
    uint first, j[4];
    real4 seen[4];   // r_ij, and in w what the positions carry there
    real sliding[4]; // the speed along x of the image that is seen
} Four;

#define UNROLLED _Pragma("unroll")

DEVICE bool load_four(const System *s, const View *view, MEMORY const real4 *positions, uint i, Four *four)
{
    if (four->first >= view->partners)
        return false;
    const uint4 j = *(MEMORY uint4 *)list_item(s, i, four->first);
    four->j[0] = j.x;
    four->j[1] = j.y;
    four->j[2] = j.z;
    four->j[3] = j.w;
    UNROLLED
    for (uint k = 0; k < 4; k++) {
        const real4 other = positions[four->j[k]];
        four->seen[k] = (real4)(view->x - other.xyz, other.w);
        four->sliding[k] = 0;
    }
    if (view->spans_seam) {
        UNROLLED
        for (uint k = 0; k < 4; k++) {
            four->sliding[k] = box_nearest_image_velocity(&s->space.box, four->seen[k].xyz).x;
            four->seen[k].xyz = box_minimum_image(&s->space.box, four->seen[k].xyz);
        }
    }
    return true;
}

// Runs the next statement for each partner, which is number k of `four`, and for the padding after the last.
#define FOR_EACH_OF_FOUR(k, four, s, view, positions, i)                                            \
    for (Four four = {.first = 0}; load_four(s, &(view), positions, i, &(four)); (four).first += 4) \
    UNROLLED for (uint k = 0; (k) < 4; (k)++)

DEVICE Pair pair_of(Smoothing kernels, const View *view, const Four *four, uint k)
{
    return pair_terms(kernels, four->seen[k].xyz, four->first + k < view->partners);
}

DEVICE real3 velocity_of(const System *s, const Four *four, uint k)
{
    real3 v = s->sorted_v[four->j[k]].xyz;
    if (GENERAL_BOUNDARIES)
        v.x += four->sliding[k];
    return v;
}
