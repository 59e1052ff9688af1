// Twin runs may part through a fault, or because the dynamics amplify rounding. With a reference, each is
// then judged step by step: if both are valid runs of the twin case, it was rounding. Without one, the limit
// follows the solver's sensitivity.
#include "checks/laws/twins/twin.h"

#include "checks/laws/twins/setting.h"
#include "checks/laws/twins/transform.h"
#include "checks/one_step.h"
#include "checks/step_contacts.h"
#include "util/threads.h"

// Of the particles' spacing, size or travel: rounding, grown over a short run.
#define DOUBLE_LIMIT 1e-11
#define SINGLE_LIMIT 3e-4

// In uL: two solvers' worth of one step's rounding.
#define TWO_STEPS_ROUNDING 16

// Four turns, three mirrors, four drifts and a relabeling.
enum { MOST_TWINS = 12 };

typedef struct {
    const Trial *trial;
    Result *result;
    Case setup; // cut short
    Trajectory original;
    double scale, limit;
    RunComparison runs;
    Transform twins[MOST_TWINS];
    size_t twin_count;
    Evidence evidence;
    const char *failed_twin;
    bool inconclusive;
    double amplified; // twins that parted by rounding alone
} Comparison;

// The path of a particle, or what a force would have moved it if it is held back.
static double travel_of(const Case *setup, const Traits *traits, const Trajectory *run, size_t i)
{
    const double t = case_duration(setup);
    double path = 0;
    for (size_t k = 1; k < run->count; k++)
        path += setup->step * vec_norm(run->frames[k].v[i]);
    const double force = vec_norm(setup->model->outer_force(setup, i, setup->particles.x[i]));
    return fmax(path, force * (traits->first_order ? t : t * t / 2));
}

// Far from the origin, merely storing the twin can cost more than the share of the scale.
static void set_limit(Comparison *comparison)
{
    const Trial *trial = comparison->trial;
    const Frame first = case_first_frame(trial->setup);
    double travel = 0;
    FOLD_PARTICLES(double, travel, fmax, i, first.count,
                   travel_of(&comparison->setup, &trial->traits, &comparison->original, i));
    comparison->scale = fmin(comparison_length(trial), travel);
    comparison->limit =
        fmax((trial->solver->roundoff < ROUNDOFF_SINGLE ? DOUBLE_LIMIT : SINGLE_LIMIT) * comparison->scale,
             TWO_STEPS_ROUNDING * rounding_unit(trial->solver) *
                 frame_length_scale(&trial->setup->box, &trial->traits, &first));
}

static Reading particle_difference(const Comparison *comparison, const Twin *twin, const Frame *a,
                                   const Frame *b, size_t k)
{
    return (Reading){state_distance(&twin->setup, &comparison->trial->traits, a, b, k), comparison->limit,
                     a->step, twin->source[k]};
}

static Reading frame_difference(const Comparison *comparison, const Twin *twin, const Frame *a,
                                const Frame *b)
{
    Reading worst = {0, comparison->limit, a->step, 0};
    FOLD_PARTICLES(Reading, worst, worse_reading, k, a->count,
                   particle_difference(comparison, twin, a, b, k));
    return worst;
}

static Status is_valid_run(const Comparison *comparison, const Twin *twin, const Trajectory *run, bool *valid,
                           Error *error)
{
    const Trial *trial = comparison->trial;
    // The original's rounding is carried over, so the larger of the two cases' lengths counts.
    Traits traits = twin->setup.model->traits(&twin->setup);
    traits.extent = fmax(traits.extent, frame_length_scale(&trial->setup->box, &trial->traits,
                                                           &comparison->original.frames[0]));
    const StepStandard standard = {&twin->setup, &traits, trial->reference, rounding_unit(trial->solver),
                                   .any_tie_break = true};
    for (size_t step = 1; step < run->count && *valid; step++) {
        StepFinding finding;
        const Status status =
            judge_step(&standard, &run->frames[step - 1], &run->frames[step], &finding, error);
        *valid = status == STATUS_OK && reading_ratio(step_finding_worst(&finding)) <= 1;
        step_finding_free(&finding);
        if (status != STATUS_BLEW_UP)
            TRY(status);
    }
    return STATUS_OK;
}

