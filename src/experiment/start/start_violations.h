#pragma once

#include "experiment/experiment.h"

// Warns if particles with inertia start in overlap, or miss a rigid constraint. The first step turns either
// into a speed of order 1/h.
Status note_start_violations(Experiment *experiment, Error *error);
