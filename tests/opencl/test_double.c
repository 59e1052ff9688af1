// The kernels with `real` as double. One float left on their path would put them 1e-8 from the reference.
#include "opencl/opencl.h"
#include "opencl/overrides.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

#include <regex.h>
#include <string.h>

static Solver *open_double(const SourceEdit *edit)
{
    if (!opencl_context(the_device())->device.has_double)
        skip();
    const KernelSource source = {.edits = edit, .edit_count = edit != NULL, .precision = PRECISION_DOUBLE};
    Solver *solver;
    Error error;
    assert_ok(opencl_solver_create(NULL, &source, &solver, &error), &error);
    return solver;
}

// Few of these numbers are floats.
static Study crowd(const char *model)
{
    return study_of(
        "model: %s\nbox: {size: [4.3, 3.7], origin: [-0.1, 0.3], periodic: x}\n"
        "particles: {scene: traffic, count: 17, speed: 2.1, drive: 2.1}\ntime: {end: 0.15, step: 0.03}",
        model);
}

TEST(every_model_stays_within_the_rounding_of_doubles_from_the_reference)
{
    static const char *const MODELS[] = {
        "pbd\nparameters: {sweep: jacobi, relaxation: 0.9, attraction: 0.3}",
        ("pbd\ncolumns: {type: id/7}\nparameters: {constants: {k: 2.1}, field: [sin(k*y + 7*t), "
         "floor(1/0.1)*radius*type/9], adhesion: 0.7, "
         "pair_force: (ri - r)*type_j/mj, pair_range: 1.3, growth: radius*(1 + t/mass), diffusion: 0.1, "
         "links: "
         "[{from: 0, to: 12, length: 1.2}, {from: 5, to: 7, length: 1.1, stiffness: 2.3}]}"),
        ("pbf\nparameters: {support: 1.6, compliance: 0.02, viscosity: 1.1, tensile: 1.1, vorticity: 0.3, "
         "walls: mirror}"),
        "boids\nparameters: {range: 1.4, target: [2.1, 2.1], target_wander: 1.9, target_frequency: 3.1}",
        ("bounce\nparameters: {gravity: [0, -9.8], response: exact, "
         "spheres: [{center: [2.1, 2.1], radius: 0.7}]}"),
    };
    Solver *solver = open_double(NULL);
    for (size_t k = 0; k < COUNT_OF(MODELS); k++) {
        Study study = crowd(MODELS[k]);
        const Case *setup = &study.experiment.setup;
        Trajectory expected = run_of(the_reference(), setup, 0), staged = run_of(solver, setup, 0);
        assert_near(largest_gap(&setup->box, last_frame(&staged), last_frame(&expected)), 0, 1e-13);
        assert_same_bits_and_free(staged, run_together_of(solver, setup, 0));
        trajectory_free(&expected);
        study_free(&study);
    }
    solver->destroy(solver);
}

TEST(one_float_constant_fails_agreement)
{
    const SourceEdit edit = {"bounce/physics.cl", "return h * g;", "return h * g * (0.1F / 0.1);"};
    Solver *solver = open_double(&edit);
    const Result result = verdict_on("model: bounce\nparticles: {list: [{x: 0, y: 1}]}\n"
                                     "parameters: {gravity: [0, -9.8]}\ntime: {end: 0.3, step: 0.1}\n",
                                     "agreement", solver);
    assert_int_equal(result.verdict, VERDICT_FAIL);
    solver->destroy(solver);
}

// This also covers the branches that no test takes.
TEST(no_kernel_file_has_a_float_outside_the_choice_of_precision)
{
    // Before any comment on the line: the type, a function of less accuracy, a constant or a literal.
    static const char PATTERN[] = "^(/?[^/])*([^a-z_]float|native_|half_[a-z0-9]+\\(|FLT_|_F\\b|"
                                  "(\\b[0-9]+\\.[0-9]*|[ep][-+]?[0-9]+)[fF]\\b)";
    regex_t floats;
    assert_int_equal(regcomp(&floats, PATTERN, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);
    static const char *const WITH_A_FLOAT[] = {"a / 0.2F", "1e-6f * a", "(float)a", "a * M_PI_F",
                                               "native_rsqrt(a)"};
    for (size_t k = 0; k < COUNT_OF(WITH_A_FLOAT); k++)
        assert_int_equal(regexec(&floats, WITH_A_FLOAT[k], 0, NULL, 0), 0);
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        const char *name = kernel_file_name(asset);
        if (name && (regexec(&floats, asset->text, 0, NULL, 0) == 0) != (strcmp(name, "math/real.cl") == 0))
            fail_msg("%s", name);
    }
    regfree(&floats);
}

TEST(a_report_says_double_and_no_result_comes_from_the_cache_of_single)
{
    if (!opencl_context(the_device())->device.has_double)
        skip();
    scratch_file("pair.yaml", COLLISION "checks: [agreement, {momentum: {expect: fail}}]\n");
    const char *command = "pbdcheck verify pair.yaml --backend opencl --no-figures --out out";
    assert_exit(1, "%s", command);
    const char *in_single = text_at(saved_result("out", "agreement", "opencl"), "measured");
    assert_exit(1, "%s --precision double", command);
    assert_string_equal(text_at(saved_report("out"), "precision"), "double");
    assert_verdict("out", "agreement", "opencl", "pass");
    assert_string_not_equal(text_at(saved_result("out", "agreement", "opencl"), "measured"), in_single);
    assert_contains(text_at(saved_result("out", "momentum", "opencl"), "replay"), "--precision double");
}

TEST(neighbors_tells_apart_what_floats_cannot)
{
    if (!opencl_context(the_device())->device.has_double)
        skip();
    scratch_file("points.csv", "x,y\n1,1\n1.999999999999,1\n1,2.000000000001\n");
    const char *command = "pbdcheck neighbors points.csv --cutoff 1 --box 8,8";
    const char *pairs = assert_exit(0, "%s --precision double", command).out;
    assert_contains(pairs, "0.999999999998999");
    assert_string_equal(pairs, assert_exit(0, "%s --backend reference", command).out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_stays_within_the_rounding_of_doubles_from_the_reference),
        cmocka_unit_test(one_float_constant_fails_agreement),
        cmocka_unit_test(no_kernel_file_has_a_float_outside_the_choice_of_precision),
        cmocka_unit_test(a_report_says_double_and_no_result_comes_from_the_cache_of_single),
        cmocka_unit_test(neighbors_tells_apart_what_floats_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
