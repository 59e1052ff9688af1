#include "checks/order/ladder.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_vector_double.h>
#include <stdlib.h>
#include <string.h>

// Particle states that are kept for comparison: 200 MB.
#define MOST_STATES 4e6

// A default ladder starts up to 16 times coarser than the experiment, to stay above float's rounding floor.
enum {
    FEWEST_DEFAULT_STEPS = 128,
    MOST_COARSENINGS = 4,
    DEFAULT_HALVINGS = 5,
    FEWEST_FRAMES = 8,
    MOST_FRAMES = 256
};

static double default_coarsest(const Case *setup)
{
    // A second order reaches that floor so much sooner.
    const bool is_accurate = !setup->model->on_grid && setup->model->traits(setup).order > 1;
    const long fewest = FEWEST_DEFAULT_STEPS / (is_accurate ? 8 : 1);
    long factor = 1;
    while (factor < 1 << MOST_COARSENINGS && setup->steps % (2 * factor) == 0 &&
           setup->steps / (2 * factor) >= fewest)
        factor *= 2;
    return setup->step * (double)factor;
}

// One run of a ladder is kept whatever its size, but with more frames only within this many states: 1.6 GB.
#define MOST_STATES_OF_A_RUN 0x1p25

static long default_intervals(long steps, double states)
{
    const long most = lround(fmin(MOST_FRAMES, fmax(FEWEST_FRAMES, floor(MOST_STATES_OF_A_RUN / states))));
    for (long intervals = FEWEST_FRAMES; intervals <= most; intervals++)
        if (steps % intervals == 0)
            return intervals;
    long fewer = steps < FEWEST_FRAMES ? steps : most < MOST_FRAMES ? FEWEST_FRAMES : 1;
    while (fewer > 1 && steps % fewer != 0)
        fewer--;
    return fewer;
}

// That we choose between `from` and `to`.
enum { MOST_CHOSEN_RUNGS = 20 };
_Static_assert((int)MAX_LISTED_NUMBERS == (int)MAX_RUNGS, "a list holds any ladder");

// Over a shorter span, an error with a constant part cannot be told from one with a lower order.
#define LEAST_SPAN 4

