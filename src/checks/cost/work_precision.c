// What accuracy costs with PBD and with each of its rivals, tuned.
#include "checks/cost/start_up.h"

typedef struct {
    CostOptions cost;
    double loose;
} Options;

static const Parameter OPTIONS[] = {
    COST_OPTIONS,
    {PARAMETER(Options, loose, NUMBER), NULL,
     "a larger error at which costs are compared too (10 times tight if unset)", POSITIVE},
    {0},
};

static Status complete(const Case *setup, void *values, Error *error)
{
    Options *o = values;
    TRY(cost_complete(setup, &o->cost, error));
    if (isnan(o->loose))
        o->loose = 10 * o->cost.tight;
    if (o->loose < o->cost.tight)
        return FAIL(error, STATUS_BAD_INPUT, "'loose' (%g) must not be under 'tight' (%g)", o->loose,
                    o->cost.tight);
    return STATUS_OK;
}

// A tuning is dropped once a run takes this many times the work with which another met the tight error. The
// step halves, which accounts for 2; the rest allows for work being a rough measure of time.
#define OUT_OF_THE_RUNNING 4

// All the tunings of one scheme.
typedef struct {
    CostCurve tuned[MOST_TUNINGS], untuned;
    size_t count;
} SchemeCurves;

static Status run_tunings(const Trial *trial, const Scheme *scheme, SchemeCurves *tuned, Error *error)
{
    const CostOptions *o = trial->options;
    Tuning tunings[MOST_TUNINGS];
    tuned->count = scheme->tunings(tunings);
    double budget = o->budget;
    for (size_t k = 0; k < tuned->count; k++) {
        CostCurve *curve = &tuned->tuned[k];
        *curve = (CostCurve){scheme, .tuning = tunings[k]};
        TRY(cost_curve_run(trial, curve, o->from, budget, error));
        budget = fmin(budget, OUT_OF_THE_RUNNING * cost_of_error(curve, COST_WORK, o->tight));
    }
    if (!scheme->untuned)
        return STATUS_OK;
    tuned->untuned = (CostCurve){scheme, .tuning = *scheme->untuned};
    return cost_curve_run(trial, &tuned->untuned, o->from, o->budget, error);
}

static double last_error(const CostCurve *curve)
{
    return curve->count > 0 ? curve->points[curve->count - 1].error : (double)INFINITY;
}

// The cheapest at this error or, if none reaches it, the nearest.
static const CostCurve *best_of(const SchemeCurves *tuned, Cost cost, double error)
{
    const CostCurve *best = tuned->tuned;
    for (const CostCurve *curve = best + 1; curve < tuned->tuned + tuned->count; curve++) {
        const double own = cost_of_error(curve, cost, error), least = cost_of_error(best, cost, error);
        if (own < least || (isinf(least) && last_error(curve) < last_error(best)))
            best = curve;
    }
    return best;
}

static Status time_best_curves(const Trial *trial, SchemeCurves *tuned, Error *error)
{
    const Options *o = trial->options;
    const CostCurve *loose = best_of(tuned, COST_SECONDS, o->loose),
                    *tight = best_of(tuned, COST_SECONDS, o->cost.tight),
                    *fewest = best_of(tuned, COST_WORK, o->cost.tight);
    for (CostCurve *curve = tuned->tuned; curve < tuned->tuned + tuned->count; curve++)
        if (curve == loose || curve == tight || curve == fewest)
            TRY(cost_curve_time_again(trial, curve, error));
    return cost_curve_time_again(trial, &tuned->untuned, error);
}

static Status run_schemes(const Trial *trial, const Scheme *schemes, SchemeCurves *all_tuned, Error *error)
{
    for (size_t k = 0; k < SCHEME_COUNT; k++)
        TRY(run_tunings(trial, &schemes[k], &all_tuned[k], error));
    for (int turn = 0; turn < EXTRA_TIMINGS * SCHEME_COUNT; turn++)
        TRY(time_best_curves(trial, &all_tuned[turn % SCHEME_COUNT], error));
    return STATUS_OK;
}

static double unless_unused(double setting)
{
    return setting > 0 ? setting : (double)NAN;
}

// `by_time` and `by_count` say at which of the two errors a tuning is its scheme's cheapest.
static const char *const COLUMNS[] = {"scheme:pbd,pngs,pgs,penalty,moreau,own",
                                      "tuned",
                                      "by_time:no,loose,tight,both",
                                      "by_count:no,loose,tight,both",
                                      "tolerance",
                                      "relaxation",
                                      "warm",
                                      "stiffness",
                                      "h",
                                      "error",
                                      "seconds",
                                      "evaluations",
                                      "scaled",
                                      NULL};
