// A solver of xpbd as most are written. It keeps positions in float, corrects them in place, and takes
// v = (x - b)/tau. It may have one planted fault.
#pragma once

#include "core/solver.h"

typedef enum {
    NO_XPBD_FAULT,
    XPBD_IGNORES_CONSTRAINTS,
    XPBD_IGNORES_SEAM,          // within a constraint
    XPBD_DAMPS_ABSOLUTE_MOTION, // of each particle, along the gradient
    XPBD_RUBS_ABSOLUTE_MOTION,  // between particles
    XPBD_RUBS_AXIS_BY_AXIS,
    XPBD_WRONG_HINGE,   // one end of the edge gets no gradient
    XPBD_UNSIGNED_BEND, // in the error
    XPBD_KEEPS_MULTIPLIERS,
    XPBD_RESETS_MULTIPLIERS, // in each iteration
    XPBD_BDF2_WITH_OLD_VELOCITY,
    XPBD_WALL_IGNORES_RADIUS,
    XPBD_HOLDS_16_CONSTRAINTS, // of one particle
} XpbdFault;

typedef struct {
    Solver solver;
    XpbdFault fault;
} StoredXpbd;

StoredXpbd stored_xpbd(XpbdFault fault);
