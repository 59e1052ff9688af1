// xpbd's parameters as the device gets them.
#pragma once

#include "../engine/layout.h"

enum { KIND_DISTANCE, KIND_BEND, KIND_VOLUME };

typedef struct {
    real4 gravity;
    real relaxation; // 1 but for a Jacobi sweep
    real stiffness, friction;
    unsigned bdf2, classic, iterations;
    unsigned only_undamped_distances;
    PADDING(7, 4);
} Rules;
SHARED_PADDED_TYPE(Rules, 7, 4, bdf2);
