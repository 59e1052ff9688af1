#include "study/generated/family_run.h"

#include "models/own.h"
#include "study/cache/cached_results.h"
#include "study/cache/fingerprint.h"
#include "study/claims/own_scheme.h"
#include "study/generated/coverage.h"
#include "study/generated/pacing.h"
#include "study/replay/failure.h"
#include "util/number.h"

#include <string.h>

// `hunt` draws again if a case would be more work than the largest of the fixed set.
#define MOST_RANDOM_WORK 1e7
#define USUAL_RANDOM_WORK 2e5

#define MOST_WORK_OF_ALL_CHECKS 1e6

// A crowd is first run for this share of the solver's step, to see how hard its particles push.
#define PILOT_STEP 0x1p-12
#define CROWD_TRAVEL 0.02 // in ranges, in all the steps of a crowd

typedef enum { OFFER_UNTRIED, OFFER_TAKEN, OFFER_DECLINED } Offer;

typedef struct {
    Judging *judging;
    const Generation *generation;
    const Claim *claim;
    Solver *solver;
    TimedSolver timed;
    double share;     // of seconds, for the fixed set
    Pacing pacing[2]; // by the main choice, since one sweep can take far longer than the other
    CheckProgress progress;
    Offer offers[2][MOST_VARIANTS][PARAMETER_LEVELS]; // by dimension
    Coverage coverage[MOST_CHECKS];
    Result results[MOST_CHECKS]; // a check's failure, or else its last skip
    json_t *failed_case;         // its definition
    size_t left_out;
} FamilyRun;

static bool is_trouble(const Result *result)
{
    return result->verdict == VERDICT_FAIL || result->verdict == VERDICT_ERROR;
}

static Status discard_frame(void *context, const Frame *frame, Error *error)
{
    (void)context, (void)frame, (void)error;
    return STATUS_OK;
}

// Whether the solver takes a usual case with this recipe's choices. Any fault is for the real case to report.
static Status try_offer(FamilyRun *run, const Recipe *recipe, Offer *offer, Error *error)
{
    Recipe usual = *recipe;
    memset(usual.pushed, 0, sizeof usual.pushed);
    usual.pushed[PUSH_STEPS] = 1; // few particles, in a box
    GeneratedCase generated;
    *offer = OFFER_TAKEN;
    if (!generated_case_plan(&generated, &usual))
        return STATUS_OK;
    Study study;
    const Status status = generated_case_load(&generated, &run->generation->overrides, &study, error);
    Error ignored;
    Solver *solver = &run->timed.wrapper.solver;
    if (status == STATUS_OK &&
        solver->run(solver, &(Run){study.experiment.setup, 0, {discard_frame, NULL}, NULL}, &ignored) ==
            STATUS_NOT_OFFERED)
        *offer = OFFER_DECLINED;
    study_free(&study);
    return status;
}

static Offer *offer_of(FamilyRun *run, const Recipe *recipe)
{
    return &run->offers[recipe->dimension - 2][recipe->variant][recipe->level];
}

// Moves on to the nearest choices that the solver has not declined: plainer parameters, other minor choices,
// and last the other main choice.
static bool choose_offer(FamilyRun *run, Recipe *recipe)
{
    const int variants = recipe->family->variants, first = recipe->variant, level = (int)recipe->level;
    for (int k = 0; k < variants; k++) {
        recipe->variant = (first + 2 * k + (2 * k >= variants)) % variants;
        for (int plainer = level; plainer >= 0; plainer--) {
            recipe->level = (ParameterLevel)plainer;
            if (*offer_of(run, recipe) != OFFER_DECLINED && recipe_suits_its_variant(recipe) &&
                recipe_suits_its_level(recipe))
                return true;
        }
    }
    return false;
}

// The forces in a crowd of a solver's own physics may be vast, so its step is cut until they move no particle
// far. False if no step is that short, as when the solver projects positions.
static bool shorten_crowd_step(FamilyRun *run, const Case *setup, GeneratedCase *generated)
{
    Layout *l = &generated->layout;
    Case pilot = *setup;
    pilot.step *= PILOT_STEP;
    pilot.steps = 1;
    Trajectory frames = {0};
    Error ignored;
    Solver *solver = &run->timed.wrapper.solver;
    double acceleration = 0;
    const bool ran =
        solver->run(solver, &(Run){pilot, 1, trajectory_sink(&frames), NULL}, &ignored) == STATUS_OK;
    for (size_t i = 0; ran && i < setup->particles.count; i++)
        acceleration =
            fmax(acceleration, vec_norm(vec_sub(frames.frames[1].v[i], setup->particles.v[i])) / pilot.step);
    trajectory_free(&frames);
    l->steps = l->steps < 4 ? l->steps : 4;
    const double step =
        ran ? sqrt(2 * CROWD_TRAVEL * l->range / acceleration) / (double)l->steps : pilot.step;
    l->step = fmin(l->step, exp2(floor(log2(step))));
    return !ran || step >= pilot.step;
}