static Status blame(Comparison *comparison, const Twin *twin, const Frame *predicted, const Frame *actual,
                    Error *error)
{
    double *ratios = POOL_NEW(&comparison->runs.pool, double, comparison->setup.particles.count);
    if (!ratios)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < actual->count; k++) {
        const Reading reading = particle_difference(comparison, twin, predicted, actual, k);
        ratios[reading.particle] = worst_of(ratios[reading.particle], reading.value / reading.limit);
    }
    const Frame *frames = comparison->original.frames;
    error_map_add(comparison->trial, &frames[actual->step], ratios, comparison->result);
    return trial_keep_counterexample(comparison->trial, &frames[actual->step > 0 ? actual->step - 1 : 0], 0,
                                     error);
}

// Whether the solver, restarted in the twin from the frame before this one, arrives at it.
static Status repeats_step(const Comparison *comparison, const Twin *twin, const Frame *frame, bool *repeats,
                           Error *error)
{
    const Case restarted = case_from_frame(&twin->setup, frame - 1, 1);
    Trajectory step = {0};
    const Status status = trial_run(comparison->trial, &restarted, 1, trajectory_sink(&step), error);
    const double uL = rounding_unit(comparison->trial->solver) *
                      frame_length_scale(&twin->setup.box, &comparison->trial->traits, frame);
    *repeats = status == STATUS_OK &&
               frame_difference(comparison, twin, frame, &step.frames[1]).value <= TWO_STEPS_ROUNDING * uL;
    trajectory_free(&step);
    return status;
}

static Status compare_runs(Comparison *comparison, const Twin *twin, const Trajectory *predicted,
                           const Trajectory *actual, Error *error)
{
    size_t parted = 0;
    while (parted < actual->count &&
           reading_ratio(
               frame_difference(comparison, twin, &predicted->frames[parted], &actual->frames[parted])) <= 1)
        parted++;
    bool by_rounding = parted > 0 && parted < actual->count;
    const bool parts_later = by_rounding;
    TRY(is_valid_run(comparison, twin, predicted, &by_rounding, error));
    // The reference cannot vouch for a solver that follows other equations. But if that solver takes the step
    // of both runs again where they parted, nothing shows that the twin is to blame. A fault in what it
    // keeps between steps is gone after a restart, so that the twin's own step does not come again.
    bool inconclusive = false;
    if (parts_later && !by_rounding && !solver_can(comparison->trial->solver, DEFINES_THE_STEP))
        TRY(repeats_step(comparison, twin, &predicted->frames[parted], &inconclusive, error));
    if (inconclusive)
        TRY(repeats_step(comparison, twin, &actual->frames[parted], &inconclusive, error));
    comparison->inconclusive = comparison->inconclusive || inconclusive;
    TRY(is_valid_run(comparison, twin, actual, &by_rounding, error));
    comparison->amplified += by_rounding;
    for (size_t step = 0; step < (by_rounding || inconclusive ? parted : actual->count); step++) {
        const Reading reading =
            frame_difference(comparison, twin, &predicted->frames[step], &actual->frames[step]);
        comparison->runs.history[step] = worse_reading(comparison->runs.history[step], reading);
        if (limit_observe(&comparison->runs.test, reading))
            TRY(blame(comparison, twin, &predicted->frames[step], &actual->frames[step], error));
    }
    return STATUS_OK;
}

static Status count_seam(Comparison *comparison, const Case *setup, const Trajectory *run, Error *error)
{
    for (size_t k = 0; k <= (size_t)comparison->runs.steps; k++)
        TRY(seam_count_step(&comparison->evidence.seam, comparison->trial, setup,
                            k > 0 ? &run->frames[k - 1] : NULL, &run->frames[k], error));
    return STATUS_OK;
}

