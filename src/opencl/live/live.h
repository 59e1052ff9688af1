// A run that stays on the device, and is stepped on request. All calls are for the simulation's thread.
#pragma once

#include "core/solver.h"
#include "opencl/live/feed.h"

typedef struct LiveRun LiveRun;

typedef enum { POINT_PLAIN, POINT_SPEED, POINT_INDEX } PointValue;

// Whether points alone show this case: it has particles, and neither constraints nor growth.
bool live_points_suffice(const Case *setup);

// `solver` comes from opencl_solver_create, with no wrapper. It and the case's arrays must outlive the run,
// which may go on past the case's last step, unless radii grow. To change a parameter, take a frame and open
// a new run from it.
Status live_open(LiveRun **live, Solver *solver, const Case *setup, Error *error);
void live_close(LiveRun *live);

// Returns when the steps are done. A blow-up is STATUS_BLEW_UP.
Status live_advance(LiveRun *live, long steps, Error *error);

// Hands the present state to the feed, in place of one that was not taken yet.
Status live_publish(LiveRun *live, PointFeed *feed, PointValue value, Error *error);

// The present state on the host. The frame belongs to the run, and lasts until the next call of this.
Status live_frame(LiveRun *live, const Frame **frame, Error *error);