_Static_assert(SCHEME_COUNT == 5, "the column `scheme` names each");

static void add_rows(const Options *o, const SchemeCurves *tuned, size_t scheme, const CostCurve *curve,
                     Table *table)
{
    const Tuning *t = &curve->tuning;
    double best[2];
    for (Cost cost = COST_EVALUATIONS; cost <= COST_SECONDS; cost++)
        best[cost] =
            (curve == best_of(tuned, cost, o->loose)) + 2 * (curve == best_of(tuned, cost, o->cost.tight));
    for (const CostPoint *point = curve->points; point < curve->points + curve->count; point++)
        table_add_row(
            table, (double[]){(double)scheme, curve != &tuned->untuned, best[COST_SECONDS],
                              best[COST_EVALUATIONS], unless_unused(t->tolerance),
                              unless_unused(t->relaxation), t->tolerance > 0 ? (double)t->warm : (double)NAN,
                              unless_unused(t->stiffness), point->h, point->error, point->cost[COST_SECONDS],
                              point->cost[COST_EVALUATIONS], point->is_scaled});
}

static void tabulate(const Options *o, const SchemeCurves *all_tuned, Table *table)
{
    table_start(table, "work-precision", COLUMNS);
    for (size_t scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        const SchemeCurves *tuned = &all_tuned[scheme];
        for (size_t k = 0; k < tuned->count; k++)
            add_rows(o, tuned, scheme, &tuned->tuned[k], table);
        add_rows(o, tuned, scheme, &tuned->untuned, table);
    }
}

static double least_cost(const SchemeCurves *tuned, Cost cost, double error)
{
    return cost_of_error(best_of(tuned, cost, error), cost, error);
}

// A speed-up is the rival's cost over PBD's. There is none if either falls short, or if nothing ever touches.
static void set_speedup(Result *result, const char *rival, const char *suffix, double theirs, double ours)
{
    char name[sizeof result->metrics[0].name];
    FORMAT(name, "%s_%s", rival, suffix);
    if (isfinite(theirs) && isfinite(ours) && ours > 0)
        result_set_metric(result, name, theirs / ours);
}

static void set_speedups(const SchemeCurves *all_tuned, Cost cost, double error, const char *suffix,
                         Result *result)
{
    const double ours = least_cost(&all_tuned[SCHEME_PBD], cost, error);
    for (const SchemeCurves *tuned = &all_tuned[SCHEME_PBD + 1]; tuned < all_tuned + SCHEME_COUNT; tuned++) {
        const char *name = tuned->tuned[0].scheme->name;
        char untuned[24];
        FORMAT(untuned, "untuned_%s", name);
        set_speedup(result, name, suffix, least_cost(tuned, cost, error), ours);
        set_speedup(result, untuned, suffix, cost_of_error(&tuned->untuned, cost, error), ours);
    }
}

// Only counts go into the verdict and its words, so they are the same in every run.
static void conclude(const Trial *trial, const SchemeCurves *all_tuned, Result *result)
{
    const CostOptions *o = trial->options;
    const CostCurve *best[SCHEME_COUNT], *winner = NULL;
    double counts[SCHEME_COUNT], fewest = (double)INFINITY;
    for (size_t k = 0; k < SCHEME_COUNT; k++) {
        best[k] = best_of(&all_tuned[k], COST_EVALUATIONS, o->tight);
        counts[k] = cost_of_error(best[k], COST_EVALUATIONS, o->tight);
        winner = counts[k] < fewest ? best[k] : winner;
        fewest = fmin(fewest, counts[k]);
    }
    if (winner)
        FORMAT(result->measured, "fewest evaluations: %s", winner->scheme->name);
    cost_conclude(trial, best, SCHEME_COUNT, result);
    const char *separator = ". Constraint evaluations for that accuracy, with the best tuning:";
    for (size_t k = 0; k < SCHEME_COUNT; k++) {
        if (isinf(counts[k]))
            continue;
        result_add_reason(result, "%s %s %.2g", separator, cost_curve_name(best[k]).text, counts[k]);
        separator = ";";
    }
}

static void set_seconds(const Options *o, const CostCurve *curve, Result *result)
{
    const double loose = cost_of_error(curve, COST_SECONDS, o->loose),
                 tight = cost_of_error(curve, COST_SECONDS, o->cost.tight);
    if (isfinite(loose))
        result_set_metric(result, "seconds_loose", loose);
    if (isfinite(tight))
        result_set_metric(result, "seconds_tight", tight);
}

