// Takes a few frames of a run, as the table from which the scene's picture is drawn.
#pragma once

#include "core/result.h"
#include "core/solver.h"

// A run that fails leaves the snapshots that came before.
void snapshots_take(Table *table, Solver *solver, const Case *setup);

// Runs it as the solver does. A model without inertia has no velocity before its first step, so its first
// frame gets that of the step.
Status run_for_picture(Solver *solver, const Run *run, Error *error);

// How the particles of a case are drawn, and one of them.
typedef struct {
    double radius; // NaN for each particle's own
    bool marks_driven;
    int type_column; // the column called `type`, which colors the discs; -1 if there is none
} ParticleStyles;

typedef struct {
    double radius;
    bool fixed, driven;
    double type; // NaN without that column
} ParticleStyle;

ParticleStyles particle_styles(const Case *setup);
ParticleStyle style_of_particle(const ParticleStyles *styles, const Case *setup, size_t i, double t);
