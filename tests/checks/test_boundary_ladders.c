// The checks of order and material where images slide and walls move.
#include "support/cases.h"
#include "support/solvers.h"
#include "util/number.h"

// Both ends cross the sliding seam, at a large strain.
#define TUMBLING(constraint)                                                                             \
    "model: xpbd\nbox: {size: [8, 6], shear: 0.5}\ntime: {start: 16777216, end: 16777218, step: 2^-6}\n" \
    "particles: {list: [{x: 4, y: 5.5, vx: 1.5, vy: 0.75}, {x: 4.75, y: 0.5, vx: -0.5, vy: 0}]}\n"       \
    "parameters: {integrator: bdf2, constraints: [{kind: distance, ids: [0, 1], " constraint "}]}\n"
#define SPRING TUMBLING("rest: 1, compliance: 1/8, damping: 0.5")

// Its damper takes the images to be at rest. `amount` is the damping.
static void damp_without_the_images(const FakeStep *step)
{
    const Frame *now = step->after;
    const Box box = box_at(&step->setup->box, now->time);
    const Vec n = vec_unit(box_separation(&box, now->x[0], now->x[1]));
    const double kick =
        step->amount * step->setup->step * vec_dot(n, box_image_velocity(&box, now->x[0], now->x[1]));
    now->v[0] = vec_step(now->v[0], -kick, n);
    now->v[1] = vec_step(now->v[1], kick, n);
}

TEST(a_spring_and_a_rod_keep_second_order_across_the_sliding_seam)
{
    static const char *const SETUPS[] = {SPRING, TUMBLING("compliance: 0")};
    for (size_t k = 0; k < COUNT_OF(SETUPS); k++) {
        const Result result =
            verdict_on(SETUPS[k], "convergence: {to: 2^-9, velocity: true}", the_reference());
        assert_judged(result, VERDICT_PASS, "oracle 'ode'");
        assert_near(result_metric(&result, "expected_order"), 2, 0);
        assert_near(result_metric(&result, "order"), 2, 0.05);
        assert_near(result_metric(&result, "velocity_order"), 2, 0.05);
    }
    assert_judged(verdict_on(TUMBLING("compliance: 0"), "overlap", the_reference()), VERDICT_PASS,
                  "rigid constraint");
    assert_judged(verdict_on(SPRING, "implicit-step", the_reference()), VERDICT_PASS, "backward Euler");
    assert_judged(verdict_on(SPRING, "material", the_reference()), VERDICT_PASS, "damping");
}

TEST(a_damper_that_ignores_the_speed_of_the_images_is_caught)
{
    Fake wrong = fake_spoiling(ROUNDOFF_DOUBLE, damp_without_the_images, 0.5);
    assert_judged(verdict_on(SPRING, "impulse", the_reference()), VERDICT_PASS, "at most");
    assert_judged(verdict_on(SPRING, "impulse", &wrong.solver), VERDICT_FAIL, "do not explain");
    assert_judged(verdict_on(SPRING, "convergence: {to: 2^-8}", &wrong.solver), VERDICT_FAIL, "stalled");
}

TEST(a_piston_that_hits_a_spring_is_no_unexplained_force)
{
    assert_judged(
        verdict_on("model: xpbd\nbox: {size: [8, 6], periodic: y}\ntime: {end: 1, step: 2^-6}\n"
                   "particles: {list: [{x: 2, y: 3}, {x: 3.25, y: 3}]}\n"
                   "parameters: {constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/8}],"
                   " moving_walls: [{wall: lower-x, displacement: ['3*t', 0]}]}\n",
                   "impulse", the_reference()),
        VERDICT_PASS, "at most");
}

// Neither disc moves, so only the slide can bring their pair into the list of those that are near.
TEST(an_overlap_with_an_image_that_slides_past_is_seen)
{
    static const char SETUP[] = "model: pbd\nbox: {size: [8, 6], shear: 1}\ntime: {end: 1, step: 2^-5}\n"
                                "particles: {list: [{x: 4, y: 5.8, fx: -2.8}, {x: 1, y: 0.2, fx: 2.8}]}\n"
                                "parameters: {sweep: jacobi}\n";
    Fake frozen = fake_spoiling(ROUNDOFF_DOUBLE, freeze, 0);
    assert_judged(verdict_on(SETUP, "overlap: {from: 2^-7, to: 2^-10}", the_reference()), VERDICT_PASS,
                  "converging");
    assert_judged(verdict_on(SETUP, "overlap: {from: 2^-7, to: 2^-10}", &frozen.solver), VERDICT_FAIL,
                  "stalled");
}

static void creep(const FakeStep *step)
{
    step->after->x[0].e[0] += step->amount * step->setup->step;
}

