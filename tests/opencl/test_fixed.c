// A fixed particle stays put in every model and on every backend, and still acts on the others.
#include "support/cases.h"
#include "support/solvers.h"

static const char *const MODELS[] = {
    "pbd\nparameters: {force: [0, -1]}",
    ("pbf\nparameters: {support: 1.6, volume: 0.6, compliance: 0.01, gravity: [0.5, -4], viscosity: 1, "
     "vorticity: 0.5, walls: mirror}"),
    "boids\nparameters: {target: [1, 2]}",
    "boids\nparameters: {rules: cucker-smale, response: exact}",
    "bounce\nparameters: {gravity: [0.5, -4], spheres: [{center: [2, 2], radius: 1.5}]}",
    ("xpbd\nparameters: {gravity: [0.5, -4], radius: 0.5, "
     "constraints: [{kind: distance, ids: [0, 13], rest: 1}]}")};

enum { COUNT = 14, FIXED = 5 };

static void assert_held_and_free(Trajectory run)
{
    const Frame *first = &run.frames[0];
    for (const Frame *frame = first + 1; frame < first + run.count; frame++) {
        for (size_t i = 0; i < COUNT; i++) {
            const bool held = vec_is_zero(vec_sub(frame->x[i], first->x[i])) && vec_is_zero(frame->v[i]);
            assert_int_equal(held, i >= COUNT - FIXED);
        }
    }
    trajectory_free(&run);
}

TEST(whatever_its_velocity_force_and_place)
{
    Solver *compensated;
    Error error;
    assert_ok(the_device()->other_precision(the_device(), &compensated, &error), &error);
    for (size_t k = 0; k < 4 * COUNT_OF(MODELS); k++) {
        Study study =
            study_of("model: %s\nbox: {size: [4.5, 4], periodic: %s}\ntime: {end: 2^-2, step: 2^-5}\n"
                     "particles: {scene: traffic, count: %d, fixed: %d, seed: %zu, speed: 2, drive: 1}",
                     MODELS[k / 4], k % 2 ? "all" : "x", COUNT, FIXED, k);
        const Case *setup = &study.experiment.setup;
        const Laws laws = setup->model->laws(setup);
        assert_true(!laws.holds[LAW_MOMENTUM] && !laws.holds[LAW_DRIFT]);
        assert_held_and_free(run_of(the_reference(), setup, 1));
        assert_held_and_free(run_of(the_device(), setup, 1));
        assert_held_and_free(run_together_of(the_device(), setup, 1));
        assert_held_and_free(run_together_of(compensated, setup, 1));
        study_free(&study);
    }
}

// The pair's weight is (1 - 1/4)^2, and the fixed boid counts as at rest.
TEST(a_fixed_boid_slows_its_neighbor)
{
    Study study = study_of("model: boids\nparameters: {rules: cucker-smale}\ntime: {end: 0.25, step: 0.25}\n"
                           "particles: {list: [{x: 0, y: 0, vx: 7, fixed: true}, {x: 0, y: 0.5, vx: 1}]}");
    for (int k = 0; k < BACKEND_COUNT; k++) {
        Trajectory run = run_of(backend(k), &study.experiment.setup, 0);
        assert_near(last_frame(&run)->v[1].e[0], 1 - 0.25 * 0.5625, 1e-7);
        trajectory_free(&run);
    }
    study_free(&study);
}

#define PAIR                                                                                             \
    "model: pbf\nparameters: {support: 2.5, volume: 5, compliance: 0.1, iterations: 1}\n"                \
    "particles: {list: [{x: 0, y: 0, fixed: %s}, {x: 0.5, y: 0, mass: 1e60}]}\ntime: {end: 2^-4, step: " \
    "2^-4}"

// In one iteration, each particle's move depends only on the positions before it.
TEST(a_fixed_fluid_particle_pushes_as_a_free_one_does_whatever_the_masses)
{
    Study held = study_of(PAIR, "true"), loose = study_of(PAIR, "false");
    Trajectory expected = run_of(the_reference(), &loose.experiment.setup, 0);
    assert_true(last_frame(&expected)->x[1].e[0] > 0.51);
    for (int k = 0; k < BACKEND_COUNT; k++) {
        Trajectory run = run_of(backend(k), &held.experiment.setup, 0);
        assert_near(last_frame(&run)->x[1].e[0], last_frame(&expected)->x[1].e[0], 1e-6);
        trajectory_free(&run);
    }
    trajectory_free(&expected);
    study_free(&held);
    study_free(&loose);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_its_velocity_force_and_place),
        cmocka_unit_test(a_fixed_boid_slows_its_neighbor),
        cmocka_unit_test(a_fixed_fluid_particle_pushes_as_a_free_one_does_whatever_the_masses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
