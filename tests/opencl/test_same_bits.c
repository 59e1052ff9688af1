// What must not change a run: repeating it, the way it is launched, or the number of threads.
#include "models/models.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/ties.h"

#include <omp.h>

static const char *const SETTINGS[] = {
    "pbd\nparameters: {sweep: jacobi, sweeps: 2}",
    "pbd\nparameters: {sweep: lexicographic}",
    "pbd\nparameters: {sweep: shuffled, sweeps: 2}",
    "pbf\nparameters: {support: 1.6, compliance: 0.02, viscosity: 1, vorticity: 0.5, walls: mirror}",
    "boids\nparameters: {range: 1.4, target: [2, 2], target_wander: 2, target_frequency: 3}",
    "boids\nparameters: {range: 1.4, rules: cucker-smale}",
    "bounce\nparameters: {gravity: [0, -9], response: exact, spheres: [{center: [2, 2], radius: 0.7}]}",
    "xpbd\nparameters: {sweep: listed, friction: 0.4, gravity: [0, -9], iterations: 2}",
    "xpbd\nparameters: {sweep: jacobi, form: classic}",
};

// The device has a program of its own for it, which other tests build.
static const char ADHESIVE[] =
    "pbd\nparameters: {sweep: jacobi, adhesion: 1, diffusion: 0.1, links: [{from: 0, to: 1, length: 1.1}]}";

// About one particle to a unit of area.
static Study crowd(const char *model, int side, int steps)
{
    Study study =
        study_of("model: %s\nbox: {size: [%d.3, %d], periodic: x}\ntime: {end: %d/32, step: 1/32}\n"
                 "particles: {scene: traffic, count: %d, speed: 2, drive: 2, radius: 0.5, spread: 0.3}",
                 model, side, side, steps, side * side + 1);
    Case *setup = &study.experiment.setup;
    if (setup->model == &xpbd_model)
        tie_at_random(setup, setup->particles.count / 2, 1);
    return study;
}

TEST(two_runs_on_the_device_give_the_same_bits)
{
    for (size_t model = 0; model < COUNT_OF(SETTINGS); model++) {
        Study study = crowd(SETTINGS[model], 50, 6); // many work-groups, whose atomics land in any order
        const Case *setup = &study.experiment.setup;
        assert_same_bits_and_free(run_of(the_device(), setup, 3), run_of(the_device(), setup, 3));
        study_free(&study);
    }
}

TEST(the_reference_gives_the_same_bits_on_one_thread_and_on_three)
{
    const int threads = omp_get_max_threads();
    for (size_t model = 0; model <= COUNT_OF(SETTINGS); model++) {
        // Well above the size at which it starts threads.
        Study study = crowd(model < COUNT_OF(SETTINGS) ? SETTINGS[model] : ADHESIVE, 66, 3);
        omp_set_num_threads(1);
        const Trajectory alone = run_of(the_reference(), &study.experiment.setup, 1);
        omp_set_num_threads(3);
        assert_same_bits_and_free(alone, run_of(the_reference(), &study.experiment.setup, 1));
        study_free(&study);
    }
    omp_set_num_threads(threads);
}

TEST(a_large_run_that_blows_up_names_the_first_lost_particle)
{
    Study study = crowd("bounce", 66, 1);
    const Case *setup = &study.experiment.setup;
    setup->particles.v[4000].e[0] = setup->particles.v[1234].e[0] = (double)NAN;
    Trajectory frames[2] = {0};
    const Run runs[] = {{*setup, 0, trajectory_sink(&frames[0]), NULL},
                        {*setup, 0, trajectory_sink(&frames[1]), NULL}};
    Error error;
    assert_status(solver_run_all(the_reference(), runs, COUNT_OF(runs), &error), STATUS_BLEW_UP, &error);
    assert_contains(error.message, "particle 1234 ");
    trajectory_free(&frames[0]);
    trajectory_free(&frames[1]);
    study_free(&study);
}

