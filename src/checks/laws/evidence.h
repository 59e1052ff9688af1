// A law that nothing put to the test has not passed. This finds out what happened in a run.
#pragma once

#include "checks/laws/seam.h"
#include "models/boundaries.h"

// Each is beyond the solver's rounding.
enum {
    EVENT_MOTION = 1 << 0,   // a particle moves
    EVENT_ACTION = 1 << 1,   // something turns one from its free flight, or links or a field act on it
    EVENT_EXCHANGE = 1 << 2, // the same, along a direction without walls
    EVENT_IMPACT = 1 << 3,   // a wall or an obstacle stops one
    EVENT_BOUNDARY = 1 << 4, // that, or one crosses a seam
    EVENT_TRAFFIC = 1 << 5,  // crossings and cross-seam pairs, which the caller counts in `seam`
};

// The directions in which boundaries may have pushed, as unit vectors at right angles.
typedef struct {
    Vec basis[3];
    int count;
} Directions;

// The part of a that is at right angles to them all.
Vec directions_remove(const Directions *directions, Vec a);

typedef struct {
    const Trial *trial;
    long steps; // of the trial's case, that the check judges
    unsigned needed, seen;
    long latest;          // the last step that added a needed event
    unsigned seen_finely; // if no velocity is taken from rounded positions
    Directions closed;    // along these a turn may be a wall's doing; at first, those of all walls and planes
    bool steps_agree;     // each was compared with the reference's, whose own run then has nothing to add
    Boundaries boundaries; // at the end of the step that was added last
    SeamCount seam;
} Evidence;

// Drops the demands that the case cannot meet by its nature, such as a pair from a lone particle.
Evidence evidence_start(const Trial *trial, unsigned needed);

// Notes what happens in one step of the trial's own case. `before` may be NULL.
void evidence_add_step(Evidence *evidence, const Frame *before, const Frame *frame);

// The same for the steps from `first` to `last` of a run with every step a frame.
void evidence_add_steps(Evidence *evidence, const Trajectory *run, long first, long last);

// No boundary acts in a step on a particle that stays this far from it, even if its neighbors push it.
double wall_reach(const Trial *trial, size_t i);

// Sets, for each of the trial's boundaries, whether it may have acted in this step. True if any may have.
bool find_touches(const Trial *trial, const Frame *before, const Frame *frame, bool touched[MAX_BOUNDARIES]);

// Adds the directions of those boundaries to `closed`. A sphere pushes in all.
void evidence_close_touched(Evidence *evidence, const Frame *before, const Frame *frame);

// Lets a pass stand only if all that is needed happened in the solver's run, and in the reference's too: a
// solver can neither make up the evidence, nor avoid it by taking wrong steps.
Status evidence_require(const Evidence *evidence, Result *result, Error *error);
