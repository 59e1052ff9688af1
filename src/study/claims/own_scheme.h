// What changes for a solver that solves one of our models by a method of its own.
#pragma once

#include "report/report.h"
#include "study/study.h"

#include <stdio.h>

// The built-in experiments that hold such a solver to the limit of each model.
#define SCHEME_EXPERIMENTS "schemes"

// Drops what the checks of a study, and of its members, demand of the manual's step alone.
void own_scheme_adapt(Study *study);

// Judges a failed check again as if the solver claimed a scheme of its own, and notes in the result if the
// failure then goes away. `seconds` is how long the check took, or 0 if that is little.
void own_scheme_review(const Case *setup, const PlannedCheck *planned, Solver *solver, Solver *reference,
                       double seconds, Result *result);

// Says how to declare a scheme, if the solver's steps are not ours but it keeps the laws.
void own_scheme_suggest(FILE *stream, const Report *report);

// In the provenance, true if the default experiments ran on a scheme of the solver's own.
#define MEASURES_OWN_SCHEME "measures_own_scheme"

// STATUS_CANNOT_RUN if they ran, and yet some model was judged only by its laws.
Status own_scheme_require_convergence(const Report *report, Error *error);
