#include "checks/cost/start_up.h"

#include <gsl/gsl_sort_double.h>

enum { START_UP_TIMINGS = 5, LONGER_BY = 4 };

double net_seconds(double seconds, double steps, double frames, double start_up, double least_net)
{
    return steps > frames && seconds - start_up > least_net ? (seconds - start_up) * steps / (steps - frames)
                                                            : (double)NAN;
}

typedef struct {
    const Trial *trial;
    long frames;
    double start_up, least_net;
} Clock;

static Status time_call(const Clock *clock, double h, long steps, double *seconds, Error *error)
{
    Case setup = case_with_step(clock->trial->setup, h);
    setup.steps = steps;
    const double before = seconds_now();
    const Status status =
        trial_run(clock->trial, &setup, steps / clock->frames, (FrameSink){ignore_frame, NULL}, error);
    *seconds = seconds_now() - before;
    return status;
}

// The shortest call that writes as many frames as the others. Its steps are the finest, which are the
// easiest.
static Status time_start_up(Clock *clock, double h, Error *error)
{
    double times[START_UP_TIMINGS];
    for (size_t k = 0; k < START_UP_TIMINGS; k++)
        TRY(time_call(clock, h, clock->frames, &times[k], error));
    gsl_sort(times, 1, START_UP_TIMINGS);
    clock->start_up = times[0];
    clock->least_net = fmax(times[0] / 2, 4 * (times[START_UP_TIMINGS / 2] - times[0]));
    return STATUS_OK;
}

// Finer runs, only for their time. They stay off the curve, so that no time decides a verdict.
static Status time_longer_runs(const Clock *clock, double h, double *per_step, Error *error)
{
    const Case *setup = clock->trial->setup;
    const double budget = ((const CostOptions *)clock->trial->options)->budget;
    for (long steps = lround(case_duration(setup) / h); isnan(*per_step);) {
        steps *= LONGER_BY;
        h /= LONGER_BY;
        if (steps > MAX_STEPS || solver_work(setup, steps) > budget)
            return STATUS_OK;
        double least = (double)INFINITY;
        for (int turn = 0; turn <= EXTRA_TIMINGS; turn++) {
            double seconds;
            TRY(time_call(clock, h, steps, &seconds, error));
            least = fmin(least, seconds);
        }
        *per_step =
            net_seconds(least, (double)steps, (double)clock->frames, clock->start_up, clock->least_net) /
            (double)steps;
    }
    return STATUS_OK;
}

Status cost_curve_subtract_start_up(const Trial *trial, CostCurve *curve, double *start_up, Error *error)
{
    const double duration = case_duration(trial->setup), finest = curve->points[curve->count - 1].h;
    Clock clock = {trial, .frames = lround(duration / curve->points[0].h)};
    Status status = time_start_up(&clock, finest, error);
    double per_step = (double)NAN;
    // From the finest, since a coarser run than one that was too short is no better.
    bool too_short = status != STATUS_OK;
    for (CostPoint *point = curve->points + curve->count; point-- > curve->points;) {
        const double steps = round(duration / point->h);
        const double net = net_seconds(point->cost[COST_SECONDS], steps, (double)clock.frames, clock.start_up,
                                       clock.least_net);
        too_short = too_short || isnan(net) || !isfinite(point->error);
        point->is_scaled = too_short;
        point->cost[COST_SECONDS] = net;
        per_step = too_short ? per_step : net / steps;
    }
    if (status == STATUS_OK)
        status = time_longer_runs(&clock, finest, &per_step, error);
    for (CostPoint *point = curve->points; point < curve->points + curve->count; point++)
        if (point->is_scaled)
            point->cost[COST_SECONDS] = per_step * round(duration / point->h);
    *start_up = clock.start_up;
    return status == STATUS_BLEW_UP ? STATUS_OK : status;
}
