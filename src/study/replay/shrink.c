#include "study/replay/shrink.h"

#include "checks/trial.h"
#include "study/replay/features.h"
#include "study/replay/subsets.h"

// A change to the box or to the particles of a larger case alters too much else.
enum { MOST_PARTICLES_CHANGED = 8 };

// Of the whole case, this many particle steps are tried too.
#define MOST_WHOLE_STATES 2e4

// All candidates that are still large share this many particle steps, or this many steps of the whole case.
#define LARGE_WORK 4e6
#define LARGE_STEPS 4

// A race that shows in half of all runs passes for a steady fault in one of 2^8 cases.
enum { CONFIRMATIONS = 8 };

// A two-step scheme starts with a step of another kind.
static long fewest_steps(const Case *setup)
{
    return setup->model->traits(setup).two_step && setup->steps > 1 ? 2 : 1;
}

static Effect attempt_case(Shrinker *shrinker, const Case *setup)
{
    Candidate candidate;
    return candidate_start(&candidate, shrinker, setup) ? attempt(shrinker, &candidate) : FAILURE_UNSURE;
}

static Effect attempt_steps(Shrinker *shrinker, long steps)
{
    Case shorter = shrinker->reduction->setup;
    shorter.steps = steps;
    return steps < shrinker->reduction->setup.steps ? attempt_case(shrinker, &shorter) : FAILURE_UNSURE;
}

// One step from the counterexample, or else the run up to the first bad step. Returns the effect of the
// former.
static Effect cut_time(Shrinker *shrinker, const Frame *state)
{
    const Case *setup = &shrinker->reduction->setup;
    Effect restarted = FAILURE_UNSURE;
    if (state->x) {
        const Case one_step = case_from_frame(setup, state, fewest_steps(setup));
        const bool is_start = state->step == 0;
        restarted = attempt_case(shrinker, &one_step);
        if (is_start && restarted == FAILURE_GOES) // that was no restart, but only a shorter run
            restarted = FAILURE_UNSURE;
    }
    // A failure is clearer a little later than at its first step.
    for (long steps = shrinker->result.failed_step > 0 ? shrinker->result.failed_step : 1;
         restarted != FAILURE_STAYS && steps < setup->steps && shrinker_has_time(shrinker);
         steps += 1 + steps / 2)
        attempt_steps(shrinker, steps);
    return restarted;
}

static Status adopt_check(Reduction *reduction, const Check *check, const void *options, Error *error)
{
    void *copy = options ? pool_copy(&reduction->pool, options, 1, check->options_size)
                         : pool_alloc(&reduction->pool, 1, check->options_size);
    if (!copy)
        return OUT_OF_MEMORY(error);
    if (!options)
        parameters_set_defaults(check->options, copy, reduction->setup.box.dimension);
    reduction->check = (PlannedCheck){check, copy, .listed = true, .asked = true, .is_rerun = true};
    return STATUS_OK;
}

// A ladder has no first bad step. But a solver that fails one mostly takes a wrong step somewhere too.
static Status switch_to_agreement(Shrinker *shrinker, const PlannedCheck *planned, bool *switched,
                                  Error *error)
{
    Reduction *reduction = shrinker->reduction;
    const Result original = shrinker->result;
    *switched = false;
    if (solver_can(shrinker->solver, DEFINES_THE_STEP))
        return STATUS_OK;
    TRY(adopt_check(reduction, &agreement_check, NULL, error));
    shrinker->result = (Result){.verdict = VERDICT_FAIL};
    result_set_metric(&shrinker->result, "ratio", 1);
    *switched = attempt_case(shrinker, NULL) == FAILURE_STAYS;
    if (*switched)
        return STATUS_OK;
    shrinker->result = original;
    return adopt_check(reduction, planned->check, planned->options, error);
}

// Points that ignore each other have no range, so a share of their box stands for it.
static void measure_reach(Shrinker *shrinker, double cutoff)
{
    const Case *setup = &shrinker->reduction->setup;
    const Traits traits = setup->model->traits(setup);
    double side = (double)INFINITY;
    for (int axis = 0; axis < setup->box.dimension && setup->box.bounded; axis++)
        side = fmin(side, box_width(&setup->box, axis));
    shrinker->reach = cutoff > 0                     ? cutoff
                      : reach_of_a_step(&traits) > 0 ? reach_of_a_step(&traits)
                      : setup->box.bounded           ? side / 4
                                                     : 1;
}

// Counts the runs of the reduction that fail. True unless one passes.
static bool fails_every_time(Shrinker *shrinker, int most_runs, Needs *needs)
{
    int failed = 1, runs = 1;
    Candidate same;
    for (; runs <= most_runs && shrinker_has_time(shrinker) && candidate_start(&same, shrinker, NULL); runs++)
        failed += probe(shrinker, &same) != FAILURE_GOES;
    if (failed < runs)
        *needs = (Needs){.failed_runs = failed, .runs = runs};
    return failed == runs;
}

// A search sees only positions, and the tests of places would count the particles' flight.
static void stop_particles(Shrinker *shrinker)
{
    Candidate still;
    if (!candidate_start(&still, shrinker, NULL))
        return;
    for (size_t i = 0; i < still.setup.particles.count; i++)
        still.setup.particles.v[i] = still.setup.particles.force[i] = vec(0, 0, 0);
    attempt(shrinker, &still);
}

