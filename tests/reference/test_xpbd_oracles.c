// The oracles of xpbd: each closed form against its formula and against the ODE, and the ODE where it is
// hard.
#include "checks/order/oracle_answer.h"
#include "checks/order/run_error.h"
#include "core/random.h"
#include "support/cases.h"
#include "support/solvers.h"

enum { INTERVALS = 16 };

static Status consult(const char *name, const Case *setup, Memo *memo, Error *error)
{
    *memo = (Memo){0};
    return answer_consult(&(Trial){setup, .memo = memo}, word_index(name, ORACLE_NAMES),
                          &(OracleRequest){INTERVALS, 0}, error);
}

static Trajectory answer_of(const char *name, const Case *setup)
{
    Memo memo;
    Error error;
    assert_ok(consult(name, setup, &memo, &error), &error);
    assert_true(memo.answer.uncertainty < 1e-8);
    return memo.answer.trajectory;
}

static void assert_matches_the_ode(const char *name, Study study)
{
    const Case *setup = &study.experiment.setup;
    Trajectory form = answer_of(name, setup), ode = answer_of("ode", setup);
    for (int of_velocity = 0; of_velocity < 2; of_velocity++) {
        Reading apart;
        Error error;
        assert_ok(run_error(&(ErrorMeasure){setup, .of_velocity = of_velocity}, &form, &ode, &apart, &error),
                  &error);
        assert_near(apart.value, 0, 1e-9);
    }
    trajectory_free(&form);
    trajectory_free(&ode);
    study_free(&study);
}

TEST(particles_end_at_their_known_places)
{
    const double damped = sqrt(16 - 0.25), ring = 2 * 4 * sin(M_PI / 8);
    const struct {
        const char *experiment, *oracle;
        size_t particle;
        Vec end;
        double tolerance;
    } KNOWN[] = {
        {"oscillator-bdf2", "modes", 1, {{1 + 0.25 * cos(8)}}, 1e-14},
        {"damped-oscillator",
         "modes",
         1,
         {{1 + 0.25 * exp(-1) * (cos(2 * damped) + sin(2 * damped) / (2 * damped))}},
         1e-14},
        {"ring-wave", "modes", 0, {{0.25 - 0.4 * cos(2 * ring), 0.5}}, 1e-13},
        {"hanging-chain", "modes", 4, {{0, -5}}, 1e-5},
        {"dumbbell", "rod", 1, {{cos(4) / 2, sin(4) / 2}}, 1e-14},
        {"rigid-chain", "ode", 4, {{-0.497329, -3.967288}}, 1e-6},
        {"slope-slides", "contact", 0, {{2 * (5 - 8.66 * 0.25)}}, 1e-14},
        {"slope-sticks", "contact", 0, {{0}}, 0},
        {"inelastic-collision", "contact", 0, {{(-1 + 3 * 1.1) / 4 - 0.25 - 0.75, 0.5}}, 1e-14},
    };
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        Study study = built_in_study(KNOWN[k].experiment, NULL);
        const Case *setup = &study.experiment.setup;
        Trajectory answer = answer_of(KNOWN[k].oracle, setup);
        assert_near(box_distance(&setup->box, last_frame(&answer)->x[KNOWN[k].particle], KNOWN[k].end), 0,
                    KNOWN[k].tolerance);
        trajectory_free(&answer);
        study_free(&study);
    }
}

// Some swing and some go over the top, some start against the rod, and some have no pivot or no gravity.
TEST(random_rods_follow_the_ode)
{
    Random random = {.seed = 1};
    for (int k = 0; k < 24; k++) {
        const Vec x = random_in_cube(&random, 2), v = vec_scale(k % 4 * 2, random_in_cube(&random, 2)),
                  f = vec_scale(k % 3 * 3, random_in_cube(&random, 2));
        assert_matches_the_ode(
            "rod",
            study_of(
                "model: xpbd\ntime: {end: 1, step: 2^-4}\nparticles: {list: [{x: 2, y: 0, vx: 0.3, mass: 3, "
                "fixed: %s}, {x: %g, y: %g, vx: %g, vy: %g, fx: %g, fy: %g}]}\n"
                "parameters: {gravity: [0, -4], constraints: [{kind: distance, ids: [0, 1]}]}",
                k < 12 ? "true" : "false", x.e[0], x.e[1], v.e[0], v.e[1], f.e[0], f.e[1]));
    }
}

