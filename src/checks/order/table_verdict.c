#include "checks/order/table_verdict.h"

#include "checks/order/asymptote.h"
#include "checks/order/error_floor.h"
#include "checks/order/richardson.h"
#include "util/number.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)MOST_REFINEMENTS <= (int)MOST_FITTED, "a whole table is fitted at once");

// Bounds a local order, which is infinite where two values are equal.
#define STEEPEST 50

#define NONE ((double)NAN)

// The table with its values scaled by a power of two to under 1, so that no difference overflows.
typedef struct {
    RefinementTable rows;
    int exponent;
} Scaled;

#define ADD_REASON(finding, ...)                               \
    format_into((finding)->reason + strlen((finding)->reason), \
                sizeof(finding)->reason - strlen((finding)->reason), __VA_ARGS__)

static Extrapolation extrapolate_to(const RefinementTable *table, size_t finest)
{
    return richardson_extrapolate(table->h + finest - 2, table->value + finest - 2);
}

static void conclude(RefinementFinding *finding, Outcome outcome, bool reaches_floor)
{
    finding->verdict = outcome == OUTCOME_CONVERGING ? VERDICT_PASS : VERDICT_FAIL;
    finding->outcome = outcome == OUTCOME_CONVERGING && reaches_floor ? OUTCOME_FLOOR : outcome;
}

static void decline(RefinementFinding *finding, Outcome outcome, const char *reason)
{
    finding->outcome = outcome;
    finding->verdict = VERDICT_SKIP;
    ADD_REASON(finding, "%s", reason);
}

// The outcome of the ladder that has these local orders. With equal ratios that is the ladder of differences,
// as in self-convergence. Its steps are kept close together, so that nothing overflows.
static Outcome outcome_of_orders(const double *orders, size_t count)
{
    double h[MOST_REFINEMENTS] = {1}, error[MOST_REFINEMENTS] = {1};
    for (size_t k = 0; k < count; k++) {
        h[k + 1] = h[k] * exp(-1 / (double)count);
        error[k + 1] = error[k] * exp(-fmax(-STEEPEST, fmin(orders[k], STEEPEST)) / (double)count);
    }
    return order_fit(h, error, count + 1).outcome;
}

// The unit of the last decimal place that any value uses.
static double last_place(const RefinementTable *table)
{
    double place = (double)INFINITY;
    for (size_t k = 0; k < table->count; k++) {
        for (int digits = 0; digits < 17 && table->value[k] != 0; digits++) {
            char text[32];
            FORMAT(text, "%.*e", digits, table->value[k]);
            if (strtod(text, NULL) != table->value[k])
                continue;
            place = fmin(place, pow(10, strtod(strchr(text, 'e') + 1, NULL) - digits));
            break;
        }
    }
    return place;
}

// Values that stop changing have reached their floor only if the change that was due is too small to show.
// Otherwise the code has stopped heeding h.
static bool is_due_to_stop(const RefinementTable *table, size_t last, double order, double limit,
                           double rounding)
{
    const double due =
        fabs(table->value[last] - limit) * (1 - pow(table->h[table->count - 1] / table->h[last], order));
    // Each of two values is off by half a place; as much again allows for an uncertain order.
    return due <= 2 * fmax(last_place(table), rounding * fabs(limit));
}

static bool is_unchanged(const RefinementTable *table, size_t k, double rounding)
{
    return fabs(table->value[k] - table->value[k - 1]) <= rounding * fabs(table->value[k]);
}

