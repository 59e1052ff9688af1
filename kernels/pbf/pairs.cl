// The loop over a particle's list of neighbors, and over their images in mirror walls.
#pragma once

#include "../engine/seams_and_walls.cl"
#include "list.cl"
#include "physics.cl"
#include "rules.h"

DEVICE Smoothing smoothing_of(const System *s, const Rules *rules)
{
    const Smoothing kernels = {rules->support, rules->volume_ratio, rules->tiny_square, s->space.dimension,
                               rules->wendland};
    return kernels;
}

// A mirror particle of j acts on i as j acts on i's own mirror image, reflected back. So a particle looks at
// its list once from each viewpoint: its images in the near walls, which also see the particle, then its own.
typedef struct {
    real3 x;                   // the viewpoint
    uint near_walls, mirrored; // bits by axis
    uint length;               // of the list, with its flags
    int left;                  // how many partners are still to come
    MEMORY const uint2 *slot;  // the first of the next four items
    uint2 ahead;               // what is stored there, loaded a round early
} View;

// -1 on each of the axes, else 1.
DEVICE real3 flip_of(uint axes)
{
    const real one = 1;
    return (real3)(axes & 1 ? -one : one, axes & 2 ? -one : one, axes & 4 ? -one : one);
}

DEVICE real3 mirror_image(const System *s, real3 x, uint axes)
{
    return flip_of(axes) < 0 ? 2 * box_nearer_walls(&s->space.box, x) - x : x;
}

DEVICE int partner_count(const View *view)
{
    return (int)(view->length & ~(SPANS_SEAM | IS_WIDE)) + (view->mirrored != 0);
}

DEVICE View first_view(const System *s, const Rules *rules, uint i, real3 x)
{
    View view = {.x = x, .length = s->list_length[i], .slot = list_slot(s, i, 0)};
    view.ahead = *view.slot;
    if (rules->mirror_walls) {
        const real3 wall = box_nearer_walls(&s->space.box, x);
        const int3 near = convert_int3(fabs(x - wall) < rules->support) & (int3)(1, 2, 4);
        view.mirrored = view.near_walls = near.x | near.y | near.z;
        view.x = mirror_image(s, x, view.mirrored);
    }
    view.left = partner_count(&view);
    return view;
}

DEVICE uint next_axes(const View *view)
{
    return (view->mirrored - 1) & view->near_walls;
}

// Reflects a sum of vectors into the next view, and so at last into the particle's own.
DEVICE real3 for_next_view(const View *view, real3 sum)
{
    return view->mirrored == 0 ? sum : flip_of(view->mirrored ^ next_axes(view)) * sum;
}

// The position is loaded again, and the list is rewound, so that neither start takes registers meanwhile.
DEVICE bool next_view(const System *s, View *view, volatile MEMORY const real4 *own)
{
    if (view->mirrored == 0)
        return false;
    view->slot -= (size_t)((uint)(partner_count(view) - view->left) / 4) * TO_NEXT_FOUR;
    view->ahead = *view->slot;
    view->mirrored = next_axes(view);
    view->left = partner_count(view);
    const real4 x = *own;
    view->x = mirror_image(s, x.xyz, view->mirrored);
    return true;
}

// Four partners, loaded together so that their latencies overlap.
typedef struct {
    uint j[4];
    real4 seen[4];   // r_ij, and in w what the positions carry there
    real sliding[4]; // the speed along x of the image that is seen
    bool is_done;
} Four;

#define UNROLLED _Pragma("unroll")

DEVICE Four load_four(const System *s, View *view, MEMORY const real4 *positions, uint i)
{
    uint4 j = list_origin(s, i) + unpacked_offsets(view->ahead);
    if (view->length & IS_WIDE)
        j = (uint4)(view->ahead, view->slot[TO_SECOND_SLOT]);
    view->slot += TO_NEXT_FOUR;
    if (view->left > 4)
        view->ahead = *view->slot;
    Four four = {.j = {j.x, j.y, j.z, j.w}};
    UNROLLED
    for (uint k = 0; k < 4; k++) {
        const real4 other = positions[four.j[k]];
        four.seen[k] = (real4)(view->x - other.xyz, other.w);
    }
    if (view->length & SPANS_SEAM) {
        UNROLLED
        for (uint k = 0; k < 4; k++) {
            four.sliding[k] = box_nearest_image_velocity(&s->space.box, four.seen[k].xyz).x;
            four.seen[k].xyz = box_minimum_image(&s->space.box, four.seen[k].xyz);
        }
    }
    return four;
}

// Runs the next statement for each partner, which is number k of `four`, and for the padding after the last.
#define FOR_EACH_OF_FOUR(k, four, s, view, positions, i)                                              \
    for (; (view).left > 0; (view).left -= 4)                                                         \
        for (Four four = load_four(s, &(view), positions, i); !(four).is_done; (four).is_done = true) \
    UNROLLED for (uint k = 0; (k) < 4; (k)++)

DEVICE Pair pair_of(Smoothing kernels, const View *view, const Four *four, uint k)
{
    return pair_terms(kernels, four->seen[k].xyz, k == 0 || (int)k < view->left);
}

DEVICE real3 velocity_of(const System *s, const Four *four, uint k)
{
    real3 v = s->sorted_v[four->j[k]].xyz;
    if (GENERAL_BOUNDARIES)
        v.x += four->sliding[k];
    return v;
}
