// The step with a pair force and growth, its laws, and the oracles that judge it.
#include "support/cases.h"

#include "core/random.h"
#include "models/pbd.h"
#include "reference/oracles/moreau_forces.h"
#include "reference/oracles/oracles.h"
#include "reference/pbd_forces.h"
#include "reference/reference.h"

#define TWO                                                                                               \
    "model: pbd\ntime: {start: 1, end: 1.25, step: 0.25}\nparticles: {list: [{x: 0, y: 0, radius: 0.25, " \
    "mass: 2}, {x: %g, y: 0}]}\nparameters: {%s}\n"

static void assert_step(double distance, const char *parameters, double first, double second)
{
    Study study = study_of(TWO, distance, parameters);
    Solver reference = reference_solver();
    Trajectory run = run_of(&reference, &study.experiment.setup, 1);
    assert_near(last_frame(&run)->x[0].e[0], first, 1e-15);
    assert_near(last_frame(&run)->x[1].e[0], second, 1e-15);
    trajectory_free(&run);
    study_free(&study);
}

TEST(a_step_is_that_of_the_manual)
{
    assert_step(2, "pair_force: r, pair_range: 3", -0.25, 2.5);
    assert_step(2, "pair_force: r, pair_range: 2", 0, 2);
    assert_step(2, "pair_force: ri + mj*t, pair_range: 3", -1.25 / 8, 2 + 2.5 / 4);
    assert_step(0, "pair_force: 1/r, pair_range: 3", -0.25, 0.5); // only the contact parts them
    // Forces have the radii of the start, and contacts those of the end.
    assert_step(3, "pair_force: rj, pair_range: 4, growth: radius*2*t", -1.0 / 8, 3 + 0.5 / 4);
    assert_step(1.5, "growth: radius*2*t", -0.125, 1.75);
    assert_step(3, "field: [radius, 0], growth: radius*2*t", 0.125, 3.25);
}

TEST(a_radius_that_fails_between_the_steps_that_were_tried_is_a_blow_up)
{
    Study study = study_of(TWO, 3.0, "growth: abs(t - 1.125)");
    Solver reference = reference_solver();
    Trajectory frames = {0};
    Error error;
    const Run run = {case_with_step(&study.experiment.setup, 0.125), 1, trajectory_sink(&frames), NULL};
    assert_status(reference.run(&reference, &run, &error), STATUS_BLEW_UP, &error);
    assert_contains(error.message, "at t = 1.125");
    trajectory_free(&frames);
    study_free(&study);
}

TEST(momentum_is_claimed_exactly_if_the_force_is_reciprocal)
{
    static const struct {
        const char *force;
        bool is_reciprocal;
    } FORCES[] = {
        {"r*t", true},
        {"r - ri - rj", true},
        {"(type_i - type_j)^2 + 0.1*mi/3*mj", true},
        {"mi*mj/(mj + mi) + abs(age_i - age_j)", true},
        {"mi", true}, // all masses are equal
        {"ri", false},
        {"1 + 1e-9*age_j", false},
        {"type_i*step(-type_j)", false},
        {"step(0.1 - abs(type_i - 5))*step(0.1 - abs(type_j - 6))", false}, // one pair of 500 particles
        {"ri*step(t - 0.99)", false},
        {"rj*step(0.02 - abs(r - 1.3))", false}};
    for (size_t k = 0; k < COUNT_OF(FORCES); k++) {
        Study study = study_of(
            "model: pbd\ntime: {end: 1, step: 0.5}\nparticles: {scene: row, count: 500, offset: [2, 0]}\n"
            "columns: {age: sin(id), type: 'max(0, 5 - 9*abs(id - 77)) + max(0, 6 - 9*abs(id - 401)) + "
            "9*step(id - 450)'}\n"
            "parameters: {pair_force: '%s', pair_range: 2, growth: 0.5 + age/4}\n",
            FORCES[k].force);
        const Laws laws = study.experiment.setup.model->laws(&study.experiment.setup);
        assert_true(laws.holds[LAW_MOMENTUM] == FORCES[k].is_reciprocal && laws.holds[LAW_TRANSLATION]);
        if (!FORCES[k].is_reciprocal)
            assert_contains(laws.why_not[LAW_ANGULAR_MOMENTUM], "not reciprocal");
        study_free(&study);
    }
}

