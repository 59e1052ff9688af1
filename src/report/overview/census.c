#include "report/overview/census.h"

#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_of_statistic(const Result *result)
{
    return strcmp(result->check, "observable") == 0;
}

Question question_of(const Result *result)
{
    static const char *const CHECKS[] = {"convergence", "momentum", "agreement", NULL};
    const int found = word_index(result->check, CHECKS);
    return is_of_statistic(result) ? ASK_CONVERGENCE : found < 0 ? ASK_OTHERS : (Question)found;
}

Standing standing_of(const Result *result)
{
    if (result->verdict == VERDICT_FAIL || result->verdict == VERDICT_ERROR)
        return result->verdict == VERDICT_FAIL ? STANDS_FAILED : STANDS_ERROR;
    if (result->unanswered)
        return STANDS_UNANSWERED;
    if (result->verdict == VERDICT_PASS)
        return strcmp(result->limit, LIMIT_MUST_FAIL) == 0 ? STANDS_EXPECTED : STANDS_PASSED;
    return strcmp(result->outcome, OUTCOME_BROKEN) == 0 ? STANDS_BROKEN
           : strcmp(result->outcome, OUTCOME_HELD) == 0 ? STANDS_HELD
                                                        : STANDS_SKIPPED;
}

// The limit of an order reads "0.95 to 1.05" or "order >= 0.8".
static double distance_from_limit(double order, const char *limit)
{
    static const char AT_LEAST[] = "order >= ", TO[] = " to ";
    if (starts_with(limit, AT_LEAST))
        return order - strtod(limit + strlen(AT_LEAST), NULL);
    char *rest;
    const double lowest = strtod(limit, &rest);
    return starts_with(rest, TO) ? fmin(order - lowest, strtod(rest + strlen(TO), NULL) - order)
                                 : (double)NAN;
}

Margins margins_of(double order, double ratio, const char *limit)
{
    return (Margins){order, order, distance_from_limit(order, limit), ratio};
}

Margins margins_worst(Margins a, Margins b)
{
    return (Margins){fmin(a.lowest_order, b.lowest_order), fmax(a.highest_order, b.highest_order),
                     fmin(a.order_margin, b.order_margin), fmax(a.ratio, b.ratio)};
}

Closest closer_of(Closest a, Closest b)
{
    return b.result && !isnan(b.closeness) && (!a.result || b.closeness > a.closeness) ? b : a;
}

Census census_empty(void)
{
    const double unknown = (double)NAN;
    return (Census){.margins = {unknown, unknown, unknown, unknown}, .failed_ratio = unknown};
}

static void add_failure(Census *census, const Result *result, double ratio)
{
    size_t k = 0;
    while (k < MOST_CHECKS_NAMED && census->failed[k] && strcmp(census->failed[k]->check, result->check) != 0)
        k++;
    if (!census->failed[k])
        census->failed[k] = result;
    // A failure without a finite ratio, such as a blow-up, may be worse than any that has one.
    census->failed_ratio = fmax(census->failed_ratio, ratio > 1 ? ratio : (double)INFINITY);
}

void census_add(Census *census, const Result *result, Margins margins, bool at_seam)
{
    const Standing standing = standing_of(result);
    census->total++;
    census->counts[standing]++;
    if (standing == STANDS_FAILED)
        add_failure(census, result, margins.ratio);
    if (standing != STANDS_PASSED)
        return;
    const bool is_exact = strcmp(result->outcome, "exact") == 0 && !is_of_statistic(result);
    census->self += result_metric(result, "self_convergence") > 0;
    census->statistics += is_of_statistic(result);
    census->exact += is_exact;
    census->in_the_limit += *result->outcome && !is_exact;
    census->at_seam += at_seam;
    census->margins = margins_worst(census->margins, margins);
    const Closest own = {result,
                         question_of(result) == ASK_CONVERGENCE ? -margins.order_margin : margins.ratio};
    census->closest = closer_of(census->closest, own);
    if (isnan(result_metric(result, "cases"))) // generated cases that pass have no figure
        census->closest_drawn = closer_of(census->closest_drawn, own);
}

Standing census_standing(const Census *census)
{
    Standing standing = 0;
    while (standing < STANDING_COUNT && census->counts[standing] == 0)
        standing++;
    return standing;
}
