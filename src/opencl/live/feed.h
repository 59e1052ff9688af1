// Carries a live run's points from the simulation's thread to the one that draws. Neither waits for the
// other. A feed may outlive any number of runs and solvers.
#pragma once

#include "core/vec.h"
#include "util/error.h"

#include <CL/cl.h>

typedef struct PointFeed PointFeed;

Status feed_create(PointFeed **feed, Error *error);
void feed_destroy(PointFeed *feed); // once both threads are done with it

// Whether the last points were taken. Until then a running simulation need not publish more.
bool feed_is_empty(PointFeed *feed);

// ---- For the live run and the renderer

// Four floats for each particle, in id order: (x - origin) / unit, and the color's value. After those come
// the particles' indices in the device's order, which mostly rises along z.
typedef struct {
    size_t count;
    Vec origin;
    double unit, time;
    bool has_values;
    double most;          // the values run from 0 to this
    unsigned long serial; // rises with each publication
    bool is_on_host;      // else the buffer can be shared with OpenGL
    cl_mem buffer, staging;
    float *on_host; // where `staging` is mapped
    cl_context context;
    cl_command_queue queue;
} Points;

enum { POINT_BYTES = 4 * sizeof(cl_float) + sizeof(cl_uint) };

void points_release(Points *points);

// The points to fill in, with what they held when they were last used. Publishing gives them up.
Points *feed_draft(PointFeed *feed);
void feed_publish(PointFeed *feed);

// The newest points, or NULL if there were none yet. They stay unchanged until the next call.
const Points *feed_take(PointFeed *feed);
