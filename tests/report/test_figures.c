// These run the real gnuplot.
#include "report/kinds.h"
#include "report/samples.h"

#include "report/output/fault_matrix.h"
#include "report/plots/figures.h"
#include "support/program.h"
#include "util/path.h"
#include "util/process.h"

#include <glob.h>

static const FigureStyle HOUSE_STYLE;

// The columns that place a row are always sound. The others hold `value`, scaled by the row.
static double sample_cell(const char *column, size_t row, double value)
{
    static const char *const PLACES[] = {"id", "x", "y", "z", NULL};
    if (strcmp(column, "h") == 0)
        return ldexp(1, -(int)row - 4);
    if (strcmp(column, "time") == 0 || word_index(column, PLACES) >= 0)
        return (double)row;
    if (strcmp(column, "snapshot") == 0)
        return row % 2 == 0;
    if (strcmp(column, "driven") == 0)
        return row == 2;
    if (strcmp(column, "floor") == 0 || strcmp(column, "fixed") == 0)
        return row == 4;
    return ldexp(value, -(int)row);
}

static void fill_table(Table *table, const Kind *kind, size_t rows, double value)
{
    table_start(table, kind->kind, kind->columns);
    for (size_t row = 0; row < rows; row++) {
        double cells[COUNT_OF(kind->columns)];
        for (size_t column = 0; column < table->width; column++)
            cells[column] = sample_cell(kind->columns[column], row, value);
        table_add_row(table, cells);
    }
}

