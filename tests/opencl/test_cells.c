// Noise and growth on the device, beyond what `agreement` sees of them.
#include "models/pbd.h"
#include "opencl/models/growth_bound.h"
#include "reference/brownian.h"
#include "support/cases.h"
#include "support/formulas.h"
#include "support/solvers.h"

// In float, a difference of two values of W would be off by sqrt(t/h) roundings.
TEST(an_increment_keeps_its_digits_at_any_time_and_scale)
{
    Study study =
        study_of("model: pbd\ndimension: 3\nparticles: {list: [{id: 8589934593, x: 0, y: 0, z: 0}]}\n"
                 "parameters: {diffusion: 0.5, seed: 4294967295}\ntime: {end: 1, step: 1}");
    Case setup = study.experiment.setup;
    PbdParameters *p = setup.parameters;
    Random random = {.seed = 1};
    for (int k = 0; k < 200; k++) {
        setup.given_step = setup.given_duration = setup.step = exp2(random_between(&random, -55, 30));
        case_set_start(&setup, k % 10 ? setup.step * exp2(random_between(&random, -4, 24)) : 0);
        p->diffusion = 0.5 / setup.step;
        Trajectory run = run_of(the_device(), &setup, 0);
        const Vec dW = brownian_increment((uint32_t)p->seed, setup.particles.id[0], 3, setup.start,
                                          case_time(&setup, 1));
        assert_near(vec_norm(vec_step(last_frame(&run)->x[0], -1 / sqrt(setup.step), dW)), 0,
                    32 * ROUNDOFF_SINGLE);
        trajectory_free(&run);
    }
    study_free(&study);
}

// The device gets the times of 128 steps at once.
TEST(long_runs_with_other_seeds_and_steps_keep_their_own_paths_side_by_side)
{
    static const char *const STEPS[] = {"0.003", "0.002", "0.003"};
    Study studies[COUNT_OF(STEPS)];
    Run runs[COUNT_OF(STEPS)];
    Trajectory together[COUNT_OF(STEPS)] = {0};
    for (size_t k = 0; k < COUNT_OF(STEPS); k++) {
        studies[k] =
            study_of("model: pbd\nparticles: {list: [{x: 0, y: 0}, {x: 0, y: 8, mass: 3}]}\n"
                     "parameters: {sweep: jacobi, diffusion: 0.2, seed: %zu}\ntime: {end: 0.9, step: %s}",
                     k, STEPS[k]);
        runs[k] = (Run){studies[k].experiment.setup, 50, trajectory_sink(&together[k]), NULL};
    }
    Error error;
    assert_ok(solver_run_all(the_device(), runs, COUNT_OF(runs), &error), &error);
    for (size_t k = 0; k < COUNT_OF(STEPS); k++) {
        const Case *setup = &runs[k].setup;
        Trajectory expected = run_of(the_reference(), setup, 0);
        assert_near(largest_gap(&setup->box, last_frame(&together[k]), last_frame(&expected)), 0, 5e-5);
        assert_same_bits_and_free(together[k], run_of(the_device(), setup, 50));
        trajectory_free(&expected);
        study_free(&studies[k]);
    }
}

TEST(no_value_of_a_formula_exceeds_its_bound_over_a_time)
{
    Random random = {.seed = 2};
    int bounded = 0;
    for (int k = 0; k < 4000; k++) {
        static Formula formula;
        Bindings bindings = random_bindings(&random);
        Error error;
        assert_ok(formula_parse(&formula, random_formula(&random, &bindings, 3).text, FIELD_VARIABLES, NULL,
                                &error),
                  &error);
        const double start = bindings.of[VARIABLE_T], span = exp2(random_between(&random, -6, 3));
        const double bound = formula_upper_bound(&formula, &bindings, start + span);
        bounded += isfinite(bound) && formula.variables & ONLY(VARIABLE_T);
        for (int point = 0; point <= 32; point++) {
            bindings.of[VARIABLE_T] = start + span * point / 32;
            if (formula_value(&formula, &bindings) > bound + 1e-12 * fabs(bound))
                fail_msg("%s exceeds %g at t = %g", formula.text, bound, bindings.of[VARIABLE_T]);
        }
    }
    assert_true(bounded > 300);
}

TEST(the_searches_cover_a_radius_that_peaks_between_the_sampled_steps)
{
    static const char *const GROWTHS[] = {"0.2 + t/4", "0.3 + 0.2*sin(32*pi*t)^2", "0.2 + 0.3*mod(32*t, 1)",
                                          "0.2 + 0.3*step(t - 0.51)*step(0.511 - t)",
                                          "0.3 + tan(sin(32*pi*t))/9"};
    for (size_t k = 0; k < COUNT_OF(GROWTHS); k++) {
        Study study = study_of("model: pbd\nparticles: {list: [{x: 0, y: 0}]}\nparameters: {growth: '%s'}\n"
                               "time: {end: 1, step: 2^-11}",
                               GROWTHS[k]);
        const Case *setup = &study.experiment.setup;
        const double largest = case_largest_diameter_among(setup, setup->steps);
        const double bound = radius_bounds(setup).diameter;
        assert_true(largest <= bound && bound < 1.4 * largest);
        Case shorter = *setup;
        shorter.steps = 3;
        assert_near(radius_bounds(&shorter).diameter, bound, 0);
        study_free(&study);
    }
}

// It has the formula of pbd-growth, so that the two share one program.
TEST(a_radius_that_vanishes_or_outgrows_the_box_is_the_same_blow_up_on_both_backends)
{
    static const double SWELLS[] = {-2, 9};
    for (size_t k = 0; k < COUNT_OF(SWELLS); k++) {
        Study study = study_of(
            "model: pbd\nbox: {size: [4, 4]}\nparticles: {list: [{x: 1, y: 1, mass: 99}, {x: 3, y: 3}]}\n"
            "parameters: {constants: {swell: %g, wave: 0}, growth: radius*(1 + swell*sin(3*t)^2/mass + "
            "wave*sin(id + 5*t))}\n"
            "time: {end: 2^-5, step: 2^-5}",
            SWELLS[k]);
        Error errors[BACKEND_COUNT];
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory frames = {0};
            Run run = {study.experiment.setup, 1, trajectory_sink(&frames), NULL};
            run.setup.steps = 16;
            assert_status(backend(b)->run(backend(b), &run, &errors[b]), STATUS_BLEW_UP, &errors[b]);
            assert_contains(errors[b].message, "particle 1");
            assert_int_equal(last_frame(&frames)->step, k == 0 ? 8 : 3);
            trajectory_free(&frames);
        }
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_increment_keeps_its_digits_at_any_time_and_scale),
        cmocka_unit_test(long_runs_with_other_seeds_and_steps_keep_their_own_paths_side_by_side),
        cmocka_unit_test(no_value_of_a_formula_exceeds_its_bound_over_a_time),
        cmocka_unit_test(the_searches_cover_a_radius_that_peaks_between_the_sampled_steps),
        cmocka_unit_test(a_radius_that_vanishes_or_outgrows_the_box_is_the_same_blow_up_on_both_backends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
