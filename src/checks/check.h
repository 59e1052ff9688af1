// A check judges one solver on one case. It knows no backend, returns numbers and a verdict, and never
// prints.
#pragma once

#include "core/oracle.h"
#include "core/result.h"
#include "core/solver.h"

// A solver's run of the case with every step a frame, made once for all the checks that read it.
typedef struct {
    bool made;
    Trajectory trajectory;
    Status status;
    Error error;
    unsigned first_events; // of a large case: the evidence that the reference's first step is known to give
} Recording;

enum { MAX_RUNGS = 32 };

// What a check works out once for all solvers.
typedef struct {
    Answer answer;
    // The rest comes from the reference's ladder, so that no solver can widen its own rounding bound.
    bool has_reference_errors;
    double length, travel; // the largest length that is rounded, and the farthest that a particle can go
    double reference_errors[2][MAX_RUNGS]; // of positions and of velocities
    double difference_order[2];            // by which distances between uneven rungs are evened out
} Memo;

// A pattern of errors that a known fault gives. It names a cause only once a replay has confirmed that.
typedef enum {
    NO_SYMPTOM,
    SYMPTOM_MISSED_PAIR,
    SYMPTOM_REPEATED_PAIR,
    SYMPTOM_PAIR_AT_CUTOFF,
    SYMPTOM_PERIOD_IN_VELOCITY,
    SYMPTOM_ON_FAR_FACE,  // a particle that should cross a seam ends on its other side, with no overshoot
    SYMPTOM_ON_NEAR_FACE, // or on its own side
    SYMPTOM_ON_UPPER_FACE,
    SYMPTOM_VELOCITY_UNCLAMPED,
    SYMPTOM_WHOLE_VELOCITY_DAMPED,
    SYMPTOM_CORRECTIONS_AVERAGED,
    SYMPTOM_NO_VELOCITY_JUMP, // on a sliding seam
    SYMPTOM_STEP_LATE,        // images and walls are where they were a step earlier
} Symptom;

// The state from which one step, or one search, shows a failure.
typedef struct {
    Frame state; // owned; empty if there is none
    double cutoff;
    Symptom symptom;
} Counterexample;

// One check of one solver on one case.
typedef struct {
    const Case *setup;
    Laws laws;
    Traits traits;
    Solver *solver;
    Solver *reference; // may be NULL. What only the reference can decide is then a skip, never a pass.
    const void *options;
    bool listed; // named by the experiment, not run by default
    Recording *recording;
    Memo *memo;
    unsigned undeclared; // laws that the solver does not claim. They are measured, and give a skip.
    Counterexample *counterexample;
    bool is_rerun; // of a failure that is being shrunk, where speed counts for more than a rare false alarm
    // In place of `reference`, for a solver with a scheme of its own: only its limit counts, not its steps.
    Solver *reference_of_limit;
    bool in_ensemble; // the case is one of several seeds or files
    bool is_large;    // so the reference is too slow for whole runs of it
    Solver *witness;  // may be NULL: a faster solver in double, which may run a large case's ladders for it
} Trial;

// Unless its experiment says otherwise.
static inline bool case_is_large(const Case *setup)
{
    return setup->particles.count > 20000;
}

// The outcome of a check that declines a case because its oracle does not agree with itself.
#define UNSURE_ORACLE "unsure oracle"

// The outcome of a skip that only measures, for the check's `judge_ensemble`.
#define OUTCOME_SAMPLE "sample"

// What a result has as `measured` if its run blew up, or if nothing in it could have broken the law.
#define NOT_FINITE "not finite"
#define NO_EVIDENCE "no evidence"

enum { EXPECT_PASS, EXPECT_FAIL };
extern const char *const EXPECTATIONS[];

// Every check's options start with these.
typedef struct {
    int expect;
    bool seam;
} CommonOptions;

#define EXPECT_OPTION                                                                         \
    {                                                                                         \
        PARAMETER(CommonOptions, expect, CHOICE), "pass",                                     \
            "with fail, the check passes only if it shows the fault", .choices = EXPECTATIONS \
    }
#define SEAM_OPTION                                                     \
    {                                                                   \
        PARAMETER(CommonOptions, seam, FLAG), "true",                   \
            "in a periodic box, require crossings and cross-seam pairs" \
    }