// Laws that the solver does not declare are measured by other experiments.
static bool is_due(const FamilyRun *run, const Case *setup, const Check *check)
{
    return !(check->laws & undeclared_laws(setup, run->solver)) &&
           !(check->compares_with_reference && solver_can(run->solver, DEFINES_THE_STEP));
}

// The fixed set leaves out a check where it costs much and adds little. Tilted cases stand for the tilted
// twins of upright ones.
static bool is_worth_running(const FamilyRun *run, const GeneratedCase *generated, size_t index)
{
    const Check *check = run->judging->study->checks[index].check;
    const double *pushed = generated->recipe.pushed;
    const bool is_large =
        layout_cost(&generated->recipe, &generated->layout).of[COST_OF_NEIGHBORS] > MOST_WORK_OF_ALL_CHECKS;
    if (check == &lattice_check && box_is_upright(&generated->layout.box))
        return false;
    if (run->generation->hunt_seconds > 0 || (!is_large && run->coverage[index].cases == 0))
        return true;
    if (check == &repeat_check)
        return pushed[PUSH_PARTICLES] > 0 && !is_large;
    return check == &restart_check ? pushed[PUSH_STEPS] > 0 || !is_large
                                   : check != &momentum_check || generated->layout.by_laws || !is_large;
}

static void keep_failure(FamilyRun *run, const GeneratedCase *generated, Study *study, size_t check,
                         Counterexample *counterexample, Result *result)
{
    Verification *v = run->judging->verification;
    const Case *setup = &study->experiment.setup;
    Text reason = {0};
    text_printf(&reason, "in a generated case (");
    describe_generated_case(&reason, generated);
    text_printf(&reason, "), %s", result->reason);
    result_conclude(result, result->verdict, "%s", text_string(&reason));
    text_free(&reason);
    FORMAT(result->experiment, "%s", run->judging->study->name);
    own_scheme_review(setup, &study->checks[check], run->solver, &v->backends.reference, 0, result);
    failure_follow_up(v, study, &study->checks[check], run->solver, counterexample, result);
    run->results[check] = *result;
    run->failed_case = study_definition(study);
}

// Returns false if the solver declined the case.
static bool judge_once(FamilyRun *run, const GeneratedCase *generated, Study *study, bool is_last_run)
{
    const Case *setup = &study->experiment.setup;
    Recording recording = {0};
    bool declined = false;
    for (size_t k = 0; k < study->check_count && !run->failed_case && !declined; k++) {
        const Check *check = study->checks[k].check;
        if (!is_due(run, setup, check) || !is_worth_running(run, generated, k))
            continue;
        // The laws need no reference, whose runs would cost more than the solver's.
        Solver *reference =
            check->compares_with_reference ? &run->judging->verification->backends.reference : NULL;
        Counterexample counterexample = {0};
        Result result;
        judge_check(setup, &study->checks[k], &run->timed.wrapper.solver, reference, &recording,
                    &counterexample, &result);
        declined = result.not_offered;
        if (is_trouble(&result)) {
            keep_failure(run, generated, study, k, &counterexample, &result);
        } else {
            result_free(&result);
            // A case that is declined is so for all checks.
            for (size_t other = k;
                 other < (declined ? study->check_count : k + 1) && result.verdict == VERDICT_SKIP; other++)
                run->results[other] = result;
            if (result.verdict == VERDICT_PASS && is_last_run)
                coverage_add(&run->coverage[k], generated, &result);
        }
        frame_free(&counterexample.state);
    }
    trajectory_free(&recording.trajectory);
    return !declined;
}