static long common_divisor(long a, long b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

// The step after h among 1, 2 and 5 times a power of ten, or NaN if h is none of these.
static double next_round_step(double h)
{
    char text[32];
    FORMAT(text, "%.13e", h);
    const char digit = text[0];
    if (strspn(text + 2, "0") != 13 || !strchr("125", digit))
        return (double)NAN;
    const long exponent = strtol(strchr(text, 'e') + 1, NULL, 10);
    FORMAT(text, "%de%ld", digit == '5' ? 2 : digit == '2' ? 1 : 5, exponent - (digit == '1'));
    return strtod(text, NULL);
}

static bool list_round_steps(double duration, LadderOptions *options)
{
    NumberList steps = {0};
    double h = options->from;
    while (steps.count < MOST_CHOSEN_RUNGS && whole_ratio(duration, h) > 0) {
        if (whole_ratio(h, options->to) == 1) {
            steps.value[steps.count++] = options->to;
            options->steps = steps;
            return true;
        }
        steps.value[steps.count++] = h;
        h = next_round_step(h);
    }
    return false;
}

// Each about half the one before. They end a step whenever both `from` and `to` do, so no frame is lost.
static void list_spread_steps(double duration, long fewest, long most, LadderOptions *options)
{
    const long unit = common_divisor(fewest, most);
    const double span = (double)most / (double)fewest, gaps = fmin(ceil(log2(span)), MOST_CHOSEN_RUNGS - 1);
    NumberList *steps = &options->steps;
    steps->value[steps->count++] = options->from;
    for (long k = 1, last = fewest; k < (long)gaps; k++) {
        const long count = unit * lround((double)fewest * pow(span, (double)k / gaps) / (double)unit);
        if (count > last && count < most)
            steps->value[steps->count++] = duration / (double)count;
        last = count;
    }
    steps->value[steps->count++] = options->to;
}

// The first of these multiples of the finest step that divides the run.
static double coarsest_above(double duration, double finest)
{
    static const double FACTORS[] = {1 << DEFAULT_HALVINGS, 50, 25, 20, 100, 16, 10};
    for (size_t k = 0; k < COUNT_OF(FACTORS); k++)
        if (whole_ratio(duration, FACTORS[k] * finest) > 0)
            return FACTORS[k] * finest;
    return ldexp(finest, DEFAULT_HALVINGS);
}

void ladder_fill_steps(const Case *setup, LadderOptions *options)
{
    const double duration = case_duration(setup);
    NumberList *steps = &options->steps;
    if (steps->count > 0) {
        gsl_sort(steps->value, 1, steps->count);
        gsl_vector_view all = gsl_vector_view_array(steps->value, steps->count);
        gsl_vector_reverse(&all.vector);
        options->from = isnan(options->from) ? steps->value[0] : options->from;
        options->to = isnan(options->to) ? steps->value[steps->count - 1] : options->to;
        return;
    }
    if (isnan(options->from))
        options->from = isnan(options->to) ? default_coarsest(setup) : coarsest_above(duration, options->to);
    if (isnan(options->to))
        options->to = ldexp(options->from, -DEFAULT_HALVINGS);
    const long ratio = whole_ratio(options->from, options->to), fewest = whole_ratio(duration, options->from),
               most = whole_ratio(duration, options->to);
    const bool halves = ratio > 0 && (ratio & (ratio - 1)) == 0;
    if (!halves && fewest > 0 && most > fewest && !list_round_steps(duration, options))
        list_spread_steps(duration, fewest, most, options);
}

size_t ladder_steps(const LadderOptions *options, double h[MAX_RUNGS])
{
    const NumberList *steps = &options->steps;
    const double halvings = fmax(0, fmin(round(log2(options->from / options->to)), MAX_RUNGS - 1));
    const size_t count = steps->count > 0 ? steps->count : (size_t)halvings + 1;
    for (size_t k = 0; k < count; k++)
        h[k] = steps->count > 0 ? steps->value[k] : ldexp(options->from, -(int)k);
    return count;
}

void ladder_add_finer(LadderOptions *options)
{
    NumberList *steps = &options->steps;
    if (steps->count == MAX_RUNGS)
        return;
    options->to /= 2;
    if (steps->count > 0)
        steps->value[steps->count++] = options->to;
}

void ladder_add_coarser(LadderOptions *options)
{
    NumberList *steps = &options->steps;
    if (steps->count == MAX_RUNGS)
        return;
    options->from *= 2;
    if (steps->count == 0)
        return;
    memmove(steps->value + 1, steps->value, steps->count++ * sizeof *steps->value);
    steps->value[0] = options->from;
}

void ladder_drop_finest(LadderOptions *options)
{
    NumberList *steps = &options->steps;
    steps->count -= steps->count > 1;
    options->to = steps->count > 0 ? steps->value[steps->count - 1] : 2 * options->to;
}

void ladder_scale(LadderOptions *options, double coarsest)
{
    for (size_t k = 0; k < options->steps.count; k++)
        options->steps.value[k] = options->steps.value[k] / options->from * coarsest;
    options->to = options->to / options->from * coarsest;
    options->from = coarsest;
}

// How many coarsest steps lie between two times at which every rung ends a step.
static long steps_between_common_times(const Case *setup, const LadderOptions *options)
{
    const long coarsest = case_with_step(setup, options->from).steps;
    long times = coarsest;
    for (size_t k = 0; k < options->steps.count; k++)
        times = common_divisor(times, case_with_step(setup, options->steps.value[k]).steps);
    return times > 0 ? coarsest / times : 1;
}

double ladder_common_interval(const Case *setup, const LadderOptions *options)
{
    return options->from * (double)steps_between_common_times(setup, options);
}

// A run that ended at another time would be compared with the wrong state.
static Status require_whole_steps(double duration, double h, Error *error)
{
    if (whole_ratio(duration, h) > 0)
        return STATUS_OK;
    return FAIL(error, STATUS_BAD_INPUT,
                "the run of %g is no whole number of steps of %g; the nearest step that fits is %g/%.0f",
                duration, h, duration, fmax(1, round(duration / h)));
}

static Status validate_steps(const Case *setup, const LadderOptions *options, size_t fewest_rungs,
                             Error *error)
{
    const double duration = case_duration(setup);
    double h[MAX_RUNGS];
    const size_t count = ladder_steps(options, h);
    if (options->steps.count > 0 && (options->from != h[0] || options->to != h[count - 1]))
        return FAIL(error, STATUS_BAD_INPUT, "give either 'steps', or 'from' and 'to'");
    TRY(require_whole_steps(duration, options->from, error));
    for (size_t k = 1; k < options->steps.count; k++) {
        TRY(require_whole_steps(duration, h[k], error));
        if (whole_ratio(duration, h[k]) == whole_ratio(duration, h[k - 1]))
            return FAIL(error, STATUS_BAD_INPUT, "the step %g is listed twice", h[k]);
    }
    if (options->to > options->from)
        return FAIL(error, STATUS_BAD_INPUT, "'to' is the finest step, so it must be under 'from'");
    if (whole_ratio(h[count - 1], options->to) != 1)
        TRY(require_whole_steps(duration, options->to, error));
    if (count < fewest_rungs)
        return FAIL(error, STATUS_BAD_INPUT, "the ladder from %g to %g has %zu rung%s, and needs %zu or more",
                    options->from, options->to, count, count == 1 ? "" : "s", fewest_rungs);
    if (options->from < 0.999 * LEAST_SPAN * options->to)
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the steps lie too close to show an order: the coarsest must be %d times the finest or more",
            LEAST_SPAN);
    return STATUS_OK;
}

