// A solver that solves xpbd by another method than the manual's.
#include "own/bodies.h"
#include "own/findings.h"
#include "study/claims/own_scheme.h"
#include "support/cases.h"

TEST(other_correct_methods_pass_the_default_experiments)
{
    BodyScheme sound[] = {
        body_scheme(PROJECTION, SOUND, ROUNDOFF_SINGLE), body_scheme(RATTLE, SOUND, ROUNDOFF_DOUBLE),
        body_scheme(RATTLE, SOUND, ROUNDOFF_SINGLE), body_scheme(IMPLICIT_EULER, SOUND, ROUNDOFF_DOUBLE)};
    for (BodyScheme *scheme = sound; scheme < sound + COUNT_OF(sound); scheme++) {
        Findings f = verify_solver(&scheme->solver, scheme == sound ? NULL : SCHEME_EXPERIMENTS,
                                   (Overrides){0}, NULL, NULL);
        for (const Result *r = f.report.results; r < f.report.results + f.report.result_count; r++)
            if (r->verdict == VERDICT_FAIL || r->verdict == VERDICT_ERROR || r->unanswered)
                print_error("scheme %td: %s, %s: %s\n", scheme - sound, r->experiment, r->check, r->reason);
        assert_int_equal(f.exit_status, PBDCHECK_OK);
        for (const char *const *check =
                 (const char *[]){"convergence", "material", "energy", "angular-momentum", NULL};
             *check; check++)
            assert_true(count_verdicts(&f.report, *check, VERDICT_PASS) >= 6);
        report_free(&f.report);
    }
}

// The first three get by with one iteration and the listed sweep, so `material` must vary those.
TEST(a_wrong_material_fails_on_undamped_springs_alone)
{
    static const struct {
        BodyFlaw flaw;
        Verdict of_motion;
        double stiffness; // over the one asked for; 0 if it is no round number
        const char *reason;
    } FLAWED[] = {
        {RESETS_MULTIPLIERS, VERDICT_PASS, 4,
         "with 4 iterations and the listed sweep, the distance stiffness tends to"},
        {SCALES_JACOBI_STEP, VERDICT_PASS, 0.5,
         "with 1 iteration and the jacobi sweep, the distance stiffness tends to"},
        {AVERAGES_JACOBI_STEPS, VERDICT_PASS, 0, "the jacobi sweep, the distance stiffness tends to"},
        {COMPLIANCE_OVER_H, VERDICT_FAIL, 0, "the distance stiffness depends on the step"},
        {IGNORES_MASSES, VERDICT_FAIL, 0, "where"},
    };
    for (size_t k = 0; k < 2 * COUNT_OF(FLAWED); k++) {
        BodyScheme scheme =
            body_scheme(PROJECTION, FLAWED[k / 2].flaw, k % 2 ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE);
        Study study = built_in_study(k % 2 ? "xpbd-limit-springs-3d" : "xpbd-limit-springs-2d", NULL);
        const Result material = verdict_of(&study, "material", &scheme.solver);
        assert_judged(material, VERDICT_FAIL, FLAWED[k / 2].reason);
        if (FLAWED[k / 2].stiffness > 0)
            assert_near(result_metric(&material, "distance_stiffness") /
                            result_metric(&material, "distance_stiffness_asked"),
                        FLAWED[k / 2].stiffness, 0.01);
        assert_judged(verdict_of(&study, "convergence", &scheme.solver), FLAWED[k / 2].of_motion, "'ode'");
        assert_judged(verdict_of(&study, "energy", &scheme.solver), FLAWED[k / 2].of_motion, "total energy");
        study_free(&study);
    }
}

// These runs converge, and so would pass without the oracle.
TEST(the_common_mistakes_stall_on_the_oscillator_at_their_known_errors)
{
    static const struct {
        BodyFlaw flaw;
        const char *setting;
        double error;
    } STALLED[] = {{RESETS_MULTIPLIERS, "iterations: 4", 0.48}, {SCALES_JACOBI_STEP, "sweep: jacobi", 0.36}};
    for (size_t k = 0; k < COUNT_OF(STALLED); k++) {
        Study study = study_of(
            "model: xpbd\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.25, y: 0}]}\n"
            "parameters: {%s, constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1/16}]}\n"
            "time: {end: 2, step: 2^-7}\nchecks: [convergence: {from: 2^-7, to: 2^-10, every: 1/8}]",
            STALLED[k].setting);
        BodyScheme scheme = body_scheme(PROJECTION, STALLED[k].flaw, ROUNDOFF_DOUBLE);
        const Result result = verdict_of(&study, "convergence", &scheme.solver);
        assert_judged(result, VERDICT_FAIL, "stalled");
        assert_near(result_metric(&result, "finest_error"), STALLED[k].error, 0.01);
        study_free(&study);
    }
}

