#include "checks/order/order_verdict.h"

#include <string.h>

// To call a solver exact, its coarsest rung's rounding must be this small against the motion.
#define RESOLVED 1e-3

// An error is this many times its rounding if that cannot bend a fit by more than about 0.1.
#define CLEAR_OF_ROUNDING 5

// How far under the lowest order a part of the ladder, or the end of a fit's interval, may be.
#define SCATTER_OF_ORDER 0.3

// A rung's bound in a precision whose roundings are `factor` times as large.
static double rounding_times(const LadderErrors *d, size_t k, double factor)
{
    return d->slide_rounding + factor * (d->rounding[k] - d->slide_rounding);
}

// How many rungs come before those whose errors are all within their rounding.
static size_t rungs_above(const LadderErrors *d, const double *error, double factor)
{
    size_t count = d->count;
    while (count > 0 && error[count - 1] <= rounding_times(d, count - 1, factor))
        count--;
    return count;
}

// Rounding excuses a departure from the reference only if it stays within its bound on every rung. Sets
// *exact if what follows the fitted rungs is rounding about an error of 0.
static size_t rungs_to_fit(const LadderErrors *d, const Trial *trial, const Solver *solver, bool *exact)
{
    const size_t own = rungs_above(d, d->error, 1);
    *exact = own < d->count;
    if (solver->roundoff < ROUNDOFF_SINGLE || !trial->reference)
        return own;
    size_t untouched = d->count;
    for (size_t k = d->count; k > 0; k--) {
        const double departure = fabs(d->error[k - 1] - d->in_double[k - 1]);
        if (!(departure <= d->rounding[k - 1])) {
            *exact = own == 0;
            return own == 0 ? 0 : d->count;
        }
        if (departure > TOUCHED * d->in_double[k - 1])
            untouched = k - 1;
    }
    const size_t in_double = rungs_above(d, d->in_double, DOUBLE_ROUNDING_UNIT / ROUNDOFF_SINGLE);
    *exact = in_double < FEWEST_FITTED && in_double < d->count;
    return untouched < in_double ? untouched : in_double;
}

// An error that depends on the phase of an impact may rise on any rung, so the reference shows what is due.
static bool falls_behind_at_the_end(const LadderErrors *d, size_t last)
{
    return local_order(d->h, d->error, last) < SLOWEST_TREND && d->in_double[last] > 0 &&
           local_order(d->h, d->in_double, last) >= 2 * SLOWEST_TREND &&
           d->error[last] - d->in_double[last] > d->rounding[last];
}

static void describe_failure(const LadderErrors *d, const Demand *demand, const Trial *trial,
                             const OrderVerdict *finding, bool in_range, Text *text)
{
    const size_t last = finding->fitted - 1;
    char range[48];
    demand_describe(demand, range, sizeof range);
    if (!isnan(finding->asymptote.limit))
        text_printf(text, "; it does not vanish, but on these rungs tends to %.2g", finding->asymptote.limit);
    else if (in_range)
        text_printf(text, ", but it reaches %.3g h^%g, over the limit of %.3g", finding->constant,
                    demand->nominal, demand->constant);
    else if (isinf(demand->highest))
        text_printf(text, "; it must fall steadily, at the %s order of %g or faster",
                    trial_has_own_step(trial) ? "promised" : "model's", demand->nominal);
    else
        text_printf(text, "; the limit is a falling error with order %s", range);
    text_printf(text, ". At h = %s it is %.3g", number_step(d->h[last]).text, d->error[last]);
    if (d->worst[last].particle < trial->setup->particles.count)
        text_printf(text, ", most of all for particle %" PRId64 " at step %ld",
                    trial_id(trial, d->worst[last].particle), d->worst[last].step);
}

// Where no order is given, the fit must be the model's order and not just near it: neither a slope that
// scatter could have given, nor one that is levelling off, nor one that has settled under the order. A given
// order needs only errors that surely fall.
static bool is_convincing(const Asymptote *a, const Demand *demand)
{
    const bool reaches = a->rises || a->fit.high >= (demand->lowest + demand->nominal) / 2;
    const double least = fmax(demand->nominal / 2, demand->lowest - SCATTER_OF_ORDER);
    if (isfinite(demand->highest))
        return a->fit.low > 0 || a->slowest > demand->nominal / 2;
    return reaches && fmax(a->fit.low, a->slowest) > least && !a->flattens;
}

