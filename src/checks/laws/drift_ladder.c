#include "checks/laws/drift_ladder.h"

#include "checks/laws/run_comparison.h"
#include "checks/order/asymptote.h"

enum { FIRST_RUNGS = 4, MOST_RUNGS = 9 };

// Particle steps of the finest rung.
#define MOST_WORK 4e6

// Terms of higher order, and the phase of contacts, can cost a fit this much.
#define ORDER_TOLERANCE 0.2

// A drift that is within rounding counts as none only if that is under this share of the total.
#define WIDEST_ROUNDING 0.01

// As a share of the drift.
#define STEADY 0.1

typedef struct {
    size_t count, above; // the first `above` rungs are beyond rounding
    double h[MOST_RUNGS], drift[MOST_RUNGS], rounding[MOST_RUNGS];
    Asymptote asymptote;
    Verdict verdict;
} DriftLadder;

double drift_rounding(const Trial *trial, const Case *rung, double length, double speed)
{
    const double u = rounding_unit(trial->solver), steps = (double)rung->steps,
                 count = (double)rung->particles.count;
    const double of_positions = 8 * u * length / comparison_length(trial) * (1 + sqrt(steps / count));
    if (!trial->traits.velocity_from_positions)
        return of_positions;
    // A velocity that is taken from a displacement is off by uL/h at each step.
    return of_positions +
           4 * u * length / (rung->step * speed) * sqrt((trial->traits.first_order ? 1 : steps) / count);
}

// Rounding would differ from rung to rung, so a drift that stays put is real even under its bound.
static bool stays_put(const DriftLadder *d)
{
    bool stays = d->count >= FIRST_RUNGS;
    for (size_t k = 1; k < d->count; k++)
        stays &= fabs(d->drift[k] - d->drift[0]) <= STEADY * d->drift[0];
    return stays;
}

// A skip means that finer rungs may yet decide.
static Verdict verdict_of(DriftLadder *d, double order, bool is_last)
{
    const double lowest = order - ORDER_TOLERANCE;
    d->asymptote = (Asymptote){.fit.order = (double)NAN, .limit = (double)NAN};
    if (d->above == 0)
        return d->rounding[0] <= WIDEST_ROUNDING ? VERDICT_PASS : VERDICT_SKIP;
    if (is_last && stays_put(d)) {
        d->asymptote =
            (Asymptote){.fit = order_fit(d->h, d->drift, d->count), .limit = d->drift[d->count - 1]};
        return VERDICT_FAIL;
    }
    // The bound grows as h falls, and would in time overtake a constant drift too.
    if (d->above < FEWEST_FITTED)
        return d->above < d->count &&
                       d->drift[d->above] <= d->drift[0] * pow(d->h[d->above] / d->h[0], lowest)
                   ? VERDICT_PASS
                   : VERDICT_SKIP;
    if (d->count < FIRST_RUNGS)
        return VERDICT_SKIP;
    const Asymptote *a = &d->asymptote;
    d->asymptote = asymptote_of(d->h, d->drift, d->above, 0, 1, false);
    if (isnan(a->limit) && !a->flattens && a->fit.outcome == OUTCOME_CONVERGING && a->fit.order >= lowest)
        return VERDICT_PASS;
    const bool too_slow = order_fit(d->h, d->drift, d->above).order < lowest &&
                          (a->fit.high < lowest || a->fit.order < SLOWEST_TREND) && !a->rises;
    const bool grows = fmax(a->fit.high, local_order(d->h, d->drift, d->above - 1)) < -SLOWEST_TREND;
    return is_last && (!isnan(a->limit) || too_slow || grows) ? VERDICT_FAIL : VERDICT_SKIP;
}

