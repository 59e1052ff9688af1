// One system of particles as device functions see it.
//
// A step is a sequence of stages: functions of one particle that depend only on earlier stages. A large
// system runs each stage as its own kernel. A small one stays in one work-group, with barriers between the
// same stages.
#pragma once

#include "layout.h"

#define DEVICE static inline __attribute__((always_inline))

// The unit roundoff of float.
#define ROUNDOFF 0x1p-24F

#define DECLARE_MEMBER(type, name, items) __global type *name;
typedef struct {
    SYSTEM_BUFFERS(DECLARE_MEMBER, space)
    Space space;
    Tick tick;
} System;

#define DECLARE_PARAMETER(type, name, items) __global type *name,
#define SYSTEM_PARAMETERS SYSTEM_BUFFERS(DECLARE_PARAMETER, space) const Space space, const Tick tick

// Within a kernel, declares `s`: system number `which` of those in the buffers.
#define SLICE(type, name, items) name + system_index *(items),
#define OPEN_SYSTEM(s, which)            \
    const size_t system_index = (which); \
    System s = {SYSTEM_BUFFERS(SLICE, space) space, tick}

// Defines the kernel that runs a model's stage on a large system.
#define KERNEL_FOR(stage)                                              \
    __kernel void stage##_kernel(SYSTEM_PARAMETERS, const Rules rules) \
    {                                                                  \
        OPEN_SYSTEM(s, 0);                                             \
        if (get_global_id(0) < space.count)                            \
            stage(&s, &rules, (uint)get_global_id(0));                 \
    }

// A sort moves `id` and `drive` to their other half, which saves copying them back.
DEVICE size_t current_half(const System *s)
{
    return s->tick.parity ? s->space.count : 0;
}

DEVICE uint id_of(const System *s, uint i)
{
    return s->id[current_half(s) + i];
}

DEVICE float3 drive_of(const System *s, uint i)
{
    return s->space.has_drive ? s->drive[current_half(s) + i].xyz : (float3)(0.0F);
}

// Lists are interleaved, so that neighboring work-items read neighboring words.
DEVICE __global uint *list_item(const System *s, uint i, uint k)
{
    return s->list + (size_t)k * s->space.count + i;
}

// Asks the host for more room if the list did not fit; the host then repeats the stage.
DEVICE void close_list(const System *s, uint i, uint length)
{
    s->list_length[i] = length;
    if (length > s->space.list_capacity)
        atomic_max(&s->signals->longest_list, length);
}

DEVICE float square(float3 a)
{
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

DEVICE float largest(float3 a)
{
    return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z)));
}

// 1/sqrt, but 0 for a length that is 0 or too small to square.
DEVICE float inverse_length(float squared)
{
    return squared >= FLT_MIN ? rsqrt(squared) : 0.0F;
}

DEVICE float3 unit(float3 a)
{
    return a * inverse_length(square(a));
}
