// First-order position-based dynamics: the parameters. docs/models/pbd.md has the equations.
#pragma once

#include "base/case.h"

enum { SWEEP_LEXICOGRAPHIC, SWEEP_SHUFFLED, SWEEP_JACOBI };

typedef struct {
    int sweep;
    long sweeps, seed;
    double radius, relaxation, attraction;
    Vec force, center;
} PbdParameters;