#define CROWD(force)                                                                               \
    "model: pbd\nbox: {size: [6, 6]}\ntime: {end: 0.5, step: 1/64}\n"                              \
    "particles: {scene: row, count: 24, offset: [0.77, 1.31]}\ncolumns: {type: 'mod(id, 3)'}\n"    \
    "parameters: {force: [1, 2], sweep: jacobi, relaxation: 1, growth: '0.3 + 0.11*type + t/10', " \
    "pair_range: 1.5, pair_force: '" force "'}\n"

TEST(the_reference_keeps_its_laws_even_where_the_force_jumps)
{
    static const char *const CHECKS_TRIED[] = {"momentum", "translation", "tiling",
                                               "symmetry", "restart",     "containment"};
    Solver reference = reference_solver();
    for (size_t k = 0; k < COUNT_OF(CHECKS_TRIED); k++)
        assert_judged(verdict_on(CROWD("(1 + type_i*type_j)*(r - 1.5)"), CHECKS_TRIED[k], &reference),
                      VERDICT_PASS, "");
    // These two touch, and r - ri - rj has another sign than r - rj - ri. So at first only one is pushed.
    const char *tie =
        "model: pbd\ntime: {end: 1, step: 1/8}\nparameters: {pair_force: step(r - ri - rj), pair_range: 9}\n"
        "particles: {list: [{x: 0, y: 0, radius: 0.1}, {x: 0.36, y: 0, radius: 0.26}]}\n";
    const Result result = verdict_on(tie, "momentum", &reference);
    assert_judged(result, VERDICT_PASS, "");
    assert_true(result_metric(&result, "value") > 0.1);
}

static Status run_changed(Solver *self, const Run *run, const char *force, const char *growth, Error *error)
{
    PbdParameters p = *(const PbdParameters *)run->setup.parameters;
    const FormulaScope scope = {NULL, &run->setup.particles.column_names};
    TRY(force ? formula_parse_in(&p.pair_force, force, PAIR_VARIABLES, scope, error) : STATUS_OK);
    TRY(growth ? formula_parse_in(&p.growth, growth, PARTICLE_VARIABLES, scope, error) : STATUS_OK);
    Run changed = *run;
    changed.setup.parameters = &p;
    return reference_solver().run(self, &changed, error);
}

static Status run_one_sided(Solver *self, const Run *run, Error *error)
{
    return run_changed(self, run, "(1 + type_i*type_j + 1e-8*type_i)*(r - 1.5)", NULL, error);
}

static Status run_without_growth(Solver *self, const Run *run, Error *error)
{
    return run_changed(self, run, NULL, "radius", error);
}

TEST(the_checks_see_an_unequal_force_and_radii_that_do_not_grow)
{
    Solver wrong = {"wrong", ROUNDOFF_DOUBLE, .run = run_one_sided, .can = CAN_STEP};
    assert_judged(verdict_on(CROWD("(1 + type_i*type_j)*(r - 1.5)"), "momentum", &wrong), VERDICT_FAIL,
                  "total momentum");
    wrong.run = run_without_growth;
    Study row = built_in_study("growing-row", NULL);
    assert_judged(verdict_of(&row, "containment", &wrong), VERDICT_FAIL, "depth");
    assert_judged(verdict_of(&row, "overlap", &wrong), VERDICT_FAIL, "");
    assert_judged(verdict_of(&row, "convergence", &wrong), VERDICT_FAIL, "");
    study_free(&row);
}

