// Compares two trajectory files, particle by particle.
#pragma once

#include "formats/input/box_amendment.h"

#include <stddef.h>

// One particle's largest differences over all frames.
typedef struct {
    int64_t id;
    double distance, speed; // speed is NaN unless both files have velocities
    long frame; // the step of the largest distance, or its frame's number if the files have no steps
} Difference;

typedef struct {
    Difference *particles; // worst first; the caller frees it
    size_t count, capacity, frames, unmatched_frames;
    bool skips_velocities; // some components of some, which a warning says
    Warnings warnings[2];
    Error mismatch; // empty unless the files cannot be the same run: other particles, start, end or frames
} FileComparison;

// Frames are matched by time, or else by step, or else in order.
Status compare_files(const char *first, const char *second, const BoxAmendment *amendment,
                     FileComparison *comparison, Error *error);
