// Twins that leave the box and the outer force as they are, for a solver that supplies those itself.
#pragma once

#include "checks/laws/twins/twin.h"

// Gives the twins of `wanted`'s law that the setting allows for this run: none, or up to four.
size_t twins_in_setting(const Trial *trial, const Transform *wanted, const Trajectory *run, Transform *twins);

// The obstacles stay too. So a twin holds until either run comes near one that it does not map onto itself.
// This keeps the twins that hold longest, one of each name, and lowers `steps` to that.
Status twins_clear_of_obstacles(const Trial *trial, const Trajectory *run, Transform *twins, size_t *count,
                                long *steps, Error *error);