static void simplify(Shrinker *shrinker, const Case *original, Needs *needs)
{
    Case opening = *original;
    opening.steps =
        (long)fmin((double)original->steps, MOST_WHOLE_STATES / (double)original->particles.count);
    const Case *whole = opening.steps > 0 ? &opening : NULL;
    const Case *setup = &shrinker->reduction->setup;
    const bool is_search = shrinker->reduction->check.check->focus != NULL;
    reset_flags(shrinker);
    shrink_particles(shrinker, needs);
    measure_reach(shrinker, is_search ? shrinker->reach : 0);
    if (is_search)
        stop_particles(shrinker);
    // A check that builds runs of its own from the case's states does not repeat them after a restart.
    const bool judges_each_step =
        !(shrinker->reduction->check.check->laws & (SYMMETRY_LAWS | LAW(CONTINUITY) | LAW(LOCALITY)));
    if (setup->steps > fewest_steps(setup) &&
        cut_time(shrinker, &shrinker->counterexample.state) == FAILURE_GOES && judges_each_step)
        needs_add(needs, NEED_HISTORY, "the steps before it (it first shows at step %ld)",
                  shrinker->result.failed_step);
    test_boundaries(shrinker, whole, needs);
    test_scales(shrinker, needs);
    if (setup->particles.count <= MOST_PARTICLES_CHANGED && !(needs->kinds & NEED_HISTORY))
        test_features(shrinker, whole, needs);
    // A law may hold with other parameters although the step is still wrong. And a missed pair shows in any
    // term.
    if (shrinker->reduction->check.check == &agreement_check &&
        shrinker->counterexample.symptom != SYMPTOM_MISSED_PAIR &&
        !(needs->kinds & (NEED_COUNT | NEED_CROWD | NEED_HISTORY)))
        test_parameters(shrinker, whole, needs);
}

static Status shrink(Shrinker *shrinker, const Failure *failure, Needs *needs, Error *error)
{
    Reduction *reduction = shrinker->reduction;
    const Counterexample *counterexample = failure->counterexample;
    if (!counterexample->state.x && failure->planned->check != &agreement_check &&
        shrinker->result.verdict == VERDICT_FAIL) {
        bool switched;
        TRY(switch_to_agreement(shrinker, failure->planned, &switched, error));
        if (!switched)
            return STATUS_OK;
        counterexample = &shrinker->counterexample;
    }
    // A few particles have little seam traffic, and the lack of it must not pass for the failure.
    ((CommonOptions *)reduction->check.options)->seam = false;
    const bool is_restartable = cut_time(shrinker, &counterexample->state) == FAILURE_STAYS;
    // A restart that passes may be a race that did not show. A large case is too dear to run often.
    const int runs =
        shrinker->last_seconds * 100 < shrinker->deadline - seconds_now() ? CONFIRMATIONS : !is_restartable;
    if (!fails_every_time(shrinker, runs, needs))
        return STATUS_OK;
    simplify(shrinker, failure->setup, needs);
    fails_every_time(shrinker, shrinker->last_seconds < 0.1 ? CONFIRMATIONS : 1, needs);
    return STATUS_OK;
}

Status shrink_failure(Reduction *reduction, const Failure *failure, double seconds, Result *result,
                      Error *error)
{
    const PlannedCheck *planned = failure->planned;
    *reduction =
        (Reduction){.failed_step = result->failed_step, .failed_id = result_metric(result, "particle")};
    TRY(case_copy(&reduction->setup, failure->setup, error));
    TRY(adopt_check(reduction, planned->check, planned->options, error));
    if (((const CommonOptions *)planned->options)->expect == EXPECT_FAIL ||
        failure->setup->particles.count == 0)
        return STATUS_OK; // a fault that did not show has nothing to shrink, and nor has a grid
    Shrinker shrinker = {
        reduction,
        failure->solver,
        failure->reference,
        seconds_now() + seconds,
        .result = *result,
        .large_work = fmax(LARGE_WORK, LARGE_STEPS * (double)failure->setup->particles.count)};
    measure_reach(&shrinker, failure->counterexample->cutoff);
    Needs needs = {0};
    const Status status = shrink(&shrinker, failure, &needs, error);
    reduction->failed_step = shrinker.result.failed_step;
    reduction->failed_id = result_metric(&shrinker.result, "particle");
    const bool has_changed = shrinker.counterexample.state.x != NULL;
    if (has_changed)
        shrinker_focus(&shrinker, shrinker.reach);
    else if (status == STATUS_OK && planned->check->focus)
        TRY(adopt_check(reduction, planned->check, planned->options, error));
    // A statistic needs its many particles for no reason but to be seen.
    if (has_changed || needs.runs > 0 || result->verdict == VERDICT_ERROR)
        needs_report(&needs, shrinker_has_time(&shrinker) ? shrinker.counterexample.symptom : NO_SYMPTOM,
                     result);
    frame_free(&shrinker.counterexample.state);
    return status;
}

void reduction_free(Reduction *reduction)
{
    case_free(&reduction->setup);
    pool_free(&reduction->pool);
}
