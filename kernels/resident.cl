// Whole runs of small systems, one per work-group. A model includes this last, after defining team_step().
#pragma once

#include "team.cl"

// Each frame is all positions, then all velocities, by id.
DEVICE void publish(const System *s, __global float4 *frame)
{
    FOR_EACH_MEMBER (i, s) {
        frame[id_of(s, i)] = s->x[i];
        frame[s->space.count + id_of(s, i)] = s->v[i];
    }
}

__kernel void resident_kernel(SYSTEM_PARAMETERS, const Rules rules, __global const Job *jobs,
                              __global float4 *frames, const uint frames_per_job)
{
    OPEN_SYSTEM(s, get_group_id(0));
    OPEN_TEAM(team);
    const Job job = jobs[system_index];
    const size_t frame_size = 2 * (size_t)space.count;
    __global float4 *frame = frames + system_index * frames_per_job * frame_size;
    s.tick.h = job.h;
    s.tick.per_h = job.per_h;
    s.tick.parity = s.signals->parity;
    team_wait();
    for (uint step = job.steps_done + 1; step <= job.last_step; step++) {
        s.tick.step = step;
        team_step(&s, &rules, &team);
        if (step % job.every == 0 || step == job.final_step) {
            publish(&s, frame);
            frame += frame_size;
        }
    }
    if (get_local_id(0) == 0)
        s.signals->parity = s.tick.parity;
}
