// Steps with a field, adhesion and links on both backends.
#include "checks/one_step.h"
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"

// Each new field costs a compilation, so all tests share this one. Its root fails where x is under the edge.
#define FIELD(edge, k, wave)                                  \
    "constants: {edge: " edge ", k: " k ", wave: " wave "}, " \
    "field: [0*sqrt(x - edge) + wave*sin(y + 3*t), k*((t - 1e9) + (x - 1e6) + (id - 4294967296))]"

TEST(steps_end_where_the_manual_says)
{
    // On a line, in a box of 8, with one step of 1/2.
    static const struct {
        const char *parameters, *discs;
        double x[3];
    } CASES[] = {
        // Half the range, through the seam, on unequal masses; the third is out of range.
        {"adhesion: 1, adhesion_range: 2",
         "{x: 7, y: 4}, {x: 1, y: 4, mass: 4}, {x: 4, y: 4}",
         {7.25, 0.9375, 4}},
        // A push is no stronger in an overlap, and a fixed particle gives it too.
        {"adhesion: -2", "{x: 3, y: 4, fixed: true}, {x: 3.5, y: 4}", {3, 4.5}},
        {"adhesion: 1", "{x: 4, y: 4}, {x: 4, y: 4}", {3.5, 4.5}},
        {"links: [{from: 9, to: 4, length: 1, stiffness: 0.25}]",
         "{id: 4, x: 6, y: 4}, {id: 9, x: 1, y: 4, mass: 2}",
         {6.25, 0.875}},
        {"links: [{from: 0, to: 1, length: 2, stiffness: 1}]", "{x: 4, y: 4}, {x: 4, y: 4}", {3.5, 4.5}},
        {"links: [{from: 1, to: 0, length: 2}]", "{x: 4, y: 4}, {x: 4, y: 4, mass: 3}", {2.5, 4.5}},
        {"links: [{from: 0, to: 1, length: 2}]",
         "{x: 1, y: 4, fixed: true}, {x: 4, y: 4, fixed: true}",
         {1, 4}},
        // The sweep's order counts, and not the list's. Shuffled, (1,2) comes before (0,1).
        {"links: [{from: 1, to: 2}, {from: 0, to: 1}]",
         "{x: 7, y: 4, fx: -2}, {x: 1, y: 4}, {x: 3, y: 4}",
         {6.5, 0.75, 2.75}},
        {"sweep: shuffled, links: [{from: 0, to: 1}, {from: 1, to: 2}]",
         "{x: 7, y: 4, fx: -2}, {x: 1, y: 4}, {x: 3, y: 4}",
         {6.5, 0.5, 3}},
        {"sweep: jacobi, sweeps: 2, links: [{from: 0, to: 1}, {from: 1, to: 2}]",
         "{x: 7, y: 4, fx: -2}, {x: 1, y: 4}, {x: 3, y: 4}",
         {6.375, 0.6875, 2.9375}},
        // A rod pushes one into a third, which the contacts then see.
        {"links: [{from: 0, to: 1, length: 3}]",
         "{x: 1, y: 4, fixed: true}, {x: 2, y: 4}, {x: 4.5, y: 4}",
         {1, 3.75, 4.75}},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        Study study = study_of("model: pbd\nbox: {size: [8, 8]}\nparameters: {%s, " FIELD(
                                   "0", "0", "0") "}\nparticles: {list: "
                                                  "[%s]}\ntime: {end: 0.5, step: 0.5}",
                               CASES[k].parameters, CASES[k].discs);
        const Case *setup = &study.experiment.setup;
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory run = run_of(backend(b), setup, 1);
            for (size_t i = 0; i < setup->particles.count; i++) {
                const double tolerance = 32 * backend(b)->roundoff; // four roundings at the size of the box
                assert_near(run.frames[1].x[i].e[0], CASES[k].x[i], tolerance);
                assert_near(run.frames[1].v[i].e[0], 2 * (CASES[k].x[i] - setup->particles.x[i].e[0]),
                            2 * tolerance);
            }
            trajectory_free(&run);
        }
        study_free(&study);
    }
}

TEST(a_field_sees_the_start_of_the_step_the_wrapped_place_and_the_id_with_all_their_digits)
{
    for (int k = 1; k <= 2; k++) {
        Study study =
            study_of("model: pbd\nbox: {size: [8, 64], origin: [1e6, 0]}\nparameters: {" FIELD(
                         "0", "%d", "0") "}\n"
                                         "particles: {list: [{id: 4294967299, x: 1000007.75, y: 1, fx: 4}]}\n"
                                         "time: {start: 1000000001, end: 1000000001.25, step: 1/8}",
                     k);
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory run = run_of(backend(b), &study.experiment.setup, 1);
            assert_near(run.frames[1].v[0].e[1], k * (1 + 7.75 + 3), 0);
            assert_near(run.frames[2].v[0].e[1], k * (1.125 + 0.25 + 3), 0);
            trajectory_free(&run);
        }
        study_free(&study);
    }
}

TEST(a_field_that_is_not_finite_at_a_free_particle_is_a_blow_up)
{
    static const char *const SWEEPS[] = {"jacobi", "lexicographic"};
    for (size_t k = 0; k < COUNT_OF(SWEEPS); k++) {
        Study study = study_of("model: pbd\nbox: {size: [8, 8], origin: [-4, 0], periodic: none}\n"
                               "parameters: {sweep: %s, adhesion: 1, " FIELD(
                                   "0", "0", "0") "}\n"
                                                  "particles: {list: [{x: -3, y: 4, fixed: true}, {x: 3, y: "
                                                  "4}, {x: 0.75, y: 4, fx: -1}]}\n"
                                                  "time: {end: 4, step: 0.5}",
                               SWEEPS[k]);
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory frames = {0};
            const Run run = {study.experiment.setup, 0, trajectory_sink(&frames), NULL};
            Error error;
            assert_status(backend(b)->run(backend(b), &run, &error), STATUS_BLEW_UP, &error);
            assert_contains(error.message, "particle 2 is not finite at step 3");
            trajectory_free(&frames);
        }
        study_free(&study);
    }
}

