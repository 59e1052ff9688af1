// What the one-step bound lets through in tilted, sheared and open boxes and at moving walls, and what it
// must not.
#include "models/boundaries.h"
#include "support/cases.h"
#include "support/solvers.h"

#define CROWD \
    "particles: {scene: scatter, count: 30, spacing: 0.9, speed: 4, drive: 4, drift: [0, 3], radius: 0.5}\n"
#define FLOCK "particles: {scene: scatter, count: 40, spacing: 0.7, speed: 4}\n"
#define SHEARED "box: {size: [5.75, 5.25], shear: 0.7}\n"
#define EARLY "time: {start: 0.375, end: 0.625, step: 2^-5}\n"
#define AT_STRAIN_1E6 "time: {start: 1428571.5, end: 1428571.75, step: 2^-5}\n"

#define PBD "model: pbd\nparameters: {force: [0, 3]}\n" CROWD
#define XPBD "model: xpbd\nparameters: {friction: 0.5}\n" CROWD
#define PBF                                                                                      \
    "model: pbf\nparameters: {support: 1, volume: 0.5, viscosity: 2, vorticity: 1, compliance: " \
    "0.01}\n" FLOCK
#define BOIDS "model: boids\nparameters: {rules: cucker-smale, range: 1, coupling: 2}\n" FLOCK

static const char *const LATE_RUNS[] = {PBD SHEARED AT_STRAIN_1E6, XPBD SHEARED AT_STRAIN_1E6,
                                        PBF SHEARED AT_STRAIN_1E6, BOIDS SHEARED AT_STRAIN_1E6};

static Result verdict_on_fake(const char *setup, Fake fake)
{
    return verdict_on(setup, "agreement", &fake.solver);
}

// Takes the step again in a case that `change` has got wrong.
static void retake(const FakeStep *step, void (*change)(Case *now, double amount))
{
    Case now = case_from_frame(step->setup, step->before, 1);
    change(&now, step->amount);
    Trajectory run = run_of(the_reference(), &now, 0);
    for (size_t i = 0; i < step->after->count; i++) {
        step->after->x[i] = run.frames[1].x[i];
        step->after->v[i] = run.frames[1].v[i];
    }
    trajectory_free(&run);
}

static void shift_clock(Case *now, double steps)
{
    case_set_start(now, now->start + steps * now->step);
}

static void be_late(const FakeStep *step)
{
    retake(step, shift_clock);
}

// The offset at the step's end is rounded before whole sides are taken from it.
static void round_offset(Case *now, double unused)
{
    (void)unused;
    const double speed = now->box.shear * box_side(&now->box, 1);
    volatile float offset = (float)(speed * case_time(now, 1));
    case_set_start(now, (double)offset / speed - now->step);
}

static void lose_digits(const FakeStep *step)
{
    retake(step, round_offset);
}

static void scale_clock(Case *now, double share)
{
    case_set_start(now, now->start * (1 + share));
}

static void round_clock(const FakeStep *step)
{
    retake(step, scale_clock);
}

static void forget_jump(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        step->after->v[i] = vec_add(
            step->after->v[i], box_image_velocity(&step->setup->box, step->before->x[i], step->after->x[i]));
}

TEST(a_right_float_solver_passes_at_a_strain_of_a_million_and_a_wrong_offset_fails)
{
    for (size_t k = 0; k < COUNT_OF(LATE_RUNS); k++) {
        assert_judged(verdict_on_fake(LATE_RUNS[k], fake_solver(ROUNDOFF_SINGLE)), VERDICT_PASS, "");
        assert_judged(verdict_on_fake(LATE_RUNS[k], fake_spoiling(ROUNDOFF_SINGLE, be_late, -1)),
                      VERDICT_FAIL, "one-step");
        assert_judged(verdict_on_fake(LATE_RUNS[k], fake_spoiling(ROUNDOFF_SINGLE, lose_digits, 0)),
                      VERDICT_FAIL, "one-step");
        assert_judged(verdict_on_fake(LATE_RUNS[k], fake_spoiling(ROUNDOFF_SINGLE, forget_jump, 0)),
                      VERDICT_FAIL, "velocity");
    }
}

