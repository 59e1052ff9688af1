// The convergence check: each outcome, and the line between rounding and a fault.
#include "checks/order/order_verdict.h"
#include "core/random.h"
#include "models/models.h"
#include "support/cases.h"
#include "support/solvers.h"

// The scheme is exact here, so the only error is the one that a fake adds.
#define DRIFTERS_AT(x)                                                             \
    "model: pbd\nparticles: {list: [{x: " x ", y: 0, fx: 1}, {x: " x ", y: 2}]}\n" \
    "time: {end: 1, step: 2^-4}"
#define DRIFTERS DRIFTERS_AT("0")
#define SLIDE                                                                              \
    "model: pbd\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: -2, y: 0.3, fx: 1}]}\n" \
    "time: {end: 4, step: 2^-4}"
#define LADDER(options) "convergence: {oracle: sliding, from: 2^-4, to: 2^-9" options "}"
#define CHAIN                                                                             \
    "model: pbd\nparticles: {scene: row, count: 5, first: [-2.4, 0], offset: [1.2, 0]}\n" \
    "parameters: {attraction: 1}\ntime: {end: 1, step: 2^-6}"

// Ends the run `error` off its path.
static void stray(const FakeStep *step, double error)
{
    step->after->x[1].e[1] += error / (double)step->setup->steps;
}

static void err_with_order(const FakeStep *step)
{
    stray(step, 0.1 * pow(step->setup->step, step->amount));
}

static void err_by(const FakeStep *step)
{
    stray(step, step->amount);
}

static void err_up_and_down(const FakeStep *step)
{
    stray(step, ilogb(step->setup->step) % 2 ? 0.1 : 0.01);
}

static void err_on_coarsest_rung(const FakeStep *step)
{
    stray(step, step->setup->step == 0x1p-4 ? step->amount : 0);
}

static void err_and_explode_on_coarsest_rung(const FakeStep *step)
{
    stray(step, step->setup->step == 0x1p-4 ? 1e30 : 0.1);
}

static void assert_outcome(Result result, Verdict verdict, const char *outcome)
{
    assert_judged(result, verdict, "");
    assert_string_equal(result.outcome, outcome);
}

static Result verdict_with(void (*spoil)(const FakeStep *step), double amount, const char *check)
{
    Fake fake = fake_spoiling(ROUNDOFF_DOUBLE, spoil, amount);
    return verdict_on(DRIFTERS, check, &fake.solver);
}

TEST(each_outcome_has_its_name_and_verdict)
{
    assert_outcome(verdict_with(NULL, 0, LADDER("")), VERDICT_PASS, "exact");
    assert_outcome(verdict_with(err_with_order, 1, LADDER("")), VERDICT_PASS, "converging");
    assert_outcome(verdict_with(err_with_order, 0, LADDER("")), VERDICT_FAIL, "stalled");
    assert_outcome(verdict_with(err_with_order, -0.5, LADDER("")), VERDICT_FAIL, "diverging");
    assert_outcome(verdict_with(err_up_and_down, 0, LADDER("")), VERDICT_FAIL, "oscillating");
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    static const char OFF_CENTER[] =
        "model: pbd\nparticles: {list: [{x: 64, y: 64, fixed: true}, {x: 62, y: 64.3, fx: 1}]}\n"
        "time: {end: 4, step: 2^-4}";
    assert_outcome(verdict_on(OFF_CENTER, "convergence: {oracle: sliding, from: 2^-5, to: 2^-13, order: 1}",
                              &in_float.solver),
                   VERDICT_PASS, "rounding floor");
}

TEST(the_order_and_the_constant_are_gated)
{
    const Result second = verdict_with(err_with_order, 2, LADDER(", order: 1"));
    assert_judged(second, VERDICT_FAIL, "order 0.95 to 1.05. At h = 2^-9 it is 3.81e-07");
    assert_contains(second.reason, "particle 1 at step 512");
    assert_near(result_metric(&second, "order"), 2, 1e-6); // the errors are right to 1e-13
    assert_judged(verdict_with(err_with_order, 0.9, LADDER(", order: 1")), VERDICT_FAIL, "order 0.900");
    assert_judged(verdict_with(err_with_order, 1, LADDER(", error: 0.11")), VERDICT_PASS, "");
    assert_judged(verdict_with(err_with_order, 1, LADDER(", error: 0.09")), VERDICT_FAIL, "limit of 0.09");
    assert_judged(verdict_with(err_on_coarsest_rung, 0.5, LADDER(", error: 1e-9")), VERDICT_FAIL,
                  "limit of 1e-09");
}

