// Takes a few frames of a run, as the table from which the scene's picture is drawn.
#pragma once

#include "core/result.h"
#include "core/solver.h"

// A run that fails leaves the snapshots that came before.
void snapshots_take(Table *table, Solver *solver, const Case *setup);

// How the particles of a case are drawn, and one of them.
typedef struct {
    double radius; // NaN for each particle's own
    bool marks_driven;
} ParticleStyles;

typedef struct {
    double radius;
    bool fixed, driven;
} ParticleStyle;

ParticleStyles particle_styles(const Case *setup);
ParticleStyle style_of_particle(const ParticleStyles *styles, const Case *setup, size_t i, double t);
