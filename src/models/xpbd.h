// Position-based dynamics with inertia: the parameters. docs/reference/models/xpbd.md has the equations.
#pragma once

#include "core/case.h"
#include "models/boundaries.h"

enum { XPBD_EULER, XPBD_BDF2 };
enum { XPBD_COMPLIANT, XPBD_CLASSIC };
enum { XPBD_LISTED, XPBD_COLORED, XPBD_JACOBI };
extern const char *const XPBD_SWEEPS[];

typedef struct {
    int integrator, form, sweep;
    long iterations;
    double relaxation, stiffness;
    Vec gravity;
    double radius, friction;
    Constants constants;
    Obstacles obstacles;
} XpbdParameters;

static inline bool xpbd_is_compliant(const Case *setup)
{
    return ((const XpbdParameters *)setup->parameters)->form == XPBD_COMPLIANT;
}

// Whether a particle could touch another, a wall or an obstacle.
bool xpbd_has_contacts(const Case *setup);

// ---- xpbd_constraints.c

extern const char *const CONSTRAINT_KIND_NAMES[];
extern const ParameterItems XPBD_CONSTRAINTS;
void xpbd_constraint_of(const Constraint *constraint, const Particles *particles, void *item);

// Checks a constraint and appends it. A `rest` of NaN becomes the value at the start.
Status xpbd_add_constraint(Case *setup, Constraint constraint, Error *error);
Status xpbd_add_written_constraints(Case *setup, Completion *completion, Error *error);

// ---- xpbd_limit.c

// Whether a rigid constraint forbids the velocities at the start.
bool xpbd_starts_with_impact(const Case *setup);

// The order at which its runs converge.
double xpbd_order(const Case *setup);

#define XPBD_CLASSIC_TURNS_RIGID "The classic form ignores compliance and damping, and turns rigid as h falls"

// Why they may miss the limit that the case asks for, or NULL.
const char *xpbd_why_another_limit(const Case *setup);

// ---- xpbd_laws.c

Laws xpbd_laws(const Case *setup);
Traits xpbd_traits(const Case *setup);