static void explain_values(RefinementFinding *finding, const Extrapolation *finest, size_t turns)
{
    if (finest->alternates)
        ADD_REASON(finding, "the three finest values go up and down, in swings that %s",
                   finest->trend > 0   ? "shrink; Celik's numbers are only a guide"
                   : finest->trend < 0 ? "grow; Celik's numbers mean little here"
                                       : "keep their size, which leaves Celik's limit and GCI undefined");
    else if (finding->outcome == OUTCOME_OSCILLATING)
        ADD_REASON(finding, "the %s up and down; Celik's numbers are only a guide",
                   turns > 1 ? "values go" : "differences between rows go");
    else if (finding->verdict == VERDICT_FAIL)
        ADD_REASON(finding, "the differences between rows %s as h falls",
                   finding->outcome == OUTCOME_DIVERGING ? "grow" : "hardly shrink");
    else
        ADD_REASON(
            finding,
            "the values settle as h falls%s, though values alone cannot show that their limit is right",
            turns > 0 ? " after one turn" : "");
}

// The first row from which every three give the order of the finest three. Fewer than four rows confirm
// nothing, and all are then judged.
static size_t first_asymptotic_row(const Scaled *scaled, size_t count)
{
    const Extrapolation finest = extrapolate_to(&scaled->rows, count - 1);
    size_t last = count - 1;
    for (; last >= 2; last--) {
        const Extrapolation triple = extrapolate_to(&scaled->rows, last);
        if (triple.alternates || !(fabs(triple.trend - finest.trend) <= fabs(finest.trend) / 5))
            break;
    }
    return last + 3 <= count ? last - 1 : 0;
}

static void judge_values(const RefinementTable *table, const Scaled *scaled, double rounding,
                         RefinementFinding *finding)
{
    size_t count = table->count, turns = 0;
    while (count > 1 && is_unchanged(&scaled->rows, count - 1, rounding))
        count--;
    if (count < FEWEST_REFINEMENTS) {
        decline(finding, count == 1 ? OUTCOME_EXACT : OUTCOME_FLOOR,
                "the values stop changing before three rows show an order: the method is exact, or h has no "
                "effect, or the table needs more digits or coarser steps");
        return;
    }
    const size_t first = first_asymptotic_row(scaled, count);
    Extrapolation finest = {0};
    for (size_t k = 2; k < count; k++) {
        finest = extrapolate_to(&scaled->rows, k);
        finding->local_orders[k] = finest.trend;
        turns += finest.alternates && k >= first + 2;
    }
    // The numbers come from the three finest rows, so those must converge by themselves too.
    Outcome outcome = outcome_of_orders(finding->local_orders + first + 2, count - first - 2);
    if (finest.alternates || turns > 1)
        outcome = OUTCOME_OSCILLATING;
    else if (outcome == OUTCOME_CONVERGING)
        outcome = outcome_of_orders(&finest.trend, 1);
    conclude(finding, outcome, count < table->count);
    finding->order = finest.order;
    const double limit = ldexp(finest.limit, scaled->exponent);
    if (finding->outcome == OUTCOME_FLOOR &&
        !is_due_to_stop(table, count - 1, finest.order, limit, rounding)) {
        conclude(finding, OUTCOME_STALLED, false);
        ADD_REASON(finding, "the values stop changing below h = %g, more abruptly than rounding can explain",
                   table->h[count - 1]);
        return;
    }
    explain_values(finding, &finest, turns);
    if (first > 0)
        ADD_REASON(finding, ". The asymptotic range is h = %g to %g", table->h[first], table->h[count - 1]);
    if (count < table->count)
        ADD_REASON(finding, ". The rows below h = %g change only by rounding, and are left out",
                   table->h[count - 1]);
    if (finding->verdict == VERDICT_FAIL && outcome != OUTCOME_OSCILLATING)
        return;
    finding->limit = limit;
    finding->uncertainty = ldexp(finest.uncertainty, scaled->exponent);
    finding->gci = finest.uncertainty / fabs(scaled->rows.value[count - 1]);
}

