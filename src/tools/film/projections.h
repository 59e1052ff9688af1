// Takes one step of the reference's pbd apart: the Euler step, then each projection that moves a particle.
#pragma once

#include "core/solver.h"

// More discs than this are too small to follow.
enum { MOST_PARTICLES_STEPPED = 2000 };

typedef enum { BEFORE_STEP, WITHIN_STEP, AFTER_STEP } ProjectionKind;

// It is valid only during the call.
typedef struct {
    ProjectionKind kind;
    const char *caption;
    double time;
    const Vec *x, *move; // x is not wrapped, and the move is since the last call
    const double *radius;
    const size_t *pair; // the two particles that were projected, or NULL
} Projection;

typedef struct {
    Status (*receive)(void *context, const Projection *projection, Error *error);
    void *context;
    bool typesets; // captions are in gnuplot's enhanced text
} ProjectionSink;

// The case is of pbd, with at most MOST_PARTICLES_STEPPED particles. `step` counts from 1.
Status projections_show(const Case *setup, long step, ProjectionSink sink, const Progress *progress,
                        Error *error);
