// Stages that are functions of one constraint. The host puts the constraints in batches. Those of one batch
// may run at once, and see all that earlier batches did.
#pragma once

#include "workgroup.cl"

DEVICE uint batch_start(const System *s, uint batch)
{
    return batch > 0 ? s->batch_ends[batch - 1] : 0;
}

#define RUN_BATCH(s, rules, stage, batch)                                                                   \
    do {                                                                                                    \
        const uint end = (s)->batch_ends[batch];                                                            \
        for (uint c = batch_start(s, batch) + (uint)get_local_id(0); c < end; c += (uint)get_local_size(0)) \
            stage(s, rules, c);                                                                             \
        workgroup_barrier();                                                                                \
    } while (0)

// Such a stage needs this line after it. Each work-group takes one cluster of batches.
#ifdef IN_LOCAL_MEMORY
#define KERNEL_FOR_BATCHES(stage)
#else
#define KERNEL_FOR_BATCHES(stage)                                                               \
    __kernel void stage##_kernel(SYSTEM_PARAMETERS, const Rules rules, const uint first)        \
    {                                                                                           \
        OPEN_SYSTEM(s, 0);                                                                      \
        const uint cluster = first + (uint)get_group_id(0), last = s.cluster_ends[cluster];     \
        for (uint batch = cluster > 0 ? s.cluster_ends[cluster - 1] : 0; batch < last; batch++) \
            RUN_BATCH(&s, &rules, stage, batch);                                                \
        require_whole_loops(&s);                                                                \
    }
#endif
