// The laws that xpbd declares hold, on the reference and on a float solver, and they catch planted faults.
#include "core/random.h"
#include "models/xpbd.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/stored_xpbd.h"
#include "support/ties.h"

#include <string.h>

static const char *one_of(Random *random, const char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    return words[random_bits(random) % count];
}
#define ONE_OF(...) one_of(random, (const char *[]){__VA_ARGS__, NULL})

static void append_obstacles(Text *text, Random *random, const char *periodic, const char *z)
{
    const bool along_x = strchr(periodic, 'x') != NULL;
    if (strcmp(periodic, "all") != 0 && random_bits(random) % 3 == 0)
        text_printf(text, ", planes: [{point: [3, 0.4%s], normal: [%s, 1%s]}]", z,
                    along_x ? "0" : ONE_OF("0", "0.6", "-3"), z);
    if (random_bits(random) % 3 == 0)
        text_printf(text, ", spheres: [{center: [3, %s%s], %s}]", ONE_OF("3", "1"), *z ? ", 3" : "",
                    ONE_OF("radius: 0.7", "radius: 1.5", "radius: 2.9, hollow: true"));
}

static Study random_study(Random *random)
{
    const bool is_3d = random_bits(random) % 2, is_bdf2 = random_bits(random) % 5 == 0,
               is_free = random_bits(random) % 4 == 0;
    const char *periodic = is_bdf2 ? "all" : ONE_OF("all", "x", "none"), *z = is_3d ? ", 0" : "";
    const char *size = is_3d ? "[6.3, 5.9, 6.1]" : "[6.3, 5.9]";
    Text text = {0};
    text_printf(&text, "model: xpbd\ndimension: %d\ntime: {end: 1/2, step: 2^-4}\nskip_unsuited: true\n",
                2 + is_3d);
    if (!is_free)
        text_printf(&text, "box: {size: %s, periodic: %s}\n", size, periodic);
    text_printf(&text,
                "particles: {scene: scatter, count: %d, group: 3, seed: %d, jitter: 0.1, margin: %s, speed: "
                "%s, mass_ratio: %s, fixed: %s%s%s}\n",
                is_3d ? 14 : 8, (int)(random_bits(random) % 100000), ONE_OF("0", "0.3", "1.4"),
                ONE_OF("1", "4"), ONE_OF("3", "1000"), ONE_OF("0", "0", "0.2"), is_free ? ", size: " : "",
                is_free ? size : "");
    text_printf(&text, "parameters: {sweep: %s, relaxation: 0.15, form: %s, iterations: %s, gravity: [%s%s]",
                ONE_OF("listed", "colored", "jacobi"), ONE_OF("compliant", "compliant", "classic"),
                ONE_OF("1", "2", "7"), ONE_OF("0, 0", "-3, -9"), z);
    if (is_bdf2) {
        text_printf(&text, ", integrator: bdf2");
    } else {
        text_printf(&text, ", radius: %s, friction: %s", ONE_OF("0", "0.4"), ONE_OF("0", "0.7"));
        append_obstacles(&text, random, is_free ? "none" : periodic, z);
    }
    text_printf(&text, "}\nchecks: [agreement, {momentum: {seam: false}}, {translation: {seam: false}}, "
                       "{tiling: {seam: false}}, mirror, rotation, drift, "
                       "relabeling, containment, locality, continuity, restart, repeat]\n");
    Study study = study_of("%s", text_string(&text));
    text_free(&text);
    if (random_bits(random) % 4)
        tie_at_random(&study.experiment.setup, 8, random_bits(random));
    return study;
}