static Status compare_twin(Comparison *comparison, const Transform *transform, Error *error)
{
    Twin twin;
    Trajectory predicted = {0}, actual = {0};
    Status status = twin_create(&twin, &comparison->setup, &comparison->trial->traits, transform, error);
    if (status == STATUS_OK)
        status = twin_predict(&twin, &comparison->original, &predicted, error);
    if (status == STATUS_OK)
        status = trial_run(comparison->trial, &twin.setup, 1, trajectory_sink(&actual), error);
    if (status == STATUS_BLEW_UP)
        error_prefix(error, "in the %s twin", transform->name);
    if (status == STATUS_OK)
        status = comparison->trial->reference
                     ? compare_runs(comparison, &twin, &predicted, &actual, error)
                     : comparison_add(&comparison->runs,
                                      &(RunPair){&twin.setup, &predicted, &actual, twin.source}, error);
    if (comparison->runs.test.failed)
        comparison->failed_twin = transform->name;
    if (status == STATUS_OK && !(vec_is_zero(transform->shift) && vec_is_zero(transform->tilt)))
        status = count_seam(comparison, &twin.setup, &actual, error);
    trajectory_free(&predicted);
    trajectory_free(&actual);
    twin_free(&twin);
    return status;
}

static Status keep_comparable_steps(Comparison *comparison, bool is_tiled, Error *error)
{
    const Trial *trial = comparison->trial;
    Trajectory *run = &comparison->original;
    long steps = comparison->setup.steps;
    if (is_tiled)
        TRY(steps_that_tile(&comparison->setup, &trial->traits, run, &steps, error));
    if (trial->traits.keeps_setting && obstacles_count(trial->traits.obstacles) > 0)
        TRY(twins_clear_of_obstacles(trial, run, comparison->twins, &comparison->twin_count, &steps, error));
    for (long step = 1; step < steps && trial->reference; step++)
        if (frame_hides_periods(trial, &run->frames[step]))
            steps = step;
    comparison->runs.steps = comparison->setup.steps = steps;
    while (run->count > (size_t)steps + 1)
        frame_free(&run->frames[--run->count]);
    return STATUS_OK;
}

static Status list_twins(Comparison *comparison, const Transform *wanted, size_t count, Error *error)
{
    const Trial *trial = comparison->trial;
    for (size_t k = 0; k < count; k++) {
        Transform *next = &comparison->twins[comparison->twin_count];
        *next = wanted[k];
        comparison->twin_count += trial->traits.keeps_setting
                                      ? twins_in_setting(trial, &wanted[k], &comparison->original, next)
                                      : 1;
    }
    return comparison->twin_count > 0
               ? STATUS_OK
               : FAIL(error, STATUS_UNSUPPORTED, "%s leave no room for this symmetry",
                      box_is_upright(&trial->setup->box) ? "gravity and the walls"
                                                         : "gravity, the walls and the tilt or shear");
}

static Status compare_all(Comparison *comparison, const Transform *wanted, size_t count, Error *error)
{
    TRY(run_of_part(comparison->trial, &comparison->setup, &comparison->original, error));
    TRY(list_twins(comparison, wanted, count, error));
    TRY(keep_comparable_steps(comparison, wanted[0].tiled, error));
    set_limit(comparison);
    for (size_t k = 0; k < comparison->twin_count && !comparison->runs.test.failed; k++)
        TRY(compare_twin(comparison, &comparison->twins[k], error));
    comparison->evidence.steps = comparison->runs.steps;
    evidence_add_steps(&comparison->evidence, &comparison->original, 0, comparison->runs.steps);
    // Of a tilted twin and an upright case, only the twin has seams that count.
    if (!vec_is_zero(wanted[0].tilt) && box_is_upright(&comparison->setup.box))
        return STATUS_OK;
    return count_seam(comparison, &comparison->setup, &comparison->original, error);
}

