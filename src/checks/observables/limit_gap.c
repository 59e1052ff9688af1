#include "checks/observables/limit_gap.h"

// An extrapolation may be off by this many times the way that it covers, as when the order is under half the
// promised one.
#define MARGIN 2

static double gap_at(const Samples *s, const double *reference, size_t seed, size_t k)
{
    return s->values[seed * s->rungs + k] - reference[seed * s->rungs + k];
}

// From the finest rung to h = 0, going by the change of the gap between the rungs k - 1 and k.
static double rest_of_the_way(const Samples *s, const double *reference, size_t seed, size_t k, double order)
{
    return (gap_at(s, reference, seed, k) - gap_at(s, reference, seed, k - 1)) *
           pow(s->h[s->rungs - 1], order) / (pow(s->h[k - 1], order) - pow(s->h[k], order));
}

// The gap is extrapolated seed by seed, so the errors and the noise that both solvers share cancel.
LimitGap limit_gap_of(const Samples *s, const double *reference, double order)
{
    const size_t last = s->rungs - 1;
    const double n = (double)s->seeds, slower = fmin(order, 1);
    Moments gaps = {0};
    for (size_t seed = 0; seed < s->seeds; seed++)
        moments_add(&gaps,
                    gap_at(s, reference, seed, last) + rest_of_the_way(s, reference, seed, last, slower));
    double rest = 0;
    // One change may be small by chance.
    for (size_t k = last; k + FEWEST_FITTED > last; k--) {
        double sum = 0;
        for (size_t seed = 0; seed < s->seeds; seed++)
            sum += rest_of_the_way(s, reference, seed, k, slower);
        rest = fmax(rest, fabs(sum) / n);
    }
    const double noise = s->seeds > 1 ? student(s->seeds, SURE) * moments_mean(gaps).error : 0;
    return (LimitGap){gaps.mean, MARGIN * rest + noise + 2 * s->most_rounding[last]};
}

void limit_gap_report(LimitGap g, bool is_missed, Result *result)
{
    result_set_metric(result, "limit_distance", fabs(g.gap));
    if (!is_missed) {
        result_add_reason(result, ". Its limit is %.2g from the reference's, and may be %.2g from it",
                          fabs(g.gap), g.allowed);
        return;
    }
    FORMAT(result->outcome, "%s", OUTCOME_NAMES[OUTCOME_STALLED]);
    FORMAT(result->measured, "%.2g from the limit", fabs(g.gap));
    FORMAT(result->limit, "%.2g", g.allowed);
    result_conclude(result, VERDICT_FAIL,
                    "the observable tends to another value than the reference's: it is %.6g on the finest "
                    "rung, and its limit is %.3g %s that of the reference, where the errors of both account "
                    "for %.2g",
                    result_metric(result, "value"), fabs(g.gap), g.gap > 0 ? "over" : "under", g.allowed);
}