TEST(the_laws_that_a_random_case_declares_hold)
{
    enum { CASES = 60, FIRST_SEED = 2950 }; // among them is a bdf2 run that flies apart
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT), own = stored;
    own.solver.claim = (Claim){.own_scheme = true, .order = 1};
    Solver *solvers[] = {the_reference(), &stored.solver, &own.solver};
    int passes[MOST_CHECKS] = {0};
    size_t count = 0;
    for (int seed = 0; seed < CASES; seed++) {
        Study study = random_study(&(Random){.seed = (uint64_t)seed + FIRST_SEED});
        count = study.check_count;
        for (size_t k = 0; k < count * COUNT_OF(solvers); k++) {
            const Result result = verdict_of(&study, study.checks[k % count].check->name, solvers[k / count]);
            if (result.verdict == VERDICT_FAIL || result.verdict == VERDICT_ERROR)
                fail_msg("case %d, %s on solver %zu: %s", seed, result.check, k / count, result.reason);
            passes[k % count] += result.verdict == VERDICT_PASS;
        }
        study_free(&study);
    }
    for (size_t k = 0; k < count; k++)
        assert_true(passes[k] > 0);
}

static Result verdict_with(XpbdFault fault, bool is_own_scheme, const char *experiment, size_t point,
                           const char *check)
{
    StoredXpbd solver = stored_xpbd(fault);
    solver.solver.claim =
        (Claim){.own_scheme = is_own_scheme, .order = 1, .lists_laws = true, .laws = ALL_LAWS};
    Study study = built_in_study(experiment, NULL);
    const Result result =
        verdict_of(study.member_count > 0 ? &study.members[point] : &study, check, &solver.solver);
    study_free(&study);
    return result;
}

TEST(a_fault_that_breaks_a_law_is_caught_without_the_reference)
{
    static const struct {
        XpbdFault fault;
        const char *experiment, *check;
    } FAULTS[] = {
        {XPBD_IGNORES_SEAM, "xpbd-ring", "translation"},
        {XPBD_IGNORES_SEAM, "xpbd-ring", "tiling"},
        {XPBD_IGNORES_SEAM, "xpbd-seams-3d", "continuity"},
        {XPBD_DAMPS_ABSOLUTE_MOTION, "xpbd-seams-2d", "symmetry"},
        {XPBD_RUBS_ABSOLUTE_MOTION, "xpbd-graze", "drift"},
        {XPBD_RUBS_ABSOLUTE_MOTION, "xpbd-grains-2d", "momentum"},
        {XPBD_RUBS_AXIS_BY_AXIS, "xpbd-graze", "rotation"},
        {XPBD_WRONG_HINGE, "xpbd-seams-3d", "momentum"},
        {XPBD_UNSIGNED_BEND, "xpbd-seams-2d", "symmetry"},
        {XPBD_KEEPS_MULTIPLIERS, "xpbd-rods", "restart"},
        {XPBD_WALL_IGNORES_RADIUS, "xpbd-options-2d", "containment"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        assert_judged(verdict_with(NO_XPBD_FAULT, true, FAULTS[k].experiment, 0, FAULTS[k].check),
                      VERDICT_PASS, "");
        assert_judged(verdict_with(FAULTS[k].fault, true, FAULTS[k].experiment, 0, FAULTS[k].check),
                      VERDICT_FAIL, "");
    }
}

TEST(agreement_judges_the_steps_of_bdf2_with_their_past)
{
    assert_judged(verdict_with(NO_XPBD_FAULT, false, "xpbd-seams-2d", 1, "agreement"), VERDICT_PASS,
                  "0 of 56");
    assert_judged(verdict_with(XPBD_BDF2_WITH_OLD_VELOCITY, false, "xpbd-seams-2d", 1, "agreement"),
                  VERDICT_FAIL, "at step 2");
}

// `which` counts the numbers below.
static void misread_a_number(Case *setup, double which)
{
    XpbdParameters *p = setup->parameters;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        Constraint *c = &setup->constraints.items[k];
        double *numbers[] = {&p->friction,   &p->relaxation, &setup->particles.mass[1],
                             &c->compliance, &c->damping,    &c->rest};
        if (which >= 3 || k == 0)
            *numbers[(int)which] *= 1.01;
    }
}

