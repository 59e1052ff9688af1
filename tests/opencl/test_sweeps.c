// The fast ways through pbd's sweeps must give the bits of the plain ones.
#include "core/random.h"
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

// A GPU iterates the lexicographic sweep. On a CPU the same programs do so if the host takes it for one.
static Trajectory iterated_run(const Case *setup, long every)
{
    Device *device = &opencl_context(the_device())->device;
    const bool was_gpu = device->is_gpu;
    device->is_gpu = true;
    const Trajectory run = run_of(the_device(), setup, every);
    device->is_gpu = was_gpu;
    return run;
}

static bool has_run(const char *stage)
{
    const Context *context = opencl_context(the_device());
    for (size_t k = 0; k < context->kernel_count; k++)
        if (strcmp(context->kernels[k].stage, stage) == 0)
            return true;
    return false;
}

// From loose to squeezed, on a lattice whose ids follow its rows, so that chains of contacts are long.
static Study random_packing(Random *random, const char *sweep, int steps)
{
    static const char *const SEAMS[] = {"all", "x", "none"};
    const bool is_solid = random_bits(random) % 2, is_mixed = random_bits(random) % 2;
    const char *size = is_solid ? "[6, 5, 5]" : "[16, 12]", *seams = SEAMS[random_bits(random) % 3];
    const double jitter = random_between(random, 0, 0.4), radius = random_between(random, 0.42, 0.6);
    const int seed = (int)(random_bits(random) % 1000), sweeps = 1 + (int)(random_bits(random) % 3);
    Study study = study_of("model: pbd\nbox: {size: %s, periodic: %s}\ntime: {end: %d/64, step: 1/64}\n"
                           "particles: {scene: lattice, jitter: %g, drive: 1, seed: %d}\n"
                           "parameters: {radius: %g, sweep: %s, sweeps: %d}",
                           size, seams, steps, jitter, seed, radius, sweep, sweeps);
    const Particles *particles = &study.experiment.setup.particles;
    for (size_t i = 0; i < particles->count && is_mixed; i++) {
        particles->radius[i] *= random_between(random, 0.7, 1);
        particles->mass[i] = random_between(random, 0.2, 5);
        particles->fixed[i] = random_bits(random) % 16 == 0;
    }
    return study;
}

TEST(the_iteration_ends_in_the_sweep_in_order)
{
    Random random = {20, 0};
    for (int k = 0; k < 24; k++) {
        Study study = random_packing(&random, "lexicographic", 4);
        const Case *setup = &study.experiment.setup;
        if (k % 4 == 0)
            setup->particles.x[41] = setup->particles.x[42] = setup->particles.x[40];
        // The first run builds the programs, for the device as it is.
        const Trajectory in_order = run_of(the_device(), setup, 1);
        assert_same_bits_and_free(in_order, iterated_run(setup, 1));
        study_free(&study);
    }
    assert_true(has_run("pbd_iterate"));
}

// The reference shares no code with the kernels, and another order would be off by a share of the overlaps.
TEST(the_iteration_takes_the_pairs_in_the_order_of_the_reference)
{
    Random random = {21, 0};
    for (int k = 0; k < 12; k++) {
        Study study = random_packing(&random, "lexicographic", 1);
        const Case *setup = &study.experiment.setup;
        Trajectory runs[] = {run_of(the_reference(), setup, 0), run_of(the_device(), setup, 0),
                             iterated_run(setup, 0)};
        assert_true(largest_gap(&setup->box, &runs[0].frames[0], last_frame(&runs[0])) > 0.01);
        for (size_t r = 1; r < COUNT_OF(runs); r++)
            assert_true(largest_gap(&setup->box, last_frame(&runs[0]), last_frame(&runs[r])) < 1e-4);
        for (size_t r = 0; r < COUNT_OF(runs); r++)
            trajectory_free(&runs[r]);
        study_free(&study);
    }
}

TEST(a_heap_too_large_to_iterate_is_swept_in_rounds)
{
    Study study = study_of("model: pbd\nbox: {size: [17, 16]}\ntime: {end: 1/64, step: 1/64}\n"
                           "particles: {scene: lattice, jitter: 0.3}\nparameters: {radius: 0.5}");
    const Case *setup = &study.experiment.setup;
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.x[i] = vec_add(vec(8, 8, 0), vec_scale(0.02, setup->particles.x[i]));
    const Trajectory in_order = run_of(the_device(), setup, 0);
    assert_same_bits_and_free(in_order, iterated_run(setup, 0));
    assert_true(has_run("pbd_round"));
    study_free(&study);
}

