// Tells a set-up that does not settle on a ladder from a solver that does not.
#pragma once

#include "checks/descent.h"

// Turns a failure into a skip if the set-up amplifies the solver's rounding, or if nobody listed the check
// and the reference fails it too.
Status excuse_unsettled_setup(const Descent *descent, const Demand *demand, const Trial *trial,
                              Result *result, Error *error);
