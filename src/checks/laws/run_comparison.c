// The limit is the rounding that a run gathers. If two runs pass it, nudged runs show how far this set-up
// amplifies rounding. That widens the limit only up to a small share of the particles' size, and beyond it
// ends the stretch that is judged. So a solver that jumps gets no verdict, and never a wide limit.
#include "checks/laws/run_comparison.h"

#include "core/random.h"
#include "util/threads.h"

// In uL. A step can round a position the same way each time, which no nudge shows.
#define FIRST_ROUNDINGS 40
#define ROUNDINGS_PER_STEP 4
#define NUDGE 4

// A pair's rounding takes another way than any nudge, and may be amplified this much more.
#define MARGIN 10

// The most that nudges may widen the limit to: a multiple of the rounding, or a share of the length.
#define WIDEST_MULTIPLE 4
#define WIDEST_DOUBLE_SHARE 1e-6
#define WIDEST_SINGLE_SHARE 2e-3

// A decision that rounding can flip is flipped by about every third nudge.
enum { FIRST_NUDGES = 4, MOST_NUDGES = 24 };

// Three trajectories are held at once, so a run is cut to this many particle states.
#define MOST_STATES 2e6

typedef struct {
    RunComparison *comparison;
    const RunPair *pair;
    double length;
    Columns scales;   // of each further column, its largest size in the run
    double *rounding; // by step
    double *spread;   // by step, the farthest that a nudged run has been from the plain one
    int nudges;
    Trajectory of_reference;
} Limits;

double comparison_length(const Trial *trial)
{
    const Case *setup = trial->setup;
    const Frame first = case_first_frame(setup);
    const double extent = setup->box.bounded ? box_longest_side(&setup->box)
                                             : frame_length_scale(&setup->box, &trial->traits, &first);
    const double spacing = trial->traits.spacing > 0
                               ? trial->traits.spacing
                               : extent / pow((double)first.count, 1.0 / setup->box.dimension);
    const double own = own_length(setup, &trial->traits);
    return own > 0 ? fmin(spacing, own) : spacing;
}

double state_distance(const Case *setup, const Traits *traits, const Frame *a, const Frame *b, size_t i)
{
    // A first-order model's initial velocity is no part of its state.
    const double h = b->step == 0 && traits->first_order ? 0 : setup->step;
    const Box box = box_at(&setup->box, b->time);
    return worst_of(box_distance(&box, a->x[i], b->x[i]),
                    h * vec_norm(box_relative_velocity(&box, a->x[i], b->x[i], a->v[i], b->v[i])));
}

// A further column's relative error counts as that share of the length.
static double distance_of(const Limits *limits, const Frame *a, const Frame *b, size_t i)
{
    double distance = state_distance(limits->pair->setup, &limits->comparison->trial->traits, a, b, i);
    for (size_t k = 0; k < MAX_COLUMNS && a->columns && b->columns; k++)
        if (limits->scales.e[k] > 0)
            distance = worst_of(distance, limits->length * fabs(a->columns[i].e[k] - b->columns[i].e[k]) /
                                              limits->scales.e[k]);
    return distance;
}

static Reading farther(Reading a, Reading b)
{
    return is_worse(b.value, a.value) ? b : a;
}

static Reading worst_distance(const Limits *limits, const Frame *a, const Frame *b)
{
    Reading worst = {.step = b->step};
    FOLD_PARTICLES(Reading, worst, farther, i, a->count,
                   ((Reading){distance_of(limits, a, b, i), 0, b->step, i}));
    return worst;
}

static void measure_columns(Limits *limits, const Trajectory *run)
{
    for (const Frame *frame = run->frames; frame < run->frames + run->count && frame->columns; frame++)
        for (size_t i = 0; i < frame->count; i++)
            for (size_t k = 0; k < MAX_COLUMNS; k++)
                limits->scales.e[k] = fmax(limits->scales.e[k], fabs(frame->columns[i].e[k]));
}

// A velocity that is taken from a displacement can round the fall h^2 f the same way at each step, and each
// correction by a constraint too.
static void bound_rounding(Limits *limits)
{
    const Trial *trial = limits->comparison->trial;
    const Case *setup = limits->pair->setup;
    bool falls = false;
    for (size_t i = 0;
         i < setup->particles.count && trial->traits.velocity_from_positions && !trial->traits.first_order;
         i++)
        falls |= !vec_is_zero(setup->model->outer_force(setup, i, setup->particles.x[i]));
    double L = 0;
    for (long step = 0; step <= limits->comparison->steps; step++) {
        const double n = (double)step;
        L = fmax(L, frame_length_scale(&setup->box, &trial->traits, &limits->pair->expected->frames[step]));
        limits->rounding[step] =
            rounding_unit(trial->solver) * L *
            (FIRST_ROUNDINGS + ROUNDINGS_PER_STEP * n + (falls + trial->traits.corrections) * n * n / 2);
    }
}

