// Generated cases reach what they say, keep within a solver's limits, and show the bugs that need them.
#include "own/findings.h"
#include "search/search_pairs.h"
#include "study/generated/generated_case.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

static const Claim NO_CLAIM = {0};

static double most_neighbors(const Case *setup)
{
    PairList pairs;
    Error error;
    const double range = setup->model->traits(setup).range;
    size_t most = 0;
    if (range == 0)
        return 0;
    assert_ok(search_pairs(&(Search){&setup->box, &setup->particles, range}, &pairs, &error), &error);
    for (size_t i = 0; i < setup->particles.count; i++)
        most = pairs.first[i + 1] - pairs.first[i] > most ? pairs.first[i + 1] - pairs.first[i] : most;
    pairs_free(&pairs);
    return (double)most;
}

// As measured in the case itself, or NaN if this test has no measure for the property.
static double measure(const Case *setup, Property property)
{
    const Traits traits = setup->model->traits(setup);
    const Particles *p = &setup->particles;
    const double range = traits.hard_spheres ? traits.diameter : traits.range > 0 ? traits.range : 0.8125;
    double least, most, longest = 0;
    switch (property) {
    case PUSH_PARTICLES:
        return (double)p->count;
    case PUSH_NEIGHBORS:
    case PUSH_PER_CELL:
        return most_neighbors(setup) + 1;
    case PUSH_CONSTRAINTS: // all of them are on the hub
        return (double)setup->constraints.count;
    case PUSH_STEPS:
        return (double)setup->steps;
    case PUSH_IDS:
        return (double)p->id[p->count - 1];
    case PUSH_CELLS:
    case PUSH_DISTANCE:
        for (int axis = 0; axis < setup->box.dimension; axis++) {
            particles_span(p, axis, &least, &most);
            longest = fmax(longest, property == PUSH_CELLS ? most - least : fmax(most, -least));
        }
        return longest / range;
    case PUSH_TRAVEL:
        for (size_t i = 0; i < p->count; i++)
            longest = fmax(longest, vec_norm(traits.first_order ? p->force[i] : p->v[i]));
        return longest * setup->step / range;
    default:
        return (double)NAN;
    }
}

static Study study_from(const GeneratedCase *generated)
{
    Study study;
    Error error;
    assert_ok(generated_case_load(generated, &(Overrides){0}, &study, &error), &error);
    return study;
}

static void assert_reaches_what_it_says(const Recipe *recipe)
{
    GeneratedCase generated;
    assert_true(generated_case_plan(&generated, recipe));
    Study study = study_from(&generated);
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        const double said = generated_case_reach(&generated, property);
        if (said > 0 && measure(&study.experiment.setup, property) < 0.85 * said)
            fail_msg("%s, seed %u: %s is %g, not %g", recipe->family->name, recipe->seed,
                     PROPERTY_NAMES[property].name, measure(&study.experiment.setup, property), said);
    }
    study_free(&study);
}

TEST(each_fixed_case_reaches_what_it_says)
{
    for (const Family *family = FAMILIES; family[1].name; family++) {
        Recipe recipes[MOST_FIXED_RECIPES];
        const size_t count = recipes_fixed(family, &NO_CLAIM, 1, MOST_DRAWS, recipes);
        assert_in_range(count, 80, MOST_FIXED_RECIPES - 1);
        for (size_t k = 0; k < count; k++)
            assert_reaches_what_it_says(&recipes[k]);
    }
}

TEST(random_cases_load_and_keep_within_any_limits)
{
    Random random = {.seed = 7};
    for (int k = 0; k < 400; k++) {
        const Claim claim = {.limits = {.particles = floor(exp2(random_between(&random, 3, 10))),
                                        .neighbors = floor(exp2(random_between(&random, 4, 8))),
                                        .steps = floor(exp2(random_between(&random, 0, 10))),
                                        .cells = exp2(random_between(&random, 4, 10))}};
        const Recipe recipe = recipe_random(&FAMILIES[k % 6], &claim, &random);
        GeneratedCase generated;
        if (!generated_case_plan(&generated, &recipe))
            continue;
        Study study = study_from(&generated);
        const Case *setup = &study.experiment.setup;
        assert_true((double)setup->particles.count <= claim.limits.particles);
        assert_true((double)setup->steps <= claim.limits.steps);
        assert_true(most_neighbors(setup) <= claim.limits.neighbors);
        assert_true(setup->model->traits(setup).range == 0 ||
                    measure(setup, PUSH_CELLS) <= claim.limits.cells);
        study_free(&study);
    }
}

