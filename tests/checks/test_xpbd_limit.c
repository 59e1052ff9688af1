// The checks of xpbd's limit, on the manual's step.
#include "models/xpbd.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

static Result verdict_in(const char *experiment, const char *assignment, const char *check, Solver *solver)
{
    Study study = built_in_study(experiment, assignment);
    const Result result = verdict_of(&study, check, solver);
    study_free(&study);
    return result;
}

// The error is a multiple of h on the finest rung, to the digits that are given.
TEST(the_known_orders_and_errors_are_met)
{
    static const struct {
        const char *experiment;
        double order, error, last_digit;
    } KNOWN[] = {
        {"oscillator", 0.977, 3.15, 0.01},
        {"oscillator-bdf2", 1.998, 0, 0},
        {"damped-oscillator", 0.981, 1.39, 0.01},
        {"rigid-pendulum", 0.917, 33, 1},
        {"rigid-pendulum-bdf2", 1.983, 0, 0},
        {"dumbbell", 0.975, 7.9, 0.1},
        {"slope-slides", 1.000, 2.835, 0.001},
        {"rigid-chain", 1.065, 2.2, 0.1},
        {"rigid-chain-bdf2", 1.994, 0, 0},
        {"hinge", 0.982, 1.23, 0.01},
        {"hinge-bdf2", 1.998, 0, 0},
        {"tetrahedron", 0.960, 0.86, 0.01},
        {"tetrahedron-bdf2", 1.979, 0, 0},
        {"ring-wave", 0.987, 3.69, 0.01},
    };
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        const Result result = verdict_in(KNOWN[k].experiment, NULL, "convergence", the_reference());
        assert_judged(result, VERDICT_PASS, "against the oracle");
        assert_near(result_metric(&result, "order"), KNOWN[k].order, 0.0005);
        if (KNOWN[k].error > 0)
            assert_near(result_metric(&result, "finest_error") * 1024, KNOWN[k].error,
                        KNOWN[k].last_digit / 2);
    }
    assert_judged(verdict_in("hanging-chain", NULL, "convergence", the_reference()), VERDICT_PASS,
                  "order 1.00");
    assert_judged(verdict_in("slope-sticks", NULL, "convergence", the_reference()), VERDICT_PASS, "exact");
    assert_judged(verdict_in("inelastic-collision", NULL, "convergence", the_reference()), VERDICT_PASS,
                  "exact");
    const Result spin = verdict_in("dumbbell", "time.step=2^-8", "angular-momentum", the_reference());
    assert_near(result_metric(&spin, "value") * 256, 7.8, 0.2);
}

#define SPRING                                                                                             \
    "model: xpbd\ntime: {end: 2, step: 2^-7}\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: " \
    "0}]}\n"                                                                                               \
    "parameters:\n  constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16, damping: 0.5}]\n"

static void soften(Case *setup, double factor)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->constraints.items[k].compliance *= factor;
}

static void damp_more(Case *setup, double factor)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->constraints.items[k].damping *= factor;
}

static void rub_more(Case *setup, double factor)
{
    ((XpbdParameters *)setup->parameters)->friction *= factor;
}

static void loosen_rods(Case *setup, double compliance)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->constraints.items[k].compliance += compliance;
}

TEST(a_constant_that_is_slightly_off_fails_by_default)
{
    for (int k = 0; k < 4; k++) {
        Fake fake =
            fake_misreading(k % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE, k < 2 ? soften : damp_more, 1.02);
        const Result material = default_verdict_on(SPRING, "material", &fake.solver);
        assert_judged(material, VERDICT_FAIL, k < 2 ? "stiffness tends to 15.6" : "damping tends to 0.5");
        assert_near(result_metric(&material, "distance_damping"), k < 2 ? 0.5 : 0.51, 0.001);
        assert_judged(default_verdict_on(SPRING, "convergence", &fake.solver), VERDICT_FAIL, "'ode'");
    }
    for (int k = 0; k < 2; k++) {
        Fake fake = fake_misreading(ROUNDOFF_DOUBLE, k ? soften : damp_more, 1.1);
        assert_judged(default_verdict_on(SPRING, "energy", &fake.solver), VERDICT_FAIL, "does not vanish");
    }
    Fake fake = fake_misreading(ROUNDOFF_SINGLE, rub_more, 1.02);
    assert_judged(verdict_in("slope-slides", NULL, "material", &fake.solver), VERDICT_FAIL,
                  "wall tends to 0.255");
    assert_judged(verdict_in("inelastic-collision", NULL, "material", &fake.solver), VERDICT_FAIL,
                  "pair friction tends to 0.51");
    fake = fake_misreading(ROUNDOFF_DOUBLE, loosen_rods, 1e-4);
    assert_judged(verdict_in("rigid-chain", NULL, "overlap", &fake.solver), VERDICT_FAIL,
                  "a rigid constraint");
}

