// Faults in the contacts of a solver that claims a scheme of its own for xpbd.
#include "models/xpbd.h"
#include "support/cases.h"
#include "support/solvers.h"

typedef enum {
    NO_FLAW,
    SMOOTH_PLANES,
    SMOOTH_SPHERES,
    SMOOTH_HOLLOWS,
    SMOOTH_FIXED,
    SMOOTH_UPPER_WALL,
    LARGE_SPHERES,
    SOLID_HOLLOWS,
    EIGHT_OBSTACLES,
    FIXED_ARE_POINTS,
    JOINED_ARE_POINTS,
    ONE_CONSTRAINT,
} Flaw;

static void misread(Case *setup, double amount)
{
    const Flaw flaw = (Flaw)amount;
    XpbdParameters *p = setup->parameters;
    Obstacles *o = &p->obstacles;
    Particles *particles = &setup->particles;
    for (Sphere *sphere = o->spheres; sphere < o->spheres + o->sphere_count; sphere++) {
        p->friction *= flaw != (sphere->hollow ? SMOOTH_HOLLOWS : SMOOTH_SPHERES);
        sphere->radius *= flaw == LARGE_SPHERES ? 1.2 : 1;
        sphere->hollow &= flaw != SOLID_HOLLOWS;
    }
    for (size_t i = 0; i < particles->count; i++) {
        p->friction *= !(flaw == SMOOTH_FIXED && particles->fixed[i]);
        particles->radius[i] *=
            !(flaw == FIXED_ARE_POINTS && particles->fixed[i]) && flaw != JOINED_ARE_POINTS;
    }
    p->friction *= !(flaw == SMOOTH_PLANES && o->plane_count > 0);
    p->friction *= !(flaw == SMOOTH_UPPER_WALL && p->gravity.e[2] > 0 && setup->box.bounded);
    if (flaw == EIGHT_OBSTACLES) {
        o->plane_count = o->plane_count > 8 ? 8 : o->plane_count;
        o->sphere_count = o->sphere_count > 8 ? 8 : o->sphere_count;
    }
    if (flaw == ONE_CONSTRAINT)
        setup->constraints.count = 1;
}

static Fake own_scheme_with(Flaw flaw)
{
    Fake fake = fake_misreading(ROUNDOFF_SINGLE, misread, flaw);
    fake.solver.from_user = fake.solver.claim.own_scheme = true;
    fake.solver.claim.order = 1;
    return fake;
}

TEST(material_tries_each_kind_of_contact_of_the_case)
{
    static const char *const ALL_KINDS =
        "model: xpbd\ndimension: 3\ntime: {end: 1, step: 2^-6}\n"
        "box: {size: [9, 9, 9], origin: [-4, -4, -4], periodic: none}\n"
        "particles: {list: [{x: 1, y: 0, z: 0}, {x: 2, y: 0, z: 0}, {x: 0, y: 1, z: 0, fixed: true}]}\n"
        "parameters: {radius: 0.1, friction: 0.4, planes: [{point: [0, -2, 0], normal: [1, 2, -1]}], "
        "spheres: "
        "[{center: [0, 0, 0], radius: 0.5}, {center: [0, 0, 0], radius: 3, hollow: true}]}";
    static const char *const REASONS[] = {[NO_FLAW] = "fixed friction 0.4",
                                          [SMOOTH_PLANES] = "the plane friction tends to",
                                          [SMOOTH_SPHERES] = "the sphere friction tends to",
                                          [SMOOTH_HOLLOWS] = "the hollow friction tends to",
                                          [SMOOTH_FIXED] = "the fixed friction tends to",
                                          [SMOOTH_UPPER_WALL] = "on the upper z wall tends to"};
    for (size_t flaw = 0; flaw < COUNT_OF(REASONS); flaw++) {
        Fake fake = own_scheme_with((Flaw)flaw);
        assert_judged(verdict_on(ALL_KINDS, "material", &fake.solver),
                      flaw == NO_FLAW ? VERDICT_PASS : VERDICT_FAIL, REASONS[flaw]);
    }
}

