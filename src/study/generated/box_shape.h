// The box of a generated case that is tilted, sheared or open, or whose walls move.
#pragma once

#include "study/generated/layout.h"

// Changes the kinds of the axes to those that the recipe's boundaries need.
void shape_faces(const Recipe *recipe, Random *random, Layout *layout);

// Tilts a box that has its sides, and widens it until no periodic width is under `narrowest`. A tilt that it
// has keeps its share of the side in `before`. Sides and tilts become multiples of `grain`.
void shape_tilt(const Recipe *recipe, const Box *before, double narrowest, double grain, Random *random,
                Layout *layout);

// Sets the rate of shear, and the clock at which the run ends at the recipe's strain. The layout has its
// motion.
void shape_shear(const Recipe *recipe, Random *random, Layout *layout);

// The largest tilt, as a share of the side that it lies along.
double tilt_in_sides(const Box *box);
