// PBF's smoothing kernels, and the loop over a particle's frozen list of neighbors.
#pragma once

#include "grid.cl"
#include "pbf_rules.h"

typedef PbfRules Rules;

// V W and V dW/dr are these constants times the shapes below.
DEVICE float weight_scale(const System *s, const Rules *rules)
{
    const float wendland = s->space.dimension == 2 ? 7.0F : 21.0F / 2.0F;
    const float poly6 = s->space.dimension == 2 ? 4.0F : 315.0F / 64.0F;
    return rules->volume_ratio * M_1_PI_F * (rules->wendland ? wendland : poly6);
}

DEVICE float slope_scale(const System *s, const Rules *rules)
{
    const float spiky = rules->volume_ratio * M_1_PI_F * (s->space.dimension == 2 ? 30.0F : 45.0F);
    return -(rules->wendland ? 20.0F * weight_scale(s, rules) : spiky) / rules->support;
}

DEVICE float weight_shape(const Rules *rules, float q)
{
    const float rest = fmax(1.0F - q, 0.0F);
    const float bell = rest * (1.0F + q);
    return rules->wendland ? (rest * rest) * (rest * rest) * (1.0F + 4.0F * q) : bell * bell * bell;
}

typedef struct {
    float weight;    // V W_ij over weight_scale
    float3 gradient; // G_ij over slope_scale
} Pair;

DEVICE Pair pair_terms(const Rules *rules, float3 r, float per_support)
{
    const float r_squared = square(r);
    const float per_r = inverse_length(r_squared);
    const float q = r_squared * per_r * per_support;
    const float rest = fmax(1.0F - q, 0.0F);
    const Pair pair = {weight_shape(rules, q),
                       r * (rest * rest * (rules->wendland ? rest * per_support : per_r))};
    return pair;
}

// A mirror particle of j acts on i as j acts on i's own mirror image, reflected back. So a particle looks at
// its list once from each viewpoint: its own, then its images in the near walls, which also see the particle.
typedef struct {
    float3 x;    // the viewpoint
    float3 flip; // -1 on each mirrored axis, else 1
    float3 own, wall;
    uint near_walls, mirrored; // bits by axis
    uint length, partners;
    bool more;
} View;

DEVICE View first_view(const System *s, const Rules *rules, uint i, float3 x)
{
    View view;
    view.x = view.own = x;
    view.flip = (float3)(1.0F);
    const float3 lower = s->space.lower_wall.xyz;
    const float3 upper = s->space.upper_wall.xyz;
    view.wall = x - lower < upper - x ? lower : upper;
    const int3 near = (fabs(x - view.wall) < rules->support) & (int3)(1, 2, 4);
    view.near_walls = rules->mirror_walls ? near.x | near.y | near.z : 0;
    view.mirrored = 0;
    view.partners = view.length = s->list_length[i];
    view.more = true;
    return view;
}

DEVICE void next_view(View *view)
{
    view->mirrored = (view->mirrored - view->near_walls) & view->near_walls;
    view->more = view->mirrored != 0;
    const int3 flipped = ((int3)(1, 2, 4) & (int)view->mirrored) != 0;
    view->flip = flipped ? (float3)(-1.0F) : (float3)(1.0F);
    view->x = flipped ? 2.0F * view->wall - view->own : view->own;
    view->partners = view->length + 1;
}

#define FOR_EACH_VIEW(view, s, rules, i, x) \
    for (View view = first_view(s, rules, i, x); (view).more; next_view(&(view)))

DEVICE uint partner(const System *s, const View *view, uint i, uint k)
{
    return k < view->length ? *list_item(s, i, k) : i;
}

DEVICE Pair seen_from(const System *s, const Rules *rules, const View *view, float3 other)
{
    return pair_terms(rules, minimum_image(s, view->x - other), 1.0F / rules->support);
}