// The balls are squeezed, so the skin grows beyond a side, and pairs meet through far images. So deep a
// heap magnifies rounding to about 1e-3, and lost pairs move a ball by about a radius.
TEST(a_narrow_tilted_box_loses_no_pair)
{
    Random random = {23, 0};
    for (int k = 0; k < 24; k++) {
        double side[] = {2.8, 2.8, 2.8};
        side[k % 3] = 9;
        const Vec lean = vec_scale(1.4, random_in_cube(&random, 3));
        Study study = study_of("model: pbd\nbox: {size: [%g, %g, %g], tilt: [%g, %g, %g], periodic: all}\n"
                               "particles: {scene: traffic, count: 200, seed: %d}\n"
                               "time: {end: 1/64, step: 1/64}",
                               side[0], side[1], side[2], lean.e[0], lean.e[1], lean.e[2], k);
        const Case *setup = &study.experiment.setup;
        Trajectory expected = run_of(the_reference(), setup, 0), run = run_of(the_device(), setup, 0);
        assert_near(largest_gap(&setup->box, last_frame(&expected), last_frame(&run)), 0, 1e-2);
        assert_same_bits_and_free(run, iterated_run(setup, 0));
        trajectory_free(&expected);
        study_free(&study);
    }
}

// A step that ends in a frame is never queued. The last runs pass two of the host's uploads.
TEST(queued_jacobi_sweeps_equal_sweeps_that_each_wait)
{
    Random random = {22, 0};
    for (int k = 0; k < 16; k++) {
        const long every = k < 14 ? 3 + 2 * k : 129 + k % 2;
        Study study = random_packing(&random, "jacobi", (int)(2 * every));
        const Case *setup = &study.experiment.setup;
        Trajectory all = run_of(the_device(), setup, 1), picked = {0};
        Error error;
        for (long step = 0; step <= setup->steps; step += every)
            assert_ok(trajectory_append(&picked, &all.frames[step], &error), &error);
        assert_same_bits_and_free(run_of(the_device(), setup, every), picked);
        trajectory_free(&all);
        study_free(&study);
    }
}

// The lists of these piles have every length up to their room, and beyond.
TEST(a_jacobi_list_of_any_length_loses_no_partner)
{
    for (int count = 2; count <= 20; count++) {
        Study study = study_of("model: pbd\nbox: {size: [20, 20]}\ntime: {end: 1/64, step: 1/64}\n"
                               "particles: {scene: traffic, count: %d}\nparameters: {sweep: jacobi}",
                               count);
        const Case *setup = &study.experiment.setup;
        for (int i = 0; i < count; i++)
            setup->particles.x[i] = vec(9 + 0.45 * cos(2.4 * i), 9 + 0.45 * sin(2.4 * i), 0);
        Trajectory expected = run_of(the_reference(), setup, 0), run = run_of(the_device(), setup, 0);
        assert_near(largest_gap(&setup->box, last_frame(&expected), last_frame(&run)), 0, 1e-4);
        trajectory_free(&expected);
        trajectory_free(&run);
        study_free(&study);
    }
}

TEST(the_largest_grown_diameter_is_that_of_all_particles_and_samples)
{
    static const char *const GROWTHS[] = {
        "radius*(1 + t)",   "0.3 + sin(9*t)/9",         "radius*(1 + sin(id + 5*t)/2)",
        "0.2 + t/(9*mass)", "min(0.4, radius*(2 - t))", "0.2 + t*(1 - t)*id/99"};
    for (size_t k = 0; k < 4 * COUNT_OF(GROWTHS); k++) {
        Study study = study_of("model: pbd\nbox: {size: [9, 9]}\nparameters: {growth: '%s'}\n"
                               "particles: {scene: traffic, radius: 0.3, spread: %g, seed: %zu}\n"
                               "time: {end: 1, step: 1/32}",
                               GROWTHS[k / 4], k % 4 == 0 ? 0 : 0.5, k);
        const Case *setup = &study.experiment.setup;
        double radius = 0;
        for (long step = 0; step <= setup->steps; step++)
            for (size_t i = 0; i < setup->particles.count; i++)
                radius = fmax(radius, case_radius_at(setup, i, case_time(setup, step)));
        assert_near(case_largest_diameter(setup), 2 * radius, 0);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_iteration_ends_in_the_sweep_in_order),
        cmocka_unit_test(the_iteration_takes_the_pairs_in_the_order_of_the_reference),
        cmocka_unit_test(a_heap_too_large_to_iterate_is_swept_in_rounds),
        cmocka_unit_test(a_narrow_tilted_box_loses_no_pair),
        cmocka_unit_test(queued_jacobi_sweeps_equal_sweeps_that_each_wait),
        cmocka_unit_test(a_jacobi_list_of_any_length_loses_no_partner),
        cmocka_unit_test(the_largest_grown_diameter_is_that_of_all_particles_and_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
