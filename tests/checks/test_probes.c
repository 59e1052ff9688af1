// Steps in which a float solver's rounding takes a way that nudging the input alone would not show.
#include "models/bounce.h"
#include "support/cases.h"
#include "support/solvers.h"

#define SCATTERED_FLUID                                                                                     \
    "model: pbf\nparameters: {form: textbook, kernel: poly6-spiky, support: 1, volume: 0.19, epsilon: 10, " \
    "iterations: 3, viscosity: 0.06, vorticity: 1.1}\ntime: {end: 3/32, step: 2^-5}\n"

TEST(particles_that_rounding_joins_or_parts_are_no_failure)
{
    for (int seed = 1; seed <= 12; seed++) {
        Study study = study_of(SCATTERED_FLUID "box: {size: [3, 3, 3]}\nchecks: [agreement]\n"
                                               "particles: {scene: scatter, count: 89, spacing: 0.55, "
                                               "jitter: 1, grid: 0.25, speed: 16, seed: %d}\n",
                               seed);
        assert_int_not_equal(verdict_of(&study, "agreement", the_device()).verdict, VERDICT_FAIL);
        study_free(&study);
    }
}

TEST(a_ball_that_is_pushed_out_and_then_grazes_is_no_failure)
{
    assert_judged(
        verdict_on(
            "model: bounce\ndimension: 3\ntime: {end: 2^-5, step: 2^-5}\n"
            "particles: {list: [{x: -0.6821718811988831, y: -0.1591605842113495, z: 0.035266730934381485,"
            " vx: -1.4271011352539062, vy: 1.5590558052062988, vz: 1.8607174158096313}]}\n"
            "parameters: {response: exact, integrator: euler, restitution: 0.7667013938290603,"
            " spheres: [{center: [-0.296484375, -0.04296875, 0.24921875], radius: 0.9960879839199083}]}\n",
            "agreement", the_device()),
        VERDICT_SKIP, "rounding decides");
}

#define LARGE_FLOCK                                                                                       \
    "model: boids\nbox: {size: [70, 70]}\nparticles: {scene: scatter, count: 9001, spacing: 0.7, speed: " \
    "1}\n"                                                                                                \
    "time: {end: 2^-3, step: 2^-4}\n"

static void turn_one_boid(const FakeStep *step)
{
    step->after->v[7777].e[0] += step->amount;
}

TEST(a_large_system_is_probed_in_patches_with_the_same_verdicts)
{
    Fake fake = fake_spoiling(ROUNDOFF_SINGLE, turn_one_boid, 1e-3);
    assert_judged(verdict_on(LARGE_FLOCK, "agreement", the_device()), VERDICT_PASS, "");
    assert_judged(verdict_on(LARGE_FLOCK, "agreement", &fake.solver), VERDICT_FAIL,
                  "particle 7777 at step 1");
}

static void widen_range(Case *setup, double amount)
{
    *(double *)parameter_address(&setup->model->parameters[1], setup->parameters) *= 1 + amount;
}

#define PAIR_AT_RANGE(side)                                                                                \
    "model: boids\nbox: {size: [" side ", 4]}\ntime: {end: 2^-4, step: 2^-4}\nparticles: {list: ["         \
    "{x: 1, y: 1, vy: 0.5}, {x: 2, y: 1, vy: -0.5}, {x: 3, y: 3, vx: 0.5}, {x: 3.25, y: 3, vy: 0.5}, {x: " \
    "3, y: 3.5, vy: 0.5}]}\n"

TEST(a_pair_at_exactly_the_range_is_judged_where_float_is_exact)
{
    Fake inclusive = fake_misreading(ROUNDOFF_SINGLE, widen_range, 1e-12);
    assert_judged(verdict_on(PAIR_AT_RANGE("4"), "agreement", the_device()), VERDICT_PASS, "");
    assert_judged(verdict_on(PAIR_AT_RANGE("4"), "agreement", &inclusive.solver), VERDICT_FAIL, "at step 1");
    assert_judged(verdict_on(PAIR_AT_RANGE("5"), "agreement", &inclusive.solver), VERDICT_PASS,
                  "2 of 5 particle steps were undecided");
}

static void lower_ceiling(Case *setup, double amount)
{
    box_set_side(&setup->box, 1, box_side(&setup->box, 1) - amount);
}

#define BALL_TO_CEILING(step)                                                                  \
    "model: bounce\nbox: {size: [4, 4], periodic: x}\ntime: {end: " step ", step: " step "}\n" \
    "particles: {list: [{x: 1, y: 3.5, vy: 4}, {x: 2, y: 0.25, vy: -8}, {x: 3, y: 0.25, vy: -8}]}\n"

