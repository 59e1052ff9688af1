// A large case, at a size where loops are shared and probes go by patches: one wrong particle must still
// show.
#include "checks/laws/seam.h"
#include "core/random.h"
#include "study/replay/attempt.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "tools/fault_files.h"
#include "util/assets.h"

#include <omp.h>

enum { STEPS = 4 };
#define LARGE "large: true\ntime: {end: 0.25, step: 2^-4}\n"
#define FLOCK                                                                                            \
    LARGE "model: boids\nbox: {size: [40, 40]}\nparticles: {scene: scatter, count: 3001, spacing: 0.7, " \
          "speed: 1}\n"
#define FLUID                                                                                              \
    LARGE "model: pbf\nbox: {size: [52, 52]}\nparameters: {support: 2, compliance: 0.04, iterations: 2}\n" \
          "particles: {scene: lattice, jitter: 0.1, flow: taylor-green, drift: [4, 4]}\n"
#define DISCS                                                                                                \
    LARGE "model: pbd\nbox: {size: [70, 70], periodic: x}\nparticles: {scene: traffic, count: 3001, drive: " \
          "3, radius: 0.5}\n"
#define GRAINS                                                                                         \
    LARGE "model: xpbd\nbox: {size: [70, 70], periodic: x}\nparticles: {scene: traffic, count: 3001, " \
          "speed: 3, radius: 0.5}\n"
#define BALLS                                                                                            \
    LARGE "model: bounce\nbox: {size: [70, 70], periodic: x}\nparticles: {scene: traffic, count: 3001, " \
          "speed: 8}\n"

static struct {
    size_t particle;
    long step;
} culprit;

static void move_culprit(const FakeStep *step)
{
    if (step->after->step == culprit.step && culprit.particle < step->after->count)
        step->after->x[culprit.particle].e[0] += step->amount;
}

TEST(one_wrong_particle_at_one_step_fails_agreement_in_every_model)
{
    const char *const setups[] = {FLOCK, FLUID, DISCS, GRAINS, BALLS};
    Random random = {.seed = 1};
    for (size_t k = 0; k < COUNT_OF(setups); k++) {
        Fake honest = fake_solver(ROUNDOFF_SINGLE),
             wrong = fake_spoiling(ROUNDOFF_SINGLE, move_culprit, 1e-3);
        const Result right = verdict_on(setups[k], "agreement", &honest.solver);
        assert_judged(right, VERDICT_PASS, "every particle was judged at every step");
        const size_t count = (size_t)result_metric(&right, "particle_steps") / STEPS;
        assert_true(count > 2700);
        culprit.particle = k == 0 ? count - 1 : random_bits(&random) % count;
        culprit.step = 1 + (long)k % STEPS;
        char place[64];
        FORMAT(place, "particle %zu at step %ld", culprit.particle, culprit.step);
        assert_judged(verdict_on(setups[k], "agreement", &wrong.solver), VERDICT_FAIL, place);
    }
}

static void hurl_culprit(const FakeStep *step)
{
    step->after->v[culprit.particle] = vec_scale(1 + step->amount, step->after->v[culprit.particle]);
}

static void sink_culprit(const FakeStep *step)
{
    step->after->x[culprit.particle].e[1] = -step->amount;
}

static void lose_last_pair(const Search *search, PairList *pairs)
{
    pairs->first[search->particles->count]--;
}