TEST(the_offset_may_be_off_by_the_rounding_of_doubles_and_no_more)
{
    const char *setup = BOIDS SHEARED AT_STRAIN_1E6;
    assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_DOUBLE, round_clock, 0x1p-50)), VERDICT_PASS,
                  "");
    assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_DOUBLE, round_clock, 0x1p-42)), VERDICT_FAIL,
                  "");
    assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_SINGLE, round_clock, 0x1p-34)), VERDICT_FAIL,
                  "");
}

TEST(a_strain_that_even_doubles_cannot_hold_is_declined)
{
    assert_judged(default_verdict_on(
                      BOIDS SHEARED "time: {start: 2^44, end: 17592186044417, step: 2^-2}\n", "agreement",
                      &(Fake[]) { fake_solver(ROUNDOFF_DOUBLE) } -> solver),
                  VERDICT_SKIP, "the strain is so large");
}

// The first ends 1e-9 under the top, where a float has the face itself. The second meets it across the seam.
#define ON_THE_SEAM(start, end)                                                                           \
    "model: xpbd\nbox: {size: [8, 8], shear: 0.25}\ntime: {start: " start ", end: " end ", step: 0.25}\n" \
    "particles: {list: [{x: 1, y: 7.5, vx: 1, vy: 1.999999996}, {x: 5, y: 4, vx: 1}]}\n"

TEST(a_particle_that_rounds_to_the_other_side_of_the_sliding_seam_is_right)
{
    Study study = study_of(ON_THE_SEAM("1", "1.5") "checks: [agreement]");
    Fake fake = fake_solver(ROUNDOFF_SINGLE);
    const Case *setup = &study.experiment.setup;
    Trajectory rounded = run_of(&fake.solver, setup, 1), exact = run_of(the_reference(), setup, 1);
    assert_near(exact.frames[1].x[0].e[0], 1.25, 1e-12);
    assert_near(exact.frames[1].v[0].e[0], 1, 1e-12);
    assert_near(rounded.frames[1].x[0].e[0], 1.25 - 2 * 1.25 + 8, 1e-6);
    assert_near(rounded.frames[1].v[0].e[0], 1 - 2, 1e-6);
    const Result result = verdict_of(&study, "agreement", &fake.solver);
    assert_judged(result, VERDICT_PASS, "");
    assert_near(result_metric(&result, "undecided"), 0, 0);
    assert_near(result_metric(&result, "drift"), 0, 1e-5);
    trajectory_free(&rounded);
    trajectory_free(&exact);
    study_free(&study);
}

static void misplace_last(const FakeStep *step)
{
    step->after->x[step->after->count - 1].e[0] += step->amount;
}

// A nudge takes it across at the step's start, when the offset is another than at the end.
TEST(a_particle_that_starts_on_the_sliding_seam_gets_no_more_room)
{
    const char *setup =
        "model: xpbd\nbox: {size: [8, 8], shear: 0.25}\ntime: {start: 1, end: 1.25, step: 0.25}\n"
        "particles: {list: [{x: 1, y: 0, vx: 1, vy: 1}]}\n";
    static const double ERRORS[] = {1e-4, 0.5, -0.5};
    for (size_t k = 0; k < COUNT_OF(ERRORS); k++)
        assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_SINGLE, misplace_last, ERRORS[k])),
                      VERDICT_FAIL, "position");
}

static void scale_tilt(Case *setup, double factor)
{
    box_set_tilt(&setup->box, vec_scale(factor, box_tilt(&setup->box)));
}

TEST(a_right_float_solver_passes_in_a_tilted_box_and_a_wrong_tilt_fails)
{
    static const char *const SETUPS[] = {PBD EARLY "box: {size: [5.75, 5.25], tilt: [2.3]}\n",
                                         XPBD EARLY "box: {size: [5.75, 5.25], tilt: [-9.1]}\n",
                                         PBF EARLY "box: {size: [3.5, 3.25, 3], tilt: [1.3, -1.1, 0.9]}\n",
                                         BOIDS EARLY "box: {size: [5.75, 5.25], tilt: [2.3], open: x}\n"};
    for (size_t k = 0; k < COUNT_OF(SETUPS); k++) {
        assert_judged(verdict_on_fake(SETUPS[k], fake_misreading(ROUNDOFF_SINGLE, scale_tilt, 1 + 0x1p-24)),
                      VERDICT_PASS, "");
        assert_judged(verdict_on_fake(SETUPS[k], fake_misreading(ROUNDOFF_SINGLE, scale_tilt, 1.001)),
                      VERDICT_FAIL, "");
    }
}

