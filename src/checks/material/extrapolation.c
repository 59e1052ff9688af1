#include "checks/material/extrapolation.h"

#include <gsl/gsl_poly.h>
#include <math.h>

// A limit is wrong for sure if it is off by this many times its uncertainty more than is allowed.
#define MARGIN 4

// The polynomial in h through the finest `count` values, at h = 0. That suits a scheme of any whole order.
static double extrapolate(const Sequence *s, size_t count)
{
    static const double H[FEWEST_VALUES] = {8, 4, 2, 1};
    const double *h = H + FEWEST_VALUES - count;
    double differences[FEWEST_VALUES];
    gsl_poly_dd_init(differences, h, s->value + s->count - count, count);
    return gsl_poly_dd_eval(differences, h, count, 0);
}

// No value is near the one asked for, and the last is not much nearer than any other.
static bool stays_away(const Sequence *s)
{
    const double last = fabs(s->value[s->count - 1] - s->asked);
    bool stays = true;
    for (size_t k = 0; k < s->count; k++)
        stays &= !(fabs(s->value[k] - s->asked) <= s->allowed);
    return stays && !(last < fabs(s->value[s->count - FEWEST_VALUES] - s->asked) / 2);
}

Tendency tendency_of(const Sequence *s)
{
    const double finest = s->value[s->count - 1], before = s->value[s->count - 2];
    if (!isfinite(finest))
        return (Tendency){VERDICT_FAIL, finest, false};
    const double limit = extrapolate(s, FEWEST_VALUES), off = fabs(limit - s->asked),
                 uncertainty = fabs(limit - extrapolate(s, FEWEST_VALUES - 1));
    if (off + uncertainty <= s->allowed)
        return (Tendency){VERDICT_PASS, limit, true};
    // Extrapolation magnifies rounding, and values that have arrived need none.
    if (fabs(finest - s->asked) + fabs(finest - before) <= s->allowed)
        return (Tendency){VERDICT_PASS, finest, true};
    const bool settles = fabs(finest - before) <= fabs(before - s->value[s->count - 3]) + s->allowed;
    if (settles && off > s->allowed + MARGIN * uncertainty && off >= fabs(finest - s->asked) / 2)
        return (Tendency){VERDICT_FAIL, limit, true};
    return (Tendency){s->count == MOST_VALUES && stays_away(s) ? VERDICT_FAIL : VERDICT_SKIP, finest, false};
}
