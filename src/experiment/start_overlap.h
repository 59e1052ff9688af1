#pragma once

#include "experiment/experiment.h"

// Warns if particles with inertia start in overlap, which the first step turns into a speed of order 1/h.
Status note_start_overlap(Experiment *experiment, Error *error);
