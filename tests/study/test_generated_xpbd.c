// Generated cases of xpbd, and the replays and hints of failures that have constraints.
#include "models/xpbd.h"
#include "own/findings.h"
#include "study/generated/generated_case.h"
#include "study/generated/xpbd_variants.h"
#include "study/replay/needs.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/stored_xpbd.h"

// The solvers of these tests do not know them.
enum { FURTHER_BOUNDARIES = TAKES_TILT | TAKES_SHEAR | TAKES_OPEN | TAKES_MOVING_WALLS };

// The limits only save time.
static const SolverLimits SMALL = {.particles = 24, .neighbors = 23, .steps = 8, .iterations = 3};

static Findings verify_stored(StoredXpbd *stored, const char *path)
{
    stored->solver.claim.limits = SMALL;
    stored->solver.claim.lacks = FURTHER_BOUNDARIES;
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

TEST(the_same_solver_passes_as_an_own_scheme)
{
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT);
    stored.solver.claim = (Claim){.own_scheme = true, .order = 1};
    Findings f = verify_stored(&stored, "generated-xpbd");
    assert_int_equal(f.exit_status, PBDCHECK_OK);
    assert_near(result_metric(result_of(&f, "impulse"), "mass_ratio"), 1e7, 0);
    assert_near(result_metric(result_of(&f, "containment"), "spheres"), 24, 0);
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
    assert_near(result_metric(result_of(&f, "impulse"), "constraints"), 23, 0);
    assert_near(result_metric(result_of(&f, "impulse"), "least_length_unit"), 0x1p-20, 0);
    report_free(&f.report);
}

static const Family *xpbd_family(void)
{
    const Family *family = FAMILIES;
    while (strcmp(family->name, "generated-xpbd") != 0)
        family++;
    return family;
}

TEST(every_pushed_value_comes_with_every_sweep_whatever_the_seed)
{
    Recipe all[MOST_FIXED_RECIPES];
    for (uint32_t seed = 0; seed < 16; seed++) {
        const Claim claim = {.own_scheme = seed % 2};
        const size_t count = recipes_fixed(xpbd_family(), &claim, seed, MOST_DRAWS, all);
        assert_in_range(count, 100, MOST_FIXED_RECIPES);
        for (const Recipe *r = all; r < all + count; r++) {
            unsigned sweeps = 0;
            for (const Recipe *other = all; other < all + count; other++) {
                bool is_alike = xpbd_variant(other)->held != HELD_BY_NOTHING;
                for (Property property = 0; property < PROPERTY_COUNT; property++)
                    is_alike &= other->pushed[property] == r->pushed[property];
                if (is_alike)
                    sweeps |= other->variant % 2 ? 4 : xpbd_variant(other)->is_colored ? 2 : 1;
            }
            assert_int_equal(sweeps, 7);
        }
    }
}

TEST(each_of_the_most_obstacles_stops_a_particle)
{
    for (uint32_t k = 0; k < 8; k++) {
        const Claim claim = {.own_scheme = k / 4};
        Recipe recipe = recipe_usual(xpbd_family(), &claim, k);
        recipe.dimension = 2 + (int)(k % 2);
        recipe.pushed[k / 2 % 2 ? PUSH_SPHERES : PUSH_PLANES] = MAX_OBSTACLES;
        GeneratedCase generated;
        Study study;
        Error error;
        assert_true(generated_case_plan(&generated, &recipe));
        assert_int_equal(generated_case_load(&generated, &(Overrides){0}, &study, &error), STATUS_OK);
        Case *setup = &study.experiment.setup;
        assert_true(!claim.own_scheme || setup->model->laws(setup).holds[LAW_CONTAINMENT]);
        setup->steps = 1;
        Obstacles *all = &((XpbdParameters *)setup->parameters)->obstacles;
        size_t *count = k / 2 % 2 ? &all->sphere_count : &all->plane_count;
        assert_int_equal(*count, MAX_OBSTACLES);
        while (*count > 0) {
            Trajectory with = run_of(the_reference(), setup, 1);
            --*count;
            Trajectory without = run_of(the_reference(), setup, 1);
            assert_true(largest_gap(&setup->box, last_frame(&with), last_frame(&without)) > 1e-3);
            trajectory_free(&with);
            trajectory_free(&without);
        }
        study_free(&study);
    }
}

static void drop_short_distances(Case *setup, double shortest)
{
    size_t kept = 0;
    for (size_t k = 0; k < setup->constraints.count; k++)
        if (setup->constraints.items[k].size > 2 || setup->constraints.items[k].rest > shortest)
            setup->constraints.items[kept++] = setup->constraints.items[k];
    setup->constraints.count = kept;
}

static void round_compliance_to_rigid(Case *setup, double least)
{
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->constraints.items[k].compliance *= setup->constraints.items[k].compliance > least;
}

