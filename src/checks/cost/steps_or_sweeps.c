// Whether PBD's sweeps are better spent on more steps, or on more sweeps in each.
#include "checks/cost/cost_curve.h"
#include "models/models.h"

typedef struct {
    CostOptions cost;
    long sweeps;
} Options;

static const Parameter OPTIONS[] = {
    COST_OPTIONS,
    {PARAMETER(Options, sweeps, INTEGER), "64", "the most sweeps per step: a power of two, up to 1024",
     POSITIVE},
    {0},
};

// Curve k takes 2^k sweeps per step.
enum { MOST_CURVES = 11 };

static Status complete(const Case *setup, void *values, Error *error)
{
    Options *o = values;
    if (o->sweeps < 2 || o->sweeps >> MOST_CURVES != 0 || (o->sweeps & (o->sweeps - 1)) != 0)
        return FAIL(error, STATUS_BAD_INPUT, "'sweeps' must be a power of two from 2 to %d, not %ld",
                    1 << (MOST_CURVES - 1), o->sweeps);
    return cost_complete(setup, &o->cost, error);
}

// Every curve goes on to as many sweeps in all as the first one needed, so that they meet at equal cost.
static Status run_curves(const Trial *trial, CostCurve *curves, int count, Error *error)
{
    const CostOptions *o = trial->options;
    for (int k = 0; k < count; k++) {
        const double step = k == 0 ? o->from : ldexp(o->from, k + 1 - (int)curves[0].count);
        curves[k] = (CostCurve){trial->setup->model == &xpbd_model ? &XPBD_SCHEME : &SCHEMES[SCHEME_PBD],
                                .tuning = {.sweeps = 1L << k}};
        TRY(cost_curve_run(trial, &curves[k], step, o->budget, error));
    }
    for (int turn = 0; turn < EXTRA_TIMINGS * count; turn++)
        TRY(cost_curve_time_again(trial, &curves[turn % count], error));
    return STATUS_OK;
}

static void tabulate(const Trial *trial, const CostCurve *curves, int count, Table *table)
{
    static const char *const COLUMNS[] = {"sweeps",  "h",           "all_sweeps", "error",
                                          "seconds", "evaluations", NULL};
    table_start(table, "steps-or-sweeps", COLUMNS);
    for (const CostCurve *curve = curves; curve < curves + count; curve++) {
        const double sweeps = (double)curve->tuning.sweeps;
        for (const CostPoint *point = curve->points; point < curve->points + curve->count; point++)
            table_add_row(table,
                          (double[]){sweeps, point->h,
                                     sweeps * (double)case_with_step(trial->setup, point->h).steps,
                                     point->error, point->cost[COST_SECONDS], point->cost[COST_EVALUATIONS]});
    }
}

// Sets what the tight error costs with each number of sweeps, over its cost with one. Returns the cheapest.
static const CostCurve *compare_costs(const CostCurve *curves, int count, Cost cost, double tight,
                                      const char *word, Result *result)
{
    const CostCurve *best = curves;
    const double with_one = cost_of_error(curves, cost, tight);
    char name[sizeof result->metrics[0].name];
    for (const CostCurve *curve = curves + 1; curve < curves + count; curve++) {
        const double own = cost_of_error(curve, cost, tight);
        FORMAT(name, "%s_with_%ld", word, curve->tuning.sweeps);
        if (isfinite(own) && isfinite(with_one) && with_one > 0)
            result_set_metric(result, name, own / with_one);
        best = own < cost_of_error(best, cost, tight) ? curve : best;
    }
    FORMAT(name, "best_by_%s", word);
    if (isfinite(cost_of_error(best, cost, tight)))
        result_set_metric(result, name, (double)best->tuning.sweeps);
    return best;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const CostOptions *o = trial->options;
    const int count = ilogb((double)((const Options *)o)->sweeps) + 1;
    CostCurve curves[MOST_CURVES] = {0};
    TRY(cost_prepare(trial, result, error));
    TRY(run_curves(trial, curves, count, error));
    tabulate(trial, curves, count, &result->series);
    compare_costs(curves, count, COST_SECONDS, o->tight, "time", result);
    const CostCurve *best = compare_costs(curves, count, COST_EVALUATIONS, o->tight, "count", result),
                    *all[MOST_CURVES];
    const double fewest = cost_of_error(best, COST_EVALUATIONS, o->tight);
    for (int k = 0; k < count; k++)
        all[k] = &curves[k];
    if (isfinite(fewest))
        FORMAT(result->measured, "best sweeps per step: %ld", best->tuning.sweeps);
    cost_conclude(trial, all, (size_t)count, result);
    if (isfinite(fewest))
        result_add_reason(result,
                          ". The fewest constraint evaluations for that accuracy, %.2g, are those of %s",
                          fewest, cost_curve_name(best).text);
    return STATUS_OK;
}

static const char *why_unsuited(const Trial *trial)
{
    return trial->setup->model == &xpbd_model ? trial->traits.why_another_limit : cost_why_unsuited(trial);
}

const Check steps_or_sweeps_check = {
    .name = "steps-or-sweeps",
    .summary = "PBD or XPBD reaches the oracle with any number of sweeps per step, and at what cost",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(COST_METRICS, "@(count|time)_with_+([0-9])", "best_by_count", "best_by_time"),
    .judge = judge,
    .needs = CAN_RUN_SCHEMES,
    .why_unsuited = why_unsuited,
    .complete = complete,
};
