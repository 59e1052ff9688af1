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

// The seconds that one family may take, of `asked` for all. If that is 0, the solver's limits say.
double pacing_share(const Solver *solver, double asked);

// A solver's time may follow any of these: a launch or a call costs the same for few particles as for many,
// and a solver that tries all pairs takes the square of their number.
typedef enum { COST_OF_SWEEPS, COST_OF_NEIGHBORS, COST_OF_ALL_PAIRS, COST_KINDS } CostKind;

typedef struct {
    double of[COST_KINDS];
} Cost;

typedef struct {
    double overhead;            // the shortest time of any case
    Cost largest;               // of the cases so far
    double seconds[COST_KINDS]; // of the case with that cost
} Pacing;

void pacing_note(Pacing *pacing, Cost cost, double seconds);

// The longest time that any kind of cost suggests.
double pacing_predict(const Pacing *pacing, Cost cost);
