#include "checks/descent.h"

#include <string.h>

// To call a solver exact, its coarsest rung's rounding must be this small against the motion.
#define RESOLVED 1e-3

enum { FEWEST_FITTED = 3 };

// How many rungs come before those whose errors are all within their rounding.
static size_t rungs_above(const double *error, const double *rounding, double factor, size_t count)
{
    while (count > 0 && error[count - 1] <= factor * rounding[count - 1])
        count--;
    return count;
}

// Rounding excuses a departure from the reference only if it stays within its bound on every rung. Sets
// *exact if what follows the fitted rungs is rounding about an error of 0.
static size_t rungs_to_fit(const Descent *d, const Solver *solver, bool *exact)
{
    const size_t own = rungs_above(d->error, d->rounding, 1, d->count);
    *exact = own < d->count;
    if (solver->roundoff < ROUNDOFF_SINGLE)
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
    const size_t in_double =
        rungs_above(d->in_double, d->rounding, 64 * ROUNDOFF_DOUBLE / ROUNDOFF_SINGLE, d->count);
    *exact = in_double < FEWEST_FITTED && in_double < d->count;
    return untouched < in_double ? untouched : in_double;
}

static void describe_gate(const Demand *demand, char *text, size_t size)
{
    if (isinf(demand->highest))
        format_into(text, size, "order >= %.3g", demand->lowest);
    else
        format_into(text, size, "%.3g to %.3g", demand->lowest, demand->highest);
}

// An error that depends on the phase of an impact may rise on any rung, so the reference shows what is due.
static bool falls_behind_at_the_end(const Descent *d, const double *error, size_t last)
{
    return local_order(d->h, error, last) < SLOWEST_TREND && d->in_double[last] > 0 &&
           local_order(d->h, d->in_double, last) >= 2 * SLOWEST_TREND &&
           error[last] - d->in_double[last] > d->rounding[last];
}

static void judge_fit(const Descent *d, const Demand *demand, const Trial *trial, DescentFinding *finding)
{
    // A run can hit the answer exactly on one rung; the logarithm then takes the rounding instead.
    double error[MAX_RUNGS];
    for (size_t k = 0; k < finding->fitted; k++) {
        error[k] = d->error[k] > 0 ? d->error[k] : d->rounding[k];
        finding->constant = fmax(finding->constant, d->error[k] / pow(d->h[k], demand->nominal));
    }
    const size_t last = finding->fitted - 1;
    OrderFit fit = order_fit(d->h, error, finding->fitted);
    if (fit.outcome == OUTCOME_CONVERGING && falls_behind_at_the_end(d, error, last))
        fit.outcome = outcome_of_failing(local_order(d->h, error, last), fit.swings);
    finding->fit = fit;
    const bool converging = fit.outcome == OUTCOME_CONVERGING;
    finding->outcome = converging && finding->fitted < d->count ? OUTCOME_FLOOR : fit.outcome;
    const bool in_gate = converging && fit.order >= demand->lowest && fit.order <= demand->highest;
    finding->verdict = in_gate && !(finding->constant > demand->constant) ? VERDICT_PASS : VERDICT_FAIL;
    Text text = {0};
    text_printf(&text, "%s with order %.3f (95%%: %.3f to %.3f) over %zu rungs", OUTCOME_NAMES[fit.outcome],
                fit.order, fit.low, fit.high, finding->fitted);
    if (finding->fitted < d->count)
        text_printf(&text, ", then at the rounding floor from h = %s",
                    number_step(d->h[finding->fitted]).text);
    if (finding->verdict == VERDICT_FAIL) {
        char gate[48];
        describe_gate(demand, gate, sizeof gate);
        if (in_gate)
            text_printf(&text, ", but it reaches %.3g h^%g, over the limit of %.3g", finding->constant,
                        demand->nominal, demand->constant);
        else
            text_printf(&text, "; the limit is a falling error with %s%s",
                        isinf(demand->highest) ? "" : "order ", gate);
        text_printf(&text, ". At h = %s it is %.3g", number_step(d->h[last]).text, d->error[last]);
        if (!trial->setup->model->on_grid)
            text_printf(&text, ", most of all for particle %" PRId64 " at step %ld",
                        trial_id(trial, d->worst[last].particle), d->worst[last].step);
    }
    FORMAT(finding->text, "%s", text_string(&text));
    text_free(&text);
}

// The rungs above the floor follow the reference's, which needs its finer ones to pass. So they show no
// fault.
static void judge_past_the_floor(const Descent *d, const Demand *demand, const Trial *trial,
                                 DescentFinding *finding)
{
    DescentFinding whole = {.fitted = d->count};
    judge_fit(d, demand, trial, &whole);
    if (whole.verdict == VERDICT_PASS) {
        *finding = whole;
        return;
    }
    finding->outcome = OUTCOME_FLOOR;
    finding->verdict = VERDICT_SKIP;
    FORMAT(finding->text, "rounding sets in at h = %s, before the reference itself shows its order",
           number_step(d->h[finding->fitted]).text);
}

