// What a run produces: frames in double, in id order.
#pragma once

#include "core/box.h"
#include "core/particles.h"

#include <stddef.h>

// The state one step earlier, which a multistep scheme also reads. It is borrowed, and NULL if unknown.
typedef struct {
    const Vec *x, *v;
} Past;

typedef struct {
    long step;
    double time;
    size_t count;
    Vec *x, *v;
    const Image *image; // NULL if the source does not count crossings
    Columns *columns;   // NULL unless the case has them
    Past past;          // known in a trajectory of consecutive steps, and to a check that visits them
} Frame;

// A frame is valid only during the call. Any status but STATUS_OK ends the run.
typedef struct {
    Status (*receive)(void *context, const Frame *frame, Error *error);
    void *context;
} FrameSink;

// Owned copies of frames, without their images.
typedef struct {
    Frame *frames;
    size_t count, capacity;
} Trajectory;

Status trajectory_append(Trajectory *trajectory, const Frame *frame, Error *error);
FrameSink trajectory_sink(Trajectory *trajectory);
void trajectory_free(Trajectory *trajectory);

// An owned frame of zeros.
Status frame_create(Frame *frame, size_t count, Error *error);
Status frame_copy(Frame *copy, const Frame *source, Error *error); // owned too
void frame_assign(Frame *target, const Frame *source);
void frame_free(Frame *frame);

// A run hands over step 0, every `every`th step (none if 0) and the last.
static inline long next_frame_step(long step, long every, long steps)
{
    const long next = every > 0 ? (step / every + 1) * every : steps;
    return next < steps ? next : steps;
}
