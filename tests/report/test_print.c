#include "report/samples.h"

#include "report/baseline.h"
#include "report/verdict_table.h"

// Both of these free the reports.
static const char *table_of(Report *report, bool color)
{
    FILE *stream = fopen(scratch_path("printed"), "w");
    verdict_table_print(stream, report, DETAIL_ALL, color);
    fclose(stream);
    report_free(report);
    return scratch_text("printed");
}

static const char *changes_of(Report *baseline, Report *current, size_t regressions)
{
    FILE *stream = fopen(scratch_path("printed"), "w");
    assert_int_equal(baseline_print_changes(stream, baseline, current), regressions);
    fclose(stream);
    report_free(baseline);
    report_free(current);
    return scratch_text("printed");
}

static void add_with_reason(Report *report, const char *experiment, const char *check, Verdict verdict,
                            const char *reason)
{
    Result result = sample_result(experiment, check, "opencl", verdict);
    FORMAT(result.reason, "%s", reason);
    add_result(report, result);
}

TEST(the_table_is_aligned_and_followed_by_the_reasons)
{
    Report report = {0};
    add_with_reason(&report, "caf\303\251", "momentum", VERDICT_FAIL, "particle 3\nstep 7");
    add_with_reason(&report, "a-long-name", "energy", VERDICT_SKIP, "no driver");
    add_with_reason(&report, "b", "energy", VERDICT_PASS, "not shown");
    add_with_reason(&report, "b", "tiling", VERDICT_SKIP, "no driver");
    add_with_reason(&report, "b", "symmetry", VERDICT_ERROR, "crashed");
    FORMAT(report.results[0].measured, "0.1");
    FORMAT(report.results[0].limit, "1e-6");
    FORMAT(report.results[0].replay, "pbdcheck verify x.yaml");
    assert_string_equal(strstr(table_of(&report, false), "experiment "),
                        "experiment   check     backend  verdict  measured  limit\n"
                        "caf\303\251         momentum  opencl   fail     0.1       1e-6\n"
                        "a-long-name  energy    opencl   skip\n"
                        "b            energy    opencl   pass\n"
                        "b            tiling    opencl   skip\n"
                        "b            symmetry  opencl   error\n\n"
                        "fail  caf\303\251: momentum on opencl\n"
                        "    particle 3\n    step 7\n"
                        "    replay: pbdcheck verify x.yaml\n\n"
                        "error  b: symmetry on opencl\n    crashed\n\n"
                        "skip  a-long-name: energy on opencl, and 1 more\n"
                        "    no driver\n\n"
                        "1 passed, 1 failed, 2 skipped, 1 error\n");
    assert_string_equal(table_of(&report, false), "0 passed, 0 failed, 0 skipped\n");
}

TEST(escapes_come_from_color_alone)
{
    Report report = {0};
    for (size_t k = 0; k < COUNT_OF(AWKWARD_NAMES); k++)
        add_with_reason(&report, AWKWARD_NAMES[k], "energy", VERDICT_FAIL, AWKWARD_NAMES[k]);
    const char *printed = table_of(&report, false);
    assert_null(strpbrk(printed, "\033\233\377"));
    assert_contains(printed, "two lines  ");
    add_with_reason(&report, "a", "energy", VERDICT_PASS, "");
    assert_contains(table_of(&report, true), "\033[32mpass\033[0m");
}

TEST(every_way_to_lose_a_pass_is_a_regression)
{
    static const char *const CHECKS[] = {"same", "fails", "errs", "skips", "missing"};
    static const Verdict NOW[] = {VERDICT_PASS, VERDICT_FAIL, VERDICT_ERROR, VERDICT_SKIP};
    Report baseline = {0}, current = {0};
    for (size_t k = 0; k < COUNT_OF(CHECKS); k++)
        add_with_reason(&baseline, "a", CHECKS[k], VERDICT_PASS, "");
    for (size_t k = 0; k < COUNT_OF(NOW); k++)
        add_with_reason(&current, "a", CHECKS[k], NOW[k], "why");
    add_with_reason(&baseline, "not run now", "energy", VERDICT_PASS, "");
    add_with_reason(&baseline, "a", "mended", VERDICT_FAIL, "");
    add_with_reason(&current, "a", "mended", VERDICT_PASS, "");
    add_with_reason(&baseline, "a", "still", VERDICT_FAIL, "");
    add_with_reason(&current, "a", "still", VERDICT_FAIL, "");
    add_with_reason(&current, "new", "energy", VERDICT_FAIL, "");
    assert_string_equal(changes_of(&baseline, &current, 4),
                        "Worse than the baseline:\n"
                        "    a: fails on opencl: pass -> fail\n"
                        "    a: errs on opencl: pass -> error\n"
                        "    a: skips on opencl: pass -> skip (why)\n"
                        "    a: missing on opencl: pass -> missing\n"
                        "Better than the baseline:\n"
                        "    a: mended on opencl: fail -> pass\n"
                        "4 regressions; the baseline has 6 of this run's 7 results\n");
}

TEST(a_shrinking_margin_is_listed_but_not_counted)
{
    static const struct {
        const char *metric;
        double before, now;
        const char *listed;
    } CASES[] = {
        {"ratio", 0.05, 0.3, "0.05 -> 0.3 of the limit"},
        {"ratio", 0, 0.3, "0 -> 0.3 of the limit"},
        {"ratio", 0.1, 0.3, NULL},
        {"ratio", 0.001, 0.2, NULL},
        {"order", 1.05, 0.9, "order 1.050 -> 0.900"},
        {"order", 1, 0.95, NULL},
        {"order", 1, 2, NULL},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        // The baseline's name is the current one as report.json holds it.
        Report baseline = {0}, current = {0};
        add_with_reason(&baseline, "a?", "energy", VERDICT_PASS, "");
        add_with_reason(&current, "a\377", "energy", VERDICT_PASS, "");
        result_set_metric(&baseline.results[0], CASES[k].metric, CASES[k].before);
        result_set_metric(&current.results[0], CASES[k].metric, CASES[k].now);
        const char *printed = changes_of(&baseline, &current, 0);
        if (CASES[k].listed)
            assert_contains(printed, CASES[k].listed);
        else
            assert_string_equal(printed, "0 regressions; the baseline has 1 of this run's 1 results\n");
    }
}

TEST(one_long_name_does_not_widen_the_other_rows)
{
    Report report = {0};
    add_with_reason(&report, "a-name-that-is-much-longer-than-all-of-the-others", "energy", VERDICT_PASS, "");
    add_with_reason(&report, "short", "energy", VERDICT_PASS, "");
    assert_contains(table_of(&report, false),
                    "a-name-that-is-much-longer-than-all-of-the-others  energy  opencl  pass\n"
                    "short       energy  opencl   pass\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_long_name_does_not_widen_the_other_rows),
        cmocka_unit_test(the_table_is_aligned_and_followed_by_the_reasons),
        cmocka_unit_test(escapes_come_from_color_alone),
        cmocka_unit_test(every_way_to_lose_a_pass_is_a_regression),
        cmocka_unit_test(a_shrinking_margin_is_listed_but_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