TEST(the_reference_and_moreau_both_meet_the_closed_forms)
{
    static const char *const NAMES[] = {"growing-pair", "chasing-pair", "growing-row"};
    Solver reference = reference_solver();
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        Study study = built_in_study(NAMES[k], NULL);
        const Case *setup = &study.experiment.setup;
        assert_judged(verdict_of(&study, "convergence", &reference), VERDICT_PASS, "the oracle 'exact'");
        Answer exact = {run_of(&reference, setup, 0), 0, false},
               moreau = {run_of(&reference, setup, 0), 0, false};
        const OracleRequest request = {1, 0x1p-10};
        Error error;
        assert_ok(exact_oracle.solve(setup, &request, &exact, &error), &error);
        assert_ok(moreau_oracle.solve(setup, &request, &moreau, &error), &error);
        assert_near(largest_gap(&setup->box, last_frame(&exact.trajectory), last_frame(&moreau.trajectory)),
                    0, 1e-6);
        assert_status(chain_oracle.solve(setup, &request, &exact, &error), STATUS_UNSUPPORTED, &error);
        assert_status(sliding_oracle.solve(setup, &request, &exact, &error), STATUS_UNSUPPORTED, &error);
        trajectory_free(&exact.trajectory);
        trajectory_free(&moreau.trajectory);
        study_free(&study);
    }
}

TEST(the_two_force_codes_agree_on_random_states)
{
    enum { COUNT = 20 };
    static const char *const BOXES[] = {"{size: [6, 7], origin: [1, -2], shear: 0.7}",
                                        "{size: [6, 7], tilt: [2]}", "none"};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Study study = study_of(
            "model: pbd\nbox: %s\ntime: {end: 4, step: 1}\nparticles: {scene: row, count: %d, offset: [0.3, "
            "0.4]}\n"
            "columns: {type: 'mod(id, 3)', age: sin(id)}\n"
            "parameters: {force: [1, 2], attraction: 0.3, center: [1, 1], adhesion: 2, field: [y*radius + "
            "id, x*t*mass + age],\n"
            "  growth: radius + age*t/16, pair_force: (type_i - age_j*t)*(ri*mj + 2*rj*mi - r), pair_range: "
            "%g,\n"
            "  links: [{from: 0, to: 1, stiffness: 3}, {from: 7, to: 1, stiffness: 2, length: 1}]}\n",
            BOXES[seed % 3], COUNT, seed % 2 ? 0.9 : 2.5);
        const Case *setup = &study.experiment.setup;
        Random random = {.seed = seed};
        const Box box = box_at(&setup->box, random_between(&random, 0, 4));
        Vec x[COUNT], ours[COUNT], theirs[COUNT];
        double radius[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            x[i] = vec_scale(seed % 3 == 2 ? 3 : 12, random_in_cube(&random, 2));
            setup->particles.mass[i] = random_between(&random, 0.5, 2);
            setup->particles.force[i] = random_in_cube(&random, 2);
            setup->particles.fixed[i] = i == 5;
            radius[i] = case_radius_at(setup, i, box.time);
        }
        Pool pool = {0};
        Neighbors neighbors = {0};
        Error error;
        const PbdForces forces = pbd_forces_create(setup, &neighbors, &pool);
        assert_ok(pbd_free_velocities(&forces, x, box.time, ours, &error), &error);
        moreau_free_velocities(setup, &box, x, radius, theirs);
        for (size_t i = 0; i < COUNT; i++)
            assert_near(vec_norm(vec_sub(ours[i], theirs[i])), 0, 1e-11);
        neighbors_free(&neighbors);
        pool_free(&pool);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_that_of_the_manual),
        cmocka_unit_test(a_radius_that_fails_between_the_steps_that_were_tried_is_a_blow_up),
        cmocka_unit_test(momentum_is_claimed_exactly_if_the_force_is_reciprocal),
        cmocka_unit_test(the_reference_keeps_its_laws_even_where_the_force_jumps),
        cmocka_unit_test(the_checks_see_an_unequal_force_and_radii_that_do_not_grow),
        cmocka_unit_test(the_reference_and_moreau_both_meet_the_closed_forms),
        cmocka_unit_test(the_two_force_codes_agree_on_random_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
