#include "checks/refinement.h"

#include "base/number.h"
#include "base/text.h"
#include "checks/richardson.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)MOST_REFINEMENTS <= (int)MOST_FITTED, "a whole table is fitted at once");

// A table does not say how its numbers were rounded. This is a thousand roundings of a double.
#define ROUNDING (1024 * ROUNDOFF_DOUBLE)

// Nor does a table of errors give the size of what they are errors of. Those under ROUNDING count as rounding
// only after such a fall, so that small units alone excuse nothing.
#define FALL_TO_ROUNDING 1e-6

// Errors that start this many times above ROUNDING are not just in small units.
#define SHORT_FALL 100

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

static double largest_of(const RefinementTable *table)
{
    double largest = 0;
    for (size_t k = 0; k < table->count; k++)
        largest = fmax(largest, fabs(table->value[k]));
    return largest;
}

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
static bool is_due_to_stop(const RefinementTable *table, size_t last, double order, double limit)
{
    const double due =
        fabs(table->value[last] - limit) * (1 - pow(table->h[table->count - 1] / table->h[last], order));
    // Each of two values is off by half a place; as much again allows for an uncertain order.
    return due <= 2 * fmax(last_place(table), ROUNDING * fabs(limit));
}

static bool is_unchanged(const RefinementTable *table, size_t k)
{
    return fabs(table->value[k] - table->value[k - 1]) <= ROUNDING * fabs(table->value[k]);
}

