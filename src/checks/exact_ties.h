// Where a pair at exactly the cutoff, or a point exactly on a wall, has one right answer, since no solver
// need round on the way to it.
#pragma once

#include "checks/trial.h"

// Whether the trial's solver can compute the squared distances among these points exactly.
bool distances_are_exact(const Trial *trial, const Box *box, const Vec *x, size_t count, double cutoff);

// Whether points that ignore each other fly from this state, between plain walls, to places that are exact.
bool flight_is_exact(const Trial *trial, const Frame *state);