static Status run_every_step(Solver *solver, const Case *setup, const InjectedRounding *rounding,
                             Trajectory *run, Error *error)
{
    FiniteGuard guard = {setup, trajectory_sink(run)};
    const Status status =
        solver_run_with_rounding(solver, &(Run){*setup, 1, finite_guard(&guard), NULL}, 1, rounding, error);
    return status == STATUS_BLEW_UP ? STATUS_OK : status; // the missing frames count as far off
}

// The reference is asked if there is one, since no solver can sway it.
static Status add_nudge(Limits *limits, Error *error)
{
    const Trial *trial = limits->comparison->trial;
    Solver *solver = trial->reference ? trial->reference : trial->solver;
    Case part = *limits->pair->setup, nudged;
    part.steps = limits->comparison->steps;
    if (trial->reference && limits->nudges == 0)
        TRY(run_every_step(solver, &part, &(InjectedRounding){0}, &limits->of_reference, error));
    const Trajectory *plain = trial->reference ? &limits->of_reference : limits->pair->actual;
    TRY(case_copy(&nudged, &part, error));
    Random random = {.seed = (uint64_t)++limits->nudges};
    const double unit = NUDGE * rounding_unit(trial->solver);
    Boundaries walls;
    boundaries_list(&walls, &part.box, trial->traits.obstacles);
    walls.count = walls.wall_count;
    for (size_t i = 0; i < part.particles.count; i++) {
        if (part.box.shear != 0 && part.particles.fixed[i]) // beyond the sliding seam it would have to move
            continue;
        Vec *x = &nudged.particles.x[i];
        const Vec moved = vec_step(*x, unit * length_scale(&part.box, &trial->traits, *x),
                                   random_in_cube(&random, part.box.dimension));
        *x = boundaries_push_out(&walls, moved, 0, 0);
        box_wrap_particle(&part.box, x, &nudged.particles.v[i], NULL);
    }
    Trajectory run = {0};
    const Status status = run_every_step(solver, &nudged, &(InjectedRounding){.relative = unit}, &run, error);
    double farthest = 0;
    for (size_t step = 0; step <= (size_t)part.steps && status == STATUS_OK; step++) {
        farthest = step < run.count && step < plain->count
                       ? fmax(farthest, worst_distance(limits, &plain->frames[step], &run.frames[step]).value)
                       : (double)INFINITY;
        limits->spread[step] = fmax(limits->spread[step], farthest);
    }
    trajectory_free(&run);
    case_free(&nudged);
    return status;
}

static double limit_at(const Limits *limits, long step)
{
    return fmax(limits->rounding[step], MARGIN * limits->spread[step]);
}

static bool is_sharp(const Limits *limits, long step)
{
    const bool in_double = limits->comparison->trial->solver->roundoff < ROUNDOFF_SINGLE;
    const double widest = fmax(WIDEST_MULTIPLE * limits->rounding[step],
                               (in_double ? WIDEST_DOUBLE_SHARE : WIDEST_SINGLE_SHARE) * limits->length);
    return limit_at(limits, step) <= fmin(widest, WIDEST_LIMIT * limits->length);
}

static Status blame(const Limits *limits, long step, Error *error)
{
    RunComparison *comparison = limits->comparison;
    const Frame *expected = &limits->pair->expected->frames[step],
                *actual = &limits->pair->actual->frames[step];
    double *ratios = POOL_NEW(&comparison->pool, double, actual->count);
    if (!ratios)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < actual->count; i++)
        ratios[i] = distance_of(limits, expected, actual, i) / limit_at(limits, step);
    Trial placed = *comparison->trial;
    placed.setup = limits->pair->setup;
    error_map_add(&placed, actual, ratios, comparison->result);
    const Frame first = case_first_frame(comparison->trial->setup);
    return trial_keep_counterexample(comparison->trial, &first, 0, error);
}

