// Several ladders on one figure: those of a sweep, of several solvers, of saved folders and of tables.
#include "support/program.h"

#include "report/sheet.h"
#include "util/text.h"

#include <string.h>

#define VERIFY "pbdcheck verify --no-figures "
#define WELL                                                                       \
    "model: pbd\nparticles: {list: [{x: 1, y: 0}]}\nparameters: {attraction: 1}\n" \
    "time: {end: 1, step: 2^-4}\nchecks: [convergence: {from: 2^-3, to: 2^-6}]\n"
#define GRID "vary: {parameters.sweep: [lexicographic, jacobi], parameters.attraction: [1, 0.5]}\n"

static const char *text_of(const char *name)
{
    return read_whole(scratch_path(name));
}

// How many rows have these two cells.
static size_t count_rows(const char *name, const char *column, const char *cell, const char *other,
                         const char *its)
{
    Sheet sheet;
    Error error;
    assert_ok(sheet_read(&sheet, scratch_path(name), &error), &error);
    size_t count = 0;
    for (size_t row = 1; row < sheet.rows; row++)
        count += strcmp(sheet_cell(&sheet, row, sheet_column(&sheet, column)), cell) == 0 &&
                 strcmp(sheet_cell(&sheet, row, sheet_column(&sheet, other)), its) == 0;
    sheet_free(&sheet);
    return count;
}

TEST(a_sweep_gives_curves_in_panels_and_a_column_for_each_key)
{
    scratch_file("grid.yaml", WELL GRID "figure: {labels: {jacobi: 'J_1 & $x$', h: Δt}}\n");
    assert_exit(0, VERIFY "grid.yaml --backend reference --out grid");
    const char *curves = "grid/grid/convergence-curves.csv";
    assert_int_equal(count_rows(curves, "panel", "2", "parameters.attraction", "0.5"), 6);
    assert_int_equal(count_rows(curves, "curve", "2", "parameters.sweep", "jacobi"), 6);
    assert_exit(0, "tail -n +2 %s | cut -d, -f3,4 > drawn && test $(grep -cFf drawn grid/errors.csv) = 12",
                curves);
    for (const char *const *name =
             (const char *[]){"grid/orders.csv", "grid/verdicts.csv", "grid/grid/convergence.csv", NULL};
         *name; name++)
        assert_int_equal(count_rows(*name, "parameters.sweep", "jacobi", "parameters.attraction", "0.5"), 1);
    assert_int_equal(count_rows("grid/grid/convergence.csv", "point", "3", "parameters.sweep", "jacobi"), 1);
    assert_contains(text_of("grid/orders.tex"), "sweep & attraction & order");
    assert_contains(text_of("grid/grid/convergence-table.tex"), "\njacobi & $1$ & ");

    assert_exit(0, "pbdcheck overlay grid --latex --out paper --label 'parameters.attraction: k'");
    for (const char *const *name = (const char *[]){"paper/convergence.tex", "paper/convergence-table.tex",
                                                    "grid/grid/convergence-curves-table.tex", NULL};
         *name; name++)
        assert_contains(text_of(*name), "J\\_1 \\& \\$x\\$");
    assert_contains(text_of("paper/convergence.tex"), "$\\Delta$t");
    assert_contains(text_of("paper/convergence.tex"), "k = 0.5");

    // The points that an earlier form of the sweep has left in the folder are none of this one's.
    assert_exit(0, VERIFY
                "grid.yaml --backend reference --out grid --set 'vary={parameters.attraction: [3, 4]}' && "
                "pbdcheck overlay grid --no-figures --out paper");
    assert_contains(text_of("paper/convergence.gp"), "array curve_name[2]\ncurve_name[1] = 'attraction = 3'");
}

TEST(a_sweep_of_an_observable_has_no_rung_without_an_error)
{
    scratch_file("seen.yaml", WELL GRID);
    assert_exit(0, VERIFY "seen.yaml --backend reference --out seen "
                          "--set 'checks=[observable: {of: msd, from: 2^-4, to: 2^-8}]'");
    const char *curves = "seen/seen/observable-curves.csv";
    assert_int_equal(count_rows(curves, "panel", "2", "curve", "2"), 4);
    assert_int_equal(count_rows(curves, "panel", "2", "error", ""), 0);
}

