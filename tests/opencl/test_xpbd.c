// The kernels of xpbd against the reference, with which they share no code.
#include "core/random.h"
#include "models/xpbd.h"
#include "opencl/opencl.h"
#include "support/cases.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cases_with_every_option_agree),
    };
    return cmocka_run_group_tests(tests, open_solvers, close_solvers);
}
