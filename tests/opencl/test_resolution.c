// Far from the origin the kernels give the right motion, or say that they cannot.
#include "core/random.h"
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

static Solver *compensated(void)
{
    Solver *solver;
    Error error;
    assert_ok(the_device()->other_precision(the_device(), &solver, &error), &error);
    return solver;
}

// Whether the solver refused. If it did not, every particle ends within `tolerance` of the reference's.
static bool refuses(Solver *solver, bool resident, const Case *setup, double tolerance, Error *error)
{
    Trajectory frames = {0}, expected = run_of(the_reference(), setup, 0);
    const Run run = {*setup, 0, trajectory_sink(&frames), NULL};
    const Status status =
        resident ? solver->run_together(solver, &run, 1, error) : solver->run(solver, &run, error);
    if (status == STATUS_OK) {
        assert_near(largest_gap(&setup->box, last_frame(&frames), last_frame(&expected)), 0, tolerance);
    } else {
        assert_status(status, STATUS_CANNOT_RUN, error);
        assert_contains(error->message, "single precision cannot");
    }
    trajectory_free(&frames);
    trajectory_free(&expected);
    return status != STATUS_OK;
}

#define TIME "\ntime: {end: 1, step: 2^-10}"
#define SPRING                                                                                       \
    "model: xpbd\nparameters: {constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1, " \
    "damping: 2}]}\n"
#define FLUID "model: pbf\nparameters: {support: 1, volume: 1, compliance: 10}\n"

TEST(far_particles_in_free_space_move_as_they_should)
{
    static const char *const CASES[] = {
        "model: pbd\nparticles: {list: [{x: 4096, y: 0, fx: 0.1}]}",
        "model: pbd\nparticles: {list: [{x: 100, y: -70, fx: 0.001, fy: 0.002}]}",
        "model: pbd\nparticles: {list: [{x: 1e9, y: 3, fx: 0.1}, {x: 1000000001.05, y: 3.1}]}",
        "model: pbd\nparticles: {list: [{x: 5001, y: 5000}]}\nparameters: {attraction: 0.1, center: [5000, "
        "5000]}",
        "model: pbd\nparticles: {list: [{x: 4096, y: 0}]}\nparameters: {field: ['(x - 4095)/10', 0]}",
        FLUID "particles: {list: [{x: 0, y: -4096}, {x: 0.1, y: -4096.5}]}",
        "model: boids\nparticles: {list: [{x: 3e4, y: 0, vx: 0.3}]}\nparameters: {target: [30005, 1]}",
        "model: bounce\nparticles: {list: [{x: 4096, y: 4096, vx: 0.1}]}\n"
        "parameters: {response: exact, planes: [{point: [4096.05, 0], normal: [-1, 0]}]}",
        SPRING "particles: {list: [{x: 1e6, y: -4096, fixed: true}, {x: 1000001.25, y: -4096}]}"};
    for (size_t k = 0; k < 2 * COUNT_OF(CASES); k++) {
        Study study = study_of("%s" TIME, CASES[k / 2]);
        Error error;
        assert_false(refuses(the_device(), k % 2, &study.experiment.setup, 1e-4, &error));
        study_free(&study);
    }
}

TEST(motion_that_no_origin_saves_is_refused_and_the_way_out_works)
{
    static const char *const CASES[] = {
        "model: pbd\nparticles: {list: [{x: 4096, y: 0, fx: 0.1}, {x: -4096, y: 0}]}",
        "model: pbd\nparticles: {list: [{x: 4096, y: 0, fx: 0.35}, {x: -4096, y: 0}, {x: 0, y: 0, fy: 9}]}",
        "model: pbd\nbox: {size: [8192, 8]}\nparticles: {list: [{x: 4096, y: 4, fx: 0.1}]}",
        "model: bounce\nbox: {size: [8, 8192]}\nparticles: {list: [{x: 4, y: 5000}]}\n"
        "parameters: {gravity: [0, -0.1]}",
        SPRING
        "box: {size: [8192, 8]}\nparticles: {list: [{x: 4096, y: 4, fixed: true}, {x: 4097.25, y: 4}]}"};
    for (size_t k = 0; k < 2 * COUNT_OF(CASES); k++) {
        Study study = study_of("%s" TIME, CASES[k / 2]);
        Error error;
        assert_true(refuses(the_device(), k % 2, &study.experiment.setup, 0, &error));
        assert_contains(error.message, "--precision compensated");
        assert_false(refuses(compensated(), true, &study.experiment.setup, 1e-5, &error));
        study_free(&study);
    }
}

TEST(so_is_motion_that_only_neighbors_cause_and_motion_that_compensation_does_not_carry)
{
    Study fluid =
        study_of(FLUID "particles: {list: [{x: 9e4, y: 0}, {x: 90000.5, y: 0}, {x: -9e4, y: 0}]}" TIME);
    Study exact = study_of("model: bounce\nbox: {size: [8192, 8]}\nparameters: {response: exact}\n"
                           "particles: {list: [{x: 4096, y: 4, vx: 0.1}]}" TIME);
    Error error;
    assert_true(refuses(the_device(), true, &fluid.experiment.setup, 0, &error));
    assert_true(refuses(compensated(), true, &exact.experiment.setup, 0, &error));
    assert_contains(error.message, "Use --precision double, --backend reference");
    study_free(&fluid);
    study_free(&exact);
}

