// Stages that are functions of one constraint. The host puts the constraints in batches. Those of one batch
// may run at once, and see all that earlier batches did.
#pragma once

#include "workgroup.cl"

// Runs `statement` for each constraint c of the batches from `first` on, up to the constraint `end`. Only a
// single group can wait for its work-items, so several groups may share only one batch.
#define FOR_BATCHES(s, first, end, group, groups, statement)                                        \
    for (uint batch = (first), begin = batch > 0 ? (s)->batch_ends[batch - 1] : 0; begin < (end);   \
         begin = (s)->batch_ends[batch++]) {                                                        \
        const uint share = ((s)->batch_ends[batch] - begin + (groups)-1) / (groups);                \
        const uint own = begin + (group)*share, own_end = min(own + share, (s)->batch_ends[batch]); \
        for (uint c = own + (uint)get_local_id(0); c < own_end; c += (uint)get_local_size(0))       \
            statement;                                                                              \
        workgroup_barrier();                                                                        \
    }

// Such a stage needs this line after it.
#ifdef IN_LOCAL_MEMORY
#define KERNEL_FOR_BATCHES(stage)
#else
#define KERNEL_FOR_BATCHES(stage)                                                                         \
    __kernel void stage##_kernel(SYSTEM_PARAMETERS, const Rules rules, const uint first, const uint end)  \
    {                                                                                                     \
        OPEN_SYSTEM(s, 0);                                                                                \
        FOR_BATCHES(&s, first, end, (uint)get_group_id(0), (uint)get_num_groups(0), stage(&s, &rules, c)) \
        require_whole_loops(&s);                                                                          \
    }
#endif
