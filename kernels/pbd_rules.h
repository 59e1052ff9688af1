#pragma once

#include "layout.h"

enum { ORDER_LEXICOGRAPHIC, ORDER_SHUFFLED, ORDER_JACOBI };

typedef struct {
    Float4 force, center;
    float attraction, relaxation;
    unsigned order, sweeps, seed;
    unsigned all_alike; // the masses are equal and no particle is fixed
} PbdRules;

// A sequential sweep's skin, as a share of the contact range. It doubles for a retry and then thins again,
// slowly, since a retry costs a whole sweep. The result does not depend on it.
#define THINNEST_SKIN 0.05F
#define SKIN_THINNING 0.98F
