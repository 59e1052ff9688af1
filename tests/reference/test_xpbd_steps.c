// Steps of xpbd on both backends: small cases whose results follow by hand from the manual, and bad input.
#include "support/cases.h"
#include "support/solvers.h"

typedef struct {
    const char *what, *box, *particles, *parameters;
    int steps;       // of length 1
    double at[4][2]; // where each particle ends
} SmallCase;

static void assert_ends(const SmallCase *cases, size_t count)
{
    for (const SmallCase *c = cases; c < cases + count; c++) {
        Study study = study_of("model: xpbd\nbox: %s\nparticles: {list: [%s]}\nparameters: {%s}\n"
                               "time: {end: %d, step: 1}\nchecks: []",
                               c->box, c->particles, c->parameters, c->steps);
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory run = run_of(backend(b), &study.experiment.setup, 0);
            for (size_t i = 0; i < last_frame(&run)->count; i++) {
                const Vec x = last_frame(&run)->x[i];
                if (!(vec_norm(vec_sub(x, vec(c->at[i][0], c->at[i][1], 0))) < 64 * backend(b)->roundoff))
                    fail_msg("%s: on %s, particle %zu ends at (%.9g, %.9g)", c->what, backend(b)->name, i,
                             x.e[0], x.e[1]);
            }
            trajectory_free(&run);
        }
        study_free(&study);
    }
}

#define ROD(i, j) "{kind: distance, ids: [" #i ", " #j "], rest: 1}"
#define ROW "{x: 0, y: 0}, {x: 2, y: 0}, {x: 4, y: 0}, {x: 6, y: 0}"
#define THREE_RODS "constraints: [" ROD(0, 1) ", " ROD(1, 2) ", " ROD(2, 3) "]"

TEST(each_sweep_takes_the_constraints_in_its_own_order)
{
    static const SmallCase CASES[] = {
        // The rods are 1, 3/2 and 7/4 too long when their turn comes.
        {"listed", "none", ROW, THREE_RODS, 1, {{0.5}, {2.25}, {4.125}, {5.125}}},
        // The outer rods have color 0, and leave the middle one 2 too long.
        {"colored", "none", ROW, "sweep: colored, " THREE_RODS, 1, {{0.5}, {2.5}, {3.5}, {5.5}}},
        // The second rod shares the fixed particle with the first, so the third goes before it.
        {"a fixed particle takes up a color",
         "none",
         "{x: 0, y: 0}, {x: 2, y: 0, fixed: true}, {x: 4, y: 0}, {x: 6, y: 0}",
         "sweep: colored, " THREE_RODS,
         1,
         {{1}, {2}, {3}, {5.5}}},
        // Each rod moves its ends by a quarter, which cancels on the inner particles.
        {"jacobi", "none", ROW, "sweep: jacobi, " THREE_RODS, 1, {{0.25}, {2}, {4}, {5.75}}},
    };
    assert_ends(CASES, COUNT_OF(CASES));
}

#define PINNED(more) "{x: 0, y: 0, fixed: true}, {x: 2, y: 0" more "}"
#define SPRING(more) "constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 1" more "}]"

TEST(a_projection_has_the_stiffness_and_the_damping_that_were_asked_for)
{
    static const SmallCase CASES[] = {
        // Backward Euler: d = -(1 + d).
        {"compliant", "none", PINNED(""), SPRING(""), 1, {{0}, {1.5}}},
        {"more iterations", "none", PINNED(""), "iterations: 5, " SPRING(""), 1, {{0}, {1.5}}},
        {"a Jacobi sweep", "none", PINNED(""), "sweep: jacobi, " SPRING(""), 1, {{0}, {2 - 1.0 / 3}}},
        {"Jacobi sweeps", "none", PINNED(""), "sweep: jacobi, iterations: 40, " SPRING(""), 1, {{0}, {1.5}}},
        // d - 2 = -(1 + d) - 2 d.
        {"damped", "none", PINNED(", vx: 2"), SPRING(", damping: 2"), 1, {{0}, {2.25}}},
        {"a common motion is not damped",
         "none",
         "{x: 0, y: 0, vx: 2}, {x: 1, y: 0, vx: 2}",
         SPRING(", damping: 2"),
         1,
         {{2}, {3}}},
        {"classic",
         "none",
         PINNED(""),
         "form: classic, stiffness: 0.5, iterations: 2, " SPRING(""),
         1,
         {{0}, {1.25}}},
        // After x = 1.5 and v = -1/2: b = 4/3, u = -2/3, tau = 2/3, and d = -4/9 - 4/9 (1/3 + d).
        {"bdf2", "none", PINNED(""), "integrator: bdf2, " SPRING(""), 2, {{0}, {4.0 / 3 - 16.0 / 39}}},
        {"unequal masses across a seam",
         "{size: [8, 8]}",
         "{x: 7.5, y: 1, mass: 3}, {x: 2.5, y: 1}",
         "constraints: [" ROD(0, 1) "]",
         1,
         {{0, 1}, {1, 1}}},
        // Only the tip is free, and the gradient there is (0, 1).
        {"an area",
         "none",
         "{x: 0, y: 0, fixed: true}, {x: 2, y: 0, fixed: true}, {x: 1, y: -1}",
         "constraints: [{kind: volume, ids: [0, 1, 2], rest: 2}]",
         1,
         {{0}, {2}, {1, 2}}},
        // The joint is straight, and the gradient at its tip is (0, 1/2).
        {"a joint",
         "none",
         "{x: 0, y: 0, fixed: true}, {x: 1, y: 0, fixed: true}, {x: 3, y: 0}",
         "constraints: [{kind: bend, ids: [0, 1, 2], rest: 0.25}]",
         1,
         {{0}, {1}, {3, 0.5}}},
    };
    assert_ends(CASES, COUNT_OF(CASES));
}

