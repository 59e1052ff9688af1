#include "checks/cost/cost_curve.h"

#include "checks/order/oracle_answer.h"
#include "checks/order/order_fit.h"
#include "checks/order/run_error.h"
#include "models/models.h"
#include "models/pbd.h"

#include <omp.h>
#include <string.h>

enum { DEFAULT_FRAMES = 8, MOST_FRAMES = 4096, ORACLE_STEPS_PER_FRAME = 128 };

// A longer run averages disturbances out by itself, and is timed once.
#define LONG_RUN_WORK 1e7

// Half the step means at least this many times the work.
#define LEAST_GROWTH 1.5

Status cost_complete(const Case *setup, void *options, Error *error)
{
    CostOptions *o = options;
    const double duration = case_duration(setup);
    if (isnan(o->from))
        o->from = duration / DEFAULT_FRAMES;
    const long frames = whole_ratio(duration, o->from);
    if (frames == 0 || frames > MOST_FRAMES)
        return FAIL(error, STATUS_BAD_INPUT, "'from' must cut the run of %g into whole steps, %d at most",
                    duration, MOST_FRAMES);
    TRY(case_admits_step(setup, o->resolution, "'resolution'", error));
    const Traits traits = setup->model->traits(setup);
    if (!traits.hard_spheres || setup->particles.count == 0)
        return STATUS_OK; // the check is skipped
    if (o->oracle < 0)
        o->oracle = word_index(traits.oracle         ? traits.oracle
                               : traits.usual_oracle ? traits.usual_oracle
                                                     : "moreau",
                               ORACLE_NAMES);
    if (isnan(o->tight))
        o->tight = 1e-3 * (traits.range > 0 ? traits.range : traits.constraint_length);
    if (isnan(o->resolution) && ORACLES[o->oracle]->numerical && !ORACLES[o->oracle]->adaptive)
        o->resolution = o->from / ORACLE_STEPS_PER_FRAME;
    return answer_require_model(setup, o->oracle, error);
}

const char *cost_why_unsuited(const Trial *trial)
{
    if (case_growth(trial->setup) || pbd_is_noisy(trial->setup))
        return "the rival schemes know no growth and no noise";
    return trial->setup->model == &pbd_model ? NULL : "the schemes are for the model pbd";
}

Status cost_prepare(const Trial *trial, Result *result, Error *error)
{
    const CostOptions *o = trial->options;
    const OracleRequest request = {lround(case_duration(trial->setup) / o->from), o->resolution};
    TRY(answer_consult(trial, o->oracle, &request, error));
    const double uncertainty = trial->memo->answer.uncertainty;
    result_set_metric(result, "oracle_uncertainty", uncertainty);
    result_set_metric(result, "tight", o->tight);
    return uncertainty <= ORACLE_SHARE * o->tight ? STATUS_OK
                                                  : answer_too_unsure(uncertainty, o->tight, result, error);
}

// A dense packing has a few evaluations per particle and step, and a program of the user's may be slow.
double solver_work(const Case *setup, long steps)
{
    return 16 * (double)setup->particles.count * (double)steps;
}

// Elapsed time, since the solver may work in another process, on several cores or on a device.
static Status timed_call(const Trial *trial, const Run *run, CostPoint *point, Effort *effort, Error *error)
{
    effort->evaluations = (double)NAN;
    effort->work = solver_work(&run->setup, run->setup.steps);
    if (effort_is_spent(effort))
        return STATUS_UNSUPPORTED;
    const double before = seconds_now();
    const Status status = trial_run(trial, &run->setup, run->every, run->sink, error);
    point->cost[COST_SECONDS] = fmin(point->cost[COST_SECONDS], seconds_now() - before);
    return status;
}

// Runs on one thread, and measures that thread's time. The least time is kept, since a busy machine only adds
// to it.
static Status timed_run(const Trial *trial, CostCurve *curve, size_t k, FrameSink sink, Effort *effort,
                        Error *error)
{
    CostPoint *point = &curve->points[k];
    const Run run = {case_with_step(trial->setup, point->h), 1L << k, sink, NULL};
    if (!curve->scheme->run)
        return timed_call(trial, &run, point, effort, error);
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    const double before = thread_seconds();
    const Status status = curve->scheme->run(&curve->tuning, &run, effort, error);
    point->cost[COST_SECONDS] = fmin(point->cost[COST_SECONDS], thread_seconds() - before);
    omp_set_num_threads(threads);
    return status;
}

Status ignore_frame(void *context, const Frame *frame, Error *error)
{
    (void)context;
    (void)frame;
    (void)error;
    return STATUS_OK;
}

Status cost_curve_time_again(const Trial *trial, CostCurve *curve, Error *error)
{
    for (size_t k = 0; k < curve->count; k++)
        if (isfinite(curve->points[k].error) && curve->points[k].cost[COST_WORK] < LONG_RUN_WORK)
            TRY(timed_run(trial, curve, k, (FrameSink){ignore_frame, NULL},
                          &(Effort){.budget = (double)INFINITY}, error));
    return STATUS_OK;
}