static Status judge_case(FamilyRun *run, GeneratedCase *generated, bool *taken, Error *error)
{
    const Recipe *recipe = &generated->recipe;
    const Overrides *overrides = &run->generation->overrides;
    const double before = run->timed.seconds;
    Study study;
    Status status = generated_case_load(generated, overrides, &study, error);
    long runs = (long)fmax(1, recipe->pushed[PUSH_RUNS]);
    if (status == STATUS_OK && recipe->family->model == &own_model && recipe->pushed[PUSH_NEIGHBORS] > 0) {
        runs *= shorten_crowd_step(run, &study.experiment.setup, generated);
        study_free(&study);
        status = generated_case_load(generated, overrides, &study, error);
    }
    if (status == STATUS_OK) { // obstacles may have left room for fewer particles
        const Case *setup = &study.experiment.setup;
        const size_t count = setup->particles.count, needed = setup->model->traits(setup).only_count;
        generated->layout.count = (long)count;
        runs *= count > 0 && count >= needed;
    }
    *taken = true;
    for (; runs > 0 && status == STATUS_OK && *taken && !run->failed_case; runs--)
        *taken = judge_once(run, generated, &study, runs == 1);
    if (*taken)
        pacing_note(&run->pacing[recipe->variant % 2], layout_cost(recipe, &generated->layout),
                    run->timed.seconds - before);
    study_free(&study);
    return status;
}

static Status judge_recipe(FamilyRun *run, const Recipe *wanted, double seconds_left, Error *error)
{
    GeneratedCase generated;
    for (Recipe recipe = *wanted; choose_offer(run, &recipe) && generated_case_plan(&generated, &recipe);
         recipe = *wanted) {
        const Cost cost = layout_cost(&recipe, &generated.layout);

        if (pacing_predict(&run->pacing[recipe.variant % 2], cost) > seconds_left) {
            run->left_out++;
            break;
        }
        bool taken;
        TRY(judge_case(run, &generated, &taken, error));
        Offer *offer = offer_of(run, &recipe);
        if (taken || *offer != OFFER_UNTRIED || recipe.family->is_search)
            break;
        TRY(try_offer(run, &recipe, offer, error));
        if (*offer == OFFER_TAKEN) // so it is the pushed property that it declines
            break;
    }
    return STATUS_OK;
}

// One case may take half of what is left, so that later properties get their turn.
static double seconds_for_a_case(const FamilyRun *run)
{
    return (run->share - run->timed.seconds) / 2;
}

static bool fits(const FamilyRun *run, const Recipe *recipe)
{
    GeneratedCase generated;
    return !generated_case_plan(&generated, recipe) ||
           pacing_predict(&run->pacing[recipe->variant % 2], layout_cost(recipe, &generated.layout)) <=
               seconds_for_a_case(run);
}

// The prediction fears a solver that tries all pairs. Smaller counts on the way show whether this is one.
static Status approach_count(FamilyRun *run, const Recipe *wanted, Error *error)
{
    Recipe smaller = *wanted;
    for (int halvings = 2; halvings > 0 && !run->failed_case && !fits(run, wanted); halvings--) {
        smaller.pushed[PUSH_PARTICLES] = floor(ldexp(wanted->pushed[PUSH_PARTICLES], -halvings));
        if (fits(run, &smaller))
            TRY(judge_recipe(run, &smaller, (double)INFINITY, error));
    }
    return STATUS_OK;
}

static Status run_fixed_set(FamilyRun *run, Error *error)
{
    const Generation *generation = run->generation;

    Recipe recipes[MOST_FIXED_RECIPES];
    const size_t count = recipes_fixed(generation->family, run->claim, generation->seed, MOST_DRAWS, recipes);
    for (size_t k = 0; k < count && !run->failed_case; k++) {
        if (recipes[k].pushed[PUSH_PARTICLES] > 0)
            TRY(approach_count(run, &recipes[k], error));
        if (!run->failed_case)
            TRY(judge_recipe(run, &recipes[k], seconds_for_a_case(run), error));
        check_progress_reach(&run->progress, (double)(k + 1) / (double)count);
    }
    return STATUS_OK;
}

// A solver that has passed none of this many cases takes none of the family.
enum { MOST_FRUITLESS_DRAWS = 200 };

static size_t cases_passed(const FamilyRun *run)
{
    size_t most = 0;
    for (size_t k = 0; k < MOST_CHECKS; k++)
        most = run->coverage[k].cases > most ? run->coverage[k].cases : most;
    return most;
}

