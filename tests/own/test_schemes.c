// A solver that solves one of our models by another method than the manual's.
#include "own/schemes.h"
#include "support/program.h"

#include <stdlib.h>

typedef struct {
    const Model *model;
    Method method;
    Flaw flaw;
    bool in_float;
} Variant;

static Findings verify_scheme(Scheme *scheme, const char *path)
{
    return verify_solver(&scheme->solver, path, (Overrides){0}, NULL, NULL);
}

static void print_objections(const Variant *v, const Report *report)
{
    for (const Result *r = report->results; r < report->results + report->result_count; r++)
        if (r->verdict == VERDICT_FAIL || r->verdict == VERDICT_ERROR || r->unanswered)
            print_error("method %d: %s, %s: %s\n", v->method, r->experiment, r->check, r->reason);
}

// Heun's method in float needs coarser rungs, and the midpoint rule meets the jump of a force at a seam.
TEST(other_correct_methods_pass)
{
    static const Variant SOUND[] = {
        {&pbd_model, REVERSED, NO_FLAW, false},
        {&pbd_model, MIDPOINT, NO_FLAW, true},
        {&boids_model, EULER, NO_FLAW, false},
        {&boids_model, HEUN, NO_FLAW, true},
        {&bounce_model, SYMPLECTIC_EULER, NO_FLAW, true},
        {&pbf_model, HEUN, NO_FLAW, true},
    };
    for (const Variant *v = SOUND; v < SOUND + COUNT_OF(SOUND); v++) {
        Scheme scheme = scheme_of(v->model, v->method, v->flaw, v->in_float);
        Findings f = verify_scheme(&scheme, NULL);
        print_objections(v, &f.report);
        assert_int_equal(f.exit_status, PBDCHECK_OK);
        assert_true(count_verdicts(&f.report, "convergence", VERDICT_PASS) >= 2);
        assert_int_equal(count_verdicts(&f.report, "agreement", VERDICT_PASS), 0);
        report_free(&f.report);
    }
}

TEST(a_scheme_that_converges_to_another_motion_fails)
{
    static const Variant FLAWED[] = {
        {&pbd_model, JACOBI, WEIGHS_BY_MASS, false},  {&pbd_model, COLORED, WRONG_CONSTANT, true},
        {&pbd_model, REVERSED, ONE_SIDED_PUSH, true}, {&boids_model, EULER, NO_NEAREST_IMAGE, false},
        {&boids_model, HEUN, WRONG_CONSTANT, true},   {&bounce_model, HEUN, WRONG_CONSTANT, false},
        {&pbf_model, HEUN, WRONG_CONSTANT, true},
    };
    for (const Variant *v = FLAWED; v < FLAWED + COUNT_OF(FLAWED); v++) {
        Scheme scheme = scheme_of(v->model, v->method, v->flaw, v->in_float);
        Findings f = verify_scheme(&scheme, SCHEME_EXPERIMENTS);
        assert_int_equal(f.exit_status, PBDCHECK_FAILED);
        assert_true(count_verdicts(&f.report, "convergence", VERDICT_FAIL) > 0);
        report_free(&f.report);
    }
}

TEST(a_bounce_that_gains_energy_fails)
{
    const char *path =
        scratch_file("elastic.yaml", "model: bounce\nbox: {size: [2, 2], periodic: none}\n"
                                     "particles: {list: [{x: 0.7, y: 1.1, vx: 2.3, vy: 0.9}]}\n"
                                     "parameters: {restitution: 1, gravity: [0, -4]}\n"
                                     "time: {end: 2, step: 2^-6}\nchecks: [energy]\n");
    for (int gains = 0; gains < 2; gains++) {
        Scheme scheme = scheme_of(&bounce_model, HEUN, gains ? WRONG_CONSTANT : NO_FLAW, false);
        Findings f = verify_scheme(&scheme, path);
        assert_int_equal(count_verdicts(&f.report, "energy", gains ? VERDICT_FAIL : VERDICT_PASS), 1);
        report_free(&f.report);
    }
}

static bool looks_like_another_scheme(Flaw flaw)
{
    Scheme scheme = scheme_of(&pbd_model, REVERSED, flaw, false);
    scheme.solver.claim.own_scheme = false;
    Findings f = verify_scheme(&scheme, NULL);
    assert_true(count_verdicts(&f.report, "agreement", VERDICT_FAIL) > 0);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    own_scheme_suggest(stream, &f.report);
    assert_int_equal(fclose(stream), 0);
    const bool suggested = strstr(text, "add \"scheme\": \"own\"") != NULL;
    free(text);
    report_free(&f.report);
    return suggested;
}

TEST(the_claim_is_suggested_only_while_the_laws_hold)
{
    assert_true(looks_like_another_scheme(NO_FLAW));
    assert_false(looks_like_another_scheme(ONE_SIDED_PUSH));
}

// It takes only the runs at the experiments' own steps, so no ladder can be made.
static Status run_without_fine_steps(Solver *self, const Run *run, Error *error)
{
    if (run->setup.step < 0x1p-7)
        return FAIL(error, STATUS_NOT_OFFERED, "the step is too short");
    return run_scheme(self, run, error);
}

TEST(the_laws_alone_do_not_pass_a_scheme)
{
    Scheme scheme = scheme_of(&boids_model, HEUN, WRONG_CONSTANT, false);
    scheme.solver.run = run_without_fine_steps;
    Findings f = verify_scheme(&scheme, NULL);
    assert_true(count_verdicts(&f.report, "translation", VERDICT_PASS) > 0);
    assert_int_equal(f.exit_status, PBDCHECK_CANNOT_RUN);
    assert_non_null(strstr(f.error.message, "whether it converges to the motion of boids"));
    report_free(&f.report);
    f = verify_request(
        &(VerifyRequest){.backends.callbacks = &scheme.solver, .program = "pbdcheck", .fail_fast = true},
        NULL, (Overrides){0}, NULL);
    assert_int_equal(f.exit_status, PBDCHECK_CANNOT_RUN);
    report_free(&f.report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_correct_methods_pass),
        cmocka_unit_test(a_scheme_that_converges_to_another_motion_fails),
        cmocka_unit_test(a_bounce_that_gains_energy_fails),
        cmocka_unit_test(the_claim_is_suggested_only_while_the_laws_hold),
        cmocka_unit_test(the_laws_alone_do_not_pass_a_scheme),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
