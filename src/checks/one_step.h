// Judges one step of a run against the step that a solver, as a rule the reference, takes from the same
// state.
#pragma once

#include "checks/limit.h"

// A larger system is probed in patches.
enum { MOST_PARTICLES_PROBED_WHOLE = 2000 };

typedef struct {
    const Case *setup;
    const Traits *traits;
    Solver *solver;       // whose step counts as right
    double unit;          // the rounding unit of the run that is judged
    bool any_tie_break;   // coincident particles may part in any direction
    bool keeps_distances; // the state's are exact, so a nudge moves all particles alike
    bool is_exact;        // no rounding comes before any decision, so there are no probes
    bool is_rerun;        // as in a Trial
} StepStandard;

typedef struct {
    Reading position, velocity; // of the worst particle
    size_t undecided; // particles for which rounding can flip a branch, and that needed the allowance
    double change;    // the most that the step changes any particle, in its plain bounds
    double *ratios;   // each particle's error over its limit
    Frame expected;
    Pool pool;
} StepFinding;

// Free the finding even if this fails.
Status judge_step(const StepStandard *standard, const Frame *before, const Frame *after, StepFinding *finding,
                  Error *error);
void step_finding_free(StepFinding *finding);

// A two-step scheme needs the last move without wrapping, and only a steady velocity tells its periods. From
// a frame that hides them on, no step can be judged.
bool frame_hides_periods(const Trial *trial, const Frame *frame);

static inline Reading step_finding_worst(const StepFinding *finding)
{
    return worse_reading(finding->position, finding->velocity);
}

// In uL per coordinate. A pair this near the cutoff may count or not.
#define STATE_NUDGE 4

// The longest sum that wrapping makes of a move. Each crossing adds a whole edge, which in a tilted or
// sheared box may be far longer than the way across.
double wrapped_length(const Box *box, double travel);

// The input of probe number `probe`. The setting is the case with its parameters, copied to `parameters`, and
// its clock nudged.
void nudge_state(const StepStandard *standard, const Frame *state, int probe, Frame *nudged);
Case nudge_setting(const StepStandard *standard, long step, int probe, void *parameters);