static void hold_back(const FakeStep *step, size_t i)
{
    step->after->x[i] = step->before->x[i];
}

static void forget_high_ranks(const FakeStep *step)
{
    for (size_t i = 1024; i < step->after->count; i++)
        hold_back(step, i);
}

static void slip_at_step_500(const FakeStep *step)
{
    if (step->after->step == 500)
        hold_back(step, 0);
}

static void stop_the_slow(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        if (vec_norm(step->after->v[i]) < 1e-4)
            step->after->v[i] = vec(0, 0, 0);
}

static void round_toward_zero(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++) {
        double *x = &step->after->x[i].e[0];
        const float nearest = (float)*x;
        *x = (double)(fabs((double)nearest) > fabs(*x) ? nextafterf(nearest, 0) : nearest);
    }
}

static void slip_in_every_other_large_run(const FakeStep *step)
{
    static int runs;
    runs += step->after->step == 1;
    if (step->after->count > 300 && runs % 3 == 0)
        hold_back(step, 0);
}

static void keep_64_neighbors(const Search *search, PairList *pairs)
{
    size_t kept = 0;
    for (size_t i = 0, first = 0; i < search->particles->count; i++) {
        const size_t end = pairs->first[i + 1];
        for (size_t k = first; k < end && k < first + 64; k++)
            pairs->neighbors[kept++] = pairs->neighbors[k];
        first = end;
        pairs->first[i + 1] = kept;
    }
}

static const Result *first_with(const Findings *f, Verdict verdict)
{
    for (size_t k = 0; k < f->report.result_count; k++)
        if (f->report.results[k].verdict == verdict)
            return &f->report.results[k];
    fail_msg("no result is a %s", VERDICT_NAMES[verdict]);
    return NULL;
}

// The limits only save time.
static Findings verify_family(Fake *fake, const char *name)
{
    fake->solver.claim.limits =
        (SolverLimits){.particles = 2500, .neighbors = 100, .steps = 700, .iterations = 4};
    fake->solver.can &= ~(unsigned)CAN_REPEAT_BITWISE;
    return verify_solver(&fake->solver, name, (Overrides){0}, NULL, NULL);
}

static void assert_caught(Fake fake, const char *family, const char *part)
{
    Findings f = verify_family(&fake, family);
    assert_int_equal(f.exit_status, PBDCHECK_FAILED);
    assert_contains(first_with(&f, VERDICT_FAIL)->reason, part);
    report_free(&f.report);
}

TEST(bugs_that_need_scale_are_caught_and_their_need_is_named)
{
    Fake capped = fake_solver(ROUNDOFF_SINGLE);
    capped.spoil_pairs = keep_64_neighbors;
    assert_caught(capped, "generated-neighbors", "needs more than 64 neighbors. Likely cause: a cap");
    assert_caught(fake_spoiling(ROUNDOFF_SINGLE, forget_high_ranks, 0), "generated-bounce",
                  "needs more than 1024 particles");
    assert_caught(fake_spoiling(ROUNDOFF_SINGLE, slip_at_step_500, 0), "generated-bounce",
                  "(it first shows at step 500)");
    assert_caught(fake_spoiling(ROUNDOFF_SINGLE, stop_the_slow, 0), "generated-boids", "needs small lengths");
    assert_caught(fake_spoiling(ROUNDOFF_SINGLE, round_toward_zero, 0), "generated-bounce",
                  "the mean position error, in uL, along x");
    assert_caught(fake_spoiling(ROUNDOFF_SINGLE, slip_in_every_other_large_run, 0), "generated-bounce",
                  "as with a race");
}

TEST(a_right_float_solver_passes_and_the_pass_states_its_ranges)
{
    for (const char *const *name = (const char *[]){"generated-boids", "generated-neighbors", NULL}; *name;
         name++) {
        Fake honest = fake_solver(ROUNDOFF_SINGLE);
        Findings f = verify_family(&honest, *name);
        assert_int_equal(f.exit_status, PBDCHECK_OK);
        const Result *pass = first_with(&f, VERDICT_PASS);
        assert_near(result_metric(pass, "particles"), 2500, 0);
        assert_near(result_metric(pass, "neighbors"), 100, 0);
        assert_near(result_metric(pass, "least_length_unit"), 0x1p-20, 0);
        assert_contains(pass->reason, "cells along one axis: 4500");
        assert_near(json_number_value(
                        json_object_get(json_object_get(f.report.provenance, "solver_limits"), "steps")),
                    700, 0);
        report_free(&f.report);
    }
}

