// Films a whole run.
#pragma once

#include "core/solver.h"
#include "tools/film/film.h"

// Takes a frame every `every` steps, or about a hundred in all if that is 0. If the run fails, the frames so
// far remain.
Status film_run(Film *film, Solver *solver, const Case *setup, long every, const Progress *progress,
                Error *error);

// When a run's frames are taken.
typedef struct {
    long every;
    int decimals; // enough to tell the times of two frames apart
    int power;    // of ten, by which times are divided
} Timing;

// Also sets the film's speed.
Status film_timing(Film *film, const Case *setup, long every, Timing *timing, Error *error);
Caption time_caption(const Timing *timing, double time, const char *remark);
