// One system of particles as device functions see it.
//
// A step is a sequence of stages: functions of one particle that depend only on earlier stages. A large
// system runs each stage as its own kernel. A small one stays in one work-group, with barriers between the
// same stages, and is called resident. A stage's i is a place in the current order of the particles, which
// each sort changes. id_of() gives the place at the start, and buffers that are "by id" keep that order.
#pragma once

#include "../math/box.cl"
#include "layout.h"

// A program is built without this if all particles share their cells, and then pays nothing for classes.cl.
#ifndef SIZE_CLASSES
#define SIZE_CLASSES 0
#endif

// The address space of a system's buffers. On a GPU, a small system is copied into local memory.
#ifdef IN_LOCAL_MEMORY
#define MEMORY __local
#else
#define MEMORY __global
#endif

#define DECLARE_MEMBER(type, name, items) MEMORY type *name;
typedef struct {
    SYSTEM_BUFFERS(DECLARE_MEMBER, space)
    Space space;
    Tick tick;
} System;

#define DECLARE_PARAMETER(type, name, items) __global type *name,
#define SYSTEM_PARAMETERS SYSTEM_BUFFERS(DECLARE_PARAMETER, space) const Space space, const Tick tick

DEVICE Slide slide_of(const System *s, uint steps)
{
    return slide_after(s->tick.first_slide, s->tick.slide_per_step, steps);
}

// Puts the images of a sheared box where they are after this many steps. A stage is given them as they are at
// the end of its step.
DEVICE void slide_images(System *s, uint steps)
{
    if (box_is_sheared(&s->space.box))
        box_set_slide(&s->space.box, slide_of(s, steps));
}

// The system as positions of an earlier time see it.
DEVICE System system_after(const System *s, uint steps)
{
    System earlier = *s;
    slide_images(&earlier, steps);
    return earlier;
}

// The system with the cells of one class, and with that class's stretch of `start`.
DEVICE System system_of_class(const System *s, uint number)
{
    System own = *s;
    COPY_CELLS(own.space, s->classes[number]);
    own.start += s->classes[number].first_entry;
    return own;
}

// The class of the particle at this sorted place.
DEVICE MEMORY const DeviceClass *class_at(const System *s, uint place)
{
    uint number = 0;
    for (uint k = 1; k < s->space.class_count; k++)
        number += place >= s->classes[k].first_place;
    return s->classes + number;
}

// Within a kernel, declares `s`: system number `which` of those in the buffers.
#define SLICE(type, name, items) name + system_index *(items),
#define OPEN_SYSTEM(s, which)                              \
    const size_t system_index = (which);                   \
    System s = {SYSTEM_BUFFERS(SLICE, space) space, tick}; \
    slide_images(&s, tick.step)

// llvmpipe limits the loop rounds of a launch, and past that limit runs each loop only once. A kernel ends
// with this loop of two rounds, to find out whether that has happened.
DEVICE void require_whole_loops(const System *s)
{
#ifdef LOOPS_ARE_LIMITED
    uint rounds = 0;
    for (uint bits = s->space.dimension; bits != 0; bits >>= 1) // 2 or 3, which the compiler cannot know
        rounds++;
    if (rounds != 2)
        s->signals->bad_step = LOOPS_CUT_SHORT;
#endif
}

// Defines the kernel STAGE_kernel, which runs `statement` for each particle i of a large system.
#ifdef IN_LOCAL_MEMORY
#define PARTICLE_KERNEL(stage, statement)
#else
#define PARTICLE_KERNEL(stage, statement)                              \
    __kernel void stage##_kernel(SYSTEM_PARAMETERS, const Rules rules) \
    {                                                                  \
        OPEN_SYSTEM(s, 0);                                             \
        const uint i = (uint)get_global_id(0);                         \
        if (get_global_id(0) < space.count) {                          \
            statement;                                                 \
        }                                                              \
        require_whole_loops(&s);                                       \
    }
#endif

// Each stage needs this line after it.
#define KERNEL_FOR(stage) PARTICLE_KERNEL(stage, stage(&s, &rules, i))

// In its place, for a stage that runs only if there are classes of size.
#if SIZE_CLASSES
#define KERNEL_FOR_CLASSES(stage) KERNEL_FOR(stage)
#else
#define KERNEL_FOR_CLASSES(stage)
#endif

// The same for the two tests of RUN_ROUNDS. The host launches rounds in batches, and sets `pass` only for the
// last round of each.
#define KERNEL_FOR_ROUND(work) \
    PARTICLE_KERNEL(work,      \
                    if (work(&s, &rules, i) && tick.pass != 0) atomic_max(&signals->busy_round, tick.pass))
#define KERNEL_FOR_STALENESS(test) \
    PARTICLE_KERNEL(test, if (test(&s, &rules, i)) atomic_or(&signals->lists_are_stale, 1))

// A sort moves `id` to its other half, which saves copying it back.
DEVICE size_t current_half(const System *s)
{
    return s->tick.parity ? s->space.count : 0;
}

DEVICE uint id_of(const System *s, uint i)
{
    return s->id[current_half(s) + i];
}

// In a system that keeps its order, the particle that the last sort put at this place.
DEVICE uint id_at_place(const System *s, uint place)
{
    return s->id[s->space.count + place];
}

// The particle's own force, and in w its inverse mass.
DEVICE real4 drive_of(const System *s, uint i)
{
    return s->space.has_drive ? s->drive[id_of(s, i)] : (real4)(0, 0, 0, 1);
}

// With no fixed particle, this reads nothing from memory.
DEVICE bool is_fixed(const System *s, uint i)
{
    return s->space.has_fixed && s->drive[id_of(s, i)].w == 0;
}

// One plane's values for the four sorted particles from 4 * index on.
DEVICE MEMORY real4 *plane_four(const System *s, uint plane, uint index)
{
    const uint within = index % FOURS_PER_STRIPE;
    return s->planes + ((index - within) * s->space.plane_count + within) + plane * FOURS_PER_STRIPE;
}

DEVICE MEMORY real *plane_item(const System *s, uint plane, uint i)
{
    return (MEMORY real *)plane_four(s, plane, i / 4) + i % 4;
}
