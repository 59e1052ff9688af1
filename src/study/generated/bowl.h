// The generated cases that have many planes or many spheres.
#pragma once

#include "study/generated/generated_case.h"

#include <jansson.h>

// Replaces the obstacles of the case, which is in these units. Returns the list of its particles, each of
// which hits an obstacle of its own in the first step.
json_t *generated_bowl_place(const GeneratedCase *generated, Units units, Case *setup);