TEST(one_wrong_particle_with_a_high_index_breaks_the_laws)
{
    culprit.particle = 2690;
    culprit.step = 2;
    Fake moving = fake_spoiling(ROUNDOFF_DOUBLE, move_culprit, 1e-3),
         hurling = fake_spoiling(ROUNDOFF_DOUBLE, hurl_culprit, 1),
         sinking = fake_spoiling(ROUNDOFF_DOUBLE, sink_culprit, 1e-3), losing = fake_solver(ROUNDOFF_DOUBLE);
    losing.spoil_pairs = lose_last_pair;
    assert_judged(verdict_on(FLUID, "momentum", &hurling.solver), VERDICT_FAIL, "particle 2690 at step 1");
    assert_judged(verdict_on(BALLS, "energy", &hurling.solver), VERDICT_FAIL, "particle 2690");
    assert_judged(verdict_on(BALLS, "containment", &sinking.solver), VERDICT_FAIL, "particle 2690 at step 1");
    assert_judged(verdict_on(FLUID, "neighbors", &losing.solver), VERDICT_FAIL, "particle 2703 misses");
    assert_int_not_equal(verdict_on(FLUID, "symmetry", &moving.solver).verdict, VERDICT_PASS);
}

typedef struct {
    SolverWrapper wrapper;
    long steps;
    FrameSink sink;
} Counting;

static Status count_frame(void *context, const Frame *frame, Error *error)
{
    Counting *counting = context;
    counting->steps += frame->step > 0;
    return counting->sink.receive(counting->sink.context, frame, error);
}

static Status run_counted(Solver *self, const Run *run, Error *error)
{
    Counting *counting = (Counting *)self;
    counting->sink = run->sink;
    return the_reference()->run(the_reference(), &(Run){run->setup, 1, {count_frame, counting}, NULL}, error);
}

static Status run_otherwise_without_frames(Solver *self, const Run *run, Error *error)
{
    (void)self;
    Run changed = *run;
    changed.setup.step *= run->every == 0 ? 1 + 0x1p-40 : 1;
    return the_reference()->run(the_reference(), &changed, error);
}

TEST(a_run_without_frames_must_end_in_the_same_bits)
{
    SolverWrapper solver = solver_wrap(the_reference());
    assert_judged(verdict_on(BALLS, "agreement", &solver.solver), VERDICT_PASS, "");
    solver.solver.run = run_otherwise_without_frames;
    assert_judged(verdict_on(BALLS, "agreement", &solver.solver), VERDICT_FAIL,
                  "at step 4: its difference from the same run with fewer frames");
}

enum { CHECK_COUNT = 9 };

// Returns the steps that the reference took.
static long judge_fluid(int threads, Result results[CHECK_COUNT])
{
    Study study =
        study_of(FLUID "checks: [momentum, agreement, neighbors, translation, symmetry, containment, "
                       "continuity, repeat, restart]\n");
    Fake fake = fake_solver(ROUNDOFF_DOUBLE);
    Counting reference = {.wrapper = solver_wrap(the_reference())};
    reference.wrapper.solver.run = run_counted;
    Recording recording = {0};
    const int usual = omp_get_max_threads();
    omp_set_num_threads(threads);
    for (size_t k = 0; k < CHECK_COUNT; k++) {
        Counterexample counterexample = {0};
        judge_check(&study.experiment.setup, &study.checks[k], &fake.solver, &reference.wrapper.solver,
                    &recording, &counterexample, &results[k]);
        result_free(&results[k]);
        assert_judged(results[k], VERDICT_PASS, "");
    }
    omp_set_num_threads(usual);
    trajectory_free(&recording.trajectory);
    study_free(&study);
    return reference.steps;
}

TEST(the_reference_takes_each_step_once_and_the_threads_change_nothing)
{
    Result alone[CHECK_COUNT], shared[CHECK_COUNT];
    assert_in_range(judge_fluid(1, alone), STEPS + 1, STEPS + 3);
    judge_fluid(3, shared);
    for (size_t k = 0; k < CHECK_COUNT; k++) {
        assert_string_equal(alone[k].reason, shared[k].reason);
        assert_int_equal(alone[k].metric_count, shared[k].metric_count);
        for (size_t m = 0; m < alone[k].metric_count; m++)
            assert_memory_equal(&alone[k].metrics[m].value, &shared[k].metrics[m].value, sizeof(double));
    }
}

