// The ladders of a large case, tried at a small size: what stands in for the reference, and what cannot hide
// behind that.
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

#include <string.h>

#define SLIDE_AT(x)                                                                                       \
    "model: pbd\nparticles: {list: [{x: " x ", y: 0, fixed: true}, {x: " x ", y: 2, fy: -1, fx: 0.1}]}\n" \
    "time: {end: 2, step: 2^-4}"
#define SLIDE SLIDE_AT("0")
#define FAR_SLIDE SLIDE_AT("2") // where float reaches its floor
#define SELF "convergence: {from: 2^-4, to: 2^-12}"
#define CHAIN                                                                             \
    "model: pbd\nparticles: {scene: row, count: 5, first: [-2.4, 0], offset: [1.2, 0]}\n" \
    "parameters: {attraction: 1}\ntime: {end: 1, step: 2^-6}"
#define SPRING                                                                                         \
    "model: xpbd\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.2, y: 0, vy: 1}]}\n"             \
    "parameters: {integrator: bdf2, constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: " \
    "0.1}]}\n"                                                                                         \
    "time: {end: 1, step: 2^-4}"

static long reference_steps;

static Status count_steps(Solver *self, const Run *runs, size_t count, Error *error)
{
    for (size_t k = 0; k < count; k++)
        reference_steps = runs[k].setup.steps > reference_steps ? runs[k].setup.steps : reference_steps;
    return solver_run_all(((SolverWrapper *)self)->inner, runs, count, error);
}

static Status count_steps_of_one(Solver *self, const Run *run, Error *error)
{
    return count_steps(self, run, 1, error);
}

// Leaves the steps of the reference's longest run in `reference_steps`.
static Result verdict_if_large(const char *setup, const char *check, Solver *solver, Solver *witness)
{
    Study study = study_of("%s\nlarge: true\nchecks:\n- %s", setup, check);
    study.checks->witness = witness;
    SolverWrapper reference = solver_wrap(the_reference());
    reference.solver.run = count_steps_of_one;
    reference.solver.run_together = count_steps;
    reference_steps = 0;
    Recording recording = {0};
    Counterexample counterexample = {0};
    Result result;
    judge_check(&study.experiment.setup, study.checks, solver, &reference.solver, &recording, &counterexample,
                &result);
    for (size_t m = 0; m < result.metric_count; m++)
        assert_true(check_has_metric(study.checks->check, result.metrics[m].name));
    result_free(&result);
    frame_free(&counterexample.state);
    study_free(&study);
    return result;
}

static void assert_same_numbers(const Result *a, const Result *b)
{
    assert_string_equal(VERDICT_NAMES[a->verdict], VERDICT_NAMES[b->verdict]);
    assert_string_equal(a->measured, b->measured);
    assert_near(result_metric(a, "finest_error"), result_metric(b, "finest_error"), 0);
}

// Over the whole run, by `amount` times h to this order.
static void drift(const FakeStep *step, double order)
{
    step->after->x[1].e[0] += step->amount * pow(step->setup->step, 1 + order);
}

static void drift_at_half_order(const FakeStep *step)
{
    drift(step, 0.5);
}

static void drift_in_each_step(const FakeStep *step)
{
    drift(step, -1);
}

static void drift_at_the_finest_step(const FakeStep *step)
{
    if (step->setup->step == 0x1p-12)
        drift(step, 0);
}

static void drift_at_a_middle_step(const FakeStep *step)
{
    if (step->setup->step == 0x1p-8)
        drift(step, 0);
}