static OrderVerdict without_fit(size_t fitted, Outcome outcome, Verdict verdict)
{
    const OrderFit none = {(double)NAN, (double)NAN, (double)NAN, OUTCOME_STALLED, false};
    return (OrderVerdict){{.fit = none, .limit = (double)NAN}, outcome, fitted, .verdict = verdict};
}

// The rungs that a fit uses. One that is exact by chance, as when an impact falls on its step, says nothing
// about the order.
typedef struct {
    size_t count, index[MAX_RUNGS];
    double h[MAX_RUNGS], error[MAX_RUNGS], in_double[MAX_RUNGS];
} Rungs;

static Rungs inexact_rungs(const LadderErrors *d, const Solver *solver, size_t fitted)
{
    const double to_double = DOUBLE_ROUNDING_UNIT / rounding_unit(solver);
    Rungs rungs = {0};
    for (size_t k = 0; k < fitted; k++) {
        const double least = rounding_times(d, k, to_double);
        if (d->error[k] <= d->rounding[k] && d->in_double[k] <= least)
            continue;
        rungs.index[rungs.count] = k;
        rungs.h[rungs.count] = d->h[k];
        rungs.error[rungs.count] = worst_of(d->error[k], least);
        rungs.in_double[rungs.count++] = fmax(d->in_double[k], least);
    }
    return rungs;
}

// A bump in the middle of a ladder lowers the fit, though the finest rungs all fall at the order again.
static bool recovers(const Rungs *r, const Demand *demand)
{
    bool falls = r->count > FEWEST_FITTED;
    for (size_t back = 1; back <= FEWEST_FITTED && falls; back++)
        falls = local_order(r->h, r->error, r->count - back) >= demand->lowest;
    return falls;
}

// Errors that fall ever faster extrapolate to a limit under 0. An impact that falls just before a step gives
// such overlaps on several rungs in a row.
static bool falls_ever_faster(const Rungs *r, const Demand *demand)
{
    const double before = local_order(r->h, r->error, r->count - 2);
    return before >= demand->nominal && local_order(r->h, r->error, r->count - 1) > before;
}

static void describe_fit(const LadderErrors *d, const OrderVerdict *finding, Text *text)
{
    const OrderFit *fit = &finding->asymptote.fit;
    const size_t first = finding->asymptote.first;
    text_printf(text, "%s with order %.3f (95%%: %.3f to %.3f) over %zu rungs, from h = %s to %s",
                OUTCOME_NAMES[fit->outcome], fit->order, fit->low, fit->high, finding->fitted - first,
                number_step(d->h[first]).text, number_step(d->h[finding->fitted - 1]).text);
    if (first > 0)
        text_printf(text, " (coarser ones are not yet asymptotic)");
    if (finding->fitted < d->count)
        text_printf(text, ", then at the rounding floor from h = %s",
                    number_step(d->h[finding->fitted]).text);
}

