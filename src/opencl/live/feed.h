// Carries a live run's points from the simulation's thread to the one that draws. Neither waits for the
// other. A feed may outlive any number of runs and solvers.
#pragma once

#include "core/vec.h"
#include "util/error.h"

typedef struct PointFeed PointFeed;

Status feed_create(PointFeed **feed, Error *error);
void feed_destroy(PointFeed *feed); // once both threads are done with it

// Whether the last points were taken. Until then a running simulation need not publish more.
bool feed_is_empty(PointFeed *feed);