TEST(agreement_in_float_sees_a_number_that_is_off_by_a_hundredth)
{
    Study study = built_in_study("xpbd-options-3d", NULL);
    for (int which = 0; which < 6; which++) {
        Fake fake = fake_misreading(ROUNDOFF_SINGLE, misread_a_number, which);
        assert_judged(verdict_of(&study.members[2], "agreement", &fake.solver), VERDICT_FAIL, "one-step");
    }
    Fake honest = fake_solver(ROUNDOFF_SINGLE);
    assert_judged(verdict_of(&study.members[2], "agreement", &honest.solver), VERDICT_PASS, "");
    study_free(&study);
}

// In each, rounding within the step decides whether some particles are at one place, or which way is shorter.
TEST(steps_that_hang_on_a_rounding_raise_no_alarm)
{
    static const char *const CASES[] = {
        // A rod of length 0 joins two grains, and what is left between them sets the contact's normal.
        "box: {size: [7.75, 5], origin: [-173.5, 169]}\n"
        "particles: {list: [{x: -167.375, y: 172.25, vx: -16, vy: -8}, {x: -167.375, y: 172.25, vy: -16, "
        "mass: 0.7384130729697497}]}\n"
        "parameters: {iterations: 3, radius: 0.375, friction: 0.74, constraints: [{kind: distance, ids: [0, "
        "1]}]}\n",
        // A corner gathers all of a triangle, whose multiplier then stays or not.
        "box: {size: [5.11328125, 3.5986328125], origin: [0.2900390625, 0.0966796875], periodic: none}\n"
        "particles: {list: [{x: 5.1858, y: 3.455, vx: 37.9, vy: 3.7}, {x: 1.3022, y: 3.6953125, vx: -73.6, "
        "vy: 5.2},"
        " {x: 1.2861, y: 3.5795, vx: -70.9, vy: 6.4}, {x: 1.548, y: 3.6648, vx: -71.6, vy: 9.7}, {x: 1.2783, "
        "y: 3.6953125, vx: -79.6, vy: 8.8}]}\n"
        "parameters: {iterations: 3, constraints: [{kind: volume, ids: [2, 1, 3], rest: -0.0148, compliance: "
        "0.0013, damping: 21},"
        " {kind: volume, ids: [3, 4, 0], rest: 0.0166, compliance: 0.0019, damping: 12}]}\n",
        // A joint is folded by exactly half a turn, and may open to either side.
        "particles: {list: [{x: 1, y: 1}, {x: 2, y: 1.5}, {x: 1, y: 1}]}\n"
        "parameters: {constraints: [{kind: bend, ids: [0, 1, 2], rest: 0, compliance: 0.1}]}\n",
        // The ends of a rod come to be exactly half the box apart.
        "box: {size: [4, 4]}\nparticles: {list: [{x: 1, y: 1, vx: -8}, {x: 2.5, y: 1.25, vx: 8}]}\n"
        "parameters: {constraints: [{kind: distance, ids: [0, 1]}]}\n",
    };
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT);
    for (size_t k = 0; k < 2 * COUNT_OF(CASES); k++) {
        Study study =
            study_of("model: xpbd\ntime: {end: 2^-5, step: 2^-5}\nchecks: [agreement]\n%s", CASES[k / 2]);
        const Result result = verdict_of(&study, "agreement", k % 2 ? the_device() : &stored.solver);
        if (result.verdict != VERDICT_PASS)
            assert_judged(result, VERDICT_SKIP, "rounding decides");
        study_free(&study);
    }
}

#define DUMBBELL(speed, more)                                                                 \
    "model: xpbd\nbox: {size: [8, 8]}\ntime: {end: 1, step: 2^-3}\n"                          \
    "particles: {list: [{x: 6, y: 4, vx: 3}, {x: 7, y: 4, vx: 3, vy: " speed ", mass: 2}]}\n" \
    "parameters: {constraints: [{kind: distance, ids: [0, 1]}]" more "}\n"

