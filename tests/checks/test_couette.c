// The linear profile of a sheared fluid, on solvers that lose the speed of the images.
#include "support/cases.h"
#include "support/solvers.h"

#define SHEARED(box, scene) \
    "box: {" box "}\ntime: {end: 2, step: 2^-4}\nparticles: {scene: lattice, " scene "}\n"
#define BOX "size: [6, 10], origin: [-1, 2], shear: 0.125"
#define DRIFTING "flow: couette, drift: [0.5, 0.75], jitter: 0.05"
#define FLUID(extra) "model: pbf\nparameters: {support: 2.5, compliance: 0.04, " extra "}\n"
#define FLOCK "model: boids\nparameters: {rules: cucker-smale, coupling: 0.5, range: 2.5}\n"

static const char *const SETUPS[] = {
    FLUID("viscosity: 4") SHEARED(BOX, DRIFTING),
    FLOCK SHEARED(BOX, "flow: couette, drift: [0, -1], jitter: 0.3"),
    FLOCK SHEARED("size: [5, 6, 5], shear: -0.25", "flow: couette, drift: [0, 0.5, 0.25]"),
};

static void lose_the_jump(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->v[i] =
            vec_step(step->after->v[i], step->amount,
                     box_image_velocity(&step->setup->box, step->before->x[i], step->after->x[i]));
}

// Takes back what the speed of the images adds to a viscous force, with about the models' weights.
static void lose_the_relative_speed(const FakeStep *step)
{
    const Frame *now = step->after;
    const Box box = box_at(&step->setup->box, now->time);
    for (size_t i = 0; i < now->count; i++) {
        for (size_t j = 0; j < now->count; j++) {
            const double q = fmin(1, box_distance(&box, now->x[i], now->x[j]) / 2.5);
            now->v[i] = vec_step(now->v[i], -step->amount * step->setup->step * pow(1 - q * q, 2),
                                 box_image_velocity(&box, now->x[i], now->x[j]));
        }
    }
}

TEST(a_right_solver_passes_and_each_fault_leaves_a_kink)
{
    for (size_t k = 0; k < COUNT_OF(SETUPS); k++) {
        Fake right = fake_solver(ROUNDOFF_SINGLE),
             crossing = fake_spoiling(ROUNDOFF_SINGLE, lose_the_jump, 1),
             pairs = fake_spoiling(ROUNDOFF_SINGLE, lose_the_relative_speed, 0.5);
        assert_judged(verdict_on(SETUPS[k], "couette", &right.solver), VERDICT_PASS, "linear profile");
        assert_judged(verdict_on(SETUPS[k], "couette", &crossing.solver), VERDICT_FAIL,
                      "kink at the sliding seam");
        assert_judged(verdict_on(SETUPS[k], "couette", &pairs.solver), VERDICT_FAIL,
                      "kink at the sliding seam");
    }
}

TEST(the_evidence_is_what_the_fault_really_gives)
{
    Fake crossing = fake_spoiling(ROUNDOFF_DOUBLE, lose_the_jump, 1),
         pairs = fake_spoiling(ROUNDOFF_DOUBLE, lose_the_relative_speed, 0.5);
    const Result right = verdict_on(SETUPS[2], "couette", the_reference()),
                 no_jump = verdict_on(SETUPS[2], "couette", &crossing.solver),
                 no_speed = verdict_on(SETUPS[2], "couette", &pairs.solver);
    // It has a crossing spread by one step already, as in pbf. In a flock the real one is sharper.
    assert_near(result_metric(&no_jump, "ratio") / result_metric(&right, "crossing_evidence"), 1.3, 0.3);
    // The faulty rows slide otherwise, which changes the weights a little.
    assert_near(result_metric(&no_speed, "ratio") / result_metric(&right, "pair_evidence"), 1, 0.1);
}

TEST(the_bend_of_an_uneven_flock_is_no_fault)
{
    const Result result = verdict_on(
        FLOCK SHEARED(BOX, "flow: couette, drift: [0, -1], fill: [6, 3], ball: [2, 8], ball_radius: 2"),
        "couette: {tolerance: 1e-3}", the_reference());
    assert_judged(result, VERDICT_PASS, "linear profile");
    assert_true(result_metric(&result, "value") > 0.03);
}

TEST(a_run_that_could_hide_a_fault_is_skipped)
{
    static const char *const SKIPS[][2] = {
        {FLUID("viscosity: 4") SHEARED(BOX, "flow: couette"), "wrong crossing"},
        {FLUID("viscosity: 0.01") SHEARED(BOX, DRIFTING), "wrong relative velocity"},
        {FLUID("viscosity: 4") SHEARED(BOX, "flow: rest"), "start with the profile"},
        {FLUID("viscosity: 4") SHEARED("size: [6, 10]", "flow: rest"), "sheared box"},
        {FLUID("viscosity: 4") SHEARED(BOX, DRIFTING ", fill: [6, 5]"), "fill the box"},
        {FLUID("viscosity: 4") SHEARED(BOX, DRIFTING ", drive: 1"), "unequal forces"},
        {FLUID("spheres: [{center: [3, 5], radius: 1}]") SHEARED(BOX, DRIFTING), "obstacles"},
    };
    for (size_t k = 0; k < COUNT_OF(SKIPS); k++)
        assert_judged(verdict_on(SKIPS[k][0], "couette", the_reference()), VERDICT_SKIP, SKIPS[k][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_solver_passes_and_each_fault_leaves_a_kink),
        cmocka_unit_test(the_evidence_is_what_the_fault_really_gives),
        cmocka_unit_test(the_bend_of_an_uneven_flock_is_no_fault),
        cmocka_unit_test(a_run_that_could_hide_a_fault_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
