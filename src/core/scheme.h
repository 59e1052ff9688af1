// A way to integrate the pbd model's problem, for comparing the cost of accuracy. docs/reference/rivals.md
// has the equations.
#pragma once

#include "core/solver.h"

// A scheme reads only its own members; the others are 0.
typedef struct {
    long sweeps;       // per step; 0 for the case's own
    double tolerance;  // on a sweep's largest correction, as a share of the step's longest free move
    double relaxation; // the factor on each correction
    double stiffness;  // the share of a lone overlap that one step removes
    bool warm;         // a step starts from the last one's multipliers
} Tuning;

// Counts, so they are the same on every machine.
typedef struct {
    double
        evaluations; // of constraints that act: finding out that a gap is open is the neighbor search's work
    double work;     // all that a run does, in units of about one evaluation
    double budget;   // a run stops once its work is above this
} Effort;

static inline bool effort_is_spent(const Effort *effort)
{
    return effort->work > effort->budget;
}

enum { MOST_TUNINGS = 32 };

typedef struct Scheme Scheme;
struct Scheme {
    const char *name;
    // Lists the tunings that are worth a try, a safe and cheap one first. Returns their number.
    size_t (*tunings)(Tuning list[MOST_TUNINGS]);
    const Tuning *untuned; // optional: how it runs if nobody tunes it
    // STATUS_UNSUPPORTED if the budget is spent, or if a step is too long to be solved.
    Status (*run)(const Tuning *tuning, const Run *run, Effort *effort, Error *error);
};

// Defined with the schemes themselves: PBD, then its rivals.
enum { SCHEME_PBD, SCHEME_PNGS, SCHEME_PGS, SCHEME_PENALTY, SCHEME_MOREAU, SCHEME_COUNT };
extern const Scheme SCHEMES[SCHEME_COUNT];

// The model xpbd's own step, with a tuning's sweeps as its iterations.
extern const Scheme XPBD_SCHEME;
