// The faces of a recorded box, which may be slanted.
#pragma once

#include "formats/input/particle_file.h"

// How far x is inside the lower or the upper face, at right angles to it. Negative beyond it.
double face_gap(const Box *box, int axis, bool upper, Vec x);

static inline double nearer_face_gap(const Box *box, int axis, Vec x)
{
    return fmin(face_gap(box, axis, false, x), face_gap(box, axis, true, x));
}

// The box, without shear, at whose faces the run wraps. With tilted or sliding images, some codes keep the
// particles in the tilted cell, and others in the upright box that has the same sides.
Box faces_of(const Snapshot *snapshot);