// Fits the first `fitted` rungs. Their order must meet the demand, unless the reference passes with the same
// errors up to rounding.
static OrderVerdict judge_fit(const LadderErrors *d, const Demand *demand, const Trial *trial,
                              const Solver *solver, size_t fitted, bool reference_passes)
{
    const Rungs r = inexact_rungs(d, solver, fitted);
    OrderVerdict finding = without_fit(fitted, OUTCOME_OSCILLATING, VERDICT_FAIL);
    if (r.count < FEWEST_FITTED) {
        finding.undecided = true;
        FORMAT(finding.text, "%zu of the rungs are exact, and the others too few to show an order",
               d->count - r.count);
        return finding;
    }
    for (size_t k = 0; k < r.count; k++)
        finding.constant = fmax(finding.constant, r.error[k] / pow(r.h[k], demand->nominal));
    Asymptote *a = &finding.asymptote;
    OrderFit *fit = &a->fit;
    *a = asymptote_of(r.h, reference_passes ? r.in_double : r.error, r.count, 2 * d->uncertainty,
                      LEAST_FITTED_SPAN, trial->traits.has_noise);
    if (reference_passes) {
        *fit = order_fit(r.h + a->first, r.error + a->first, r.count - a->first);
        fit->outcome = OUTCOME_CONVERGING;
        a->limit = (double)NAN;
    } else if (d->is_one_sided && !isnan(a->limit) && falls_ever_faster(&r, demand)) {
        a->flattens = false;
        fit->outcome = OUTCOME_CONVERGING;
        a->limit = (double)NAN;
    } else if (fit->outcome == OUTCOME_CONVERGING && falls_behind_at_the_end(d, fitted - 1)) {
        fit->outcome = outcome_of_failing(local_order(d->h, d->error, fitted - 1), fit->swings);
    }
    // The interval of three rungs is too wide to excuse anything.
    const double plausible = r.count - a->first > FEWEST_FITTED ? fit->high : fit->order;
    a->first = r.index[a->first];
    const bool converging = fit->outcome == OUTCOME_CONVERGING,
               is_small = !(finding.constant > demand->constant);
    finding.outcome = converging && fitted < d->count ? OUTCOME_FLOOR : fit->outcome;
    const bool in_range = reference_passes || (converging && fit->order >= demand->lowest &&
                                               fit->order <= demand->highest && is_convincing(a, demand));
    finding.verdict = in_range && is_small ? VERDICT_PASS : VERDICT_FAIL;
    finding.undecided = !in_range && is_small && isinf(demand->highest) && isnan(a->limit) &&
                        ((converging && (a->rises || recovers(&r, demand))) || plausible >= demand->lowest);
    // The fit is the given order, but scatter could have given it.
    finding.undecided |= !in_range && is_small && converging && isfinite(demand->highest) &&
                         fit->order >= demand->lowest && fit->order <= demand->highest;
    finding.scattered =
        converging && fit->order >= demand->lowest && fit->low < 0 && solver->roundoff >= ROUNDOFF_SINGLE;
    Text text = {0};
    describe_fit(d, &finding, &text);
    if (finding.verdict == VERDICT_FAIL)
        describe_failure(d, demand, trial, &finding, in_range, &text);
    else if (fit->low <= 0 && reference_passes)
        text_printf(
            &text,
            ". The interval includes 0, but the reference passes with the same errors, up to rounding");
    else if (fit->low <= 0)
        text_printf(&text,
                    ". The interval includes 0, but from each of these rungs to the next the error falls at "
                    "order %.2f or more",
                    a->slowest);
    FORMAT(finding.text, "%s", text_string(&text));
    text_free(&text);
    return finding;
}

// Only the first `fitted` rungs, fewer than show an order, have an error beyond rounding.
static OrderVerdict judge_vanishing(const LadderErrors *d, const Demand *demand, const Trial *trial,
                                    size_t fitted)
{
    OrderVerdict finding = without_fit(fitted, fitted == 0 ? OUTCOME_EXACT : OUTCOME_FLOOR, VERDICT_PASS);
    Text text = {0};
    if (fitted == 0)
        text_printf(&text, "exact: ");
    else
        text_printf(&text, "%.3g at h = %s, then ", d->error[fitted - 1], number_step(d->h[fitted - 1]).text);
    text_printf(&text, "within rounding from h = %s on", number_step(d->h[fitted]).text);
    for (size_t k = 0; k < fitted && finding.verdict == VERDICT_PASS; k++) {
        if (!(d->error[k] > d->rounding[k] + demand->constant * pow(d->h[k], demand->nominal)))
            continue;
        finding.verdict = VERDICT_FAIL;
        text_printf(&text, ", but at h = %s it is %.3g, over the limit of %.3g h^%g",
                    number_step(d->h[k]).text, d->error[k], demand->constant, demand->nominal);
        if (d->worst[k].particle < trial->setup->particles.count)
            text_printf(&text, ", for particle %" PRId64 " at step %ld",
                        trial_id(trial, d->worst[k].particle), d->worst[k].step);
    }
    FORMAT(finding.text, "%s", text_string(&text));
    text_free(&text);
    return finding;
}

// An error that is under the rounding bound has vanished only if it fell to there at the demanded order, and
// stayed for two rungs. The bound grows as h falls, so it would in time overtake a constant error too.
static bool has_vanished(const LadderErrors *d, const Demand *demand, size_t fitted)
{
    if (!(d->rounding[fitted] <= RESOLVED * d->scale))
        return false;
    if (fitted == 0)
        return true;
    bool fell = d->count - fitted >= 2;
    for (size_t k = fitted; k < d->count; k++)
        fell &= d->error[k] <= d->error[fitted - 1] * pow(d->h[k] / d->h[fitted - 1], demand->lowest);
    return fell;
}

