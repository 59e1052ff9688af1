// The checks of conservation, invariance and containment, each on an honest solver and on a broken one.
#include "models/bounce.h"
#include "support/cases.h"
#include "support/solvers.h"

#define SEAM_BOX "box: {size: [4.3, 3.7], origin: [-1.3, 0.7]}\n"
#define DISCS_IN(box)                                                                                  \
    "model: pbd\n" box "particles: {scene: traffic, count: 11, drive: 3, radius: 0.55, spread: 0.4}\n" \
    "parameters: {sweep: jacobi}\ntime: {end: 1, step: 2^-5}"
#define DISCS DISCS_IN(SEAM_BOX)
#define FLUID                                                                    \
    "model: pbf\n" SEAM_BOX "particles: {scene: traffic, count: 15, speed: 3}\n" \
    "parameters: {support: 1.7, compliance: 0.01, viscosity: 0.8}\ntime: {end: 0.5, step: 2^-5}"
#define BALLS_WITH(response)                                                                                \
    "model: bounce\nbox: {size: [4, 3], periodic: x}\ntime: {end: 2, step: 2^-6}\n"                         \
    "particles: {list: [{x: 1, y: 1, vx: 2}, {x: 2, y: 2, vy: -3}, {x: 3, y: 0}, {x: 0.5, y: 0, vx: 1}]}\n" \
    "parameters: {gravity: [0, -10], response: " response "}"
#define BALLS BALLS_WITH("push-out")

static const double ROUNDOFFS[] = {ROUNDOFF_DOUBLE, ROUNDOFF_SINGLE};

static void kick_particle_3_at_step_5(const FakeStep *step)
{
    if (step->after->step == 5)
        step->after->v[3].e[0] += step->amount;
}

static void lose_overshoot(const FakeStep *step)
{
    const Box *box = &step->setup->box;
    for (size_t i = 0; i < step->after->count; i++)
        if (step->before->x[i].e[0] - step->after->x[i].e[0] > box_side(box, 0) / 2)
            step->after->x[i].e[0] = box->origin.e[0];
}

static void drift_by_box_size(const FakeStep *step)
{
    const Box *box = &step->setup->box;
    step->after->x[0] = box_wrap(box, vec_step(step->after->x[0], step->amount, box_sides(box)), NULL);
}

static void drift_along_x(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->x[i] =
            box_wrap(&step->setup->box, vec_add(step->after->x[i], vec(step->amount, 0, 0)), NULL);
}

static void drag(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->v[i] = vec_scale(1 - step->amount, step->after->v[i]);
}

static void sink_particle_2(const FakeStep *step)
{
    step->after->x[2].e[1] -= step->amount;
}

static void land_on_upper_face(const FakeStep *step)
{
    step->after->x[2].e[0] = box_upper(&step->setup->box, 0);
}

static void shake_particle_2(const FakeStep *step)
{
    step->after->v[2].e[0] = step->amount;
}

static void set_restitution(Case *setup, double restitution)
{
    ((BounceParameters *)setup->parameters)->restitution = restitution;
}

static void forget_masses(Case *setup, double mass)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.mass[i] = mass;
}

static void scale_velocities(Case *setup, double factor)
{
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.v[i] = vec_scale(factor, setup->particles.v[i]);
}

static void drop_signs(Case *setup, double amount)
{
    (void)amount;
    for (size_t i = 0; i < setup->particles.count; i++)
        setup->particles.x[i].e[0] = fabs(setup->particles.x[i].e[0]);
}

typedef struct {
    const char *setup, *check;
    void (*spoil_step)(const FakeStep *step);
    void (*misread)(Case *setup, double amount);
    double amount;
    const char *reason;
} Planted;

static const Planted FAULTS[] = {
    {FLUID, "momentum", kick_particle_3_at_step_5, NULL, 1e-3, "particle 3 at step 5: the relative error"},
    {FLUID, "momentum", NULL, scale_velocities, 0.5, "the relative error of the total momentum"},
    {DISCS, "momentum", NULL, forget_masses, 1, "at step 1: the relative error"},
    {FLUID, "agreement", kick_particle_3_at_step_5, NULL, 1e-3,
     "particle 3 at step 5: the one-step velocity"},
    {FLUID, "agreement", NULL, scale_velocities, 0.5, "at step 0: its distance from the initial state"},
    {DISCS, "agreement", lose_overshoot, NULL, 0, "particle 0 at step 1: the one-step position error"},
    {DISCS, "translation", lose_overshoot, NULL, 0, "particle 0 at step 1: the distance from the shifted"},
    {DISCS, "translation", NULL, drop_signs, 0, "at step 0: the distance from the shifted twin"},
    {DISCS, "tiling", drift_by_box_size, NULL, 1e-3, "particle 0 at step 1: the distance from the tiled"},
    {DISCS, "symmetry", drift_by_box_size, NULL, 1e-3, "the relabeled twin"},
    {DISCS, "symmetry", drift_along_x, NULL, 1e-3, "the swapped twin"},
    {FLUID, "symmetry", drag, NULL, 1e-2, "the drifting twin"},
    {BALLS, "containment", sink_particle_2, NULL, 1e-4, "particle 2 at step 1: the depth"},
    {BALLS, "containment", land_on_upper_face, NULL, 0, "the depth beyond a boundary is 4,"},
    {BALLS, "energy", NULL, set_restitution, 1.1, "the energy gained in a step"},
    {BALLS, "energy", drag, NULL, 1e-3, "particle 3 at step 1: the speed that a sliding ball has lost"},
};