// Each of its 100 crossings in a step adds the rounding of a tilt that is 40 times the way across.
TEST(a_fast_ball_may_gather_the_rounding_of_the_tilt)
{
    const char *setup = "model: bounce\nbox: {size: [100, 1], tilt: [40.3]}\ntime: {end: 1, step: 1}\n"
                        "particles: {list: [{x: 50, y: 0.5, vy: 100}]}\n";
    assert_judged(verdict_on_fake(setup, fake_misreading(ROUNDOFF_SINGLE, scale_tilt, 1 + 0x1p-24)),
                  VERDICT_PASS, "");
    assert_judged(verdict_on_fake(setup, fake_misreading(ROUNDOFF_SINGLE, scale_tilt, 1 + 0x1p-19)),
                  VERDICT_FAIL, "");
}

// The belt has run so far that a float holds its place only to 0.001.
#define BELT(speed)                                                                                       \
    "model: xpbd\nbox: {size: [8, 8], periodic: x}\ntime: {start: 4096, end: 4096.25, step: 2^-5}\n"      \
    "particles: {list: [{x: 1, y: 0.5, radius: 0.5, vx: 2.7}, {x: 4, y: 6}, {x: 6, y: 6}]}\nparameters: " \
    "{gravity: [0, -100], friction: "                                                                     \
    "1, "                                                                                                 \
    "moving_walls: [{wall: lower-y, displacement: ['" speed "*t', 0]}]}\n"

static void misread_belt(Case *setup, double factor)
{
    Obstacles *obstacles = (Obstacles *)setup->model->traits(setup).obstacles;
    char text[64];
    FORMAT(text, "2.9*4096 + %.17g*(t - 4096)", 2.9 * factor);
    Error error;
    assert_ok(
        formula_parse(&obstacles->moving_walls[0].displacement.axes[0], text, ONLY(VARIABLE_T), NULL, &error),
        &error);
}

TEST(a_wall_may_be_rounded_as_its_formula_is_but_its_speed_counts)
{
    assert_judged(verdict_on_fake(BELT("2.9"), fake_misreading(ROUNDOFF_SINGLE, misread_belt, 1.01)),
                  VERDICT_PASS, "");
    assert_judged(verdict_on_fake(BELT("2.9"), fake_misreading(ROUNDOFF_DOUBLE, misread_belt, 1.01)),
                  VERDICT_FAIL, "");
    assert_judged(verdict_on_fake(BELT("2.9"), fake_misreading(ROUNDOFF_SINGLE, misread_belt, 0)),
                  VERDICT_FAIL, "");
}

TEST(a_piston_that_is_a_step_late_fails)
{
    const char *setup = "model: pbd\nbox: {size: [5.75, 5.25], periodic: x}\n" CROWD EARLY
                        "parameters: {moving_walls: [{wall: upper-y, displacement: [0, '-0.5*t']}]}\n";
    assert_judged(verdict_on_fake(setup, fake_solver(ROUNDOFF_SINGLE)), VERDICT_PASS, "");
    assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_SINGLE, be_late, -1)), VERDICT_FAIL,
                  "position");
}

// Three fall into the dish from 30 radii away, and then push each other hard.
TEST(a_deep_push_out_of_an_obstacle_may_be_rounded)
{
    const char *setup =
        "model: pbf\nbox: {size: [3.75, 2.875], periodic: y, open: x, tilt: [-2.6875]}\n"
        "time: {end: 0.01, step: 0.01}\nparticles: {list: [{x: 0.4424223, y: 2.8198586, fixed: true}, "
        "{x: -9, y: 1, fixed: true}, {x: -12, y: 1, fixed: true}, "
        "{x: 37.770692, y: 1.8898944, vx: 36.181532, vy: 7.9800015}, "
        "{x: 34.409174, y: 1.5677177, vx: 32.78862, vy: 7.8904823}, "
        "{x: 16.673484, y: 2.6332562, vx: 28.307363, vy: -10.466596}, "
        "{x: 41.89914, y: 0.31036973, vx: 32.754287, vy: 13.895609}]}\n"
        "parameters: {form: textbook, kernel: wendland, support: 1, volume: 0.24293996, iterations: 3, "
        "epsilon: 11.24285, "
        "gravity: [55.327, -44.313942], tensile: 0.0011255663, "
        "spheres: [{center: [1.657185, -0.094112286], radius: 1.3433778, hollow: true}]}\n";
    assert_judged(verdict_on(setup, "agreement", the_device()), VERDICT_PASS, "");
    assert_judged(verdict_on_fake(setup, fake_spoiling(ROUNDOFF_SINGLE, misplace_last, 1e-3)), VERDICT_FAIL,
                  "particle 6");
}

