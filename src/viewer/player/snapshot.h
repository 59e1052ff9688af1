// A session as the window sees it at one moment. Only the player's thread makes and frees these.
#pragma once

#include "viewer/player/session.h"
#include "viewer/player/shot.h"

typedef struct OwnedSnapshot {
    PlayerSnapshot shown;
    Shot shot;
    Instant *instant;
    Pool pool;
    struct OwnedSnapshot *next; // among those that wait to be freed
} OwnedSnapshot;

// What cannot be worked out is left out, and becomes the session's message. NULL if memory runs out.
OwnedSnapshot *snapshot_take(Session *session, unsigned long serial);

// Frees those that follow it too.
void snapshot_free(OwnedSnapshot *snapshot);

// That of a player which has loaded nothing yet.
extern const PlayerSnapshot EMPTY_SNAPSHOT;