// Rods and springs join particles at random, and so over the seams and in many rounds.
static Study linked_crowd(const char *sweep, int side, const char *field)
{
    const int count = side * side;
    Text links = {0};
    for (int i = 0; i + 7 < count; i += 1 + i % 2 + i % 3)
        text_printf(&links, "{from: %d, to: %d, length: 1.5%s}, ", i + 1 + i % 7, i,
                    i % 4 ? "" : ", stiffness: 2");
    const Study study = study_of(
        "model: pbd\nbox: {size: [%d.3, %d], periodic: x}\ntime: {start: 2, end: 2.125, step: 1/32}\n"
        "particles: {scene: traffic, count: %d, drive: 2, radius: 0.4, spread: 0.3, fixed: 2}\n"
        "parameters: {sweep: %s, sweeps: 2, adhesion: 2, adhesion_range: 0.5, links: [%s], %s}\nchecks: "
        "[agreement]",
        side, side, count, sweep, text_string(&links), field);
    text_free(&links);
    return study;
}

TEST(a_linked_crowd_takes_the_reference_steps_and_repeats_bit_for_bit)
{
    static const char *const SWEEPS[] = {"jacobi", "lexicographic", "shuffled"};
    for (size_t k = 0; k < COUNT_OF(SWEEPS); k++) {
        Study study = linked_crowd(SWEEPS[k], 14, FIELD("0", "0", "1")); // several work-groups
        const Case *setup = &study.experiment.setup;
        const Traits traits = setup->model->traits(setup);
        const StepStandard standard = {setup, &traits, the_reference(), .unit = ROUNDOFF_SINGLE};
        const Trajectory run = run_of(the_device(), setup, 1);
        for (const Frame *frame = run.frames + 1; frame <= last_frame(&run); frame++) {
            StepFinding finding;
            Error error;
            assert_ok(judge_step(&standard, frame - 1, frame, &finding, &error), &error);
            assert_true(reading_ratio(step_finding_worst(&finding)) <= 1);
            step_finding_free(&finding);
        }
        assert_same_bits_and_free(run, run_of(the_device(), setup, 1));
        study_free(&study);
    }
}

TEST(each_field_gets_its_own_program_and_its_own_hash)
{
    Study first = linked_crowd("jacobi", 4, FIELD("0", "0", "1")),
          second = linked_crowd("jacobi", 4, "field: [0, 100]"),
          retuned = linked_crowd("jacobi", 4, FIELD("0", "0", "2"));
    const Case *a = &first.experiment.setup, *b = &second.experiment.setup;
    Trajectory before = run_of(the_device(), a, 0), other = run_of(the_device(), b, 0);
    assert_true(largest_gap(&a->box, last_frame(&before), last_frame(&other)) > 1);
    assert_same_bits_and_free(before, run_of(the_device(), a, 0));
    assert_int_not_equal(opencl_hash_generated(a, 1), opencl_hash_generated(b, 1));
    assert_int_equal(opencl_hash_generated(a, 1), opencl_hash_generated(&retuned.experiment.setup, 1));
    trajectory_free(&other);
    study_free(&first);
    study_free(&second);
    study_free(&retuned);
}

// Makes, `amount` times over, the error of plain float in the field below.
static void lose_digits(const FakeStep *step)
{
    const double y = step->before->x[0].e[1];
    const double lost = step->amount * ((double)(((float)y + 1e4F) - 1e4F) - y);
    step->after->v[0].e[0] += lost;
    step->after->x[0].e[0] += step->setup->step * lost;
}

TEST(the_checks_allow_the_digits_that_a_formula_loses_and_little_more)
{
    const char *setup = "model: pbd\nparticles: {list: [{x: 0, y: 0.3}]}\ntime: {end: 1, step: 1/16}\n"
                        "parameters: {field: [(y + 1e4) - 1e4, 0.7]}";
    Fake honest = fake_spoiling(ROUNDOFF_SINGLE, lose_digits, 1),
         sloppy = fake_spoiling(ROUNDOFF_SINGLE, lose_digits, 20);
    assert_int_equal(verdict_on(setup, "momentum", &honest.solver).verdict, VERDICT_PASS);
    assert_int_equal(verdict_on(setup, "agreement", &honest.solver).verdict,
                     VERDICT_SKIP); // rounding decides
    assert_int_equal(verdict_on(setup, "momentum", &sloppy.solver).verdict, VERDICT_FAIL);
    assert_int_equal(verdict_on(setup, "agreement", &sloppy.solver).verdict, VERDICT_FAIL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_end_where_the_manual_says),
        cmocka_unit_test(
            a_field_sees_the_start_of_the_step_the_wrapped_place_and_the_id_with_all_their_digits),
        cmocka_unit_test(a_field_that_is_not_finite_at_a_free_particle_is_a_blow_up),
        cmocka_unit_test(a_linked_crowd_takes_the_reference_steps_and_repeats_bit_for_bit),
        cmocka_unit_test(each_field_gets_its_own_program_and_its_own_hash),
        cmocka_unit_test(the_checks_allow_the_digits_that_a_formula_loses_and_little_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
