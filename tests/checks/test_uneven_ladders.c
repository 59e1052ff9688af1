// Ladders whose steps do not halve.
#include "checks/order/ladder.h"
#include "checks/order/order_verdict.h"
#include "core/random.h"
#include "support/cases.h"
#include "support/fluids.h"
#include "support/solvers.h"

// The scheme is exact here, so the only error is the one that a fake adds.
#define DRIFTERS \
    "model: pbd\nparticles: {list: [{x: 0, y: 0, fx: 1}, {x: 0, y: 2}]}\ntime: {end: 1, step: 0.1}"
#define SLIDE                                                                              \
    "model: pbd\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: -2, y: 0.3, fx: 1}]}\n" \
    "time: {end: 4, step: 0.1}"

enum { DRAWS = 400 };

// The error at the end of the run is constant + 0.1 h^order (1 + bend h).
static struct {
    double constant, order, bend;
} law;

static void err_by_the_law(const FakeStep *step)
{
    const double h = step->setup->step;
    step->after->x[1].e[1] += h * (law.constant + 0.1 * pow(h, law.order) * (1 + law.bend * h));
}

typedef struct {
    char text[512];
    double finest;
} ListedCheck;

// Ratios from 1.25 to 5, in steps that often share no time but the end.
static ListedCheck random_ladder(Random *random, int rungs, const char *more)
{
    long counts[8];
    do {
        counts[0] = lround(random_between(random, 4, 12));
        for (int k = 1; k < rungs; k++)
            counts[k] = lround((double)counts[k - 1] * 1.25 * pow(4, pow(random_between(random, 0, 1), 2)));
    } while (counts[rungs - 1] > 600 || counts[rungs - 1] < 16 * counts[0]);
    Text text = {0};
    for (int k = 0; k < rungs; k++)
        text_printf(&text, "%s1/%ld", k ? ", " : "", counts[k]);
    ListedCheck check = {.finest = 1 / (double)counts[rungs - 1]};
    FORMAT(check.text, "convergence: {steps: [%s]%s}", text_string(&text), more);
    text_free(&text);
    return check;
}

static Result verdict_by_the_law(const char *check)
{
    Fake fake = fake_spoiling(ROUNDOFF_DOUBLE, err_by_the_law, 0);
    return verdict_on(DRIFTERS, check, &fake.solver);
}

TEST(the_order_is_right_with_and_without_an_oracle)
{
    Random random = {.seed = 1};
    for (int draw = 0; draw < DRAWS; draw++) {
        law.constant = law.bend = 0;
        law.order = random_between(&random, 0.5, 2.5);
        const ListedCheck check = random_ladder(&random, 4 + draw % 3, draw % 2 ? ", oracle: sliding" : "");
        const Result result = verdict_by_the_law(check.text);
        assert_near(result_metric(&result, "order"), law.order, 1e-3);
        if (law.order > 0.95 || law.order < 0.8)
            assert_judged(result, law.order > 0.95 ? VERDICT_PASS : VERDICT_FAIL, "");
    }
}

TEST(a_term_of_higher_order_is_not_taken_for_a_constant)
{
    Random random = {.seed = 2};
    int passed = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        law.constant = 0;
        law.order = 1 + draw / 2 % 2;
        law.bend = random_between(&random, -1, 2);
        const ListedCheck check = random_ladder(&random, 5 + draw % 3, draw % 2 ? ", oracle: sliding" : "");
        const Result result = verdict_by_the_law(check.text);
        assert_string_equal(result.outcome, "converging");
        assert_near(result_metric(&result, "order"), law.order, 0.25); // the coarsest step is up to 1/4
        passed += result.verdict == VERDICT_PASS;
    }
    assert_true(passed >= DRAWS * 99 / 100); // a few bunched rungs cannot rule a constant out
}

TEST(a_constant_error_fails)
{
    Random random = {.seed = 3};
    int named = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        law.bend = 0;
        law.order = random_between(&random, 1, 2);
        const ListedCheck check = random_ladder(&random, 6 + draw % 2, ", oracle: sliding");
        law.constant = 0.1 * pow(check.finest, law.order) * pow(10, random_between(&random, -1, 2));
        const Result result = verdict_by_the_law(check.text);
        assert_judged(result, VERDICT_FAIL, "");
        named += is_near(result_metric(&result, "error_limit"), law.constant, law.constant / 100);
    }
    assert_true(named > DRAWS * 3 / 4); // the others have too few rungs that lie far enough apart
}

static void end_anywhere(const FakeStep *step)
{
    Random random = {.seed = (uint64_t)(step->setup->steps + 1000 * lround(step->amount))};
    for (size_t i = 0; i < 2; i++)
        step->after->x[i] =
            vec_step(step->after->x[i], 0.01 * step->setup->step, random_direction(&random, 2));
}

TEST(runs_that_never_settle_fail_though_their_distances_are_scaled)
{
    Random random = {.seed = 4};
    for (int draw = 0; draw < DRAWS; draw++) {
        Fake fake = fake_spoiling(ROUNDOFF_DOUBLE, end_anywhere, draw);
        const ListedCheck check = random_ladder(&random, 5 + draw % 3, "");
        assert_judged(verdict_on(DRIFTERS, check.text, &fake.solver), VERDICT_FAIL, "");
    }
}

