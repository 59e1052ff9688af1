// What a player opens. All but the path may be zero.
#pragma once

#include "experiment/override.h"
#include "formats/input/box_amendment.h"
#include "solvers/backends.h"

typedef struct PlayerRequest {
    const char *path; // an experiment's file or built-in name, or a recorded trajectory
    Overrides overrides;
    BackendChoice backends;
    BoxAmendment box;  // for a recording
    const char *fault; // --fault: a planted fault's name or file
    long step;         // --step: it opens paused after this many steps, if they are not 0
    bool has_mark;     // --mark: the particle with this id is picked
    int64_t mark;
    bool compares; // --compare: it opens with the reference beside the solver, and the error as color
    bool paused;
} PlayerRequest;
