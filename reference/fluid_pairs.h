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

// Partners are worked out in batches, so that their roots and quotients can share vector instructions.
enum { PARTNER_BATCH = 64, PARTNER_LANES = 4 };

typedef struct {
    const Case *setup;
    const Box *box;
    const Vec *x;
    const InjectedRounding *rounding;
    size_t i;
    Neighborhood neighbors;
    size_t at;                     // the next neighbor, in the present set of walls
    unsigned near_walls, mirrored; // bits by axis
    Vec wall, flip;
    // The batch. G_ij is `factor` times r_ij.
    size_t j[PARTNER_BATCH];
    double r_ij[3][PARTNER_BATCH], slide[PARTNER_BATCH], r[PARTNER_BATCH], W[PARTNER_BATCH],
        factor[PARTNER_BATCH];
} PartnerWalk;

void partner_walk_start(PartnerWalk *walk, const Case *setup, const Box *box, const Vec *x,
                        const Neighbors *neighbors, const InjectedRounding *rounding, size_t i);

// Returns the size of the next batch, or 0 at the end. First come the neighbors; then, for each set of near
// walls, the images of the neighbors and of i itself.
size_t partner_walk_fill(PartnerWalk *walk);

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

// Particles at one place have no direction between them.
static inline Partner partner_of(const PartnerWalk *walk, size_t k)
{
    return (Partner){walk->j[k],
                     walk->flip,
                     walk->slide[k],
                     walk->r[k],
                     walk->W[k],
                     vec_scale(walk->r[k] > 0 ? walk->factor[k] : 0,
                               vec(walk->r_ij[0][k], walk->r_ij[1][k], walk->r_ij[2][k]))};
}

// Declares `partner` and runs the next statement for each one. `s` has a setup, a box, positions x, neighbors
// and a rounding.
#define FOR_EACH_PARTNER(partner, s, i)                                                            \
    Partner partner;                                                                               \
    PartnerWalk walk_;                                                                             \
    partner_walk_start(&walk_, (s)->setup, &(s)->box, (s)->x, &(s)->neighbors, &(s)->rounding, i); \
    for (size_t size_; (size_ = partner_walk_fill(&walk_)) > 0;)                                   \
        for (size_t k_ = 0; k_ < size_ && ((partner) = partner_of(&walk_, k_), true); k_++)
