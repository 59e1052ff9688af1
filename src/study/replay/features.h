// Takes features out of a failing case one by one. Those that it cannot take out are what the failure needs.
#pragma once

#include "study/replay/attempt.h"
#include "study/replay/needs.h"

// Its tilt, shear, open axes, obstacles and moving walls. `whole` is as below.
void test_boundaries(Shrinker *shrinker, const Case *whole, Needs *needs);

// Its units, its ids and its place against the origin, all of which leave the motion as it is.
void test_scales(Shrinker *shrinker, Needs *needs);

// Its ties, its unequal particles, its box and the faces that it touches. For a case of few particles.
// `whole` is the start of the case before any shrinking, or NULL if that is too large.
void test_features(Shrinker *shrinker, const Case *whole, Needs *needs);

// A flag such as `one_sided` can make a fault need more particles than it does without.
void reset_flags(Shrinker *shrinker);

// Its parameters. One counts only if the failure also goes in `whole`, unless that is NULL.
void test_parameters(Shrinker *shrinker, const Case *whole, Needs *needs);
