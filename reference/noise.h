#pragma once

#include <stdint.h>

// One-dimensional Perlin noise in [-1, 1] at phase >= 0. It is 0 at whole phases, with a random slope there.
double perlin_noise(uint32_t seed, int axis, double phase);
