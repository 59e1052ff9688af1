// Keeps a slow solver's generated cases within its share of time. A call cannot be cut short, so each is
// predicted before it is made.
#pragma once

#include "core/solver.h"

// Adds up the time of its calls, less that of the checks which read their frames.
typedef struct {
    SolverWrapper wrapper;
    double seconds;
} TimedSolver;

TimedSolver timed_solver(Solver *inner);

// The seconds that one family may take. Our own backends have no limit.
double pacing_share(const Solver *solver);

typedef struct {
    double overhead;        // the shortest time of any case
    double most_particles;  // of any case so far
    double count_rate;      // in that case, the seconds per unit of work
    double most_work, rate; // the same for the case with most work
} Pacing;

void pacing_note(Pacing *pacing, double particles, double work, double seconds);

// It errs on the long side for more particles than any case has had, since the solver may try all pairs.
double pacing_predict(const Pacing *pacing, double particles, double work);