TEST(a_solver_that_tries_all_pairs_is_not_given_a_case_that_would_take_it_minutes)
{
    Pacing pacing = {0};
    for (int count = 50; count < 3000; count *= 7)
        pacing_note(&pacing, (Cost){{5, 5.0 * 30 * count, 5.0 * count * count}}, 0.01 + 5e-7 * count * count);
    const double predicted = pacing_predict(&pacing, (Cost){{1, 30 * 1e5, 1e10}});
    assert_near(predicted, 1e-7 * 1e10, 50);
    assert_true(pacing_predict(&pacing, (Cost){{5, 5 * 30 * 50, 5 * 2500}}) < 0.1);
}

#define MINE "--solver 'python3 mine.py' --backend external --no-figures"

TEST(a_solver_with_one_sweep_gets_every_property_with_that_sweep)
{
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" right.py");
    copy_with_edit("right.py", "mine.py", "\"supports\": {\"sweep\": [\"lexicographic\", \"jacobi\"],",
                   "\"limits\": {\"particles\": 12, \"steps\": 20, \"iterations\": 4}, \"supports\": "
                   "{\"sweep\": [\"jacobi\"], \"force\": False,");
    const Printed printed = assert_exit(0, "pbdcheck verify generated-pbd " MINE);
    assert_true(metric_of(saved_result("results", "agreement", "external"), "cases") > 100);
    assert_contains(printed.out, "The solver's limits are particles 12, steps 20, iterations 4.");
    assert_exit(1, "test -e results/repeat/generated-pbd.yaml");
}

TEST(hunt_stops_at_a_failure_and_leaves_a_case_and_a_replay_that_fail)
{
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" right.py");
    copy_with_edit("right.py", "mine.py", "overlap > 0 and", "overlap > 0 and s.h > 1e-3 and");
    const Printed printed = assert_exit(1, "pbdcheck hunt --seed 3 --time 400 " MINE);
    assert_contains(printed.out, "--seed 3");
    assert_contains(printed.err, "first failure: generated-pbd: agreement on external: in a generated case");
    const json_t *failure = saved_result("results", "agreement", "external");
    assert_contains(text_at(failure, "reason"), "needs short times");
    assert_exit(1, "%s --no-figures", text_at(failure, "replay"));
    assert_exit(1, "pbdcheck verify results/repeat/generated-pbd.yaml --out again " MINE);
    assert_exit(0, "cp right.py mine.py && %s --no-figures", text_at(failure, "replay"));
}

TEST(hunt_passes_only_if_it_judged_something)
{
    assert_contains(assert_exit(0, "pbdcheck hunt --time 1 --backend reference --no-figures").out,
                    "generated cases pass up to");
    scratch_file("mine.py",
                 "import sys\nif sys.argv[1] != 'describe': sys.exit(77)\n"
                 "print('{\"models\": [\"neighbors\"], \"dimensions\": [2], \"precision\": \"double\"}')\n");
    assert_contains(assert_exit(3, "pbdcheck hunt --time 0.5 " MINE).err, "nothing was checked");
    assert_exit(2, "pbdcheck hunt --time 0");
    assert_contains(assert_exit(2, "pbdcheck run generated-pbd -o a.csv").err, "stands for many");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fixed_case_reaches_what_it_says),
        cmocka_unit_test(random_cases_load_and_keep_within_any_limits),
        cmocka_unit_test(bugs_that_need_scale_are_caught_and_their_need_is_named),
        cmocka_unit_test(a_right_float_solver_passes_and_the_pass_states_its_ranges),
        cmocka_unit_test(a_solver_that_tries_all_pairs_is_not_given_a_case_that_would_take_it_minutes),
        cmocka_unit_test(a_solver_with_one_sweep_gets_every_property_with_that_sweep),
        cmocka_unit_test(hunt_stops_at_a_failure_and_leaves_a_case_and_a_replay_that_fail),
        cmocka_unit_test(hunt_passes_only_if_it_judged_something),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
