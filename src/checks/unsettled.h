// Tells a set-up that does not settle on a ladder from a solver that does not.
#pragma once

#include "checks/descent.h"

// Runs the trial's solver on its ladder, and measures the errors as the check does.
typedef Status MeasureDescent(const Trial *trial, Descent *descent, Error *error);

// Turns a failure into a skip if rounding alone can do as much in this set-up, or if nobody listed the check
// and the reference fails it too.
Status excuse_unsettled_setup(const Descent *descent, const Demand *demand, MeasureDescent *measure,
                              const Trial *trial, Result *result, Error *error);