TEST(the_interval_of_the_order_is_students)
{
    // Residuals of (1, -2, 1) ln 2 / 3 about a slope of 1, with one degree of freedom: t = 12.7062.
    const OrderFit fit = order_fit((double[]){4, 2, 1}, (double[]){4, 1, 1}, 3);
    assert_near(fit.order, 1, 1e-14);
    assert_near(fit.high - fit.order, 12.7062 / sqrt(3), 1e-4); // the digits of the table of t
}

TEST(a_stalled_float_error_is_not_the_rounding_floor)
{
    // Under the finest rung's rounding bound of 6e-3, but far over what the coarse rungs can round to.
    Fake biased = fake_spoiling(ROUNDOFF_SINGLE, err_by, 3e-3), honest = fake_solver(ROUNDOFF_SINGLE);
    static const char CHECK[] = "convergence: {oracle: sliding, from: 2^-5, to: 2^-12, order: 1}";
    assert_judged(verdict_on(SLIDE, CHECK, &honest.solver), VERDICT_PASS, "converging");
    assert_judged(verdict_on(SLIDE, CHECK, &biased.solver), VERDICT_FAIL, "does not vanish");
}

TEST(a_solver_cannot_widen_its_own_rounding_bound)
{
    assert_judged(verdict_with(err_and_explode_on_coarsest_rung, 0, LADDER("")), VERDICT_FAIL, "stalled");
}

TEST(motion_that_rounding_swallows_is_not_exact)
{
    Fake frozen = fake_spoiling(ROUNDOFF_SINGLE, freeze, 0);
    assert_outcome(verdict_on(DRIFTERS_AT("1e6"), LADDER(""), &frozen.solver), VERDICT_SKIP,
                   "rounding floor");
}

TEST(only_a_failure_to_converge_meets_an_expected_failure)
{
    static const char CHECK[] = LADDER(", order: 1, expect: fail");
    assert_judged(verdict_with(err_with_order, 0, CHECK), VERDICT_PASS, "as expected");
    assert_judged(verdict_with(err_with_order, 2, CHECK), VERDICT_FAIL, "did not show");
    assert_judged(verdict_with(NULL, 0, CHECK), VERDICT_FAIL, "did not show");
}

TEST(self_convergence_misses_a_bias_and_says_that_it_is_weaker)
{
    Fake biased = fake_spoiling(ROUNDOFF_DOUBLE, err_by, 0.05);
    assert_judged(verdict_on(SLIDE, "convergence", &biased.solver), VERDICT_PASS,
                  "compared only with each other");
    assert_judged(verdict_on(SLIDE, LADDER(""), &biased.solver), VERDICT_FAIL, "stalled");
}

TEST(a_default_ladder_fails_a_solver_whose_runs_do_not_settle)
{
    Fake erratic = fake_spoiling(ROUNDOFF_DOUBLE, err_up_and_down, 0);
    assert_judged(default_verdict_on(SLIDE, "convergence", &erratic.solver), VERDICT_FAIL,
                  "self-convergence");
}

static void round_at_random(const FakeStep *step)
{
    Random random = {(uint64_t)step->setup->steps, 2 * (uint64_t)step->after->step};
    step->after->x[1] = vec_step(step->after->x[1], step->amount, random_in_cube(&random, 2));
}

TEST(self_convergence_does_not_judge_a_tie_that_rounding_breaks)
{
    // A disc runs head on into a fixed one. A second pair gives the ladder an error to fit.
    static const char TIE[] =
        "model: pbd\ntime: {end: 1, step: 2^-7}\nparticles: {list: [{x: 1.1, y: 2.3, fixed: true}, "
        "{x: 0.35, y: 1.3, fx: 13.5, fy: 18}, {x: 9, y: 0, fixed: true}, {x: 7.9, y: 0.3, fx: 1}]}";
    Fake honest = fake_spoiling(ROUNDOFF_SINGLE, round_at_random, 4 * ROUNDOFF_SINGLE);
    assert_judged(verdict_on(TIE, "convergence: {order: 1}", the_reference()), VERDICT_PASS, "");
    assert_judged(verdict_on(TIE, "convergence: {order: 1}", &honest.solver), VERDICT_SKIP,
                  "amplifies rounding");
}

