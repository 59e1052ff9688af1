// Brings a live run's points into OpenGL.
#pragma once

#include "opencl/live/feed.h"
#include "viewer/draw/spheres.h"

typedef struct {
    SphereSet set;
    cl_mem view;          // OpenCL's, of the set's places; NULL unless they are shared
    const Points *points; // those that the set holds, or NULL
    unsigned long serial;
    bool is_shared;
    // What the set's details were made for.
    unsigned long setup_serial;
    double point_radius;
} LivePoints;

void live_points_create(LivePoints *live);
void live_points_free(LivePoints *live);

// Takes the newest points of the shot's feed. The pane gets their time and their range.
Status live_points_update(LivePoints *live, Pane *pane, Error *error);
