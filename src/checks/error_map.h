// The errors of a failure over the places of its particles, for a figure.
#pragma once

#include "checks/trial.h"

// Adds one frame to the result's error map. `ratios` is each particle's error over its limit.
void error_map_add(const Trial *trial, const Frame *frame, const double *ratios, Result *result);
