// The kernels under Oclgrind. It exits 0 whatever it finds, so its log is the verdict. It counts as a GPU, so
// the resident kernel gets a real work-group.
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "util/assets.h"
#include "util/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_sanitized(void)
{
    return dlsym(RTLD_DEFAULT, "__asan_init") != NULL;
}

enum { MOST_WORDS = 32 };

// Runs a command, which must exit 0, and returns what Oclgrind logged.
static const char *log_of(const char *const *words)
{
    if (is_sanitized())
        skip(); // both want to be the first library that is loaded
    const char *log = scratch_path("oclgrind.log");
    remove(log);
    const char *arguments[MOST_WORDS] = {"oclgrind", "--data-races", "--log", log};
    for (size_t k = 4; *words; k++)
        arguments[k] = *words++;
    ProcessOutcome outcome;
    Error error;
    assert_ok(process_run(&(ProcessRequest){arguments, NULL, 300}, &outcome, &error), &error);
    if (outcome.exit_status != 0 || outcome.signal != 0 || outcome.timed_out)
        fail_msg("%.600s%.300s", text_string(&outcome.output), text_string(&outcome.diagnostics));
    process_outcome_free(&outcome);
    return read_whole(log); // which is there only if Oclgrind ran
}

static void assert_clean(const char *log)
{
    if (*log)
        fail_msg("%.900s", log);
}

#define FLAT "box: {size: [3.3, 3.2], periodic: x}\n"
#define SOLID "box: {size: [2.3, 2.2, 2.4], periodic: xz}\n"
#define FORCES                                                                                               \
    "constants: {k: 2}, field: [sin(k*y + t), radius*id/9], adhesion: 1, "                                   \
    "pair_force: (ri - r)/mj, pair_range: 1.4, growth: radius*(1 + t), diffusion: 0.1, links: [{from: 0, "   \
    "to: 12, length: 1.2}, "                                                                                 \
    "{from: 12, to: 5, length: 1.1}, {from: 3, to: 4, length: 1.3}, {from: 5, to: 7, length: 1, stiffness: " \
    "2}]"
#define FLAT_TIES                                                                                        \
    "constraints: [{kind: distance, ids: [0, 12], rest: 1}, {kind: bend, ids: [12, 5, 3], rest: 1, "     \
    "compliance: 0.01}, {kind: volume, ids: [1, 2, 4], compliance: 0.01, damping: 2}, {kind: distance, " \
    "ids: [4, 5], rest: 1}]"
#define SOLID_TIES                                                                                          \
    "constraints: [{kind: bend, ids: [0, 1, 2, 3], compliance: 0.01}, {kind: distance, ids: [3, 4], rest: " \
    "1}, {kind: volume, ids: [5, 6, 7, 8]}, {kind: distance, ids: [4, 8], rest: 1}]"

static const char *const TINY_CASES[] = {
    FLAT "model: pbd\nparameters: {sweep: jacobi, sweeps: 2}",
    FLAT "model: pbd\nparameters: {sweep: lexicographic}",
    SOLID "model: pbd\nparameters: {sweep: shuffled}",
    FLAT "model: pbd\nparameters: {sweep: jacobi, sweeps: 2, " FORCES "}",
    FLAT "model: pbd\nparameters: {sweep: shuffled, " FORCES "}",
    FLAT "model: pbf\nparameters: {support: 1.5, compliance: 0.02, viscosity: 1, tensile: 1, vorticity: 0.5, "
         "walls: mirror}",
    SOLID
    "model: pbf\nparameters: {support: 1.1, form: textbook, kernel: poly6-spiky, epsilon: 9, max_speed: 1}",
    FLAT "model: boids\nparameters: {target: [1, 1], target_wander: 1}",
    SOLID "model: boids\nparameters: {rules: cucker-smale}",
    FLAT "model: bounce\nparameters: {gravity: [0, -9], spheres: [{center: [0, 0], radius: 1}]}",
    SOLID "model: bounce\nparameters: {gravity: [0, -9, 0], response: exact}",
    FLAT "model: xpbd\nparameters: {iterations: 2, radius: 0.5, friction: 0.3, " FLAT_TIES "}",
    FLAT "model: xpbd\nparameters: {sweep: jacobi, iterations: 2, " FLAT_TIES "}",
    "box: {size: [2.3, 2.2, 2.4], periodic: all}\nmodel: xpbd\nparameters: {sweep: colored, integrator: "
    "bdf2, " SOLID_TIES "}",
    "box: {size: [3.3, 3.2], shear: 2}\nmodel: pbd\nparameters: {sweep: jacobi, sweeps: 2, spheres: "
    "[{center: [0, 0], radius: 0.5}]}",
    "box: {size: [3.3, 3.2, 2.9], tilt: [0, 1.4, 0], periodic: xz}\nmodel: xpbd\nparameters: {radius: 0.5, "
    "friction: 0.3, moving_walls: [{wall: lower-y, displacement: [t, t, 0]}]}",
};

static const char *tiny_case(size_t k)
{
    char name[64], text[1024];
    FORMAT(name, "cases/%zu.yaml", k);
    FORMAT(text,
           "%s\nparticles: {scene: traffic, count: 13, speed: 2, drive: 2}\n"
           "time: {end: 2^-4, step: 2^-5}\nchecks: [agreement]\n",
           TINY_CASES[k]);
    return scratch_file(name, text);
}