static Status compare_steps(Limits *limits, Error *error)
{
    RunComparison *comparison = limits->comparison;
    const RunPair *pair = limits->pair;
    long step = 0;
    for (; step <= comparison->steps && !comparison->test.failed; step++) {
        Reading reading = worst_distance(limits, &pair->expected->frames[step], &pair->actual->frames[step]);
        while (limits->nudges < FIRST_NUDGES && !(reading.value <= limits->rounding[step]))
            TRY(add_nudge(limits, error));
        if (!is_sharp(limits, step)) {
            comparison->steps = step > 0 ? step - 1 : 0;
            break;
        }
        reading.limit = limit_at(limits, step);
        while (limits->nudges < MOST_NUDGES && !(reading.value <= limit_at(limits, step)))
            TRY(add_nudge(limits, error));
        if (reading.value > reading.limit && reading.value <= limit_at(limits, step)) {
            comparison->at_tie = true;
            comparison->steps = step > 0 ? step - 1 : 0;
            break;
        }
        if (pair->source)
            reading.particle = pair->source[reading.particle];
        comparison->history[step] = worse_reading(comparison->history[step], reading);
        if (limit_observe(&comparison->test, reading))
            TRY(blame(limits, step, error));
    }
    // A difference that grows is barely over its limit at first. How far it gets tells how clear the failure
    // is.
    for (; step > 0 && step <= comparison->steps && comparison->test.failed && is_sharp(limits, step);
         step++) {
        Reading reading = worst_distance(limits, &pair->expected->frames[step], &pair->actual->frames[step]);
        reading.limit = limit_at(limits, step);
        comparison->history[step] = worse_reading(comparison->history[step], reading);
        limit_observe(&comparison->test, reading);
    }
    return STATUS_OK;
}

Status comparison_start(RunComparison *comparison, const Trial *trial, long steps, Result *result,
                        Error *error)
{
    *comparison = (RunComparison){trial, result, steps, .asked = steps};
    comparison->history = POOL_NEW(&comparison->pool, Reading, (size_t)steps + 1);
    return comparison->history ? STATUS_OK : OUT_OF_MEMORY(error);
}

void comparison_free(RunComparison *comparison)
{
    pool_free(&comparison->pool);
}

Status comparison_add(RunComparison *comparison, const RunPair *pair, Error *error)
{
    const size_t frames = (size_t)comparison->steps + 1;
    Limits limits = {comparison, pair, comparison_length(comparison->trial),
                     .rounding = POOL_NEW(&comparison->pool, double, frames),
                     .spread = POOL_NEW(&comparison->pool, double, frames)};
    if (comparison->pool.failed)
        return OUT_OF_MEMORY(error);
    measure_columns(&limits, pair->expected);
    measure_columns(&limits, pair->actual);
    bound_rounding(&limits);
    const Status status = compare_steps(&limits, error);
    trajectory_free(&limits.of_reference);
    return status;
}

Status comparison_conclude(RunComparison *comparison, const char *what, const Evidence *evidence,
                           Error *error)
{
    const Trial *trial = comparison->trial;
    Result *result = comparison->result;
    const bool failed = comparison->test.failed;
    history_start(result, "invariance");
    for (long step = 1; step <= comparison->steps && comparison->history[step].step == step; step++)
        history_add(result, trial->setup, comparison->history[step]);
    limit_report(&comparison->test, trial, what, result);
    result_set_metric(result, "steps", (double)comparison->steps);
    if (!failed && comparison->steps < comparison->asked)
        result_add_reason(result, "; only the first %ld of %ld steps were compared", comparison->steps,
                          comparison->asked);
    trial_conclude(trial, result, !failed);
    if (failed || result->verdict != VERDICT_PASS)
        return STATUS_OK;
    if (comparison->at_tie)
        result_conclude(result, VERDICT_SKIP,
                        "the runs part at a decision that rounding can tip, so a fault cannot be told from a "
                        "tie; try another --seed");
    else if (comparison->steps == 0)
        result_conclude(result, VERDICT_SKIP,
                        "no step can be judged: rounding, or the solver's answer to a nudge, is too large a "
                        "share of the particles' size; see continuity");
    if (result->verdict == VERDICT_PASS)
        return evidence_require(evidence, result, error);
    result_drop_metric(result, "ratio");
    FORMAT(result->measured, "undecided");
    return STATUS_OK;
}

Case compared_part(const Trial *trial, double copies)
{
    Case part = *trial->setup;
    const double most = fmin((double)((const ComparisonOptions *)trial->options)->steps,
                             fmax(2, MOST_STATES / (copies * (double)part.particles.count)));
    part.steps = (long)fmin(most, (double)part.steps);
    return part;
}

static Status keep_frame(void *run, const Frame *before, const Frame *frame, Error *error)
{
    (void)before;
    return trajectory_append(run, frame, error);
}

Status run_of_part(const Trial *trial, const Case *part, Trajectory *run, Error *error)
{
    return part->steps == trial->setup->steps ? trial_visit_steps(trial, keep_frame, run, error)
                                              : trial_run(trial, part, 1, trajectory_sink(run), error);
}
