// The values of observables, and the verdicts on them: for one run, and through the program for an ensemble.
#include "support/cases.h"
#include "support/fluids.h"
#include "support/program.h"
#include "support/solvers.h"

#define LADDER "from: 2^-4, to: 2^-8"

// Euler's method is exact here. The first particle goes three times round the box, and the last is fixed.
#define LAPS                                                                                       \
    "model: pbd\nbox: {size: [4, 8]}\ntime: {end: 2, step: 2^-4}\ncolumns: {kind: [1, 10, 100]}\n" \
    "parameters: {constants: {c: 3}}\n"                                                            \
    "particles: {list: [{x: 3.5, y: 1, fx: 6}, {x: 0.5, y: 3, fx: -1, mass: 3}, {x: 2, y: 6, fixed: true}]}"

// x = exp(-t) and 3 exp(-t).
#define WELL                                                                             \
    "model: pbd\ntime: {end: 1, step: 2^-4}\nparameters: {attraction: 1, radius: 0.1}\n" \
    "particles: {list: [{x: 1, y: 0}, {x: 3, y: 0}]}"

static Result observed(const char *setup, const char *options, Solver *solver)
{
    char check[256];
    FORMAT(check, "observable: {%s, " LADDER "}", options);
    return verdict_on(setup, check, solver);
}

static void assert_value(const char *setup, const char *options, double expected)
{
    Fake without_images = fake_solver(ROUNDOFF_DOUBLE);
    const Result result = observed(setup, options, &without_images.solver);
    assert_near(result_metric(&result, "value"), expected, 1e-9);
}

TEST(each_statistic_has_its_value_across_the_seams)
{
    assert_value(LAPS, "of: msd", (144 + 4) / 2.0);
    assert_value(LAPS, "of: kinetic-energy", (36 + 3) / 2.0);
    // They start 1 apart across the seam, and end 13 apart along x, with the reduced mass 3/4.
    assert_value(LAPS, "of: gyration", sqrt((13 * 13 + 2 * 2) * 0.75 / 4));
    assert_value(LAPS, "formula: x - x0", 5);
    assert_value(LAPS, "formula: c*kind*mass, reduce: sum", 93);
    assert_value(LAPS, "formula: vx, reduce: max", 6);
    assert_value(LAPS, "formula: vx, reduce: min", -1);
    assert_value(LAPS, "formula: vx, reduce: rms", sqrt(18.5));
    assert_value(LAPS, "formula: t, after: 1, every: 0.5", 1.5);
    // Carried by the shear, a particle that rises through the seam has moved by the integral of s y.
    const Result sheared =
        observed("model: pbd\nbox: {size: [4, 4], shear: 1}\ntime: {end: 4, step: 2^-4}\n"
                 "particles: {list: [{x: 1, y: 2, fy: 2}]}",
                 "formula: x - x0, exact: t^2, order: 1, tolerance: 0.01", the_reference());
    assert_judged(sheared, VERDICT_PASS, "converging");
}

TEST(contacts_count_across_a_seam_and_within_the_gap)
{
    static const char ROW[] =
        "model: pbd\nbox: {size: [8, 8]}\ntime: {end: 1, step: 2^-4}\n"
        "particles: {list: [{x: 7.5, y: 1}, {x: 0.5, y: 1}, {x: 1.55, y: 1}, {x: 4, y: 4}]}";
    assert_value(ROW, "of: contacts", 0.5);
    assert_value(ROW, "of: contacts, gap: 0.1", 1);
}

static void drift_by(const FakeStep *step)
{
    step->after->x[1].e[0] += step->amount * step->setup->step;
}

static void drift_at_half_order(const FakeStep *step)
{
    step->after->x[1].e[0] += pow(step->setup->step, 1.5) * 4;
}

