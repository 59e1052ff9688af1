#include "reference/fluid_pairs.h"

#include "util/simd.h"

void partner_walk_start(PartnerWalk *walk, const Case *setup, const Box *box, const Vec *x,
                        const Neighbors *neighbors, const InjectedRounding *rounding, size_t i)
{
    const PbfParameters *p = setup->parameters;
    walk->setup = setup;
    walk->box = box;
    walk->x = x;
    walk->rounding = rounding;
    walk->i = i;
    walk->neighbors = neighbors->of[i];
    // Lists lie in the order of the cells, so the processor cannot guess which one is next.
    if (i + 2 < setup->particles.count) {
        const Neighborhood soon = neighbors->of[i + 2];
        for (size_t k = 0; k < soon.count; k += 8)
            __builtin_prefetch(soon.j + k);
    }
    walk->at = walk->near_walls = walk->mirrored = 0;
    walk->flip = vec(1, 1, 1);
    for (int axis = 0; axis < 3 && p->walls == WALLS_MIRROR; axis++) {
        const double lower = box->origin.e[axis], upper = box_upper(box, axis);
        walk->wall.e[axis] = x[i].e[axis] - lower < upper - x[i].e[axis] ? lower : upper;
        if (box_has_walls(box, axis) && fabs(x[i].e[axis] - walk->wall.e[axis]) < p->support)
            walk->near_walls |= 1U << axis;
    }
}

// Where j is, or its image in the present set of walls.
static Vec place_of(const PartnerWalk *walk, size_t j)
{
    Vec x = walk->x[j];
    for (int axis = 0; axis < 3 && walk->mirrored; axis++)
        if (walk->mirrored & 1U << axis)
            x.e[axis] = 2 * walk->wall.e[axis] - x.e[axis];
    return x;
}

static inline void set_partner(PartnerWalk *walk, size_t k, size_t j, Vec r_ij, double slide)
{
    walk->j[k] = j;
    walk->r_ij[0][k] = r_ij.e[0];
    walk->r_ij[1][k] = r_ij.e[1];
    walk->r_ij[2][k] = r_ij.e[2];
    walk->slide[k] = slide;
}

static void find_any_separation(PartnerWalk *walk, size_t k, size_t j)
{
    const Vec x_i = walk->x[walk->i], x_j = place_of(walk, j);
    set_partner(walk, k, j, box_separation(walk->box, x_i, x_j),
                box_image_velocity(walk->box, x_i, x_j).e[0]);
}

static void find_separations(PartnerWalk *walk, size_t size)
{
    const uint32_t *list = walk->neighbors.j;
    const size_t first = walk->at;
    if (walk->mirrored) {
        for (size_t k = 0; k < size; k++)
            find_any_separation(walk, k, first + k < walk->neighbors.count ? list[first + k] : walk->i);
        return;
    }
    // Most pairs are too near to have a seam between them.
    double plain = (double)INFINITY;
    for (int axis = 0; axis < 3; axis++)
        if (walk->box->periodic[axis] && 0.5 * box_side(walk->box, axis) < plain)
            plain = 0.5 * box_side(walk->box, axis);
    const Vec *x = walk->x, x_i = x[walk->i];
    for (size_t k = 0; k < size; k++) {
        const size_t j = list[first + k];
        const Vec r = vec_sub(x_i, x[j]);
        if (fabs(r.e[0]) + fabs(r.e[1]) + fabs(r.e[2]) < plain)
            set_partner(walk, k, j, r, 0);
        else
            find_any_separation(walk, k, j);
    }
}

static inline double distance_of(const PartnerWalk *walk, size_t k)
{
    return vec_norm(vec(walk->r_ij[0][k], walk->r_ij[1][k], walk->r_ij[2][k]));
}

// W(r) and V W'(r) / r, with q = r / H. Beyond the support q is held at 1, where both vanish.
WITH_WIDE_REGISTERS static void find_weights(PartnerWalk *walk, size_t size)
{
    const PbfParameters *p = walk->setup->parameters;
    const int dimension = walk->box->dimension;
    const double H = p->support, V = p->volume, peak = pbf_peak(p, dimension);
    double q[PARTNER_BATCH];
    VECTORIZE
    for (size_t k = 0; k < size; k++) {
        walk->r[k] = distance_of(walk, k);
        const double share = walk->r[k] / H;
        q[k] = share > 1 ? 1 : share;
    }
    if (p->kernel == KERNEL_WENDLAND) {
        VECTORIZE
        for (size_t k = 0; k < size; k++) {
            walk->W[k] = wendland_weight(peak, q[k]);
            walk->factor[k] = V * (peak * -20 * q[k] * (1 - q[k]) * (1 - q[k]) * (1 - q[k]) / H) / walk->r[k];
        }
        return;
    }
    const double spike = dimension == 2 ? 30 / (M_PI * H * H * H) : 45 / (M_PI * H * H * H * H);
    VECTORIZE
    for (size_t k = 0; k < size; k++) {
        walk->W[k] = poly6_weight(peak, q[k]);
        walk->factor[k] = V * (-spike * (1 - q[k]) * (1 - q[k])) / walk->r[k];
    }
}

size_t partner_walk_fill(PartnerWalk *walk)
{
    if (walk->at == walk->neighbors.count + (walk->mirrored != 0)) {
        walk->mirrored = (walk->mirrored - walk->near_walls) & walk->near_walls;
        walk->at = 0;
        if (walk->mirrored == 0)
            return 0;
        for (int axis = 0; axis < 3; axis++)
            walk->flip.e[axis] = walk->mirrored & 1U << axis ? -1 : 1;
    }
    const size_t left = walk->neighbors.count + (walk->mirrored != 0) - walk->at;
    const size_t size = left < PARTNER_BATCH ? left : PARTNER_BATCH;
    find_separations(walk, size);
    walk->at += size;
    size_t padded = size;
    for (; padded % PARTNER_LANES != 0; padded++)
        set_partner(walk, padded, 0, vec(1, 0, 0), 0);
    find_weights(walk, padded);
    for (size_t k = 0; k < size && walk->rounding->relative != 0; k++)
        if (walk->r[k] > 0 && rounds_to_nothing(walk->rounding, walk->setup, walk->x[walk->i],
                                                place_of(walk, walk->j[k]), walk->r[k]))
            walk->factor[k] = 0;
    return size;
}
