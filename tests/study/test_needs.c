// A hint is printed only if a test of the replay has shown it.
#include "own/findings.h"
#include "search/search_pairs.h"
#include "study/replay/needs.h"
#include "support/cases.h"
#include "support/solvers.h"

#define BALLS(periodic)                                                                               \
    "model: bounce\nbox: {size: [4.3, 3.7, 3.9], origin: [-1.3, 0.7, 0.2], periodic: " periodic "}\n" \
    "particles: {scene: traffic, count: 31, speed: 3}\ntime: {end: 1, step: 2^-4}\nchecks: [agreement]\n"

static void slow_down(const FakeStep *step, size_t i)
{
    step->after->v[i] = vec_scale(0.9, step->after->v[i]);
}

// `amount` is the axis, or -1 for any.
static void slow_down_on_seam(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if ((step->amount < 0 || axis == (int)step->amount) &&
                box_crosses_seam(&step->setup->box, axis, step->before->x[i], step->after->x[i]))
                slow_down(step, i);
}

static void slow_down_on_ceiling(const FakeStep *step)
{
    for (size_t i = 0; i < step->after->count; i++)
        if (box_has_walls(&step->setup->box, 1) &&
            box_face_gap(&step->setup->box, 1, true, step->after->x[i]) < 1e-9)
            slow_down(step, i);
}

// The first particle of the scene starts in a corner, so this fault first shows on three seams.
static void slow_down_the_first(const FakeStep *step)
{
    slow_down(step, 0);
}

static void slow_down_in_the_upper_third(const FakeStep *step)
{
    const Box *box = &step->setup->box;
    for (size_t i = 0; i < step->after->count; i++)
        if (box_face_gap(box, 0, true, step->before->x[i]) < box_side(box, 0) / 3)
            slow_down(step, i);
}

static void slow_down_barely(const FakeStep *step)
{
    Vec *v = &step->after->v[0];
    if (box_spans_seam(&step->setup->box, step->before->x[0], step->after->x[0]))
        *v = vec_scale(1 - 2.2e-13, *v);
}

static void assert_hints(const char *experiment, void (*fault)(const FakeStep *), double amount,
                         const char *expected)
{
    Fake fake = fake_spoiling(ROUNDOFF_DOUBLE, fault, amount);
    Findings f =
        verify_solver(&fake.solver, scratch_file("case.yaml", experiment), (Overrides){0}, NULL, NULL);
    assert_int_equal(f.exit_status, PBDCHECK_FAILED);
    const char *hints = hints_in(f.report.results[0].reason);
    assert_string_equal(hints ? hints : "", expected);
    report_free(&f.report);
}

TEST(an_axis_or_a_side_is_named_only_if_the_others_pass)
{
    assert_hints(BALLS("all"), slow_down_on_seam, 2, ". The failure needs the z seam");
    assert_hints(BALLS("all"), slow_down_on_seam, 0, ". The failure needs the x seam");
    assert_hints(BALLS("all"), slow_down_on_seam, -1, ". The failure needs a seam");
    assert_hints(BALLS("none"), slow_down_on_ceiling, 0, ". The failure needs the upper y wall");
}

TEST(a_fault_that_merely_shows_at_a_seam_is_not_blamed_on_it)
{
    assert_hints(BALLS("all"), slow_down_the_first, 0, "");
    assert_hints(BALLS("all"), slow_down_in_the_upper_third, 0, "");
}

TEST(a_failure_near_its_limit_gets_no_hint)
{
    assert_hints(BALLS("all"), slow_down_barely, 0, "");
}

static void misread_viscosity(Case *setup, double amount)
{
    for (const Parameter *row = setup->model->parameters; row->name; row++)
        if (strcmp(row->name, "viscosity") == 0)
            *(double *)parameter_address(row, setup->parameters) *= amount;
}