TEST(one_run_is_judged_against_a_formula_or_by_its_differences)
{
    static const char KNOWN[] = "of: gyration, exact: exp(-t)";
    Fake biased = fake_spoiling(ROUNDOFF_DOUBLE, drift_by, 0.002), in_float = fake_solver(ROUNDOFF_SINGLE),
         slow = fake_spoiling(ROUNDOFF_DOUBLE, drift_at_half_order, 0),
         frozen = fake_spoiling(ROUNDOFF_DOUBLE, freeze, 0);
    const Result right = observed(WELL, KNOWN, the_reference());
    assert_judged(right, VERDICT_PASS, "The exact value is 0.367879");
    assert_near(result_metric(&right, "order"), 1, 0.02);
    assert_judged(observed(WELL, KNOWN, &in_float.solver), VERDICT_PASS, "converging");
    assert_judged(observed(WELL, "of: gyration, exact: exp(-t), after: 0.5", the_reference()), VERDICT_PASS,
                  "converging");
    assert_judged(observed(WELL, KNOWN, &biased.solver), VERDICT_FAIL, "does not vanish");
    assert_judged(observed(WELL, KNOWN, &frozen.solver), VERDICT_FAIL, "stalled");
    assert_judged(observed(WELL, "of: gyration", &biased.solver), VERDICT_FAIL,
                  "another value than the reference's");
    assert_judged(observed(WELL, "of: gyration", &in_float.solver), VERDICT_PASS, "from the reference's");
    assert_judged(observed(WELL, "of: gyration", the_reference()), VERDICT_PASS, "self-convergence");
    assert_judged(observed(WELL, "of: gyration", &slow.solver), VERDICT_FAIL, "order 0.");
    assert_judged(observed(WELL, "of: gyration", &frozen.solver), VERDICT_FAIL, "another value");
    assert_judged(observed(LAPS, "of: msd", the_reference()), VERDICT_SKIP, "ignores h");
    assert_judged(observed(WELL, "formula: log(x - 1)", the_reference()), VERDICT_ERROR,
                  "not finite for particle 0");
}

TEST(options_that_make_no_sense_are_refused)
{
    static const char *const REFUSED[][2] = {
        {"observable", "needs either 'of'"},
        {"observable: {of: msd, formula: x}", "needs either 'of'"},
        {"observable: {of: msd, reduce: max}", "only to a 'formula'"},
        {"observable: {of: msd, gap: 1}", "only to the contacts"},
        {"observable: {of: msd, after: 1}", "within the run"},
        {"observable: {of: msd, every: 0.5}", "needs 'after'"},
        {"observable: {of: msd, exact: x}", "'x'"},
        {"observable: {of: msd, exact: log(t - 1)}", "not finite"},
        {"observable: {of: msd, tolerance: 0.1}", "needs an 'order'"},
    };
    for (size_t k = 0; k < COUNT_OF(REFUSED); k++)
        assert_check_rejected(WELL, REFUSED[k][0], REFUSED[k][1]);
}

// Ornstein and Uhlenbeck's process, of particles that are too small to meet. Only the noise differs by seed.
#define ENSEMBLE(options)                                                                                 \
    "model: pbd\ntime: {end: 1, step: 2^-4}\nparameters: {attraction: 1, diffusion: 0.5, radius: 1e-9}\n" \
    "particles: {scene: row, count: 32, offset: [0, 0.1]}\nseeds: 24\n"                                   \
    "checks: [{observable: {formula: x^2, steps: [0.25, 0.1, 0.05, 0.025, 0.01], " options "}}]\n"
#define VERIFY "pbdcheck verify --backend reference --no-figures "

static json_t *verified(int status, const char *experiment, const char *more)
{
    scratch_file("e.yaml", experiment);
    assert_exit(status, VERIFY "e.yaml --out out %s", more);
    return saved_result("out", "observable", "reference");
}

