#include "reference/noise.h"

#include <Random123/philox.h>
#include <math.h>

// In [-1, 1), from 24 bits so that a float holds it exactly.
static double slope_at(uint32_t seed, int axis, uint32_t knot)
{
    const philox2x32_ctr_t counter = {{knot, (uint32_t)axis}};
    const philox2x32_key_t key = {{seed}};
    return (philox2x32(counter, key).v[0] >> 8) / 0x1p23 - 1;
}

double perlin_noise(uint32_t seed, int axis, double phase)
{
    const uint32_t knot = (uint32_t)fmax(phase, 0);
    const double s = phase - knot, fade = 6 * pow(s, 5) - 15 * pow(s, 4) + 10 * pow(s, 3);
    return 2 *
           ((1 - fade) * slope_at(seed, axis, knot) * s + fade * slope_at(seed, axis, knot + 1) * (s - 1));
}
