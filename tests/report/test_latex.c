// What LaTeX is given. scripts/latex-walk compiles it with the real pdflatex.
#include "report/samples.h"

#include "core/random.h"
#include "report/latex/latex_text.h"
#include "report/plots/figures.h"

static const char *written(void (*write)(FILE *, const char *), const char *text)
{
    static char buffer[4096];
    FILE *stream = fmemopen(buffer, sizeof buffer, "w");
    *buffer = '\0';
    write(stream, text);
    fclose(stream);
    return buffer;
}

TEST(enhanced_text_becomes_latex)
{
    static const char *const PAIRS[][2] = {
        {"time step {/:Italic h}", "time step $h$"},
        {"10^{−3}", "10\\textsuperscript{{$-$3}}"},
        {"-2\\times10^{-7}", "$-$2$\\times$10\\textsuperscript{{$-$7}}"},
        {"{/:Italic L}_2 of min_speed", "$L$\\textsubscript{2} of min\\_speed"},
        {"{/:Bold a {/:Italic long} word}", "{\\bfseries a {\\itshape long} word}"},
        {"95% & ν", "95\\% \\& $\\nu$"},
        {"$\\|e\\|_\\infty$ at 5$", "$\\|e\\|_\\infty$ at 5\\$"},
        {"a\\_b {open", "a\\_b {open}"},
        {"shut} x^", "shut\\} x\\textasciicircum{}"},
    };
    for (size_t k = 0; k < COUNT_OF(PAIRS); k++)
        assert_string_equal(written(write_latex_label, PAIRS[k][0]), PAIRS[k][1]);
}

TEST(text_stands_for_itself)
{
    assert_string_equal(written(write_latex_text, "\\input{a}%\n#é中\377"),
                        "\\textbackslash{}input\\{a\\}\\% \\#é{[}U+4E2D]?");
}

static void assert_balanced_and_uncommented(const char *latex)
{
    int depth = 0, dollars = 0;
    for (const char *c = latex; *c; c++) {
        assert_null(strchr("%#&\n", *c));
        depth += (*c == '{') - (*c == '}');
        dollars += *c == '$';
        assert_true(depth >= 0);
        c += *c == '\\';
    }
    assert_int_equal(depth, 0);
    assert_int_equal(dollars % 2, 0);
}

TEST(any_label_is_balanced_and_any_disguised_name_is_its_text)
{
    static const char *const PIECES[] = {"\\", "{", "}", "{/:Italic ", "{/", "^", "_", "@", "&",
                                         "%",  "#", "~", "[",          " ",  "a", "2", "é", "\377"};
    Random random = {.seed = 6};
    for (int trial = 0; trial < 3000; trial++) {
        Text label = {0}, disguised = {0};
        for (int k = 0; k <= trial % 10; k++) {
            text_printf(&label, "%s", PIECES[random_bits(&random) % COUNT_OF(PIECES)]);
        }
        assert_balanced_and_uncommented(written(write_latex_label, label.data));
        text_printf(&label, "$x$");
        for (const char *c = label.data; *c; c++) {
            if (strchr("\\{}[$^_@&~%", *c))
                append_placeholder(&disguised, *c);
            else
                text_append(&disguised, c, 1);
        }
        char as_text[4096];
        FORMAT(as_text, "%s", written(write_latex_text, label.data));
        assert_balanced_and_uncommented(as_text);
        assert_string_equal(written(write_latex_label, disguised.data), as_text);
        text_free(&label);
        text_free(&disguised);
    }
}

TEST(a_figure_has_its_labels_typeset_and_its_name_as_text)
{
    Error error;
    size_t drawn;
    save_one_ladder("figure", "{/:Italic a}_1 $\\input{b}$ 5%", 1);
    assert_ok(figures_draw(scratch_path("figure"), &(FigureStyle){.latex = true}, &drawn, &error), &error);
    const char *name = "figure/Italic-a-_1-input-b-5/convergence.tex", *latex = scratch_text(name);
    assert_contains(latex, "[l]{\\strut{}\\{/:Italic a\\}\\_1 \\$\\textbackslash{}input\\{b\\}\\$ 5\\%}}%\n");
    assert_contains(latex, "{\\strut{}time step $h$}}%\n");
    assert_contains(latex, "{\\strut{}2\\textsuperscript{{$-$3}}}}%\n");
    assert_contains(latex, "{\\rotatebox{-270}{\\makebox(0,0){\\strut{}error}}}%\n");
    assert_true(starts_with(scratch_text("figure/Italic-a-_1-input-b-5/convergence-tex.pdf"), "%PDF"));

    // Once there, it follows the script; and it goes with the run's other pictures.
    append_to_scratch("figure/Italic-a-_1-input-b-5/convergence.gp",
                      "set label '{/:Italic k}: $\\Delta t$' at graph 0.5, 0.5 right\n"
                      "do for [format in formats] { eval open(format); replot }\n");
    assert_ok(figures_draw(scratch_path("figure"), &(FigureStyle){0}, &drawn, &error), &error);
    assert_contains(scratch_text(name), "[r]{\\strut{}$k$: $\\Delta t$}}%\n");
    save_one_ladder("figure", "{/:Italic a}_1 $\\input{b}$ 5%", 2);
    assert_false(scratch_exists(name));
}