TEST(a_random_disc_is_within_the_tolerated_loss_or_refused)
{
    Random random = {.seed = 5};
    int refused = 0, trials = 200;
    for (int trial = 0; trial < trials; trial++) {
        const double x = exp2(random_between(&random, 3, 16)), speed = exp2(random_between(&random, -4, 2));
        Study study =
            study_of("model: pbd\nparticles: {list: [{x: %.9g, y: 0, fx: %.17g}, {x: %.9g, y: 0}]}" TIME,
                     (double)(float)x, speed, (double)(float)-x);
        Error error;
        // The reference starts from the printed digits, and the kernels from the nearest float.
        refused += refuses(the_device(), true, &study.experiment.setup,
                           fmax(0.01 * speed, fmin(0.01, 0.05 * speed)) + 1e-8 * x, &error);
        study_free(&study);
    }
    assert_in_range(refused, trials / 4, 3 * trials / 4);
}

TEST(rest_a_long_fall_a_faint_wave_and_the_floor_of_a_ladder_are_not_refused)
{
    static const char *const CASES[] = {
        "model: pbd\nbox: {size: [64, 64], periodic: x}\nparticles: {list: [{x: 60, y: 63.5, fy: 1.1}, "
        "{x: 60, y: 62.5}, {x: 60, y: 61.5, fy: 0.7}]}\ntime: {end: 16, step: 2^-10}",
        "model: pbd\nparticles: {list: [{x: 4096, y: 0, fx: 1}, {x: -4096, y: 0, fx: 0.1, fixed: "
        "true}]}" TIME,
        "model: bounce\nparticles: {list: [{x: 0, y: 1024}]}\nparameters: {gravity: [0, -2048]}" TIME,
        "model: pbd\nbox: {size: [5, 5]}\nparticles: {list: [{x: 3, y: 3, fx: 1e-8}]}" TIME,
        "model: pbf\nbox: {size: [24, 24]}\nparticles: {scene: lattice, flow: shear, amplitude: 1e-3}\n"
        "parameters: {support: 2.5, compliance: 0.01, viscosity: 4}\ntime: {end: 2, step: 2^-4}",
        SPRING
        "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: 0}]}\ntime: {end: 32, step: 2^-8}"};
    Error error;
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Study study = study_of("%s", CASES[k]);
        assert_false(refuses(the_device(), true, &study.experiment.setup, 1e-3, &error));
        study_free(&study);
    }
    Study study = study_of("model: pbd\nbox: {size: [72, 8]}\nparticles: {list: [{x: 64, y: 4, fx: 0.1}]}\n"
                           "time: {end: 1, step: 2^-4}");
    const Case rung = case_with_step(&study.experiment.setup, 0x1p-16);
    assert_false(refuses(the_device(), true, &rung, 0.11, &error));
    study_free(&study);
}

TEST(lengths_that_float_cannot_square_are_refused)
{
    static const double RADII[] = {1e-25, 1e25};
    for (size_t k = 0; k < COUNT_OF(RADII); k++) {
        Study study = study_of("model: pbd\nparameters: {radius: %g}\n"
                               "particles: {list: [{x: 0, y: 0}, {x: 0, y: %g}]}" TIME,
                               RADII[k], RADII[k]);
        Error error;
        assert_true(refuses(the_device(), false, &study.experiment.setup, 0, &error));
        assert_contains(error.message, "Choose units");
        study_free(&study);
    }
}

TEST(run_and_verify_say_so)
{
    scratch_file("apart.yaml",
                 "model: pbd\nparticles: {list: [{x: 4096, y: 0, fx: 0.1}, {x: -4096, y: 0}]}" TIME);
    assert_contains(assert_exit(3, "pbdcheck run apart.yaml --backend opencl -o apart.csv").err,
                    "cannot resolve the motion of particle 0");
    assert_contains(assert_exit(3, "pbdcheck verify apart.yaml --backend opencl --no-figures").out,
                    "--precision compensated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(far_particles_in_free_space_move_as_they_should),
        cmocka_unit_test(motion_that_no_origin_saves_is_refused_and_the_way_out_works),
        cmocka_unit_test(so_is_motion_that_only_neighbors_cause_and_motion_that_compensation_does_not_carry),
        cmocka_unit_test(a_random_disc_is_within_the_tolerated_loss_or_refused),
        cmocka_unit_test(rest_a_long_fall_a_faint_wave_and_the_floor_of_a_ladder_are_not_refused),
        cmocka_unit_test(lengths_that_float_cannot_square_are_refused),
        cmocka_unit_test(run_and_verify_say_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