TEST(the_classic_form_passes_only_as_a_rigid_material)
{
    for (int k = 0; k < 2; k++) {
        const char *setup = k ? SPRING "  form: classic" : SPRING "  form: classic\n  stiffness: 0.5";
        const Result motion = default_verdict_on(setup, "convergence", the_reference());
        assert_judged(motion, VERDICT_FAIL, "The classic form ignores compliance");
        assert_near(result_metric(&motion, "finest_error"), 0.25, 0.01);
        assert_judged(default_verdict_on(setup, "material", the_reference()), VERDICT_FAIL,
                      k ? "stiffness is infinite" : "stiffness depends on the step");
    }
    assert_judged(verdict_in("rigid-chain", "parameters.form=classic", "convergence", the_reference()),
                  VERDICT_PASS, "'ode'");
}

// Backward Euler adds a damping of h times the stiffness.
TEST(the_material_is_reported_at_the_step_of_the_case)
{
    const Result result = default_verdict_on(SPRING, "material", the_reference());
    assert_judged(result, VERDICT_PASS, "distance stiffness 16 for 16");
    assert_near(result_metric(&result, "distance_damping_at_step"), 0.5 + 16.0 / 128, 0.01);
    assert_near(result_metric(&result, "distance_damping_asked"), 0.5, 0);
}

TEST(the_material_holds_in_any_units_and_at_any_damping)
{
    for (int k = 0; k < 12; k++) {
        const double length = pow(30, k % 3 - 1), mass = pow(1e3, k % 2), compliance = pow(10, -k);
        Study study = study_of(
            "model: xpbd\ntime: {end: 1, step: 0.01}\nparticles: {list: [{x: 0, y: 0, mass: %g}, "
            "{x: %g, y: 0}, {x: %g, y: %g}]}\nparameters: {radius: %g, friction: %g, planes: [{point: "
            "[0, -%g], normal: [0, 1]}], constraints: [{kind: distance, ids: [0, 1], compliance: %g, "
            "damping: %g}, {kind: distance, ids: [1, 2]}, {kind: bend, ids: [0, 1, 2], compliance: %g}, "
            "{kind: volume, ids: [0, 1, 2], compliance: %g, damping: 1}]}",
            mass, length, length, length, length / 10, k % 4 * pow(2, k - 9), length, compliance,
            pow(100, k % 4 - 1), compliance, compliance);
        Fake in_float = fake_solver(ROUNDOFF_SINGLE);
        const Result result = verdict_of(&study, "material", &in_float.solver);
        assert_judged(result, VERDICT_PASS, "volume damping");
        assert_near(result_metric(&result, "bend_stiffness") * compliance, 1, 0.005);
        study_free(&study);
    }
}

#define CHAIN(second, velocity)                                                                           \
    "model: xpbd\ntime: {end: 1, step: 2^-7}\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 0.6, y: " \
    "-0.8, " velocity "}, {x: 1.6, y: -0.8}]}\nparameters:\n  integrator: bdf2\n  gravity: [0, -4]\n  "   \
    "constraints: [{kind: distance, "                                                                     \
    "ids: [1, 2], compliance: 0.1, damping: 1}, {kind: distance, ids: [0, 1], " second "}]\n"

TEST(bdf2_promises_the_second_order_just_where_it_has_it)
{
    static const struct {
        const char *setup;
        double order;
    } CASES[] = {
        {SPRING "  integrator: bdf2", 2},
        {SPRING "  integrator: bdf2\n  sweep: jacobi", 1},
        {CHAIN("compliance: 0.1", "vx: 1"), 1},
        {CHAIN("compliance: 0.1", "vx: 1") "  iterations: 2", 2},
        {CHAIN("compliance: 0.1", "vx: 1") "  iterations: 2\n  sweep: jacobi", 2},
        {CHAIN("compliance: 0", "vx: 0") "  iterations: 2\n  sweep: jacobi", 1},
        {"model: xpbd\ntime: {end: 1, step: 2^-7}\nparticles: {list: [{x: 0, y: 0}, {x: 1, y: 0, vx: 1, vy: "
         "1}]}\n"
         "parameters: {integrator: bdf2, constraints: [{kind: distance, ids: [0, 1]}]}",
         1},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        const Result result = default_verdict_on(CASES[k].setup, "convergence", the_reference());
        assert_judged(result, VERDICT_PASS, "'ode'");
        assert_near(result_metric(&result, "order"), CASES[k].order, 0.2);
        assert_string_equal(result.limit, CASES[k].order == 2 ? "order >= 1.6" : "order >= 0.8");
    }
}

