// What follows a failure: its verdict is announced, and then it is shrunk, explained and saved as a replay.
#pragma once

#include "study/judging.h"

// The verdict stands even if its replay cannot be written. Any thread may call this.
void failure_follow_up(Verification *verification, const Study *study, const PlannedCheck *planned,
                       Solver *solver, const Counterexample *counterexample, Result *result);
