#include "checks/order/sensitivity.h"

#include "checks/order/run_error.h"
#include "core/random.h"
#include "util/number.h"

// Each way is tried forward and backward, so that a tie is broken to both sides.
enum { DRIFTS = 4 };

// In uL a step. A ladder's rounding bound allows 12 times this, so it takes amplified drift to come near it.
#define DRIFT 0.5

// In uL: the roundings of the input and of the first step, where particles may all but coincide.
#define FIRST_NUDGE 4

// Compensated sums do not pile up: this many steps' drift is as large a share of their bound.
#define STEPS_OF_COMPENSATED_DRIFT 32

// The solver's own roundings go another way than any drift, and may be amplified this much more.
#define DRIFT_MARGIN 4

Status nudged_copy(Case *copy, const Case *setup, double nudge, uint64_t seed, Error *error)
{
    TRY(case_copy(copy, setup, error));
    Random random = {.seed = seed};
    Particles *p = &copy->particles;
    for (size_t i = 0; i < p->count; i++) {
        p->x[i] = vec_step(p->x[i], nudge, random_in_cube(&random, setup->box.dimension));
        box_wrap_particle(&setup->box, &p->x[i], &p->v[i], NULL);
    }
    return STATUS_OK;
}

Status distance_after_nudge(const Trial *trial, double h, double nudge, double *apart, Error *error)
{
    const Case plain = case_with_step(trial->setup, h);
    Case nudged;
    TRY(nudged_copy(&nudged, &plain, nudge, 1, error));
    Trajectory ends[2] = {0};
    const Run runs[] = {{plain, 0, trajectory_sink(&ends[0]), NULL},
                        {nudged, 0, trajectory_sink(&ends[1]), NULL}};
    Reading distance = {0};
    Status status =
        solver_run_all(trial->reference ? trial->reference : trial->solver, runs, COUNT_OF(runs), error);
    if (status == STATUS_OK)
        status = run_error(&(ErrorMeasure){.setup = &plain, .norm = NORM_MAX}, &ends[0], &ends[1], &distance,
                           error);
    *apart = distance.value;
    trajectory_free(&ends[0]);
    trajectory_free(&ends[1]);
    case_free(&nudged);
    return status;
}

Status growth_of_a_nudge(const Trial *trial, double h, double nudge, double *growth, Error *error)
{
    TRY(distance_after_nudge(trial, h, nudge, growth, error));
    *growth /= nudge;
    return STATUS_OK;
}

// Over a step too short to change a position, such a velocity is lost, while any other stays.
bool may_difference_velocities(const Trial *trial)
{
    if (!trial->traits.velocity_from_positions || trial->traits.first_order)
        return false;
    const Frame first = case_first_frame(trial->setup);
    double reach = 0, speed = 0;
    for (size_t i = 0; i < first.count; i++) {
        reach = fmax(reach, vec_largest(first.x[i]));
        speed = fmax(speed, vec_largest(first.v[i]));
    }
    // In double, the wider bound costs too little to be worth a run.
    if (trial->solver->roundoff < ROUNDOFF_SINGLE || reach == 0 || speed == 0)
        return true;
    Case instant = *trial->setup;
    instant.step = ROUNDOFF_SINGLE * reach / (8 * speed);
    instant.steps = 1;
    Trajectory run = {0};
    Error ignored; // a solver that cannot take such a step gets the wider bound
    const bool ran = trial_run(trial, &instant, 1, trajectory_sink(&run), &ignored) == STATUS_OK;
    size_t moving = 0, changed = 0;
    for (size_t i = 0; i < first.count && ran; i++) {
        const double before = vec_norm(first.v[i]);
        moving += before > 0;
        const Frame *last = &run.frames[run.count - 1];
        const Vec change =
            box_relative_velocity(&instant.box, last->x[i], first.x[i], last->v[i], first.v[i]);
        changed += before > 0 && vec_norm(change) > before / 4;
    }
    trajectory_free(&run);
    return 2 * changed >= moving;
}

// From the reference's errors, in rounding bounds.
static double largest_departure(const LadderErrors *d, const double *error)
{
    double largest = 0;
    for (size_t k = 0; k < d->count; k++)
        largest = worst_of(largest, fabs(error[k] - d->in_double[k]) / d->rounding[k]);
    return largest;
}

typedef struct {
    SolverWrapper wrapper;
    InjectedRounding rounding;
} RoundedSolver;

static Status run_rounded(Solver *self, const Run *runs, size_t count, Error *error)
{
    const RoundedSolver *rounded = (RoundedSolver *)self;
    return solver_run_with_rounding(rounded->wrapper.inner, runs, count, &rounded->rounding, error);
}

// The errors of a reference that starts a little off, and drifts on the same way.
static Status measure_with_drift(const LadderErrors *d, MeasureErrors *measure, const Trial *trial, int turn,
                                 LadderErrors *drifted, Error *error)
{
    const double uL = (turn % 2 ? -1 : 1) * rounding_unit(trial->solver) * trial->memo->length;
    const double steps = case_duration(trial->setup) / d->h[d->count - 1];
    const uint64_t seed = (uint64_t)turn / 2;
    Case nudged;
    TRY(nudged_copy(&nudged, trial->setup, FIRST_NUDGE * uL, seed, error));
    const double drift =
        DRIFT * uL * (trial->solver->compensated ? fmin(1, STEPS_OF_COMPENSATED_DRIFT / steps) : 1);
    RoundedSolver rounded = {solver_wrap(trial->reference),
                             {FIRST_NUDGE * rounding_unit(trial->solver), drift, seed}};
    rounded.wrapper.solver.run_together = run_rounded;
    rounded.wrapper.solver.can &= ~(unsigned)DEFINES_THE_STEP; // or its errors would replace the clean ones
    Trial probe = *trial;
    probe.setup = &nudged;
    probe.solver = &rounded.wrapper.solver;
    const Status status = measure(&probe, drifted, error);
    case_free(&nudged);
    return status;
}

// Whether such a reference departs from itself about as far as the solver does. Chaos does that, and an
// unstable balance, and an impact that falls exactly on a step.
static Status drifts_as_far(const LadderErrors *d, MeasureErrors *measure, const Trial *trial,
                            bool *amplifies, Error *error)
{
    const double departure = worst_of(1, largest_departure(d, d->error));
    *amplifies = false;
    for (int turn = 0; turn < DRIFTS && !*amplifies; turn++) {
        LadderErrors drifted;
        const Status status = measure_with_drift(d, measure, trial, turn, &drifted, error);
        if (status != STATUS_BLEW_UP)
            TRY(status);
        *amplifies =
            status == STATUS_BLEW_UP || DRIFT_MARGIN * largest_departure(d, drifted.error) > departure;
    }
    return STATUS_OK;
}

Status amplifies_rounding(const LadderErrors *errors, MeasureErrors *measure, const Trial *trial,
                          bool *amplifies, Error *error)
{
    double growth;
    TRY(growth_of_a_nudge(trial, errors->h[errors->count - 1],
                          rounding_unit(trial->solver) * trial->memo->length, &growth, error));
    *amplifies = growth > CHAOTIC_GROWTH;
    return *amplifies ? STATUS_OK : drifts_as_far(errors, measure, trial, amplifies, error);
}
