// What the device needs for pbd's formulas, adhesion, links and noise.
#pragma once

#include "kernels/pbd/rules.h"
#include "opencl/run/pipeline.h"

// Adds to a plan and its rules, which are otherwise complete.
void plan_pbd_forces(const Case *setup, Plan *plan, Rules *rules);