TEST(a_floor_that_comes_before_the_asymptotic_rungs_is_no_fault)
{
    // The same in both precisions but for the last two rungs, where a float is off by less than its rounding.
    static const double IN_DOUBLE[] = {1, 1, 1, 0.2, 0.04};
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    const Case nobody = {.model = &pbd_model};
    const Trial trial = {&nobody, .solver = &in_float.solver, .reference = the_reference()};
    const Demand demand = {0.5, (double)INFINITY, 1, (double)NAN};
    LadderErrors errors = {5,
                           {1, 0.5, 0.25, 0.125, 0.0625},
                           {1, 1, 1, 0.22, 0.048},
                           {0.1, 0.1, 0.1, 0.4, 1},
                           .in_double = IN_DOUBLE};
    assert_int_equal(order_judge(&errors, &demand, &trial).verdict, VERDICT_PASS);
    errors.error[4] = 1;
    assert_int_equal(order_judge(&errors, &demand, &trial).verdict, VERDICT_SKIP);
    errors.error[4] = 1.1;
    assert_int_equal(order_judge(&errors, &demand, &trial).verdict, VERDICT_FAIL);
}

static void difference_velocities(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++) {
        Vec end = step->after->x[i];
        for (int axis = 0; axis < 2; axis++)
            end.e[axis] = step->amount * round(end.e[axis] / step->amount);
        const Vec lost = vec_sub(end, step->after->x[i]);
        step->after->v[i] = vec_step(step->after->v[i], 1 / step->setup->step, lost);
    }
}

TEST(velocities_from_rounded_positions_are_named_as_the_cause)
{
    Study study = built_in_study("small-vortex", NULL);
    Fake fake =
        fake_spoiling(ROUNDOFF_SINGLE, difference_velocities, 0x1p-21); // a float's spacing from 4 to 8
    assert_judged(verdict_of(&study, "convergence", &fake.solver), VERDICT_FAIL,
                  "a difference of float positions");
    study_free(&study);
}

static void speed_up(const FakeStep *step)
{
    if (step->after->step == step->setup->steps)
        step->after->v[0].e[0] += step->amount;
}

TEST(velocities_are_gated_on_request)
{
    Study study = built_in_study("two-boids", NULL);
    Fake broken = fake_spoiling(ROUNDOFF_DOUBLE, speed_up, 0.01);
    assert_judged(verdict_of(&study, "convergence", &broken.solver), VERDICT_FAIL, "The velocity: stalled");
    study_free(&study);
}

TEST(an_oracle_that_bifurcates_does_not_judge)
{
    // A disc balances on a fixed one, and an offset grows e-fold 30 times: when it falls depends on the step.
    assert_judged(verdict_on("model: pbd\nparticles: {list: [{x: 0, y: 0, fixed: true}, "
                             "{x: -1, y: 1e-13, fx: 32}]}\ntime: {end: 1, step: 2^-5}",
                             "convergence: {oracle: moreau, from: 2^-5, to: 2^-8}", the_reference()),
                  VERDICT_SKIP, "may bifurcate");
}

TEST(an_error_that_rises_on_the_last_rung_fails_where_the_references_falls)
{
    static const double H[] = {1, 0.5, 0.25, 0.125, 0.0625};
    Fake in_double = fake_solver(ROUNDOFF_DOUBLE);
    int64_t id = 0;
    const Case one = {.model = &pbd_model, .particles = {.count = 1, .id = &id}};
    const Trial trial = {&one, .solver = &in_double.solver, .reference = the_reference()};
    const Demand demand = {0.5, (double)INFINITY, 1, (double)NAN};
    LadderErrors errors = {5, {1, 0.5, 0.25, 0.125, 0.0625}, {1, 0.5, 0.25, 0.125, 0.16}, .in_double = H};
    assert_int_equal(order_judge(&errors, &demand, &trial).outcome, OUTCOME_DIVERGING);
    errors.in_double = errors.error; // as when the error depends on the phase of an impact
    const OrderVerdict shared = order_judge(&errors, &demand, &trial);
    assert_int_equal(order_final_verdict(&shared), VERDICT_SKIP);
}