static Status run_random_cases(FamilyRun *run, Error *error)
{
    const Generation *generation = run->generation;
    const double share = generation->hunt_seconds, started = seconds_now();
    Random random = {.seed = generation->seed};
    const Recipe usual = recipe_usual(generation->family, run->claim, generation->seed);
    TRY(judge_recipe(run, &usual, (double)INFINITY, error));
    for (size_t draws = 0; !run->failed_case && seconds_now() < started + share &&
                           (draws < MOST_FRUITLESS_DRAWS || cases_passed(run) > 0);
         draws++) {
        const Recipe recipe = recipe_random(generation->family, run->claim, &random);
        GeneratedCase generated;
        // Small cases come more often, so that each size gets about the same time.
        const double most = fmin(MOST_RANDOM_WORK, USUAL_RANDOM_WORK / random_between(&random, 0, 1));
        if (generated_case_plan(&generated, &recipe) &&
            layout_cost(&recipe, &generated.layout).of[COST_OF_NEIGHBORS] <= most)
            TRY(judge_recipe(run, &recipe, started + share - seconds_now(), error));
        check_progress_reach(&run->progress, (seconds_now() - started) / share);
    }
    run->left_out = 0;
    return STATUS_OK;
}

static void conclude(FamilyRun *run, size_t check)
{
    Result *result = &run->results[check];
    if (is_trouble(result))
        return;
    if (run->coverage[check].cases > 0) {
        *result = (Result){0};
        coverage_report(&run->coverage[check], run->left_out, result);
    } else if (!*result->reason) {
        result->not_offered = true;
        result_conclude(result, VERDICT_SKIP,
                        run->failed_case ? "another check failed first"
                                         : "no generated case fits the solver's limits and time");
    }
}

static bool cache_key(const FamilyRun *run, size_t check, Digest *key)
{
    const Study *study = run->judging->study;
    *key = (Digest){0};
    digest_add(key, &run->share, sizeof run->share);
    return run->judging->verification->request->cache && run->generation->hunt_seconds == 0 &&
           fingerprint_case(key, study) && fingerprint_check(key, study, &study->checks[check]);
}

// The usual case has the seed and the overrides, so it identifies the whole set.
static bool recall_all(FamilyRun *run)
{
    Study *study = run->judging->study;
    Digest key;
    for (size_t k = 0; k < study->check_count; k++) {
        if (is_due(run, &study->experiment.setup, study->checks[k].check) &&
            !(cache_key(run, k, &key) && recall_result(run->judging->verification->request->cache,
                                                       run->solver, key, &run->results[k]))) {
            for (size_t other = 0; other < study->check_count; other++)
                run->results[other] = (Result){0};
            return false;
        }
    }
    return true;
}

static Status add_results(FamilyRun *run, bool reused, Error *error)
{
    Study *study = run->judging->study;
    Cache *cache = run->judging->verification->request->cache;
    for (size_t k = 0; k < study->check_count; k++) {
        Result *result = &run->results[k];
        if (!is_due(run, &study->experiment.setup, study->checks[k].check))
            continue;
        if (!reused)
            conclude(run, k);
        FORMAT(result->check, "%s", study->checks[k].check->name);
        FORMAT(result->backend, "%s", run->solver->name);
        FORMAT(result->experiment, "%s", study->name);
        Digest key;
        if (cache_key(run, k, &key)) {
            cache->results++;
            cache->reused_results += reused;
            if (!reused && !run->failed_case)
                keep_result(cache, run->solver, key, result);
        }
        TRY(report_add_result(run->judging->report, result, error));
    }
    return STATUS_OK;
}

Status judge_family(Judging *judging, Error *error)
{
    Verification *v = judging->verification;
    Study *study = judging->study;
    Pool pool = {0};
    FamilyRun *run = POOL_NEW(&pool, FamilyRun, 1);
    if (!run)
        return OUT_OF_MEMORY(error);
    run->judging = judging;
    run->generation = &study->generation;
    run->solver = backends_solver(&v->backends);
    run->claim = &run->solver->claim;
    run->timed = timed_solver(run->solver);
    const double asked = v->request->generated_seconds;
    run->share =
        study->generation.is_paced || asked > 0 ? pacing_share(run->solver, asked) : (double)INFINITY;
    run->progress = family_progress_begin(&v->overall, study, run->solver);
    const bool reused = recall_all(run);
    Status status = reused
                        ? STATUS_OK
                        : (run->generation->hunt_seconds > 0 ? run_random_cases : run_fixed_set)(run, error);
    check_progress_end(&run->progress, reused);
    // Only a case that failed is one experiment that can be repeated.
    ExperimentRecord record = {
        .definition = run->failed_case ? run->failed_case
                                       : json_pack("{s:s}", "model", study->experiment.setup.model->name)};
    FORMAT(record.name, "%s", study->name);
    const Status added = report_add_experiment(judging->report, &record, error);
    status = status == STATUS_OK ? added : status;
    if (status == STATUS_OK)
        status = add_results(run, reused, error);
    pool_free(&pool);
    return status;
}
