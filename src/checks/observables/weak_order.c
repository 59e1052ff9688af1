#include "checks/observables/weak_order.h"

#include "checks/order/richardson.h"

#include <gsl/gsl_cdf.h>

// Two-sided: for an error bar, for a term to count as clear of the noise, and for a solver to fail.
static const double CONFIDENCES[CONFIDENCE_LEVELS] = {0.95, 0.99, 0.999};

// A term with a smaller relative error gets no more weight, since terms of higher order are as large.
#define LEAST_RELATIVE_ERROR 0.05

// A coarse rung whose local order is surely this far from the fit is not yet asymptotic.
#define SAME_ORDER 0.05

// How far beyond the limits of the order the interval of a pass may reach.
#define OVERHANG 0.3

// For the factors of uneven steps and of extrapolation, which have no bound at the order 0.
#define LEAST_ORDER 0.001
#define MOST_ORDER 8.0

double student(size_t seeds, Confidence level)
{
    return gsl_cdf_tdist_Pinv((1 + CONFIDENCES[level]) / 2, (double)seeds - 1);
}

double margin_of(Mean mean, size_t seeds)
{
    return student(seeds, SHOWN) * mean.error;
}

void moments_add(Moments *m, double x)
{
    const double off = x - m->mean;
    m->mean += off / ++m->count;
    m->squares += off * (x - m->mean);
}

Mean moments_mean(Moments m)
{
    return (Mean){m.mean, sqrt(m.squares / (m.count * (m.count - 1)))};
}

static double value_at(const Samples *s, size_t seed, size_t k)
{
    return s->values[seed * s->rungs + k];
}

// Of the value on rung k, plus `factor` times its difference from that on rung j. Taken seed by seed, the
// noise that the rungs share cancels in a difference.
static Mean mean_of(const Samples *s, size_t k, double factor, size_t j)
{
    Moments moments = {0};
    for (size_t seed = 0; seed < s->seeds; seed++) {
        const double value = value_at(s, seed, k);
        moments_add(&moments, value + factor * (value - value_at(s, seed, j)));
    }
    return moments_mean(moments);
}

static double term_at(const Samples *s, const WeakFit *fit, size_t seed, size_t k)
{
    const double term = value_at(s, seed, k) - (fit->of_differences ? value_at(s, seed, k + 1) : s->exact);
    return fit->of_sizes ? fabs(term) : term;
}

static Mean mean_term(const Samples *s, const WeakFit *fit, size_t k)
{
    Moments moments = {0};
    for (size_t seed = 0; seed < s->seeds; seed++)
        moments_add(&moments, term_at(s, fit, seed, k));
    return moments_mean(moments);
}

static double rounding_of(const WeakFit *fit, const double *rounding, size_t k)
{
    return rounding[k] + (fit->of_differences ? rounding[k + 1] : 0);
}

// How far the term surely is from 0. Negative if it may be 0. Noise cannot make a mean of sizes 0.
static double least_size(const Samples *s, const WeakFit *fit, size_t k, Confidence confidence)
{
    return fabs(fit->terms[k].mean) - (fit->of_sizes ? 0 : s->student[confidence] * fit->terms[k].error) -
           rounding_of(fit, confidence == SURE ? s->most_rounding : s->rounding, k);
}

// The longest stretch of terms with one sign that stand out from the noise, and the finest of equals.
static void find_clear_terms(const Samples *s, WeakFit *fit)
{
    for (size_t k = 0, first = 0; k < fit->count; k++) {
        if (!(least_size(s, fit, k, CLEAR) > 0)) {
            first = k + 1;
            continue;
        }
        if (fit->terms[k].mean * fit->terms[first].mean < 0)
            first = k;
        if (k + 1 - first >= fit->end - fit->first) {
            fit->first = fit->clear = first;
            fit->end = k + 1;
        }
    }
}

static double usable_order(double order)
{
    return fmax(LEAST_ORDER, fmin(order, MOST_ORDER));
}

static double evenness(const Samples *s, const WeakFit *fit, size_t k, double order)
{
    return fit->of_differences ? halving_factor(s->h[k], s->h[k + 1], usable_order(order)) : 1;
}

// The order; then, at k, by how much the local order between the terms k - 1 and k exceeds it.
typedef struct {
    double order, excess[MAX_RUNGS];
} Slopes;

// Sizes of exp(level) (h / the first h)^order.
typedef struct {
    double level, order;
} PowerLaw;