TEST(wrong_damping_and_wrong_friction_fail)
{
    static const struct {
        BodyFlaw flaw;
        const char *experiment, *reason;
    } FLAWED[] = {
        {IGNORES_DAMPING, "damped-oscillator", "the distance damping tends to"},
        {DAMPS_OWN_VELOCITY, "damped-oscillator", "where 1 was asked for"},
        {BRAKES_OWN_VELOCITY, "inelastic-collision", "the pair friction tends to -0.2"},
    };
    for (size_t k = 0; k < COUNT_OF(FLAWED); k++) {
        BodyScheme scheme = body_scheme(PROJECTION, FLAWED[k].flaw, ROUNDOFF_SINGLE);
        Study study = built_in_study(FLAWED[k].experiment, NULL);
        assert_judged(verdict_of(&study, "material", &scheme.solver), VERDICT_FAIL, FLAWED[k].reason);
        study_free(&study);
    }
}

// Without relaxation, a Jacobi sweep overshoots once two rods come near a line, and the more so the more
// steps it takes.
TEST(an_unstable_scheme_cannot_plead_chaos)
{
    Study study = built_in_study("xpbd-limit-rods-2d", "parameters.sweep=jacobi");
    BodyScheme scheme = body_scheme(PROJECTION, SOUND, ROUNDOFF_SINGLE);
    assert_judged(verdict_of(&study, "convergence", &scheme.solver), VERDICT_PASS, "'ode'");
    scheme.flaw = UNRELAXED_JACOBI;
    assert_judged(verdict_of(&study, "convergence", &scheme.solver), VERDICT_FAIL, "'ode'");
    study_free(&study);
}

static Status run_only_one_iteration(Solver *self, const Run *run, Error *error)
{
    if (((const XpbdParameters *)run->setup.parameters)->iterations > 1)
        return FAIL(error, STATUS_NOT_OFFERED, "it takes one iteration");
    return run_body_scheme(self, run, error);
}

TEST(a_declined_variation_leaves_the_others_to_judge)
{
    Study study = built_in_study("xpbd-limit-springs-2d", NULL);
    BodyScheme scheme = body_scheme(PROJECTION, SOUND, ROUNDOFF_DOUBLE);
    scheme.solver.run = run_only_one_iteration;
    assert_judged(verdict_of(&study, "material", &scheme.solver), VERDICT_PASS, "declined 1 of 3 variations");
    scheme.flaw = SCALES_JACOBI_STEP;
    assert_judged(verdict_of(&study, "material", &scheme.solver), VERDICT_FAIL, "jacobi");
    study_free(&study);
}

TEST(a_scheme_of_first_order_cannot_promise_the_second)
{
    BodyScheme scheme = body_scheme(PROJECTION, SOUND, ROUNDOFF_DOUBLE);
    scheme.solver.claim.order = 2;
    Study study = built_in_study("xpbd-limit-rods-3d", NULL);
    for (const char *const *check = (const char *[]){"convergence", "energy", "angular-momentum", NULL};
         *check; check++)
        assert_judged(verdict_of(&study, *check, &scheme.solver), VERDICT_FAIL, "promised");
    study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_correct_methods_pass_the_default_experiments),
        cmocka_unit_test(a_wrong_material_fails_on_undamped_springs_alone),
        cmocka_unit_test(the_common_mistakes_stall_on_the_oscillator_at_their_known_errors),
        cmocka_unit_test(wrong_damping_and_wrong_friction_fail),
        cmocka_unit_test(an_unstable_scheme_cannot_plead_chaos),
        cmocka_unit_test(a_declined_variation_leaves_the_others_to_judge),
        cmocka_unit_test(a_scheme_of_first_order_cannot_promise_the_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
