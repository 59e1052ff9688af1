// Limits follow the problem's own scales: no verdict depends on the units of length and time.
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

// Scaling by a power of two changes no rounding.
typedef struct {
    double m, s;
} Scales;

static const Scales UNITS[] = {
    {1, 1}, {0x1p-20, 0x1p-20}, {0x1p-20, 0x1p20}, {0x1p20, 0x1p-20}, {0x1p20, 0x1p20}};

enum { MODEL_COUNT = 4 };

static Study study_in(Scales units, int model, int seed)
{
    const double m = units.m, s = units.s, speed = m / s;
    char scene[128], parameters[256];
    FORMAT(scene, "%s: %.17g", model == 0 ? "drive" : "speed", 3 * speed);
    if (model == 0)
        FORMAT(parameters, "sweep: jacobi, radius: %.17g, adhesion: %.17g, adhesion_range: %.17g", 0.5 * m,
               0.5 * speed, 0.25 * m);
    else if (model == 1)
        FORMAT(parameters, "support: %.17g, compliance: %.17g, viscosity: %.17g, gravity: [0, %.17g]",
               1.5 * m, 0.01 * s * s / (m * m), 0.8 / s, -speed / s);
    else if (model == 2)
        FORMAT(parameters, "rules: cucker-smale, range: %.17g, coupling: %.17g", 1.25 * m, 0.4 / s);
    else
        FORMAT(parameters, "gravity: [0, %.17g]", -6 * speed / s);
    return study_of(
        "model: %s\nbox: {size: [%.17g, %.17g], periodic: x}\ntime: {end: %.17g, step: %.17g}\n"
        "particles: {scene: traffic, count: 9, seed: %d, %s}\nparameters: {%s}\n"
        "checks: [momentum, agreement, neighbors, translation, tiling, symmetry, containment, energy]",
        (const char *[]){"pbd", "pbf", "boids", "bounce"}[model], 4.3 * m, 3.7 * m, 0.5 * s, s / 32, seed,
        scene, parameters);
}

// Speeds particle 1 up, and lowers it by an amount that depends on the box and on its place.
static void sink(const FakeStep *step)
{
    Frame *after = step->after;
    after->x[1].e[1] -= step->amount * box_side(&step->setup->box, 1);
    after->v[1] = vec_scale(1 + step->amount, after->v[1]);
    after->x[1].e[1] -= step->amount * step->before->x[1].e[0];
}

static void stretch_distances(const Search *search, PairList *pairs)
{
    for (size_t k = 0; k < pairs->first[search->particles->count]; k++)
        pairs->neighbors[k].distance *= 1.001;
}

static void assert_same_in_all_units(int model, int seed, Solver *solver, Verdict expected)
{
    Result first[MOST_CHECKS];
    for (size_t u = 0; u < COUNT_OF(UNITS); u++) {
        Study study = study_in(UNITS[u], model, seed);
        for (size_t k = 0; k < study.check_count; k++) {
            const char *name = study.checks[k].check->name;
            if (strcmp(name, model == 3 ? "neighbors" : "energy") == 0)
                continue;
            const Result result = verdict_of(&study, name, solver);
            assert_judged(result, expected, "");
            first[k] = u == 0 ? result : first[k];
            const double ratio = result_metric(&first[k], "ratio");
            if (!isnan(ratio)) // the probes of a wrong step draw their noise from the positions' bits
                assert_near(result_metric(&result, "ratio"), ratio,
                            (expected == VERDICT_PASS ? 1e-9 : 0.1) * ratio);
        }
        study_free(&study);
    }
}

TEST(verdicts_and_ratios_are_the_same_in_any_units)
{
    for (int k = 0; k < 2 * MODEL_COUNT; k++) {
        Fake fake = fake_solver(k < MODEL_COUNT ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE);
        assert_same_in_all_units(k % MODEL_COUNT, k, &fake.solver, VERDICT_PASS);
        fake.spoil_step = sink;
        fake.spoil_pairs = stretch_distances;
        fake.amount = 0.2;
        assert_same_in_all_units(k % MODEL_COUNT, k, &fake.solver, VERDICT_FAIL);
    }
}

static void slip(const FakeStep *step)
{
    step->after->x[0].e[0] += step->amount;
}

TEST(a_far_reaching_adhesion_widens_no_limit)
{
    // Cells of 4 micrometres, in metres. The default adhesion_range is 0.25.
    static const char CELLS[] = "model: pbd\nparticles: {scene: sunflower, count: 9, spacing: 5e-6}\n"
                                "parameters: {radius: 4e-6, attraction: 1e-3, adhesion: 2e-9}\n"
                                "time: {end: 600, step: 10}";
    static const char *const JUDGES[] = {"agreement", "symmetry", "neighbors"};
    for (size_t k = 0; k < COUNT_OF(JUDGES); k++) {
        Fake fake = fake_solver(ROUNDOFF_SINGLE);
        assert_judged(verdict_on(CELLS, JUDGES[k], &fake.solver), VERDICT_PASS, "");
        fake.spoil_step = slip;
        fake.spoil_pairs = stretch_distances;
        fake.amount = 4e-9;
        assert_judged(verdict_on(CELLS, JUDGES[k], &fake.solver), VERDICT_FAIL, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_and_ratios_are_the_same_in_any_units),
        cmocka_unit_test(a_far_reaching_adhesion_widens_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