TEST(an_own_scheme_that_loses_or_stiffens_constraints_at_some_scale_fails)
{
    StoredXpbd capped = stored_xpbd(XPBD_HOLDS_16_CONSTRAINTS);
    Fake short_ones = fake_misreading(ROUNDOFF_SINGLE, drop_short_distances, 2e-6),
         stiff_ones = fake_misreading(ROUNDOFF_SINGLE, round_compliance_to_rigid, 1e-9);
    Solver *solvers[] = {&capped.solver, &short_ones.solver, &stiff_ones.solver};
    for (size_t k = 0; k < COUNT_OF(solvers); k++) {
        solvers[k]->name = "external";
        solvers[k]->claim =
            (Claim){.own_scheme = true, .order = 1, .lacks = FURTHER_BOUNDARIES, .limits = SMALL};
        Findings f = verify_solver(solvers[k], "generated-xpbd", (Overrides){0}, NULL, NULL);
        assert_int_equal(result_of(&f, "impulse")->verdict, VERDICT_FAIL);
        report_free(&f.report);
    }
}

// What a contact does to particle 1 depends on its place, as the order of a sweep over cells would.
static void push_by_place(const FakeStep *step)
{
    if (step->after->v[1].e[0] != step->before->v[1].e[0])
        step->after->v[1].e[1] += step->amount * step->before->x[1].e[0];
}

#define GRAINS(third)                                                                                      \
    "model: xpbd\nbox: {size: [8, 8]}\nparameters: {radius: 0.5}\ntime: {end: 1, step: 2^-3}\n"            \
    "particles: {list: [{x: 1.5, y: 4, vx: 1}, {x: 3.05, y: 4}, {x: 4.6, y: " third ", vx: -1, mass: 2}, " \
    "{x: 7.2, y: 1, vx: 3}, {x: 0.4, y: 1}]}\n"

TEST(an_own_scheme_may_order_simultaneous_contacts_by_place_but_a_lone_one_must_not_depend_on_it)
{
    Fake fake = fake_spoiling(ROUNDOFF_SINGLE, push_by_place, 0.1);
    fake.solver.claim = (Claim){.own_scheme = true, .order = 1};
    assert_judged(verdict_on(GRAINS("4"), "translation", &fake.solver), VERDICT_PASS,
                  "at step 5 the order of simultaneous contacts");
    assert_judged(verdict_on(GRAINS("7"), "translation", &fake.solver), VERDICT_FAIL, "particle 1 at step 5");
    fake.solver.claim.lists_laws = true;
    fake.solver.claim.laws = LAW(TRANSLATION);
    assert_judged(verdict_on(GRAINS("4"), "translation", &fake.solver), VERDICT_FAIL, "leave this law out");
}

static void assert_hints(Solver *solver, const char *path, const char *expected)
{
    solver->claim.limits = SMALL;
    solver->claim.lacks = FURTHER_BOUNDARIES;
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

static void let_tied_grains_pass(Case *setup, double unused)
{
    (void)unused;
    for (size_t k = 0; k < setup->constraints.count; k++)
        setup->particles.radius[setup->constraints.items[k].particle[0]] /= 2;
}

TEST(softness_is_no_hint_if_it_only_lets_the_faulty_contact_happen)
{
    Fake fake = fake_misreading(ROUNDOFF_SINGLE, let_tied_grains_pass, 0);
    assert_hints(
        &fake.solver,
        scratch_file(
            "tied.yaml",
            "model: xpbd\nparticles: {list: [{x: 0, y: 0, vx: 3}, {x: 1.1, y: 0}]}\n"
            "parameters: {radius: 0.5, constraints: [{kind: distance, ids: [0, 1], compliance: 1}]}\n"
            "time: {end: 1/4, step: 2^-4}\nchecks: [agreement]\n"),
        ". The failure needs 'constraints'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_float_solver_that_corrects_positions_in_place_passes),
        cmocka_unit_test(the_same_solver_passes_as_an_own_scheme),
        cmocka_unit_test(an_own_scheme_that_has_only_undamped_springs_gets_its_cases),
        cmocka_unit_test(every_pushed_value_comes_with_every_sweep_whatever_the_seed),
        cmocka_unit_test(each_of_the_most_obstacles_stops_a_particle),
        cmocka_unit_test(an_own_scheme_that_loses_or_stiffens_constraints_at_some_scale_fails),
        cmocka_unit_test(
            an_own_scheme_may_order_simultaneous_contacts_by_place_but_a_lone_one_must_not_depend_on_it),
        cmocka_unit_test(softness_is_no_hint_if_it_only_lets_the_faulty_contact_happen),
        cmocka_unit_test(a_cap_on_constraints_is_named_and_not_taken_for_one_on_particles),
        cmocka_unit_test(a_hint_names_what_the_constraints_of_the_replay_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
