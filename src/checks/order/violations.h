// Follows a run of hard spheres step by step, and keeps the largest violation of each kind of constraint.
#pragma once

#include "checks/limit.h"

enum { VIOLATION_OVERLAP, VIOLATION_ROD, VIOLATION_KINDS };

// Here any such constraint counts as a rod.
static inline bool is_rigid(const Constraint *constraint)
{
    return constraint->kind != CONSTRAINT_SPRING && constraint->compliance == 0;
}

typedef struct {
    const Trial *trial;
    double step;
    double rounding;                // of a position
    long first_step;                // earlier steps are not judged
    Reading worst[VIOLATION_KINDS]; // as lengths
    Reading strain;                 // of a rod that can move, as a share of its length
    bool loaded[VIOLATION_KINDS];   // a constraint of this kind has held a particle back
    double length;                  // the largest L so far
    PairList near;                  // the pairs within a skin of contact when the particles were at `listed`
    double skin;
    Frame listed, before;
    double *lengths; // room for one per particle or constraint
} Violations;

// Free it even if a run fails.
FrameSink violations_sink(Violations *violations);
void violations_free(Violations *violations);

// Whether a constraint is violated beyond `rounding` before the first step.
Status starts_violated(const Trial *trial, double rounding, bool *violated, Error *error);
