#include "checks/observables/ensemble_mean.h"

#include "checks/observables/limit_gap.h"
#include "checks/observables/quantity.h"

#include <string.h>

void observable_table_start(Table *table)
{
    static const char *const COLUMNS[] = {"h",          "error", "order",     "floor",      "error_low",
                                          "error_high", "value", "value_low", "value_high", NULL};
    table_start(table, "observable", COLUMNS);
}

void observable_table_add(Table *table, ObservedRung r)
{
    const double lowest = r.error < r.error_margin ? 0 : r.error - r.error_margin;
    table_add_row(table, (double[]){r.h, r.error, r.order, r.is_left_out, lowest, r.error + r.error_margin,
                                    r.value, r.value - r.value_margin, r.value + r.value_margin});
}

Demand observable_demand(double order, double tolerance)
{
    return isnan(tolerance) ? demand_of_promise(order, (double)NAN)
                            : demand_of_order(order, tolerance, (double)NAN);
}

void explain_noisy_velocity(const Result *sample, double order, Result *result)
{
    if (result_metric(sample, "noisy_velocity") > 0 && order <= -SLOWEST_TREND)
        result_add_reason(result,
                          ". Noise makes a velocity diverge on any solver: a step moves a particle by "
                          "about sqrt(2 D h), and v is that over h. Observe positions instead");
}

static Status gather(Result *const *seeds, Samples *s, double *values, double *reference, Error *error)
{
    for (size_t seed = 0; seed < s->seeds; seed++) {
        const Table *table = &seeds[seed]->series;
        bool same = table->width == SAMPLE_WIDTH && table->rows == s->rungs && s->rungs > FEWEST_FITTED &&
                    s->rungs <= MAX_RUNGS;
        for (size_t k = 0; k < s->rungs && same; k++) {
            const double *row = table->cells + k * SAMPLE_WIDTH;
            same = seed == 0 || row[SAMPLE_H] == s->h[k];
            s->h[k] = row[SAMPLE_H];
            values[seed * s->rungs + k] = row[SAMPLE_VALUE];
            reference[seed * s->rungs + k] = row[SAMPLE_REFERENCE];
            s->rounding[k] += row[SAMPLE_ROUNDING] / (double)s->seeds;
            s->most_rounding[k] = fmax(s->most_rounding[k], row[SAMPLE_MOST_ROUNDING]);
        }
        if (!same)
            return FAIL(error, STATUS_CANNOT_RUN, "the seeds differ in their ladders");
    }
    return STATUS_OK;
}

static void tabulate(const Samples *s, const WeakVerdict *v, Table *table)
{
    const WeakFit *fit = &v->fit;
    double sizes[MAX_RUNGS];
    observable_table_start(table);
    for (size_t k = 0; k < s->rungs; k++) {
        const bool has_error = k < fit->count, is_clear = k >= fit->clear && k < fit->end;
        sizes[k] = has_error ? fabs(fit->terms[k].mean) : (double)NAN;
        observable_table_add(
            table, (ObservedRung){s->h[k], sizes[k],
                                  is_clear && k > fit->clear ? local_order(s->h, sizes, k) : (double)NAN,
                                  !is_clear, has_error ? margin_of(fit->terms[k], s->seeds) : (double)NAN,
                                  v->values[k].mean, margin_of(v->values[k], s->seeds)});
    }
}

static void describe_order(const Samples *s, const WeakFit *fit, Result *summary)
{
    const double margin = fit->sampling + fit->bend;
    result_set_metric(summary, "order", fit->order);
    result_set_metric(summary, "order_low", fit->order - margin);
    result_set_metric(summary, "order_high", fit->order + margin);
    result_set_metric(summary, "rungs_fitted", (double)(fit->end - fit->first));
    result_set_metric(summary, "asymptotic_from", s->h[fit->first]);
    result_add_reason(summary,
                      ". Its %s have order %.3f (95%%: %.3f to %.3f) over %zu rungs, from h = %s to %s",
                      fit->of_sizes         ? "absolute differences between rungs, averaged over the members,"
                      : fit->of_differences ? "differences between rungs"
                                            : "errors",
                      fit->order, fit->order - margin, fit->order + margin, fit->end - fit->first,
                      number_step(s->h[fit->first]).text, number_step(s->h[fit->end - 1]).text);
    if (fit->of_sizes) {
        result_set_metric(summary, "absolute_differences", 1);
        result_add_reason(summary, ". They bound those of the average, so it has at least that order");
    } else if (fit->end < fit->count)
        result_add_reason(summary, "; finer ones lie within the noise, and count for little");
}

