#include "checks/order/asymptote.h"

#include "checks/order/richardson.h"

#include <math.h>

// Orders that differ by no more than this, or by this share if they are over 1, are the same order.
#define SAME_ORDER 0.1

// Scatter seldom keeps this many orders in a row rising, or falling.
enum { ORDERS_OF_A_TREND = 4 };

// Of the finest error. A smaller constant cannot be told from the terms of higher order, or from scatter.
#define LEAST_SHARE 0.02
#define LEAST_SHARE_IN_SCATTER 0.6

static bool follows_one_order(const double *h, const double *error, size_t count)
{
    double least = (double)INFINITY, most = -(double)INFINITY;
    for (size_t k = 1; k < count; k++) {
        least = fmin(least, local_order(h, error, k));
        most = fmax(most, local_order(h, error, k));
    }
    // Two orders agree by chance more often than several do.
    return most - least <= (count > 3 ? 2 : 0.5) * SAME_ORDER * fmax(1, least);
}

// 1 if the finest orders rise steadily, -1 if they fall, else 0.
static int trend_of_orders(const double *h, const double *error, size_t count)
{
    bool rising = true, falling = true;
    for (size_t k = count - 1; k >= 2 && k + ORDERS_OF_A_TREND > count; k--) {
        const double change = local_order(h, error, k) - local_order(h, error, k - 1);
        rising &= change > 0;
        falling &= change < 0;
    }
    return rising - falling;
}

// A smooth error's orders turn once at most, from where it starts to fall. Those of one that depends on the
// phase of an impact turn often.
static bool is_scattered(const double *h, const double *error, size_t count)
{
    int turns = 0;
    double last = 0;
    for (size_t k = count - 1; k >= 2; k--) {
        const double coarser = local_order(h, error, k - 1), change = local_order(h, error, k) - coarser;
        if (coarser <= -SLOWEST_TREND)
            break;
        if (fabs(change) < SAME_ORDER / 10)
            continue;
        turns += change * last < 0;
        last = change;
    }
    return turns >= 2;
}

// The range does not depend on the order that is hoped for. Errors that scatter are all fitted, since any
// three of them could show any order.
static size_t first_asymptotic_rung(const double *h, const double *error, size_t count, bool scattered,
                                    double least_span)
{
    size_t first = count;
    for (size_t k = count - 2 - scattered; k-- > 0;)
        if (follows_one_order(h + k, error + k, count - k))
            first = k;
    const int trend = scattered ? 0 : trend_of_orders(h, error, count);
    if (first == count)
        first = trend < 0 || (trend > 0 && local_order(h, error, count - 2) >= SLOWEST_TREND) ? count - 3 : 0;
    while (first > 0 && h[first] < least_span * h[count - 1])
        first--;
    // More rungs give the steadier fit, so none is dropped that hardly bends it.
    const double tail = order_fit(h + first, error + first, count - first).order;
    return fabs(order_fit(h, error, count).order - tail) <= SAME_ORDER ? 0 : first;
}

// Extrapolation from rungs that lie close together would mostly magnify their last digits. Picks the finest
// rung and up to four more, each at least `ratio` coarser, and returns the place of the coarsest.
static size_t pick_rungs(const double *h, const double *error, size_t count, double ratio, double picked_h[5],
                         double picked_error[5])
{
    size_t first = 5;
    for (size_t k = count; k-- > 0 && first > 0;) {
        if (first < 5 && h[k] < ratio * picked_h[first])
            continue;
        picked_h[--first] = h[k];
        picked_error[first] = error[k];
    }
    return first;
}

// Of the three finest triples of rungs, finest last. NaN where a triple has no limit, or is missing.
typedef struct {
    size_t count;
    double limits[3], orders[3];
    double shares[3];  // of each limit in its finest error
    double last_ratio; // of the two finest steps, over the mean ratio of the four finest
} Triples;

static Triples extrapolate(const double *h, const double *error, size_t count)
{
    static const double RATIOS[] = {1.9, 1.4, 1};
    double picked_h[5], picked_error[5];
    size_t first = 5;
    for (size_t k = 0; k < 3 && first > 1; k++)
        first = pick_rungs(h, error, count, RATIOS[k], picked_h, picked_error);
    Triples triples = {.count = 3 - first, .last_ratio = 1};
    if (first <= 1)
        triples.last_ratio = picked_h[3] / picked_h[4] / cbrt(picked_h[1] / picked_h[4]);
    for (size_t k = 0; k < 3; k++) {
        triples.limits[k] = triples.orders[k] = triples.shares[k] = (double)NAN;
        if (k < first)
            continue;
        const Extrapolation triple = richardson_extrapolate(picked_h + k, picked_error + k);
        if (triple.alternates || !(triple.trend >= SLOWEST_TREND))
            continue;
        triples.limits[k] = triple.limit;
        triples.orders[k] = triple.trend;
        triples.shares[k] = triple.limit / picked_error[k + 2];
    }
    return triples;
}