Status work_precision_judge(const Trial *trial, const Scheme schemes[SCHEME_COUNT], Result *result,
                            Error *error)
{
    const Options *o = trial->options;
    TRY(cost_prepare(trial, result, error));
    result_set_metric(result, "loose", o->loose);
    Pool pool = {0};
    SchemeCurves *all_tuned = POOL_NEW(&pool, SchemeCurves, SCHEME_COUNT);
    const Status status = all_tuned ? run_schemes(trial, schemes, all_tuned, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK) {
        tabulate(o, all_tuned, &result->series);
        set_speedups(all_tuned, COST_SECONDS, o->loose, "time_loose", result);
        set_speedups(all_tuned, COST_SECONDS, o->cost.tight, "time_tight", result);
        set_speedups(all_tuned, COST_EVALUATIONS, o->loose, "count_loose", result);
        set_speedups(all_tuned, COST_EVALUATIONS, o->cost.tight, "count_tight", result);
        set_seconds(o, all_tuned[SCHEME_PBD].tuned, result);
        conclude(trial, all_tuned, result);
    }
    pool_free(&pool);
    return status;
}

// Whether the error levels off no higher than where the solver's rounding could pile up by then.
static bool may_be_rounding(const Trial *trial, const CostCurve *curve)
{
    const CostPoint *end = curve->points + curve->count, *level = curve->points;
    double least = (double)INFINITY;
    for (const CostPoint *point = curve->points; point < end; point++)
        least = fmin(least, point->error);
    while (level + 1 < end && level->error > 2 * least)
        level++;
    const double length =
        frame_length_scale(&trial->setup->box, &trial->traits, trial->memo->answer.trajectory.frames);
    return least <= case_duration(trial->setup) / level->h * rounding_unit(trial->solver) * length;
}

// The user's solver as it is: one more curve beside those of the reference's schemes.
static Status judge_solver(const Trial *trial, Result *result, Error *error)
{
    const Options *o = trial->options;
    TRY(cost_prepare(trial, result, error));
    result_set_metric(result, "loose", o->loose);
    const Scheme scheme = {.name = trial->solver->name};
    CostCurve curve = {.scheme = &scheme};
    TRY(cost_curve_run(trial, &curve, o->cost.from, o->cost.budget, error));
    for (int turn = 0; turn < EXTRA_TIMINGS; turn++)
        TRY(cost_curve_time_again(trial, &curve, error));
    double start_up = 0;
    if (curve.count > 0)
        TRY(cost_curve_subtract_start_up(trial, &curve, &start_up, error));
    table_start(&result->series, "work-precision", COLUMNS);
    const double none = (double)NAN, both = 3;
    for (const CostPoint *point = curve.points; point < curve.points + curve.count; point++)
        table_add_row(&result->series, (double[]){trial_has_own_step(trial) ? SCHEME_COUNT : SCHEME_PBD, 1,
                                                  both, both, none, none, none, none, point->h, point->error,
                                                  point->cost[COST_SECONDS], none, point->is_scaled});
    result_set_metric(result, "start_up", start_up);
    set_seconds(o, &curve, result);
    cost_conclude(trial, (const CostCurve *[]){&curve}, 1, result);
    if (result->verdict == VERDICT_FAIL && !trial_expects_fault(trial) && may_be_rounding(trial, &curve))
        trial_withhold(trial, result, "its precision may not allow the error 'tight'");
    if (!*result->measured && has_verdict(result))
        FORMAT(result->measured, "at h = %s", number_step(curve.points[curve.count - 1].h).text);
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    if (solver_can(trial->solver, CAN_RUN_SCHEMES))
        return work_precision_judge(trial, SCHEMES, result, error);
    return trial->solver->from_user
               ? judge_solver(trial, result, error)
               : FAIL(error, STATUS_NOT_OFFERED,
                      "the schemes are timed on the reference; `pbdcheck bench` times a device");
}

const Check work_precision_check = {
    .name = "work-precision",
    .summary = "PBD and four rival schemes reach the oracle, and at what cost",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS(COST_METRICS, "loose", "start_up", "seconds_loose", "seconds_tight",
                       "?(untuned_)@(pngs|pgs|penalty|moreau)_@(time|count)_@(loose|tight)"),
    .judge = judge,
    .needs = CAN_STEP,
    .why_unsuited = cost_why_unsuited,
    .complete = complete,
};
