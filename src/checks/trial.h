// What checks do with a trial: run its solver, size its rounding, and give its verdict.
#pragma once

#include "checks/check.h"
#include "util/number.h"
#include "util/text.h"

#include <inttypes.h>

// Rounding bounds are multiples of uL, and this is the u. Doubles get 64 roundoffs, which is what printing 15
// digits can lose: a solver may do that, and no fault hides below it.
#define DOUBLE_ROUNDING_UNIT (64 * ROUNDOFF_DOUBLE)
static inline double rounding_unit(const Solver *solver)
{
    return solver->roundoff < ROUNDOFF_SINGLE ? 64 * solver->roundoff : solver->roundoff;
}

// The length that a fault is measured by: the largest diameter, or for points their interaction range, or
// else the length of their constraints. It is 0 for points that ignore each other. A force that reaches
// further does not make the particles any larger.
double own_length(const Case *setup, const Traits *traits);

// From how far one particle acts on another, as a rule.
static inline double reach_of_a_step(const Traits *traits)
{
    return fmax(traits->range, traits->constraint_length);
}

// The L in every rounding bound: the largest length that takes part in computing a position near x.
double length_scale(const Box *box, const Traits *traits, Vec x);
// The same within a loop. `least` is the length scale at 0, and `own` what a particle's size adds in free
// space.
typedef struct {
    double least, own;
} LengthScales;
LengthScales length_scales(const Box *box, const Traits *traits);

static inline double length_scale_at(LengthScales scales, Vec x)
{
    double length = scales.least;
    for (int axis = 0; axis < 3; axis++)
        length = fabs(x.e[axis]) + scales.own > length ? fabs(x.e[axis]) + scales.own : length;
    return length;
}

double frame_length_scale(const Box *box, const Traits *traits, const Frame *frame);

// Every solver gets the clock in double, where it and the slide s Ly t round by this share.
#define SLIDE_ROUNDING (4 * ROUNDOFF_DOUBLE)

// The length whose rounding, in the solver's precision, is that of the slide. It is 0 without shear. A check
// finds it included in its trial's `traits.extent`.
double clock_extent(const Case *setup, const Solver *solver);

// Passes frames on, but ends the run as blown up at the first value that is not finite.
typedef struct {
    const Case *setup;
    FrameSink next;
} FiniteGuard;
FrameSink finite_guard(FiniteGuard *guard);

// Runs any case on the trial's solver, through a guard.
Status trial_run(const Trial *trial, const Case *setup, long every, FrameSink sink, Error *error);

// Hands each step of the trial's own case to `visit`, with the frame before it. That is NULL at step 0.
typedef Status (*StepVisitor)(void *context, const Frame *before, const Frame *frame, Error *error);
Status trial_visit_steps(const Trial *trial, StepVisitor visit, void *context, Error *error);

// The same for any case and solver, with a run of its own that is not kept.
Status visit_run(Solver *solver, const Case *setup, StepVisitor visit, void *context, Error *error);

static inline double trial_mass(const Trial *trial, size_t i)
{
    return trial->setup->model->uses.mass ? trial->setup->particles.mass[i] : 1;
}

// Whether particles act on each other at all.
static inline bool trial_has_interactions(const Trial *trial)
{
    return trial->traits.range > 0 || trial->setup->constraints.count > 0;
}

// Whether a sliding seam cannot lie elsewhere, or be crossed at other times: something is at rest that has no
// sliding images. The walls of a solver's own physics may have friction.
bool trial_pins_sliding_seam(const Trial *trial);

// Whether the solver is held only to laws and oracles, and not to the manual's step.
static inline bool trial_has_own_step(const Trial *trial)
{
    return trial->traits.keeps_setting || trial->solver->claim.own_scheme;
}

static inline double trial_promised_order(const Trial *trial)
{
    return trial_has_own_step(trial) ? trial->solver->claim.order : fmax(1, trial->traits.order);
}

static inline bool trial_expects_fault(const Trial *trial)
{
    return ((const CommonOptions *)trial->options)->expect == EXPECT_FAIL;
}

// Gives the verdict for a law that held or did not, minding `expect`. The reason must be written already.
void trial_conclude(const Trial *trial, Result *result, bool held);

// Turns a verdict into a skip, and puts `why` before its reason.
void trial_withhold(const Trial *trial, Result *result, const char *why);

// As a share of the quantity that is measured. A lost contact or overshoot can be as small as this.
#define WIDEST_LIMIT 0.05

// Withholds a pass if rounding has widened the limit to a large share of what the check measures.
void trial_require_sharp_limit(const Trial *trial, Result *result, double share);

// Keeps a copy of the state, unless there is a counterexample already.
Status trial_keep_counterexample(const Trial *trial, const Frame *state, double cutoff, Error *error);

static inline int64_t trial_id(const Trial *trial, size_t i)
{
    return i < trial->setup->particles.count ? trial->setup->particles.id[i] : -1;
}
