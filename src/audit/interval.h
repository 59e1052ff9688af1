// What happened between two frames: which particles are in both, and how far each moved.
#pragma once

#include "audit/frame_stream.h"

typedef struct {
    uint32_t from, to; // the particle's index in each frame
    Vec dx;            // by minimum image, unless the file counts crossings
} Move;

typedef struct {
    const RecordedFrame *before; // NULL for the first frame
    const RecordedFrame *after;
    Move *moves; // by rising id; there are none for an id that is repeated
    size_t count, capacity;
    double farthest; // the longest move
    double dx_error; // the most that rounding can add to a component of one
    // How far the images slid along each axis, at a speed that the recorded velocities may or may not include
    Vec slip;
    double span;  // on the frames' clock; positive, unless the run stands still or starts anew
    double steps; // a guess if the file has none
} Interval;

// Keeps the memory of a used interval. Free `moves` at the end.
Status interval_between(Interval *interval, const RecordedFrame *before, const RecordedFrame *after,
                        Error *error);

static inline bool keeps_all_particles(const Interval *interval)
{
    return interval->before && interval->count == interval->before->snapshot.particles.count &&
           interval->count == interval->after->snapshot.particles.count;
}

// The sizes of a system, from its first frame that has particles.
typedef struct {
    int dimension;  // 2 also for a plane in a 3D box
    double spacing; // a usual distance between neighbors; 0 for a lone particle
    double extent;  // the longest side of the box, or else of the particles' bounds
    bool fills_box; // the particles leave no large void
} Scale;

Scale scale_of(const Snapshot *snapshot);
