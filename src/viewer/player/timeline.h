// The recent states of a run, within a bounded memory.
#pragma once

#include "core/grid/fields.h"
#include "viewer/player/variant.h"

// The state after one step. What a snapshot shows of it never changes, and the comparison is added later.
typedef struct {
    int references;
    Variant *variant;
    long step;      // since the last reset. The frame's own step counts from the variant's start
    Frame frame;    // on a grid, it has only the step and the time
    Fields fields;  // all zero but on a grid
    bool knew_past; // the solver also had the state before the one that it stepped from
    bool is_judged;
    Frame expected; // the reference's step from the solver's last state, or empty
    double *errors; // of each particle against that, in rounding bounds; may be NULL
    Frame own_run;  // the reference's state in a run of its own, or empty
} Instant;

// Copies the frame, and the fields if they are given.
Status instant_create(Instant **instant, Variant *variant, const Frame *frame, const Fields *fields,
                      Error *error);
Instant *instant_hold(Instant *instant);
void instant_release(Instant *instant); // takes NULL

enum { MOST_KEPT = 1024 };

typedef struct {
    Instant *items[MOST_KEPT + 1];
    size_t count, at; // `at` is the one that is shown
    size_t memory; // in bytes. The last three states stay in any case, since a step may be judged from them
} Timeline;

static inline Instant *timeline_now(const Timeline *timeline)
{
    return timeline->items[timeline->at];
}

// The state so many steps before the shown one, if it is kept and no change lies between; else NULL.
Instant *timeline_before(const Timeline *timeline, size_t steps);

// Drops the states from this place on, takes over the new one in their stead, and shows it.
void timeline_put(Timeline *timeline, size_t place, Instant *instant);

// Drops the states after the shown one.
void timeline_cut(Timeline *timeline);
void timeline_seek(Timeline *timeline, long step);
void timeline_free(Timeline *timeline);