static const char *verify_log(const char *path)
{
    return log_of((const char *[]){PROGRAM_PATH, "verify", path, "--backend", "opencl", "--no-figures",
                                   "--out", scratch_path("out"), NULL});
}

TEST(every_model_and_sweep_is_clean_and_right_stage_by_stage)
{
    for (size_t k = 0; k < COUNT_OF(TINY_CASES); k++)
        tiny_case(k);
    // Its first five colors share a launch of one work-group, and the sixth has two groups to itself.
    scratch_file("cases/cloth.yaml",
                 "model: xpbd\nparticles: {scene: cloth, side: 20, stretch: 1.1}\n"
                 "parameters: {sweep: colored}\ntime: {end: 2^-5, step: 2^-5}\nchecks: [agreement]\n");
    assert_clean(verify_log(scratch_path("cases")));
}

TEST(a_ladder_is_clean_and_converges_in_the_resident_kernel)
{
    assert_clean(verify_log(scratch_file(
        "chain.yaml", "model: pbd\nparticles: {list: [{x: 0, y: 0, fx: 1}, {x: 1, y: 0}, {x: 2, y: 0}]}\n"
                      "time: {end: 1, step: 2^-3}\nchecks: [{convergence: {oracle: chain, from: 2^-3, to: "
                      "2^-5, order: 1}}]\n")));
}

// Most tiny cases would not pass a ladder, so this test starts itself under Oclgrind to reach that kernel.
#define INSIDE "--inside-oclgrind"

TEST(a_work_group_gives_the_bits_of_the_stages)
{
    for (size_t k = 0; k < COUNT_OF(TINY_CASES); k++) {
        Study study = study_of("%s", read_whole(tiny_case(k)));
        const Case *setup = &study.experiment.setup;
        assert_same_bits_and_free(run_of(the_device(), setup, 1), run_together_of(the_device(), setup, 1));
        study_free(&study);
    }
    // Between two frames Jacobi sweeps are queued, and in this time their lists go stale.
    Study study = study_of("%s", read_whole(tiny_case(0)));
    const Case finer = case_with_step(&study.experiment.setup, 0x1p-7);
    assert_same_bits_and_free(run_of(the_device(), &finer, 0), run_together_of(the_device(), &finer, 0));
    study_free(&study);
    // So are pbf's steps, and its lists outgrow their room as it falls.
    study = study_of("model: pbf\nbox: {size: [4, 12], periodic: x}\ntime: {end: 1, step: 1/8}\n"
                     "particles: {scene: traffic, count: 30}\nparameters: {support: 1.6, volume: 0.1, "
                     "compliance: 1, iterations: 1, viscosity: 1, one_sided: true, gravity: [0, -9]}");
    const unsigned long before = opencl_context(the_device())->bindings; // one for each set of buffers
    const Trajectory queued = run_of(the_device(), &study.experiment.setup, 0);
    assert_true(opencl_context(the_device())->bindings - before > 2);
    assert_same_bits_and_free(queued, run_together_of(the_device(), &study.experiment.setup, 0));
    study_free(&study);
    close_the_device(); // at exit, Oclgrind would be gone before it
}

TEST(every_model_and_sweep_is_clean_in_the_resident_kernel)
{
    assert_clean(log_of((const char *[]){program_invocation_name, INSIDE, NULL}));
}

// Pairs of points on a line that winds around the box.
static const char *search_log(int count, const char *box, const char *kernels)
{
    Text points = {0};
    text_printf(&points, "x,y\n");
    for (int i = 0; i < count; i++)
        text_printf(&points, "%g,%g\n", 0.3 * (i - i % 2), 0.7 * (i - i % 2));
    const char *file = scratch_file("points.csv", text_string(&points));
    text_free(&points);
    return log_of((const char *[]){PROGRAM_PATH, "neighbors", file, "--cutoff", "1", "--box", box,
                                   "--backend", "opencl", kernels ? "--kernels" : NULL, kernels, NULL});
}

TEST(the_search_is_clean_with_one_scan_tile_and_with_several)
{
    assert_clean(search_log(9, "2,3", NULL));
    assert_clean(search_log(1101, "51,47", NULL)); // a tile has 1024 cells
}

TEST(a_planted_data_race_shows_in_the_log)
{
    // Ahead of the search's own source, this makes every atomic increment a plain one.
    Text racy = {0};
    text_printf(&racy, "#undef atomic_inc\n#define atomic_inc(counter) ((*(counter))++)\n%s",
                asset_text("kernels/engine/search.cl"));
    scratch_file("racy/engine/search.cl", text_string(&racy));
    text_free(&racy);
    assert_contains(search_log(9, "2,3", scratch_path("racy")), "data race");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest inside[] = {cmocka_unit_test(a_work_group_gives_the_bits_of_the_stages)};
    if (argc > 1 && strcmp(argv[1], INSIDE) == 0)
        return cmocka_run_group_tests(inside, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_and_sweep_is_clean_and_right_stage_by_stage),
        cmocka_unit_test(a_ladder_is_clean_and_converges_in_the_resident_kernel),
        cmocka_unit_test(every_model_and_sweep_is_clean_in_the_resident_kernel),
        cmocka_unit_test(the_search_is_clean_with_one_scan_tile_and_with_several),
        cmocka_unit_test(a_planted_data_race_shows_in_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