// How much a check has to compute, roughly, and the same on every machine.
typedef struct {
    double size; // the particles or cells of the largest run
    double work; // their steps, in all runs
} Load;

Load load_of_run(const Case *setup);

static inline Load load_of_both(Load a, Load b)
{
    return (Load){fmax(a.size, b.size), a.work + b.work};
}

#define METRICS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *name, *summary;
    const Parameter *options;
    size_t options_size;
    const char *const *metrics; // all that its results can have, as METRICS(...); may be fnmatch patterns
    Status (*judge)(const Trial *trial, Result *result, Error *error);
    // Optional: gives the verdict of an ensemble, in which `judge` then gives only samples.
    Status (*judge_ensemble)(Result *const *samples, size_t count, Result *summary, Error *error);

    // What it needs. If anything is lacking, the result is a skip and `judge` is not called.
    unsigned laws;                // of the case
    bool tries_if_listed;         // an experiment that lists the check has it judged without those laws
    unsigned needs;               // abilities of the solver
    unsigned needs_of_reference;  // abilities of the reference; 0 if it can do without one
    bool compares_with_reference; // so it does not judge the reference itself
    // Optional: whether this case runs it without being asked.
    bool (*runs_by_default)(const Case *setup);
    // Optional: any other reason why the check means nothing for this case, or NULL.
    const char *(*why_unsuited)(const Trial *trial);

    // Optional: fills in the options that depend on the case, and rejects those that do not fit it.
    Status (*complete)(const Case *setup, void *options, Error *error);
    bool uses_ladder; // so its runs may come from the cache, and a failure has no single wrong step
    // Optional: turns the options into those that judge the counterexample alone.
    void (*focus)(void *options, const Counterexample *counterexample);
    // Optional: unsets the options that state the order or the error constant of one scheme.
    void (*drop_constants)(void *options);
    // Optional: what it computes, if that is more than one run of the case.
    Load (*load)(const Case *setup, const void *options);
} Check;

// Whatever goes wrong becomes the result's verdict. The caller frees the result, the counterexample's state,
// and the recording's trajectory once the solver is done with this case.
void check_judge(const Check *check, const Trial *given, Result *result);

// Whether the trial has all that the check needs.
bool check_applies(const Check *check, const Trial *trial);

// Whether a result of this check can have the metric.
bool check_has_metric(const Check *check, const char *name);

// The checks of particle models, in the order in which they run. X(name) stands for `name_check`.
#define DEFAULT_CHECKS(X) \
    X(convergence)        \
    X(overlap)            \
    X(momentum)           \
    X(agreement)          \
    X(neighbors)          \
    X(translation)        \
    X(tiling)             \
    X(lattice)            \
    X(symmetry)           \
    X(containment) X(energy) X(angular_momentum) X(locality) X(continuity) X(repeat) X(restart) X(material)
#define LISTED_CHECKS(X) \
    X(mirror)            \
    X(rotation)          \
    X(drift)             \
    X(relabeling)        \
    X(work_precision)    \
    X(steps_or_sweeps) X(implicit_step) X(precision) X(surge) X(vortex) X(couette) X(impulse) X(observable)

// Of those, the ones for a solver's own physics: one for each law, and named like it. All run by default.
#define LAW_CHECKS(X) \
    X(continuity)     \
    X(repeat)         \
    X(locality)       \
    X(translation)    \
    X(tiling)         \
    X(lattice)        \
    X(mirror)         \
    X(rotation)       \
    X(drift) X(relabeling) X(restart) X(momentum) X(angular_momentum) X(energy) X(containment) X(convergence)

#define DECLARE_CHECK(name) extern const Check name##_check;
DEFAULT_CHECKS(DECLARE_CHECK)
LISTED_CHECKS(DECLARE_CHECK)

enum { MOST_CHECKS = 31 };

extern const Check *const CHECKS[MOST_CHECKS + 1]; // NULL-terminated
extern const Check *const OWN_CHECKS[MOST_CHECKS + 1];
extern const size_t DEFAULT_CHECK_COUNT; // the rest run only if listed

typedef struct {
    const char *names[MOST_CHECKS + 1]; // NULL-terminated
    size_t count;
} CheckNames;

CheckNames check_names(const Check *const *checks);
