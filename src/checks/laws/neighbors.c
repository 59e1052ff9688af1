// A solver's search must give the exact set of pairs, on states of a run and on harder ones made from them.
#include "checks/error_map.h"
#include "checks/laws/pair_comparison.h"
#include "checks/laws/seam.h"
#include "checks/reach.h"
#include "core/random.h"
#include "util/threads.h"

typedef struct {
    CommonOptions common;
    double cutoff;
    bool start_only;
} Options;

static const Parameter OPTIONS[] = {
    EXPECT_OPTION,
    {PARAMETER(Options, cutoff, NUMBER), NULL, "the search radius (the model's range if unset)", POSITIVE},
    {PARAMETER(Options, start_only, FLAG), "false", "search the initial state and no other"},
    {0},
};

// The widest search lists nearly all pairs, so only a small system gets it.
enum { MOST_PARTICLES_SEARCHED_WIDE = 400, RUN_STATES = 2 };

#define MOST_PAIRS_AT_FULL_RANGE 4e6

// With fewer cells along an edge, each is next to all others.
#define LEAST_CELLS 4
#define CELL_MARGIN 0x1p-10

typedef struct {
    const Trial *trial;
    Result *result;
    PairComparison comparison;
    double *faults;
    const char *failed_state;
    long failed_step;
} NeighborsRun;

static Status search_state(NeighborsRun *searches, const Frame *state, double cutoff, const char *description,
                           Error *error)
{
    const Trial *trial = searches->trial;
    const Case view = case_from_frame(trial->setup, state, 0);
    // By a margin that survives the solver's rounding of the cutoff and the box.
    if (trial->solver->claim.search_under_half_box)
        cutoff = fmin(cutoff, (1 - 0x1p-10) * box_longest_range(&view.box));
    const Search search = {&view.box, &view.particles, cutoff};
    if (searches->failed_state)
        return STATUS_OK;
    PairList pairs;
    TRY(trial->solver->neighbors(trial->solver, &search, &pairs, error));
    const Status status =
        pairs_compare(&searches->comparison, trial, &search, &pairs, searches->faults, error);
    pairs_free(&pairs);
    TRY(status);
    if (pair_fault_count(&searches->comparison) == 0)
        return STATUS_OK;
    searches->failed_state = description;
    searches->failed_step = state->step;
    for (size_t i = 0; i < state->count; i++)
        searches->faults[i] *= 2; // as a ratio to the limit, one wrong pair must be over 1
    error_map_add(trial, state, searches->faults, searches->result);
    return trial_keep_counterexample(trial, state, cutoff, error);
}

// Puts some particles on faces and corners, or as near an upper seam as a double gets, and one on another.
static void snap_to_faces(const Box *box, Frame *state)
{
    for (size_t i = 0; i < state->count && i < 512 && box->bounded; i += 2) {
        const Vec start = box_fractions(box, state->x[i]);
        Vec later = vec(0, 0, 0); // the fractions so far, which tell where a tilted face is
        for (int axis = box->dimension - 1; axis >= 0; axis--) {
            const double lower = box_point(box, later).e[axis], side = box_side(box, axis),
                         upper = lower + side;
            double *x = &state->x[i].e[axis];
            if (start.e[axis] > 0.75)
                *x = box->periodic[axis] ? nextafter(upper, lower) : upper;
            else if (start.e[axis] < 0.25)
                *x = lower;
            later.e[axis] = (*x - lower) / side;
        }
        state->x[i] = box_wrap(box, state->x[i], NULL);
    }
    if (state->count > 3)
        state->x[3] = state->x[1];
}

// A run need not bring any pair to a seam, so the state is shifted until one lies across the periodic faces.
static Status search_across_seams(NeighborsRun *searches, Frame *state, double cutoff, Error *error)
{
    const Box now = box_at(&searches->trial->setup->box, state->time), *box = &now;
    const size_t earlier = searches->comparison.clear_pairs;
    if (!box_has_seam(box) || searches->comparison.seam_pairs > 0)
        return STATUS_OK;
    TRY(search_state(searches, state, cutoff, "", error));
    if (searches->comparison.clear_pairs == earlier)
        return STATUS_OK;
    const Vec a = state->x[searches->comparison.apart[0]], b = state->x[searches->comparison.apart[1]];
    const Vec shift = seam_shift(box, box->periodic, vec_step(b, 0.5, box_separation(box, a, b)));
    for (size_t i = 0; i < state->count; i++)
        state->x[i] = box_wrap(box, vec_add(state->x[i], shift), NULL);
    return search_state(searches, state, cutoff, ", shifted so that a pair lies across the seam", error);
}