static void explain_values(RefinementFinding *finding, const Extrapolation *finest, size_t turns)
{
    if (finest->alternates)
        ADD_REASON(finding, "the three finest values go up and down, in swings that %s",
                   finest->trend > 0   ? "shrink; Celik's numbers are only a guide"
                   : finest->trend < 0 ? "grow; Celik's numbers are no more than formal"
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

static void judge_values(const RefinementTable *table, const Scaled *scaled, RefinementFinding *finding)
{
    size_t count = table->count, turns = 0;
    while (count > 1 && is_unchanged(&scaled->rows, count - 1))
        count--;
    if (count < FEWEST_REFINEMENTS) {
        decline(finding, count == 1 ? OUTCOME_EXACT : OUTCOME_FLOOR,
                "the values stop changing before three rows show an order: the method is exact, or h has no "
                "effect, or the table needs more digits or coarser steps");
        return;
    }
    Extrapolation finest = {0};
    for (size_t k = 2; k < count; k++) {
        finest = extrapolate_to(&scaled->rows, k);
        finding->local_orders[k] = finest.trend;
        turns += finest.alternates;
    }
    // The numbers come from the three finest rows, so those must converge by themselves too.
    Outcome outcome = outcome_of_orders(finding->local_orders + 2, count - 2);
    if (finest.alternates || turns > 1)
        outcome = OUTCOME_OSCILLATING;
    else if (outcome == OUTCOME_CONVERGING)
        outcome = outcome_of_orders(&finest.trend, 1);
    conclude(finding, outcome, count < table->count);
    finding->order = finest.order;
    const double limit = ldexp(finest.limit, scaled->exponent);
    if (finding->outcome == OUTCOME_FLOOR && !is_due_to_stop(table, count - 1, finest.order, limit)) {
        conclude(finding, OUTCOME_STALLED, false);
        ADD_REASON(finding, "the values stop changing below h = %g, more abruptly than rounding can explain",
                   table->h[count - 1]);
        return;
    }
    explain_values(finding, &finest, turns);
    if (count < table->count)
        ADD_REASON(finding, ". The rows below h = %g do not change, and are left out", table->h[count - 1]);
    if (finding->verdict == VERDICT_FAIL && outcome != OUTCOME_OSCILLATING)
        return;
    finding->limit = limit;
    finding->uncertainty = ldexp(finest.uncertainty, scaled->exponent);
    finding->gci = finest.uncertainty / fabs(scaled->rows.value[count - 1]);
}

// How many rows come before the errors are down to `level` and fall no further. The level must be under the
// largest error, unless all are 0.
static size_t errors_above(const RefinementTable *table, double level)
{
    size_t count = table->count;
    while (count > 0 && fabs(table->value[count - 1]) <= level)
        count--;
    for (size_t k = count; k < table->count; k++)
        if (table->value[k] == 0 || fabs(table->value[k]) > fabs(table->value[k - 1]) / 2)
            return count;
    return table->count;
}

// A shorter fall will do where there are enough rows above rounding to be judged by themselves.
static size_t errors_above_floor(const RefinementTable *table)
{
    const double largest = largest_of(table);
    const size_t above = largest >= SHORT_FALL * ROUNDING ? errors_above(table, ROUNDING) : 0;
    return above >= FEWEST_REFINEMENTS ? above
                                       : errors_above(table, fmin(ROUNDING, FALL_TO_ROUNDING * largest));
}

static void judge_errors(const RefinementTable *table, const Scaled *scaled, RefinementFinding *finding)
{
    const size_t above = errors_above_floor(table);
    if (above == 0) {
        finding->outcome = OUTCOME_EXACT;
        finding->verdict = VERDICT_PASS;
        finding->limit = 0;
        ADD_REASON(finding, "every error is 0");
        return;
    }
    // An error of 0 has no logarithm, and one that is 1e-150 of another is no better.
    RefinementTable kept = {0};
    double sizes[MOST_REFINEMENTS];
    size_t turns = 0;
    for (size_t k = 0; k < above; k++) {
        const double error = scaled->rows.value[k];
        if (fabs(error) < 1e-150)
            continue;
        const size_t row = kept.count++;
        kept.h[row] = table->h[k];
        kept.value[row] = error;
        sizes[row] = fabs(error);
        if (row > 0) {
            finding->local_orders[k] = local_order(kept.h, sizes, row);
            turns += (error < 0) != (kept.value[row - 1] < 0);
        }
    }
    const OrderFit fit = kept.count < FEWEST_REFINEMENTS ? (OrderFit){.order = NONE, .outcome = OUTCOME_FLOOR}
                                                         : order_fit(kept.h, sizes, kept.count);
    if (fit.outcome != OUTCOME_CONVERGING && largest_of(table) <= ROUNDING) {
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
    Outcome outcome = turns > 1 ? OUTCOME_OSCILLATING : fit.outcome;
    if (outcome == OUTCOME_CONVERGING && (last < SLOWEST_TREND || (fit.swings && !(fit.low > 0))))
        outcome = outcome_of_failing(last, fit.swings);
    conclude(finding, outcome, above < table->count);
    finding->order = fit.order;
    finding->limit = ldexp(extrapolate_to(&kept, kept.count - 1).limit, scaled->exponent);
    ADD_REASON(finding, "the errors %s, with order %.3f (95%%: %.3f to %.3f) over %zu rows",
               finding->verdict == VERDICT_PASS          ? "fall"
               : finding->outcome == OUTCOME_OSCILLATING ? "go up and down"
               : finding->outcome == OUTCOME_DIVERGING   ? "end by growing"
                                                         : "stop falling",
               fit.order, fit.low, fit.high, kept.count);
    if (kept.count < table->count)
        ADD_REASON(finding, ". Errors that are 0 or rounding are left out");
}

void refinement_judge(const RefinementTable *table, RefinementFinding *finding)
{
    *finding = (RefinementFinding){.order = NONE, .limit = NONE, .uncertainty = NONE, .gci = NONE};
    Scaled scaled = {.rows = *table};
    frexp(largest_of(table), &scaled.exponent);
    for (size_t k = 0; k < table->count; k++) {
        scaled.rows.value[k] = ldexp(table->value[k], -scaled.exponent);
        finding->local_orders[k] = NONE;
    }
    (table->of_errors ? judge_errors : judge_values)(table, &scaled, finding);
    double *numbers[] = {&finding->order, &finding->limit, &finding->uncertainty, &finding->gci};
    for (size_t k = 0; k < COUNT_OF(numbers) + table->count; k++) {
        double *number = k < COUNT_OF(numbers) ? numbers[k] : &finding->local_orders[k - COUNT_OF(numbers)];
        *number = isfinite(*number) ? *number : NONE;
    }
}
