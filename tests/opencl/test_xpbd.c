// The kernels of xpbd against the reference, with which they share no code.
#include "core/random.h"
#include "models/xpbd.h"
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"
#include "support/ties.h"

static Solver *in_double;

static int open_solvers(__attribute__((unused)) void **state)
{
    Error error;
    const KernelSource source = {.precision = PRECISION_DOUBLE};
    return opencl_context(the_device())->device.has_double &&
           opencl_solver_create(NULL, &source, &in_double, &error) != STATUS_OK;
}

static int close_solvers(__attribute__((unused)) void **state)
{
    if (in_double)
        in_double->destroy(in_double);
    return 0;
}

// The largest difference from the reference at the end, of a position or of a velocity times the step.
static double gap_to_reference(const Case *setup, Trajectory run)
{
    Trajectory expected = run_of(the_reference(), setup, 0);
    const Frame *a = last_frame(&run), *b = last_frame(&expected);
    double gap = largest_gap(&setup->box, a, b);
    for (size_t i = 0; i < a->count; i++)
        gap = fmax(gap, setup->step * vec_norm(vec_sub(a->v[i], b->v[i])));
    trajectory_free(&expected);
    trajectory_free(&run);
    return gap;
}

static void assert_agrees_and_free(Study study)
{
    const Case *setup = &study.experiment.setup;
    assert_near(gap_to_reference(setup, run_of(the_device(), setup, 0)), 0, 1e-4);
    if (in_double)
        assert_near(gap_to_reference(setup, run_of(in_double, setup, 0)), 0, 1e-12);
    study_free(&study);
}

static Study random_case(uint64_t seed)
{
    static const char *const SWEEPS[] = {"listed", "colored", "jacobi, relaxation: 0.3"};
    static const char *const FORMS[] = {"compliant", "compliant", "classic, stiffness: 0.7"};
    static const char *const BOXES[] = {"[5.3, 4.7], origin: [-0.1, 0.3]", "[3.3, 3.7, 3.1]"};
    static const char *const OBSTACLES[] = {
        "gravity: [1, -9.8], planes: [{point: [0, 1], normal: [0, 1]}], spheres: [{center: [0, 3], radius: "
        "0.9}]",
        ("gravity: [1, -9.8, 2], planes: [{point: [0, 0.7, 0], normal: [0, 1, 0.2]}], "
         "spheres: [{center: [1.6, 2, 1.5], radius: 1.6, hollow: true}]")};
    Random random = {seed, 0};
    const uint64_t is_solid = seed % 2, has_contacts = seed / 2 % 2;
    Study study =
        study_of("model: xpbd\nbox: {size: %s, periodic: %s}\ntime: {end: 0.09, step: 0.03}\n"
                 "particles: {scene: traffic, count: 19, fixed: 2, seed: %d, speed: 2.1, drive: 2.1, spread: "
                 "0.3, radius: 0.5}\n"
                 "parameters: {sweep: %s, form: %s, iterations: %d, friction: %g, %s}",
                 BOXES[is_solid], has_contacts ? "x" : "all", (int)seed, SWEEPS[seed / 4 % 3],
                 FORMS[random_bits(&random) % 3], 1 + (int)(random_bits(&random) % 3),
                 fmax(0, random_between(&random, -0.3, 1)), has_contacts ? OBSTACLES[is_solid] : "radius: 0");
    Case *setup = &study.experiment.setup;
    for (size_t i = 0; i < setup->particles.count; i++) {
        setup->particles.radius[i] *= (double)has_contacts;
        setup->particles.mass[i] = exp2(random_between(&random, -2, 2));
    }
    if (!has_contacts && seed / 12 % 2)
        ((XpbdParameters *)setup->parameters)->integrator = XPBD_BDF2;
    tie_at_random(setup, 15, seed);
    return study;
}

TEST(random_cases_with_every_option_agree)
{
    for (uint64_t seed = 0; seed < 48; seed++) {
        Study study = random_case(seed);
        const Case *setup = &study.experiment.setup;
        assert_same_bits_and_free(run_of(the_device(), setup, 1), run_together_of(the_device(), setup, 1));
        assert_agrees_and_free(study);
    }
}

#define ONE_STEP "model: xpbd\ntime: {end: 2^-4, step: 2^-4}\n"

static void add_distance(Case *setup, size_t a, size_t b, double rest)
{
    const Constraint link = {CONSTRAINT_DISTANCE, 2, {(uint32_t)a, (uint32_t)b}, rest, .compliance = 1e-3};
    Error error;
    assert_ok(xpbd_add_constraint(setup, link, &error), &error);
}

// The chain has more batches than one launch takes, the hub more colors than one word, and the rungs fill
// several work-groups. Their number needs more than one copy.
TEST(batches_of_any_number_and_size_keep_the_order_of_the_sweep)
{
    static const char *const SWEEPS[] = {"listed", "colored", "jacobi"};
    for (size_t k = 0; k < COUNT_OF(SWEEPS); k++) {
        Study study = study_of(ONE_STEP "box: {size: [9, 9]}\nparticles: {scene: traffic, count: 3000}\n"
                                        "parameters: {sweep: %s, iterations: 2, relaxation: 0.01}",
                               SWEEPS[k]);
        Case *setup = &study.experiment.setup;
        for (size_t i = 0; i < 3000; i++) { // on a ring, so that no pair nears half the box or coincides
            setup->particles.x[i] = vec(4 + cos(2.4 * (double)i), 4 + sin(2.4 * (double)i), 0);
            setup->particles.radius[i] = 0;
        }
        for (size_t i = 0; i < 66000; i++)
            add_distance(setup, i % 1500, 1500 + i % 1500, 0.25);
        for (size_t i = 1; i < 1200; i++)
            add_distance(setup, i - 1, i, 1.8);
        for (size_t i = 1; i < 150; i++)
            add_distance(setup, 7, 7 + i, 2 * fabs(sin(1.2 * (double)i)) + 0.01);
        assert_agrees_and_free(study);
    }
}