// The state is moved partly out through the upper faces, and then far beyond the lower ones.
static Status search_beyond_open_faces(NeighborsRun *searches, const Box *box, Frame *state, double cutoff,
                                       Error *error)
{
    static const double SIDES[] = {0.43, -7.3};
    for (size_t k = 0; k < COUNT_OF(SIDES) && box_has_open_axis(box); k++) {
        for (size_t i = 0; i < state->count; i++) {
            for (int axis = 0; axis < 3; axis++)
                state->x[i].e[axis] += box->open[axis] ? SIDES[k] * box_side(box, axis) : 0;
            state->x[i] = box_wrap(box, state->x[i], NULL);
        }
        TRY(search_state(searches, state, cutoff, ", moved beyond the open faces", error));
    }
    return STATUS_OK;
}

// A slanted cell is narrower than its edge is long. So the cutoff is made to all but divide an edge, and each
// pair starts just short of such a division and goes straight across it. `shape` has the images of the box.
static Status search_across_cells(NeighborsRun *searches, const Box *shape, Frame *state, double range,
                                  Error *error)
{
    const Box box = box_at(&searches->trial->setup->box, state->time);
    for (int axis = 0; axis + 1 < box.dimension; axis++) {
        const double edge = vec_norm(box_edge(shape, axis)), cells = fmax(LEAST_CELLS, ceil(edge / range)),
                     cutoff = (1 - CELL_MARGIN) * edge / cells;
        const Vec third = box.dimension == 3 ? box_edge(shape, 2 - 2 * axis) : vec(0, 0, 1);
        const Vec normal = vec_unit(vec_cross(box_edge(shape, axis + 1), third));
        Random random = {.seed = 1};
        for (size_t i = 0; i + 1 < state->count; i += 2) {
            Vec fractions = vec_step(vec(0.5, 0.5, 0.5), 0.5, random_in_cube(&random, box.dimension));
            fractions.e[axis] = (ceil(fractions.e[axis] * cells) - CELL_MARGIN) / cells;
            const Vec x = box_point(shape, fractions), y = vec_step(x, (1 - CELL_MARGIN) * cutoff, normal);
            state->x[i] = box_wrap(&box, x, NULL);
            state->x[i + 1] = box_wrap(&box, box_clamp(&box, y, 0), NULL);
        }
        TRY(search_state(searches, state, cutoff, ", with pairs at right angles to the slanted faces",
                         error));
    }
    return STATUS_OK;
}

static double widest_cutoff(const Box *box)
{
    return fmin(box_longest_side(box) / 2, box_longest_range(box));
}

// The start and a few later states. They come from the reference if there is one, so that a solver's steps
// have no say in where its search is tried. But a large case would spend most of the check's time on that. A
// run that ends early still gives the states before that.
static Status collect_states(const Trial *trial, Trajectory *run, Error *error)
{
    const Case *setup = trial->setup;
    const bool is_own = !trial->reference || (trial->is_large && solver_can(trial->solver, CAN_STEP));
    Solver *source = is_own ? trial->solver : trial->reference;
    FiniteGuard guard = {setup, trajectory_sink(run)};
    const Run whole = {*setup, (setup->steps + RUN_STATES - 1) / RUN_STATES, finite_guard(&guard), NULL};
    const Status status = solver_can(source, CAN_STEP) ? source->run(source, &whole, error) : STATUS_OK;
    if (status != STATUS_BLEW_UP && status != STATUS_NOT_OFFERED) // other checks report those
        TRY(status);
    const Frame first = case_first_frame(setup);
    if (run->count == 0)
        TRY(trajectory_append(run, &first, error));
    for (Frame *frame = run->frames; frame < run->frames + run->count; frame++) {
        const Box box = box_at(&setup->box, frame->time);
        FOR_EACH_PARTICLE(i, frame->count, frame->x[i] = box_wrap(&box, frame->x[i], NULL));
    }
    return STATUS_OK;
}

static Status search_states(NeighborsRun *searches, Trajectory *run, double cutoff, Error *error)
{
    const Case *setup = searches->trial->setup;
    TRY(collect_states(searches->trial, run, error));
    for (size_t k = 1; k < run->count; k++)
        TRY(search_state(searches, &run->frames[k], cutoff, "", error));
    // Hard spheres that touch are exactly at their range, where either answer is right.
    if (searches->comparison.clear_pairs == 0) {
        cutoff = fmin(1.25 * cutoff, setup->box.bounded ? widest_cutoff(&setup->box) : (double)INFINITY);
        for (size_t k = 0; k < run->count; k++)
            TRY(search_state(searches, &run->frames[k], cutoff, ", with a wider cutoff", error));
    }
    for (size_t k = 0; k < run->count; k++)
        TRY(search_across_seams(searches, &run->frames[k], cutoff, error));
    Frame *last = &run->frames[run->count - 1];
    if (setup->box.bounded && last->count <= MOST_PARTICLES_SEARCHED_WIDE)
        TRY(search_state(searches, last, widest_cutoff(&setup->box), ", with the widest cutoff", error));
    const Box box = box_at(&setup->box, last->time);
    snap_to_faces(&box, last);
    // Whether a cell index rounds up at the upper face depends on the cell size, so several are tried.
    for (int fifths = 5; fifths >= 3; fifths--)
        TRY(search_state(searches, last, cutoff * (fifths / 5.0), ", with particles moved onto the faces",
                         error));
    TRY(search_beyond_open_faces(searches, &box, last, cutoff, error));
    // A solver may make its cells in the box as it is given or as it is least tilted, and under shear with
    // the slide to either side.
    Box shape = box_reduced(&box);
    if (box_is_tilted(&shape))
        TRY(search_across_cells(searches, &shape, last, cutoff, error));
    if (box.shear != 0)
        box_set_tilt(&shape, vec(box_slide(&box) - copysign(box_side(&box, 0), box_slide(&box)), 0, 0));
    else if (box_equal(&shape, &box))
        return STATUS_OK;
    return search_across_cells(searches, box.shear != 0 ? &shape : &box, last, cutoff, error);
}

