#include "reference/sweep_order.h"

#include <Random123/philox.h>
#include <stdlib.h>

// For i < j. No two pairs share a turn, since Philox is a bijection.
static uint64_t pair_turn(const PbdParameters *p, uint32_t i, uint32_t j)
{
    philox2x32_ctr_t words = {{i, j}};
    if (p->sweep == SWEEP_SHUFFLED)
        words = philox2x32(words, (philox2x32_key_t){{(uint32_t)p->seed}});
    return (uint64_t)words.v[0] << 32 | words.v[1];
}

static int by_turn(const void *a, const void *b)
{
    const uint64_t left = ((const OrderedPair *)a)->turn, right = ((const OrderedPair *)b)->turn;
    return (left > right) - (left < right);
}

Status pair_order_build(PairOrder *order, const Neighbors *neighbors, size_t count, const PbdParameters *p,
                        Error *error)
{
    size_t directed = 1, listed = 0;
    for (size_t i = 0; i < count; i++)
        directed += neighbors->of[i].count;
    if (!array_reserve(&order->pairs, &order->capacity, directed, sizeof *order->pairs))
        return OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_NEIGHBOR (j, neighbors->of[i])
            if (i < j)
                order->pairs[listed++] = (OrderedPair){pair_turn(p, i, (uint32_t)j), i, (uint32_t)j};
    qsort(order->pairs, listed, sizeof *order->pairs, by_turn);
    // With its skin, a pair can be in range through two images.
    order->count = 0;
    for (size_t k = 0; k < listed; k++)
        if (order->count == 0 || order->pairs[k].turn != order->pairs[order->count - 1].turn)
            order->pairs[order->count++] = order->pairs[k];
    return STATUS_OK;
}

static int rods_by_turn(const void *a, const void *b)
{
    return (((const Rod *)a)->turn > ((const Rod *)b)->turn) -
           (((const Rod *)a)->turn < ((const Rod *)b)->turn);
}

Rods rods_create(const Case *setup, Pool *pool)
{
    const PbdParameters *p = setup->parameters;
    const Particles *particles = &setup->particles;
    Rods rods = {POOL_NEW(pool, Rod, setup->constraints.count), 0};
    if (!rods.items)
        return rods;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *link = &setup->constraints.items[k];
        const size_t from = link->particle[0], to = link->particle[1];
        const size_t i = from < to ? from : to, j = from < to ? to : from;
        const double w_i = particles_mobility(particles, i), w_j = particles_mobility(particles, j);
        if (link->kind == CONSTRAINT_DISTANCE && w_i + w_j > 0)
            rods.items[rods.count++] = (Rod){pair_turn(p, (uint32_t)i, (uint32_t)j),
                                             i,
                                             j,
                                             link->rest,
                                             w_i / (w_i + w_j),
                                             w_j / (w_i + w_j)};
    }
    qsort(rods.items, rods.count, sizeof(Rod), rods_by_turn);
    return rods;
}

// A share of the usual diameter. A thinner skin means fewer candidate pairs, but more repeated sweeps.
#define THINNEST_SKIN 0.05

SweepRange sweep_range_create(const Case *setup)
{
    return (SweepRange){.contact = case_largest_diameter(setup),
                        .usual = usual_diameter(setup->particles.radius, setup->particles.count)};
}

double sweep_range_begin(SweepRange *range)
{
    range->skin = fmax(3 * sqrt(range->farthest_squared), THINNEST_SKIN * range->usual);
    range->farthest_squared = 0;
    return range->skin;
}

// A run that has blown up is not repeated.
bool sweep_range_was_too_short(const SweepRange *range)
{
    const double farthest = sqrt(range->farthest_squared);
    return isfinite(farthest) && 2.01 * farthest > range->skin;
}
