// The checks that compare costs: `work-precision` and `steps-or-sweeps`.
#include "checks/cost/start_up.h"
#include "support/cases.h"
#include "support/program.h"
#include "support/solvers.h"

#include <string.h>

#define CHAIN                                                               \
    "model: pbd\ntime: {end: 2, step: 2^-6}\nparameters: {attraction: 1}\n" \
    "particles: {list: [{x: -3.1, y: 0, mass: 4}, {x: -1.7, y: 0}, {x: 0.2, y: 0}, {x: 1.4, y: 0}]}\n"
#define OPTIONS "oracle: chain, tight: 0.02, budget: 4e4"

static Scheme planted[SCHEME_COUNT];

static Status judge_planted(const Trial *trial, Result *result, Error *error)
{
    return work_precision_judge(trial, planted, result, error);
}

// The verdict with another scheme in the place of one.
static Result verdict_with(int place, Status (*run)(const Tuning *, const Run *, Effort *, Error *))
{
    memcpy(planted, SCHEMES, sizeof planted);
    planted[place].run = run;
    Check check = work_precision_check;
    check.judge = judge_planted;
    Study study = study_of(CHAIN "checks: [work-precision: {" OPTIONS "}]");
    study.checks[0].check = &check;
    const Result result = verdict_of(&study, check.name, the_reference());
    study_free(&study);
    return result;
}

static Status ignore_masses(const Tuning *tuning, const Run *run, Effort *effort, Error *error)
{
    (void)tuning;
    Run own = *run;
    own.setup.particles.mass = (double[]){1, 1, 1, 1};
    return SCHEMES[SCHEME_PBD].run(&(Tuning){0}, &own, effort, error);
}

static Status blow_up(const Tuning *tuning, const Run *run, Effort *effort, Error *error)
{
    (void)tuning;
    effort->work = 1;
    return case_blew_up(&run->setup, 1, 0, error);
}

// PBD, which claims three times its evaluations.
static Status triple_pbd(const Tuning *tuning, const Run *run, Effort *effort, Error *error)
{
    (void)tuning;
    const Status status = SCHEMES[SCHEME_PBD].run(&(Tuning){0}, run, effort, error);
    effort->evaluations *= 3;
    return status;
}

TEST(a_scheme_with_the_wrong_limit_fails_in_any_place)
{
    for (int place = 0; place < SCHEME_COUNT; place++) {
        const Result result = verdict_with(place, ignore_masses);
        assert_judged(result, VERDICT_FAIL, "does not converge to the oracle 'chain'");
        assert_true(starts_with(result.reason, SCHEMES[place].name));
    }
    assert_judged(verdict_with(SCHEME_PGS, blow_up), VERDICT_FAIL, "pgs");
}

TEST(a_speedup_is_the_rivals_cost_over_pbds)
{
    const Result result = verdict_with(SCHEME_PGS, triple_pbd);
    assert_judged(result, VERDICT_PASS, "all come within 0.02");
    static const char *const METRICS[] = {"pgs_count_loose", "pgs_count_tight", "untuned_pgs_count_tight"};
    for (size_t k = 0; k < COUNT_OF(METRICS); k++)
        assert_near(result_metric(&result, METRICS[k]), 3, 1e-12);
    assert_true(result_metric(&result, "pngs_count_tight") <
                result_metric(&result, "untuned_pngs_count_tight"));
    assert_true(result_metric(&result, "moreau_time_tight") > 0);
}

TEST(costs_are_interpolated_after_the_last_lap_that_is_too_wrong)
{
    const CostCurve curve = {.points = {{1, 0.5, {10}}, {1, 0.001, {20}}, {1, 0.16, {40}}, {1, 0.01, {160}}},
                             .count = 4};
    assert_near(cost_of_error(&curve, COST_EVALUATIONS, 0.04), 80, 1e-12);
    assert_near(cost_of_error(&curve, COST_EVALUATIONS, 0.01), 160, 1e-12);
    assert_near(cost_of_error(&curve, COST_EVALUATIONS, 7), 10, 0); // never extrapolated
    assert_true(isinf(cost_of_error(&curve, COST_EVALUATIONS, 0.009)));
}

static const char *const RACES[] = {"work-precision", "steps-or-sweeps"};

static Result cost_verdict(const char *setup, size_t which, const char *options)
{
    char item[256];
    FORMAT(item, "%s: {%s}", RACES[which], options);
    return verdict_on(setup, item, the_reference());
}

TEST(no_verdict_or_reason_depends_on_a_time)
{
    for (size_t k = 0; k < COUNT_OF(RACES); k++) {
        const Result first = cost_verdict(CHAIN, k, "oracle: chain, tight: 0.01"),
                     second = cost_verdict(CHAIN, k, "oracle: chain, tight: 0.01");
        assert_judged(first, VERDICT_PASS, "evaluations");
        assert_string_equal(first.reason, second.reason);
        assert_string_equal(first.measured, second.measured);
    }
}

TEST(further_sweeps_are_wasted_on_a_lone_contact)
{
    const Result result =
        cost_verdict("model: pbd\ntime: {end: 4, step: 1}\nparticles: {list: [{x: 0, y: 0, fixed: true},"
                     " {x: -2, y: 0.3, fx: 1}]}",
                     1, "oracle: sliding");
    assert_judged(result, VERDICT_PASS, "pbd (1 sweep)");
    assert_near(result_metric(&result, "best_by_count"), 1, 0);
}

