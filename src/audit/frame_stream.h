// Reads a recorded run frame by frame, with the user's options applied, and says how far its numbers are
// rounded.
#pragma once

#include "audit/faces.h"
#include "audit/recorded_run.h"

// Where in a run something was seen.
typedef struct {
    const char *path;
    long line, step; // the step is -1 if the file has none
    double clock;    // the time, or else the step, or else the number of the frame
} Moment;

typedef enum { CLOCK_TIME, CLOCK_STEP, CLOCK_FRAME } Clock;

typedef struct {
    Snapshot snapshot; // with the user's box, along that box's axes, and without `run.images`
    Box faces;         // at which the run wraps, or has walls
    Vec gravity;       // along the box's axes
    Moment moment;
    Clock clock;
    double clock_error;
    Vec *unwrapped; // meaningful only if `counts_crossings`
    size_t unwrapped_capacity;
    bool counts_crossings;
    bool space_is_known; // the file or the user gives a box, or says that there is none
    double length;       // the largest coordinate, or side of the box
    double position_error;
    DigitCount velocity_digits, mass_digits;
    double roundoff;        // of the arithmetic that may have produced these numbers
    bool roundoff_is_shown; // there are digits enough to tell a float from a double
} RecordedFrame;

void recorded_frame_free(RecordedFrame *frame);

// The most that printing can have moved a component of particle i's velocity, which is `value`.
double velocity_error(const RecordedFrame *frame, size_t i, double value);

static inline bool is_wall(const RecordedFrame *frame, int axis, bool upper)
{
    return box_has_walls(&frame->snapshot.box, axis) && !frame->snapshot.open[axis][upper];
}

// The caller sets the first three, and zeroes the rest.
typedef struct {
    const RecordedRun *run;
    const AuditOptions *options;
    Warnings *warnings; // may be NULL
    ParticleReader *reader;
    size_t next_path;
    long frames_read;
    PrintedDigits position, velocity, mass, time;
} FrameStream;

// Reads into a zeroed or used frame. A number that is not finite gives STATUS_BLEW_UP.
Status frame_stream_next(FrameStream *stream, RecordedFrame *frame, bool *found, Error *error);
void frame_stream_close(FrameStream *stream);
