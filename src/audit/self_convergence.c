#include "audit/self_convergence.h"

#include "checks/order/order_verdict.h"
#include "checks/order/richardson.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_RUNS = 3, MOST_RUNS = 32 };

// Steps that differ by less than this share are the same step.
#define SAME_STEP 1e-3

// Runs that are further apart than this many spacings have had different collisions.
#define HORIZON_SPACINGS 0.05

// A distance counts if it is this many times the rounding of a coordinate.
#define ABOVE_ROUNDING 5

// What terms of higher order can cost a fit.
#define ORDER_SLACK 0.2

typedef struct {
    FrameStream stream;
    RecordedFrame frame;
} Reader;

// Each run's distance from the next finer one: the largest over the times of the root mean square over the
// particles.
typedef struct {
    double distance[MOST_RUNS];
    double rounding, time;
    size_t times;
} Distances;

typedef struct {
    const Rung *rungs;
    size_t count;
    Reader *readers;
    Distances early, all; // up to the horizon, and to the end
    Scale scale;
    double start;          // the first common time, or NaN
    double first_distance; // between the runs' initial states, if they are recorded
    bool particles_differ;
} Study;

static int coarsest_first(const void *a, const void *b)
{
    const double x = ((const Rung *)a)->h, y = ((const Rung *)b)->h;
    return (x < y) - (x > y);
}

static Status advance(Reader *reader, bool *found, Error *error)
{
    const Status status = frame_stream_next(&reader->stream, &reader->frame, found, error);
    *found = *found && status == STATUS_OK;
    return status == STATUS_BLEW_UP ? STATUS_OK : status; // `jumps` has failed for it
}

// Printed times may be rounded, but never match across a step.
static bool is_behind(const Study *s, const RecordedFrame *a, const RecordedFrame *b)
{
    const double slack = a->clock_error + b->clock_error + 1e-9 * fabs(b->moment.clock);
    return a->moment.clock < b->moment.clock - fmin(slack, s->rungs[s->count - 1].h / 4);
}

static Status find_common_time(Study *s, bool *found, Error *error)
{
    for (bool moved = true; moved && *found;) {
        moved = false;
        for (size_t k = 0; k < s->count && *found; k++)
            while (*found && is_behind(s, &s->readers[k].frame, &s->readers[(k + 1) % s->count].frame)) {
                TRY(advance(&s->readers[k], found, error));
                moved = true;
            }
    }
    return STATUS_OK;
}

// NaN if the frames do not have the same particles.
static double distance_between(const Snapshot *one, const Snapshot *other)
{
    const Particles *a = &one->particles, *b = &other->particles;
    if (a->count != b->count || a->count == 0 || memcmp(a->id, b->id, a->count * sizeof *a->id) != 0)
        return (double)NAN;
    double squares = 0;
    for (size_t i = 0; i < a->count; i++)
        squares += pow(box_distance(&other->box, a->x[i], b->x[i]), 2);
    return isfinite(squares) ? sqrt(squares / (double)a->count) : (double)NAN;
}

static void include(Distances *kept, const Distances *now, size_t count)
{
    for (size_t k = 0; k < count; k++)
        kept->distance[k] = fmax(kept->distance[k], now->distance[k]);
    kept->rounding = fmax(kept->rounding, now->rounding);
    kept->time = now->time;
    kept->times++;
}

static void measure(Study *s)
{
    const RecordedFrame *finest = &s->readers[s->count - 1].frame;
    const bool is_first = isnan(s->start);
    if (is_first) {
        s->start = finest->moment.clock;
        s->scale = scale_of(&finest->snapshot);
    }
    const double steps = (finest->moment.clock - s->start) / s->rungs[s->count - 1].h;
    Distances now = {.time = finest->moment.clock};
    double largest = 0;
    for (size_t k = 0; k < s->count; k++) {
        const RecordedFrame *frame = &s->readers[k].frame;
        // A file with few digits may well come from doubles, and a float's rounding shows in the order then.
        const double gathered = frame->roundoff_is_shown ? frame->roundoff * frame->length * sqrt(steps) : 0;
        now.rounding = fmax(now.rounding, frame->position_error + gathered);
        if (k + 1 < s->count)
            now.distance[k] = distance_between(&frame->snapshot, &s->readers[k + 1].frame.snapshot);
        largest = worst_of(largest, now.distance[k]);
    }
    s->particles_differ = isnan(largest);
    // An initial state is often round, so only later frames show how far it may be off.
    const bool is_initial =
        is_first && (largest == 0 || finest->moment.clock == 0 || finest->moment.step == 0);
    if (is_initial)
        s->first_distance = largest;
    if (s->particles_differ || is_initial)
        return;
    if (s->early.times == s->all.times &&
        (s->scale.spacing == 0 || largest <= HORIZON_SPACINGS * s->scale.spacing))
        include(&s->early, &now, s->count - 1);
    include(&s->all, &now, s->count - 1);
}

