// What xpbd's iterations are worth: `implicit-step`, its Newton solve, and `steps-or-sweeps` on this model.
#include "reference/oracles/backward_euler.h"
#include "support/cases.h"
#include "support/solvers.h"

#define TETHER(velocity, constraint)                                                                       \
    "model: xpbd\ntime: {end: 2^-4, step: 2^-4}\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, " \
    "y: 0, mass: 2, " velocity "}]}\n"                                                                     \
    "parameters: {constraints: [{kind: distance, ids: [0, 1], " constraint "}]}\n"
#define SPRING TETHER("vx: 0.5", "rest: 1, compliance: 1/16, damping: 3")
#define SPRINGS                                                                                           \
    "model: xpbd\ntime: {end: 2^-5, step: 2^-5}\nparticles: {scene: chain, count: 4, compliance: 0.001, " \
    "stretch: 1.1, speed: 1}\n"

static Vec implicit_move(const char *setup)
{
    Study study = study_of("%s", setup);
    Vec moved[2], in_flight[2];
    Error error;
    assert_ok(backward_euler_step(&study.experiment.setup, moved, in_flight, &error), &error);
    study_free(&study);
    return moved[1];
}

TEST(newton_finds_the_backward_euler_step_of_a_spring_and_of_a_rod)
{
    const double h = 0x1p-4;
    assert_near(implicit_move(SPRING).e[0], (2 * h * 0.5 - 16 * h * h * 0.25) / (2 + 3 * h + 16 * h * h),
                1e-13);
    const Vec on_rod = implicit_move(TETHER("vy: 15", "rest: 1.25"));
    assert_near(on_rod.e[0], 1 - 1.25, 1e-12);
    assert_near(on_rod.e[1], 0.75, 1e-12);
}

static void soften(Case *setup, double amount)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->constraints.items[k].compliance *= 1 + amount;
}

TEST(a_solver_of_another_material_misses_the_implicit_step)
{
    Fake soft = fake_misreading(ROUNDOFF_DOUBLE, soften, 0.05);
    assert_judged(verdict_on(SPRINGS, "implicit-step: {iterations: 32}", the_reference()), VERDICT_PASS, "");
    assert_judged(verdict_on(SPRINGS, "implicit-step: {iterations: 32}", &soft.solver), VERDICT_FAIL,
                  "misses the backward Euler step");
}

TEST(too_few_iterations_and_an_idle_constraint_give_no_verdict)
{
    assert_judged(verdict_on("model: xpbd\ntime: {end: 2^-5, step: 2^-5}\nparameters: {gravity: [10, "
                             "0]}\nparticles: {scene: chain, count: 4}\n",
                             "implicit-step: {iterations: 4}", the_reference()),
                  VERDICT_SKIP, "raise 'iterations'");
    assert_judged(verdict_on(TETHER("vx: 0", "rest: 1.25"), "implicit-step", the_reference()), VERDICT_SKIP,
                  "under load");
}

TEST(iterations_of_a_lone_spring_cost_in_proportion_and_buy_nothing)
{
    const Result result = verdict_on(SPRING, "steps-or-sweeps: {sweeps: 4, tight: 1e-5}", the_reference());
    assert_judged(result, VERDICT_PASS, "xpbd (1 sweep)");
    assert_near(result_metric(&result, "count_with_4"), 4, 1e-6);
    assert_judged(verdict_on(SPRING, "work-precision", the_reference()), VERDICT_SKIP, "for the model pbd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(newton_finds_the_backward_euler_step_of_a_spring_and_of_a_rod),
        cmocka_unit_test(a_solver_of_another_material_misses_the_implicit_step),
        cmocka_unit_test(too_few_iterations_and_an_idle_constraint_give_no_verdict),
        cmocka_unit_test(iterations_of_a_lone_spring_cost_in_proportion_and_buy_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
