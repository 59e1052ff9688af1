// Turns the state on the device into points to draw.
#pragma once

#include "opencl/live/live.h"
#include "opencl/run/pipeline.h"

// Fills in all but the time and the serial. The box has the device's origin. `scratch` holds one word.
Status points_fill(Points *points, Pipeline *pipeline, const Box *box, double unit, PointValue value,
                   cl_mem scratch, Error *error);
