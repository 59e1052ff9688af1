// A case's parameters as the JSON that a user's solver gets.
#pragma once

#include "core/case.h"
#include "core/claim.h"
#include "util/text.h"

#include <jansson.h>

// With an empty list in place of the constraints. NULL if memory runs out.
json_t *parameters_without_constraints(const Case *setup, const Claim *claim);

// The row of the model's parameters that has its constraints, or NULL.
const Parameter *constraints_parameter(const Case *setup);

// Appends the same with the constraints, but builds no tree of them: a mesh has millions.
void parameters_append(Text *text, const Case *setup, const Claim *claim);