// One step of Gauss and Newton toward the weighted least squares of the signed means. The terms within the
// noise count too: to fit only those that happen to stand out would lower the order.
static PowerLaw improve(const Samples *s, const WeakFit *fit, PowerLaw law)
{
    const double sign = copysign(1, fit->terms[fit->first].mean);
    double w = 0, wx = 0, wxx = 0, wr = 0, wxr = 0;
    for (size_t k = fit->first; k < fit->count; k++) {
        const double x = log(s->h[k] / s->h[fit->first]);
        const double due = exp(law.level + law.order * x) / evenness(s, fit, k, law.order);
        const double noise = (fit->terms[k].error + rounding_of(fit, s->rounding, k)) / due;
        const double weight = 1 / (noise * noise + LEAST_RELATIVE_ERROR * LEAST_RELATIVE_ERROR);
        // The logarithm is the same to first order, and keeps a clear term far off the law from taking over.
        const double ratio = sign * fit->terms[k].mean / due,
                     residual = k < fit->end && noise < LEAST_RELATIVE_ERROR && ratio > 0
                                    ? log(ratio)
                                    : fmax(-1 - 4 * noise, fmin(ratio - 1, 1 + 4 * noise));
        w += weight;
        wx += weight * x;
        wxx += weight * x * x;
        wr += weight * residual;
        wxr += weight * x * residual;
    }
    const double slope = fmax(-0.5, fmin((w * wxr - wx * wr) / (w * wxx - wx * wx), 0.5));
    return (PowerLaw){law.level + (wr - slope * wx) / w, law.order + slope};
}

static Slopes slopes_of(const Samples *s, const WeakFit *fit)
{
    enum { MOST_ROUNDS = 32 };
    const size_t first = fit->first, last = fit->end - 1;
    PowerLaw law = {log(fabs(fit->terms[first].mean)),
                    log(fit->terms[first].mean / fit->terms[last].mean) / log(s->h[first] / s->h[last])};
    double change = 1, sizes[MAX_RUNGS] = {0};
    for (int round = 0; round < MOST_ROUNDS && change > 1e-6; round++) {
        const PowerLaw better = improve(s, fit, law);
        change = fabs(better.order - law.order) + fabs(better.level - law.level);
        law = better;
    }
    Slopes slopes = {.order = law.order};
    for (size_t k = first; k <= last; k++)
        sizes[k] = fabs(fit->terms[k].mean) * evenness(s, fit, k, law.order);
    for (size_t k = fit->first + 1; k < fit->end; k++)
        slopes.excess[k] = local_order(s->h, sizes, k) - slopes.order;
    return slopes;
}

static Mean without_sample(Mean all, double sample, double n)
{
    const double off = sample - all.mean,
                 squares = all.error * all.error * n * (n - 1) - off * off * n / (n - 1);
    return (Mean){all.mean - off / (n - 1), n > 2 ? sqrt(fmax(0, squares) / (n * (n - 2))) : all.error};
}

// The slopes, and their standard errors by the jackknife: the fit is repeated without each seed in turn. That
// includes its weights, which few seeds leave unsure too.
static Slopes fit_slopes(const Samples *s, const WeakFit *fit, Slopes *errors)
{
    const Slopes all = slopes_of(s, fit);
    const double n = (double)s->seeds, scale = sqrt((n - 1) / n);
    WeakFit fewer = *fit;
    *errors = (Slopes){0};
    for (size_t seed = 0; seed < s->seeds; seed++) {
        for (size_t k = fit->first; k < fit->count; k++)
            fewer.terms[k] = without_sample(fit->terms[k], term_at(s, fit, seed, k), n);
        const Slopes without = slopes_of(s, &fewer);
        errors->order = hypot(errors->order, scale * (without.order - all.order));
        for (size_t k = fit->first + 1; k < fit->end; k++)
            errors->excess[k] = hypot(errors->excess[k], scale * (without.excess[k] - all.excess[k]));
    }
    return all;
}

// The part of a local order's departure from the fit that noise does not explain.
static double bend_at(const Samples *s, const Slopes *slopes, const Slopes *errors, size_t k)
{
    return fmax(0, fabs(slopes->excess[k]) - s->student[SURE] * errors->excess[k]);
}

// A term after the clear ones that is surely far over their trend shows that the trend has ended.
static bool keeps_falling(const Samples *s, const WeakFit *fit)
{
    const size_t last = fit->end - 1;
    const double size = fabs(fit->terms[last].mean) * evenness(s, fit, last, fit->order);
    for (size_t k = fit->end; k < fit->count; k++)
        if (least_size(s, fit, k, CLEAR) * evenness(s, fit, k, fit->order) >
            size * pow(s->h[k] / s->h[last], fit->order - fit->sampling))
            return false;
    return true;
}