TEST(each_check_passes_honest_solvers_and_fails_a_planted_fault)
{
    for (const Planted *fault = FAULTS; fault < FAULTS + COUNT_OF(FAULTS); fault++) {
        for (size_t k = 0; k < COUNT_OF(ROUNDOFFS); k++) {
            Fake honest = fake_solver(ROUNDOFFS[k]);
            assert_judged(verdict_on(fault->setup, fault->check, &honest.solver), VERDICT_PASS, "");
            Fake broken = {honest.solver, fault->misread, fault->spoil_step, .amount = fault->amount};
            const Result result = verdict_on(fault->setup, fault->check, &broken.solver);
            assert_judged(result, VERDICT_FAIL, fault->reason);
            char place[64];
            FORMAT(place, "particle %.0f at step %.0f: ", result_metric(&result, "particle"),
                   result_metric(&result, "step"));
            assert_contains(result.reason, place);
            assert_contains(result.reason, ", over the limit of ");
            assert_true(result_metric(&result, "value") > result_metric(&result, "limit"));
        }
    }
}

TEST(a_failure_gives_the_value_and_the_limit)
{
    Fake broken = fake_spoiling(ROUNDOFF_SINGLE, sink_particle_2, 0.25);
    // The limit is 8 uL, with L = 4.
    assert_judged(verdict_on(BALLS, "containment", &broken.solver), VERDICT_FAIL,
                  "is 0.25, over the limit of 1.91e-06");
}

TEST(jitter_that_does_not_fall_with_the_step_fails)
{
    static const char RESTING[] =
        "model: bounce\nbox: {size: [4, 3], periodic: x}\ntime: {end: 1, step: 2^-6}\n"
        "particles: {scene: row, count: 3, first: [1, 0], offset: [1, 0]}\n"
        "parameters: {gravity: [0, -10], response: settle}";
    assert_judged(verdict_on(RESTING, "energy", the_reference()), VERDICT_PASS, "3 resting balls");
    Fake broken = fake_spoiling(ROUNDOFF_DOUBLE, shake_particle_2, 0.1);
    assert_judged(verdict_on(RESTING, "energy", &broken.solver), VERDICT_FAIL, "a resting ball jitters");
}

TEST(nan_fails_every_check_of_a_run_even_one_that_expects_to_fail)
{
    Fake broken = fake_spoiling(ROUNDOFF_DOUBLE, turn_nan, 3);
    for (const Check *const *check = CHECKS; check < CHECKS + DEFAULT_CHECK_COUNT; check++) {
        const bool has_run = *check != &neighbors_check && !(*check)->runs_by_default;
        for (int expect = EXPECT_PASS; expect <= EXPECT_FAIL && has_run; expect++) {
            char item[64];
            FORMAT(item, "%s: {expect: %s}", (*check)->name, EXPECTATIONS[expect]);
            assert_judged(verdict_on(*check == &energy_check ? BALLS : DISCS, item, &broken.solver),
                          VERDICT_FAIL, "particle 1 is not finite");
        }
    }
}

static void fly_off(const FakeStep *step)
{
    step->after->x[1].e[1] = step->after->v[1].e[0] = -pow(1e10, (double)step->after->step);
    turn_nan(step);
}

TEST(a_run_that_grows_wrong_on_its_way_to_nan_is_not_the_expected_fault)
{
    Fake broken = fake_spoiling(ROUNDOFF_DOUBLE, fly_off, 4);
    static const char *const ITEMS[] = {"containment: {expect: fail}", "energy: {expect: fail}",
                                        "momentum: {expect: fail, seam: false}", "agreement: {expect: fail}"};
    for (size_t k = 0; k < COUNT_OF(ITEMS); k++)
        assert_judged(verdict_on(BALLS, ITEMS[k], &broken.solver), VERDICT_FAIL, "not finite");
    assert_judged(verdict_on(BALLS, "containment", &broken.solver), VERDICT_FAIL, "particle 1 at step 1");
}

TEST(an_expected_fault_must_show)
{
    Solver *reference = the_reference();
    assert_judged(verdict_on(BALLS_WITH("flip"), "containment: {expect: fail}", reference), VERDICT_PASS,
                  "as expected");
    assert_judged(verdict_on(BALLS_WITH("reverse"), "energy: {expect: fail}", reference), VERDICT_PASS,
                  "a sliding ball");
    assert_judged(verdict_on(BALLS, "containment: {expect: fail}", reference), VERDICT_FAIL, "did not show");
    assert_judged(verdict_on(BALLS, "energy: {expect: fail}", reference), VERDICT_FAIL, "did not show");
}