TEST(a_wrong_choice_of_figure_is_named_with_its_line)
{
    static const char *const CASES[][2] = {
        {"{curves: parameters.swep}", "parameters.sweep"},
        {"{curves: backend, panels: [backend]}", "both curves and panels"},
        {"{panels: {a: b}}", "takes a varied key"},
        {"{only: {parameters.attraction: 3}}", "does not give"},
        {"{only: reference}", "takes keys with values"},
        {"{labels: {a: [b]}}", "a text for each"},
        {"{title: [a]}", "must be text"},
        {"{colour: red}", "colour"},
    };
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        char text[512];
        FORMAT(text, WELL GRID "figure: %s\n", CASES[k][0]);
        scratch_file("bad.yaml", text);
        const char *message = assert_exit(2, VERIFY "bad.yaml").err;
        assert_contains(message, "bad.yaml:7");
        assert_contains(message, CASES[k][1]);
    }
    scratch_file("bad.yaml", WELL "figure: {title: a}\n");
    assert_contains(assert_exit(2, VERIFY "bad.yaml").err, "needs 'vary'");
    // One point, or fewer keys, can still be run, and so can the file that repeats that.
    scratch_file("good.yaml",
                 WELL GRID "figure: {curves: parameters.sweep, only: {parameters.attraction: 1/2}}\n");
    assert_exit(0, VERIFY "good.yaml --backend reference --set vary=null --out one");
    assert_exit(0, VERIFY "good.yaml --backend reference --set parameters.sweep=jacobi --out part && " VERIFY
                          "part/repeat/good.yaml --backend reference --out again");
}

TEST(each_solver_of_a_run_is_judged_under_its_name)
{
    scratch_file("well.yaml", WELL);
    assert_exit(0, "cp $PROJECT/examples/solver.py right.py");
    scratch_file("idle.sh",
                 "[ $1 = describe ] || exit 77\n"
                 "echo '{\"models\": [\"pbd\"], \"dimensions\": [2], \"precision\": \"double\"}'\n");
    scratch_file("still.sh",
                 "[ $1 = describe ] && exec sh idle.sh describe\n"
                 "sed -i 's/\"attraction\": *[0-9.]*/\"attraction\": 0.5/' $2 && exec python3 right.py $@\n");
    assert_exit(1, VERIFY
                "well.yaml --solver 'mine: python3 right.py' --solver 'weak_2: sh still.sh' --out both "
                "--set 'checks=[agreement, convergence]'");
    assert_verdict("both", "agreement", "mine", "pass");
    assert_verdict("both", "agreement", "weak_2", "fail");
    assert_verdict("both", "convergence", "reference", "pass");
    assert_exit(1, "%s", text_at(saved_result("both", "agreement", "weak_2"), "replay"));
    for (const char *const *name = (const char *[]){"reference", "mine", "weak_2", NULL}; *name; name++)
        assert_true(count_rows("both/well/convergence.csv", "backend", *name, "floor", "0") >= 4);
    assert_contains(text_of("both/index.html"), "--solver 'weak_2: sh still.sh'");

    // The other solver's passes do not answer for one that declines everything, even in a built-in case.
    assert_exit(3,
                VERIFY "seam-pair --solver 'mine: python3 right.py' --solver 'idle: sh idle.sh' --out idle");
    assert_contains(text_at(saved_result("idle", "run", "idle"), "reason"), "nothing was checked");
    static const char *const BAD[][2] = {
        {"well.yaml --solver true --solver false", "two solvers are called 'external'"},
        {"well.yaml --solver 'reference: true'", "pbdcheck's own"},
        {"well.yaml --solver 'a,b: true'", "letters, digits"},
        {"well.yaml --solver 'mine:'", "is empty"},
        {"well.yaml --solver 'a: true' --solver 'b: true' --backend c", "unknown backend"},
        {"well.yaml --solver 'a: true' --solver 'b: true' --device cpu", "add --backend opencl"},
        {"well.yaml --solver 'a: true' --solver 'b: true' --shard 1/2", "overlay"},
        {"well.yaml $(for n in 1 2 3 4 5 6 7 8; do echo --solver=s$n:; done)", "at most 7"},
    };
    for (size_t k = 0; k < COUNT_OF(BAD); k++)
        assert_contains(assert_exit(2, VERIFY "%s", BAD[k][0]).err, BAD[k][1]);
}