static void explain_errors(RefinementFinding *finding, const RefinementTable *kept, const Asymptote *a,
                           int exponent)
{
    const OrderFit *fit = &a->fit;
    if (!isnan(a->limit))
        ADD_REASON(finding, "the errors do not vanish, but tend to %.2g", ldexp(a->limit, exponent));
    else
        ADD_REASON(finding, "the errors %s",
                   finding->verdict != VERDICT_FAIL          ? "fall"
                   : finding->outcome == OUTCOME_OSCILLATING ? "go up and down"
                   : finding->outcome == OUTCOME_DIVERGING   ? "end by growing"
                                                             : "stop falling");
    ADD_REASON(finding, ", with order %.3f (95%%: %.3f to %.3f) over the %zu rows from h = %g to %g",
               fit->order, fit->low, fit->high, kept->count - a->first, kept->h[a->first],
               kept->h[kept->count - 1]);
    if (a->first > 0)
        ADD_REASON(finding, ". Coarser rows are not yet asymptotic");
}

static void judge_errors(const RefinementTable *table, const Scaled *scaled, RefinementFinding *finding)
{
    double rounding;
    const size_t above = rows_above_floor(table, &rounding);
    if (largest_magnitude(table->value, table->count) == 0) {
        finding->outcome = OUTCOME_EXACT;
        finding->verdict = VERDICT_PASS;
        finding->limit = 0;
        ADD_REASON(finding, "every error is 0");
        return;
    }
    // An error of 0 has no logarithm, and one that is 1e-150 of another is no better.
    RefinementTable kept = {0};
    double sizes[MOST_REFINEMENTS];
    for (size_t k = 0; k < above; k++) {
        const double error = scaled->rows.value[k];
        if (fabs(error) < 1e-150)
            continue;
        const size_t row = kept.count++;
        kept.h[row] = table->h[k];
        kept.value[row] = error;
        sizes[row] = fabs(error);
        if (row > 0)
            finding->local_orders[k] = local_order(kept.h, sizes, row);
    }
    // Extrapolation magnifies the last printed digit about threefold.
    const Asymptote asymptote =
        kept.count < FEWEST_REFINEMENTS
            ? (Asymptote){.fit = {.order = NONE, .outcome = OUTCOME_FLOOR}}
            : asymptote_of(kept.h, sizes, kept.count,
                           ldexp(fmax(3 * last_place(table), rounding), -scaled->exponent), 1, false);
    const OrderFit fit = asymptote.fit;
    if (fit.outcome != OUTCOME_CONVERGING &&
        largest_magnitude(table->value, table->count) <= TABLE_ROUNDING) {
        decline(
            finding, OUTCOME_EXACT,
            "the errors do not fall, but are all under 1e-13, which is rounding if the answer is of size 1");
        return;
    }
    if (fit.outcome == OUTCOME_FLOOR) {
        decline(finding, OUTCOME_FLOOR,
                "fewer than three errors are above rounding; add rows with coarser steps");
        return;
    }
    // With no order demanded and no reference, nothing else keeps scatter or a late rise from passing for a
    // trend.
    const double last = local_order(kept.h, sizes, kept.count - 1);
    size_t turns = 0;
    for (size_t k = asymptote.first + 1; k < kept.count; k++)
        turns += (kept.value[k] < 0) != (kept.value[k - 1] < 0);
    Outcome outcome = turns > 1 ? OUTCOME_OSCILLATING : fit.outcome;
    if (outcome == OUTCOME_CONVERGING && (last < SLOWEST_TREND || (fit.swings && !(fit.low > 0))))
        outcome = outcome_of_failing(last, fit.swings);
    conclude(finding, outcome, above < table->count);
    finding->order = fit.order;
    finding->limit = ldexp(extrapolate_to(&kept, kept.count - 1).limit, scaled->exponent);
    if (!isnan(asymptote.limit))
        finding->limit = copysign(ldexp(asymptote.limit, scaled->exponent), kept.value[kept.count - 1]);
    explain_errors(finding, &kept, &asymptote, scaled->exponent);
    const bool ends_turning = (kept.value[kept.count - 1] < 0) != (kept.value[kept.count - 3] < 0);
    if (finding->verdict == VERDICT_PASS && (asymptote.flattens || ends_turning))
        decline(
            finding, OUTCOME_STALLED,
            ends_turning
                ? ". But they change sign, and may tend to a constant; add a finer row"
                : ". But the order is drifting, as it does when errors tend to a constant; add a finer row");
    if (finding->verdict != VERDICT_PASS && rounding == 0 &&
        fabs(table->value[table->count - 1]) < FLOAT_ROUNDING)
        ADD_REASON(finding,
                   ". If this is the rounding of floats, a 'value' column with nine digits will show it");
    if (kept.count < table->count)
        ADD_REASON(finding, ". Errors that are 0 or rounding are left out");
}