// Each is held against a run of its own with every step a frame.
static void assert_runs_together(Solver *solver, const Case *setup)
{
    static const long EVERY[] = {7, 1, 0, 5, 1000};
    Trajectory together[COUNT_OF(EVERY)] = {0};
    Run runs[COUNT_OF(EVERY)];
    for (size_t k = 0; k < COUNT_OF(EVERY); k++)
        runs[k] = (Run){case_with_step(setup, setup->step / (double)(1 + k % 3)), EVERY[k],
                        trajectory_sink(&together[k]), NULL};
    Error error;
    assert_ok(solver->run_together(solver, runs, COUNT_OF(runs), &error), &error);
    for (size_t k = 0; k < COUNT_OF(EVERY); k++) {
        Trajectory all = run_of(solver, &runs[k].setup, 1), picked = {0};
        for (long step = 0; step <= runs[k].setup.steps; step++)
            if (step == 0 || step == runs[k].setup.steps || (EVERY[k] > 0 && step % EVERY[k] == 0))
                assert_ok(trajectory_append(&picked, &all.frames[step], &error), &error);
        Trajectory alone = run_of(solver, &runs[k].setup, EVERY[k]);
        assert_same_bits(&alone, &picked);
        assert_same_bits_and_free(together[k], picked);
        trajectory_free(&alone);
        trajectory_free(&all);
    }
}

TEST(runs_side_by_side_equal_runs_alone_whatever_the_frames)
{
    for (size_t model = 0; model < COUNT_OF(SETTINGS); model++) {
        Study study = crowd(SETTINGS[model], 5, 10);
        for (int b = 0; b < BACKEND_COUNT; b++)
            assert_runs_together(backend(b), &study.experiment.setup);
        study_free(&study);
    }
}

TEST(a_run_too_long_for_one_launch_keeps_its_frames_and_its_clock)
{
    Study study =
        study_of("model: boids\nparticles: {list: [{x: 0, y: 0}]}\ntime: {end: 9001/64, step: 1/64}\n"
                 "parameters: {target: [2, 2], target_wander: 2}");
    const Case *setup = &study.experiment.setup;
    assert_same_bits_and_free(run_of(the_device(), setup, 997), run_together_of(the_device(), setup, 997));
    study_free(&study);
}

TEST(jacobi_lists_last_from_one_launch_to_the_next)
{
    Study study = crowd(SETTINGS[0], 22, 1); // a launch takes 507 of its steps
    const Case setup = case_with_step(&study.experiment.setup, 1.0 / 32 / 600);
    assert_same_bits_and_free(run_of(the_device(), &setup, 0), run_together_of(the_device(), &setup, 0));
    study_free(&study);
}

TEST(bdf2_remembers_its_last_step_from_one_launch_to_the_next)
{
    Study study = study_of("model: xpbd\nparticles: {list: [{x: 0, y: 0, vy: -1}, {x: 1, y: 0, vy: 1}]}\n"
                           "parameters: {integrator: bdf2, constraints: [{kind: distance, ids: [0, 1]}]}\n"
                           "time: {end: 5500/64, step: 1/64}"); // a launch takes 5140 of its steps
    const Case *setup = &study.experiment.setup;
    assert_same_bits_and_free(run_of(the_device(), setup, 0), run_together_of(the_device(), setup, 0));
    study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_runs_on_the_device_give_the_same_bits),
        cmocka_unit_test(the_reference_gives_the_same_bits_on_one_thread_and_on_three),
        cmocka_unit_test(a_large_run_that_blows_up_names_the_first_lost_particle),
        cmocka_unit_test(runs_side_by_side_equal_runs_alone_whatever_the_frames),
        cmocka_unit_test(a_run_too_long_for_one_launch_keeps_its_frames_and_its_clock),
        cmocka_unit_test(jacobi_lists_last_from_one_launch_to_the_next),
        cmocka_unit_test(bdf2_remembers_its_last_step_from_one_launch_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
