// The run in the window: all that a player's thread knows. Nothing here waits or locks.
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
extern const char COMPILING[];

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
} ViewedRun;

void viewed_announce(ViewedRun *run, const char *activity);

// Shows the error, unless the status is STATUS_OK.
void viewed_report(ViewedRun *run, Status status, const Error *error);
void viewed_tell(ViewedRun *run, const char *notice);

// NULL for a recording.
Solver *viewed_solver(ViewedRun *run);
bool viewed_can_compare(const ViewedRun *run);

static inline Instant *viewed_now(const ViewedRun *run)
{
    return timeline_now(&run->timeline);
}

// As timeline_put, and the plots lose their samples from that step on.
void viewed_put(ViewedRun *run, size_t place, Instant *instant);

// Compares the shown state as the mode asks, and plots it.
Status viewed_compare(ViewedRun *run, Error *error);

// Brings the state of a run that has stayed on its device to the host.
Status viewed_settle(ViewedRun *run, Error *error);

Status viewed_open_stepper(ViewedRun *run, Instant *from, long steps, Error *error);

// Gives a control a value. With no key, nothing changes but where the run starts.
Status viewed_change(ViewedRun *run, const char *key, const char *text, bool from_start, Error *error);

// `from` is the state that it continues, or NULL if it starts the run.
Status first_instant(Variant *variant, const Instant *from, Instant **first, Error *error);