static void judge_slopes(const Samples *s, const Demand *demand, WeakFit *fit)
{
    Slopes errors, slopes = fit_slopes(s, fit, &errors);
    while (fit->end - fit->first > FEWEST_FITTED &&
           s->h[fit->first + 1] >= LEAST_FITTED_SPAN * s->h[fit->end - 1] &&
           bend_at(s, &slopes, &errors, fit->first + 1) > SAME_ORDER) {
        fit->first++;
        slopes = fit_slopes(s, fit, &errors);
    }
    const size_t last = fit->end - 1;
    fit->order = slopes.order;
    fit->sampling = s->student[SHOWN] * errors.order;
    for (size_t k = fit->first + 1; k < fit->end; k++)
        fit->bend = fmax(fit->bend, bend_at(s, &slopes, &errors, k));
    const double margin = fit->sampling + fit->bend, sure = s->student[SURE] * errors.order;
    // An order that is still on its way may yet arrive.
    const bool moves = bend_at(s, &slopes, &errors, last) > SAME_ORDER / 5 && fit->order >= SLOWEST_TREND;
    const bool too_low = fit->order + sure < demand->lowest && !(moves && slopes.excess[last] > 0),
               too_high = fit->order - sure > demand->highest && !(moves && slopes.excess[last] < 0);
    fit->needs_seeds = fit->sampling > fit->bend && keeps_falling(s, fit);
    if ((too_low || too_high) && least_size(s, fit, fit->first + FEWEST_FITTED - 1, SURE) > 0)
        fit->verdict = VERDICT_FAIL;
    else if (fit->order >= demand->lowest && fit->order <= demand->highest &&
             fit->order - margin > fmax(demand->nominal / 2, demand->lowest - OVERHANG) &&
             fit->order + margin < demand->highest + OVERHANG && keeps_falling(s, fit) &&
             (!fit->of_sizes || fit->order - sure > SLOWEST_TREND))
        fit->verdict = VERDICT_PASS;
}

typedef enum { ERRORS, DIFFERENCES, SIZES_OF_DIFFERENCES } Terms;

static WeakFit fit_terms(const Samples *s, const Demand *demand, Terms terms)
{
    const bool of_differences = terms != ERRORS;
    WeakFit fit = {of_differences, s->rungs - of_differences, terms == SIZES_OF_DIFFERENCES,
                   .order = (double)NAN, .verdict = VERDICT_SKIP};
    bool all_clear = true;
    for (size_t k = 0; k < fit.count; k++) {
        fit.terms[k] = mean_term(s, &fit, k);
        all_clear &= least_size(s, &fit, k, CLEAR) > 0;
    }
    find_clear_terms(s, &fit);
    fit.needs_seeds = !all_clear;
    if (fit.end - fit.first >= FEWEST_FITTED)
        judge_slopes(s, demand, &fit);
    return fit;
}

// From the rungs k - 1 and k.
static Mean extrapolate(const Samples *s, size_t k, double order)
{
    return mean_of(s, k, 1 / expm1(usable_order(order) * log(s->h[k - 1] / s->h[k])), k - 1);
}

typedef struct {
    Mean mean;
    double slack, most_slack; // besides the noise, likely and at worst: for the order and for rounding
} Limit;

static Limit limit_of(const Samples *s, const WeakFit *differences)
{
    const size_t last = s->rungs - 1;
    Limit limit = {mean_of(s, last, 0, last), 3 * s->rounding[last], 3 * s->most_rounding[last]};
    if (!(differences->order >= SLOWEST_TREND)) {
        // With no order to go by, the rest of the way may be that of the slowest trend.
        const Mean step = differences->terms[last - 1];
        const double rest = 1 / expm1(SLOWEST_TREND * log(s->h[last - 1] / s->h[last]));
        limit.slack += rest * (fabs(step.mean) + s->student[SHOWN] * step.error);
        limit.most_slack += rest * (fabs(step.mean) + s->student[SURE] * step.error);
        return limit;
    }
    const double order = differences->order, margin = differences->sampling + differences->bend;
    limit.mean = extrapolate(s, last, order);
    const double shift = fmax(fabs(extrapolate(s, last, order - margin).mean - limit.mean.mean),
                              fabs(extrapolate(s, last - 1, order).mean - limit.mean.mean));
    limit.slack += shift;
    limit.most_slack += 2 * shift;
    return limit;
}

static bool ignores_the_step(const Samples *s)
{
    for (size_t seed = 0; seed < s->seeds; seed++)
        for (size_t k = 1; k < s->rungs; k++)
            if (fabs(value_at(s, seed, k) - value_at(s, seed, k - 1)) >
                s->most_rounding[k] + s->most_rounding[k - 1])
                return false;
    return true;
}

