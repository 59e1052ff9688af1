// The fields of a model on a grid: all of them in 2D, and one layer of cells in 3D.
#pragma once

#include "viewer/draw/sketch.h"

// Fills the texture on UNIT_FIELD with the layer's values, as fractions of the color map.
Status slice_load(const Pane *pane, Error *error);

// Draws the loaded layer, with arrows for the velocity.
void slice_draw(Sketch *sketch, const Pane *pane);