TEST(uneven_errors_that_end_at_the_order_are_no_failure)
{
    assert_int_not_equal(verdict_on("model: pbd\nbox: {size: [3.5, 3.3, 3.8]}\ntime: {end: 4, step: 2^-5}\n"
                                    "particles: {scene: traffic, count: 3, drive: 3, seed: 9215}",
                                    "overlap", the_device())
                             .verdict,
                         VERDICT_FAIL);
    int64_t id = 0;
    const Case one = {.model = &pbd_model, .particles = {.count = 1, .id = &id}};
    const Trial trial = {&one, .solver = the_reference(), .reference = the_reference()};
    const Demand demand = demand_of_promise(1, (double)NAN);
    LadderErrors errors = {.count = 9,
                           .error = {0.079, 0.048, 0.028, 0.015, 0.013, 0.022, 0.0082, 0.0033, 0.00176}};
    errors.in_double = errors.error;
    for (size_t k = 0; k < errors.count; k++)
        errors.h[k] = ldexp(0.02, -(int)k);
    const OrderVerdict bump = order_judge(&errors, &demand, &trial);
    assert_int_equal(order_final_verdict(&bump), VERDICT_SKIP);
    for (size_t k = 0; k < errors.count; k++)
        errors.error[k] = pow(errors.h[k], 0.6);
    const OrderVerdict slow = order_judge(&errors, &demand, &trial);
    assert_int_equal(order_final_verdict(&slow), VERDICT_FAIL);
}

static OrderVerdict judge_halvings(LadderErrors errors, Demand demand, bool has_noise)
{
    int64_t id = 0;
    const Case one = {.model = &pbd_model, .particles = {.count = 1, .id = &id}};
    const Trial trial = {&one, .traits = {.has_noise = has_noise}, .solver = the_reference(),
                         .reference = the_reference()};
    errors.in_double = errors.error;
    for (size_t k = 0; k < errors.count; k++)
        errors.h[k] = ldexp(0.01, -(int)k);
    return order_judge(&errors, &demand, &trial);
}

TEST(a_pass_needs_more_than_an_interval_that_includes_0)
{
    const OrderVerdict noisy = judge_halvings(
        (LadderErrors){.count = 7, .error = {0.0869, 0.0625, 0.0447, 0.041, 0.0332, 0.0244, 0.0132}},
        demand_of_promise(0.5, (double)NAN), true);
    assert_true(noisy.verdict == VERDICT_PASS && noisy.asymptote.first == 0 &&
                noisy.asymptote.fit.low > 0.25);
    const Demand first_order = demand_of_order(1, 0.2, (double)NAN);
    const OrderVerdict by_chance = judge_halvings((LadderErrors){.count = 3, .error = {1, 0.95, 0.25}},
                                                  first_order, false),
                       steady = judge_halvings((LadderErrors){.count = 3, .error = {1, 0.6, 0.25}},
                                               first_order, false);
    assert_int_equal(order_final_verdict(&by_chance), VERDICT_SKIP);
    assert_int_equal(steady.verdict, VERDICT_PASS);
    assert_contains(steady.text, "The interval includes 0, but from each");
}

TEST(a_solver_that_never_moves_does_not_converge_to_itself)
{
    Fake frozen = fake_spoiling(ROUNDOFF_DOUBLE, freeze, 0);
    assert_judged(verdict_on(CHAIN, "convergence: {order: 1}", &frozen.solver), VERDICT_FAIL,
                  "changes nothing");
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    assert_outcome(verdict_on(DRIFTERS, "convergence", &in_float.solver), VERDICT_PASS, "exact");
}

static void end_too_fast(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count && step->after->step == step->setup->steps; i++)
        step->after->v[i] = vec_scale(1 + step->amount, step->after->v[i]);
}

