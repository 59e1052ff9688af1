#include "checks/order/ladder.h"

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

static long default_intervals(long steps)
{
    for (long intervals = FEWEST_FRAMES; intervals <= MOST_FRAMES; intervals++)
        if (steps % intervals == 0)
            return intervals;
    return steps < FEWEST_FRAMES ? steps : 1;
}

static size_t rung_count(const LadderOptions *options)
{
    return (size_t)lround(log2(options->from / options->to)) + 1;
}

void ladder_fill_steps(const Case *setup, LadderOptions *options)
{
    if (isnan(options->from))
        options->from = isnan(options->to) ? default_coarsest(setup) : ldexp(options->to, DEFAULT_HALVINGS);
    if (isnan(options->to))
        options->to = ldexp(options->from, -DEFAULT_HALVINGS);
}

Status ladder_complete(const Case *setup, LadderOptions *options, size_t fewest_rungs, bool each_step,
                       Error *error)
{
    const double duration = case_duration(setup);
    const bool has_finest = !isnan(options->to);
    ladder_fill_steps(setup, options);
    const long steps = whole_ratio(duration, options->from), ratio = whole_ratio(options->from, options->to);
    if (steps == 0)
        return FAIL(error, STATUS_BAD_INPUT, "the run of %g is no whole number of steps of %g", duration,
                    options->from);
    if (has_finest)
        TRY(case_admits_step(setup, options->to, "the finest rung", error));
    if (ratio < 1L << (fewest_rungs - 1) || (ratio & (ratio - 1)) != 0)
        return FAIL(error, STATUS_BAD_INPUT, "'to' must be 'from' halved %zu times or more",
                    fewest_rungs - 1);
    const double states = (double)steps * (double)(setup->particles.count + 2);
    if (isnan(options->every) && !(each_step && states * (double)ratio <= MOST_STATES))
        options->every = states * (double)rung_count(options) <= MOST_STATES
                             ? options->from
                             : duration / (double)default_intervals(steps);
    if (!isnan(options->every) &&
        (whole_ratio(options->every, options->from) == 0 || whole_ratio(duration, options->every) == 0))
        return FAIL(error, STATUS_BAD_INPUT, "'every' must be a multiple of 'from' that divides the run");
    return STATUS_OK;
}

long ladder_intervals(const Case *setup, const LadderOptions *options)
{
    return lround(case_duration(setup) / (isnan(options->every) ? options->to : options->every));
}

Status ladder_visit(Ladder *ladder, Solver *solver, const Case *setup, const LadderOptions *options,
                    const FrameSink *sinks, Error *error)
{
    *ladder = (Ladder){.count = rung_count(options)};
    Run runs[MAX_RUNGS];
    FiniteGuard guards[MAX_RUNGS];
    for (size_t k = 0; k < ladder->count; k++) {
        const double h = ladder->h[k] = ldexp(options->from, -(int)k);
        guards[k] = (FiniteGuard){&runs[k].setup, sinks[k]};
        runs[k] = (Run){case_with_step(setup, h), isnan(options->every) ? 1 : lround(options->every / h),
                        finite_guard(&guards[k]), NULL};
        ladder->steps[k] = runs[k].setup.steps;
        if (ladder->steps[k] > MAX_STEPS)
            return FAIL(error, STATUS_UNSUPPORTED, "the ladder would pass the limit of %d steps", MAX_STEPS);
    }
    return solver_run_all(solver, runs, ladder->count, error);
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
    return (Load){once.size, once.work * 2 * setup->step / ladder.to};
}

// The slide is worked out anew in each step, so its roundings do not pile up.
double ladder_slide_rounding(const Trial *trial)
{
    return 4 * clock_extent(trial->setup, trial->solver) * rounding_unit(trial->solver);
}
