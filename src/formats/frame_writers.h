// The text of one frame in each output format. Write errors stay in the stream.
#pragma once

#include "base/frame.h"
#include "base/particles.h"

#include <stdio.h>

#define CSV_TRAJECTORY_HEADER "step,time,id,x,y,z,vx,vy,vz\n"

// `particles` gives what a frame lacks: ids, radii, masses, fixed flags and forces.
typedef void WriteFrame(FILE *stream, const Box *box, const Particles *particles, const Frame *frame);
WriteFrame csv_write_frame, xyz_write_frame, vtu_write_frame, vtk_write_frame;

static inline size_t count_radii(const Particles *particles)
{
    size_t count = 0;
    for (size_t i = 0; i < particles->count; i++)
        count += isnan(particles->radius[i]) ? 0 : 1;
    return count;
}

// Only CSV has a way to leave out one particle's radius.
static inline bool all_have_radii(const Particles *particles)
{
    return count_radii(particles) == particles->count;
}
