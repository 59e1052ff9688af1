// Compensated kernels far from the origin, where single ones lose most of each step.
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"

static Solver *compensated(void)
{
    Solver *solver;
    Error error;
    assert_ok(the_device()->other_precision(the_device(), &solver, &error), &error);
    return solver;
}

// Two pairs push each other through a seam, in opposite directions; one of them slides along the ceiling.
#define MEETING                                                                               \
    "model: pbd\nbox: {size: [72, 65], periodic: x}\ntime: {end: 2^-4, step: 2^-14}\n"        \
    "particles: {list: [{x: 71.99, y: 64.49, fx: 1.5, fy: 1}, {x: 0.95, y: 64.2, fx: -0.3}, " \
    "{x: 0.01, y: 60.3, fx: -1.5}, {x: 71.04, y: 60, fx: 0.3}]}\n"

TEST(every_sweep_stays_with_the_reference_across_seams_and_along_walls)
{
    static const char *const PARAMETERS[] = {"sweep: lexicographic", "sweep: jacobi, sweeps: 2",
                                             "links: [{from: 1, to: 2}]"};
    for (size_t k = 0; k < COUNT_OF(PARAMETERS); k++) {
        Study study = study_of(MEETING "parameters: {%s}", PARAMETERS[k]);
        const Case *setup = &study.experiment.setup;
        Trajectory expected = run_of(the_reference(), setup, 0),
                   single = run_together_of(the_device(), setup, 0),
                   carried = run_together_of(compensated(), setup, 0);
        // A separation across the seam is rounded once, by up to 2^-18. Over 1024 steps that must not add up.
        assert_true(largest_gap(&setup->box, last_frame(&carried), last_frame(&expected)) < 0x1p-17);
        assert_true(largest_gap(&setup->box, last_frame(&single), last_frame(&expected)) > 0x1p-12);
        assert_same_bits_and_free(carried, run_of(compensated(), setup, 0));
        trajectory_free(&expected);
        trajectory_free(&single);
        study_free(&study);
    }
}

// A rod spins across a seam, and carries a spring. A disc slides along the ceiling.
TEST(xpbd_stays_with_the_reference_across_seams_and_along_walls)
{
    Study study = study_of(
        "model: xpbd\nbox: {size: [72, 65], periodic: x}\ntime: {end: 2^-2, step: 2^-13}\n"
        "particles: {list: [{x: 71.9, y: 60.1, vx: 0.9, vy: 1.3}, {x: 0.9, y: 60.1, vx: 0.9, mass: 2}, {x: "
        "1.3, y: 61.2}, "
        "{x: 50.1, y: 64.5, vx: 1.1, fy: 7, radius: 0.5}]}\nparameters: {gravity: [0, -0.3], friction: 0.2, "
        "constraints: [{kind: distance, ids: [0, 1]}, {kind: distance, ids: [1, 2], compliance: 0.02}]}");
    const Case *setup = &study.experiment.setup;
    Trajectory expected = run_of(the_reference(), setup, 0), single = run_together_of(the_device(), setup, 0),
               carried = run_together_of(compensated(), setup, 0);
    assert_near(largest_gap(&setup->box, last_frame(&carried), last_frame(&expected)), 0, 0x1p-21);
    assert_true(largest_gap(&setup->box, last_frame(&single), last_frame(&expected)) > 0x1p-15);
    trajectory_free(&expected);
    trajectory_free(&single);
    trajectory_free(&carried);
    study_free(&study);
}

#define FAR_SLIDE                                                                                           \
    "model: pbd\ntime: {end: 2, step: 2^-6}\nparticles: {list: [{x: 64, y: 64, fixed: true}, {x: 62.9, y: " \
    "64.3, fx: 1}]}\n"
#define FINE_LADDER "precision: {oracle: sliding, from: 2^-12, to: 2^-15, every: 2^-4}"

TEST(the_check_passes_the_kernels_and_needs_a_ladder_that_single_cannot_follow)
{
    assert_judged(verdict_on(FAR_SLIDE, FINE_LADDER, the_device()), VERDICT_PASS, "rounding sets in");
    assert_judged(verdict_on(FAR_SLIDE, "precision: {oracle: sliding, from: 2^-3, to: 2^-5}", the_device()),
                  VERDICT_SKIP, "give a smaller 'to'");
    Fake fake = fake_solver(ROUNDOFF_SINGLE);
    assert_judged(verdict_on(FAR_SLIDE, FINE_LADDER, &fake.solver), VERDICT_SKIP, "only one precision");
}

TEST(corrections_left_out_of_the_compensation_fail_and_are_not_excused_as_rounding)
{
    const SourceEdit edit = {"pbd/contact.cl", "moved(s, i, x.xyz, correction)", "x.xyz + correction"};
    const KernelSource source = {.edits = &edit, .edit_count = 1, .precision = PRECISION_COMPENSATED};
    Solver *broken;
    Error error;
    assert_ok(opencl_solver_create(NULL, &source, &broken, &error), &error);
    assert_judged(verdict_on(FAR_SLIDE, FINE_LADDER, broken), VERDICT_FAIL, "the compensated error is");
    const char *ladder = "convergence: {oracle: sliding, from: 2^-6, to: 2^-16, every: 2^-4, order: 1}";
    assert_judged(verdict_on(FAR_SLIDE, ladder, broken), VERDICT_FAIL, "the limit is a falling error");
    assert_judged(verdict_on(FAR_SLIDE, ladder, compensated()), VERDICT_PASS, "over 11 rungs");
    broken->destroy(broken);
}

TEST(boids_with_exact_bounces_are_not_held_to_compensated_rounding)
{
    const Result result = default_verdict_on(
        "model: boids\nbox: {size: [10, 10], periodic: none}\nparticles: {scene: flock, side: 5}\n"
        "parameters: {rules: cucker-smale, range: 2, coupling: 3, response: exact}\ntime: {end: 0.5, step: "
        "0.01}",
        "convergence", compensated());
    assert_true(result.verdict == VERDICT_PASS || result.verdict == VERDICT_SKIP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sweep_stays_with_the_reference_across_seams_and_along_walls),
        cmocka_unit_test(xpbd_stays_with_the_reference_across_seams_and_along_walls),
        cmocka_unit_test(the_check_passes_the_kernels_and_needs_a_ladder_that_single_cannot_follow),
        cmocka_unit_test(corrections_left_out_of_the_compensation_fail_and_are_not_excused_as_rounding),
        cmocka_unit_test(boids_with_exact_bounces_are_not_held_to_compensated_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
