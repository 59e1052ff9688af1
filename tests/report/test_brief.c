// A brief run draws a few figures and what failed, and keeps the others packed for `figures`.
#include "report/layout.h"
#include "report/samples.h"
#include "support/program.h"

static void add_history(Report *report, const char *experiment, Verdict verdict, double ratio)
{
    static const char *const COLUMNS[] = {"time", "value", "limit", NULL};
    Result result = sample_result(experiment, "momentum", "reference", verdict);
    table_start(&result.series, "momentum", COLUMNS);
    table_add_row(&result.series, (const double[]){1, ratio, 1});
    result_set_metric(&result, "ratio", ratio);
    add_result(report, result);
}

static void save_run(const char *folder, bool is_brief)
{
    Report report = {.provenance = json_pack("{s:b}", BRIEF_KEY, is_brief)};
    add_history(&report, "easy", VERDICT_PASS, 0.1);
    add_history(&report, "close", VERDICT_PASS, 0.9);
    add_history(&report, "broken", VERDICT_FAIL, 2);
    Result ladder = sample_ladder("easy", "reference", 1);
    FORMAT(ladder.outcome, "converging");
    add_result(&report, ladder);
    save_and_free(&report, folder);
}

static const char *scripts_in(const char *folder)
{
    return assert_exit(0, "cd %s && echo */*.gp */*.gz", folder).out;
}

TEST(unpacked_figures_are_those_of_a_full_run_and_stay)
{
    save_run("full", false);
    save_run("brief", true);
    assert_string_equal(scripts_in("brief"), "broken/momentum.gp close/momentum.gp easy/" PACK_FILE "\n");
    assert_string_equal(scratch_text("brief/errors.csv"), scratch_text("full/errors.csv"));
    const char *page = scratch_text("brief/index.html");
    assert_true(strstr(page, "class=\"overview\"") < strstr(page, "<h2>Failures"));
    assert_contains(page, "draws 2 more");
    assert_null(strstr(page, " open>"));

    assert_contains(assert_exit(0, "pbdcheck figures brief").out, "4 figures");
    assert_exit(0, "cd full && for file in */*.*; do cmp $file ../brief/$file || exit 1; done");
    assert_string_equal(scripts_in("brief"), scripts_in("full"));
    save_run("brief", true);
    assert_string_equal(scripts_in("brief"), scripts_in("full"));
}

TEST(a_pack_lasts_until_its_experiment_runs_again)
{
    save_run("mixed", true);
    save_one_ladder("mixed", "other", 1);
    assert_true(file_exists(scratch_path("mixed/easy/" PACK_FILE)));
    assert_contains(scratch_text("mixed/earlier/verdicts.csv"), "easy,momentum");
    save_one_ladder("mixed", "easy", 2);
    assert_false(file_exists(scratch_path("mixed/easy/" PACK_FILE)));
}

TEST(a_damaged_pack_is_named_and_kept)
{
    save_run("cut", true);
    assert_exit(0, "truncate -s -4 cut/easy/" PACK_FILE);
    assert_contains(assert_exit(2, "pbdcheck figures cut").err, PACK_FILE ": the file is damaged");
    assert_exit(0, "test -e cut/easy/" PACK_FILE " && test -e cut/broken/momentum.pdf");
}

TEST(the_page_tells_of_a_regression_that_is_no_failure)
{
    scratch_file("pair.yaml", COLLISION "checks: [momentum, translation]\n");
    assert_exit(0, "pbdcheck verify pair.yaml --backend reference --no-figures --out old");
    assert_exit(1, "pbdcheck verify pair.yaml --backend reference --no-figures --out new "
                   "--set 'checks=[momentum]' --baseline old/report.json");
    assert_contains(scratch_text("new/index.html"), "<h1>pbdcheck: 1 worse than the baseline, 0 failed");
    assert_contains(scratch_text("new/index.html"), "pair: translation on reference: pass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unpacked_figures_are_those_of_a_full_run_and_stay),
        cmocka_unit_test(a_pack_lasts_until_its_experiment_runs_again),
        cmocka_unit_test(a_damaged_pack_is_named_and_kept),
        cmocka_unit_test(the_page_tells_of_a_regression_that_is_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
