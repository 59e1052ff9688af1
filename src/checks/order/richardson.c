#include "checks/order/richardson.h"

#include "checks/order/order_fit.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

// Roache's factor of safety for an order that was observed on three grids.
#define SAFETY_FACTOR 1.25

// An order this small is the rounding of an order of 0, and would extrapolate to anywhere.
#define NEGLIGIBLE_ORDER 1e-9

// The logarithms of the two refinement ratios, and of the coarse difference over the fine one.
typedef struct {
    double fine, coarse, shrinkage;
} Triple;

// ln((e^x - 1) / x) and ln(e^x + 1), for any x.
static double log_growth(double x)
{
    return x == 0 ? 0 : fmax(x, 0) + log(-expm1(-fabs(x)) / fabs(x));
}

static double log_swing(double x)
{
    return fmax(x, 0) + log1p(exp(-fabs(x)));
}

// Celik's equation is p ln r21 = |ln|e32/e21| + q(p)|, with q = ln((r21^p - s) / (r32^p - s)). Without the
// outer bars it has exactly one root, whose sign tells convergence from divergence. These are s = 1 and s =
// -1.
static double monotone_misfit(const Triple *t, double p)
{
    return log(t->coarse / t->fine) + log_growth(p * t->coarse) - log_growth(-p * t->fine) - t->shrinkage;
}

static double alternating_misfit(const Triple *t, double p)
{
    return log_swing(p * t->coarse) - log_swing(-p * t->fine) - t->shrinkage;
}

// The other branch of the bars, for swings that grow.
static double mirrored_misfit(const Triple *t, double p)
{
    return p * t->fine + log_swing(p * t->fine) - log_swing(p * t->coarse) + t->shrinkage;
}

// The root nearest to 0 of a misfit that rises through it, or NaN. Celik's own fixed-point iteration diverges
// when r32 is much larger than r21.
static double solve(double (*misfit)(const Triple *, double), const Triple *triple)
{
    const double side = misfit(triple, 0) > 0 ? -1 : 1;
    double inner = 0, outer = side * NEGLIGIBLE_ORDER;
    while (side * misfit(triple, outer) < 0) {
        if (fabs(outer) > 1e12)
            return (double)NAN;
        inner = outer;
        outer *= 2;
    }
    if (inner == 0)
        return 0;
    for (int bit = 0; bit < 53; bit++) {
        const double middle = (inner + outer) / 2;
        *(side * misfit(triple, middle) < 0 ? &inner : &outer) = middle;
    }
    return outer;
}

Extrapolation richardson_extrapolate(const double h[3], const double value[3])
{
    const double coarse = value[1] - value[0], fine = value[2] - value[1];
    Extrapolation result = {.limit = (double)NAN, .uncertainty = (double)NAN};
    if (coarse == 0 || fine == 0) {
        result.order = result.trend = coarse == fine ? 0 : fine == 0 ? (double)INFINITY : -(double)INFINITY;
        return result;
    }
    const Triple triple = {log(h[1] / h[2]), log(h[0] / h[1]), log(fabs(coarse)) - log(fabs(fine))};
    result.alternates = (coarse < 0) != (fine < 0);
    result.order = result.trend = solve(result.alternates ? alternating_misfit : monotone_misfit, &triple);
    if (result.alternates && result.trend < 0) {
        const double mirrored = solve(mirrored_misfit, &triple); // there may be none, if r32 >= r21^2
        result.order = mirrored > 0 ? mirrored : -result.trend;
    }
    if (result.order > 0) {
        const double remainder = fine / expm1(result.order * triple.fine);
        result.limit = value[2] + remainder;
        result.uncertainty = SAFETY_FACTOR * fabs(remainder);
    }
    return result;
}

double halving_factor(double h, double finer, double order)
{
    return h == 2 * finer ? 1 : expm1(-order * M_LN2) / expm1(order * log(finer / h));
}

// The median of the triples, since coarse rungs may not be asymptotic and fine ones may be rounding.
double order_of_differences(const double *h, const double *difference, size_t count)
{
    double orders[MOST_FITTED];
    size_t found = 0;
    for (size_t k = 0; k + 1 < count && k < MOST_FITTED; k++) {
        const double values[] = {-fabs(difference[k]), 0, fabs(difference[k + 1])};
        if (!isfinite(values[0]) || !isfinite(values[2]))
            continue;
        const double order = richardson_extrapolate(h + k, values).trend;
        if (isfinite(order) && order >= SLOWEST_TREND)
            orders[found++] = order;
    }
    return found > 0 && 2 * found + 1 >= count ? gsl_stats_median(orders, 1, found) : 1;
}

void even_out_differences(const double *h, double order, double *difference, size_t count)
{
    for (size_t k = 0; k < count; k++)
        difference[k] *= halving_factor(h[k], h[k + 1], order);
}
