// Whole runs of small systems, one per work-group. A model includes this last, after its step.h.
#pragma once

#include "compensated.cl"
#include "runner.cl"

DEVICE void write_frame(const System *s, __global real4 *frame)
{
    FOR_OWN_PARTICLES (i, s) {
        const uint id = id_of(s, i);
        frame[id] = s->x[i];
        frame[s->space.count + id] = s->v[s->space.first_order ? id : i];
        if (COMPENSATED)
            frame[2 * s->space.count + id] = *position_remainder(s, i);
    }
}

DEVICE void run_job(System *s, const Rules *rules, Workgroup *group, const Job *job, __global real4 *frame)
{
    Runner runner = {&s->space, &s->tick, s, group};
    s->tick.h = job->h;
    s->tick.per_h = job->per_h;
    s->tick.first_slide = job->first_slide;
    s->tick.slide_per_step = job->slide_per_step;
    workgroup_barrier();
    s->tick.parity = s->signals->parity;
    workgroup_barrier();
    for (uint step = job->steps_done + 1; step <= job->last_step; step++) {
        s->tick.step = step;
        slide_images(s, step);
        s->tick.ends_in_frame = step % job->every == 0 || step == job->final_step;
        model_step(&runner, rules);
        if (s->tick.ends_in_frame) {
            write_frame(s, frame);
            frame += FRAME_ITEMS(s->space);
        }
    }
    if (get_local_id(0) == 0)
        s->signals->parity = s->tick.parity;
    require_whole_loops(s);
    workgroup_barrier();
}

// Copies a buffer word by word, between global and local memory.
#define COPY_WORDS(to, from, bytes)                                                    \
    for (size_t word = get_local_id(0); word < (bytes) / 4; word += get_local_size(0)) \
        (to)[word] = (from)[word];
#define IN_GLOBAL_MEMORY(name, items) ((__global uint *)((name) + system_index * (items)))
#define MOVE_IN(type, name, items)                \
    s.name = (__local type *)room;                \
    room += LOCAL_BLOCKS(sizeof(type) * (items)); \
    COPY_WORDS((__local uint *)s.name, IN_GLOBAL_MEMORY(name, items), sizeof(type) * (items))
#define MOVE_OUT(type, name, items) \
    COPY_WORDS(IN_GLOBAL_MEMORY(name, items), (__local uint *)s.name, sizeof(type) * (items))

__kernel void resident_kernel(SYSTEM_PARAMETERS, const Rules rules, __global const Job *jobs,
                              __global real4 *frames, const uint frames_per_job, __local uint8 *room)
{
    OPEN_WORKGROUP(group);
    const Job job = jobs[get_group_id(0)];
    frames += get_group_id(0) * frames_per_job * FRAME_ITEMS(space);
    if (job.steps_done == job.last_step)
        return;
#ifdef IN_LOCAL_MEMORY
    const size_t system_index = get_group_id(0);
    System s = {.space = space, .tick = tick};
    SYSTEM_BUFFERS(MOVE_IN, space)
    run_job(&s, &rules, &group, &job, frames);
    SYSTEM_BUFFERS(MOVE_OUT, space)
#else
    OPEN_SYSTEM(s, get_group_id(0));
    run_job(&s, &rules, &group, &job, frames);
#endif
}