// Two results can differ by no more than the sum of their errors, which may also be relative ones.
static void hold_against_results(const RefinementTable *table, RefinementFinding *finding)
{
    RefinementTable results = {.count = table->count};
    memcpy(results.h, table->h, sizeof results.h);
    memcpy(results.value, table->results, sizeof results.value);
    RefinementFinding alone;
    refinement_judge(&results, &alone);
    const bool may_be_relative =
        alone.verdict != VERDICT_FAIL && largest_magnitude(table->value, table->count) < 1;
    const double largest = largest_magnitude(results.value, results.count);
    // The last printed digit excuses little where the values have only one or two.
    const double slack = fmax(fmin(last_place(&results), largest / 100), TABLE_ROUNDING * largest);
    for (size_t k = 1; k < table->count; k++) {
        const double errors = fabs(table->value[k]) + fabs(table->value[k - 1]);
        const double change = fabs(results.value[k] - results.value[k - 1]);
        if (change <= 1.1 * errors * (may_be_relative ? fmax(1, largest) : 1) + slack)
            continue;
        *finding->reason = '\0';
        conclude(finding, OUTCOME_CONTRADICTORY, false);
        ADD_REASON(
            finding,
            "the columns contradict each other: from h = %g to %g the value moves by %.3g, but its errors "
            "are only %.3g and %.3g. If these are error bars, name the column other_error",
            table->h[k - 1], table->h[k], change, table->value[k - 1], table->value[k]);
        return;
    }
}

static RefinementFinding no_finding(size_t rows)
{
    RefinementFinding finding = {.order = NONE, .limit = NONE, .uncertainty = NONE, .gci = NONE};
    for (size_t k = 0; k < rows; k++)
        finding.local_orders[k] = NONE;
    return finding;
}

void refinement_judge(const RefinementTable *table, RefinementFinding *finding)
{
    *finding = no_finding(table->count);
    Scaled scaled = {.rows = *table};
    frexp(largest_magnitude(table->value, table->count), &scaled.exponent);
    for (size_t k = 0; k < table->count; k++)
        scaled.rows.value[k] = ldexp(table->value[k], -scaled.exponent);
    if (table->of_errors)
        judge_errors(table, &scaled, finding);
    else
        judge_values(table, &scaled, TABLE_ROUNDING, finding);
    if (table->has_results && finding->verdict != VERDICT_FAIL)
        hold_against_results(table, finding);
    if (!table->of_errors && finding->verdict == VERDICT_FAIL &&
        could_be_floats(table->value, table->count)) {
        RefinementFinding in_float = no_finding(table->count);
        judge_values(table, &scaled, FLOAT_ROUNDING, &in_float);
        *finding = in_float.verdict == VERDICT_PASS ? in_float : *finding;
    }
    double *numbers[] = {&finding->order, &finding->limit, &finding->uncertainty, &finding->gci};
    for (size_t k = 0; k < COUNT_OF(numbers) + table->count; k++) {
        double *number = k < COUNT_OF(numbers) ? numbers[k] : &finding->local_orders[k - COUNT_OF(numbers)];
        *number = isfinite(*number) ? *number : NONE;
    }
}