// In pure shear the scheme is exact, so only the slide's rounding of some 1e-7 is left.
TEST(the_rounding_of_a_large_strain_is_no_fault_and_hides_none)
{
    static const char SETUP[] = "model: pbd\nbox: {size: [8, 6], shear: 0.3}\n"
                                "particles: {list: [{x: 5.45, y: 5.7}, {x: 3.75, y: 0.1}]}\n"
                                "time: {start: 1000000000.25, end: 1000000004.25, step: 2^-4}\n",
                      CHECK[] = "convergence: {oracle: sliding, to: 2^-7}";
    assert_judged(verdict_on(SETUP, CHECK, the_reference()), VERDICT_PASS, "exact");
    Fake right = fake_solver(ROUNDOFF_SINGLE);
    assert_judged(verdict_on(SETUP, CHECK, &right.solver), VERDICT_PASS, "exact");
    Fake in_double = fake_spoiling(ROUNDOFF_DOUBLE, creep, 1e-5),
         in_float = fake_spoiling(ROUNDOFF_SINGLE, creep, 1e-3);
    assert_judged(verdict_on(SETUP, CHECK, &in_double.solver), VERDICT_FAIL, "stalled");
    assert_judged(verdict_on(SETUP, CHECK, &in_float.solver), VERDICT_FAIL, "stalled");
}

TEST(the_vortex_and_the_surge_decline_what_spoils_them)
{
#define SURGE "surge: {points: [{T: 0.1, Z: 1}]}"
    static const char *const SKIPS[][5] = {
        {"vortex", "size: [8, 8], tilt: [1]", "flow: taylor-green", "", "tilt"},
        {"vortex", "size: [8, 8], shear: 1", "flow: taylor-green", "", "shear"},
        {"vortex", "size: [8, 8, 6], open: z", "flow: taylor-green", "", "periodic box"},
        {"vortex", "size: [8, 8]", "flow: taylor-green", "spheres: [{center: [4, 4], radius: 0.1}]",
         "obstacles"},
        {SURGE, "size: [16, 8, 4], periodic: none, open: z", "fill: [4, 4, 4]", "gravity: [0, -1, 0]",
         "spill"},
        {SURGE, "size: [16, 8], periodic: none", "fill: [4, 4]",
         "gravity: [0, -1], spheres: [{center: [2, 2], radius: 0.1}]", "clear of the obstacles"},
    };
    for (size_t k = 0; k < COUNT_OF(SKIPS); k++) {
        char setup[512];
        FORMAT(setup,
               "model: pbf\nbox: {%s}\nparticles: {scene: lattice, %s}\ntime: {end: 1, step: 2^-4}\n"
               "parameters: {support: 2.5, compliance: 0.1, %s}\n",
               SKIPS[k][1], SKIPS[k][2], SKIPS[k][3]);
        assert_judged(verdict_on(setup, SKIPS[k][0], the_reference()), VERDICT_SKIP, SKIPS[k][4]);
    }
}

static void shrink(Case *setup, double amount)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.radius[i] -= amount;
}

#define SHAKEN                                                                                             \
    "model: xpbd\nbox: {size: [5, 4.5], periodic: none}\ntime: {end: 4, step: 2^-5}\n"                     \
    "particles: {scene: scatter, spacing: 1.02, jitter: 0.1, count: 4, speed: 1, seed: 63, radius: 0.4}\n" \
    "parameters: {gravity: [0, -9.81], friction: 0.6, moving_walls: [{wall: lower-y, displacement: "       \
    "[0.2*sin(7*t), 0.4*sin(10*t)]}]}"

// The reference passes the first ladder narrowly, and a float has other impacts.
TEST(chaos_on_a_shaken_floor_neither_fails_a_float_nor_hides_a_constant_overlap)
{
    Fake fake = fake_solver(ROUNDOFF_SINGLE);
    assert_judged(verdict_on(SHAKEN, "overlap", &fake.solver), VERDICT_PASS, "The ladder was refined");
    fake = fake_misreading(ROUNDOFF_SINGLE, shrink, 0.002);
    assert_judged(verdict_on(SHAKEN, "overlap", &fake.solver), VERDICT_FAIL, "stalled");
}

// The first two meet 2^-14 after a step of every rung, so the overlaps go as h less a constant.
TEST(an_impact_just_after_a_step_leaves_no_constant_overlap)
{
    assert_judged(verdict_on("model: xpbd\ntime: {end: 1/2, step: 2^-6}\nparameters: {radius: 0.5}\n"
                             "particles: {list: [{x: 0, y: 0, vx: 2}, {x: 1.5001220703125, y: 0}, {x: "
                             "2.1001220703125, y: 0.8}]}",
                             "overlap: {from: 2^-6, to: 2^-12}", the_reference()),
                  VERDICT_PASS, "converging");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_and_a_rod_keep_second_order_across_the_sliding_seam),
        cmocka_unit_test(a_damper_that_ignores_the_speed_of_the_images_is_caught),
        cmocka_unit_test(a_piston_that_hits_a_spring_is_no_unexplained_force),
        cmocka_unit_test(an_overlap_with_an_image_that_slides_past_is_seen),
        cmocka_unit_test(the_rounding_of_a_large_strain_is_no_fault_and_hides_none),
        cmocka_unit_test(the_vortex_and_the_surge_decline_what_spoils_them),
        cmocka_unit_test(chaos_on_a_shaken_floor_neither_fails_a_float_nor_hides_a_constant_overlap),
        cmocka_unit_test(an_impact_just_after_a_step_leaves_no_constant_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
