// What an ensemble's members are, and what every output says of them.
#include "support/program.h"

#include "study/members.h"
#include "study/summary/ensemble.h"

#include <malloc.h>
#include <math.h>

#define VERIFY "pbdcheck verify --no-figures --backend reference "
#define WELL                        \
    "model: pbd\n"                  \
    "parameters: {attraction: 1}\n" \
    "time: {end: 1, step: 2^-5}\n"  \
    "checks: [{convergence: {from: 2^-5, to: 2^-10}}]\n"

static void write_packings(void)
{
    assert_exit(0, "rm -rf ./*");
    scratch_file("own/a.csv", "x,y\n-2,0\n2,1\n");
    scratch_file("own/b.csv", "x,y\n-3,0\n2,2\n");
    scratch_file("own/c.csv", "x,y\n-4,0\n3,1\n0,5\n");
    scratch_file("own/one.yaml", WELL "particles: {file: a.csv}\nnudge: {by: 1e-3}\nseeds: 3\n");
    scratch_file("own/files.yaml", WELL "particles: {file: [a.csv, b.csv, c.csv]}\n");
}

// orders.tex says once, at its foot, what all its rows share.
static void assert_every_summary_says(const char *note, int rows)
{
    assert_exit(0,
                "cd results && grep -F '%s' orders.tex && for file in orders.csv verdicts.csv verdicts.tex "
                "index.html "
                "report.json; do "
                "[ $(grep -cF '%s' $file) -ge %d ] || { echo $file; exit 1; }; done",
                note, note, rows);
}

TEST(nudges_of_one_packing_are_called_so)
{
    write_packings();
    assert_contains(assert_exit(0, VERIFY "own/one.yaml").out, "3 of 3 nudges (self) (one packing)");
    assert_every_summary_says("(self) (one packing)", 1);
    assert_exit(0, "for end in .csv -table.tex; do grep -F '(self) (one packing)' "
                   "results/one/convergence$end || exit 1; done");
    assert_contains(assert_exit(0, VERIFY "own/one.yaml --set 'vary={parameters.attraction: [1, 0.5]}'").out,
                    "2 of 2 points (self) (one packing)");
    assert_every_summary_says("(self) (one packing)", 2);
    // A scene is one packing unless its own seed acts.
#define SCENE(jitter) \
    "own/one.yaml --set 'particles={scene: sunflower, count: 3, spacing: 5, jitter: " jitter "}'"
    assert_contains(assert_exit(0, VERIFY SCENE("0")).out, "3 of 3 nudges");
    assert_contains(assert_exit(0, VERIFY SCENE("0.1")).out, "3 of 3 seeds (self) ");
    assert_exit(1, "grep 'one packing' results/orders.csv");
    assert_exit(0, VERIFY "own/one.yaml --set seeds=null");
    assert_every_summary_says("(self)", 1);
}

TEST(figures_say_self_and_one_packing)
{
    write_packings();
    assert_exit(
        0,
        "pbdcheck verify --backend reference own/one.yaml --set 'vary={parameters.sweeps: [1, 2]}' --latex");
    assert_exit(0, "for figure in one one-sweeps-1; do for mark in '(self)' 'of one packing'; do "
                   "grep -F \"$mark\" results/$figure/convergence.tex || exit 1; done; done");
}

// gnuplot 5.4.1 and 5.4.2 know only 'lt' there.
TEST(no_plot_script_spells_out_linetype_in_a_color)
{
    assert_exit(1, "grep -rE '(color|[lft]c) +linetype' \"$PROJECT/plots\"");
}

TEST(a_list_of_files_is_an_ensemble_of_those_files)
{
    write_packings();
    double mean = 0;
    for (int k = 1; k <= 3; k++) {
        assert_exit(0, VERIFY "own/files.yaml --set particles.file=own/%c.csv --out one", 'a' + k - 1);
        const double order = metric_of(saved_result("one", "convergence", "reference"), "order");
        assert_exit(0, VERIFY "own/files.yaml --seed %d --out one", k);
        assert_near(metric_of(saved_result("one", "convergence", "reference"), "order"), order, 0);
        mean += order / 3;
    }
    assert_contains(assert_exit(0, VERIFY "own/files.yaml").out, "3 of 3 files");
    assert_near(metric_of(saved_result("results", "convergence", "reference"), "order"), mean,
                1e-15); // a sum's order
    assert_exit(0, VERIFY "results/repeat/files.yaml --out again && cmp results/orders.csv again/orders.csv");
    assert_exit(0, "for k in 1 2; do " VERIFY "own/files.yaml --shard $k/2 --out parts; done && "
                   "pbdcheck merge --no-figures --out parts && cmp results/orders.csv parts/orders.csv");
    assert_contains(assert_exit(1, VERIFY "own/files.yaml --set checks.convergence.order=3").out,
                    "With file 1, a.csv: ");
}

TEST(each_point_of_a_sweep_may_have_its_own_files)
{
    write_packings();
    scratch_file("own/sweep.yaml", WELL "vary: {particles.file: [[a.csv, b.csv], [b.csv, c.csv]]}\n");
    assert_contains(assert_exit(0, VERIFY "own/sweep.yaml").out, "2 of 2 files");
    assert_exit(0, VERIFY "results/repeat/sweep.yaml --out again && "
                          "for run in results again; do sed 's/.*,convergence,//' $run/orders.csv >$run.txt; "
                          "done && cmp results.txt again.txt");
}