// Adds the point at the next finer step.
static Status run_point(const Trial *trial, CostCurve *curve, double h, Effort *effort, Error *error)
{
    CostPoint *point = &curve->points[curve->count];
    *point = (CostPoint){h, .cost[COST_SECONDS] = (double)INFINITY};
    Trajectory frames = {0};
    Reading worst = {.value = (double)INFINITY};
    Status status = timed_run(trial, curve, curve->count, trajectory_sink(&frames), effort, error);
    if (status == STATUS_OK)
        status = run_error(&(ErrorMeasure){.setup = trial->setup, .norm = NORM_MAX}, &frames,
                           &trial->memo->answer.trajectory, &worst, error);
    trajectory_free(&frames);
    point->error = worst.value;
    point->cost[COST_EVALUATIONS] = effort->evaluations;
    point->cost[COST_WORK] = effort->work;
    return status == STATUS_BLEW_UP || status == STATUS_UNSUPPORTED ? STATUS_OK : status;
}

static const CostPoint *last_point(const CostCurve *curve)
{
    return &curve->points[curve->count - 1];
}

Status cost_curve_run(const Trial *trial, CostCurve *curve, double step, double budget, Error *error)
{
    const CostOptions *o = trial->options;
    for (double wasted = 0; wasted <= budget;) { // on runs that did not get to the end
        const double h = ldexp(o->from, -(int)curve->count);
        if (case_duration(trial->setup) / h > MAX_STEPS)
            return STATUS_OK;
        Effort effort = {.budget = budget};
        TRY(run_point(trial, curve, h, &effort, error));
        if (effort_is_spent(&effort))
            return STATUS_OK;
        const double reached = curve->points[curve->count++].error;
        if ((reached <= o->tight && h <= step) || (isfinite(reached) && LEAST_GROWTH * effort.work > budget))
            return STATUS_OK;
        wasted += isfinite(reached) ? 0 : effort.work;
    }
    return STATUS_OK;
}

double cost_of_error(const CostCurve *curve, Cost cost, double error)
{
    size_t first = curve->count;
    while (first > 0 && curve->points[first - 1].error <= error)
        first--;
    if (first == curve->count)
        return (double)INFINITY;
    const CostPoint *under = &curve->points[first], *over = first > 0 ? under - 1 : NULL;
    if (!over || !isfinite(over->error) || under->error == 0 || over->cost[cost] == 0 ||
        over->cost[cost] >= under->cost[cost])
        return under->cost[cost];
    const double share = log(over->error / error) / log(over->error / under->error);
    return over->cost[cost] * pow(under->cost[cost] / over->cost[cost], share);
}

CostCurveName cost_curve_name(const CostCurve *curve)
{
    const Tuning *t = &curve->tuning;
    const char *scheme = curve->scheme->name;
    CostCurveName name;
    if (t->sweeps > 0)
        FORMAT(name.text, "%s (%ld sweep%s)", scheme, t->sweeps, t->sweeps > 1 ? "s" : "");
    else if (t->stiffness > 0)
        FORMAT(name.text, "%s (stiffness %g)", scheme, t->stiffness);
    else if (t->relaxation > 0)
        FORMAT(name.text, "%s (tolerance %.2g, relaxation %g, %s)", scheme, t->tolerance, t->relaxation,
               t->warm ? "warm" : "cold");
    else
        FORMAT(name.text, "%s", scheme);
    return name;
}

// False for a curve with too few points to tell.
static bool has_stopped_falling(const CostCurve *curve)
{
    enum { TAIL = 3 };
    if (curve->count <= TAIL)
        return false;
    double h[TAIL], error[TAIL];
    for (size_t k = 0; k < TAIL; k++) {
        h[k] = curve->points[curve->count - TAIL + k].h;
        error[k] = curve->points[curve->count - TAIL + k].error;
    }
    if (!isfinite(error[0]) || !isfinite(error[1]) || !isfinite(error[2]))
        return !isfinite(error[2]);
    return order_fit(h, error, TAIL).outcome != OUTCOME_CONVERGING;
}

void cost_conclude(const Trial *trial, const CostCurve *const *curves, size_t count, Result *result)
{
    const CostOptions *o = trial->options;
    const CostCurve *stalled = NULL, *unfinished = NULL;
    for (size_t k = count; k-- > 0;)
        if (isinf(cost_of_error(curves[k], COST_WORK, o->tight)))
            *(has_stopped_falling(curves[k]) ? &stalled : &unfinished) = curves[k];
    FORMAT(result->limit, "%s %.2g", count > 1 ? "all reach" : "reaches", o->tight);
    if (stalled) {
        FORMAT(result->measured, "%s stalls at %.2g", stalled->scheme->name, last_point(stalled)->error);
        result_conclude(
            result, VERDICT_FAIL,
            "%s does not converge to the oracle '%s': its error is %.3g at h = %s, the finest step "
            "within the budget, and is not falling",
            cost_curve_name(stalled).text, ORACLE_NAMES[o->oracle], last_point(stalled)->error,
            number_step(last_point(stalled)->h).text);
    } else if (unfinished) {
        result_conclude(result, VERDICT_SKIP,
                        "%s spent its budget before it reached an error of %.3g; raise 'budget' or 'tight'",
                        cost_curve_name(unfinished).text, o->tight);
        return;
    } else if (last_point(curves[0])->cost[COST_EVALUATIONS] == 0) {
        result_conclude(result, VERDICT_SKIP,
                        "no constraint ever acts, so all schemes are the same Euler steps");
        return;
    } else {
        result_conclude(result, VERDICT_PASS, "%s within %.3g of the oracle '%s'",
                        count > 1 ? "all come" : "it comes", o->tight, ORACLE_NAMES[o->oracle]);
    }
    trial_conclude(trial, result, !stalled);
}
