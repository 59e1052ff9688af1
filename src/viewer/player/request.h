// What a player opens. All but the path may be zero.
#pragma once

#include "experiment/override.h"
#include "formats/input/box_amendment.h"
#include "solvers/backends.h"
#include "viewer/player/player.h"

typedef struct PlayerRequest {
    const char *path; // an experiment's file or built-in name, or a recorded trajectory
    Overrides overrides;
    BackendChoice backends;
    BoxAmendment box;  // for a recording
    const char *fault; // --fault: a planted fault's name or file
    long step;         // --step: it opens paused after this many steps, if they are not 0
    bool has_mark;     // --mark: the particle with this id is picked, and it opens paused
    int64_t mark;
    CompareMode compare; // --compare: the error is then the color
    bool paused;
    size_t memory;    // the most bytes of frames that are kept for PLAYER_SEEK; 0 for the usual
    size_t live_from; // a run of this many particles stays on its device while it plays; 0 for the usual
} PlayerRequest;
