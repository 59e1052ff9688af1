// Cuts a failing case down to few particles.
#pragma once

#include "study/replay/attempt.h"
#include "study/replay/needs.h"

// If many remain, finds whether the failure needs their number or their closeness.
void shrink_particles(Shrinker *shrinker, Needs *needs);
