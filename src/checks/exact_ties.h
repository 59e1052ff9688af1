// Where a pair at exactly the cutoff has one right answer, since no solver need round on the way to it.
#pragma once

#include "checks/trial.h"

// Whether the trial's solver can compute the squared distances among these points exactly.
bool distances_are_exact(const Trial *trial, const Box *box, const Vec *x, size_t count, double cutoff);
