// On random boundaries, no law check objects to a correct solver of any model, with the reference or without.
#include "core/random.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

enum { CASES = 40 };

static const char *const MODELS[] = {
    "pbd\nparameters:\n  sweep: jacobi\n",
    "pbd\nparameters:\n  adhesion: 0.5\n  sweeps: 2\n",
    "xpbd\nparameters:\n  iterations: 2\n",
    "xpbd\nparameters:\n  friction: 0.4\n",
    "pbf\nparameters:\n  support: 1\n  compliance: 0.1\n  viscosity: 0.8\n",
    "pbf\nparameters:\n  support: 1\n  compliance: 0.1\n  walls: mirror\n  max_speed: 3\n",
    "boids\nparameters:\n  rules: cucker-smale\n",
    "bounce\nparameters:\n  restitution: 0.8\n",
};
enum { FIRST_WITH_STILL_WALLS = 4, BOIDS = 6, BOUNCE = 7 };

static bool chance(Random *random, double share)
{
    return random_between(random, 0, 1) < share;
}

static void write_vector(Text *text, const char *before, Vec a, int dimension)
{
    text_printf(text, "%s[%.3f, %.3f", before, a.e[0], a.e[1]);
    text_printf(text, dimension == 3 ? ", %.3f]" : "]", a.e[2]);
}

// Returns the axis that is not periodic, or -1.
static int write_box(Text *text, Random *random, int dimension, bool takes_shear, bool *is_open)
{
    const bool is_sheared = takes_shear && chance(random, 0.45);
    const int last = dimension - 1, free = (!is_sheared || last == 2) && chance(random, 0.45) ? last : -1;
    *is_open = chance(random, 0.4);
    write_vector(text, "box:\n  size: ", vec_step(vec(6, 5, 4), 0.5, random_in_cube(random, 3)), dimension);
    write_vector(text, "\n  origin: ", vec_scale(3, random_in_cube(random, 3)), dimension);
    if (free >= 0)
        text_printf(text, *is_open ? "\n  open: %s" : "\n  periodic: %s",
                    *is_open    ? (free == 1 ? "y" : "z")
                    : free == 1 ? "x"
                                : "xy");
    const Vec tilt = random_in_cube(random, 3);
    if (is_sheared)
        text_printf(text, "\n  shear: %.3f", 1.5 * tilt.e[0]);
    else if (chance(random, 0.7))
        text_printf(text, dimension == 2 ? "\n  tilt: [%.3f]" : "\n  tilt: [%.3f, %.3f, %.3f]", 5 * tilt.e[0],
                    2 * tilt.e[1], 2 * tilt.e[2]);
    const double start = is_sheared && chance(random, 0.4) ? 0x1p16 : 0;
    text_printf(text, "\ntime: {start: %.17g, end: %.17g, step: 2^-4}\n", start, start + 0.75);
    return free;
}

static void write_case(Text *text, uint64_t seed)
{
    Random random = {.seed = seed};
    const size_t model = seed % COUNT_OF(MODELS);
    const int dimension = chance(&random, 0.6) ? 2 : 3;
    bool is_open;
    text_printf(text, "dimension: %d\n", dimension);
    const int free = write_box(text, &random, dimension, model != BOUNCE, &is_open);
    text_printf(text,
                "particles: {scene: traffic, count: %d, seed: %d, speed: 3, drive: 2, radius: 0.45, spread: "
                "0.3, fixed: %d}\n",
                chance(&random, 0.2) ? 4 : 21, (int)seed, chance(&random, 0.15));
    text_printf(text, "model: %s", MODELS[model]);
    if (model != BOIDS && chance(&random, 0.4)) {
        write_vector(text, "  spheres: [{center: ", vec_scale(4, random_in_cube(&random, 3)), dimension);
        text_printf(text, chance(&random, 0.3) ? ", radius: 1.4, hollow: true}]\n" : ", radius: 0.9}]\n");
    }
    if (model != BOIDS && free >= 0 && chance(&random, 0.5)) {
        write_vector(text, "  planes: [{point: ", vec(0, 0, 0), dimension);
        write_vector(text, ", normal: ", vec(0, free == 1, free == 2), dimension);
        text_printf(text, "}]\n");
    }
    if (model < FIRST_WITH_STILL_WALLS && free >= 0 && !is_open && chance(&random, 0.7))
        text_printf(text,
                    "  moving_walls: [{wall: upper-%c, displacement: [0.4*sin(5*t), 0.3*sin(8*t)%s]}]\n",
                    AXIS_NAMES[free], dimension == 3 ? ", 0.5*cos(3*t)" : "");
    text_printf(text, "checks: [{momentum: {seam: false}}, neighbors, {translation: {seam: false}}, {tiling: "
                      "{seam: false, steps: 4}},\n"
                      "  {lattice: {seam: false}}, {symmetry: {steps: 6}}, containment, locality, "
                      "{continuity: {steps: 2}}, restart]\n");
}

TEST(no_law_objects_to_a_correct_solver)
{
    size_t passes[MOST_CHECKS] = {0}, check_count = 0;
    for (uint64_t seed = 1; seed <= CASES; seed++) {
        Text text = {0};
        write_case(&text, seed);
        Study study = study_of("%s", text_string(&text));
        Fake in_float = fake_solver(ROUNDOFF_SINGLE);
        Solver *solver = seed / COUNT_OF(MODELS) % 2 ? &in_float.solver : the_reference();
        Recording recording = {0};
        check_count = study.check_count;
        for (size_t k = 0; k < check_count; k++) {
            Counterexample counterexample = {0};
            Result result;
            judge_check(&study.experiment.setup, &study.checks[k], solver, seed % 3 ? NULL : the_reference(),
                        &recording, &counterexample, &result);
            if (result.verdict != VERDICT_PASS && result.verdict != VERDICT_SKIP)
                fail_msg("seed %d, %s: %s\n%s", (int)seed, result.check, result.reason, text_string(&text));
            passes[k] += result.verdict == VERDICT_PASS;
            result_free(&result);
            frame_free(&counterexample.state);
        }
        trajectory_free(&recording.trajectory);
        study_free(&study);
        text_free(&text);
    }
    for (size_t k = 0; k < check_count; k++)
        assert_in_range(passes[k], CASES / 5, CASES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_law_objects_to_a_correct_solver)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
