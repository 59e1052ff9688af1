// The table that opens a run's output must never look better than the results.
#include "report/samples.h"

#include "report/overview/overview.h"
#include "report/verdict_table.h"

#include <stdlib.h>

static void add_experiment(Report *report, const char *name, const char *definition)
{
    Error error;
    ExperimentRecord record = {.definition = json_loads(definition, 0, NULL)};
    FORMAT(record.name, "%s", name);
    assert_ok(report_add_experiment(report, &record, &error), &error);
}

static Report pbd_report(void)
{
    Report report = {.provenance = json_object()};
    add_experiment(&report, "a", "{\"model\": \"pbd\"}");
    return report;
}

static Result *add(Report *report, const char *check, const char *backend, Verdict verdict)
{
    add_result(report, sample_result("a", check, backend, verdict));
    return &report->results[report->result_count - 1];
}

static Result *add_order(Report *report, const char *backend, double order, const char *limit)
{
    Result *result = add(report, "convergence", backend, VERDICT_PASS);
    result_set_metric(result, "order", order);
    FORMAT(result->limit, "%s", limit);
    return result;
}

static Result *add_ratio(Report *report, const char *check, const char *backend, double ratio)
{
    Result *result = add(report, check, backend, ratio <= 1 ? VERDICT_PASS : VERDICT_FAIL);
    result_set_metric(result, "ratio", ratio);
    result_set_metric(result, "crossings", 1);
    return result;
}

static const char *printed(const Report *report, Detail detail)
{
    FILE *stream = fopen(scratch_path("printed"), "w");
    verdict_table_print(stream, report, detail, false);
    fclose(stream);
    return scratch_text("printed");
}

#define assert_shows(report, text) assert_contains(printed(report, DETAIL_BRIEF), text)

TEST(backends_that_answer_alike_share_a_row_with_the_worst_margins)
{
    Report report = pbd_report();
    add_order(&report, "reference", 1, "0.95 to 1.05");
    add_order(&report, "opencl", 1.04, "0.95 to 1.05");
    add_order(&report, "opencl", 2, "order >= 1.8");
    add_ratio(&report, "momentum", "reference", 0.25);
    add_ratio(&report, "momentum", "opencl", 0.125);
    add_ratio(&report, "agreement", "opencl", 0.1);
    result_set_metric(add(&report, "agreement", "opencl", VERDICT_PASS), "worst_ratio", 0.5);
    assert_string_equal(
        printed(&report, DETAIL_BRIEF),
        "model  backend  converges                momentum at seams   device agrees      other checks\n"
        "pbd    both     yes, order 1.00 to 2.00  yes, 0.25 of limit  yes, 0.5 of limit  not tested\n"
        "                margin 0.01\n\n"
        "margin: the least distance of an order from its limit\n"
        "of limit: the worst error, as a share of the error that is allowed\n\n"
        "--verbose lists every result.\n"
        "7 passed, 0 failed, 0 skipped\n");
    add_ratio(&report, "agreement", "opencl", 0.9971);
    assert_shows(&report, "yes, 0.997 of limit");
    add_ratio(&report, "agreement", "opencl", 30);
    assert_shows(&report, "pbd    reference  yes, order 1.00 ");
    assert_shows(&report, "fails in 1 of 4");
    assert_shows(&report, "30 times the limit");
    report_free(&report);
}

TEST(a_weaker_claim_is_no_plain_yes)
{
    Report report = pbd_report();
    result_set_metric(add_order(&report, "external", 1, "order >= 0.8"), "self_convergence", 1);
    assert_shows(&report, "yes (self), order 1.00");
    assert_shows(&report, "could agree on a wrong answer");
    add_order(&report, "external", 1, "order >= 0.8");
    assert_shows(&report, "1 of 2 (self)");
    FORMAT(add_order(&report, "external", 1, "order >= 0.8")->check, "observable");
    assert_shows(&report, "1 in a statistic");
    add_order(&report, "external", 0.01, LIMIT_MUST_FAIL);
    assert_shows(&report, "in part, order 1.00");
    assert_shows(&report, "1 failed as expected");
    result_set_metric(add_ratio(&report, "momentum", "external", 0.5), "crossings", 0);
    assert_shows(&report, "no seam met");
    FORMAT(add(&report, "mirror", "external", VERDICT_SKIP)->outcome, OUTCOME_BROKEN);
    assert_shows(&report, "1 broken (undeclared)");
    report_free(&report);
}

TEST(a_missing_device_has_its_own_row_and_its_reason)
{
    Report report = pbd_report();
    add_order(&report, "reference", 1, "order >= 0.8");
    FORMAT(add(&report, "energy", "reference", VERDICT_SKIP)->reason, "no ball bounces");
    FORMAT(add(&report, "convergence", "opencl", VERDICT_SKIP)->reason, "no driver");
    assert_shows(&report, "pbd    opencl     skipped");
    assert_shows(&report, "no driver");
    assert_null(strstr(printed(&report, DETAIL_BRIEF), "no ball bounces"));
    report_leave_open(&report, &(Error){"see the reasons above"});
    assert_shows(&report, "no ball bounces");
    report_free(&report);
}

