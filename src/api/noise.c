#include "reference/brownian.h"

#include <pbdcheck.h>

void pbdcheck_brownian_increment(uint32_t seed, int64_t id, double from, double to, double dW[3])
{
    const bool is_interval = 0 <= from && from <= to && isfinite(to);
    const Vec increment = is_interval ? brownian_increment(seed, id, 3, from, to) : vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        dW[axis] = is_interval ? increment.e[axis] : (double)NAN;
}
