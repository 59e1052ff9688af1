// Judges how errors fall along a ladder, and tells rounding from a fault.
#pragma once

#include "checks/limit.h"
#include "checks/order/asymptote.h"

// Rounding has touched a float's error if it differs from the double's by this share. A smaller share moves a
// fitted order by under 0.02.
#define TOUCHED 0.05

// The least ratio of steps that a fit spans: just under that of three rungs that halve.
// Rungs that lie closer often show an order by chance.
#define LEAST_FITTED_SPAN 3.9

typedef struct {
    size_t count;
    double h[MAX_RUNGS], error[MAX_RUNGS];
    double rounding[MAX_RUNGS]; // the most that rounding can add to each error
    double slide_rounding;      // its part that is the same in every precision
    Reading worst[MAX_RUNGS];   // where on each rung the error is largest
    // The reference's errors, which show where a float's rounding starts to matter. Without a reference, the
    // solver's own.
    const double *in_double;
    // If above 0, `rounding` is a worst case, which the errors themselves may lower as far as this.
    double least_rounding;
    double scale;       // of the motion; errors count as 0 only if `rounding` is far below it
    double uncertainty; // of the answer that the errors are measured against
    bool is_one_sided;  // an error under 0 counts as none, as a gap is no overlap
} LadderErrors;

typedef struct {
    double lowest, highest; // the limits of the order
    double nominal;         // the order that `constant` goes with
    double constant;        // errors stay under constant * h^nominal; NaN for no such limit
} Demand;

// Every model promises first order at least. Terms of higher order can cost a fit 0.2 of that.
#define LOWEST_ORDER 0.8

static inline Demand demand_of_order(double order, double tolerance, double constant)
{
    return isnan(order) ? (Demand){LOWEST_ORDER, (double)INFINITY, 1, constant}
                        : (Demand){order - tolerance, order + tolerance, order, constant};
}

// A solver's promise is met by any higher order too.
static inline Demand demand_of_promise(double order, double constant)
{
    return (Demand){fmax(LOWEST_ORDER * order, order - 0.5), (double)INFINITY, order, constant};
}

// Such as "order >= 0.8".
void demand_describe(const Demand *demand, char *text, size_t size);

// Fills in an unset tolerance, and refuses one that would have no effect.
Status demand_complete(double order, double *tolerance, double usual, Error *error);

typedef struct {
    Asymptote asymptote;
    Outcome outcome;
    size_t fitted; // the rungs above the rounding floor
    double constant;
    Verdict verdict;
    bool shared;         // the ladder may be to blame: the reference fails on it too, or there is none to ask
    bool undecided;      // it fails only for want of rungs: the order is still rising, or the errors scatter
    bool scattered;      // float errors fall fast enough, but too unevenly for a fit
    bool lacks_an_order; // it converges steadily, but a whole order too slowly
    char text[640];
} OrderVerdict;

OrderVerdict order_judge(const LadderErrors *d, const Demand *demand, const Trial *trial);

// A failure that is undecided, and shared or scattered, says nothing about the solver, so it is a skip.
Verdict order_final_verdict(const OrderVerdict *finding);

#define ORDER_METRICS                                                                                    \
    "finest_error", "rungs_fitted", "error_limit", "order", "order_low", "order_high", "error_constant", \
        "asymptotic_from"

// Fills in the result, with a table of this kind and these columns: h, the error, the local order, the floor
// flag.
void order_report(const LadderErrors *d, const Demand *demand, const OrderVerdict *finding,
                  const Trial *trial, const char *kind, const char *const *columns, Result *result);

// Says in the result that the runs were measured only against each other.
void mark_self_convergence(Result *result);