TEST(a_large_friction_is_not_lost_in_the_rounding_of_a_float)
{
    static const char *const ROUGH =
        "model: xpbd\ntime: {end: 1, step: 2^-6}\nparticles: {list: [{x: 1, y: 0}, {x: 2, y: 0}]}\n"
        "parameters: {radius: 0.1, friction: 10, spheres: [{center: [0, 0], radius: 0.5}]}";
    Fake fake = own_scheme_with(NO_FLAW);
    assert_judged(verdict_on(ROUGH, "material", &fake.solver), VERDICT_PASS, "sphere friction");
    assert_judged(verdict_on(ROUGH, "material", the_reference()), VERDICT_PASS, "sphere friction 10 for 10");
}

// The reference's runs differ too little here to have an order.
TEST(a_ball_that_should_stick_may_not_slide_off)
{
    static const char *const STICKS =
        "model: xpbd\ntime: {end: 1.5, step: 2^-7}\nparticles: {list: [{x: 0.11, y: 1.0945, radius: 0.1}]}\n"
        "parameters: {gravity: [0, -10], friction: 0.8, spheres: [{center: [0, 0], radius: 1}]}";
    Fake fake = own_scheme_with(SMOOTH_SPHERES);
    assert_judged(default_verdict_on(STICKS, "convergence", &fake.solver), VERDICT_FAIL, "another motion");
    fake = own_scheme_with(NO_FLAW);
    assert_judged(default_verdict_on(STICKS, "convergence", &fake.solver), VERDICT_PASS, "reference's limit");
}

TEST(the_built_in_experiments_show_each_fault)
{
    static const struct {
        Flaw flaw;
        const char *experiment, *reason;
    } FLAWED[] = {
        {LARGE_SPHERES, "xpbd-limit-spheres", "The reference settles"},
        {EIGHT_OBSTACLES, "xpbd-limit-spheres", "another motion"},
        {EIGHT_OBSTACLES, "xpbd-limit-planes", "another motion"},
        {FIXED_ARE_POINTS, "xpbd-limit-crowd", "another motion"},
        {JOINED_ARE_POINTS, "xpbd-limit-joined", "another motion"},
        {ONE_CONSTRAINT, "xpbd-limit-duplicates", "'ode'"},
    };
    for (size_t k = 0; k < COUNT_OF(FLAWED); k++) {
        Study study = built_in_study(FLAWED[k].experiment, NULL);
        Fake fake = own_scheme_with(FLAWED[k].flaw);
        assert_judged(verdict_of(&study, "convergence", &fake.solver), VERDICT_FAIL, FLAWED[k].reason);
        fake = own_scheme_with(NO_FLAW);
        assert_judged(verdict_of(&study, "convergence", &fake.solver), VERDICT_PASS, "");
        study_free(&study);
    }
}

// The particle starts deep within such a sphere, so the runs diverge and amplify any nudge.
TEST(runs_that_fly_apart_cannot_plead_chaos_where_the_reference_settles)
{
    Study study = built_in_study("xpbd-limit-hollow", "vary=null");
    Fake fake = own_scheme_with(SOLID_HOLLOWS);
    assert_judged(verdict_of(&study, "convergence", &fake.solver), VERDICT_FAIL, "The reference settles");
    study_free(&study);
}

// The reference's errors are too large against so small a ball for its runs to stand for the limit.
TEST(a_solver_far_from_all_runs_of_the_reference_fails_without_a_limit)
{
    static const char *const GRAIN =
        "model: xpbd\ntime: {end: 0.5, step: 2^-7}\nparticles: {list: [{x: 0.6, y: 0.8, radius: 0.0001}]}\n"
        "parameters: {gravity: [0, -4], friction: 0.5, spheres: [{center: [0, 0], radius: 0.9999}]}";
    Fake fake = own_scheme_with(SMOOTH_SPHERES);
    assert_judged(default_verdict_on(GRAIN, "convergence", &fake.solver), VERDICT_FAIL,
                  "from the reference's runs");
    fake = own_scheme_with(NO_FLAW);
    assert_judged(default_verdict_on(GRAIN, "convergence", &fake.solver), VERDICT_PASS,
                  "no limit to compare with");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(material_tries_each_kind_of_contact_of_the_case),
        cmocka_unit_test(a_large_friction_is_not_lost_in_the_rounding_of_a_float),
        cmocka_unit_test(a_ball_that_should_stick_may_not_slide_off),
        cmocka_unit_test(the_built_in_experiments_show_each_fault),
        cmocka_unit_test(runs_that_fly_apart_cannot_plead_chaos_where_the_reference_settles),
        cmocka_unit_test(a_solver_far_from_all_runs_of_the_reference_fails_without_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