TEST(a_cloth_that_is_cut_into_clusters_agrees)
{
    Study study = study_of(ONE_STEP "particles: {scene: cloth, side: 135, compliance: 1e-4}\nparameters: "
                                    "{sweep: colored, iterations: 2}");
    Particles *particles = &study.experiment.setup.particles;
    Random random = {1, 0};
    for (size_t i = 0; i < particles->count; i++)
        particles->x[i] = vec_add(particles->x[i], vec_scale(0.2, random_in_cube(&random, 3)));
    assert_agrees_and_free(study);
}

TEST(a_particle_may_have_hundreds_of_contacts)
{
    assert_agrees_and_free(study_of(ONE_STEP
                                    "box: {size: [2.5, 2.5, 2.5]}\nparameters: {friction: 0.4}\n"
                                    "particles: {scene: traffic, count: 700, speed: 1, radius: 0.6}"));
}

TEST(degenerate_shapes_and_contacts_follow_the_manual)
{
    static const char *const CASES[] = {
        // Coincident particles, and one at the center of a sphere.
        "particles: {list: [{x: 1, y: 1}, {x: 1, y: 1, mass: 3}, {x: 4, y: 0}]}\n"
        "parameters: {radius: 0.5, spheres: [{center: [4, 0], radius: 1}]}",
        // Nothing can move, or there is no gradient.
        "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1, y: 0, fixed: true}, {x: 1, y: "
        "0}]}\nparameters: "
        "{constraints: [{kind: distance, ids: [0, 1], rest: 2}, {kind: distance, ids: [1, 2], rest: 1}, "
        "{kind: bend, ids: [0, 1, 2], rest: 1}]}",
        "particles: {list: [{x: 0, y: 0, z: 0}, {x: 1, y: 3, z: 5}, {x: 2, y: 6, z: 10}, {x: 0, y: 1, z: "
        "0}]}\n"
        "parameters: {constraints: [{kind: bend, ids: [0, 1, 2, 3], rest: 1}]}",
        // A hinge opens from one point, to far beyond all coordinates at the start.
        "particles: {list: [{x: 1e-9, y: 0, z: 0}, {x: 1e-9, y: 0, z: 0, vx: 30}, {x: 1e-9, y: 0, z: 0, vy: "
        "40}, "
        "{x: 1e-9, y: 0, z: 0, vy: -20, vz: 30}]}\nparameters: {constraints: [{kind: bend, ids: [0, 1, 2, "
        "3], rest: 1}]}",
        // The short way to the rest angle goes through pi.
        "particles: {list: [{x: 0, y: 0}, {x: 1, y: 0}, {x: 0, y: 0.25}]}\n"
        "parameters: {constraints: [{kind: bend, ids: [0, 1, 2], rest: -3}]}",
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_agrees_and_free(study_of(ONE_STEP "%s", CASES[k]));
}

// Floats near 5 lie 2^-21 apart, so (x - b)/h would be a multiple of 1/16.
TEST(the_velocity_keeps_its_digits_in_a_tiny_step)
{
    Study study = study_of(
        "model: xpbd\ntime: {end: 2^-14, step: 2^-17}\n"
        "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 3, y: 4, vx: 0.3, vy: 0.1}]}\nparameters: "
        "{gravity: [0, -10], constraints: [{kind: distance, ids: [0, 1], rest: 4, compliance: 0.01}]}");
    const Case *setup = &study.experiment.setup;
    Trajectory expected = run_of(the_reference(), setup, 0), run = run_of(the_device(), setup, 0);
    assert_near(vec_norm(vec_sub(last_frame(&run)->v[1], last_frame(&expected)->v[1])), 0, 3e-7);
    trajectory_free(&expected);
    trajectory_free(&run);
    study_free(&study);
}

// With h = 0.003, h times 1/h is not 1 in float.
TEST(a_free_particle_keeps_its_velocity_to_the_last_bit)
{
    Study study = study_of("model: xpbd\ntime: {end: 3, step: 0.003}\nparameters: {integrator: bdf2}\n"
                           "particles: {list: [{x: 0, y: 0, vx: 0.7, vy: -1.9}]}");
    Trajectory run = run_together_of(the_device(), &study.experiment.setup, 0);
    assert_true(vec_is_zero(vec_sub(last_frame(&run)->v[0], run.frames[0].v[0])));
    trajectory_free(&run);
    study_free(&study);
}

TEST(the_benchmark_is_a_cloth_with_a_constraint_for_each_edge)
{
    const char *figures = assert_exit(0, "pbdcheck bench xpbd --side 5 --json").out;
    assert_contains(figures, "\"particles\": 25,");
    assert_contains(figures, "\"constraints\": 56,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cases_with_every_option_agree),
        cmocka_unit_test(batches_of_any_number_and_size_keep_the_order_of_the_sweep),
        cmocka_unit_test(a_cloth_that_is_cut_into_clusters_agrees),
        cmocka_unit_test(a_particle_may_have_hundreds_of_contacts),
        cmocka_unit_test(degenerate_shapes_and_contacts_follow_the_manual),
        cmocka_unit_test(the_velocity_keeps_its_digits_in_a_tiny_step),
        cmocka_unit_test(a_free_particle_keeps_its_velocity_to_the_last_bit),
        cmocka_unit_test(the_benchmark_is_a_cloth_with_a_constraint_for_each_edge),
    };
    return cmocka_run_group_tests(tests, open_solvers, close_solvers);
}
