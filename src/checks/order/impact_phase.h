// With few iterations, xpbd passes an impact on to a third body over several steps, and what arrives depends
// on where in a step the impact fell. No h mends that, so a ladder of such runs does not converge.
#pragma once

#include "checks/trial.h"

// If the reference's runs show that this is why the result's ladder did not pass, its reason says so. The
// verdict stays.
Status name_impact_phase(const Trial *trial, Result *result, Error *error);