TEST(a_velocity_that_was_to_be_gated_and_could_not_be_is_no_pass)
{
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    Study study = built_in_study("small-vortex", NULL);
    assert_judged(verdict_of(&study, "convergence", &in_float.solver), VERDICT_PASS,
                  "The velocity: converging");
    in_float = fake_spoiling(ROUNDOFF_SINGLE, end_too_fast, 0.002); // within what rounding could do
    assert_judged(verdict_of(&study, "convergence", &in_float.solver), VERDICT_SKIP,
                  "The velocity: fewer than 3 rungs");
    study_free(&study);
}

TEST(a_ladder_must_reach_the_models_order_if_none_is_given)
{
    static const double SLOWER[] = {0.5, 0.7, 0.85};
    for (size_t k = 0; k < COUNT_OF(SLOWER); k++) {
        assert_judged(verdict_with(err_with_order, SLOWER[k], LADDER("")), VERDICT_FAIL, "the model's order");
        assert_judged(verdict_with(err_with_order, SLOWER[k], "convergence"), VERDICT_FAIL,
                      "the model's order");
    }
}

#define DECAY(rate)                                                               \
    "model: pbd\nparticles: {list: [{x: 2, y: 0}]}\ntime: {end: 1, step: 2^-4}\n" \
    "parameters: {field: [-x, 0], exact: ['x0*exp(-" rate "*t)', y0]}"

TEST(an_error_that_tends_to_a_constant_fails_though_the_reference_shares_it)
{
    static const char *const WRONG[] = {DECAY("0.997"), DECAY("1.001"), DECAY("0.9999"), DECAY("1.0001")};
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    for (size_t k = 0; k < COUNT_OF(WRONG); k++) {
        assert_judged(default_verdict_on(WRONG[k], "convergence", the_reference()), VERDICT_FAIL, "tends to");
        assert_int_equal(default_verdict_on(WRONG[k], "convergence", &in_float.solver).verdict, VERDICT_FAIL);
    }
    const Result slow = verdict_on(WRONG[0], "convergence: {from: 2^-4, to: 2^-9}", the_reference());
    assert_near(result_metric(&slow, "error_limit"), 2 * (exp(-0.997) - exp(-1)), 2e-5); // 1% of it
    assert_judged(default_verdict_on(DECAY("1"), "convergence", the_reference()), VERDICT_PASS, "");
}

// Particle 0 has an honest error of 1.8 h.
#define TWO_DECAYS(offset)                                                                       \
    "model: pbd\nparticles: {list: [{x: 10, y: 0}, {x: 1, y: 5}]}\ntime: {end: 1, step: 2^-4}\n" \
    "parameters: {field: [-x, 0], exact: ['x0*exp(-t)', 'y0 + id*" offset "']}"
#define ROTATION(rate)                                                            \
    "model: pbd\nparticles: {list: [{x: 2, y: 0}]}\ntime: {end: 1, step: 2^-4}\n" \
    "parameters: {field: [-4*y, 4*x], exact: ['2*cos(" rate "*t)', '2*sin(" rate "*t)']}"

TEST(wrong_formulas_are_found_under_a_larger_error_that_falls)
{
    static const char GIVEN[] = "convergence: {from: 2^-4, to: 2^-9}";
    Fake in_float = fake_solver(ROUNDOFF_SINGLE);
    const Result offset = verdict_on(TWO_DECAYS("0.003*min(100*t, 1)"), GIVEN, the_reference());
    assert_judged(offset, VERDICT_FAIL, "particle 1 does not vanish");
    assert_near(result_metric(&offset, "error_limit"), 0.003, 3e-5); // 1% of it
    assert_judged(verdict_on(TWO_DECAYS("1e-4*t"), GIVEN, &in_float.solver), VERDICT_FAIL,
                  "check the formulas");
    assert_judged(default_verdict_on(TWO_DECAYS("1e-5*t"), "convergence", the_reference()), VERDICT_FAIL, "");
    assert_judged(default_verdict_on(TWO_DECAYS("0"), "convergence", &in_float.solver), VERDICT_PASS, "");
    assert_judged(default_verdict_on(ROTATION("4.001"), "convergence", the_reference()), VERDICT_FAIL, "");
    assert_judged(default_verdict_on(ROTATION("4"), "convergence", the_reference()), VERDICT_PASS,
                  "confirm this");
}