static Status read_runs(Study *s, bool *has_times, Error *error)
{
    for (bool found = true; found && !s->particles_differ;) {
        for (size_t k = 0; k < s->count && found; k++) {
            TRY(advance(&s->readers[k], &found, error));
            *has_times = *has_times && (!found || s->readers[k].frame.clock == CLOCK_TIME);
        }
        if (!*has_times)
            return STATUS_OK;
        TRY(find_common_time(s, &found, error));
        if (found)
            measure(s);
    }
    return STATUS_OK;
}

// With an error of c h^p, a run lies c h^p (1 - r^p) from one whose step is r times its own. This gives the
// distances for r = 1/2, so that uneven steps do not bend the fit.
static void even_out(const Study *s, const double *distance, size_t count, double *error)
{
    const Rung *last = s->rungs + count - 2;
    const double values[3] = {0, distance[count - 2], distance[count - 2] + distance[count - 1]};
    const double trend = richardson_extrapolate((double[]){last[0].h, last[1].h, last[2].h}, values).trend;
    const double p = isfinite(trend) && trend != 0 ? fmax(-10, fmin(trend, 10)) : 1e-9;
    for (size_t k = 0; k + 1 < s->count; k++)
        error[k] = distance[k] * expm1(-p * M_LN2) / expm1(p * log(s->rungs[k + 1].h / s->rungs[k].h));
}

static Finding judge_floor(const Study *s, const Distances *d, Result *result)
{
    double largest = 0;
    for (size_t k = 0; k + 1 < s->count; k++)
        largest = fmax(largest, d->distance[k]);
    FORMAT(result->outcome, "%s", OUTCOME_NAMES[OUTCOME_FLOOR]);
    result_add_reason(
        result,
        "fewer than three runs differ by more than rounding: their distances are up to %.2g, and a "
        "coordinate is rounded by %.2g. Print more digits or take coarser steps, unless the method is "
        "exact here",
        largest, d->rounding);
    return FINDING_UNCLEAR;
}

static void report_fit(const Asymptote *a, const double *h, const double *error, size_t fitted, size_t count,
                       Result *result)
{
    static const char *const COLUMNS[] = {"h", "error", "order", "floor", NULL};
    table_start(&result->series, "convergence", COLUMNS);
    for (size_t k = 0; k < count; k++)
        table_add_row(&result->series,
                      (double[]){h[k], error[k], k > 0 && k < fitted ? local_order(h, error, k) : (double)NAN,
                                 k >= fitted});
    FORMAT(result->outcome, "%s", OUTCOME_NAMES[a->fit.outcome]);
    FORMAT(result->measured, "order %.3f, %s", a->fit.order, result->outcome);
    result_set_metric(result, "self_convergence", 1);
    result_set_metric(result, "order", a->fit.order);
    result_set_metric(result, "finest_error", error[count - 1]);
    result_set_metric(result, "rungs_fitted", (double)(fitted - a->first));
    result_set_metric(result, "asymptotic_from", h[a->first]);
    result_add_reason(result, "the distances between runs have order %.3f", a->fit.order);
    if (!isnan(a->fit.low)) {
        result_set_metric(result, "order_low", a->fit.low);
        result_set_metric(result, "order_high", a->fit.high);
        result_add_reason(result, " (95%%: %.3f to %.3f)", a->fit.low, a->fit.high);
    }
}