static const struct {
    const char *outcome, *reason;
} WORDS[] = {
    [WEAK_CONVERGES] = {"converging", "converges"},
    [WEAK_EXACT] = {"exact", "does not depend on the step, and agrees with the exact value"},
    [WEAK_WRONG_ORDER] = {"converging", "does not converge at the order that is due"},
    [WEAK_WRONG_LIMIT] = {"stalled", "does not tend to the exact value"},
    [WEAK_NOISE] = {"too noisy",
                    "cannot be judged, since the noise outweighs the differences: it needs more seeds, or "
                    "coarser steps"},
    [WEAK_VAGUE_LIMIT] = {"too noisy",
                          "cannot be judged, since the noise could hide a wrong limit: it needs more seeds"},
    [WEAK_UNSETTLED] = {"unsettled",
                        "cannot be judged, since its order has not settled: it needs finer rungs"},
    [WEAK_FLAT] = {"rounding floor",
                   "changes with the step by no more than rounding: give 'exact', or coarser steps"},
};

static void describe(const Samples *s, const WeakVerdict *v, const Demand *demand, int quantity,
                     Result *summary)
{
    const WeakFit *fit = &v->fit;
    const size_t last = s->rungs - 1;
    const bool by_limit = v->outcome == WEAK_EXACT || v->outcome == WEAK_WRONG_LIMIT ||
                          v->outcome == WEAK_VAGUE_LIMIT,
               has_order = !isnan(fit->order) && v->outcome != WEAK_EXACT,
               settles = by_limit || v->outcome == WEAK_CONVERGES;
    result_conclude(summary, v->verdict, "over %zu members, the average of the %s %s", s->seeds,
                    QUANTITY_TITLES[quantity], WORDS[v->outcome].reason);
    FORMAT(summary->outcome, "%s",
           v->outcome == WEAK_WRONG_ORDER && fit->order < SLOWEST_TREND
               ? OUTCOME_NAMES[outcome_of_failing(fit->order, false)]
               : WORDS[v->outcome].outcome);
    if (has_order)
        describe_order(s, fit, summary);
    result_set_metric(summary, "value", v->values[last].mean);
    result_set_metric(summary, "finest_error", fabs(fit->terms[fit->count - 1].mean));
    result_add_reason(summary, ". At h = %s it is %.6g +- %.2g", number_step(s->h[last]).text,
                      v->values[last].mean, margin_of(v->values[last], s->seeds));
    if (settles) {
        result_set_metric(summary, "limit", v->limit);
        result_set_metric(summary, "limit_low", v->limit - v->limit_margin);
        result_set_metric(summary, "limit_high", v->limit + v->limit_margin);
        result_add_reason(summary, ", and it tends to %.6g +- %.2g", v->limit, v->limit_margin);
    }
    if (!isnan(s->exact))
        result_add_reason(summary, ". The exact value is %.6g", s->exact);
    demand_describe(demand, summary->limit, sizeof summary->limit);
    if (by_limit) {
        FORMAT(summary->measured, "mean %.4g +- %.2g", v->limit, v->limit_margin);
        FORMAT(summary->limit, "%.4g", s->exact);
    } else if (has_order) {
        FORMAT(summary->measured, "order %s%.2f +- %.2f", fit->of_sizes ? ">= " : "", fit->order,
               fit->sampling + fit->bend);
    } else {
        FORMAT(summary->measured, "%s", summary->outcome);
    }
    result_set_metric(summary, "self_convergence", fit->of_differences);
}

