#include "checks/order/model_limit.h"

#include "checks/order/measured_ladder.h"
#include "checks/order/richardson.h"

#include <string.h>

// The reference goes up to this many halvings finer than the solver, within this many particle steps.
enum { MOST_FINER_RUNGS = 3 };
#define MOST_WORK 0x1p23

// Two runs of one limit may be this many times as far apart as their remaining errors add up to.
#define MARGIN 3

// Without a limit, a solver may be this many times as far from the reference's runs as they are from each
// other.
#define SPREAD_MARGIN 10

// As a share of the particles' own length. It breaks a tie, and is far under any error that is measured.
#define NUDGE 1e-8

// The roundings of the input, which no step undoes, with room for the motion to magnify them.
#define INPUT_ROUNDINGS 256

static double length_of(const Trial *trial, double motion)
{
    const double own = own_length(trial->setup, &trial->traits);
    return own > 0 ? own : motion;
}

// Of the run at h[count]. At first order, a run is twice as far from the limit as from one at half its step.
// One distance may be small by chance.
static double remaining_error(const double *h, const double *error, size_t count)
{
    double largest = 0;
    for (size_t back = 0; back < FEWEST_FITTED && back < count; back++)
        largest = worst_of(largest, 2 * error[count - 1 - back] * h[count] / h[count - 1 - back]);
    return largest;
}

// How far from `finest` the model's other method ends up, from a nudged start.
static Status distance_of_other_method(const Trial *trial, double h, double nudge, const Trajectory *finest,
                                       Reading *distance, Error *error)
{
    const MeasuredOptions *o = trial->options;
    const Case plain = case_with_step(trial->setup, h);
    Case other;
    TRY(nudged_copy(&other, &plain, nudge, 1, error));
    other.model->change_method(other.parameters);
    Trajectory frames = {0};
    FiniteGuard guard = {&other, trajectory_sink(&frames)};
    const Run run = {other, lround(o->ladder.every / h), finite_guard(&guard), NULL};
    Status status = solver_run_all(trial->reference_of_limit, &run, 1, error);
    if (status == STATUS_OK)
        status = run_error(&(ErrorMeasure){trial->setup, .norm = o->norm}, &frames, finest, distance, error);
    trajectory_free(&frames);
    case_free(&other);
    return status;
}

// A start with overlaps, a tie or an impact in a corner leaves the outcome to the method.
static Status require_one_limit(const Trial *trial, const Ladder *ours, double length, ModelLimit *limit,
                                Error *error)
{
    const size_t last = ours->count - 1;
    Reading coarse, fine;
    TRY(distance_of_other_method(trial, ours->h[last - 3], NUDGE * length, &ours->runs[last], &coarse,
                                 error));
    TRY(distance_of_other_method(trial, ours->h[last], NUDGE * length, &ours->runs[last], &fine, error));
    limit->spread = worst_of(limit->spread, worst_of(coarse.value, fine.value));
    if (!limit->why_none && !(fine.value <= MARGIN * limit->remainder + CHAOTIC_GROWTH * NUDGE * length +
                                                coarse.value * 2 * ours->h[last] / ours->h[last - 3]))
        limit->why_none = "the limit of this set-up depends on the method, or on a tie";
    return STATUS_OK;
}

static Status compare(const Trial *trial, const Ladder *runs, const Ladder *ours, double length,
                      ModelLimit *limit, Error *error)
{
    const ErrorMeasure how = {trial->setup, .norm = ((const MeasuredOptions *)trial->options)->norm};
    const size_t last = ours->count - 1;
    double apart[MAX_RUNGS] = {0};
    for (size_t k = 0; k < last; k++) {
        Reading reading;
        TRY(run_error(&how, &ours->runs[k], &ours->runs[k + 1], &reading, error));
        apart[k] = fmax(reading.value, NUDGE * length);
        limit->spread += k + FEWEST_FITTED >= last ? apart[k] : 0;
        limit->at_same_step += k + 1 >= runs->count ? apart[k] : 0;
    }
    even_out_differences(ours->h, 1, apart, last);
    // Runs that hardly differ need not show an order, as when a particle sticks.
    const bool has_order = order_fit(ours->h, apart, last).order > 0.6;
    const bool settles = has_order || limit->spread <= CHAOTIC_GROWTH * NUDGE * length;
    limit->remainder = has_order ? remaining_error(ours->h, apart, last) : limit->spread;
    if (!settles || !(2 * MARGIN * limit->remainder <= WIDEST_LIMIT * length))
        limit->why_none = "the reference does not come near a limit at these steps";
    for (size_t k = 0; k < runs->count; k++)
        TRY(run_error(&how, &runs->runs[k], &ours->runs[last], &limit->distance[k], error));
    return require_one_limit(trial, ours, length, limit, error);
}