static void judge_exact(const Descent *d, const Demand *demand, const Trial *trial, DescentFinding *finding)
{
    finding->outcome = OUTCOME_EXACT;
    finding->verdict = VERDICT_PASS;
    FORMAT(finding->text, "exact: within rounding from h = %s on", number_step(d->h[finding->fitted]).text);
    for (size_t k = 0; k < finding->fitted && finding->verdict == VERDICT_PASS; k++) {
        if (!(d->error[k] > d->rounding[k] + demand->constant * pow(d->h[k], demand->nominal)))
            continue;
        finding->verdict = VERDICT_FAIL;
        const size_t used = strlen(finding->text);
        char who[32] = "it", when[32] = "";
        if (!trial->setup->model->on_grid) {
            FORMAT(who, "particle %" PRId64, trial_id(trial, d->worst[k].particle));
            FORMAT(when, " at step %ld", d->worst[k].step);
        }
        format_into(finding->text + used, sizeof finding->text - used,
                    ", but at h = %s %s is off by %.3g%s, over the limit of %.3g h^%g",
                    number_step(d->h[k]).text, who, d->error[k], when, demand->constant, demand->nominal);
    }
}

DescentFinding descent_judge(const Descent *d, const Demand *demand, const Trial *trial)
{
    bool exact;
    DescentFinding finding = {.fit = {(double)NAN, (double)NAN, (double)NAN, OUTCOME_STALLED, false}};
    finding.fitted = rungs_to_fit(d, trial->solver, &exact);
    if (finding.fitted >= FEWEST_FITTED) {
        judge_fit(d, demand, trial, &finding);
        if (finding.verdict == VERDICT_FAIL && finding.fitted < d->count &&
            trial->solver->roundoff >= ROUNDOFF_SINGLE && descent_holds_in_double(d, demand, trial))
            judge_past_the_floor(d, demand, trial, &finding);
    } else if (exact && d->rounding[finding.fitted] <= RESOLVED * d->scale) {
        judge_exact(d, demand, trial, &finding);
    } else {
        finding.outcome = OUTCOME_FLOOR;
        finding.verdict = VERDICT_SKIP;
        FORMAT(finding.text,
               "fewer than %d rungs are above the rounding floor; start the ladder at a coarser step",
               FEWEST_FITTED);
    }
    return finding;
}

bool descent_holds_in_double(const Descent *d, const Demand *demand, const Trial *trial)
{
    Trial of_reference = *trial;
    of_reference.solver = trial->reference;
    Descent own = *d;
    for (size_t k = 0; k < d->count; k++) {
        own.error[k] = d->in_double[k];
        own.rounding[k] *= rounding_unit(trial->reference) / rounding_unit(trial->solver);
    }
    return descent_judge(&own, demand, &of_reference).verdict == VERDICT_PASS;
}

void descent_report(const Descent *d, const Demand *demand, const DescentFinding *finding, const Trial *trial,
                    const char *kind, const char *const *columns, Result *result)
{
    table_start(&result->series, kind, columns);
    double largest = 0;
    for (size_t k = 0; k < d->count; k++) {
        const bool has_order = k > 0 && d->error[k] > 0 && d->error[k - 1] > 0;
        table_add_row(&result->series, (double[]){d->h[k], d->error[k],
                                                  has_order ? local_order(d->h, d->error, k) : (double)NAN,
                                                  k >= finding->fitted});
        largest = worst_of(largest, d->error[k]);
    }
    FORMAT(result->outcome, "%s", OUTCOME_NAMES[finding->outcome]);
    result_set_metric(result, "finest_error", d->error[d->count - 1]);
    result_set_metric(result, "rungs_fitted", (double)finding->fitted);
    if (finding->fitted >= FEWEST_FITTED) {
        result_set_metric(result, "order", finding->fit.order);
        result_set_metric(result, "order_low", finding->fit.low);
        result_set_metric(result, "order_high", finding->fit.high);
        result_set_metric(result, "error_constant", finding->constant);
        FORMAT(result->measured, "order %.3f, %s", finding->fit.order, result->outcome);
        describe_gate(demand, result->limit, sizeof result->limit);
    } else {
        FORMAT(result->measured, "%.2g, %s", largest, result->outcome);
        FORMAT(result->limit, "rounding");
    }
    result_conclude(result, finding->verdict, "%s", finding->text);
    if (finding->verdict == VERDICT_SKIP)
        return;
    // Converging at another order is not the failure to converge that an experiment may expect.
    const bool converges = finding->fit.outcome == OUTCOME_CONVERGING || finding->outcome == OUTCOME_EXACT;
    trial_conclude(trial, result, trial_expects_fault(trial) ? converges : finding->verdict == VERDICT_PASS);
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

void mark_self_convergence(Result *result)
{
    result_add_reason(result,
                      ". This is self-convergence, the weaker claim: runs can settle on a wrong answer");
    const size_t used = strlen(result->measured);
    format_into(result->measured + used, sizeof result->measured - used, " (self)");
}
