// The oracles against figures worked out apart from them, and the set-ups that each must decline.
#include "support/cases.h"
#include "support/solvers.h"

// Half a unit in the last of six decimals, on two coordinates.
#define SIX_DECIMALS 7.1e-7

static Status consult(const char *name, const Case *setup, OracleRequest request, Answer *answer,
                      Error *error)
{
    *answer = (Answer){0};
    Frame blank;
    assert_ok(frame_create(&blank, setup->particles.count, error), error);
    for (long k = 0; k <= request.intervals; k++) {
        blank.time = case_duration(setup) * (double)k / (double)request.intervals;
        assert_ok(trajectory_append(&answer->trajectory, &blank, error), error);
    }
    frame_free(&blank);
    const int index = word_index(name, ORACLE_NAMES);
    assert_true(index >= 0);
    return ORACLES[index]->solve(setup, &request, answer, error);
}

static Answer answer_of(const char *name, const Study *study, long intervals, double resolution)
{
    Answer answer;
    Error error;
    assert_ok(
        consult(name, &study->experiment.setup, (OracleRequest){intervals, resolution}, &answer, &error),
        &error);
    return answer;
}

TEST(particles_end_at_their_known_places)
{
    static const struct {
        const char *experiment, *oracle;
        size_t particle;
        Vec end;
        double resolution;
    } KNOWN[] = {
        {"slide", "sliding", 1, {{1.080119, 1}}, 0},
        {"seam-pair", "sliding", 0, {{1.290059, 4.65}}, 0},
        {"seam-pair", "sliding", 1, {{0.209941, 3.65}}, 0},
        {"groove", "sliding", 2, {{1.432175, 0.8, 0}}, 0},
        {"pushed-chain", "chain", 0, {{1.4}}, 0},
        {"pushed-chain", "chain", 4, {{5.4}}, 0},
        {"well-chain", "chain", 0, {{-1.989173}}, 0},
        {"well-chain", "chain", 4, {{2.010827}}, 0},
        {"sunflower", "moreau", 0, {{0.391983, -0.017838}}, 0x1p-10},
        {"taylor-green-8", "rk4", 0, {{1.623275, 0.936169}}, 0x1p-7},
        {"taylor-green-24", "rk4", 0, {{1.382735, 1.007688}}, 0x1p-6},
        {"skid", "ballistic", 0, {{1.5, 0}}, 0},
    };
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        Study study = built_in_study(KNOWN[k].experiment, NULL);
        Answer answer = answer_of(KNOWN[k].oracle, &study, 8, KNOWN[k].resolution);
        const Vec end = last_frame(&answer.trajectory)->x[KNOWN[k].particle];
        // At these cheap resolutions, this also shows that a numerical oracle does not overrate itself.
        assert_true(answer.uncertainty < 1e-4);
        assert_near(box_distance(&study.experiment.setup.box, end, KNOWN[k].end), 0,
                    SIX_DECIMALS + answer.uncertainty);
        trajectory_free(&answer.trajectory);
        study_free(&study);
    }
}

