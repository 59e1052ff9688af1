// The oracles and the rival schemes under tilt, shear, obstacles and moving walls.
#include "checks/order/oracle_answer.h"
#include "checks/order/run_error.h"
#include "core/random.h"
#include "core/scheme.h"
#include "support/cases.h"
#include "support/solvers.h"

static Status consult(const char *name, const Case *setup, long intervals, Answer *answer, Error *error)
{
    Memo memo = {0};
    const Status status = answer_consult(&(Trial){setup, .memo = &memo}, word_index(name, ORACLE_NAMES),
                                         &(OracleRequest){intervals, 0x1p-9}, error);
    *answer = memo.answer;
    return status;
}

static Trajectory answer_of(const char *name, const Study *study)
{
    Answer answer;
    Error error;
    assert_ok(consult(name, &study->experiment.setup, 8, &answer, &error), &error);
    return answer.trajectory;
}

static double distance_of(const Study *study, const Trajectory *a, const Trajectory *b, bool of_velocity)
{
    Reading reading;
    Error error;
    assert_ok(run_error(&(ErrorMeasure){&study->experiment.setup, .of_velocity = of_velocity}, a, b, &reading,
                        &error),
              &error);
    return reading.value;
}

// Extrapolation leaves a few h^2 = 4e-6 of Moreau's scheme.
static void assert_meets_moreau(const char *oracle, Study study)
{
    Trajectory exact = answer_of(oracle, &study), scheme = answer_of("moreau", &study);
    assert_near(distance_of(&study, &exact, &scheme, false), 0, 3e-5);
    trajectory_free(&exact);
    trajectory_free(&scheme);
    study_free(&study);
}

TEST(a_sheared_pair_moves_as_moreaus_scheme_says)
{
    Random random = {.seed = 1};
    for (int k = 0; k < 12; k++) {
        const double way = k % 2 ? -1 : 1, y = 6 - random_between(&random, 0, 0.2),
                     rise = random_between(&random, 0.3, 0.7),
                     start = k < 4 ? 0 : floor(random_between(&random, 0, 4000)) / 4;
        // The second is placed through its image above, which has slid by then.
        assert_meets_moreau(
            "sliding",
            study_of(
                "model: pbd\nbox: {size: [8, 6, 5], shear: %g}\ntime: {start: %.17g, end: %.17g, step: "
                "2^-4}\n"
                "parameters: {force: [0.3, %g, 0.1]}\nparticles: {list: [{x: 1, y: %.17g, z: 4.9, mass: %g}, "
                "{x: %.17g, y: %.17g, z: %g, radius: 0.6}]}",
                way, start, start + 4, 2.0 * (k % 3 - 1), y, 0.5 + k, 1 - 1.2 * way - 6 * way * start,
                y + rise - 6, 0.04 * k));
    }
}

