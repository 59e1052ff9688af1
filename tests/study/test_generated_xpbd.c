// Generated cases of xpbd, and the replays and hints of failures that have constraints.
#include "models/xpbd.h"
#include "own/findings.h"
#include "study/replay/needs.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/stored_xpbd.h"

// The limits only save time.
static const SolverLimits SMALL = {.particles = 24, .neighbors = 23, .steps = 8, .iterations = 3};

static Findings verify_stored(StoredXpbd *stored, const char *path)
{
    stored->solver.claim.limits = SMALL;
    return verify_solver(&stored->solver, path, (Overrides){0}, NULL, NULL);
}

static const Result *result_of(const Findings *f, const char *check)
{
    for (const Result *r = f->report.results; r < f->report.results + f->report.result_count; r++)
        if (strcmp(r->check, check) == 0 && strcmp(r->backend, "external") == 0)
            return r;
    fail_msg("there is no result of %s", check);
    return NULL;
}

TEST(a_float_solver_that_corrects_positions_in_place_passes)
{
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT);
    Findings f = verify_stored(&stored, "generated-xpbd");
    assert_int_equal(f.exit_status, PBDCHECK_OK);
    const Result *pass = result_of(&f, "agreement");
    assert_true(result_metric(pass, "cases") > 150);
    assert_near(result_metric(pass, "constraints"), 23, 0);
    assert_near(result_metric(pass, "mass_ratio"), 1e7, 0);
    report_free(&f.report);
}

static Status (*run_anything)(Solver *, const Run *, Error *);

static Status run_only_free_springs(Solver *self, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    const XpbdParameters *p = setup->parameters;
    bool is_plain = !setup->box.bounded && !xpbd_has_contacts(setup) && p->sweep == XPBD_LISTED;
    for (const Constraint *c = setup->constraints.items;
         c < setup->constraints.items + setup->constraints.count; c++)
        is_plain = is_plain && c->kind == CONSTRAINT_DISTANCE && c->damping == 0 && c->compliance > 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        is_plain = is_plain && vec_is_zero(setup->particles.force[i]);
    return is_plain ? run_anything(self, run, error)
                    : FAIL(error, STATUS_NOT_OFFERED, "only springs in free space");
}

TEST(an_own_scheme_that_has_only_undamped_springs_gets_its_cases)
{
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT);
    run_anything = stored.solver.run;
    stored.solver.run = run_only_free_springs;
    stored.solver.claim = (Claim){.own_scheme = true, .order = 1};
    Findings f = verify_stored(&stored, "generated-xpbd");
    assert_int_equal(f.exit_status, PBDCHECK_OK);
    const Result *pass = result_of(&f, "momentum");
    assert_true(result_metric(pass, "cases") > 60);
    assert_near(result_metric(pass, "constraints"), 23, 0);
    assert_near(result_metric(pass, "mass_ratio"), 1e7, 0);
    report_free(&f.report);
}

static void assert_hints(Solver *solver, const char *path, const char *expected)
{
    solver->claim.limits = SMALL;
    Findings f = verify_solver(solver, path, (Overrides){0}, "agreement", NULL);
    assert_int_equal(f.exit_status, PBDCHECK_FAILED);
    const Result *failure = f.report.results;
    while (failure->verdict != VERDICT_FAIL || strcmp(failure->check, "agreement") != 0)
        failure++;
    assert_string_equal(hints_in(failure->reason) ? hints_in(failure->reason) : "", expected);
    report_free(&f.report);
}

static void keep_12_constraints(Case *setup, double unused)
{
    (void)unused;
    setup->constraints.count = setup->constraints.count < 12 ? setup->constraints.count : 12;
}

TEST(a_cap_on_constraints_is_named_and_not_taken_for_one_on_particles)
{
    StoredXpbd capped = stored_xpbd(XPBD_HOLDS_16_CONSTRAINTS);
    assert_hints(&capped.solver, "generated-xpbd",
                 ". The failure needs more than 16 constraints on one particle");
    Fake short_array = fake_misreading(ROUNDOFF_SINGLE, keep_12_constraints, 0);
    assert_hints(
        &short_array.solver,
        scratch_file("chain.yaml",
                     "model: xpbd\nparticles: {scene: chain, count: 30, speed: 1, compliance: 0.01}\n"
                     "time: {end: 1/4, step: 2^-4}\nchecks: [agreement]\n"),
        ". The failure needs more than 12 constraints");
}

TEST(a_hint_names_what_the_constraints_of_the_replay_need)
{
    static const struct {
        XpbdFault fault;
        const char *experiment, *hints;
    } FAULTS[] = {
        {XPBD_IGNORES_SEAM, "xpbd-ring", ". The failure needs a seam; and 'constraints'"},
        {XPBD_WRONG_HINGE, "xpbd-seams-3d", ". The failure needs 'constraints'; and 'kind: bend'"},
        {XPBD_DAMPS_ABSOLUTE_MOTION, "xpbd-seams-2d",
         ". The failure needs 'form: compliant'; 'constraints'; 'compliance'; and 'damping'"},
        {XPBD_BDF2_WITH_OLD_VELOCITY, "xpbd-seams-2d", ". The failure needs 'integrator: bdf2'"},
        // A wider box would straighten the joint that spans half of this one, and so seem to mend the fault.
        {XPBD_UNSIGNED_BEND, "xpbd-rarities", ""},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        StoredXpbd stored = stored_xpbd(FAULTS[k].fault);
        assert_hints(&stored.solver, FAULTS[k].experiment, FAULTS[k].hints);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_float_solver_that_corrects_positions_in_place_passes),
        cmocka_unit_test(an_own_scheme_that_has_only_undamped_springs_gets_its_cases),
        cmocka_unit_test(a_cap_on_constraints_is_named_and_not_taken_for_one_on_particles),
        cmocka_unit_test(a_hint_names_what_the_constraints_of_the_replay_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