static OrderVerdict judge_errors(const LadderErrors *d, const Demand *demand, const Trial *trial,
                                 const Solver *solver)
{
    bool exact;
    const size_t fitted = rungs_to_fit(d, trial, solver, &exact);
    if (fitted >= FEWEST_FITTED)
        return judge_fit(d, demand, trial, solver, fitted, false);
    if (exact && has_vanished(d, demand, fitted))
        return judge_vanishing(d, demand, trial, fitted);
    OrderVerdict finding = without_fit(fitted, OUTCOME_FLOOR, VERDICT_SKIP);
    FORMAT(finding.text,
           "fewer than %d rungs are above the rounding floor; start the ladder at a coarser step",
           FEWEST_FITTED);
    return finding;
}

static OrderVerdict judge_reference(const LadderErrors *d, const Demand *demand, const Trial *trial)
{
    LadderErrors own = *d;
    for (size_t k = 0; k < d->count; k++) {
        own.error[k] = d->in_double[k];
        own.rounding[k] =
            rounding_times(d, k, rounding_unit(trial->reference) / rounding_unit(trial->solver));
    }
    return judge_errors(&own, demand, trial, trial->reference);
}

static bool follows_the_reference(const LadderErrors *d)
{
    bool follows = true;
    for (size_t k = 0; k < d->count; k++)
        follows &= fabs(d->error[k] - d->in_double[k]) <= d->rounding[k];
    return follows;
}

// The errors of a float solver are those of the reference but for rounding, and yet its verdict is another.
static OrderVerdict reconcile(const LadderErrors *d, const Demand *demand, const Trial *trial,
                              OrderVerdict own, OrderVerdict reference)
{
    if (reference.verdict == VERDICT_FAIL) {
        // The solver's rounding hides what the reference shows.
        const size_t used = strlen(reference.text);
        format_into(reference.text + used, sizeof reference.text - used,
                    ". These numbers are the reference's, since this solver's rounding hides them");
        return reference;
    }
    if (reference.verdict != VERDICT_PASS || own.verdict != VERDICT_FAIL || own.fitted < FEWEST_FITTED)
        return own;
    // With no rung touched by rounding, the two differ only in which side of a limit they fell on.
    const OrderVerdict whole = judge_fit(d, demand, trial, trial->solver, d->count, own.fitted == d->count);
    if (whole.verdict == VERDICT_PASS || own.fitted == d->count)
        return whole;
    own.outcome = OUTCOME_FLOOR;
    own.verdict = VERDICT_SKIP;
    FORMAT(
        own.text,
        "rounding sets in at h = %s, before the reference itself shows its order; this needs more precision",
        number_step(d->h[own.fitted]).text);
    return own;
}

// How many rungs come before rounding may have taken over. Past that, errors can fall again: runs agree once
// rounding has dropped a force from both.
static size_t rungs_before_rounding(const LadderErrors *d)
{
    size_t k = 0;
    for (double least = (double)INFINITY; k < d->count; k++) {
        if (d->error[k] <= d->rounding[k] && (d->error[k] > 2 * least || d->rounding[k] > d->scale / 4))
            break;
        least = d->error[k] > d->rounding[k] ? d->error[k] : fmin(least, d->error[k]);
    }
    return k;
}

// A worst-case bound can cover every rung of a float solver. But rounding only grows as h falls, so a rung
// holds no more of it than a finer rung's whole error. Lowers the bound on the coarse rungs that this clears.
static void tighten_rounding(LadderErrors *d, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        double bound = d->rounding[k];
        for (size_t finer = k + 1; finer < count; finer++) {
            // One rung may be small by chance.
            const double level = fmax(d->error[finer], finer + 1 < d->count ? d->error[finer + 1] / 4 : 0);
            bound = fmin(bound, CLEAR_OF_ROUNDING * level * sqrt(d->h[finer] / d->h[k]));
        }
        bound = fmax(bound, d->least_rounding);
        if (!(d->error[k] > bound))
            return;
        d->rounding[k] = bound;
    }
}

// Unstable coarse rungs can lift a fit, so the finest rungs must come near the order by themselves.
static bool ends_at_the_order(const LadderErrors *d, const Demand *demand, size_t fitted)
{
    const size_t count = fitted > FEWEST_FITTED ? FEWEST_FITTED + 1 : fitted, first = fitted - count;
    return order_fit(d->h + first, d->error + first, count).order > demand->lowest - SCATTER_OF_ORDER &&
           local_order(d->h, d->error, fitted - 1) >= SLOWEST_TREND;
}