// As a float, the particle is just beyond the slanted face that it starts on.
TEST(a_crossing_by_the_rounding_of_the_start_is_counted)
{
    assert_judged(
        verdict_on("model: pbf\nbox: {size: [6, 5.5, 12], origin: [-3, -3, -6], periodic: x, open: yz, tilt: "
                   "[1, 0, 16]}\n"
                   "particles: {list: [{x: -2, y: 2912.1666666666665, z: 2176.25, vy: 16, vz: -8}]}\n"
                   "parameters: {support: 1, volume: 0.2, compliance: 0.01}\ntime: {end: 2^-5, step: 2^-5}\n",
                   "agreement", the_device()),
        VERDICT_PASS, "");
}

// A jump on a sliding seam turns exact ties into such near ones. The last five are far from all.
TEST(three_particles_may_round_to_one_place)
{
    assert_judged(
        verdict_on(
            "model: pbf\nbox: {size: [3, 3.5, 8], origin: [-1.5, -2, -1.5], periodic: xy}\n"
            "particles: {list: [{x: -1.2702265232801437, y: 0.5, z: 0.5, vx: -8.647248268127441}, "
            "{x: -0.7702265381813049, y: 0.75, z: 0.25, vx: -32.647247314453125, vy: -8, vz: -8}, "
            "{x: -0.7702265381813049, y: 1, z: 0.25, vx: -32.647247314453125, vy: 8, vz: -8}, "
            "{x: -1.0202265083789825, y: 0.25, z: -0.5, vx: -24.647249221801758, vy: 8, vz: 16}, "
            "{x: -1.2702265232801437, y: 0.75, vx: -16.647249221801758, vy: -8}, "
            "{x: 0, y: 0, z: 3}, {x: 0, y: 0, z: 4.5}, {x: 0, y: 0, z: 6}, {x: 0, y: -1.5, z: 3}, {x: 0, y: "
            "-1.5, z: 6}]}\n"
            "parameters: {form: textbook, kernel: poly6-spiky, support: 1, volume: 0.18945342, iterations: "
            "3, "
            "epsilon: 13.515734, one_sided: true, viscosity: 0.06, vorticity: 1.489, max_speed: 16.776}\n"
            "time: {end: 2^-5, step: 2^-5}\n",
            "agreement", the_device()),
        VERDICT_PASS, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_float_solver_passes_at_a_strain_of_a_million_and_a_wrong_offset_fails),
        cmocka_unit_test(the_offset_may_be_off_by_the_rounding_of_doubles_and_no_more),
        cmocka_unit_test(a_strain_that_even_doubles_cannot_hold_is_declined),
        cmocka_unit_test(a_particle_that_rounds_to_the_other_side_of_the_sliding_seam_is_right),
        cmocka_unit_test(a_particle_that_starts_on_the_sliding_seam_gets_no_more_room),
        cmocka_unit_test(a_right_float_solver_passes_in_a_tilted_box_and_a_wrong_tilt_fails),
        cmocka_unit_test(a_fast_ball_may_gather_the_rounding_of_the_tilt),
        cmocka_unit_test(a_wall_may_be_rounded_as_its_formula_is_but_its_speed_counts),
        cmocka_unit_test(a_piston_that_is_a_step_late_fails),
        cmocka_unit_test(three_particles_may_round_to_one_place),
        cmocka_unit_test(a_crossing_by_the_rounding_of_the_start_is_counted),
        cmocka_unit_test(a_deep_push_out_of_an_obstacle_may_be_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