static Finding judge_distances(const Study *s, const Distances *d, double promised, Result *result)
{
    const size_t count = s->count - 1;
    size_t fitted = 0;
    while (fitted < count && d->distance[fitted] > ABOVE_ROUNDING * d->rounding)
        fitted++;
    for (size_t k = fitted; k < count; k++)
        if (d->distance[k] > 2 * ABOVE_ROUNDING * d->rounding) {
            result_add_reason(
                result,
                "the runs at h = %g and %g agree to rounding, but finer ones differ by %.2g. Check that "
                "the steps are those of the files",
                s->rungs[fitted].h, s->rungs[fitted + 1].h, d->distance[k]);
            return FINDING_UNCLEAR;
        }
    if (fitted < 2)
        return judge_floor(s, d, result);
    double h[MOST_RUNS] = {0}, error[MOST_RUNS] = {0};
    for (size_t k = 0; k < count; k++)
        h[k] = s->rungs[k].h;
    even_out(s, d->distance, fitted, error);
    const Asymptote a = fitted >= FEWEST_FITTED
                            ? asymptote_of(h, error, fitted, ABOVE_ROUNDING * d->rounding, 1, false)
                            : (Asymptote){.fit = order_fit(h, error, fitted)};
    const Demand demand = {promised > 0 ? promised - ORDER_SLACK : LOWEST_ORDER, .highest = (double)INFINITY};
    report_fit(&a, h, error, fitted, count, result);
    demand_describe(&demand, result->limit, sizeof result->limit);
    result_set_metric(result, "expected_order", promised > 0 ? promised : fmax(1, round(a.fit.order)));
    result_set_metric(result, "judged_time", d->time);
    result_add_reason(result, ", from h = %g to %g, at %zu common time%s up to %g", h[a.first],
                      s->rungs[fitted].h, d->times, d->times == 1 ? "" : "s", d->time);
    const bool converges = a.fit.outcome == OUTCOME_CONVERGING;
    if (converges && a.fit.order >= demand.lowest && !a.flattens) {
        mark_self_convergence(result);
        return FINDING_HELD;
    }
    if (d != &s->early) {
        result_add_reason(result,
                          ". But by then the runs are so far apart that chaos may hide the order: record "
                          "earlier frames, or take finer steps");
        return FINDING_UNCLEAR;
    }
    // Three runs give a single order, which confirms nothing.
    const bool is_unsettled =
        a.rises || a.fit.order >= demand.lowest || (fitted < FEWEST_FITTED && promised == 0);
    if (converges && is_unsettled) {
        result_add_reason(result, ". The order has not settled: add a run with a finer step");
        return FINDING_UNCLEAR;
    }
    result_add_reason(result, converges ? ". That is too low"
                                        : ". They do not settle as h falls. If the run has random "
                                          "forces, give --without convergence");
    return FINDING_BROKEN;
}

static Finding conclude(const Study *s, bool has_times, double promised, Result *result)
{
    const char *lack = !has_times ? "a run has neither times nor step numbers, so frames cannot be matched"
                       : isnan(s->start)     ? "the runs have no frame at a common time"
                       : s->all.times > 0    ? NULL
                       : s->particles_differ ? "the runs do not have the same particles"
                                             : "the runs have no frame at a common time after their start";
    if (!lack && s->first_distance > ABOVE_ROUNDING * s->all.rounding)
        lack = "the runs do not start from the same positions";
    if (lack) {
        result_add_reason(result, "%s", lack);
        return FINDING_UNCLEAR;
    }
    const Distances *early = &s->early;
    const bool shows_order = early->times > 0 && (early->distance[1] > ABOVE_ROUNDING * early->rounding ||
                                                  early->times == s->all.times);
    return judge_distances(s, shows_order ? early : &s->all, promised, result);
}

// FINDING_HELD if the runs make a ladder.
static Finding check_steps(Rung *rungs, size_t count, Result *result)
{
    if (count < FEWEST_RUNS)
        return UNJUDGED(result, "an order needs three runs with different steps");
    // Runs with other seeds are not meant to give an order.
    bool share_start = false;
    for (size_t k = 1; k < count; k++)
        share_start |= digest_equal(rungs[k].start, rungs[k - 1].start);
    for (size_t k = 0; k < count; k++)
        if (isnan(rungs[k].h)) {
            result_add_reason(result, "the time step of %s is unknown: give each run's with --time-step",
                              rungs[k].run->name);
            return share_start ? FINDING_UNCLEAR : FINDING_UNJUDGED;
        }
    qsort(rungs, count, sizeof *rungs, coarsest_first);
    size_t different = 1;
    for (size_t k = 1; k < count; k++)
        different += rungs[k].h < (1 - SAME_STEP) * rungs[k - 1].h;
    if (different < FEWEST_RUNS)
        return UNJUDGED(result, "an order needs three runs with different steps, and these have %zu",
                        different);
    bool can_reread = true;
    for (size_t k = 0; k < count; k++)
        can_reread &= recorded_run_can_be_reread(rungs[k].run);
    if (different == count && count <= MOST_RUNS && can_reread)
        return FINDING_HELD;
    result_add_reason(result, "an order needs one run for each of up to %d steps, in files and not in pipes",
                      MOST_RUNS);
    return FINDING_UNCLEAR;
}

Status self_convergence_judge(Rung *rungs, size_t count, const AuditOptions *options, Finding *finding,
                              Result *result, Error *error)
{
    *finding = check_steps(rungs, count, result);
    if (*finding != FINDING_HELD)
        return STATUS_OK;
    Study study = {rungs, count, calloc(count, sizeof(Reader)), .start = (double)NAN};
    if (!study.readers)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < count; k++)
        study.readers[k].stream = (FrameStream){.run = rungs[k].run, .options = options};
    bool has_times = true;
    const Status status = read_runs(&study, &has_times, error);
    if (status == STATUS_OK)
        *finding = conclude(&study, has_times, options->order, result);
    for (size_t k = 0; k < count; k++) {
        frame_stream_close(&study.readers[k].stream);
        recorded_frame_free(&study.readers[k].frame);
    }
    free(study.readers);
    return status;
}
