// The constraints that may act soon. The list has a skin, so that it lasts for many steps.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"
#include "reference/sweep_order.h"

// The gap between two particles, or between particle i and a boundary. For a boundary, j is the particle
// count: a place at the origin that never moves.
typedef struct {
    uint64_t turn; // its place in the order of a sweep
    uint32_t i, j;
    bool rod;     // so the gap must be 0, and the multiplier has either sign
    bool exact;   // a plane at rest, whose linearized gap is the true one
    double reach; // the distance at which the two touch
    double mass;  // 1 / (w_i + w_j)
    Vec normal;
    double offset; // the linearized gap is offset + normal.(x_i - x_j)
    double multiplier, last_multiplier;
} Contact;

// Zero all but the rods before the first use.
typedef struct {
    Contact *items; // the rods, then the pairs, both in the order of the case's sweep, then the boundaries
    size_t first_pair, first_wall, count;
    Rods rods;
    double skin;
    Neighbors neighbors;
    PairOrder order;
} Contacts;

// Lists every gap that is under the skin at x. A contact that stays keeps its multiplier and its normal.
Status contacts_renew(Contacts *list, const Case *setup, const Boundaries *all, const Vec *x,
                      const double *mobility, double range, Error *error);
void contacts_free(Contacts *list);

static inline size_t contact_boundary(const Contact *c)
{
    return c->turn >> 32;
}

static inline Contact *contacts_end(const Contacts *list)
{
    return list->items + list->count;
}