// Four rods push one particle along nearly one line, so half a projection from each is twice too much.
TEST(an_unstable_sweep_is_not_taken_for_chaos)
{
    for (int k = 0; k < 2; k++) {
        Study study = study_of(
            "model: xpbd\ntime: {end: 0.5, step: 2^-5}\nparticles: {list: [{x: 0, y: 0, vy: 1, mass: 0.1}, "
            "{x: 1, y: 0.1}, "
            "{x: 1, y: -0.1}, {x: -1, y: 0.1}, {x: -1, y: -0.2}]}\nparameters: {sweep: jacobi, relaxation: "
            "%g, constraints: ["
            "{kind: distance, ids: [0, 1]}, {kind: distance, ids: [0, 2]}, {kind: distance, ids: [0, 3]}, "
            "{kind: distance, ids: [0, 4]}]}\nchecks: [convergence: {from: 2^-7, to: 2^-11}]",
            k ? 0.25 : 0.5);
        assert_judged(verdict_of(&study, "convergence", the_reference()), k ? VERDICT_PASS : VERDICT_FAIL,
                      k ? "'ode'" : "unstable at any step");
        study_free(&study);
    }
}

static void take_euler_steps(Case *setup, double unused)
{
    (void)unused;
    ((XpbdParameters *)setup->parameters)->integrator = XPBD_EULER;
}

TEST(euler_steps_do_not_pass_for_bdf2)
{
    Fake fake = fake_misreading(ROUNDOFF_DOUBLE, take_euler_steps, 0);
    assert_judged(default_verdict_on(SPRING "  integrator: bdf2", "convergence", &fake.solver), VERDICT_FAIL,
                  "order of 2");
    assert_judged(verdict_in("hinge-bdf2", NULL, "angular-momentum", &fake.solver), VERDICT_FAIL,
                  "promised one 2");
}

TEST(without_its_oracle_a_case_falls_back_on_itself_and_says_why)
{
    static const char *const DROP =
        "model: xpbd\ntime: {end: 1, step: 2^-5}\nbox: {size: [4, 4], periodic: x}\n"
        "particles: {list: [{x: 1, y: 1}]}\nparameters: {gravity: [0, -4]}";
    const Result result = verdict_on(DROP, "convergence", the_reference());
    assert_judged(result, VERDICT_PASS, "the oracle 'ode' does not fit: it knows no contacts");
    assert_near(result_metric(&result, "self_convergence"), 1, 0);
    assert_judged(verdict_on(DROP, "convergence: {oracle: ode}", the_reference()), VERDICT_SKIP,
                  "no contacts");
}

static void bounce(const FakeStep *step)
{
    if (step->after->x[0].e[1] == 0 && step->before->x[0].e[1] > 0)
        step->after->v[0].e[1] = -step->amount * step->before->v[0].e[1];
}

static void spin_up(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->v[i] = vec_scale(1 + step->amount * step->setup->step, step->after->v[i]);
}

TEST(impacts_may_lose_energy_but_nothing_may_gain_any)
{
    static const char *const DROP =
        "model: xpbd\ntime: {end: 1.5, step: 2^-4}\nbox: {size: [4, 4], periodic: x}\n"
        "particles: {list: [{x: 1, y: 1, vx: 1}]}\nparameters: {gravity: [0, -4]}";
    assert_judged(verdict_on(DROP, "energy", the_reference()), VERDICT_PASS, "Only gains count");
    Fake fake = fake_spoiling(ROUNDOFF_DOUBLE, bounce, 1.2);
    assert_judged(verdict_on(DROP, "energy", &fake.solver), VERDICT_FAIL, "total energy");
    // This gain is less than what the impact took.
    fake = fake_spoiling(ROUNDOFF_DOUBLE, spin_up, 0.02);
    assert_judged(verdict_on(DROP, "energy", &fake.solver), VERDICT_FAIL, "total energy");
}

