// All that a player's thread knows, and what each command does to it. Nothing here waits or locks.
#pragma once

#include "study/suite.h"
#include "util/path.h"
#include "viewer/player/coloring.h"
#include "viewer/player/playback.h"
#include "viewer/player/request.h"
#include "viewer/player/series.h"
#include "viewer/player/solver_choice.h"
#include "viewer/player/stepper.h"
#include "viewer/player/sweep_steps.h"

#include <stdatomic.h>

// The only part that the window's thread touches too.
typedef struct {
    _Atomic(const char *) what; // NULL while it is idle
    _Atomic double since;
    atomic_bool must_end;
} Activity;

extern const char WAITING_FOR_SOLVER[]; // the activity while a user's program runs

typedef struct {
    const PlayerRequest *request;
    Activity activity;
    PlayerState state;
    const char *name;
    bool is_recording;
    Playback playback;
    Suite suite;
    SolverChoice solvers;
    Variant *original;
    unsigned long variants; // how many have been made
    Timeline timeline;
    Stepper stepper;
    SweepSteps sweep;
    Series series;
    PointFeed *feed;
    double next_fetch; // when a run that stays on its device is next copied to the host
    long pace;
    CompareMode compare;
    ColorBy color;
    Coloring coloring; // of the last snapshot, without its values
    bool pauses_when_wrong, has_pick, search_has_failed;
    int64_t picked_id;
    Status status; // of the message; a notice has STATUS_OK
    Error message;
    Path saved;
} Session;

// Loads what the request names, and shows its first state. The second call does the rest, which may be slow.
void session_open(Session *session);
void session_begin(Session *session);
void session_close(Session *session);

void session_do(Session *session, const PlayerCommand *command);

// One step, as playing takes it. A failure pauses.
void session_play(Session *session);

// Reloads edited kernels. Returns whether anything has changed.
bool session_watch(Session *session);

void session_announce(Session *session, const char *activity);

// Shows the error, unless the status is STATUS_OK.
void session_report(Session *session, Status status, const Error *error);

// NULL for a recording.
Solver *session_solver(Session *session);
bool session_can_compare(const Session *session);