Status model_limit_measure(const Trial *trial, const Ladder *runs, const LadderErrors *errors,
                           ModelLimit *limit, Error *error)
{
    *limit = (ModelLimit){0};
    memcpy(limit->error, errors->error, sizeof limit->error);
    LadderOptions finer = ((const MeasuredOptions *)trial->options)->ladder;
    for (int k = 0; k < MOST_FINER_RUNGS && 2 * ladder_load(trial->setup, &finer).work <= MOST_WORK; k++)
        ladder_add_finer(&finer);
    Ladder ours;
    Status status = ladder_run(&ours, trial->reference_of_limit, trial->setup, &finer, error);
    if (status == STATUS_OK)
        status = compare(trial, runs, &ours, length_of(trial, errors->scale), limit, error);
    ladder_free(&ours);
    if (status == STATUS_BLEW_UP) {
        limit->why_none = "the reference blows up";
        limit->spread = (double)INFINITY;
    }
    return status == STATUS_BLEW_UP ? STATUS_OK : status;
}

bool model_limit_judge(const Trial *trial, const ModelLimit *limit, LadderVerdict *verdict, Result *result)
{
    OrderVerdict *finding = &verdict->finding;
    const LadderErrors *d = &verdict->errors;
    if (limit->why_none)
        result_add_reason(result, ". There is no limit to compare with, since %s", limit->why_none);
    const double length = length_of(trial, d->scale);
    verdict->misses_the_limit = !limit->why_none;
    for (size_t k = 0; k <= d->count; k++)
        verdict->misses_the_limit &=
            limit->distance[k].value >
            SPREAD_MARGIN * (limit->at_same_step + limit->remainder) + WIDEST_LIMIT * length;
    if (verdict->misses_the_limit && finding->verdict == VERDICT_FAIL)
        result_add_reason(result,
                          ". The reference settles on one motion here, and the finest run is %.3g from it",
                          limit->distance[d->count].value);
    // Otherwise the errors do not tell how far the solver still has to go.
    if (finding->verdict != VERDICT_PASS &&
        !(finding->undecided && finding->asymptote.fit.order >= LOWEST_ORDER))
        return false;
    const size_t run = finding->fitted > 0 ? finding->fitted : 1; // the finest that is clear of rounding
    const double own = fmax(remaining_error(d->h, limit->error, run), remaining_error(d->h, d->error, run));
    const double of_reference =
        limit->why_none ? SPREAD_MARGIN * limit->spread + WIDEST_LIMIT * length : MARGIN * limit->remainder;
    const double allowed =
        MARGIN * own + of_reference + INPUT_ROUNDINGS * rounding_unit(trial->solver) * trial->memo->length;
    const Reading distance = limit->distance[run];
    if (limit->why_none && !(distance.value > allowed))
        return false;
    result_set_metric(result, "limit_distance", distance.value);
    verdict->unresolved = own / length;
    if (!(distance.value <= allowed)) {
        finding->verdict = VERDICT_FAIL;
        finding->shared = finding->undecided = false;
        FORMAT(result->outcome, "%s", OUTCOME_NAMES[OUTCOME_STALLED]);
        FORMAT(result->measured, "%.2g from the limit", distance.value);
        FORMAT(result->limit, "%.2g", allowed);
        result_conclude(result, VERDICT_FAIL,
                        "the runs settle, but on another motion than the model's: at h = %s they are %.3g "
                        "from the reference's %s, where the errors of both account for %.3g. Particle "
                        "%" PRId64 " is farthest off, at step %ld",
                        number_step(d->h[run]).text, distance.value, limit->why_none ? "runs" : "limit",
                        allowed, trial_id(trial, distance.particle), distance.step);
        trial_conclude(trial, result, false);
        return true;
    }
    result_add_reason(result, ". The runs come within %.2g of the reference's limit, and may be %.2g from it",
                      distance.value, allowed);
    if (result->verdict == VERDICT_PASS && !trial_expects_fault(trial) && allowed > WIDEST_LIMIT * length) {
        finding->verdict = VERDICT_FAIL;
        finding->undecided = true;
        trial_withhold(trial, result, "the errors are too large to show a wrong limit; it needs finer rungs");
    }
    return true;
}
