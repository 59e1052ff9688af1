// The law checks on a model that has no reference. This program links nothing of reference/ or src/opencl.
#include "checks/toy.h"

static const ToyParameters DISCS = {.range = 1, .stiffness = 20}, BALLS = {.gravity = {{0, -4, 0}}};

static const Check *const PAIR_CHECKS[] = {&momentum_check, &neighbors_check, &translation_check,
                                           &tiling_check,   &symmetry_check,  &containment_check};

TEST(a_correct_solver_passes_in_double_and_in_float)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Case discs = toy_case(DISCS, seed % 2 ? "all" : "x", 48, seed),
             balls = toy_case(BALLS, "x", 128, seed);
        for (int k = 0; k < 2; k++) {
            const ToyFault correct = k == 0 ? NO_FAULT : FLOAT_STATE;
            for (size_t c = 0; c < COUNT_OF(PAIR_CHECKS); c++)
                assert_toy(PAIR_CHECKS[c], &discs, correct, VERDICT_PASS, "");
            assert_toy(&energy_check, &balls, correct, VERDICT_PASS, "");
        }
        case_free(&discs);
        case_free(&balls);
    }
}

TEST(each_check_fails_a_solver_that_breaks_its_law)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Case discs = toy_case(DISCS, "all", 48, seed), balls = toy_case(BALLS, "x", 128, seed);
        assert_toy(&momentum_check, &discs, ONE_SIDED_FORCE, VERDICT_FAIL, "total momentum");
        assert_toy(&neighbors_check, &discs, BLIND_AT_SEAM, VERDICT_FAIL, "misses");
        assert_toy(&translation_check, &discs, BLIND_AT_SEAM, VERDICT_FAIL, "shifted twin");
        assert_toy(&translation_check, &discs, WEAK_AT_SEAM, VERDICT_FAIL, "shifted twin");
        assert_toy(&tiling_check, &discs, BLIND_AT_SEAM, VERDICT_FAIL, "tiled twin");
        assert_toy(&symmetry_check, &discs, FIRST_IS_SKIPPED, VERDICT_FAIL, "relabeled twin");
        assert_toy(&symmetry_check, &discs, STIFFER_ALONG_X, VERDICT_FAIL, "swapped twin");
        assert_toy(&containment_check, &balls, OPEN_WALLS, VERDICT_FAIL, "the depth beyond a boundary");
        assert_toy(&energy_check, &balls, LIVELY_WALLS, VERDICT_FAIL, "energy gained");
        case_free(&discs);
        case_free(&balls);
    }
}

TEST(a_wrong_total_names_no_particle)
{
    Case discs = toy_case(DISCS, "all", 48, 1);
    Toy toy = toy_solver(ONE_SIDED_FORCE);
    const Result result = toy_verdict(&momentum_check, &discs, &toy.solver);
    assert_true(starts_with(result.reason, "at step"));
    assert_true(isnan(result_metric(&result, "particle")));
    case_free(&discs);
}

TEST(a_solver_that_avoids_the_evidence_does_not_pass)
{
    Case discs = toy_case(DISCS, "all", 48, 1);
    const Check *const checks[] = {&momentum_check, &translation_check, &tiling_check, &containment_check};
    for (size_t c = 0; c < COUNT_OF(checks); c++)
        assert_toy(checks[c], &discs, FROZEN, VERDICT_SKIP, "");
    case_free(&discs);
}

TEST(twins_that_chaos_parts_are_judged_until_then)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Case gas = toy_case((ToyParameters){.range = 1, .stiffness = 400}, "all", 512, seed);
        assert_toy(&translation_check, &gas, NO_FAULT, VERDICT_PASS, "only the first");
        assert_toy(&symmetry_check, &gas, FLOAT_STATE, VERDICT_PASS, "only the first");
        assert_toy(&translation_check, &gas, WEAK_AT_SEAM, VERDICT_FAIL, "shifted twin");
        case_free(&gas);
    }
}

static Laws no_laws(const Case *setup)
{
    (void)setup;
    return (Laws){0};
}

TEST(a_law_that_is_not_declared_is_not_judged)
{
    Case discs = toy_case(DISCS, "all", 48, 1);
    Model lawless = TOY_MODEL;
    lawless.laws = no_laws;
    discs.model = &lawless;
    assert_toy(&momentum_check, &discs, ONE_SIDED_FORCE, VERDICT_SKIP, "does not declare the law 'momentum'");
    assert_toy(&tiling_check, &discs, BLIND_AT_SEAM, VERDICT_SKIP, "does not declare the law 'tiling'");
    assert_toy(&symmetry_check, &discs, STIFFER_ALONG_X, VERDICT_SKIP, "none of the symmetries");
    case_free(&discs);
}

TEST(a_solver_is_asked_only_for_what_it_can_do)
{
    Case discs = toy_case(DISCS, "all", 48, 1);
    Toy stepper = toy_solver(NO_FAULT), searcher = toy_solver(BLIND_AT_SEAM);
    stepper.solver.can = CAN_STEP;
    stepper.solver.neighbors = NULL;
    searcher.solver.can = CAN_SEARCH;
    searcher.solver.run = NULL;
    assert_true(toy_verdict(&neighbors_check, &discs, &stepper.solver).not_offered);
    assert_true(toy_verdict(&momentum_check, &discs, &searcher.solver).not_offered);
    assert_int_equal(toy_verdict(&neighbors_check, &discs, &searcher.solver).verdict, VERDICT_FAIL);
    case_free(&discs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correct_solver_passes_in_double_and_in_float),
        cmocka_unit_test(each_check_fails_a_solver_that_breaks_its_law),
        cmocka_unit_test(a_wrong_total_names_no_particle),
        cmocka_unit_test(a_solver_that_avoids_the_evidence_does_not_pass),
        cmocka_unit_test(twins_that_chaos_parts_are_judged_until_then),
        cmocka_unit_test(a_law_that_is_not_declared_is_not_judged),
        cmocka_unit_test(a_solver_is_asked_only_for_what_it_can_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