static void assert_steps(double duration, double from, double to, const double *expected, size_t count)
{
    const Case setup = {.step = duration, .steps = 1};
    LadderOptions options = {.from = from, .to = to, .every = (double)NAN};
    Error error;
    assert_ok(ladder_complete(&setup, &options, 3, false, &error), &error);
    double h[MAX_RUNGS];
    assert_int_equal(ladder_steps(&options, h), count);
    for (size_t k = 0; k < count; k++)
        assert_near(h[k], expected[k], 1e-15 * expected[k]);
}

TEST(from_and_to_give_the_steps_that_a_user_expects)
{
    assert_steps(1, 1e-2, 1e-4, (double[]){1e-2, 5e-3, 2e-3, 1e-3, 5e-4, 2e-4, 1e-4}, 7);
    assert_steps(1, (double)NAN, 1e-4, (double[]){5e-3, 2e-3, 1e-3, 5e-4, 2e-4, 1e-4}, 6);
    assert_steps(1, 0.1, 0.025, (double[]){0.1, 0.05, 0.025}, 3);
    assert_steps(3, 0.3, 0.03, (double[]){0.3, 0.15, 0.1, 0.05, 0.03}, 5);
}

TEST(steps_that_cannot_be_compared_are_refused)
{
    static const char *const REFUSED[][2] = {
        {"steps: [0.1, 0.03, 0.01, 0.005]", "steps of 0.03; the nearest step that fits is 1/33"},
        {"from: 0.1, to: 0.003", "steps of 0.003"},
        {"steps: [0.1, 0.05, 1/20, 0.01]", "listed twice"},
        {"steps: [0.1, 0.05, 0.01]", "has 3 rungs, and needs 4"},
        {"steps: [1/10, 1/11, 1/12, 1/13]", "too close"},
        {"steps: [0.1, 0.05, 0.02, 0.01], to: 0.001", "either 'steps'"},
        {"steps: [0.05, 0.02, 0.01, 0.005], every: 0.05", "a multiple of 0.1"},
        {"steps: [0.1, 0, 0.01]", "positive"},
        {"steps: [0.1, 0.05, 0.02, 1e-300]", "finest rung"},
        {"steps: 100", "a list"},
        {"steps: []", "a list"},
    };
    for (size_t k = 0; k < COUNT_OF(REFUSED); k++) {
        char check[128];
        FORMAT(check, "convergence: {%s}", REFUSED[k][0]);
        assert_check_rejected(DRIFTERS, check, REFUSED[k][1]);
    }
}

TEST(a_real_case_has_first_order_in_every_check_and_precision)
{
    static const char *const CHECKS_OF_IT[] = {
        "convergence: {steps: [0.002, 0.05, 0.02, 0.01, 0.005]}",
        "convergence: {steps: [0.05, 0.02, 0.008, 0.005, 0.002], oracle: sliding}",
        "convergence: {from: 0.05, to: 0.005, oracle: moreau, resolution: 0.001}",
    };
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    for (size_t k = 0; k < 2 * COUNT_OF(CHECKS_OF_IT); k++) {
        const Result result =
            verdict_on(SLIDE, CHECKS_OF_IT[k / 2], k % 2 ? &in_float.solver : the_reference());
        assert_judged(result, VERDICT_PASS, "");
        assert_near(result_metric(&result, "order"), 1, 0.1);
    }
    const Result overlap =
        verdict_on("model: pbd\ntime: {end: 1, step: 0.1}\nparticles: {list: [{x: 0, y: 0, fx: 1}, "
                   "{x: 1.1, y: 0}, {x: 2.2, y: 0, fx: -1}]}",
                   "overlap: {from: 0.05, to: 0.002}", the_reference());
    assert_judged(overlap, VERDICT_PASS, "over 5 rungs");
    assert_near(result_metric(&overlap, "order"), 1, 0.01);
}

// The first particle's error falls with h, and hides the second one's.
TEST(a_wrong_formula_is_found_under_a_larger_error)
{
    static const char SETUP[] =
        "model: pbd\ntime: {end: 1, step: 0.1}\nparticles: {list: [{x: 4, y: 0}, {x: 0, y: 9}]}\n"
        "parameters: {field: [-x, 0], exact: [x0*exp(-t), y0 + %s*id*t]}";
    for (int wrong = 0; wrong < 2; wrong++) {
        char setup[256];
        FORMAT(setup, SETUP, wrong ? "1e-4" : "0");
        assert_judged(
            verdict_on(setup, "convergence: {steps: [0.1, 0.05, 0.04, 0.02, 0.004, 0.002]}", the_reference()),
            wrong ? VERDICT_FAIL : VERDICT_PASS, wrong ? "tends to 0.0001" : "converging");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_is_right_with_and_without_an_oracle),
        cmocka_unit_test(a_term_of_higher_order_is_not_taken_for_a_constant),
        cmocka_unit_test(a_constant_error_fails),
        cmocka_unit_test(runs_that_never_settle_fail_though_their_distances_are_scaled),
        cmocka_unit_test(from_and_to_give_the_steps_that_a_user_expects),
        cmocka_unit_test(steps_that_cannot_be_compared_are_refused),
        cmocka_unit_test(a_real_case_has_first_order_in_every_check_and_precision),
        cmocka_unit_test(a_wrong_formula_is_found_under_a_larger_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
