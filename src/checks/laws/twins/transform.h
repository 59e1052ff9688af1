// Builds a twin case, and carries the original's frames over to it.
#pragma once

#include "checks/laws/twins/twin.h"

typedef struct {
    const Case *original;
    Transform transform;
    bool keeps_walls, is_first_order;
    Case setup;
    size_t *source; // for each of the twin's particles, the original
    size_t *copy;   // and which copy of the box it starts in, as bits by axis
    Pool pool;
} Twin;

// Free the twin even if this fails.
Status twin_create(Twin *twin, const Case *original, const Traits *traits, const Transform *transform,
                   Error *error);
void twin_free(Twin *twin);

// What the twin's run should be, given the original's with every step a frame.
Status twin_predict(const Twin *twin, const Trajectory *original, Trajectory *predicted, Error *error);
