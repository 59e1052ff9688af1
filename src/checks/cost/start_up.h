// Takes out of a solver's times what a call costs however short its run is: starting a program, compiling,
// and passing files.
#pragma once

#include "checks/cost/cost_curve.h"

// The curve has the elapsed times of whole calls. Afterwards a run that was too short to tell from the
// start-up has `is_scaled`, and the time of a longer run in proportion to their steps, or NaN if none was
// long enough.
Status cost_curve_subtract_start_up(const Trial *trial, CostCurve *curve, double *start_up, Error *error);

// The same arithmetic, for calls of `steps` that took `seconds`, each with `frames` frames. `start_up` is the
// time of a call with one step per frame, and `least_net` what a call must take beyond that to count.
double net_seconds(double seconds, double steps, double frames, double start_up, double least_net);