TEST(moreaus_scheme_meets_the_closed_forms_with_unequal_masses_and_radii)
{
    static const char *const CASES[][2] = {
        {"sliding", "{x: 0, y: 0, mass: 3, radius: 0.7, fy: 0.2}, {x: -2, y: 0.5, fx: 2}"},
        {"chain",
         "{x: 0, y: 0, mass: 3, fx: 2}, {x: 1.5, y: 0, radius: 0.7}, {x: 3, y: 0, mass: 0.2, fx: -1}"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Study study = study_of("model: pbd\nparticles: {list: [%s]}\ntime: {end: 2, step: 1}", CASES[k][1]);
        Answer exact = answer_of(CASES[k][0], &study, 1, 0), scheme = answer_of("moreau", &study, 1, 0x1p-11);
        // Extrapolation leaves a few h^2 = 2.4e-7.
        assert_near(largest_gap(&study.experiment.setup.box, last_frame(&exact.trajectory),
                                last_frame(&scheme.trajectory)),
                    0, 2e-6);
        trajectory_free(&exact.trajectory);
        trajectory_free(&scheme.trajectory);
        study_free(&study);
    }
}

TEST(two_boids_end_at_their_known_distance)
{
    Study study = built_in_study("two-boids", "time.end=64");
    Answer answer = answer_of("two-body", &study, 32, 0);
    const Frame *at_2 = &answer.trajectory.frames[1], *end = last_frame(&answer.trajectory);
    assert_near(at_2->x[1].e[0] - at_2->x[0].e[0], 0.58626113, 5e-9); // to the digits given
    assert_near(end->x[1].e[0] - end->x[0].e[0], 0.64897142, 5e-9);
    trajectory_free(&answer.trajectory);
    study_free(&study);
}

TEST(a_shear_wave_decays_at_its_known_rate)
{
    static const struct {
        const char *experiment;
        double gamma_over_viscosity;
    } KNOWN[] = {{"shear-wave-8", 0.12300350884}, {"shear-wave-24", 0.01440727107}};
    const Oracle *oracle = ORACLES[word_index("shear-wave", ORACLE_NAMES)];
    for (size_t k = 0; k < COUNT_OF(KNOWN); k++) {
        Study study = built_in_study(KNOWN[k].experiment, NULL);
        const Case *setup = &study.experiment.setup;
        Answer answer = answer_of("shear-wave", &study, 1, 0);
        const double A = 1e-3, gamma = 4 * KNOWN[k].gamma_over_viscosity;
        assert_near(log(A / oracle->observable(setup, last_frame(&answer.trajectory))) / 2, gamma,
                    4 * 5e-12); // 11 decimals
        // The scheme itself follows the power, but for the wave's own nonlinearity of 7e-9.
        Trajectory run = run_of(the_reference(), setup, 0);
        assert_near(oracle->observable(setup, last_frame(&run)) / A,
                    pow(1 - setup->step * gamma, (double)setup->steps), 1e-8);
        trajectory_free(&run);
        trajectory_free(&answer.trajectory);
        study_free(&study);
    }
}

TEST(a_dropped_ball_hops_until_its_known_time_of_rest)
{
    for (int resting = 0; resting < 2; resting++) {
        // It rests from 2.534210. The last hops are under 1e-9 high, but not 0.
        Study study =
            study_of("model: bounce\nbox: {size: [2, 2], periodic: x}\nparticles: {list: [{x: 1, y: 1}]}\n"
                     "parameters: {gravity: [0, -10], response: exact}\ntime: {end: %s, step: %s}",
                     resting ? "2.534211" : "2.534209", resting ? "2.534211" : "2.534209");
        Answer answer = answer_of("ballistic", &study, 1, 0);
        assert_int_equal(last_frame(&answer.trajectory)->x[0].e[1] < 1e-14,
                         resting); // rounding of a 32-unit fall
        trajectory_free(&answer.trajectory);
        study_free(&study);
    }
}

TEST(each_oracle_declines_what_it_does_not_fit)
{
#define DISCS(list) "pbd\nparticles: {list: [" list "]}\n"
#define FLUID(flow, extra)                         \
    "pbf\nparticles: {scene: lattice, flow: " flow \
    "}\nparameters: {support: 2.5, compliance: 0.1, viscosity: 1" extra "}\n"
#define PAIR(second, rules) \
    "boids\nparticles: {list: [{x: 1, y: 1}, " second "]}\nparameters: {rules: " rules "}\n"
#define PERIODIC "box: {size: [5, 5]}"
#define WALLED "box: {size: [5, 5], periodic: none}"
    static const char *const MISFITS[][3] = {
        {"sliding", DISCS("{x: 0, y: 0}"), "one sphere to meet"},
        {"sliding", DISCS("{x: 0, y: 0}, {x: 2, y: 0}") "parameters: {attraction: 1}", "no attraction"},
        {"sliding", DISCS("{x: 0, y: 0}, {x: 0.5, y: 0}"), "overlap"},
        {"sliding", DISCS("{x: 0, y: 0}, {x: 2, y: 0}, {x: 4, y: 0}"), "two must be fixed"},
        {"sliding", DISCS("{x: 1, y: 1}, {x: 3, y: 1, fx: 3}") PERIODIC, "through the seam"},
        {"sliding", DISCS("{x: 1, y: 1}, {x: 3, y: 1, fx: 2}") WALLED, "reaches a wall"},
        {"chain", DISCS("{x: 0, y: 0}, {x: 2, y: 0.1}"), "one line"},
        {"chain", DISCS("{x: 0, y: 0}, {x: 2, y: 0, fixed: true}"), "must be free"},
        {"chain", DISCS("{x: 2, y: 0}, {x: 0, y: 0}"), "ids must rise"},
        {"chain", DISCS("{x: 0, y: 0}, {x: 2, y: 0, fx: 1}"), "outrun"},
        {"chain", DISCS("{x: 0, y: 0}, {x: 2, y: 0}") PERIODIC, "no seam"},
        {"moreau", DISCS("{x: 0, y: 0}, {x: 0.5, y: 0}"), "overlaps"},
        {"moreau", "pbd\nparticles: {scene: sunflower, count: 401}", "400 particles"},
        {"rk4", FLUID("rest", ", form: textbook, epsilon: 1") PERIODIC, "compliant form"},
        {"rk4", FLUID("rest", ", vorticity: 1") PERIODIC, "vorticity"},
        {"rk4", FLUID("rest", ", gravity: [0, -9]") WALLED, "wall"},
        {"shear-wave", FLUID("taylor-green, amplitude: 1e-3", "") PERIODIC, "shear flow"},
        {"shear-wave", FLUID("shear, amplitude: 1e-3, jitter: 0.1", "") PERIODIC, "full lattice"},
        {"shear-wave", FLUID("shear, amplitude: 1e-3", ", tensile: 1") PERIODIC, "only extra term"},
        {"shear-wave", FLUID("shear, amplitude: 1e-3", "") WALLED, "periodic box"},
        {"shear-wave", FLUID("shear", "") PERIODIC, "must be small"},
        {"two-body", PAIR("{x: 1.5, y: 1}", "reynolds"), "two free Cucker-Smale"},
        {"two-body", PAIR("{x: 1.5, y: 1, vy: 1}", "cucker-smale"), "along the line"},
        {"two-body", PAIR("{x: 1.5, y: 1, vx: 9}", "cucker-smale") PERIODIC, "through the seam"},
        {"ballistic", "bounce\nparticles: {list: [{x: 1, y: 1}]}\n" WALLED, "gravity presses on"},
        {"ballistic",
         "bounce\nparticles: {list: [{x: 1, y: 1, vx: 9}]}\nparameters: {gravity: [0, -1]}\n" WALLED,
         "second boundary"},
    };
    for (size_t k = 0; k < COUNT_OF(MISFITS); k++) {
        Study study = study_of("model: %s\ntime: {end: 1, step: 2^-4}", MISFITS[k][1]);
        Answer answer;
        Error error;
        assert_status(
            consult(MISFITS[k][0], &study.experiment.setup, (OracleRequest){8, 0x1p-5}, &answer, &error),
            STATUS_UNSUPPORTED, &error);
        assert_contains(error.message, MISFITS[k][2]);
        trajectory_free(&answer.trajectory);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_end_at_their_known_places),
        cmocka_unit_test(moreaus_scheme_meets_the_closed_forms_with_unequal_masses_and_radii),
        cmocka_unit_test(two_boids_end_at_their_known_distance),
        cmocka_unit_test(a_shear_wave_decays_at_its_known_rate),
        cmocka_unit_test(a_dropped_ball_hops_until_its_known_time_of_rest),
        cmocka_unit_test(each_oracle_declines_what_it_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