#define LATE_CROSSING(end)                                                                \
    "large: true\nmodel: bounce\nbox: {size: [4, 4]}\ntime: {end: " end ", step: 2^-4}\n" \
    "checks: [containment]\nparticles: {list: [{x: 2.01, y: 1, vx: 1}]}\n"

static void jump_the_seam(const FakeStep *step)
{
    if (step->after->step == 5)
        step->after->x[0].e[0] = step->amount;
}

TEST(the_reference_confirms_a_late_event_in_one_step_but_not_one_that_is_made_up)
{
    Study study = study_of(LATE_CROSSING("4"));
    Fake honest = fake_solver(ROUNDOFF_DOUBLE), jumping = fake_spoiling(ROUNDOFF_DOUBLE, jump_the_seam, 0.1);
    Counting reference = {.wrapper = solver_wrap(the_reference())};
    reference.wrapper.solver.run = run_counted;
    Recording recording = {0};
    Result result;
    judge_check(&study.experiment.setup, study.checks, &honest.solver, &reference.wrapper.solver, &recording,
                &(Counterexample){0}, &result);
    result_free(&result);
    trajectory_free(&recording.trajectory);
    study_free(&study);
    assert_judged(result, VERDICT_PASS, "");
    assert_int_equal(reference.steps, 1);
    study = study_of(LATE_CROSSING("1"));
    assert_judged(verdict_of(&study, "containment", &jumping.solver), VERDICT_SKIP, "in the reference's run");
    study_free(&study);
}

static void stop_at_the_seam(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        if (step->after->x[i].e[0] < step->amount)
            step->after->x[i].e[0] = 0;
}

TEST(tiling_shifts_a_large_start_whose_first_steps_cross_no_seam)
{
    static const char SETUP[] =
        LARGE "model: pbf\nbox: {size: [8, 8]}\nparameters: {support: 2, compliance: 0.04}\n"
              "particles: {scene: lattice, jitter: 0.1, drift: [1, 1]}\nchecks: [{tiling: {steps: 2}}]\n";
    Study study = study_of(SETUP);
    Fake honest = fake_solver(ROUNDOFF_SINGLE), wrong = fake_spoiling(ROUNDOFF_SINGLE, stop_at_the_seam, 0.2);
    const Result right = verdict_of(&study, "tiling", &honest.solver);
    assert_judged(right, VERDICT_PASS, "The start was shifted");
    assert_true(result_metric(&right, "crossings") > 0);
    assert_judged(verdict_of(&study, "tiling", &wrong.solver), VERDICT_FAIL, "the tiled twin");
    study_free(&study);
}

static void keep_short_lists(const Search *search, PairList *pairs)
{
    pairs->first[search->particles->count] -= search->cutoff > 4;
}

TEST(neighbors_tries_the_range_of_a_far_larger_particle_where_it_can_afford_to)
{
    Fake wrong = fake_solver(ROUNDOFF_DOUBLE);
    wrong.spoil_pairs = keep_short_lists;
    assert_judged(verdict_on("model: pbd\ntime: {end: 1, step: 1}\nparticles: {scene: mixture, count: 500}\n",
                             "neighbors", &wrong.solver),
                  VERDICT_FAIL, "misses");
}

