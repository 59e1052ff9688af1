// The terms of PBF's sums over neighbors, mirror particles included.
#pragma once

#include "models/pbf.h"
#include "reference/injected_rounding.h"
#include "search/cell_list.h"

// A term of a sum for particle i: the neighbor j, or its mirror image in up to three walls.
typedef struct {
    size_t j;
    Vec flip;     // -1 on each mirrored axis, else 1
    double slide; // the speed along x of its periodic image
    double r;
    double W; // W_ij = W(r)
    Vec G;    // G_ij = V W'(r) r_ij / r
} Partner;

typedef struct {
    const Case *setup;
    double H, volume, peak, spike; // the support, V, W(0), and spiky's -W'(0)
    bool is_wendland;
    const Box *box;
    const Vec *x;
    const InjectedRounding *rounding;
    size_t i, at;
    Neighborhood neighbors;
    unsigned near_walls, mirrored; // bits by axis
    Vec wall;
} PartnerWalk;

// W'(r), the slope that gradients use.
static inline double pbf_slope(const PartnerWalk *walk, double r)
{
    const double H = walk->H, q = r / H;
    if (q >= 1)
        return 0;
    if (walk->is_wendland)
        return walk->peak * -20 * q * (1 - q) * (1 - q) * (1 - q) / H;
    return -walk->spike * (1 - q) * (1 - q);
}

// T_ij = (W_ij / W(0.2 H))^4
static inline double tensile_shape(const PbfParameters *p, int dimension, double W)
{
    const double ratio = W / pbf_weight(p, dimension, 0.2 * p->support);
    return ratio * ratio * ratio * ratio;
}

// v_j - v_i. An image has its source's velocity, with the mirrored components negated.
static inline Vec relative_velocity(const Vec *v, size_t i, Partner other)
{
    const double *flip = other.flip.e, *v_j = v[other.j].e;
    return vec_sub(vec(flip[0] * v_j[0] + other.slide, flip[1] * v_j[1], flip[2] * v_j[2]), v[i]);
}

static inline PartnerWalk partner_walk(const Case *setup, const Box *box, const Vec *x,
                                       const Neighbors *neighbors, const InjectedRounding *rounding, size_t i)
{
    const PbfParameters *p = setup->parameters;
    const double H = p->support;
    PartnerWalk walk = {.setup = setup,
                        .H = H,
                        .volume = p->volume,
                        .peak = pbf_weight(p, box->dimension, 0),
                        .spike = box->dimension == 2 ? 30 / (M_PI * H * H * H) : 45 / (M_PI * H * H * H * H),
                        .is_wendland = p->kernel == KERNEL_WENDLAND,
                        .box = box,
                        .x = x,
                        .rounding = rounding,
                        .i = i,
                        .neighbors = neighbors->of[i]};
    for (int axis = 0; axis < 3 && p->walls == WALLS_MIRROR; axis++) {
        const double lower = box->origin.e[axis], upper = box_upper(box, axis);
        walk.wall.e[axis] = x[i].e[axis] - lower < upper - x[i].e[axis] ? lower : upper;
        if (box_has_walls(box, axis) && fabs(x[i].e[axis] - walk.wall.e[axis]) < p->support)
            walk.near_walls |= 1U << axis;
    }
    return walk;
}

// First the neighbors; then, for each set of near walls, the images of the neighbors and of i itself.
// Once it is inlined, a sum computes only what it reads.
__attribute__((always_inline)) static inline bool partner_next(PartnerWalk *walk, Partner *partner)
{
    if (walk->at == walk->neighbors.count + (walk->mirrored != 0)) {
        walk->mirrored = (walk->mirrored - walk->near_walls) & walk->near_walls;
        walk->at = 0;
        if (walk->mirrored == 0)
            return false;
    }
    partner->j = walk->at < walk->neighbors.count ? walk->neighbors.j[walk->at] : walk->i;
    walk->at++;
    Vec x_j = walk->x[partner->j];
    partner->flip = vec(1, 1, 1);
    for (int axis = 0; axis < 3 && walk->mirrored; axis++) {
        if (walk->mirrored & 1U << axis) {
            x_j.e[axis] = 2 * walk->wall.e[axis] - x_j.e[axis];
            partner->flip.e[axis] = -1;
        }
    }
    const Vec r_ij = box_separation(walk->box, walk->x[walk->i], x_j);
    partner->slide = box_image_velocity(walk->box, walk->x[walk->i], x_j).e[0];
    const double r = partner->r = vec_norm(r_ij);
    partner->W = pbf_weight_from_peak(walk->is_wendland, walk->peak, r / walk->H);
    const bool is_apart =
        r > 0 && (walk->rounding->relative == 0 ||
                  !rounds_to_nothing(walk->rounding, walk->setup, walk->x[walk->i], x_j, r));
    partner->G = vec_scale(is_apart ? walk->volume * pbf_slope(walk, r) / r : 0, r_ij);
    return true;
}

// Declares `partner` and runs the next statement for each one. `s` has a setup, a box, positions x, neighbors
// and a rounding.
#define FOR_EACH_PARTNER(partner, s, i)                                                       \
    Partner partner;                                                                          \
    for (PartnerWalk walk_ =                                                                  \
             partner_walk((s)->setup, &(s)->box, (s)->x, &(s)->neighbors, &(s)->rounding, i); \
         partner_next(&walk_, &(partner));)