static WeakOutcome outcome_of(const WeakFit *fit)
{
    return fit->verdict == VERDICT_PASS   ? WEAK_CONVERGES
           : fit->verdict == VERDICT_FAIL ? WEAK_WRONG_ORDER
           : fit->needs_seeds             ? WEAK_NOISE
                                          : WEAK_UNSETTLED;
}

// Noise that all rungs share can hide their errors, and yet leave their differences clear.
static bool is_better(const WeakFit *errors, const WeakFit *differences)
{
    if (differences->verdict == VERDICT_PASS && errors->verdict == VERDICT_PASS)
        return errors->sampling <= fmax(differences->sampling, SAME_ORDER);
    return differences->verdict == VERDICT_SKIP && (!isnan(errors->order) || isnan(differences->order));
}

// A limit is known well enough within a small share of itself, or of what the steps do to it.
static bool has_sharp_limit(const Samples *s, const Limit *limit, const WeakVerdict *v)
{
    return v->limit_margin <=
               fmax(WIDEST_LIMIT * fabs(s->exact), fabs(v->values[0].mean - v->values[s->rungs - 1].mean)) ||
           (s->exact == 0 && limit->mean.error == 0 && v->limit == 0);
}

// Differences of both signs cancel in their mean, which the mean of their sizes bounds. So that can show an
// order to be high enough, but never too low or too high.
static void try_sizes(const Samples *s, const Demand *demand, const Limit *limit, WeakVerdict *v)
{
    if ((v->outcome != WEAK_NOISE && v->outcome != WEAK_UNSETTLED) || isfinite(demand->highest))
        return;
    const WeakFit sizes = fit_terms(s, demand, SIZES_OF_DIFFERENCES);
    if (sizes.verdict != VERDICT_PASS)
        return;
    v->fit = sizes;
    v->outcome = isnan(s->exact) || has_sharp_limit(s, limit, v) ? WEAK_CONVERGES : WEAK_VAGUE_LIMIT;
}

static void hold_to_exact_value(const Samples *s, const Demand *demand, const Limit *limit, WeakVerdict *v)
{
    const WeakFit errors = fit_terms(s, demand, ERRORS);
    const bool is_wrong =
        fabs(v->limit - s->exact) > s->student[SURE] * limit->mean.error + limit->most_slack;
    const bool is_sharp = has_sharp_limit(s, limit, v);
    if (is_wrong || v->outcome == WEAK_FLAT) {
        v->outcome = is_wrong ? WEAK_WRONG_LIMIT : is_sharp ? WEAK_EXACT : WEAK_VAGUE_LIMIT;
        v->fit = errors;
    } else if (is_better(&errors, &v->fit)) {
        v->outcome = outcome_of(&errors);
        v->fit = errors;
    } else if (v->outcome == WEAK_CONVERGES && !is_sharp) {
        v->outcome = WEAK_VAGUE_LIMIT;
    }
}

WeakVerdict weak_order_judge(const Samples *samples, const Demand *demand)
{
    Samples completed = *samples;
    const Samples *s = &completed;
    for (Confidence level = SHOWN; level < CONFIDENCE_LEVELS; level++)
        completed.student[level] = student(s->seeds, level);
    WeakVerdict v = {.fit = fit_terms(s, demand, DIFFERENCES)};
    for (size_t k = 0; k < s->rungs; k++)
        v.values[k] = mean_of(s, k, 0, k);
    v.outcome = isnan(v.fit.order) && ignores_the_step(s) ? WEAK_FLAT : outcome_of(&v.fit);
    const Limit limit = limit_of(s, &v.fit);
    v.limit = limit.mean.mean;
    v.limit_margin = margin_of(limit.mean, s->seeds) + limit.slack;
    if (!isnan(s->exact))
        hold_to_exact_value(s, demand, &limit, &v);
    try_sizes(s, demand, &limit, &v);
    for (size_t k = 0; k < v.fit.count; k++) {
        const double factor = evenness(s, &v.fit, k, isnan(v.fit.order) ? demand->nominal : v.fit.order);
        v.fit.terms[k] = (Mean){factor * v.fit.terms[k].mean, factor * v.fit.terms[k].error};
    }
    v.verdict = v.outcome == WEAK_CONVERGES || v.outcome == WEAK_EXACT           ? VERDICT_PASS
                : v.outcome == WEAK_WRONG_ORDER || v.outcome == WEAK_WRONG_LIMIT ? VERDICT_FAIL
                                                                                 : VERDICT_SKIP;
    return v;
}