TEST(a_bad_list_of_files_or_measure_is_refused)
{
    static const char *const CASES[][2] = {
        {"--set seeds=2", "the list of files is the ensemble already"},
        {"--seed 4", "from 1 to 3"},
        {"--set 'particles.file=[]'", "the list of files is empty"},
        {"--set 'particles.file=[own/a.csv, [x]]'", "file must be a path"},
        {"--set 'particles.file=[own/a.csv, lost.csv]'", "lost.csv: cannot open"},
        {"--set 'particles.file=[own/a.csv, own/b.csv, own/./a.csv]'", "the same particles as own/a.csv"},
        {"--set 'particles.file=[own/a.csv, own/./a.csv]' --set nudge.by=0.1", "the same particles"},
        {"--set 'vary={particles.file: [[own/a.csv, own/b.csv], own/c.csv]}'", "one of the same length"},
        {"--set 'vary={checks: [[momentum], []]}'", "has no checks"},
        {"--set 'vary={parameters.sweeps: [1, 2], parameters: [{}]}'", "replaces 'parameters.sweeps' whole"},
        {"--set measure=msd", "unknown metric 'msd'"},
        {"--set measure=finest-error", "did you mean 'finest_error'"},
    };
    write_packings();
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_contains(assert_exit(2, VERIFY "own/files.yaml %s", CASES[k][0]).err, CASES[k][1]);
}

TEST(a_measure_that_none_of_the_checks_gives_is_unanswered)
{
    write_packings();
    assert_contains(assert_exit(3, VERIFY "own/files.yaml --set measure=reynolds").out,
                    "gave the metric 'reynolds'");
    assert_exit(0, VERIFY "own/files.yaml --set measure=reynolds --set skip_unsuited=true");
    assert_exit(0, VERIFY "own/files.yaml --set measure=error_constant");
}

TEST(every_metric_of_a_check_can_be_the_measure)
{
    scratch_file("a.yaml", COLLISION "checks: [momentum]\n");
    assert_exit(0, "names=$(cat $(find \"$PROJECT\"/src/checks -name '*.c') | tr -d ' \\n' | "
                   "grep -o 'result_set_metric([^,()]*,\"[a-z_0-9]*\"' | cut -d'\"' -f2 | sort -u) && [ -n "
                   "\"$names\" ] && "
                   "for name in $names time_with_16 best_by_count untuned_pgs_count_tight; do "
                   "pbdcheck run a.yaml --set measure=$name -o a.csv || exit 1; done");
}

TEST(seeds_with_different_ladders_are_summed_up_on_their_common_rungs)
{
    static const char *const COLUMNS[] = {"h", "error", "floor", NULL};
    Result seeds[2] = {0}, summary = {0};
    for (int k = 0; k < 2; k++) {
        table_start(&seeds[k].series, "convergence", COLUMNS);
        for (int rung = k; rung < 4 + k; rung++)
            table_add_row(&seeds[k].series, (double[]){ldexp(1, -rung), ldexp(1 + 2 * k, -rung), 0});
        result_set_metric(&seeds[k], "judged_time", 2 - k);
    }
    Error error;
    const Tally tally = {(Result *[]){&seeds[0], &seeds[1]}, 2, ""};
    assert_ok(ensemble_summarize(&tally, (Sample){0}, &summary, &error), &error);
    assert_int_equal(summary.series.rows, 3);
    for (size_t row = 0; row < 3; row++) {
        const double *cells = &summary.series.cells[row * summary.series.width];
        assert_near(cells[0], ldexp(0.5, -(int)row), 0);
        assert_near(cells[1], 2 * cells[0], 0);
    }
    assert_near(result_metric(&summary, "judged_time"), 1, 0);
    result_free(&seeds[0]);
    result_free(&seeds[1]);
    result_free(&summary);
}

static double bytes_per_point(size_t points)
{
    scratch_file("a.yaml", COLLISION "checks: [momentum]\n");
    assert_exit(0, "echo \"vary: {parameters.attraction: [$(seq -s ', ' %zu)]}\" >>a.yaml", points);
    Study study;
    Error error;
    const size_t before = mallinfo2().uordblks + mallinfo2().hblkhd;
    assert_ok(study_load(&study, scratch_path("a.yaml"), NULL, &(Overrides){0}, &error), &error);
    assert_ok(members_load(&study, &(Overrides){0}, &error), &error);
    assert_int_equal(study.member_count, points);
    const size_t used = mallinfo2().uordblks + mallinfo2().hblkhd - before;
    study_free(&study);
    return (double)used / (double)points;
}

// A copy of the list in each point would make the larger sweep's points five times as large.
TEST(the_memory_of_a_sweep_is_linear_in_its_points)
{
    assert_true(bytes_per_point(4096) <= 1.1 * bytes_per_point(256));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nudges_of_one_packing_are_called_so),
        cmocka_unit_test(figures_say_self_and_one_packing),
        cmocka_unit_test(no_plot_script_spells_out_linetype_in_a_color),
        cmocka_unit_test(a_list_of_files_is_an_ensemble_of_those_files),
        cmocka_unit_test(each_point_of_a_sweep_may_have_its_own_files),
        cmocka_unit_test(a_bad_list_of_files_or_measure_is_refused),
        cmocka_unit_test(a_measure_that_none_of_the_checks_gives_is_unanswered),
        cmocka_unit_test(every_metric_of_a_check_can_be_the_measure),
        cmocka_unit_test(seeds_with_different_ladders_are_summed_up_on_their_common_rungs),
        cmocka_unit_test(the_memory_of_a_sweep_is_linear_in_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