TEST(a_disc_slides_along_a_sphere_as_moreaus_scheme_says)
{
    static const char *const CASES[][3] = {
        {"size: [8, 8]", "{x: 6.5, y: 1.5, fx: 1, fy: -0.5}", "center: [7.5, 7.5], radius: 3, hollow: true"},
        {"size: [8, 8], tilt: [11]", "{x: 2, y: 7, fx: 1, fy: 1}",
         "center: [2, 8.5], radius: 2, hollow: true"},
        {"size: [8, 8, 8], open: all", "{x: 0, y: 0, z: 1, fx: 2, fy: 1}",
         "center: [0, 0, 0], radius: 2, hollow: true"},
        {"size: [9, 9], tilt: [3]", "{x: 1, y: 7, fx: 0.1, fy: 1.2}", "center: [1.7, 9], radius: 1"},
        {"size: [9, 8], shear: 1", "{x: 2, y: 4.75}", "center: [4, 4], radius: 1"},
        {"size: [9, 8], shear: -1", "{x: 5, y: 5}", "center: [4, 4], radius: 2.5, hollow: true"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_meets_moreau("sliding", study_of("model: pbd\nbox: {%s}\nparticles: {list: [%s]}\n"
                                                "parameters: {spheres: [{%s}]}\ntime: {end: 4, step: 2^-4}",
                                                CASES[k][0], CASES[k][1], CASES[k][2]));
}

#define ROW_OF_DISCS                             \
    "pbd\nbox: {size: [8, 4], periodic: none}\n" \
    "particles: {list: [{x: 0.8, y: 2, fx: 0.1}, {x: 2.1, y: 2, mass: 2}, {x: 6.9, y: 2, radius: 0.3}]}\n"
#define PISTON(wall, formula) "{wall: " wall ", displacement: ['" formula "', 0]}"

TEST(pistons_push_a_row_as_moreaus_scheme_says)
{
    static const char *const PARAMETERS[] = {
        "moving_walls: [" PISTON("lower-x", "1 - cos(t)") "]",
        "moving_walls: [" PISTON("lower-x", "t") ", " PISTON("upper-x", "-t^2/2") "]",
        "moving_walls: [" PISTON("upper-x", "-2*t") "], attraction: 0.25, center: [4, 2]",
        "force: [-2, 0]",
    };
    for (size_t k = 0; k < COUNT_OF(PARAMETERS); k++)
        assert_meets_moreau(
            "chain",
            study_of("model: " ROW_OF_DISCS "parameters: {%s}\ntime: {end: 2, step: 2^-4}", PARAMETERS[k]));
}

TEST(a_piston_and_a_moving_floor_take_particles_to_known_places)
{
    // The row is packed against the piston. The block lands at t = 0.2, where the impact's friction gives it
    // 0.5 of the floor's speed of 2, and it gains the rest at 2.5 per unit of time.
    Study row = built_in_study("piston-row", NULL), block = built_in_study("conveyor", NULL);
    Trajectory pushed = answer_of("chain", &row), carried = answer_of("contact", &block);
    for (size_t i = 0; i < 4; i++)
        assert_near(last_frame(&pushed)->x[i].e[0], 1.5 - cos(2) + (double)i, 1e-14);
    assert_near(last_frame(&carried)->x[0].e[0], 7 + 0.6 * (0.5 + 2) / 2 + 1.2 * 2, 1e-14);
    trajectory_free(&pushed);
    trajectory_free(&carried);
    study_free(&row);
    study_free(&block);
}

// The images move uniformly, so a pair across the seam is a pair in free space.
TEST(a_pair_across_the_sliding_seam_moves_as_it_does_in_free_space)
{
    static const char *const CASES[][4] = {
        {"ode", "modes", "xpbd",
         "constraints: [{kind: distance, ids: [0, 1], rest: 0.8, compliance: 0.1, damping: 0.5}]"},
        {"ode", "rod", "xpbd", "gravity: [0, 1], constraints: [{kind: distance, ids: [0, 1]}]"},
        {"rod", "ode", "xpbd", "gravity: [0, 1], constraints: [{kind: distance, ids: [0, 1]}]"},
        {"contact", "contact", "xpbd", "radius: 0.25"},
        {"two-body", "two-body", "boids", "rules: cucker-smale, range: 1.5"},
    };
    static const char PAIR[] =
        "model: %s\nparameters: {%s}\ntime: {start: 100.5, end: 102.5, step: 2^-4}\n%s"
        "particles: {list: [{x: 4, y: 5.5, vx: 0.6, vy: 0.8}, {x: %.17g, y: %.17g, vx: %.17g}]}";
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        const double vx = k == 1 || k == 2 ? 1.5 : 0;
        Study across = study_of(PAIR, CASES[k][2], CASES[k][3], "box: {size: [8, 6], shear: 0.5}\n",
                                4.6 - 3 * 100.5, 0.3, vx - 3),
              free = study_of(PAIR, CASES[k][2], CASES[k][3], "", 4.6, 6.3, vx);
        Trajectory a = answer_of(CASES[k][0], &across), b = answer_of(CASES[k][1], &free);
        assert_near(distance_of(&across, &a, &b, false), 0, 1e-9);
        assert_near(k == 3 ? 0 : distance_of(&across, &a, &b, true), 0, 1e-9);
        trajectory_free(&a);
        trajectory_free(&b);
        study_free(&across);
        study_free(&free);
    }
}

TEST(an_oracle_declines_a_boundary_that_it_does_not_know)
{
#define SHEARED "box: {size: [6, 6], shear: 1}\n"
#define WAVE "pbf\nparticles: {scene: lattice, flow: shear, amplitude: 1e-3}\n"
#define FLUID "support: 2.5, compliance: 0.1, viscosity: 1"
#define BALL "xpbd\nbox: {size: [8, 4], periodic: y}\nparticles: {list: [{x: 1, y: 2}]}\n"
// There are only two frames, and this is at rest in both.
#define KNOCK PISTON("lower-x", "2*step(t - 0.3)*step(0.4 - t)")
    static const char *const MISFITS[][3] = {
        {"sliding", "pbd\n" SHEARED "particles: {list: [{x: 1, y: 1}, {x: 3, y: 1.5, fx: -1}]}",
         "the flow alone"},
        {"sliding",
         "pbd\n" SHEARED
         "particles: {list: [{x: 1, y: 1}]}\nparameters: {spheres: [{center: [3, 1], radius: 1}]}",
         "the flow alone"},
        {"sliding",
         "pbd\nbox: {size: [8, 6], tilt: [4]}\nparticles: {list: [{x: 1, y: 1}, {x: 3, y: 1, fx: -6, fy: "
         "6}]}",
         "through the seam"},
        {"sliding",
         "pbd\nparticles: {list: [{x: 0, y: 0, fx: 8}, {x: 0, y: 5}]}\nparameters: {spheres: [{center: [4, "
         "0], radius: 0.1}]}",
         "an obstacle"},
        {"chain", ROW_OF_DISCS "parameters: {moving_walls: [" KNOCK "]}", "lets go"},
        {"chain", ROW_OF_DISCS "parameters: {moving_walls: [" PISTON("lower-x", "7*t") "]}", "crush"},
        {"chain", ROW_OF_DISCS "parameters: {moving_walls: [" PISTON("lower-x", "0.5") "]}",
         "starts in a wall"},
        {"chain", ROW_OF_DISCS "parameters: {moving_walls: [{wall: lower-y, displacement: [0, '2*t']}]}",
         "reaches a wall"},
        {"moreau", ROW_OF_DISCS "parameters: {moving_walls: [" PISTON("lower-x", "sqrt(0.5 - t) - 1") "]}",
         "not finite"},
        {"moreau", ROW_OF_DISCS "parameters: {spheres: [{center: [1, 2.5], radius: 0.5}]}", "overlaps"},
        {"rk4",
         "pbf\nparticles: {list: [{x: 0, y: 0, vx: 8}]}\nparameters: {volume: 1, " FLUID
         ", spheres: [{center: [4, 0], radius: 0.1}]}",
         "an obstacle"},
        {"shear-wave", WAVE SHEARED "parameters: {" FLUID "}", "sliding seam"},
        {"shear-wave",
         WAVE "box: {size: [6, 6]}\nparameters: {" FLUID ", spheres: [{center: [3, 3], radius: 0.1}]}",
         "obstacle"},
        {"modes",
         "xpbd\n" SHEARED "particles: {list: [{x: 1, y: 0.5}, {x: 1, y: 5.5}]}\nparameters: {constraints: "
         "[{kind: distance, ids: [0, 1], compliance: 1}]}",
         "sliding seam"},
        {"ode", BALL "parameters: {moving_walls: [" KNOCK "]}", "no contacts"},
        {"ode",
         "xpbd\n" SHEARED "particles: {list: [{x: 4, y: 0.1}, {x: 1, y: 5.9}]}\nparameters: {radius: 0.2}",
         "no contacts"},
        {"contact", BALL "parameters: {moving_walls: [" PISTON("lower-x", "2*t^3") "]}",
         "constant acceleration"},
        {"contact", BALL "parameters: {gravity: [1, 0], moving_walls: [" KNOCK "]}", "further contact"},
    };
    for (size_t k = 0; k < COUNT_OF(MISFITS); k++) {
        Study study = study_of("model: %s\ntime: {end: 1, step: 2^-5}", MISFITS[k][1]);
        Answer answer;
        Error error = {0};
        consult(MISFITS[k][0], &study.experiment.setup, 1, &answer, &error);
        assert_contains(error.message, MISFITS[k][2]);
        assert_contains(error.message, "does not fit");
        study_free(&study);
    }
}

static Trajectory run_scheme(int scheme, const Tuning *tuning, const Study *study, double step)
{
    const Case setup = case_with_step(&study->experiment.setup, step);
    Trajectory frames = {0};
    Error error;
    assert_ok(SCHEMES[scheme].run(tuning, &(Run){setup, setup.steps / 8, trajectory_sink(&frames), NULL},
                                  &(Effort){.budget = (double)INFINITY}, &error),
              &error);
    return frames;
}

// Two discs at rest in the flow's frame, which only the slide of the images brings together.
#define MET_BY_AN_IMAGE                                                       \
    "model: pbd\nbox: {size: [8, 6], shear: 1}\ntime: {end: 1, step: 2^-6}\n" \
    "particles: {list: [{x: 4, y: 5.8, fx: -2.8}, {x: 1, y: 0.2, fx: 2.8}]}"

TEST(every_rival_converges_on_every_boundary)
{
    Study studies[] = {built_in_study("rolling-pair", NULL),        built_in_study("dish", NULL),
                       built_in_study("piston-row", NULL),          built_in_study("piston-pile", NULL),
                       built_in_study("shear-crowd", "time.end=2"), study_of(MET_BY_AN_IMAGE)};
    for (Study *study = studies; study < studies + COUNT_OF(studies); study++) {
        const Case *setup = &study->experiment.setup;
        Trajectory answer = answer_of("moreau", study),
                   model = run_of(the_reference(), setup, setup->steps / 8);
        for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
            Tuning tunings[MOST_TUNINGS];
            SCHEMES[scheme].tunings(tunings);
            Trajectory coarse = run_scheme(scheme, tunings, study, setup->step),
                       fine = run_scheme(scheme, tunings, study, setup->step / 8);
            // First order gives an eighth. Against a piston some are all but exact, and their errors scatter.
            assert_near(distance_of(study, &fine, &answer, false), 0,
                        fmax(5e-4, distance_of(study, &coarse, &answer, false) / 4));
            if (scheme == SCHEME_PBD) {
                assert_near(distance_of(study, &coarse, &model, false), 0, 1e-11);
                assert_near(distance_of(study, &coarse, &model, true), 0, 1e-9);
            }
            trajectory_free(&coarse);
            trajectory_free(&fine);
        }
        trajectory_free(&answer);
        trajectory_free(&model);
        study_free(study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheared_pair_moves_as_moreaus_scheme_says),
        cmocka_unit_test(a_disc_slides_along_a_sphere_as_moreaus_scheme_says),
        cmocka_unit_test(pistons_push_a_row_as_moreaus_scheme_says),
        cmocka_unit_test(a_piston_and_a_moving_floor_take_particles_to_known_places),
        cmocka_unit_test(a_pair_across_the_sliding_seam_moves_as_it_does_in_free_space),
        cmocka_unit_test(an_oracle_declines_a_boundary_that_it_does_not_know),
        cmocka_unit_test(every_rival_converges_on_every_boundary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
