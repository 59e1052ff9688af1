// A case's parameters as the JSON that a user's solver gets.
#pragma once

#include "core/case.h"
#include "util/text.h"

#include <jansson.h>

// With an empty list in place of the constraints. NULL if memory runs out.
json_t *parameters_without_constraints(const Case *setup);

// The row of the model's parameters that has its constraints, or NULL.
const Parameter *constraints_parameter(const Case *setup);

// Appends all that case_parameters_to_json has, but builds no tree of the constraints: a mesh has millions.
void parameters_append(Text *text, const Case *setup);
