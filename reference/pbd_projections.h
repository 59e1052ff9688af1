// The projections of docs/reference/models/pbd.md. A sweep leaves the positions x alone, and collects each
// particle's move in dx.
#pragma once

#include "models/pbd.h"
#include "search/cell_list.h"

// p = g n / (w_i + w_j) for the overlap g, or 0 if the two are apart.
static inline Vec pair_projection(const Particles *particles, size_t i, size_t j, Vec r_ij)
{
    const double r = vec_norm(r_ij), g = particles->radius[i] + particles->radius[j] - r;
    const double w = particles_mobility(particles, i) + particles_mobility(particles, j);
    if (!(g > 0) || w == 0)
        return vec(0, 0, 0);
    const Vec n = r > 0 ? vec_scale(1 / r, r_ij) : vec(i < j ? -1 : 1, 0, 0);
    return vec_scale(g / w, n);
}

// r_ij after the sweep's moves so far.
static inline Vec moved_separation(const Box *box, const Vec *x, const Vec *dx, size_t i, size_t j)
{
    return box_separation(box, vec_add(x[i], dx[i]), vec_add(x[j], dx[j]));
}

// One pair of a sequential sweep: dx_i += w_i p, and dx_j -= w_j p. False if they are apart.
static inline bool project_pair(const Case *setup, const Box *box, const Vec *x, Vec *dx, size_t i, size_t j)
{
    const Particles *particles = &setup->particles;
    const Vec p = pair_projection(particles, i, j, moved_separation(box, x, dx, i, j));
    dx[i] = vec_step(dx[i], particles_mobility(particles, i), p);
    dx[j] = vec_step(dx[j], -particles_mobility(particles, j), p);
    return !vec_is_zero(p);
}

// One particle of a Jacobi sweep: relaxation w_i times the sum of its projections.
static inline Vec jacobi_move(const Case *setup, const Box *box, const Vec *x, const Neighbors *neighbors,
                              size_t i)
{
    const PbdParameters *p = setup->parameters;
    Vec sum = vec(0, 0, 0);
    FOR_EACH_NEIGHBOR (j, neighbors->of[i])
        sum = vec_add(sum, pair_projection(&setup->particles, i, j, box_separation(box, x[i], x[j])));
    return vec_scale(p->relaxation * particles_mobility(&setup->particles, i), sum);
}

typedef struct {
    uint64_t turn; // its place in the order of a sweep
    size_t i, j;   // i < j
    double length;
    double share_i, share_j; // w_i / (w_i + w_j), and the same for j
} Rod;

// Like a pair, with g = length - r of either sign.
static inline void project_rod(const Case *setup, const Box *box, const Vec *x, Vec *dx, const Rod *rod)
{
    const PbdParameters *p = setup->parameters;
    const bool jacobi = p->sweep == SWEEP_JACOBI;
    const size_t i = rod->i, j = rod->j;
    const Vec r_ij = jacobi ? box_separation(box, x[i], x[j]) : moved_separation(box, x, dx, i, j);
    const Vec n = vec_is_zero(r_ij) ? vec(-1, 0, 0) : vec_unit(r_ij);
    const double g = (jacobi ? p->relaxation : 1) * (rod->length - vec_norm(r_ij));
    dx[i] = vec_step(dx[i], g * rod->share_i, n);
    dx[j] = vec_step(dx[j], -g * rod->share_j, n);
}