TEST(an_ensemble_is_judged_by_its_mean)
{
    static const char RIGHT[] = ENSEMBLE("exact: (1 - exp(-2*t))/2");
    const json_t *whole = verified(0, RIGHT, "");
    assert_true(metric_of(whole, "order_low") < 1.1 && metric_of(whole, "order_high") > 1);
    assert_true(metric_of(whole, "limit_low") < 0.4323 && metric_of(whole, "limit_high") > 0.4323);
    assert_contains(read_whole(scratch_path("out/errors.csv")), "e,reference,0.25,");
    // A shard has only samples, which leave nothing unanswered.
    assert_exit(0, VERIFY "e.yaml --out parts --shard 1/2 && " VERIFY "e.yaml --out parts --shard 2/2 && "
                          "pbdcheck merge --no-figures --out parts");
    assert_string_equal(text_at(saved_result("parts", "observable", "reference"), "reason"),
                        text_at(whole, "reason"));
    // The cache holds this seed as a sample, which must not stand for its own verdict.
    assert_contains(text_at(verified(3, RIGHT, "--seed 2"), "reason"), "give 'seeds'");
    assert_contains(text_at(verified(3, RIGHT, "--set seeds=2"), "reason"), "needs more seeds");
    assert_contains(text_at(verified(1, ENSEMBLE("exact: 1 - exp(-2*t)"), ""), "reason"),
                    "does not tend to the exact");
    assert_contains(text_at(verified(1, ENSEMBLE("order: 2"), ""), "reason"), "the order that is due");
    assert_contains(text_at(verified(0, ENSEMBLE("exact: 1, expect: fail"), ""), "reason"), "as expected");
}

// The example solver with Adams and Bashforth's step, of second order, and with its pair force times a
// factor.
static const char OWN_SCHEME[] =
    "import sys, solver\n"
    "solver.DESCRIPTION['scheme'] = 'own'\n"
    "euler, force, factor = solver.step_pbd, solver.System.pair_force, float(sys.argv[1])\n"
    "solver.System.pair_force = lambda s, i, j: solver.scale(force(s, i, j), factor)\n"
    "def step(s, end):\n"
    "    euler(s, end)\n"
    "    before, s.before = getattr(s, 'before', s.v), s.v\n"
    "    s.x = [solver.add(x, solver.add(v, b, -1), s.h / 2) for x, v, b in zip(s.x, s.v, before)]\n"
    "solver.step_pbd = step\n"
    "solver.main(sys.argv[2:])\n";

TEST(the_limit_of_an_ensemble_must_be_that_of_the_reference)
{
    scratch_file("own.py", OWN_SCHEME);
    scratch_file("cells.yaml", "model: pbd\nbox: {size: [6, 6]}\ntime: {end: 0.5, step: 2^-4}\nseeds: 4\n"
                               "particles: {scene: packing, count: 4, density: 0.1}\n"
                               "parameters: {pair_force: '0.2*(2.5 - r)^2', pair_range: 2.5}\n"
                               "checks: [{observable: {of: msd, from: 2^-3, to: 2^-6}}]\n");
    assert_exit(0, "cp \"$PROJECT/examples/solver.py\" .");
    assert_exit(0, "pbdcheck verify --no-figures cells.yaml --out right --solver 'python3 own.py 1'");
    assert_contains(text_at(saved_result("right", "observable", "external"), "reason"),
                    "from the reference's");
    assert_exit(1, "pbdcheck verify --no-figures cells.yaml --out wrong --solver 'python3 own.py 1.1'");
    assert_contains(text_at(saved_result("wrong", "observable", "external"), "reason"), "another value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_statistic_has_its_value_across_the_seams),
        cmocka_unit_test(contacts_count_across_a_seam_and_within_the_gap),
        cmocka_unit_test(one_run_is_judged_against_a_formula_or_by_its_differences),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
        cmocka_unit_test(an_ensemble_is_judged_by_its_mean),
        cmocka_unit_test(the_limit_of_an_ensemble_must_be_that_of_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