TEST(what_cannot_be_judged_is_skipped)
{
    static const char SUNFLOWER[] = "model: pbd\ntime: {end: 1, step: 1}\nparameters: {attraction: 1}\n"
                                    "particles: {scene: sunflower, count: 8}";
    Fake other = fake_solver(ROUNDOFF_SINGLE);
    for (size_t k = 0; k < COUNT_OF(RACES); k++) {
        assert_judged(cost_verdict(CHAIN, k, "oracle: chain, tight: 1e-9, budget: 2e4"), VERDICT_SKIP,
                      "raise 'budget'");
        assert_judged(cost_verdict(CHAIN, k, "oracle: chain, budget: 1"), VERDICT_SKIP, "raise 'budget'");
        assert_judged(cost_verdict(CHAIN, k, "oracle: sliding"), VERDICT_SKIP, "does not fit");
        assert_judged(
            cost_verdict("model: pbd\ntime: {end: 1, step: 1}\nparticles: {list: [{x: 0, y: 1, fx: 1}]}", k,
                         ""),
            VERDICT_SKIP, "no constraint ever acts");
        assert_judged(cost_verdict(SUNFLOWER, k, "resolution: 2^-4"), VERDICT_SKIP, "differs from itself");
        assert_judged(
            cost_verdict("model: bounce\ntime: {end: 1, step: 1}\nparticles: {list: [{x: 0, y: 1}]}", k, ""),
            VERDICT_SKIP, "for the model pbd");
        assert_judged(verdict_on(CHAIN, RACES[k], &other.solver), VERDICT_SKIP, "the reference");
    }
}

static void forget_masses(Case *own_copy, double amount)
{
    for (size_t i = 0; i < own_copy->particles.count; i++)
        own_copy->particles.mass[i] = amount;
}

TEST(a_users_solver_is_one_more_curve_and_must_reach_the_oracle)
{
    Fake right = fake_solver(ROUNDOFF_DOUBLE), wrong = fake_misreading(ROUNDOFF_DOUBLE, forget_masses, 1);
    right.solver.from_user = wrong.solver.from_user = true;
    Study study = study_of(CHAIN "checks: [work-precision: {oracle: chain, tight: 0.02, budget: 3e5}]");
    const Result result = verdict_of(&study, "work-precision", &right.solver);
    assert_judged(result, VERDICT_PASS, "it comes within 0.02");
    assert_true(result_metric(&result, "start_up") > 0);
    assert_judged(verdict_of(&study, "work-precision", &wrong.solver), VERDICT_FAIL, "does not converge");
    study_free(&study);
}

TEST(a_start_up_is_no_part_of_a_solvers_time)
{
    for (int power = -3; power <= 0; power++) {
        const double start_up = pow(10, power);
        // A step takes 1 ms, and the shortest call has 8.
        const double shortest = start_up + 0.008;
        assert_true(fabs(net_seconds(start_up + 4.096, 4096, 8, shortest, shortest / 2) - 4.096) < 1e-12);
        assert_true(isnan(net_seconds(start_up + 0.009, 9, 8, shortest, shortest / 2)));
        assert_true(isnan(net_seconds(start_up + 5, 8, 8, shortest, shortest / 2)));
    }
}

TEST(they_run_only_if_listed)
{
    Study study = study_of(CHAIN);
    assert_true(study.check_count > 0);
    for (size_t k = 0; k < study.check_count; k++)
        assert_true(study.checks[k].check != &work_precision_check &&
                    study.checks[k].check != &steps_or_sweeps_check);
    study_free(&study);
}

#define VERIFY "pbdcheck verify chain.yaml --backend reference --no-figures --out out "

TEST(a_user_gets_the_table_or_a_clear_error)
{
    scratch_file("chain.yaml", CHAIN "checks: [work-precision: {" OPTIONS "}]");
    assert_exit(0, VERIFY);
    assert_contains(read_whole(scratch_path("out/chain/work-precision.csv")),
                    "reference,moreau,1,both,both,");
    assert_contains(read_whole(scratch_path("out/speedups.tex")), "\nevaluations & $0.20$ & $");
    assert_exit(
        0,
        "pbdcheck overlay out --no-figures && grep \"^curve_name.5. = 'Moreau'\" overlay/work-precision.gp");
    assert_contains(
        assert_exit(1, VERIFY "--set parameters.sweep=jacobi --set parameters.relaxation=1e-9").out,
        "pbd stalls");
    assert_contains(assert_exit(2, VERIFY "--set 'checks=[steps-or-sweeps: {sweeps: 2048}]'").err,
                    "power of two");
    assert_contains(assert_exit(2, VERIFY "--set checks.work-precision.from=0.3").err, "whole steps");
    assert_contains(assert_exit(2, VERIFY "--set checks.work-precision.loose=1e-9").err, "chain.yaml:5");
    assert_contains(assert_exit(2, VERIFY "--set checks.work-precision.oracle=rk4").err, "for the model pbf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scheme_with_the_wrong_limit_fails_in_any_place),
        cmocka_unit_test(a_speedup_is_the_rivals_cost_over_pbds),
        cmocka_unit_test(costs_are_interpolated_after_the_last_lap_that_is_too_wrong),
        cmocka_unit_test(no_verdict_or_reason_depends_on_a_time),
        cmocka_unit_test(further_sweeps_are_wasted_on_a_lone_contact),
        cmocka_unit_test(what_cannot_be_judged_is_skipped),
        cmocka_unit_test(a_users_solver_is_one_more_curve_and_must_reach_the_oracle),
        cmocka_unit_test(a_start_up_is_no_part_of_a_solvers_time),
        cmocka_unit_test(they_run_only_if_listed),
        cmocka_unit_test(a_user_gets_the_table_or_a_clear_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
