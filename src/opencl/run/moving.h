// What the host works out from the clock: the sliding images of a sheared box, walls, and the times of the
// noise.
#pragma once

#include "opencl/run/pipeline.h"

// How far the image above slides in this time.
Slide slide_within(const Box *box, double time);

// Gives the device the moving walls and the noise's times, if it has any, for the STEPS_AHEAD steps that
// follow `steps_done`.
Status upload_steps_ahead(Pipeline *pipeline, size_t system, const Case *setup, long steps_done,
                          Error *error);