TEST(a_solver_that_passes_on_all_rungs_needs_no_reference)
{
    static const char *const CASES[][2] = {
        {SLIDE, "convergence: {from: 2^-4, to: 2^-8}"},
        {SLIDE, "convergence: {from: 2^-4, to: 2^-8, norm: rms}"},
        {SLIDE, "convergence: {steps: [1/10, 1/30, 1/50, 1/110, 1/250], norm: mean}"},
        {SLIDE, "convergence: {oracle: sliding, from: 2^-4, to: 2^-8}"},
        {CHAIN, "overlap: {from: 2^-5, to: 2^-9}"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Fake in_float = fake_solver(ROUNDOFF_SINGLE);
        const Result small = verdict_on(CASES[k][0], CASES[k][1], &in_float.solver),
                     large = verdict_if_large(CASES[k][0], CASES[k][1], &in_float.solver, NULL);
        assert_judged(large, VERDICT_PASS, "the reference did not run them");
        assert_int_equal(reference_steps, 0);
        assert_string_equal(large.measured, small.measured);
        const double finest = result_metric(&small, "finest_error");
        assert_near(result_metric(&large, "finest_error"), finest, k == 2 ? 1e-3 * finest : 0);
    }
}

TEST(a_witness_shows_the_rounding_floor_as_the_reference_does)
{
    static const char *const CASES[][2] = {{FAR_SLIDE, SELF}, {SPRING, SELF}};
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Fake in_float = fake_solver(ROUNDOFF_SINGLE);
        Solver honest = *the_reference();
        const Result small = verdict_on(CASES[k][0], CASES[k][1], &in_float.solver),
                     large = verdict_if_large(CASES[k][0], CASES[k][1], &in_float.solver, &honest);
        assert_contains(large.reason, "which took a step of");
        assert_int_equal(reference_steps, 1);
        assert_true(result_metric(&large, "witness_runs") >= 9);
        assert_same_numbers(&large, &small);
    }
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    assert_judged(verdict_if_large(FAR_SLIDE, SELF, &in_float.solver, NULL), VERDICT_PASS, "rounding floor");
    assert_int_equal(reference_steps, 8192);
}

TEST(coarser_rungs_are_added_where_rounding_leaves_too_few)
{
    static const char SETUP[] =
        "model: pbd\nparticles: {list: [{x: 16, y: 0, fixed: true}, {x: 16, y: 2, fy: -1, fx: 0.1}]}\n"
        "time: {end: 2, step: 2^-6}";
    Fake in_float = fake_solver(ROUNDOFF_SINGLE), honest = fake_solver(ROUNDOFF_DOUBLE);
    assert_judged(verdict_on(SETUP, "convergence", &in_float.solver), VERDICT_SKIP, "fewer than 3 rungs");
    assert_judged(verdict_if_large(SETUP, "convergence", &in_float.solver, &honest.solver), VERDICT_PASS,
                  "Coarser steps were added");
    assert_judged(verdict_if_large(SETUP, "convergence: {from: 2^-6}", &in_float.solver, &honest.solver),
                  VERDICT_SKIP, "fewer than 3 rungs");
    // Coarse rungs hide this fault, but the fine ones are judged first.
    Fake wrong = fake_spoiling(ROUNDOFF_SINGLE, drift_in_each_step, 1e-4);
    assert_judged(verdict_if_large(SETUP, "convergence", &wrong.solver, &honest.solver), VERDICT_FAIL, "");
}