TEST(a_script_can_still_look_up_its_values)
{
    Error error;
    size_t drawn;
    Report report = {0};
    Result result = sample_ladder("a_1", "reference", 1);
    FORMAT(result.outcome, "error_l2");
    result_set_metric(&result, "error_l2", 42);
    add_result(&report, result);
    save_and_free(&report, "lookup");
    append_to_scratch("lookup/a_1/convergence.gp",
                      "set xlabel sprintf('%s is %g', outcome[1], metric(1, outcome[1]))\n"
                      "do for [format in formats] { eval open(format); replot }\n");
    assert_ok(figures_draw(scratch_path("lookup"), &(FigureStyle){.latex = true}, &drawn, &error), &error);
    assert_contains(scratch_text("lookup/a_1/convergence.tex"), "{}error\\_l2 is 42}");
    assert_contains(scratch_text("lookup/a_1/convergence.tex"), "{}a\\_1}");
}

TEST(a_figure_keeps_its_latex_labels_through_a_run_that_does_not_ask_for_them)
{
    Error error;
    size_t drawn;
    save_one_ladder("paper", "slide", 1);
    assert_ok(figures_draw(scratch_path("paper"), &(FigureStyle){.latex = true}, &drawn, &error), &error);
    for (int order = 2; order <= 3; order++)
        save_one_ladder("paper", "slide", order);
    assert_false(file_exists(scratch_path("paper/slide/convergence.tex"))); // it would show the old data
    assert_ok(figures_draw(scratch_path("paper"), &(FigureStyle){0}, &drawn, &error), &error);
    assert_contains(scratch_text("paper/slide/convergence.tex"), "order 3.00");
    assert_true(file_exists(scratch_path("paper/slide/convergence-tex.pdf")));
    assert_false(file_exists(scratch_path("paper/slide/.pbdcheck-latex-convergence")));
}

TEST(a_script_that_cannot_give_latex_is_named)
{
    Error error;
    size_t drawn;
    save_one_ladder("own", "slide", 1);
    scratch_file("own/slide/convergence.gp", "# draws nothing\n");
    assert_status(figures_draw(scratch_path("own"), &(FigureStyle){.latex = true}, &drawn, &error),
                  STATUS_CANNOT_RUN, &error);
    assert_contains(error.message, "slide/convergence.gp: this edited script does not draw the format 'tex'");
    scratch_file("own/slide/convergence.gp", "");
    assert_status(figures_draw(scratch_path("own"), &(FigureStyle){.latex = true}, &drawn, &error),
                  STATUS_CANNOT_RUN, &error);
}

TEST(tables_hold_the_numbers)
{
    Report report = {0};
    add_result(&report, sample_ladder("[a]_&", "reference", 4));
    Result stalled = sample_ladder("[a]_&", "opencl", -1e-4);
    result_set_metric(&stalled, "order_low", -0.25);
    result_set_metric(&stalled, "order_high", 0.5);
    FORMAT(stalled.outcome, "stalled");
    FORMAT(stalled.limit, ">= 1");
    add_result(&report, stalled);
    add_result(&report, sample_result("=b", "momentum", "reference", VERDICT_FAIL));
    save_and_free(&report, "tables");
    assert_contains(scratch_text("tables/a-_/convergence-table.tex"),
                    "backend & $h$ & error & order \\\\\n\\midrule\n"
                    "reference & $2^{-1}$ & $6.25\\times10^{-2}$ & {--} \\\\\n"
                    " & $2^{-2}$ & $3.91\\times10^{-3}$ & $4.000$ \\\\\n");
    assert_contains(scratch_text("tables/orders.tex"),
                    "\\midrule\nreference & $4.000$ &  \\\\\n"
                    "opencl & $0.000\\;[-0.250,0.500]$ & stalled \\\\\n\\bottomrule\n");
    assert_contains(scratch_text("tables/orders.tex"), "experiment: {[}a]\\_\\&; check: convergence}");
    assert_true(ends_with(scratch_text("tables/orders.csv"),
                          "\n[a]_&,convergence,opencl,-0.0001,-0.25,0.5,,stalled,pass,\n"));
    assert_contains(scratch_text("tables/verdicts.tex"),
                    "\\textgreater{}= 1 \\\\\n\\addlinespace\n\\multicolumn{4}{@{}l@{}}{\\itshape =b} \\\\\n"
                    "momentum & reference & fail & ");
}

TEST(a_long_table_breaks_across_pages_and_loses_no_row)
{
    Report report = {0};
    Result result = sample_ladder("long", "reference", 1);
    for (int row = 0; row < 60; row++)
        table_add_row(&result.series, (const double[]){row, INFINITY, NAN, 1});
    add_result(&report, result);
    save_and_free(&report, "long");
    const char *table = scratch_text("long/long/convergence-table.tex");
    assert_contains(table, "\n$59.000$ & $\\infty$ & {--} & yes \\\\\n\\bottomrule\n");
    assert_contains(table, "\\end{longtable}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enhanced_text_becomes_latex),
        cmocka_unit_test(text_stands_for_itself),
        cmocka_unit_test(any_label_is_balanced_and_any_disguised_name_is_its_text),
        cmocka_unit_test(a_figure_has_its_labels_typeset_and_its_name_as_text),
        cmocka_unit_test(a_script_can_still_look_up_its_values),
        cmocka_unit_test(a_figure_keeps_its_latex_labels_through_a_run_that_does_not_ask_for_them),
        cmocka_unit_test(a_script_that_cannot_give_latex_is_named),
        cmocka_unit_test(tables_hold_the_numbers),
        cmocka_unit_test(a_long_table_breaks_across_pages_and_loses_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