TEST(an_untested_seam_fails_a_listed_check_and_skips_a_default_one)
{
#define PAIR_OF(discs)                                                                             \
    "model: pbd\nbox: {size: [80, 80]}\nparameters: {sweep: jacobi}\ntime: {end: 1, step: 2^-4}\n" \
    "particles: {list: [" discs "]}"
    static const char *const QUIET[] = {
        PAIR_OF("{x: 10, y: 10, fx: 1}, {x: 11.2, y: 10.1}"),  // neither
        PAIR_OF("{x: 79.5, y: 10, fx: 1}, {x: 11.2, y: 10}"),  // a crossing, but no pair
        PAIR_OF("{x: 79.3, y: 10, fx: 0.5}, {x: 0.4, y: 10}"), // a pair, but no crossing
    };
    static const char *const SEAM_CHECKS[] = {"momentum", "translation", "tiling"};
    for (size_t k = 0; k < COUNT_OF(QUIET); k++) {
        for (size_t c = 0; c < COUNT_OF(SEAM_CHECKS); c++) {
            const char *check = SEAM_CHECKS[c];
            assert_judged(verdict_on(QUIET[k], check, the_reference()), VERDICT_FAIL, "went untested");
            assert_judged(default_verdict_on(QUIET[k], check, the_reference()), VERDICT_SKIP,
                          "went untested");
        }
    }
    assert_judged(verdict_on(QUIET[0], "momentum: {seam: false}", the_reference()), VERDICT_PASS, "");
}

static void drift_by_place(const FakeStep *step)
{
    Vec *x = &step->after->x[0];
    *x = box_wrap(&step->setup->box, vec_step(*x, step->amount, *x), NULL);
}

TEST(twins_that_chaos_parts_pass_only_if_every_step_is_right)
{
    static const char CHAOS[] = "model: boids\ntime: {end: 64, step: 2^-3}\nbox: {size: [3, 3]}\n"
                                "particles: {scene: traffic, count: 12, speed: 1}";
    // Far under the twins' own limit, but over the bound of one step.
    Fake fake = fake_spoiling(ROUNDOFF_SINGLE, drift_by_place, 1e-5);
    assert_judged(verdict_on(CHAOS, "translation", &fake.solver), VERDICT_FAIL, "the shifted twin");
    fake.amount = 0;
    const Result honest = verdict_on(CHAOS, "translation", &fake.solver);
    assert_judged(honest, VERDICT_PASS, "amplified rounding");
    assert_string_equal(honest.measured, "each step right");
    // Other equations, but the same everywhere: that is for agreement to find.
    fake = fake_spoiling(ROUNDOFF_SINGLE, drift_by_box_size, 1e-5);
    assert_judged(verdict_on(CHAOS, "translation", &fake.solver), VERDICT_SKIP, "see agreement");
}

TEST(a_law_that_does_not_apply_is_a_skip_with_its_reason)
{
    assert_judged(verdict_on(DISCS, "energy", the_reference()), VERDICT_SKIP, "as in the bounce model");
    assert_judged(verdict_on(FLUID, "overlap", the_reference()), VERDICT_SKIP, "no hard spheres");
    static const char WALLED[] = DISCS_IN("box: {size: [4, 4], periodic: none}\n");
    assert_judged(verdict_on(WALLED, "momentum", the_reference()), VERDICT_SKIP, "walls take up");
    assert_judged(verdict_on(WALLED, "translation", the_reference()), VERDICT_SKIP, "no periodic axis");
}

TEST(a_limit_too_wide_to_catch_anything_gives_no_pass)
{
    static const char FAR[] = DISCS_IN("box: {size: [4, 4], origin: [2^21, 2^21]}\n");
    static const char *const BLINDED[] = {"momentum: {seam: false}", "translation: {seam: false}", "symmetry",
                                          "containment", "agreement"};
    Fake broken = fake_spoiling(ROUNDOFF_SINGLE, lose_overshoot, 0);
    for (size_t k = 0; k < COUNT_OF(BLINDED); k++) {
        const Result result = verdict_on(FAR, BLINDED[k], &broken.solver);
        assert_judged(result, VERDICT_SKIP, "rounding");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_check_passes_honest_solvers_and_fails_a_planted_fault),
        cmocka_unit_test(a_failure_gives_the_value_and_the_limit),
        cmocka_unit_test(jitter_that_does_not_fall_with_the_step_fails),
        cmocka_unit_test(nan_fails_every_check_of_a_run_even_one_that_expects_to_fail),
        cmocka_unit_test(a_run_that_grows_wrong_on_its_way_to_nan_is_not_the_expected_fault),
        cmocka_unit_test(an_expected_fault_must_show),
        cmocka_unit_test(an_untested_seam_fails_a_listed_check_and_skips_a_default_one),
        cmocka_unit_test(twins_that_chaos_parts_pass_only_if_every_step_is_right),
        cmocka_unit_test(a_law_that_does_not_apply_is_a_skip_with_its_reason),
        cmocka_unit_test(a_limit_too_wide_to_catch_anything_gives_no_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