TEST(a_ring_through_a_seam_has_no_angular_momentum_to_keep)
{
    assert_judged(
        verdict_on("model: xpbd\ntime: {end: 1, step: 2^-6}\nbox: {size: [3, 3]}\nparticles: {list: [{x: 0, "
                   "y: 1, vy: 1}, {x: 1, y: 1}, {x: 2, y: 1}]}\nparameters: {constraints: [{kind: distance, "
                   "ids: [0, 1], rest: 0.5, compliance: 1}, {kind: distance, ids: [1, 2], rest: 0.5, "
                   "compliance: 1}, {kind: distance, ids: [2, 0], rest: 0.5, compliance: 1}]}",
                   "angular-momentum", the_reference()),
        VERDICT_SKIP, "meet itself through a seam");
}

TEST(a_start_without_a_limit_is_named_and_fails_nothing)
{
    // The first step throws the particle exactly onto its pin.
    static const char *const TIE = "model: xpbd\ntime: {end: 1/8, step: 1/64}\nparticles: {list: [{x: 0, y: "
                                   "0, fixed: true}, {x: 1, y: 0}]}\n"
                                   "parameters: {constraints: [{kind: distance, ids: [0, 1], rest: 0.5}]}";
    assert_judged(default_verdict_on(TIE, "continuity", the_reference()), VERDICT_PASS, "");
    assert_judged(default_verdict_on(TIE, "convergence", the_reference()), VERDICT_SKIP, "mend the start");
    assert_judged(default_verdict_on("model: xpbd\ntime: {end: 1/8, step: 1/64}\nparameters: {radius: 0.5}\n"
                                     "particles: {list: [{x: 0, y: 0}, {x: 0.8, y: 0.1}, {x: 0.4, y: 0.7}]}",
                                     "convergence", the_reference()),
                  VERDICT_SKIP, "mend the start");
    assert_judged(
        default_verdict_on("model: xpbd\ntime: {end: 1/8, step: 1/120}\nparameters: {gravity: [0, -9.81]}\n"
                           "particles: {scene: chain, count: 8, pinned: [0, 7]}",
                           "convergence", the_reference()),
        VERDICT_SKIP, "give them some slack");
}

#define THIRD_BODY(iterations)                                                             \
    "model: xpbd\ntime: {end: 1/4, step: 2^-6}\nparameters: {radius: 0.4, friction: 0.2, " \
    "iterations: " iterations "}\n"                                                        \
    "particles: {list: [{x: -0.77, y: -0.519, vx: 1, vy: 0.3}, {x: 0, y: 0}, {x: 0.8, y: 0}]}"

TEST(an_impact_on_a_touching_pair_has_a_limit_only_with_enough_iterations)
{
    assert_judged(verdict_on(THIRD_BODY("1"), "convergence: {from: 2^-6, to: 2^-13}", the_reference()),
                  VERDICT_FAIL, "too few iterations");
    assert_judged(verdict_on(THIRD_BODY("32"), "convergence: {from: 2^-6, to: 2^-13}", the_reference()),
                  VERDICT_PASS, "converging");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_orders_and_errors_are_met),
        cmocka_unit_test(a_constant_that_is_slightly_off_fails_by_default),
        cmocka_unit_test(the_classic_form_passes_only_as_a_rigid_material),
        cmocka_unit_test(the_material_is_reported_at_the_step_of_the_case),
        cmocka_unit_test(the_material_holds_in_any_units_and_at_any_damping),
        cmocka_unit_test(bdf2_promises_the_second_order_just_where_it_has_it),
        cmocka_unit_test(an_unstable_sweep_is_not_taken_for_chaos),
        cmocka_unit_test(euler_steps_do_not_pass_for_bdf2),
        cmocka_unit_test(without_its_oracle_a_case_falls_back_on_itself_and_says_why),
        cmocka_unit_test(impacts_may_lose_energy_but_nothing_may_gain_any),
        cmocka_unit_test(a_ring_through_a_seam_has_no_angular_momentum_to_keep),
        cmocka_unit_test(a_start_without_a_limit_is_named_and_fails_nothing),
        cmocka_unit_test(an_impact_on_a_touching_pair_has_a_limit_only_with_enough_iterations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
