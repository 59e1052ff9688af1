// Reads a recorded trajectory one state at a time. Its steps are the numbers of its frames.
#pragma once

#include "audit/frame_stream.h"
#include "viewer/player/timeline.h"

typedef struct {
    AuditOptions options;
    RecordedRun run;
    FrameStream stream;
    RecordedFrame recorded;
    Instant *last;
    Warnings warnings;
    Pool pool;
} Playback;

// A file that is not named like an experiment, or a pattern for a series of files.
bool names_recording(const char *path);

// Close the playback even if this fails.
Status playback_open(Playback *playback, const char *path, const BoxAmendment *box, Error *error);
void playback_close(Playback *playback);

// After the last frame, *next is NULL. The caller releases it.
Status playback_next(Playback *playback, Instant **next, Error *error);
Status playback_rewind(Playback *playback, Error *error);