// Nine rungs cost 32 times as much as four. That is spent on a steady drift only before a failure.
static Status climb(DriftLadder *d, Solver *solver, const Case *setup, double order, bool is_declared,
                    MeasureDrift *measure, void *context, Error *error)
{
    *d = (DriftLadder){.verdict = VERDICT_SKIP};
    for (bool is_last = false; !is_last && d->verdict == VERDICT_SKIP;) {
        const size_t k = d->count++;
        const Case rung = case_with_step(setup, ldexp(setup->step, -(int)k));
        Drift drift;
        TRY(measure(context, solver, &rung, &drift, error));
        d->h[k] = rung.step;
        d->drift[k] = drift.drift;
        d->rounding[k] = drift.rounding;
        d->above += d->above == k && !(drift.drift <= drift.rounding);
        const bool is_costly = 2 * (double)rung.steps * (double)rung.particles.count > MOST_WORK;
        is_last = d->above == 0 || d->count == MOST_RUNGS || (!is_declared && stays_put(d)) ||
                  (d->count >= FIRST_RUNGS && (is_costly || d->above < d->count));
        d->verdict = verdict_of(d, order, is_last);
    }
    return STATUS_OK;
}

static void report(const DriftLadder *d, double order, const char *what, Result *result)
{
    static const char *const COLUMNS[] = {"h", "error", "order", "floor", NULL};
    const size_t last = d->count - 1;
    const Asymptote *a = &d->asymptote;
    result_set_metric(result, "value", d->drift[0]);
    result_conclude(result, d->verdict, "the relative drift of %s is %.3g at h = %s", what, d->drift[0],
                    number_step(d->h[0]).text);
    if (d->above == 0) {
        FORMAT(result->measured, "%.2g", d->drift[0]);
        FORMAT(result->limit, "%.2g", d->rounding[0]);
        result_add_reason(result, d->verdict == VERDICT_PASS ? ", which is within rounding"
                                                             : ", but rounding could hide a fault");
        return;
    }
    table_start(&result->series, "drift", COLUMNS);
    for (size_t k = 0; k < d->count; k++)
        table_add_row(&result->series,
                      (double[]){d->h[k], d->drift[k], k > 0 ? local_order(d->h, d->drift, k) : (double)NAN,
                                 k >= d->above});
    result_add_reason(result, ", and %.3g at h = %s", d->drift[last], number_step(d->h[last]).text);
    FORMAT(result->limit, "order >= %g", order - ORDER_TOLERANCE);
    if (isnan(a->fit.order)) {
        FORMAT(result->measured, "rounding floor");
        result_add_reason(result, d->verdict == VERDICT_PASS ? ", which is within rounding"
                                                             : ". Rounding sets in before it shows an order");
        return;
    }
    result_set_metric(result, "order", a->fit.order);
    FORMAT(result->measured, "order %.3f, %s", a->fit.order, OUTCOME_NAMES[a->fit.outcome]);
    if (!isnan(a->limit))
        result_add_reason(result, ". It does not vanish, but tends to %.2g", a->limit);
    else
        result_add_reason(result, ". Its order is %.2f, and the promised one %g%s", a->fit.order, order,
                          d->verdict == VERDICT_SKIP ? ", but the fit is too unsure to decide" : "");
}

Status judge_drift(const Trial *trial, Law law, const Case *setup, MeasureDrift *measure, void *context,
                   const char *what, Result *result, Error *error)
{
    const double order = trial_promised_order(trial);
    const bool is_declared = !(trial->undeclared >> law & 1);
    DriftLadder own, of_reference;
    TRY(climb(&own, trial->solver, setup, order, is_declared, measure, context, error));
    Solver *reference = trial->reference ? trial->reference : trial->reference_of_limit;
    if (own.verdict == VERDICT_FAIL && reference && !trial_expects_fault(trial)) {
        TRY(climb(&of_reference, reference, setup, trial->reference ? order : 1, is_declared, measure,
                  context, error));
        if (of_reference.verdict != VERDICT_PASS)
            return FAIL(error, STATUS_UNSUPPORTED,
                        "the model's own step does not keep %s in this set-up; does it start with overlaps, "
                        "or is the step far too coarse?",
                        what);
    }
    report(&own, order, what, result);
    if (own.verdict != VERDICT_SKIP)
        trial_conclude(trial, result, own.verdict == VERDICT_PASS);
    return STATUS_OK;
}