Status ladder_complete(const Case *setup, LadderOptions *options, size_t fewest_rungs, bool each_step,
                       Error *error)
{
    const double duration = case_duration(setup);
    const bool has_finest = ladder_gives_finest(options);
    ladder_fill_steps(setup, options);
    if (has_finest)
        TRY(case_admits_step(setup, options->to, "the finest rung", error));
    TRY(validate_steps(setup, options, fewest_rungs, error));
    double h[MAX_RUNGS];
    const size_t count = ladder_steps(options, h);
    bool is_nested = true;
    for (size_t k = 1; k < count; k++)
        is_nested &= whole_ratio(h[k - 1], h[k]) > 0;
    const double common = ladder_common_interval(setup, options),
                 states = (double)(setup->particles.count + 2);
    const long frames = lround(duration / common);
    if (isnan(options->every) &&
        !(each_step && is_nested && states * round(duration / options->to) <= MOST_STATES))
        options->every = states * (double)frames * (double)count <= MOST_STATES
                             ? common
                             : duration / (double)default_intervals(frames, states);
    if (!isnan(options->every) &&
        (whole_ratio(options->every, common) == 0 || whole_ratio(duration, options->every) == 0))
        return FAIL(error, STATUS_BAD_INPUT,
                    "'every' must divide the run, and be a multiple of %g, where each rung ends a step",
                    common);
    return STATUS_OK;
}

long ladder_intervals(const Case *setup, const LadderOptions *options)
{
    return lround(case_duration(setup) / (isnan(options->every) ? options->to : options->every));
}

Status ladder_visit_rungs(Ladder *ladder, size_t first, size_t count, Solver *solver, const Case *setup,
                          const LadderOptions *options, const FrameSink *sinks, Error *error)
{
    Run runs[MAX_RUNGS];
    FiniteGuard guards[MAX_RUNGS];
    for (size_t k = 0; k < count; k++) {
        const double h = ladder->h[first + k];
        guards[k] = (FiniteGuard){&runs[k].setup, sinks[k]};
        runs[k] = (Run){case_with_step(setup, h), isnan(options->every) ? 1 : lround(options->every / h),
                        finite_guard(&guards[k]), NULL};
    }
    return solver_run_all(solver, runs, count, error);
}

Status ladder_start(Ladder *ladder, const Case *setup, const LadderOptions *options, Error *error)
{
    *ladder = (Ladder){0};
    ladder->count = ladder_steps(options, ladder->h);
    for (size_t k = 0; k < ladder->count; k++) {
        ladder->steps[k] = case_with_step(setup, ladder->h[k]).steps;
        if (ladder->steps[k] > MAX_STEPS)
            return FAIL(error, STATUS_UNSUPPORTED, "the ladder would pass the limit of %d steps", MAX_STEPS);
    }
    return STATUS_OK;
}

Status ladder_visit(Ladder *ladder, Solver *solver, const Case *setup, const LadderOptions *options,
                    const FrameSink *sinks, Error *error)
{
    TRY(ladder_start(ladder, setup, options, error));
    return ladder_visit_rungs(ladder, 0, ladder->count, solver, setup, options, sinks, error);
}

Status ladder_run(Ladder *ladder, Solver *solver, const Case *setup, const LadderOptions *options,
                  Error *error)
{
    FrameSink sinks[MAX_RUNGS];
    for (size_t k = 0; k < MAX_RUNGS; k++)
        sinks[k] = trajectory_sink(&ladder->runs[k]);
    return ladder_visit(ladder, solver, setup, options, sinks, error);
}

void ladder_free(Ladder *ladder)
{
    for (size_t k = 0; k < ladder->count; k++)
        trajectory_free(&ladder->runs[k]);
}

// Halving the step down to `to` takes twice the steps of the finest rung.
Load ladder_load(const Case *setup, const void *options)
{
    const Load once = load_of_run(setup);
    LadderOptions ladder = *(const LadderOptions *)options;
    ladder_fill_steps(setup, &ladder);
    double rate = ladder.steps.count > 0 ? 0 : 2 / ladder.to;
    for (size_t k = 0; k < ladder.steps.count; k++)
        rate += 1 / ladder.steps.value[k];
    return (Load){once.size, once.work * setup->step * rate};
}

// The slide is worked out anew in each step, so its roundings do not pile up.
double ladder_slide_rounding(const Trial *trial)
{
    return 4 * clock_extent(trial->setup, trial->solver) * rounding_unit(trial->solver);
}
