// Judges how errors fall along a ladder, and tells rounding from a fault.
#pragma once

#include "checks/gate.h"
#include "checks/order.h"

// A float error this far from the double one is touched by rounding. Less moves a fitted order by under 0.02.
#define TOUCHED 0.05

typedef struct {
    size_t count;
    const double *h;
    double error[MAX_RUNGS];
    double rounding[MAX_RUNGS]; // the most that rounding can add to each error
    Reading worst[MAX_RUNGS];   // where on each rung the error is largest
    const double *in_double; // the reference's errors, which show where a float's rounding starts to matter
    double scale;            // of the motion, which `rounding` is small against, or not
} Descent;

typedef struct {
    double lowest, highest; // the order's gate
    double nominal;         // the order that `constant` goes with
    double constant;        // errors stay under constant * h^nominal; NaN for no such limit
} Demand;

// With an order of NaN, any from 0.5 up.
static inline Demand demand_of_order(double order, double tolerance, double constant)
{
    return isnan(order) ? (Demand){0.5, (double)INFINITY, 1, constant}
                        : (Demand){order - tolerance, order + tolerance, order, constant};
}

// Fills in an unset tolerance, and refuses one that would have no effect.
Status demand_complete(double order, double *tolerance, double usual, Error *error);

typedef struct {
    OrderFit fit;
    Outcome outcome;
    size_t fitted; // the rungs above the rounding floor
    double constant;
    Verdict verdict;
    char text[512];
} DescentFinding;

DescentFinding descent_judge(const Descent *descent, const Demand *demand, const Trial *trial);

// Whether the reference's own errors on this ladder meet the demand.
bool descent_holds_in_double(const Descent *descent, const Demand *demand, const Trial *trial);

// Fills in the result, with a table of this kind and these columns: h, the error, the local order, the floor
// flag.
void descent_report(const Descent *descent, const Demand *demand, const DescentFinding *finding,
                    const Trial *trial, const char *kind, const char *const *columns, Result *result);

// Says in the result that the runs were measured only against each other.
void mark_self_convergence(Result *result);