// Seeds that miss the reference's limit by themselves need no mean. With a scheme of its own, a solver's
// errors can scatter so that a few seem to. Returns false if some seed was not compared.
static bool hold_to_the_reference(Result *const *seeds, const Samples *s, const double *reference,
                                  double order, Result *summary)
{
    size_t missed = 0, first_missed = 0;
    double of_method = 0;
    for (size_t seed = 0; seed < s->seeds; seed++) {
        if (isnan(reference[seed * s->rungs]))
            return false;
        if (result_metric(seeds[seed], "misses_limit") > 0 && missed++ == 0)
            first_missed = seed;
        of_method += result_metric(seeds[seed], "method_gap") / (double)s->seeds;
    }
    const bool own_scheme = !isnan(of_method);
    LimitGap g = limit_gap_of(s, reference, order);
    g.allowed += own_scheme ? METHOD_MARGIN * fabs(of_method) : 0;
    const bool by_seeds = !limit_is_missed(g) && missed > (own_scheme ? s->seeds / 2 : 0);
    if (by_seeds)
        g = (LimitGap){result_metric(seeds[first_missed], "limit_gap"),
                       result_metric(seeds[first_missed], "allowed_gap")};
    limit_gap_report(g, limit_is_missed(g), summary);
    if (by_seeds)
        result_add_reason(summary,
                          ". That distance is the one of the first of %zu members, out of %zu, that each "
                          "miss the reference's limit",
                          missed, s->seeds);
    return true;
}

// Only a failure to converge is the fault that an experiment may expect.
static void expect_fault(const WeakVerdict *v, const Demand *demand, Result *summary)
{
    const bool shows = v->outcome == WEAK_WRONG_LIMIT ||
                       (v->outcome == WEAK_WRONG_ORDER && v->fit.order < fmin(demand->lowest, LOWEST_ORDER));
    const CommonOptions options = {.expect = EXPECT_FAIL};
    trial_conclude(&(Trial){.options = &options, .counterexample = &(Counterexample){.cutoff = 0}}, summary,
                   !shows);
}

Status judge_ensemble_mean(Result *const *seeds, size_t count, Result *summary, Error *error)
{
    const Result *first = seeds[0];
    Pool pool = {0};
    double *values = POOL_NEW(&pool, double, 2 * count * first->series.rows);
    double *reference = values ? values + count * first->series.rows : NULL;
    Samples s = {count, first->series.rows, values, .exact = result_metric(first, "exact")};
    const Status status = values ? gather(seeds, &s, values, reference, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK) {
        double order = result_metric(first, "expected_order"); // the mean has that of its slowest part
        for (size_t seed = 1; seed < count; seed++)
            order = fmin(order, result_metric(seeds[seed], "expected_order"));
        const Demand demand = observable_demand(order, result_metric(first, "tolerance"));
        const WeakVerdict v = weak_order_judge(&s, &demand);
        const double quantity = fmax(0, fmin(result_metric(first, "quantity"), OF_FORMULA));
        result_set_metric(summary, "quantity", quantity);
        result_set_metric(summary, "expected_order", order);
        if (!isnan(s.exact))
            result_set_metric(summary, "exact", s.exact);
        tabulate(&s, &v, &summary->series);
        describe(&s, &v, &demand, (int)quantity, summary);
        explain_noisy_velocity(first, v.fit.order, summary);
        const bool is_compared =
            v.verdict != VERDICT_FAIL && hold_to_the_reference(seeds, &s, reference, order, summary);
        if (!is_compared && isnan(s.exact) && !isnan(v.fit.order))
            mark_self_convergence(summary);
        if (result_metric(first, "expects_fault") > 0 && v.verdict != VERDICT_SKIP)
            expect_fault(&v, &demand, summary);
    }
    pool_free(&pool);
    return status == STATUS_OK && summary->series.failed ? OUT_OF_MEMORY(error) : status;
}