TEST(right_formulas_pass_wherever_a_jump_of_the_field_falls_between_steps)
{
    Random random = {.seed = 5};
    for (int turn = 0; turn < 300; turn++) {
        const double jump = random_between(&random, 0.1, 0.6);
        char text[512];
        FORMAT(text,
               "model: pbd\nparticles: {list: [{x: 10, y: 0}, {x: 0, y: 5}]}\ntime: {end: 1, step: 2^-4}\n"
               "parameters: {constants: {s: %.17g}, field: [-x, 'id*min(1, max(0, 1e12*(t - s)))'], "
               "exact: ['x0*exp(-t)', 'y0 + id*max(0, t - s)']}",
               jump);
        assert_judged(verdict_on(text, "convergence: {from: 2^-4, to: 2^-9}", the_reference()), VERDICT_PASS,
                      "");
    }
}

#define STIFF                                                                     \
    "model: pbd\nparticles: {list: [{x: 1, y: 0}]}\ntime: {end: 1, step: 2^-2}\n" \
    "parameters: {field: ['-x + 200*cos(200*t)', 0], "                            \
    "exact: ['(x0 - 200/40001)*exp(-t) + (200*cos(200*t) + 40000*sin(200*t))/40001', y0]}"

TEST(a_ladder_that_is_too_coarse_is_refined_unless_it_is_given)
{
    const Result refined = default_verdict_on(STIFF, "convergence", the_reference());
    assert_judged(refined, VERDICT_PASS, "The ladder was refined");
    assert_contains(refined.reason, "not yet asymptotic");
    assert_near(result_metric(&refined, "order"), 1, 0.1);
    assert_true(result_metric(&refined, "asymptotic_from") <= 0x1p-6);
    assert_int_not_equal(verdict_on(STIFF, "convergence: {to: 2^-5, from: 2^-2}", the_reference()).verdict,
                         VERDICT_PASS);
}

// The Lorenz system, as one particle in a field.
#define CHAOS                                                                                   \
    "model: pbd\nparticles: {list: [{x: 1, y: 2, z: 20}, {x: 100, y: 0, z: 0, fixed: true}]}\n" \
    "time: {end: 32, step: 2^-7}\nparameters: {field: ['10*(y - x)', 'x*(28 - z) - y', 'x*y - 8*z/3']}"

static void push_at_each_step(const FakeStep *step)
{
    step->after->x[0].e[0] += step->amount * sqrt(step->setup->step);
}

TEST(where_chaos_takes_over_the_stretch_before_it_is_judged)
{
    static const char CHECK[] = "convergence";
    const Result result = verdict_on(CHAOS, CHECK, the_reference());
    assert_judged(result, VERDICT_PASS, "of 32: later");
    assert_in_range(lround(4 * result_metric(&result, "judged_time")), 1, 4 * 16);
    Fake broken = fake_spoiling(ROUNDOFF_DOUBLE, push_at_each_step, 0.1);
    assert_judged(verdict_on(CHAOS, CHECK, &broken.solver), VERDICT_FAIL, "");
}

TEST(a_force_that_has_no_limit_fails_though_the_reference_shares_it)
{
    assert_judged(default_verdict_on("model: pbd\nparticles: {scene: row, count: 12, offset: [4, 0]}\n"
                                     "time: {end: 1, step: 2^-4}\nparameters: {field: "
                                     "[0, 'mod(31415.9265*sin(17.3*id + 5021.7*t), 2) - 1']}",
                                     "convergence", the_reference()),
                  VERDICT_FAIL, "the model's order");
}

static void stray_and_return(const FakeStep *step)
{
    const double time = case_time(step->setup, step->after->step);
    const double amount = ilogb(step->setup->step) % 2 ? step->amount : 0;
    step->after->x[1].e[1] += time == 0.0625 ? amount : time == 0.125 ? -amount : 0;
}

TEST(an_error_that_comes_and_goes_early_in_the_run_is_seen)
{
    assert_judged(verdict_with(stray_and_return, 0.1, "convergence"), VERDICT_FAIL, "stalled");
}