// The witness is honest, absent, or has the solver's fault.
TEST(a_wrong_solver_fails_whatever_the_witness)
{
    static const struct {
        void (*spoil)(const FakeStep *step);
        double amount;
        const char *setup, *check;
    } FAULTS[] = {
        {drift_at_half_order, 1, SLIDE, "convergence: {from: 2^-4, to: 2^-9}"},
        {drift_in_each_step, 1e-4, SLIDE, "convergence: {from: 2^-4, to: 2^-9}"},
        {drift_at_the_finest_step, 1e-2, SLIDE, SELF},
        {drift_at_a_middle_step, 0.1, SLIDE, "convergence: {from: 2^-4, to: 2^-9}"},
        {freeze, 0, SLIDE, "convergence: {from: 2^-4, to: 2^-9}"},
        {drift_in_each_step, 1e-2, CHAIN, "overlap: {from: 2^-5, to: 2^-9}"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        Fake wrong = fake_spoiling(ROUNDOFF_DOUBLE, FAULTS[k].spoil, FAULTS[k].amount), alike = wrong,
             honest = fake_solver(ROUNDOFF_DOUBLE);
        const Result small = verdict_on(FAULTS[k].setup, FAULTS[k].check, &wrong.solver);
        assert_judged(small, VERDICT_FAIL, "");
        Solver *const witnesses[] = {&honest.solver, NULL, &alike.solver};
        for (size_t w = 0; w < COUNT_OF(witnesses); w++) {
            const Result large =
                verdict_if_large(FAULTS[k].setup, FAULTS[k].check, &wrong.solver, witnesses[w]);
            assert_same_numbers(&large, &small);
            assert_null(strstr(large.reason, "points to the set-up"));
            assert_int_equal(strstr(large.reason, "is not the reference's") != NULL, w == 2);
            assert_int_equal(reference_steps == 1, w == 0);
        }
    }
}

TEST(a_witness_that_blows_up_or_shows_nothing_is_not_believed)
{
    Fake in_float = fake_solver(ROUNDOFF_SINGLE), exploding = fake_spoiling(ROUNDOFF_DOUBLE, turn_nan, 3),
         honest = fake_solver(ROUNDOFF_DOUBLE);
    assert_judged(verdict_if_large(FAR_SLIDE, SELF, &in_float.solver, &exploding.solver), VERDICT_PASS,
                  "could not stand in");
    static const char AT_REST[] =
        "model: pbd\nparticles: {list: [{x: 0, y: 0}, {x: 3, y: 0}]}\ntime: {end: 1, step: 2^-4}";
    assert_contains(verdict_if_large(AT_REST, "convergence", &in_float.solver, &honest.solver).reason,
                    "could show a fault");
}

TEST(the_reference_is_judged_on_a_large_case_only_if_it_is_named)
{
    scratch_file("large.yaml", FAR_SLIDE "\nlarge: true\nchecks: [{" SELF "}, repeat, agreement]\n");
    const char *printed = assert_exit(0, "pbdcheck verify large.yaml --no-figures --out spared").out;
    assert_contains(printed, "convergence on reference, and 1 more");
    assert_null(strstr(printed, "reference  skip\n"));
    assert_verdict("spared", "repeat", "reference", "skip");
    assert_contains(text_at(saved_result("spared", "convergence", "reference"), "reason"),
                    "--backend reference");
    const json_t *ladder = saved_result("spared", "convergence", "opencl");
    assert_string_equal(text_at(ladder, "verdict"), "pass");
    assert_near(metric_of(ladder, "witness_runs"), 9, 0);
    assert_exit(0, "pbdcheck verify large.yaml --no-figures --backend reference --backend opencl --out both");
    assert_verdict("both", "convergence", "reference", "pass");
    assert_true(json_equal(ladder, saved_result("both", "convergence", "opencl")));
    assert_contains(
        assert_exit(0, "pbdcheck verify large.yaml --no-figures --out spared --baseline both/report.json")
            .out,
        "0 regressions");
    scratch_file("bad.yaml", SLIDE "\nlarge: 3\n");
    assert_contains(assert_exit(2, "pbdcheck verify bad.yaml").err, "bad.yaml:4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_that_passes_on_all_rungs_needs_no_reference),
        cmocka_unit_test(a_witness_shows_the_rounding_floor_as_the_reference_does),
        cmocka_unit_test(coarser_rungs_are_added_where_rounding_leaves_too_few),
        cmocka_unit_test(a_wrong_solver_fails_whatever_the_witness),
        cmocka_unit_test(a_witness_that_blows_up_or_shows_nothing_is_not_believed),
        cmocka_unit_test(the_reference_is_judged_on_a_large_case_only_if_it_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
