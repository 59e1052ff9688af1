// Takes constraints out of a failing case, and measures what the failure needs of those that are left.
#pragma once

#include "study/replay/attempt.h"
#include "study/replay/needs.h"

// Drops constraints for as long as the failure stays. Returns whether it could drop none.
bool drop_constraints(Shrinker *shrinker);

// For a case from which none can be dropped. False if it has too few for their number to be the matter.
bool name_constraint_threshold(Shrinker *shrinker, Needs *needs);

// Their kinds, compliance and damping. One counts only if the failure also goes in `whole`, unless that is
// NULL.
void test_constraints(Shrinker *shrinker, const Case *whole, bool tests_stiffness, Needs *needs);

// Whether the failure is known to need no contact between particles.
bool fails_without_radii(Shrinker *shrinker);
