// OpenCL C from a parsed formula. None of the user's text goes into it.
#pragma once

#include "core/formula.h"
#include "kernels/engine/shared_types.h"
#include "opencl/precision.h"
#include "util/text.h"

// A TwoFloat of kernels/math/two_float.cl.
real2 to_two_float(Precision precision, double value);

// Appends `real NAME(const Variables *in)`, which needs kernels/math/formula.cl and the type Variables of
// kernels/pbd/forces.cl. The formula reads no velocity and nothing of the start. One that is unset gives 0.
void formula_append_source(Text *source, const char *name, const Formula *formula);
