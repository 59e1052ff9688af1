// Plans the device's classes of size. kernels/engine/classes.cl says how they are searched.
#pragma once

#include "opencl/run/pipeline.h"
#include "opencl/run/space.h"

// Lays out the space for balls whose forces act up to `gap` beyond their surfaces, and up to `least_reach`
// from their centers. Where their sizes differ enough for it to pay, each class gets its own cells.
void plan_space_for_balls(Plan *plan, const Case *setup, double gap, double least_reach, CellShape shape);

// For a model that sums over partners: splits the longest walks.
void plan_parts(Plan *plan, const Case *setup);

// For one whose lists grow: gives each class but the smallest its own capacity.
void plan_long_lists(Plan *plan);

// Does nothing if the plan has no classes.
Status upload_classes(Pipeline *pipeline, size_t system, const Case *setup, Error *error);