TEST(saved_folders_and_tables_are_overlaid_and_stay_as_they_are)
{
    scratch_file("well.yaml", WELL);
    scratch_file("theirs.csv", "h,error\n0.1,0.02\n0.05,0.005\n0.025,0.00125\n");
    assert_exit(0, "for a in 1 2; do " VERIFY
                   "well.yaml --backend reference --set parameters.attraction=$a --out run$a; "
                   "done; cp -r $PROJECT/tests/fixtures/format-1/results old && cp -r run1 copy");
    assert_exit(0, "pbdcheck overlay run1 run2/ theirs.csv --no-figures && diff -r run1 copy");
    assert_int_equal(count_rows("overlay/convergence.csv", "curve", "2", "run", "run2"), 3);
    assert_int_equal(count_rows("overlay/convergence.csv", "curve", "3", "run", "theirs"), 3);
    assert_exit(0, "pbdcheck overlay run1 run2 --curves parameters.attraction --no-figures");
    assert_contains(text_of("overlay/convergence.gp"), "curve_name[2] = 'attraction = 2'");
    assert_exit(0, "pbdcheck overlay old --no-figures");
    assert_int_equal(count_rows("overlay/convergence.csv", "curve", "2", "parameters.sweeps", "2"), 4);

    static const char *const BAD[][2] = {
        {"run1 --curves rn", "run"},
        {"run1 --only backend=mine", "no result has"},
        {"run1 --only backend", "KEY=VALUE"},
        {"run1 --label a=b", "NAME: TEXT"},
        {"run1 --check energy", "convergence"},
        {"run1 --curves run --panels run", "both"},
        {"run1/well", "report.json"},
        {"nowhere", "nowhere"},
    };
    for (size_t k = 0; k < COUNT_OF(BAD); k++)
        assert_contains(assert_exit(2, "pbdcheck overlay %s", BAD[k][0]).err, BAD[k][1]);
    assert_contains(assert_exit(2, "echo mine > overlay/convergence.csv && pbdcheck overlay run1").err,
                    "convergence.csv");
    assert_string_equal(text_of("overlay/convergence.csv"), "mine\n");
    assert_contains(
        assert_exit(2, "sed -i '3s/,0[^,]*,/,x,/' run2/well/convergence.csv && pbdcheck overlay run2").err,
        "run2/well/convergence.csv: row 2");
}

TEST(order_draws_its_table_when_given_a_folder)
{
    scratch_file("order.csv", "h,value\n4,1.16\n2,1.04\n1,1.01\n");
    assert_contains(assert_exit(2, "pbdcheck order order.csv --latex").err, "--out");
    assert_contains(assert_exit(2, "pbdcheck order order.csv --out .").err, "order.csv");
    assert_string_equal(text_of("order.csv"), "h,value\n4,1.16\n2,1.04\n1,1.01\n");
    json_t *printed =
        json_loads(assert_exit(0, "pbdcheck order order.csv --json --out drawn_order").out, 0, NULL);
    assert_non_null(printed);
    json_decref(printed);
    assert_contains(text_of("drawn_order/order.svg"), "order 2.00");
    assert_contains(text_of("drawn_order/order.svg"), "next finer");
    assert_contains(text_of("drawn_order/order.csv"), "\n1,1,2,0.0300000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_gives_curves_in_panels_and_a_column_for_each_key),
        cmocka_unit_test(a_sweep_of_an_observable_has_no_rung_without_an_error),
        cmocka_unit_test(a_wrong_choice_of_figure_is_named_with_its_line),
        cmocka_unit_test(each_solver_of_a_run_is_judged_under_its_name),
        cmocka_unit_test(saved_folders_and_tables_are_overlaid_and_stay_as_they_are),
        cmocka_unit_test(order_draws_its_table_when_given_a_folder),
    };
    return cmocka_run_group_tests(tests, prepare_python, NULL);
}
