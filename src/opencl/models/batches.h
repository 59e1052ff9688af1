// Puts constraints in batches, so that the device can project each batch at once.
#pragma once

#include "core/constraints.h"

typedef enum {
    BATCHES_AS_LISTED, // a constraint follows all earlier ones that share a particle with it
    BATCHES_BY_COLOR,  // it takes the first batch that no earlier one with a common particle is in
    ONE_BATCH,         // for projections that do not see each other
} Batching;

typedef struct {
    unsigned *order; // the constraints' indices, batch by batch, and as listed within each
    unsigned *batch; // of each constraint
} Batches;

// Check the pool for failure.
Batches batches_of(const Constraints *constraints, size_t particle_count, Batching batching, Pool *pool);
