// Which rods and pairs a pbd sweep visits, and in what order.
#pragma once

#include "reference/pbd_projections.h"
#include "util/pool.h"

typedef struct {
    uint64_t turn; // its place in the order
    uint32_t i, j; // i < j
} OrderedPair;

typedef struct {
    OrderedPair *pairs; // the caller frees it
    size_t count, capacity;
} PairOrder;

// Lists each pair of neighbors once, in order.
Status pair_order_build(PairOrder *order, const Neighbors *neighbors, size_t count, const PbdParameters *p,
                        Error *error);

typedef struct {
    Rod *items; // in order
    size_t count;
} Rods;

Rods rods_create(const Case *setup, Pool *pool);

// A sequential sweep is defined over all pairs. Those within a skin of contact give the same result, if no
// particle moves by half that skin during the sweep.
typedef struct {
    double contact, usual; // the largest diameter, and a usual one
    double skin;
    double farthest_squared; // of any particle's move in the latest sweep
} SweepRange;

SweepRange sweep_range_create(const Case *setup);

// Chooses the next sweep's skin from the latest one's moves, and returns it.
double sweep_range_begin(SweepRange *range);

static inline void sweep_range_note_moves(SweepRange *range, Vec dx_i, Vec dx_j)
{
    const double squared = fmax(vec_dot(dx_i, dx_i), vec_dot(dx_j, dx_j));
    range->farthest_squared = squared > range->farthest_squared ? squared : range->farthest_squared;
}

bool sweep_range_was_too_short(const SweepRange *range);