TEST(a_periodic_grid_meets_its_seams)
{
    for (int periodic = 0; periodic < 2; periodic++) {
        Report report = {0};
        add_experiment(&report, "a",
                       periodic ? "{\"model\": \"mac\", \"box\": {\"periodic\": \"x\"}}"
                                : "{\"model\": \"mac\", \"box\": {\"periodic\": \"none\"}}");
        FORMAT(add(&report, "momentum", "reference", VERDICT_PASS)->outcome, "converging");
        assert_shows(&report, periodic ? "as h falls" : "no seam met");
        report_free(&report);
    }
}

TEST(an_ensemble_has_the_margin_of_its_worst_seed)
{
    Report report = pbd_report();
    add_ratio(&report, "momentum", "reference", 0.1);
    json_object_set_new(report.provenance, "seed_results",
                        json_pack("[{s:s, s:s, s:s, s:s, s:{s:f}}]", "experiment", "a", "check", "momentum",
                                  "backend", "reference", "verdict", "pass", "metrics", "ratio", 0.9));
    assert_shows(&report, "yes, 0.9 of limit");
    report_free(&report);
}

TEST(a_large_sweep_shows_its_own_rows_and_its_first_failures)
{
    Report report = {0};
    for (int k = 0; k < 30; k++) {
        char name[16];
        FORMAT(name, "a[n=%d]", k);
        add_experiment(&report, name, "{\"model\": \"pbd\"}");
        add_result(&report,
                   sample_result(name, "momentum", "reference", k < 10 ? VERDICT_FAIL : VERDICT_PASS));
    }
    add_experiment(&report, "a", "{\"model\": \"pbd\", \"vary\": []}");
    add(&report, "momentum", "reference", VERDICT_FAIL);
    add(&report, "energy", "reference", VERDICT_FAIL);
    const char *rows = printed(&report, DETAIL_ROWS);
    assert_contains(rows, "fails in 10 of 30");
    assert_contains(rows, "  energy\n"); // which no point tells of
    assert_int_equal(count_of(rows, "a[n="), 3);
    assert_contains(rows, "--verbose");
    assert_int_equal(count_of(printed(&report, DETAIL_ALL), "a[n="), 40);
    report_free(&report);
}

static void add_random_result(Report *report, unsigned *seed)
{
    static const char *const CHECKS[] = {"convergence", "momentum", "agreement", "tiling"};
    static const char *const BACKENDS[] = {"reference", "opencl", "external"};
    const int kind = rand_r(seed) % 16;
    Result *result = add(report, CHECKS[rand_r(seed) % 4], BACKENDS[rand_r(seed) % 3],
                         kind < 5    ? (Verdict)(1 + kind % 3)
                         : kind == 5 ? VERDICT_SKIP
                                     : VERDICT_PASS);
    result->unanswered = kind == 4;
    FORMAT(result->outcome, "%s", kind == 5 ? OUTCOME_BROKEN : "");
    FORMAT(result->limit, "%s", kind == 6 ? LIMIT_MUST_FAIL : "");
    result_set_metric(result, "ratio", (double)rand_r(seed) / RAND_MAX);
    result_set_metric(result, "crossings", 1);
}

static void assert_no_better_than(const Overview *overview, size_t index)
{
    const Result *result = &overview->report->results[index];
    const OverviewRow *row = &overview->rows[overview->row_of[index]];
    const Wording wording = overview_wording(row, question_of(result));
    assert_true(strcmp(row->backend, result->backend) == 0 ||
                (strcmp(row->backend, "both") == 0 && strcmp(result->backend, "external") != 0));
    if (result->verdict == VERDICT_FAIL)
        assert_int_equal(wording.tone, VERDICT_FAIL);
    else if (result->verdict == VERDICT_ERROR || result->unanswered)
        assert_true(wording.tone == VERDICT_FAIL || wording.tone == VERDICT_ERROR);
    else if (*result->outcome || *result->limit)
        assert_int_not_equal(wording.tone, VERDICT_PASS);
    else if (result->verdict == VERDICT_SKIP)
        assert_contains(wording.detail_count ? wording.details[wording.detail_count - 1] : wording.word,
                        "skipped");
    else
        assert_true(row->answers[question_of(result)].margins.ratio >= result_metric(result, "ratio"));
}

TEST(no_cell_looks_better_than_any_of_its_results)
{
    unsigned seed = 1;
    for (int trial = 0; trial < 500; trial++) {
        Report report = pbd_report();
        for (int k = 0; k <= trial % 20; k++)
            add_random_result(&report, &seed);
        Overview overview;
        Error error;
        assert_ok(overview_make(&overview, &report, &error), &error);
        for (size_t k = 0; k < report.result_count; k++)
            assert_no_better_than(&overview, k);
        overview_free(&overview);
        report_free(&report);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backends_that_answer_alike_share_a_row_with_the_worst_margins),
        cmocka_unit_test(a_weaker_claim_is_no_plain_yes),
        cmocka_unit_test(a_missing_device_has_its_own_row_and_its_reason),
        cmocka_unit_test(a_periodic_grid_meets_its_seams),
        cmocka_unit_test(an_ensemble_has_the_margin_of_its_worst_seed),
        cmocka_unit_test(a_large_sweep_shows_its_own_rows_and_its_first_failures),
        cmocka_unit_test(no_cell_looks_better_than_any_of_its_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
