// One ladder in double, single and compensated precision, against the same answer.
#include "checks/order/measured_ladder.h"
#include "checks/order/oracle_answer.h"
#include "checks/order/order_verdict.h"
#include "checks/order/richardson.h"

#include <string.h>

static const Parameter OPTIONS[] = {
    LADDER_OPTIONS,
    ORACLE_OPTIONS("the reference's next finer run"),
    NORM_OPTION,
    {0},
};

enum { DOUBLE, SINGLE, COMPENSATED, PRECISIONS };

typedef struct {
    size_t count;
    double h[MAX_RUNGS], error[PRECISIONS][MAX_RUNGS];
    double rounding; // what compensation cannot remove
} Errors;

// A distance is still a float, and OpenCL allows its reciprocal root 2 ulp. So are the forces and the first
// velocities, whose one rounding grows with the way that they carry a particle.
static double uncompensated_rounding(const Trial *trial, const Trajectory *run)
{
    return ROUNDOFF_SINGLE *
           fmax(4 * own_length(trial->setup, &trial->traits), farthest_move(trial->setup, run));
}

static Status measure(const Trial *trial, Solver *const solvers[PRECISIONS], Errors *errors, Error *error)
{
    const MeasuredOptions *o = trial->options;
    Ladder ladders[PRECISIONS] = {0};
    const Ladder *in_double = &ladders[DOUBLE];
    Status status = STATUS_OK;
    for (int precision = DOUBLE; precision < PRECISIONS && status == STATUS_OK; precision++) {
        Reading worst[MAX_RUNGS] = {0};
        status = ladder_run(&ladders[precision], solvers[precision], trial->setup, &o->ladder, error);
        if (status == STATUS_OK)
            status = measure_rungs(trial, &ladders[precision], in_double, false, worst, error);
        for (size_t k = 0; k < MAX_RUNGS; k++)
            errors->error[precision][k] = worst[k].value;
        if (precision != DOUBLE)
            ladder_free(&ladders[precision]);
    }
    errors->count = measured_rungs(o, in_double);
    memcpy(errors->h, in_double->h, sizeof errors->h);
    if (status == STATUS_OK && !chosen_oracle(o)) {
        const double order = order_of_differences(errors->h, errors->error[DOUBLE], errors->count);
        for (int precision = DOUBLE; precision < PRECISIONS; precision++)
            even_out_differences(errors->h, order, errors->error[precision], errors->count);
    }
    errors->rounding = uncompensated_rounding(trial, &in_double->runs[in_double->count - 1]);
    ladder_free(&ladders[DOUBLE]);
    return status;
}

static double departure(const Errors *errors, int precision, size_t k)
{
    return fabs(errors->error[precision][k] / errors->error[DOUBLE][k] - 1);
}

// How many rungs come before the first that rounding has touched.
static size_t untouched(const Errors *errors, int precision)
{
    size_t k = 0;
    while (k < errors->count && departure(errors, precision, k) <= TOUCHED)
        k++;
    return k;
}

static void conclude(const Trial *trial, const Errors *errors, Result *result)
{
    const size_t single = untouched(errors, SINGLE), compensated = untouched(errors, COMPENSATED);
    double worst = 0;
    for (size_t k = 0; k < errors->count; k++)
        worst = worst_of(worst, departure(errors, COMPENSATED, k));
    result_set_metric(result, "ratio", worst / TOUCHED);
    if (errors->count > 1)
        result_set_metric(result, "order",
                          order_fit(errors->h, errors->error[COMPENSATED], errors->count).order);
    result_set_metric(result, "self_convergence", !chosen_oracle(trial->options));
    FORMAT(result->measured, "%.2g%% from double", 100 * worst);
    FORMAT(result->limit, "%g%%", 100 * TOUCHED);
    if (compensated < errors->count)
        result_conclude(result, VERDICT_FAIL,
                        "at h = %s the compensated error is %.3g, against %.3g in double",
                        number_step(errors->h[compensated]).text, errors->error[COMPENSATED][compensated],
                        errors->error[DOUBLE][compensated]);
    else
        result_conclude(result, VERDICT_PASS,
                        "the compensated error is within %.2g%% of the double one down to h = %s",
                        100 * worst, number_step(errors->h[errors->count - 1]).text);
    if (single < errors->count) {
        result_set_metric(result, "single_floor", errors->h[single]);
        result_add_reason(result, ". In plain single precision, rounding sets in at h = %s",
                          number_step(errors->h[single]).text);
    }
    trial_conclude(trial, result, compensated == errors->count);
    if (compensated == errors->count && single == errors->count)
        trial_withhold(trial, result,
                       "single precision does as well at these steps, so they cannot show whether "
                       "compensation works; give a smaller 'to'");
}

// Declines a rung whose error is too small to be measured to within TOUCHED.
static Status require_measurable(const Trial *trial, const Errors *errors, size_t k, Result *result,
                                 Error *error)
{
    const double in_double = errors->error[DOUBLE][k], error_bound = trial->memo->answer.uncertainty;
    if (!(error_bound <= ORACLE_SHARE * in_double))
        return answer_too_unsure(error_bound, in_double, result, error);
    if (!(TOUCHED * in_double > errors->rounding))
        return FAIL(error, STATUS_UNSUPPORTED,
                    "at h = %s the error in double is only %.2g, too small to measure with floats; give a "
                    "larger 'to'",
                    number_step(errors->h[k]).text, in_double);
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    static const char *const COLUMNS[] = {"h", "double", "single", "compensated", NULL};
    Solver *own = trial->solver, *other;
    TRY(own->other_precision(own, &other, error));
    Errors errors;
    TRY(measure(
        trial, (Solver *[]){trial->reference, own->compensated ? other : own, own->compensated ? own : other},
        &errors, error));
    table_start(&result->series, "precision", COLUMNS);
    for (size_t k = 0; k < errors.count; k++) {
        const Status status = require_measurable(trial, &errors, k, result, error);
        if (status != STATUS_OK && untouched(&errors, COMPENSATED) >= k)
            return status;
        if (status != STATUS_OK) { // a coarser rung has failed already
            errors.count = k;
            *result->outcome = '\0';
            break;
        }
        table_add_row(&result->series, (double[]){errors.h[k], errors.error[DOUBLE][k],
                                                  errors.error[SINGLE][k], errors.error[COMPENSATED][k]});
    }
    conclude(trial, &errors, result);
    return STATUS_OK;
}

const Check precision_check = {
    .name = "precision",
    .summary = "compensated kernels follow the double error below the floor of single",
    .options = OPTIONS,
    .options_size = sizeof(MeasuredOptions),
    .metrics = METRICS("ratio", "order", "self_convergence", "single_floor"),
    .judge = judge,
    .needs = CAN_SWITCH_PRECISION,
    .needs_of_reference = CAN_STEP,
    .compares_with_reference = true,
    .complete = measured_ladder_complete,
    .uses_ladder = true,
    .load = ladder_load,
};