TEST(a_parameter_is_named_if_the_failure_goes_without_it)
{
    Fake fake = fake_misreading(ROUNDOFF_DOUBLE, misread_viscosity, 1.5);
    Findings f = verify_solver(&fake.solver, "pbf-textbook-2d", (Overrides){0}, "agreement", NULL);
    assert_string_equal(hints_in(f.report.results[0].reason), ". The failure needs 'viscosity'");
    report_free(&f.report);
}

static void include_cutoff(const Search *search, PairList *pairs)
{
    Error error;
    pairs_free(pairs);
    assert_ok(
        search_pairs(&(Search){search->box, search->particles, search->cutoff * (1 + 1e-15)}, pairs, &error),
        &error);
}

static void ignore_seams(const Search *search, PairList *pairs)
{
    Error error;
    pairs_free(pairs);
    assert_ok(search_pairs(
                  &(Search){&(Box){.dimension = search->box->dimension}, search->particles, search->cutoff},
                  pairs, &error),
              &error);
}

static void search_nearby(const Search *search, PairList *pairs)
{
    Error error;
    pairs_free(pairs);
    assert_ok(search_pairs(&(Search){search->box, search->particles, 0.9 * search->cutoff}, pairs, &error),
              &error);
}

TEST(a_wrong_search_gets_the_cause_that_its_replay_shows)
{
    static const struct {
        void (*spoil)(const Search *search, PairList *pairs);
        const char *experiment, *hints;
    } FAULTS[] = {
        {include_cutoff, "pbd-ties",
         "needs an exact tie. Likely cause: it counts a pair at exactly the cutoff"},
        {ignore_seams, "pbf-seams-3d", "needs a seam. Likely cause: pairs at the seam are missed"},
        {search_nearby, "pbf-seams-2d", "of the cutoff in the replay). Likely cause: too short a search"},
    };
    for (size_t k = 0; k < COUNT_OF(FAULTS); k++) {
        Fake fake = fake_solver(ROUNDOFF_DOUBLE);
        fake.spoil_pairs = FAULTS[k].spoil;
        Findings f = verify_solver(&fake.solver, FAULTS[k].experiment, (Overrides){0}, "neighbors", NULL);
        assert_contains(f.report.results[0].reason, FAULTS[k].hints);
        report_free(&f.report);
    }
}

// Shrinking relies on this: in powers of two, it is the same run to the last bit.
TEST(a_case_in_other_units_moves_alike)
{
    static const char *const NAMES[] = {"sticky-crowd", "pbf-options-3d",  "pbf-textbook-2d",
                                        "boids-target", "cucker-smale-2d", "bowl-exact",
                                        "funnel"};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        Study study = built_in_study(NAMES[k], NULL);
        Case *setup = &study.experiment.setup;
        setup->steps = 8;
        Trajectory plain = run_of(the_reference(), setup, 0);
        assert_true(case_rescale(setup, (Units){0x1p-12, 0x1p6, 0x1p10}));
        Trajectory scaled = run_of(the_reference(), setup, 0);
        for (size_t i = 0; i < setup->particles.count; i++) {
            assert_near(vec_norm(vec_step(last_frame(&plain)->x[i], -0x1p12, last_frame(&scaled)->x[i])), 0,
                        1e-12);
            assert_near(vec_norm(vec_step(last_frame(&plain)->v[i], -0x1p18, last_frame(&scaled)->v[i])), 0,
                        1e-10);
        }
        trajectory_free(&plain);
        trajectory_free(&scaled);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_or_a_side_is_named_only_if_the_others_pass),
        cmocka_unit_test(a_fault_that_merely_shows_at_a_seam_is_not_blamed_on_it),
        cmocka_unit_test(a_failure_near_its_limit_gets_no_hint),
        cmocka_unit_test(a_parameter_is_named_if_the_failure_goes_without_it),
        cmocka_unit_test(a_wrong_search_gets_the_cause_that_its_replay_shows),
        cmocka_unit_test(a_case_in_other_units_moves_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
