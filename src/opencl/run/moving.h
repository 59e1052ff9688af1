// The boundaries that move: the sliding images of a sheared box, and walls.
#pragma once

#include "opencl/run/pipeline.h"

// How far the image above slides in this time.
Slide slide_within(const Box *box, double time);

// Gives the device the walls for the steps that follow `steps_done`, as far as WALL_PATH_STEPS ahead.
Status upload_wall_path(Pipeline *pipeline, size_t system, const Case *setup, long steps_done, Error *error);