#define WALLS "{size: [8, 8], periodic: none}"

TEST(contacts_push_and_rub)
{
    static const SmallCase CASES[] = {
        // They meet in the first step, and both go on at 1/4.
        {"a collision", "none", "{x: 0, y: 0, vx: 1}, {x: 2, y: 0, mass: 3}", "radius: 1", 2, {{0.5}, {2.5}}},
        // The overlaps are 1/2 and 1/4, so their shares are 4/5 and 1/2.
        {"a crowd",
         "none",
         "{x: 0, y: 0, vx: 0.5}, {x: 2, y: 0}, {x: 4, y: 0, vx: -0.25}",
         "radius: 1",
         1,
         {{0.3}, {2.1375}, {3.8125}}},
        {"a tie", "none", "{x: 0, y: 0, vx: 1}, {x: 2, y: 0, vx: -1}", "radius: 0.5", 1, {{0.5}, {1.5}}},
        // The overlap is 1/2, so friction takes back 1/4 of the slip of 1.
        {"a pair slips",
         "none",
         "{x: 0, y: -1, vx: 0.5, vy: 2}, {x: 2, y: 0, vy: 1}",
         "radius: 1, friction: 0.5",
         1,
         {{0.25, 0.875}, {2.25, 1.125}}},
        {"a pair sticks",
         "none",
         "{x: 0, y: -1, vx: 0.5, vy: 2}, {x: 2, y: 0, vy: 1}",
         "radius: 1, friction: 3",
         1,
         {{0.25, 0.5}, {2.25, 1.5}}},
        {"on a floor",
         WALLS,
         "{x: 2, y: 0.5, vx: 1}, {x: 6, y: 0.5, vx: 0.25}",
         "radius: 0.5, friction: 0.5, gravity: [0, -1]",
         1,
         {{2.5, 0.5}, {6, 0.5}}},
        // The wall of x comes first, and its friction leaves the floor an overlap of 1/2.
        {"in a corner", WALLS, "{x: 1, y: 1, vx: -2, vy: -2}", "friction: 0.5", 1, {{0.25, 0}}},
        {"on a circle",
         "none",
         "{x: 3, y: 4, vx: -2.4, vy: -3.2}",
         "radius: 0.5, spheres: [{center: [0, 0], radius: 2}]",
         1,
         {{1.5, 2}}},
    };
    assert_ends(CASES, COUNT_OF(CASES));
}

// The pair goes round the box in each step, which wrapped positions do not show. The fixed one ignores its
// velocity.
TEST(the_reference_resumes_bdf2_from_a_frame_and_its_past)
{
    Study study = study_of("model: xpbd\nbox: {size: [8, 8]}\ntime: {end: 6, step: 1}\nchecks: []\n"
                           "particles: {list: [{x: 1, y: 1, vx: 19}, {x: 3, y: 1.5, vx: 19.5}, {x: 5, y: 5, "
                           "vy: 19, fixed: true}]}\n"
                           "parameters: {integrator: bdf2, " SPRING("") "}");
    const Case *setup = &study.experiment.setup;
    Trajectory whole = run_of(the_reference(), setup, 1);
    for (long step = 1; step < setup->steps; step++) {
        Case resumed = case_from_frame(setup, &whole.frames[step], setup->steps - step);
        resumed.past = whole.frames[step].past;
        Trajectory rest = run_of(the_reference(), &resumed, 0);
        assert_near(largest_gap(&setup->box, last_frame(&whole), last_frame(&rest)), 0, 1e-13);
        trajectory_free(&rest);
    }
    trajectory_free(&whole);
    study_free(&study);
}