TEST(a_body_that_flies_as_one_is_no_evidence)
{
    StoredXpbd idle = stored_xpbd(XPBD_IGNORES_CONSTRAINTS);
    for (const char *const *check = (const char *[]){"agreement", "momentum", "symmetry", "restart", NULL};
         *check; check++) {
        assert_judged(verdict_on(DUMBBELL("0", ""), *check, &idle.solver), VERDICT_SKIP, "no particle");
        assert_judged(verdict_on(DUMBBELL("1", ""), *check, &idle.solver), VERDICT_FAIL, "one-step");
    }
}

TEST(a_bdf2_run_whose_frames_hide_its_periods_is_not_judged)
{
    StoredXpbd stored = stored_xpbd(NO_XPBD_FAULT);
    assert_judged(
        verdict_on(DUMBBELL("0", ", integrator: bdf2, gravity: [0, 2000]"), "agreement", &stored.solver),
        VERDICT_SKIP, "do not tell how far");
}

#define GRAIN(parameters)                                                                         \
    "model: xpbd\ntime: {end: 1, step: 2^-3}\nparticles: {list: [{x: 0, y: 1, vx: 4, vy: -3}]}\n" \
    "parameters: {radius: 0.25, gravity: [0, -10], " parameters "}\n"
#define FLOOR "{point: [0, 0], normal: [0, 1]}"

// Each case with an excused touch really leaves the grain within a boundary, and its neighbor has none.
TEST(containment_is_excused_only_where_a_correct_step_can_break_it)
{
    static const char *const CASES[][2] = {
        {GRAIN("planes: [" FLOOR ", {point: [2, 0], normal: [-1, -1]}]"),
         GRAIN("planes: [" FLOOR ", {point: [2, 0], normal: [-1, 1]}]")},
        {GRAIN("friction: 1, spheres: [{center: [0, 1], radius: 1, hollow: true}]"),
         GRAIN("spheres: [{center: [0, 1], radius: 1, hollow: true}]")},
        {GRAIN("planes: [" FLOOR "], spheres: [{center: [2, 1], radius: 1}]"),
         GRAIN("planes: [" FLOOR "], spheres: [{center: [2, 2], radius: 1}]")},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        const Result excused = verdict_on(CASES[k][0], "containment", the_reference()),
                     whole = verdict_on(CASES[k][1], "containment", the_reference());
        assert_judged(excused, VERDICT_PASS, "are not judged");
        assert_judged(whole, VERDICT_PASS, "");
        assert_null(strstr(whole.reason, "are not judged"));
        Study study = study_of("%s", CASES[k][0]);
        const Case *setup = &study.experiment.setup;
        Trajectory run = run_of(the_reference(), setup, 1);
        Boundaries all;
        boundaries_list(&all, &setup->box, &((const XpbdParameters *)setup->parameters)->obstacles);
        double clearance = 1;
        size_t nearest;
        for (size_t step = 0; step < run.count; step++)
            clearance = fmin(clearance, boundaries_clearance(&all, run.frames[step].x[0], &nearest));
        assert_true(clearance < 0.249);
        trajectory_free(&run);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_laws_that_a_random_case_declares_hold),
        cmocka_unit_test(a_fault_that_breaks_a_law_is_caught_without_the_reference),
        cmocka_unit_test(agreement_judges_the_steps_of_bdf2_with_their_past),
        cmocka_unit_test(agreement_in_float_sees_a_number_that_is_off_by_a_hundredth),
        cmocka_unit_test(steps_that_hang_on_a_rounding_raise_no_alarm),
        cmocka_unit_test(a_body_that_flies_as_one_is_no_evidence),
        cmocka_unit_test(a_bdf2_run_whose_frames_hide_its_periods_is_not_judged),
        cmocka_unit_test(containment_is_excused_only_where_a_correct_step_can_break_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
