// Moves particles between the host's doubles, in id order, and the device's reals.
#pragma once

#include "opencl/run/pipeline.h"

// Makes system number `system` ready for its first step.
Status upload_system(Pipeline *pipeline, size_t system, const Box *box, const Particles *particles,
                     Error *error);

// Fills the frame's positions and velocities from a large system. `image` has room for every particle.
Status download_frame(const Pipeline *pipeline, const Case *setup, Frame *frame, Image *image, Error *error);

// The same from a resident run's frame.
void unpack_frame(const Plan *plan, const void *packed, const Case *setup, Frame *frame);

// The initial state as the device holds it.
void rounded_first_frame(const Plan *plan, const Case *setup, Frame *frame);