// The check allows far more, since a solver may take v from rounded positions.
TEST(both_backends_keep_momentum_to_the_rounding_of_sums_at_a_short_step)
{
    for (int b = 0; b < BACKEND_COUNT; b++) {
        const Result result = verdict_on(
            "model: xpbd\ntime: {end: 1/16, step: 2^-12}\n"
            "particles: {scene: chain, count: 6, pinned: [], speed: 1, compliance: 0.001, end_mass: 5}\n",
            "momentum", backend(b));
        assert_judged(result, VERDICT_PASS, "");
        assert_true(result_metric(&result, "value") < 16 * backend(b)->roundoff);
    }
}

#define SECOND(constraint) "parameters:\n  constraints:\n    - " ROD(0, 1) "\n    - " constraint "\n"

TEST(bad_input_names_the_line_and_the_cause)
{
    static const char *const FAULTS[][3] = {
        {SECOND("{kind: distance, ids: [0, 7]}"), ":7:", "constraint 2: no particle has the id 7"},
        {SECOND("{kind: distance, ids: [1, 1]}"), ":7:", "names particle 1 twice"},
        {SECOND("{kind: bend, ids: [0, 1]}"), ":7:", "a bend in 2D has 3 ids, not 2"},
        {SECOND("{kind: volume, ids: [0, 1, 2, 3]}"), ":7:", "a volume in 2D has 3 ids, not 4"},
        {SECOND("{kind: bend, ids: [0, 2, 3]}"), ":7:", "form no angle at the start"},
        {SECOND("{kind: distance, ids: [0, 1], rest: -1}"), ":7:", "'rest' must be 0 or more"},
        {SECOND("{kind: distance, ids: [0, 1], compliance: -1}"), ":7:", "compliance"},
        {SECOND("{kind: distance, ids: [0, 1], damping: -1}"), ":7:", "damping"},
        {SECOND("{kind: spring, ids: [0, 1]}"), ":7:", "distance"},
        {SECOND("{kind: distance}"), ":7:", "ids"},
        {SECOND("{kind: distance, ids: [0, 1], rest: 4}") "box: {size: [8, 8]}\n",
         ":7:", "under half the periodic box"},
        {"parameters:\n  radius: 0.1\n  integrator: bdf2\n", ":6:", "bdf2 would rebound"},
        {"box: " WALLS "\nparameters:\n  integrator: bdf2\n", ":6:", "bdf2 would rebound"},
        {"box: {size: [8, 8]}\nparameters:\n  radius: 2.5\n", ":6:", "more than half the periodic box"},
        {"parameters:\n  stiffness: 1.5\n", ":5:", "stiffness"},
        {"parameters:\n  friction: -0.1\n", ":5:", "friction"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        char text[512];
        FORMAT(text,
               "model: xpbd\ntime: {end: 1, step: 1}\n"
               "particles: {list: [{x: 1, y: 1}, {x: 2, y: 1}, {x: 2, y: 2}, {x: 2, y: 2}]}\n%s",
               FAULTS[k][0]);
        Study study;
        Error error;
        const Status status = study_load(&study, "a.yaml", text, &(Overrides){0}, &error);
        study_free(&study);
        assert_status(status, STATUS_BAD_INPUT, &error);
        assert_contains(error.message, FAULTS[k][1]);
        assert_contains(error.message, FAULTS[k][2]);
    }
}

TEST(an_overlap_at_the_start_gets_a_warning_and_a_touch_does_not)
{
    for (int overlaps = 0; overlaps < 2; overlaps++) {
        Study study = study_of("model: xpbd\ntime: {end: 1, step: 1/8}\nparameters: {radius: 0.5}\n"
                               "particles: {list: [{x: 0, y: 0}, {x: %g, y: 0}]}\n",
                               overlaps ? 0.75 : 1);
        if (overlaps)
            assert_contains(study.experiment.warnings.lines,
                            "an overlap of 0.25, which the first step turns into a speed of up to 2");
        else
            assert_string_equal(study.experiment.warnings.lines, "");
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sweep_takes_the_constraints_in_its_own_order),
        cmocka_unit_test(a_projection_has_the_stiffness_and_the_damping_that_were_asked_for),
        cmocka_unit_test(contacts_push_and_rub),
        cmocka_unit_test(the_reference_resumes_bdf2_from_a_frame_and_its_past),
        cmocka_unit_test(both_backends_keep_momentum_to_the_rounding_of_sums_at_a_short_step),
        cmocka_unit_test(bad_input_names_the_line_and_the_cause),
        cmocka_unit_test(an_overlap_at_the_start_gets_a_warning_and_a_touch_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