static void report(const NeighborsRun *searches, Result *result)
{
    const PairComparison *comparison = &searches->comparison;
    const size_t faults = pair_fault_count(comparison);
    result_set_metric(result, "pairs", (double)comparison->pairs / 2);
    result_set_metric(result, "cross_seam_pairs", (double)comparison->seam_pairs / 2);
    result_set_metric(result, "undecided", (double)comparison->undecided / 2);
    result_set_metric(result, "missing", (double)comparison->missing);
    result_set_metric(result, "extra", (double)(comparison->extra + comparison->repeated));
    FORMAT(result->measured, "%zu wrong of %zu", faults, comparison->pairs);
    FORMAT(result->limit, "0");
    if (faults == 0) {
        result_conclude(result, VERDICT_PASS, "all %zu directed pairs match brute force; %zu are undecided",
                        comparison->pairs, comparison->undecided);
    } else {
        result->failed_step = searches->failed_step;
        result_set_metric(result, "particle", (double)trial_id(searches->trial, comparison->first_particle));
        result_conclude(result, VERDICT_FAIL,
                        "at step %ld%s: %s. %zu directed pairs are wrong, and the limit is 0",
                        searches->failed_step, searches->failed_state, comparison->first_fault, faults);
        searches->trial->counterexample->symptom = pair_symptom(comparison);
    }
    trial_conclude(searches->trial, result, faults == 0);
    // A state that the user picked may be there for its coincident pairs.
    const bool is_picked = ((const Options *)searches->trial->options)->start_only;
    if (faults == 0 && comparison->clear_pairs + (is_picked ? comparison->coincident : 0) == 0) {
        result_conclude(
            result, VERDICT_SKIP,
            "no pair is clearly within the cutoff; bring particles together, or give a larger 'cutoff'");
        FORMAT(result->measured, NO_EVIDENCE);
        FORMAT(result->limit, "some");
    }
}

static const char *why_unsuited(const Trial *trial)
{
    return isnan(((const Options *)trial->options)->cutoff)
               ? "the model has no interaction range, and no 'cutoff' is given"
               : NULL;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Options *options = trial->options;
    Pool pool = {0};
    Trajectory run = {0};
    const Frame first = case_first_frame(trial->setup);
    NeighborsRun searches = {
        .trial = trial, .result = result, .faults = POOL_NEW(&pool, double, first.count)};
    Status status =
        searches.faults ? search_state(&searches, &first, options->cutoff, "", error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK && !options->start_only && !searches.failed_state)
        status = search_states(&searches, &run, options->cutoff, error);
    trajectory_free(&run);
    pool_free(&pool);
    TRY(status);
    report(&searches, result);
    return STATUS_OK;
}

// The solver's steps search at the full range, so only a lack of memory and time is a reason to try less.
static double default_cutoff(const Case *setup)
{
    const Traits traits = setup->model->traits(setup);
    const double usual = usual_range(setup, &traits), count = (double)setup->particles.count;
    if (!(usual < traits.range))
        return traits.range;
    // A dense packing has this many particles within the range, and the usual one spans two of them.
    const double partners = pow(4 * traits.range / usual, setup->box.dimension);
    return count * fmin(count, partners) <= MOST_PAIRS_AT_FULL_RANGE ? traits.range : usual;
}

static Status complete(const Case *setup, void *values, Error *error)
{
    Options *options = values;
    const double range = default_cutoff(setup);
    if (isnan(options->cutoff) && range > 0)
        options->cutoff = range;
    return box_admits_range(&setup->box, options->cutoff, "the cutoff", error);
}

static void focus(void *values, const Counterexample *counterexample)
{
    Options *options = values;
    options->cutoff = counterexample->cutoff;
    options->start_only = true;
}

const Check neighbors_check = {
    .name = "neighbors",
    .summary = "the set of pairs within the cutoff equals brute force's",
    .options = OPTIONS,
    .options_size = sizeof(Options),
    .metrics = METRICS("pairs", "cross_seam_pairs", "undecided", "missing", "extra", "particle"),
    .judge = judge,
    .needs = CAN_SEARCH,
    .why_unsuited = why_unsuited,
    .complete = complete,
    .focus = focus,
};
