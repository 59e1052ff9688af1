// Stages that are functions of one constraint. The host puts the constraints in batches. Those of one batch
// may run at once, and see all that earlier batches did.
#pragma once

#include "workgroup.cl"

DEVICE uint batch_start(const System *s, uint batch)
{
    return batch > 0 ? s->batch_ends[batch - 1] : 0;
}

// Where the share of one of several work-groups in a batch starts and ends.
DEVICE uint2 batch_share(const System *s, uint batch, uint group, uint groups)
{
    const uint start = batch_start(s, batch), end = s->batch_ends[batch];
    const uint size = (end - start + groups - 1) / groups;
    return (uint2)(start + group * size, min(start + (group + 1) * size, end));
}

#define RUN_BATCH(s, rules, stage, batch, group, groups)                                          \
    do {                                                                                          \
        const uint2 share = batch_share(s, batch, group, groups);                                 \
        for (uint c = share.x + (uint)get_local_id(0); c < share.y; c += (uint)get_local_size(0)) \
            stage(s, rules, c);                                                                   \
        workgroup_barrier();                                                                      \
    } while (0)

// Such a stage needs this line after it. Work-groups cannot wait for each other, so a launch has either one
// batch or one group.
#ifdef IN_LOCAL_MEMORY
#define KERNEL_FOR_BATCHES(stage)
#else
#define KERNEL_FOR_BATCHES(stage)                                                                         \
    __kernel void stage##_kernel(SYSTEM_PARAMETERS, const Rules rules, const uint first, const uint last) \
    {                                                                                                     \
        OPEN_SYSTEM(s, 0);                                                                                \
        for (uint batch = first; batch <= last; batch++)                                                  \
            RUN_BATCH(&s, &rules, stage, batch, (uint)get_group_id(0), (uint)get_num_groups(0));          \
        require_whole_loops(&s);                                                                          \
    }
#endif