// One figure of each kind.
// A table of one row also has only one backend.
static void add_every_kind(Report *report, const char *name, const char *definition, size_t rows,
                           double value)
{
    Error error;
    ExperimentRecord record = {.definition = json_loads(definition, 0, NULL)};
    assert_non_null(record.definition);
    FORMAT(record.name, "%s", name);
    for (const Kind *kind = kinds; kind < kinds + kind_count; kind++) {
        if (strcmp(kind->kind, "scene") == 0) {
            fill_table(&record.scene, kind, rows, value);
            continue;
        }
        const bool is_map = strcmp(kind->kind, "error-map") == 0;
        for (int backend = is_map || rows == 1; backend < 2; backend++) {
            Result result = sample_result(name, kind->kind, backend ? "opencl" : "reference", VERDICT_PASS);
            fill_table(is_map ? &result.error_map : &result.series, kind, rows, value);
            result_set_metric(&result, "order", value > 0 ? 1 : NAN);
            add_result(report, result);
        }
    }
    assert_ok(report_add_experiment(report, &record, &error), &error);
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    const size_t count = glob(scratch_path(pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void draw(const char *scratch_name, size_t expected)
{
    Error error;
    size_t drawn;
    assert_ok(figures_draw(scratch_path(scratch_name), &HOUSE_STYLE, &drawn, &error), &error);
    assert_int_equal(drawn, expected);
}

// Runs a script as a user would, then `command`, and returns what that prints.
static const char *run_by_hand(const char *scratch_name, const char *script, const char *command)
{
    Error error;
    const char *const arguments[] = {"gnuplot", "-d", script, "-e", "set print '-'", "-e", command, NULL};
    const ProcessRequest request = {
        .arguments = arguments, .folder = scratch_path(scratch_name), .timeout = 60};
    ProcessOutcome outcome;
    assert_ok(process_run(&request, &outcome, &error), &error);
    assert_string_equal(text_string(&outcome.diagnostics), "");
    assert_int_equal(outcome.exit_status, 0);
    const char *printed = read_whole(scratch_file("printed", text_string(&outcome.output)));
    process_outcome_free(&outcome);
    return printed;
}

// gnuplot silently drops a label that its guess at the ticks' width pushes off the page.
static void assert_latex_keeps_the_axis_names(const char *scratch_name)
{
    Error error;
    size_t drawn;
    assert_ok(figures_draw(scratch_path(scratch_name), &(FigureStyle){.latex = true}, &drawn, &error),
              &error);
    glob_t found = {0};
    assert_int_equal(glob(path_in(scratch_path(scratch_name), "*/*", ".svg").text, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, kind_count);
    for (char **path = found.gl_pathv; *path; path++) {
        const size_t upright = count_of(read_whole(*path), "rotate(270)");
        memcpy(strrchr(*path, '.'), ".tex", sizeof ".tex");
        if (count_of(read_whole(*path), "\\rotatebox{-270}") != upright)
            fail_msg("%s lacks the name of an axis", *path);
    }
    globfree(&found);
}

TEST(every_kind_draws_ordinary_and_degenerate_data)
{
#define OBSTACLES                                                                   \
    "\"parameters\": {\"planes\": [{\"point\": [0, 1, 0], \"normal\": [1, 2, 0]}]," \
    "\"spheres\": [{\"center\": [2, 2, 0], \"radius\": 3, \"hollow\": true}]}"
    Report report = {0};
    add_every_kind(&report, "plain", "{\"box\": {\"size\": [8, 6], \"periodic\": \"x\"}," OBSTACLES "}", 6,
                   2);
    save_and_free(&report, "typeset");
    add_every_kind(&report, "zero", "{\"dimension\": 3," OBSTACLES "}", 6, 0);
    add_every_kind(&report, "nan", "{\"dimension\": 3, \"box\": {\"size\": [8, 6, 7], \"tilt\": [9, 1, 2]}}",
                   6, NAN);
    add_every_kind(&report, "infinite", "{\"box\": {\"size\": [8, 6], \"shear\": 2}}", 3, INFINITY);
    add_every_kind(&report, "one-row", "{}", 1, 1e-300);
    const size_t figures = report.experiment_count * kind_count;
    save_and_free(&report, "kinds");
    draw("kinds", figures);
    assert_latex_keeps_the_axis_names("typeset");
    assert_int_equal(count_files("kinds/*/*.png") - count_files("kinds/*/*.small.png"), figures);
    assert_int_equal(count_files("kinds/*/*.pdf"), figures);
    assert_int_equal(count_files("kinds/*/*.svg"), figures);
    assert_int_equal(count_files("kinds/*/*.part"), 0);
    assert_true(starts_with(scratch_text("kinds/zero/scene.png"), "\211PNG"));
    assert_true(starts_with(scratch_text("kinds/zero/scene.pdf"), "%PDF"));
}

TEST(a_script_runs_by_hand_and_its_fit_goes_through_the_rungs)
{
    save_one_ladder("hand", "slide", 2);
    assert_string_equal(
        run_by_hand("hand/slide", "convergence.gp", "print sprintf('%.6f', fit_line(1, 0.25))"),
        "0.062500\n");
    assert_true(scratch_exists("hand/slide/convergence.pdf"));
    assert_true(scratch_exists("hand/slide/convergence.png"));
}

TEST(thinning_a_long_series_keeps_its_one_excess)
{
    static const char *const COLUMNS[] = {"time", "value", "limit", NULL};
    Report report = {0};
    Result result = sample_result("long", "momentum", "opencl", VERDICT_FAIL);
    table_start(&result.series, "momentum", COLUMNS);
    // At step 517 the limit dips below the value, which is smaller there than at any other step.
    for (int step = 0; step < 1000; step++)
        table_add_row(&result.series, (const double[]){step, step == 517 ? 2 : 3, step == 517 ? 1 : 4});
    add_result(&report, result);
    save_and_free(&report, "thin");
    assert_string_equal(run_by_hand("thin/long", "momentum.gp",
                                    "print int(sum [i = 1:|times|] (values[i] > limits[i] ? times[i] : 0))"),
                        "517\n");
}

TEST(gnuplot_takes_awkward_names_as_text)
{
    Report report = {0};
    for (size_t k = 0; k < COUNT_OF(AWKWARD_NAMES); k++)
        add_result(&report, sample_ladder(AWKWARD_NAMES[k], "reference", 1));
    save_and_free(&report, "it's `a` folder");
    draw("it's `a` folder", COUNT_OF(AWKWARD_NAMES));
    assert_string_equal(run_by_hand("it's `a` folder/touch-ran-2", "convergence.gp", "print experiment"),
                        "\u2019`touch ran`\n");
    assert_int_equal(count_files("it's `a` folder/*/ran"), 0);
}

TEST(the_fault_matrix_draws_without_a_report)
{
    Error error;
    const char *checks[] = {"momentum", "#energy"};
    FaultCell cells[COUNT_OF(AWKWARD_NAMES)][2];
    FaultRow rows[COUNT_OF(AWKWARD_NAMES)];
    for (size_t k = 0; k < COUNT_OF(AWKWARD_NAMES); k++) {
        cells[k][0] = (FaultCell)(k % 3);
        cells[k][1] = k % 2 ? CELL_CAUGHT : CELL_MISSED;
        rows[k] = (FaultRow){AWKWARD_NAMES[k], k % 4 ? LAWS_BROKEN : LAWS_KEPT, {cells[k], cells[0]}};
    }
    rows[1].cells[LAWS_ALONE] = cells[1];
    assert_ok(
        fault_matrix_save(scratch_path("matrix"), &(FaultMatrix){rows, checks, COUNT_OF(rows), 2}, &error),
        &error);
    draw("matrix", 1);
    assert_true(scratch_exists("matrix/faults.png"));
    assert_contains(run_by_hand("matrix", "faults.gp", "print catches"), "[0,1,1,1,0,2,0,1,1,1,0,2,0,1,1]");
    assert_contains(run_by_hand("matrix", "faults.gp", "print catches_alone"),
                    "[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0]");
    assert_false(scratch_exists("matrix/ran"));

    // The same script draws a matrix from before the second score.
    assert_exit(0, "cd matrix && sed -i -E '/^(array )?applied_alone/d' faults.gp && "
                   "sed -i -E 's/(,[^,]*){2}$//' faults.csv");
    assert_contains(run_by_hand("matrix", "faults.gp", "print has_laws, catches"), "0 [0,1,1,1,0,2,");
}

TEST(a_broken_script_spoils_neither_the_others_nor_its_old_picture)
{
    Error error;
    size_t drawn;
    Report report = {0};
    for (const char *name = "abcdef"; *name; name++)
        add_result(&report, sample_ladder(name, "reference", 1));
    save_and_free(&report, "broken");
    scratch_file("broken/bcdef/convergence.png", "old");
    append_to_scratch("broken/bcdef/convergence.gp", "plot no_such_variable\n");
    append_to_scratch("broken/ef/convergence.gp", "exit gnuplot\n");
    append_to_scratch("broken/f/convergence.gp", "set print 'edit-ran'\n");
    assert_status(figures_draw(scratch_path("broken"), &HOUSE_STYLE, &drawn, &error), STATUS_CANNOT_RUN,
                  &error);
    assert_int_equal(drawn, 4);
    assert_contains(error.message, "2 of 6 figures failed");
    assert_contains(error.message, "bcdef/convergence.gp");
    assert_contains(error.message, "no_such_variable");
    assert_string_equal(scratch_text("broken/bcdef/convergence.png"), "old");
    assert_true(scratch_exists("broken/cdef/convergence.png"));
    assert_true(scratch_exists("broken/f/edit-ran"));
    assert_int_equal(count_files("broken/*/*.part"), 0);
}

TEST(a_cut_picture_is_not_put_in_place)
{
    Error error;
    size_t drawn;
    save_one_ladder("cut", "slide", 1);
    scratch_file("cut/slide/convergence.gp",
                 "set print 'convergence.pdf'.unfinished\nprint '%PDF, and no more'\n");
    assert_status(figures_draw(scratch_path("cut"), &HOUSE_STYLE, &drawn, &error), STATUS_CANNOT_RUN, &error);
    assert_contains(error.message, "incomplete");
    assert_int_equal(count_files("cut/slide/*.pdf*"), 0);
}

TEST(without_gnuplot_one_line_says_why)
{
    Error error;
    size_t drawn;
    save_one_ladder("bare", "slide", 1);
    Text path = {0};
    text_printf(&path, "%s", getenv("PATH"));
    setenv("PATH", scratch_path("bare"), 1);
    const Status status = figures_draw(scratch_path("bare"), &HOUSE_STYLE, &drawn, &error);
    setenv("PATH", text_string(&path), 1);
    text_free(&path);
    assert_status(status, STATUS_UNSUPPORTED, &error);
    assert_contains(error.message, "gnuplot");
    assert_null(strchr(error.message, '\n'));
    assert_int_equal(drawn, 0);
}

TEST(a_folder_without_results_is_bad_input)
{
    Error error;
    size_t drawn;
    assert_status(figures_draw(scratch_path("nothing"), &HOUSE_STYLE, &drawn, &error), STATUS_BAD_INPUT,
                  &error);
    assert_contains(error.message, "no saved results");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_draws_ordinary_and_degenerate_data),
        cmocka_unit_test(a_script_runs_by_hand_and_its_fit_goes_through_the_rungs),
        cmocka_unit_test(thinning_a_long_series_keeps_its_one_excess),
        cmocka_unit_test(gnuplot_takes_awkward_names_as_text),
        cmocka_unit_test(the_fault_matrix_draws_without_a_report),
        cmocka_unit_test(a_broken_script_spoils_neither_the_others_nor_its_old_picture),
        cmocka_unit_test(a_cut_picture_is_not_put_in_place),
        cmocka_unit_test(without_gnuplot_one_line_says_why),
        cmocka_unit_test(a_folder_without_results_is_bad_input),
    };
    return cmocka_run_group_tests(tests, read_kinds, NULL);
}
