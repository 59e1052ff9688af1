// How long a check will take, for the order of the checks and the estimate of the time left. No verdict
// depends on it.
#pragma once

#include "study/study.h"

// What things cost for each particle, in steps of the reference.
typedef struct {
    double step;  // of the solver
    double frame; // that it hands over, and that a check reads
} Pace;

// Times a step of the reference, so it is meant for one large case.
double measure_frame_pace(Solver *reference, const Case *setup);

typedef struct {
    double work;  // in steps of the reference for one particle
    double steps; // likewise, but of all solvers' runs alike
} Effort;

// None if the check will be skipped.
Effort check_effort(const Study *study, PlannedCheck *planned, Solver *solver, Solver *reference, Pace pace);