// A lone spring of these masses is critically damped at 4.
TEST(modes_follow_the_ode_at_any_damping)
{
    for (int damping = 0; damping <= 6; damping += 2) {
        assert_matches_the_ode(
            "modes",
            study_of("model: xpbd\ntime: {end: 1, step: 2^-4}\n"
                     "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1.2, y: 0, vx: 1}]}\nparameters: "
                     "{constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 0.25, damping: %d}]}",
                     damping));
        assert_matches_the_ode(
            "modes",
            study_of(
                "model: xpbd\ntime: {end: 1, step: 2^-4}\nbox: {size: [4, 4, 4]}\nparticles: {list: ["
                "{x: 1, y: 1, z: 3.5, vz: 1, mass: 2}, {x: 1, y: 1, z: 0.6, fz: 1}, {x: 1, y: 1, z: 1.4, "
                "mass: 0.3}]}\nparameters: {gravity: [0, 0, -2], constraints: [{kind: distance, ids: "
                "[1, 0], rest: 1, compliance: 0.25, damping: %d}, {kind: distance, ids: [1, 2], "
                "compliance: 0.125, damping: %d}]}",
                damping, 2 * damping));
    }
}

#define SQUARE(last)                                                                                         \
    "model: xpbd\ntime: {end: 1, step: 2^-4}\nparticles: {list: [{x: 0, y: 0, vx: 1, mass: 2}, {x: 1, y: "   \
    "0, vy: 3}, "                                                                                            \
    "{x: 1, y: 1}, {x: 0, y: 1, vx: -2, mass: 0.5}]}\nparameters: {constraints: [{kind: distance, ids: [0, " \
    "1]}, "                                                                                                  \
    "{kind: distance, ids: [1, 2]}, {kind: distance, ids: [2, 3]}, {kind: distance, ids: [3, 0]}, " last     \
    "]}"

TEST(one_rigid_body_moves_alike_however_it_is_braced)
{
    static const char *const BRACED[] = {
        SQUARE("{kind: distance, ids: [0, 2]}"),
        SQUARE("{kind: bend, ids: [0, 1, 2]}"),
        SQUARE("{kind: distance, ids: [0, 2]}, {kind: distance, ids: [1, 3]}, {kind: distance, ids: [3, 1]}, "
               "{kind: volume, ids: [0, 1, 2]}, {kind: bend, ids: [1, 2, 3]}"),
    };
    for (size_t k = 0; k < COUNT_OF(BRACED); k++) {
        Study study = study_of("%s", BRACED[k]);
        Trajectory answer = answer_of("ode", &study.experiment.setup);
        // The momentum is (1, 3), the mass 4.5. About the origin, the angular momentum is 4 and the moment of
        // inertia 3.5.
        const Vec center = vec(4.0 / 9, 1.0 / 3, 0), arm = vec_sub(vec(1, 1, 0), center);
        const double angle = (4 - (4.0 / 9 * 3 - 1.0 / 3)) / (3.5 - 4.5 * vec_dot(center, center));
        const Vec turned = vec(arm.e[0] * cos(angle) - arm.e[1] * sin(angle),
                               arm.e[0] * sin(angle) + arm.e[1] * cos(angle), 0);
        assert_near(vec_norm(vec_sub(last_frame(&answer)->x[2],
                                     vec_add(vec_step(center, 1 / 4.5, vec(1, 3, 0)), turned))),
                    0, 1e-9);
        trajectory_free(&answer);
        study_free(&study);
    }
}