// With an error of c + a h^p + b h^q, each triple extrapolates to c plus a term in h^q. So the limits stay
// put if there is a constant, and fall with h if there is none. The smaller the constant, the better they
// must agree, since scatter could otherwise pass for one.
static double constant_of(const Triples *t, double finest, double least)
{
    const double limit = t->limits[2], allowed = fabs(limit) * fmin(1.0 / 3, fabs(limit) / finest);
    const double late = limit - t->limits[1], early = t->count > 2 ? t->limits[1] - t->limits[0] : 8 * late;
    const double same = SAME_ORDER * fmax(1, t->orders[2]);
    const bool settles = t->count > 2 && early / late >= 2;
    if (!(fabs(t->orders[2] - t->orders[1]) <= same) ||
        (t->count > 2 && !(fabs(t->orders[1] - t->orders[0]) <= 2 * same)))
        return (double)NAN;
    if (!(fabs(late) <= allowed && (settles || fabs(early) <= 4 * allowed) && fabs(limit) > least))
        return (double)NAN;
    return settles ? limit + late * late / (early - late) : limit;
}

// Terms of higher order give a limit too, but one whose share of the error shrinks with h. A long last
// stride raises that share by itself, since it lowers the error more than the limit.
static bool suggests_a_constant(const Triples *t, double resolution)
{
    const double share = t->shares[2], order = t->orders[2];
    if (!(fabs(t->limits[2]) > resolution) ||
        fabs(share) < 1.2 * fabs(t->shares[1]) * pow(t->last_ratio, order))
        return false;
    // Such terms also move the order of the differences, which a constant leaves as it is.
    const bool is_whole = order >= 0.5 && fabs(order - round(order)) <= SAME_ORDER / 5;
    const bool is_steady = fabs(order - t->orders[1]) <= SAME_ORDER;
    return share > 0.3 || (fabs(share) > 0.1 && (is_whole || is_steady));
}

// An error that tends to a constant of the other sign dips through zero on its way there. The rungs before
// the dip show that constant, and those after it do not fall far under it. `dips` is set if they also
// leave the order, which confirms it.
static double constant_past_a_dip(const double *h, const double *error, size_t count, double resolution,
                                  bool *dips)
{
    const double finest = fmax(error[count - 1], error[count - 2]);
    for (size_t end = count - 1; end >= 5 && end + 6 > count; end--) {
        const Triples triples = extrapolate(h, error, end);
        const double limit =
            constant_of(&triples, error[end - 1], fmax(LEAST_SHARE * error[end - 1], resolution));
        if (!(limit < 0 && finest >= -limit / 4) || is_scattered(h, error, end))
            continue;
        for (size_t k = end; k < count; k++)
            *dips |= fabs(local_order(h, error, k) - triples.orders[2]) > triples.orders[2] / 2;
        return -limit;
    }
    return (double)NAN;
}

// Scattered errors converge if their upper envelope does: a rung may be better than its order by chance.
static OrderFit fit_envelope(const double *h, const double *error, size_t count)
{
    double envelope[MOST_FITTED];
    for (size_t k = count; k-- > 0;)
        envelope[k] = k + 1 < count ? fmax(error[k], envelope[k + 1]) : error[k];
    return order_fit(h, envelope, count);
}

Asymptote asymptote_of(const double *h, const double *error, size_t count, double resolution,
                       double least_span, bool is_noisy)
{
    const bool scattered = is_scattered(h, error, count);
    const size_t first = first_asymptotic_rung(h, error, count, scattered || is_noisy, least_span),
                 last = count - 1;
    const int trend = trend_of_orders(h, error, count);
    Asymptote a = {first, order_fit(h + first, error + first, count - first), .slowest = (double)INFINITY};
    if (a.fit.swings) {
        const OrderFit envelope = fit_envelope(h + first, error + first, count - first);
        if (envelope.low > 2 * SLOWEST_TREND)
            a.fit = (OrderFit){envelope.order, envelope.low, envelope.high, envelope.outcome, true};
    }
    for (size_t k = first + 1; k < count; k++)
        a.slowest = fmin(a.slowest, local_order(h, error, k));
    // An order that has settled may still creep up in its last digits.
    a.rises = trend > 0 && local_order(h, error, last) - local_order(h, error, last - 1) > SAME_ORDER / 10;
    const Triples triples = extrapolate(h, error, count);
    const double least = (scattered ? LEAST_SHARE_IN_SCATTER : LEAST_SHARE) * error[last];
    a.limit = fabs(constant_of(&triples, error[last], fmax(least, resolution)));
    // Two triples can agree by chance.
    bool is_doubtful = triples.count < 3 && a.limit < error[last] / 2;
    if (isnan(a.limit) || is_doubtful) {
        bool dips = false;
        const double past = constant_past_a_dip(h, error, count, resolution, &dips);
        a.limit = dips ? past : (double)NAN;
        is_doubtful |= !isnan(past);
    }
    const bool is_flat = fabs(local_order(h, error, last)) < SAME_ORDER / 2;
    if (isnan(a.limit) && is_flat && a.fit.outcome == OUTCOME_STALLED)
        a.limit = error[last];
    if (!isnan(a.limit))
        a.fit.outcome = OUTCOME_STALLED;
    a.flattens = is_doubtful || ((trend < 0 || !scattered) && suggests_a_constant(&triples, resolution));
    return a;
}