static void report_stepwise(const Comparison *comparison, Result *result)
{
    result_set_metric(result, "twins_judged_stepwise", comparison->amplified);
    if (result->verdict != VERDICT_PASS || comparison->runs.test.failed)
        return;
    if (comparison->amplified > 0) {
        result_add_reason(result,
                          ", until amplified rounding parted the runs; every single step of both is right");
        // The last distance under the limit would read as a near miss.
        FORMAT(result->measured, "each step right");
        FORMAT(result->limit, "rounding");
        result_drop_metric(result, "ratio");
    }
    if (comparison->inconclusive)
        result_conclude(result, VERDICT_SKIP,
                        "the runs part gradually, and the solver's steps are not the reference's, so "
                        "rounding cannot be told from a fault; see agreement");
    trial_require_sharp_limit(comparison->trial, result, comparison->limit / comparison->scale);
}

static Status conclude(Comparison *comparison, bool needs_seam, Result *result, Error *error)
{
    const Trial *trial = comparison->trial;
    const char *failed = comparison->failed_twin;
    Text what = {0};
    text_printf(&what, "the distance from the");
    for (size_t k = 0; k < comparison->twin_count; k++)
        if (!failed || failed == comparison->twins[k].name)
            text_printf(&what, "%s %s", k > 0 && !failed ? "," : "", comparison->twins[k].name);
    text_printf(&what, " twin");
    comparison->runs.asked = trial->setup->steps;
    const Status status =
        comparison_conclude(&comparison->runs, text_string(&what), &comparison->evidence, error);
    text_free(&what);
    if (needs_seam)
        seam_report(&comparison->evidence.seam, &trial->setup->box, result);
    if (trial->reference)
        report_stepwise(comparison, result);
    return status;
}

static Status judge_steps(const Trial *trial, const Transform *transforms, size_t count, bool needs_seam,
                          long most_steps, Result *result, Error *error)
{
    Comparison comparison = {
        .trial = trial,
        .result = result,
        .setup = compared_part(trial, transforms[0].tiled ? 8 : 1),
        .evidence = evidence_start(trial, EVENT_MOTION | EVENT_ACTION | (needs_seam ? EVENT_TRAFFIC : 0))};
    comparison.setup.steps = most_steps < comparison.setup.steps ? most_steps : comparison.setup.steps;
    Status status = comparison_start(&comparison.runs, trial, comparison.setup.steps, result, error);
    if (status == STATUS_OK)
        status = compare_all(&comparison, transforms, count, error);
    if (status == STATUS_OK)
        status = conclude(&comparison, needs_seam, result, error);
    trajectory_free(&comparison.original);
    comparison_free(&comparison.runs);
    return status;
}

// A scheme may sweep its contacts cell by cell, and a twin then has them in another order.
static bool may_be_order_of_contacts(const Trial *trial, const Result *result)
{
    const double id = result_metric(result, "particle");
    return result->verdict == VERDICT_FAIL && trial->solver->claim.own_scheme &&
           !trial->traits.keeps_setting && trial->traits.hard_spheres && !isnan(id) &&
           follows_simultaneous_contacts(trial->solver, trial->setup, result->failed_step,
                                         particles_find(&trial->setup->particles, (int64_t)id));
}

Status judge_twins(const Trial *trial, const Transform *transforms, size_t count, bool needs_seam,
                   Result *result, Error *error)
{
    TRY(judge_steps(trial, transforms, count, needs_seam, trial->setup->steps, result, error));
    long parted = 0;
    while (may_be_order_of_contacts(trial, result)) {
        // Without inertia most contacts last, and too little would be left to judge.
        if (trial->solver->claim.lists_laws || trial->traits.first_order) {
            result_add_reason(result, ". Several contacts acted at once there. If their order follows the "
                                      "cells or the ids, leave this law out of 'laws'");
            return STATUS_OK;
        }
        parted = result->failed_step;
        result_free(result);
        *result = (Result){.verdict = VERDICT_SKIP};
        frame_free(&trial->counterexample->state);
        if (parted > 1)
            TRY(judge_steps(trial, transforms, count, false, parted - 1, result, error));
    }
    if (parted > 0 && result->verdict != VERDICT_FAIL)
        result_add_reason(
            result, "%sat step %ld the order of simultaneous contacts decides, which is the scheme's choice",
            *result->reason ? "; " : "", parted);
    return STATUS_OK;
}