static OrderVerdict judge_first_rungs(LadderErrors d, const Demand *demand, const Trial *trial, size_t fitted)
{
    // Rounding in the finest of them must not pass for a constant error.
    d.uncertainty = fmax(d.uncertainty, fitted < d.count ? d.error[fitted] / 4 : 0);
    for (size_t k = 0; k < fitted && d.least_rounding > 0; k++)
        d.rounding[k] = d.least_rounding;
    OrderVerdict finding = judge_fit(&d, demand, trial, trial->solver, fitted, false);
    const OrderFit *fit = &finding.asymptote.fit;
    if (finding.verdict == VERDICT_PASS && !ends_at_the_order(&d, demand, fitted)) {
        finding.verdict = VERDICT_FAIL;
        finding.undecided = true;
    }
    finding.undecided |= finding.verdict == VERDICT_FAIL && isinf(demand->highest) &&
                         fit->outcome == OUTCOME_CONVERGING && fit->high >= demand->lowest &&
                         !(finding.constant > demand->constant);
    // Few rungs give a wide interval, but can still show that a whole order is missing.
    const double fastest =
        fmax(fit->order, fmax(local_order(d.h, d.error, fitted - 1), local_order(d.h, d.error, fitted - 2)));
    finding.lacks_an_order = finding.verdict == VERDICT_FAIL && fit->outcome == OUTCOME_CONVERGING &&
                             fit->order >= LOWEST_ORDER && fastest <= demand->nominal - 0.6;
    finding.undecided &= !finding.lacks_an_order;
    return finding;
}

// Only rungs that are clear of rounding can fail a solver. Rounding does not make errors fall, so the next
// ones may still show that it passes.
static OrderVerdict judge_without_reference(const LadderErrors *errors, const Demand *demand,
                                            const Trial *trial)
{
    LadderErrors d = *errors;
    const size_t usable = d.least_rounding > 0 ? rungs_before_rounding(&d) : 0;
    tighten_rounding(&d, usable);
    const size_t clear = rungs_above(&d, d.error, 1);
    OrderVerdict finding = clear >= FEWEST_FITTED ? judge_first_rungs(d, demand, trial, clear)
                                                  : judge_errors(&d, demand, trial, trial->solver);
    const bool has_constant = !isnan(finding.asymptote.limit);
    for (size_t fitted = usable; fitted > clear && fitted >= FEWEST_FITTED; fitted--) {
        if ((finding.verdict == VERDICT_PASS && finding.fitted >= FEWEST_FITTED) || has_constant ||
            !(d.error[fitted - 1] > d.least_rounding))
            continue;
        const OrderVerdict longer = judge_first_rungs(d, demand, trial, fitted);
        if (longer.verdict == VERDICT_PASS)
            finding = longer;
    }
    finding.shared = true;
    return finding;
}

OrderVerdict order_judge(const LadderErrors *d, const Demand *demand, const Trial *trial)
{
    if (!trial->reference)
        return judge_without_reference(d, demand, trial);
    const OrderVerdict reference = judge_reference(d, demand, trial);
    OrderVerdict finding = judge_errors(d, demand, trial, trial->solver);
    if (trial->solver->roundoff >= ROUNDOFF_SINGLE && finding.verdict != reference.verdict &&
        follows_the_reference(d))
        finding = reconcile(d, demand, trial, finding, reference);
    finding.shared = reference.verdict == VERDICT_FAIL;
    return finding;
}

Verdict order_final_verdict(const OrderVerdict *finding)
{
    return finding->verdict == VERDICT_FAIL && finding->undecided && (finding->shared || finding->scattered)
               ? VERDICT_SKIP
               : finding->verdict;
}

Status demand_complete(double order, double *tolerance, double usual, Error *error)
{
    // A stored experiment has the usual one filled in, with or without an order.
    if (isnan(order) && !isnan(*tolerance) && *tolerance != usual)
        return FAIL(error, STATUS_BAD_INPUT, "a 'tolerance' needs an 'order' to apply to");
    if (isnan(*tolerance))
        *tolerance = usual;
    return STATUS_OK;
}
