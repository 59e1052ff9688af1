// What the user says of a file's box, on the command line.
#pragma once

#include "formats/input/particle_file.h"

// All zero, it says nothing.
typedef struct {
    Box sized;                   // replaces the file's box, but for its origin, if it is bounded
    const char *periodic, *open; // axes, or NULL
    int tilt_count;              // 1 in 2D and 3 in 3D, or 0
    Vec tilt, origin;
    bool has_origin, has_shear;
    double shear;
} BoxAmendment;

// Changes the snapshot's box, which is then at `time`, or refuses shear if that is NaN. Messages have no
// place.
Status snapshot_amend_box(Snapshot *snapshot, const BoxAmendment *amendment, double time, Error *error);

// Warns if a size is about to replace a tilt or shear. Call it first, and for the first frame only.
void note_replaced_box(Snapshot *snapshot, const BoxAmendment *amendment, const char *path);
