// The device wraps into the upright box with the same sides, and its edges are the shortest with the same
// images. This translates between that and the tilted box of a case.
#pragma once

#include "core/case.h"

// xy, xz and yz of the device's edges. They are 0 for an edge that is not periodic.
Vec device_tilt(const Box *box);

// A position within the case's box, in the device's coordinates.
Vec upright_position(const Box *box, Vec x);

// Moves a frame's positions from the upright box into the case's. `image` may be NULL. Else it holds the
// crossings of the device's seams, and gets those of the case's.
void tilt_frame(const Case *setup, Frame *frame, Image *image);