TEST(a_ball_that_ends_exactly_on_a_wall_has_not_hit_it)
{
    Fake early = fake_misreading(ROUNDOFF_SINGLE, lower_ceiling, 1e-12);
    assert_judged(verdict_on(BALL_TO_CEILING("0.125"), "agreement", the_device()), VERDICT_PASS, "");
    assert_judged(verdict_on(BALL_TO_CEILING("0.125"), "agreement", &early.solver), VERDICT_FAIL,
                  "particle 0");
    assert_judged(verdict_on(BALL_TO_CEILING("0.12499999999999"), "agreement", &early.solver), VERDICT_PASS,
                  "1 of 3");
}

TEST(the_kernels_keep_their_digits_when_a_ball_hits_a_small_sphere_from_afar)
{
    assert_judged(
        verdict_on("model: bounce\ntime: {end: 0.01, step: 0.01}\n"
                   "particles: {scene: row, count: 200, first: [-50.3, -0.2], offset: [0.01, 0.01], "
                   "velocity: [7013, 0]}\n"
                   "parameters: {response: exact, spheres: [{center: [0, 0], radius: 0.25}]}\n",
                   "agreement", the_device()),
        VERDICT_PASS, "");
}

TEST(a_fluid_pair_that_is_thrown_apart_meets_again_through_the_seam)
{
    assert_judged(verdict_on("model: pbf\nbox: {size: [4.5, 8], periodic: x}\ntime: {end: 0.01, step: 0.01}\n"
                             "particles: {list: [{x: 2.2, y: 4}, {x: 2.3, y: 4}]}\n"
                             "parameters: {form: textbook, support: 1, volume: 0.2, epsilon: 1, tensile: "
                             "1.25, iterations: 2}\n",
                             "agreement", the_device()),
                  VERDICT_PASS, "");
}

static void raise_restitution(Case *setup, double amount)
{
    ((BounceParameters *)setup->parameters)->restitution *= 1 + amount;
}

TEST(the_rounding_of_the_restitution_may_add_up_over_many_bounces)
{
    Fake rounded = fake_misreading(ROUNDOFF_SINGLE, raise_restitution, ROUNDOFF_SINGLE),
         wrong = fake_misreading(ROUNDOFF_SINGLE, raise_restitution, 8 * ROUNDOFF_SINGLE);
    const char *shuttle = "model: bounce\nbox: {size: [4, 1], periodic: x}\ntime: {end: 1, step: 1}\n"
                          "particles: {list: [{x: 1, y: 0.5, vy: 30.2}, {x: 2, y: 0.5, vx: 1}, {x: 3, y: "
                          "0.5, vx: 1}]}\nparameters: {response: exact, restitution: 0.999}\n";
    assert_judged(verdict_on(shuttle, "agreement", &rounded.solver), VERDICT_PASS, "");
    assert_judged(verdict_on(shuttle, "agreement", &wrong.solver), VERDICT_FAIL, "particle 0");
}

// The third particle is so near the edge of the support that the other two have equal vorticities in float.
TEST(a_gradient_of_vorticity_that_rounds_to_zero_is_no_failure)
{
    for (int seed = 1; seed <= 16; seed++) {
        Study study = study_of(
            "model: pbf\nbox: {size: [6, 64, 12], origin: [-3, -32, -3]}\ntime: {end: 2^-5, step: 2^-5}\n"
            "parameters: {form: textbook, support: 1.375, volume: 0.495, iterations: 3, epsilon: 7.426, "
            "viscosity: 0.089, tensile: 0.0031, vorticity: 2}\n"
            "particles: {list: [{x: -0.5384, y: -0.2721, z: -2.2165, vx: 34.706, vy: 10.316, vz: -7.962}, "
            "{x: -1.0588, y: 0.5607, z: -2.2942, vx: 45.491, vy: 16.853, vz: -21.632}, {x: -0.5408, y: "
            "-0.7728, z: -2.086, vx: 27.594, vy: 24.67, vz: 31.09}]}\n"
            "checks: [agreement]\nnudge: {by: 3e-4, seed: %d}\n",
            seed);
        assert_int_not_equal(verdict_of(&study, "agreement", the_device()).verdict, VERDICT_FAIL);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_that_rounding_joins_or_parts_are_no_failure),
        cmocka_unit_test(a_ball_that_is_pushed_out_and_then_grazes_is_no_failure),
        cmocka_unit_test(a_large_system_is_probed_in_patches_with_the_same_verdicts),
        cmocka_unit_test(a_pair_at_exactly_the_range_is_judged_where_float_is_exact),
        cmocka_unit_test(a_ball_that_ends_exactly_on_a_wall_has_not_hit_it),
        cmocka_unit_test(the_kernels_keep_their_digits_when_a_ball_hits_a_small_sphere_from_afar),
        cmocka_unit_test(a_fluid_pair_that_is_thrown_apart_meets_again_through_the_seam),
        cmocka_unit_test(the_rounding_of_the_restitution_may_add_up_over_many_bounces),
        cmocka_unit_test(a_gradient_of_vorticity_that_rounds_to_zero_is_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