TEST(only_errors_within_rounding_are_called_exact)
{
    assert_outcome(verdict_with(err_on_coarsest_rung, 0.02, LADDER("")), VERDICT_PASS, "rounding floor");
}

TEST(oracles_hold_fixed_particles_or_decline_them)
{
    assert_judged(
        verdict_on(
            "model: pbf\ntime: {end: 0.5, step: 2^-6}\nparameters: {support: 2, volume: 2, compliance: 1}\n"
            "particles: {list: [{x: 0, y: 0, vx: 1, fixed: true}, {x: 0.6, y: 0.1, vy: 1}]}",
            "convergence: {oracle: rk4, order: 1}", the_reference()),
        VERDICT_PASS, "");
    assert_judged(verdict_on("model: bounce\ntime: {end: 1, step: 2^-6}\nbox: {size: [4, 4], periodic: x}\n"
                             "parameters: {gravity: [0, -10], response: exact}\n"
                             "particles: {list: [{x: 1, y: 1, fixed: true}, {x: 2, y: 1}]}",
                             "convergence: {oracle: ballistic}", the_reference()),
                  VERDICT_PASS, "exact");
    assert_judged(verdict_on("model: boids\ntime: {end: 1, step: 2^-6}\nparameters: {rules: cucker-smale}\n"
                             "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 0.5, y: 0, vx: -1}]}",
                             "convergence: {oracle: two-body}", the_reference()),
                  VERDICT_SKIP, "two free");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_outcome_has_its_name_and_verdict),
        cmocka_unit_test(the_order_and_the_constant_are_gated),
        cmocka_unit_test(the_interval_of_the_order_is_students),
        cmocka_unit_test(a_stalled_float_error_is_not_the_rounding_floor),
        cmocka_unit_test(a_solver_cannot_widen_its_own_rounding_bound),
        cmocka_unit_test(motion_that_rounding_swallows_is_not_exact),
        cmocka_unit_test(only_a_failure_to_converge_meets_an_expected_failure),
        cmocka_unit_test(self_convergence_misses_a_bias_and_says_that_it_is_weaker),
        cmocka_unit_test(a_default_ladder_fails_a_solver_whose_runs_do_not_settle),
        cmocka_unit_test(self_convergence_does_not_judge_a_tie_that_rounding_breaks),
        cmocka_unit_test(a_floor_that_comes_before_the_asymptotic_rungs_is_no_fault),
        cmocka_unit_test(velocities_from_rounded_positions_are_named_as_the_cause),
        cmocka_unit_test(velocities_are_gated_on_request),
        cmocka_unit_test(an_oracle_that_bifurcates_does_not_judge),
        cmocka_unit_test(an_error_that_rises_on_the_last_rung_fails_where_the_references_falls),
        cmocka_unit_test(uneven_errors_that_end_at_the_order_are_no_failure),
        cmocka_unit_test(a_pass_needs_more_than_an_interval_that_includes_0),
        cmocka_unit_test(a_solver_that_never_moves_does_not_converge_to_itself),
        cmocka_unit_test(a_velocity_that_was_to_be_gated_and_could_not_be_is_no_pass),
        cmocka_unit_test(a_ladder_must_reach_the_models_order_if_none_is_given),
        cmocka_unit_test(an_error_that_tends_to_a_constant_fails_though_the_reference_shares_it),
        cmocka_unit_test(wrong_formulas_are_found_under_a_larger_error_that_falls),
        cmocka_unit_test(right_formulas_pass_wherever_a_jump_of_the_field_falls_between_steps),
        cmocka_unit_test(a_ladder_that_is_too_coarse_is_refined_unless_it_is_given),
        cmocka_unit_test(where_chaos_takes_over_the_stretch_before_it_is_judged),
        cmocka_unit_test(a_force_that_has_no_limit_fails_though_the_reference_shares_it),
        cmocka_unit_test(an_error_that_comes_and_goes_early_in_the_run_is_seen),
        cmocka_unit_test(only_errors_within_rounding_are_called_exact),
        cmocka_unit_test(oracles_hold_fixed_particles_or_decline_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
