// How far the particles of a case act on each other, for searches that a few large ones must not slow.
#pragma once

#include "core/case.h"
#include "search/size_classes.h"

// The radii at time t times `stretch`, or NULL if they do not count or the pool fails.
double *stretched_radii(const Case *setup, const Traits *traits, double t, double stretch, Pool *pool);

// The interaction range, or if a few large particles set that, twice the range of a usual one.
double usual_range(const Case *setup, const Traits *traits);
