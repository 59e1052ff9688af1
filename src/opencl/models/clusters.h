// Deals out the batches of a sweep among work-groups and launches. A cluster is what one work-group projects
// in a launch, batch after batch. The clusters of a launch do not depend on each other.
#pragma once

#include "opencl/models/batches.h"

typedef struct {
    unsigned *ends; // of each, counted in the parts that it consists of
    size_t count;
} Partition;

typedef struct {
    unsigned *order;    // the constraints' indices
    Partition batches;  // of `order`
    Partition clusters; // of the batches
    Partition launches; // of the clusters
} SweepLayout;

// No cluster has more constraints than `size`. Check the pool for failure.
SweepLayout sweep_layout(const Constraints *constraints, size_t particle_count, Batching batching,
                         size_t size, Pool *pool);