TEST(the_layer_along_the_seams_holds_every_pair_across_them)
{
    const char *const boxes[] = {"size: [9, 8, 7]", "size: [9, 8, 7], periodic: xz",
                                 "size: [9, 8, 7], tilt: [7, -4, 3]", "size: [9, 8, 7], shear: 0.37"};
    for (size_t k = 0; k < COUNT_OF(boxes); k++) {
        Study study = study_of(LARGE "model: boids\nparameters: {rules: cucker-smale}\nbox: {%s}\nparticles: "
                                     "{scene: traffic, count: 300}\n",
                               boxes[k]);
        const Case *setup = &study.experiment.setup;
        const Trial trial = {setup, .traits = setup->model->traits(setup)};
        Frame frame = case_first_frame(setup);
        frame.time = 1;
        const Box box = box_at(&setup->box, frame.time);
        Random random = {.seed = k};
        double expected = 0;
        for (size_t i = 0; i < frame.count; i++) {
            frame.x[i] = box_point(&box, vec_step(vec(0.5, 0.5, 0.5), 0.5, random_in_cube(&random, 3)));
            for (size_t j = 0; j < i; j++)
                expected += box_distance(&box, frame.x[i], frame.x[j]) < trial.traits.range &&
                            seam_lies_between(&box, frame.x[j], frame.x[i]);
        }
        SeamCount count = {0};
        Error error;
        assert_ok(seam_count_step(&count, &trial, setup, NULL, &frame, &error), &error);
        assert_true(expected > 5);
        assert_near(count.pairs, expected, 0);
        study_free(&study);
    }
}

TEST(shrinking_reruns_a_large_case_only_as_often_as_it_is_allowed)
{
    Study study =
        study_of("model: bounce\nbox: {size: [200, 200]}\ntime: {end: 1, step: 1}\nchecks: [agreement]\n"
                 "particles: {scene: traffic, count: 20001, speed: 1}\n");
    culprit.particle = 3;
    culprit.step = 1;
    Fake wrong = fake_spoiling(ROUNDOFF_DOUBLE, move_culprit, 1e-3);
    Reduction reduction = {study.experiment.setup, .check = study.checks[0]};
    Shrinker shrinker = {&reduction,         &wrong.solver,
                         the_reference(),    .deadline = (double)INFINITY,
                         .reach = 1,         .result.verdict = VERDICT_FAIL,
                         .large_work = 50000};
    const Effect effects[] = {FAILURE_STAYS, FAILURE_STAYS, FAILURE_UNSURE, FAILURE_STAYS};
    for (size_t k = 0; k < COUNT_OF(effects); k++) {
        Candidate candidate;
        assert_true(candidate_start(&candidate, &shrinker, NULL));
        candidate.setup.particles.count = k == 3 ? 10 : candidate.setup.particles.count;
        assert_int_equal(probe(&shrinker, &candidate), effects[k]);
    }
    study_free(&study);
}

// They need a GPU to run, so nothing else would notice that the kernels have moved on.
TEST(the_faults_for_a_million_particles_still_fit_the_kernels)
{
    const char *folder = PROJECT_ROOT "/examples/million/faults";
    FaultList list;
    Error error;
    assert_ok(faults_load(&list, &folder, 1, &error), &error);
    assert_true(list.count >= 4);
    for (const Fault *fault = list.faults; fault < list.faults + list.count; fault++) {
        for (size_t k = 0; k < fault->edit_count; k++) {
            char path[256];
            FORMAT(path, "kernels/%s", fault->edits[k].file);
            assert_int_equal(count_of(asset_text(path), fault->edits[k].find), 1);
        }
    }
    faults_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_particle_at_one_step_fails_agreement_in_every_model),
        cmocka_unit_test(one_wrong_particle_with_a_high_index_breaks_the_laws),
        cmocka_unit_test(the_reference_takes_each_step_once_and_the_threads_change_nothing),
        cmocka_unit_test(the_reference_confirms_a_late_event_in_one_step_but_not_one_that_is_made_up),
        cmocka_unit_test(a_run_without_frames_must_end_in_the_same_bits),
        cmocka_unit_test(tiling_shifts_a_large_start_whose_first_steps_cross_no_seam),
        cmocka_unit_test(neighbors_tries_the_range_of_a_far_larger_particle_where_it_can_afford_to),
        cmocka_unit_test(the_layer_along_the_seams_holds_every_pair_across_them),
        cmocka_unit_test(shrinking_reruns_a_large_case_only_as_often_as_it_is_allowed),
        cmocka_unit_test(the_faults_for_a_million_particles_still_fit_the_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