// The third crank is redundant only while the constraints hold. The bar then swings as one pendulum.
TEST(a_bar_on_three_cranks_swings_as_a_pendulum)
{
    Study pendulum = built_in_study("rigid-pendulum", NULL);
    Study bar = study_of(
        "model: xpbd\ntime: {end: 2, step: 2^-4}\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 1, y: "
        "0}, "
        "{x: 1, y: 3, fixed: true}, {x: 2, y: 3}, {x: 4, y: 1, fixed: true}, {x: 5, y: 1, mass: 2}]}\n"
        "parameters: {gravity: [0, -10], constraints: [{kind: distance, ids: [0, 1]}, {kind: distance, ids: "
        "[2, 3]}, "
        "{kind: distance, ids: [4, 5]}, {kind: distance, ids: [1, 3]}, {kind: distance, ids: [3, 5]}, "
        "{kind: distance, ids: [5, 1]}]}");
    Trajectory one = answer_of("rod", &pendulum.experiment.setup),
               three = answer_of("ode", &bar.experiment.setup);
    assert_near(largest_gap(&bar.experiment.setup.box, last_frame(&one), last_frame(&three)), 0, 1e-8);
    trajectory_free(&one);
    trajectory_free(&three);
    study_free(&pendulum);
    study_free(&bar);
}

#define TIME "model: xpbd\ntime: {end: 1, step: 2^-6}\n"
#define PAIR TIME "particles: {list: [{x: 0, y: 0, z: 0, fixed: true}, {x: 1, y: 0, z: 0, vz: 1}]}\n"
#define ROD "constraints: [{kind: distance, ids: [0, 1]"

TEST(an_oracle_declines_what_it_does_not_know)
{
    static const char *const DECLINED[][3] = {
        {"ode", PAIR "parameters: {" ROD ", rest: 0.9}]}", "misses a rigid constraint by 0.1"},
        {"ode", PAIR "parameters: {" ROD ", rest: 0.9, compliance: 1e-14}]}", "too large or too stiff"},
        {"ode", PAIR "parameters: {radius: 0.3, " ROD ", rest: 0.2, compliance: 0.1}]}", "no contacts"},
        {"ode", TIME "particles: {scene: chain, count: 400}", "too large or too stiff"},
        {"ode",
         TIME "particles: {list: [{x: 0, y: 0, fixed: true}, {x: 1, y: 0}, {x: 2, y: 0, fixed: true}]}\n"
              "parameters: {gravity: [0, -1], " ROD "}, {kind: distance, ids: [1, 2]}]}",
         "singular"},
        {"modes", PAIR "parameters: {" ROD ", compliance: 1}]}", "along one line"},
        {"modes", PAIR "parameters: {" ROD "}]}", "compliant distances"},
        {"rod", PAIR "parameters: {gravity: [0, -1, 0], " ROD "}]}", "one plane"},
        {"rod", PAIR "parameters: {" ROD ", compliance: 1}]}", "rigid rod"},
        {"contact", PAIR "parameters: {radius: 0.2}", "head on"},
        {"contact",
         TIME "box: {size: [4, 4, 4], periodic: xz}\nparticles: {list: [{x: 1, y: 0, z: 1, vz: 1}]}\n"
              "parameters: {gravity: [1, -4, 0], friction: 0.1}",
         "along a curve"},
        {"contact",
         TIME "box: {size: [2, 2], periodic: none}\nparticles: {list: [{x: 1, y: 0, vx: 3}]}\n"
              "parameters: {gravity: [0, -4]}",
         "further contact"},
    };
    for (size_t k = 0; k < COUNT_OF(DECLINED); k++) {
        Study study = study_of("%s", DECLINED[k][1]);
        Memo memo;
        Error error;
        assert_status(consult(DECLINED[k][0], &study.experiment.setup, &memo, &error), STATUS_UNSUPPORTED,
                      &error);
        assert_contains(error.message, DECLINED[k][2]);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_end_at_their_known_places),
        cmocka_unit_test(random_rods_follow_the_ode),
        cmocka_unit_test(modes_follow_the_ode_at_any_damping),
        cmocka_unit_test(one_rigid_body_moves_alike_however_it_is_braced),
        cmocka_unit_test(a_bar_on_three_cranks_swings_as_a_pendulum),
        cmocka_unit_test(an_oracle_declines_what_it_does_not_know),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
