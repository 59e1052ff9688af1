// Draws every kind of figure with the real gnuplot, in extreme units and with long names, and reads where its
// text has landed. Given SVG files as arguments, it judges those instead.
#include "report/kinds.h"
#include "report/samples.h"
#include "report/svg_text.h"

#include "report/curves/curves.h"
#include "report/curves/ladders.h"
#include "report/plots/gnuplot.h"
#include "report/plots/pictures.h"
#include "report/plots/plot_values.h"
#include "report/plots/svg.h"
#include "report/report_json.h"
#include "support/program.h"
#include "util/path.h"

#include <glob.h>

#define LONG_NAME "WIDE_Monolayer-with-adhesion-and-growth-at-high-density-and-a-suffix"

typedef struct {
    const char *name, *solver;
    double origin, unit; // of places and times
    double size;         // of all else
    double ratio;        // of two rungs
    double aspect;
    int dimension;
} Units;

static const Units UNITS[] = {
    {"plain", "opencl", 0, 1, 1, 2, 1, 2},
    {LONG_NAME, "WOW_my_own_solver_with_a_long_name", -3e-9, 1e-9, 1e-9, 1.15, 0.3, 2},
    {"giga", "opencl", -7e9, 1.7e9, 3e9, 10, 6, 2},
    {"offset", "opencl", -1.5e9, 1e-3, 1e-4, 1.0001, 1, 2},
    {"3d-" LONG_NAME, "external", -1.2345e-6, 1e-7, 1e-7, 3, 1, 3},
};

enum { ROWS = 16 };

static bool is_one_of(const char *column, const char *const *names)
{
    return word_index(column, names) >= 0;
}

static bool sweeps_files(const Units *units)
{
    return units->aspect <= 1 && units->ratio > 1.1;
}

static double setting_of(size_t row, const Units *units)
{
    return units->origin + units->unit * (double)row;
}

static double sample_cell(const char *kind, const char *column, size_t row, const Units *units)
{
    const double group = floor((double)row / 4), member = (double)(row % 4), along = (double)row / (ROWS - 1);
    const bool is_scene = is_one_of(kind, (const char *[]){"scene", "fields", NULL});
    if (strcmp(column, "h") == 0)
        return units->unit *
               pow(units->ratio, -4 - (strcmp(kind, "implicit-step") == 0 ? 2 * group : member));
    if (strcmp(column, "time") == 0)
        return (is_one_of(kind, (const char *[]){"surge", "vortex", NULL}) ? 0 : fabs(units->origin)) +
               units->unit * (is_scene ? group / 3 : along);
    if (strcmp(column, "x") == 0)
        return units->origin + units->unit * units->aspect * (1 + 2 * (double)(row % 2));
    if (strcmp(column, "y") == 0 || strcmp(column, "z") == 0)
        return units->origin + units->unit * (member < 2 ? 1 : 3);
    if (strcmp(column, "radius") == 0)
        return 0.25 * units->unit;
    if (strcmp(column, "position") == 0 && strcmp(kind, "agreement") != 0)
        return (strcmp(kind, "seam") == 0 ? 0 : units->origin) + units->unit * (along - 0.5);
    if (strcmp(column, "height") == 0)
        return along;
    if (strcmp(column, "seed") == 0)
        return floor(fabs(units->origin)) + (double)row;
    if (strcmp(column, "setting") == 0)
        return sweeps_files(units) ? (double)NAN : setting_of(row, units);
    if (starts_with(column, "order"))
        return 1 + units->unit / (1 + units->unit) * along;
    if (is_one_of(column, (const char *[]){"id", "point", NULL}))
        return (double)row;
    if (is_one_of(column, (const char *[]){"level", "specimen", NULL}))
        return group;
    if (is_one_of(column, (const char *[]){"across", "iterations", "sweeps", NULL}))
        return strcmp(kind, "material") == 0 ? 1
                                             : pow(2, strcmp(kind, "implicit-step") == 0 ? member : group);
    if (is_one_of(column, (const char *[]){"snapshot", "series", "compared", NULL}))
        return 1;
    if (is_one_of(column, (const char *[]){"floor", "failed", "fixed", "driven", "judged", NULL}))
        return row == 3;
    if (is_one_of(column, (const char *[]){"sweep", "scheme", "component", "axis", "tuned", NULL}))
        return 0;
    if (strcmp(column, "measured") == 0 && row % 2 == 0)
        return (double)NAN;
    const bool is_signed = is_one_of(kind, (const char *[]){"energy", "profile", "couette", NULL});
    return units->size * (is_signed ? along - 0.7 : pow(units->ratio, -member));
}

static void fill_table(Table *table, const Kind *kind, const Units *units)
{
    table_start(table, kind->kind, kind->columns);
    for (size_t row = 0; row < ROWS; row++) {
        double cells[COUNT_OF(kind->columns)];
        for (size_t column = 0; column < table->width; column++)
            cells[column] = sample_cell(kind->kind, kind->columns[column], row, units);
        table_add_row(table, cells);
    }
}

static json_t *sample_points(const Units *units)
{
    json_t *points = json_array();
    for (size_t k = 0; k < ROWS; k++)
        json_array_append_new(
            points,
            sweeps_files(units)
                ? json_pack(
                      "{s:o}", "particles.file",
                      json_sprintf("/home/someone/projects/monolayers/packings/of-march/start-%zu.csv", k))
                : json_pack("{s:o}", "parameters.attraction", json_sprintf("%.14g", setting_of(k, units))));
    return points;
}

static void add_every_kind(Report *report, const Units *units)
{
    Error error;
    const double o = units->origin, side = 4 * units->unit;
    ExperimentRecord record = {
        .definition = json_pack("{s:s,s:i,s:o,s:{s:[fff],s:[fff],s:s,s:f}}", "model", "pbd", "dimension",
                                units->dimension, "vary", sample_points(units), "box", "origin", o, o, o,
                                "size", side * units->aspect, side, side, "periodic", "xy", "shear", 0.)};
    assert_non_null(record.definition);
    FORMAT(record.name, "%s", units->name);
    for (const Kind *kind = kinds; kind < kinds + kind_count; kind++) {
        if (strcmp(kind->kind, "scene") == 0) {
            fill_table(&record.scene, kind, units);
            continue;
        }
        const bool is_map = strcmp(kind->kind, "error-map") == 0;
        for (int own = is_map || strcmp(kind->kind, "fields") == 0; own < 2; own++) {
            Result result = sample_result(units->name, kind->kind, own ? units->solver : "reference",
                                          own && units != UNITS ? VERDICT_FAIL : VERDICT_PASS);
            fill_table(is_map ? &result.error_map : &result.series, kind, units);
            FORMAT(result.outcome, "%s", result.verdict == VERDICT_PASS ? "converging" : "pre-asymptotic");
            static const char *const ORDERS[] = {"order", "order_low", "order_high", "expected_order"};
            for (size_t k = 0; k < COUNT_OF(ORDERS); k++)
                result_set_metric(&result, ORDERS[k], 1);
            static const char *const SIZES[] = {"value", "distance", "time", "reynolds", "delay"};
            for (size_t k = 0; k < COUNT_OF(SIZES); k++)
                result_set_metric(&result, SIZES[k], 1.25 * units->size);
            result_set_metric(&result, "self_convergence", units != UNITS);
            add_result(report, result);
        }
    }
    assert_ok(report_add_experiment(report, &record, &error), &error);
}

// Each ladder of `convergence` stands for six points of a sweep over two keys.
static void add_curves(const char *folder, const Units *units)
{
    Error error;
    json_t *report = json_load_file(path_in(folder, "report", ".json").text, 0, NULL), *ladder;
    json_t *all = json_array(), *unread = json_array(), *chosen = json_array(),
           *points = sample_points(units);
    size_t k;
    json_t *record;
    json_array_foreach (json_object_get(report, "experiments"), k, record)
        json_object_del(json_object_get(record, "definition"), "vary");
    assert_ok(ladders_read(folder, report, NULL, all, unread, &error), &error);
    json_array_foreach (all, k, ladder) {
        const json_t *result = ladder_result(ladder);
        if (strcmp(string_at(result, "experiment"), units->name) != 0 ||
            strcmp(string_at(result, "check"), "convergence") != 0)
            continue;
        for (size_t n = 0; n < 6; n++) {
            json_t *point = json_deep_copy(ladder), *keys = json_object_get(point, "keys");
            json_object_update(keys, json_array_get(points, n % 3));
            json_object_set_new(keys, "parameters.adhesion", json_real(units->size * (n < 3 ? 1.25 : 2.5)));
            json_array_append_new(chosen, point);
        }
    }
    assert_int_equal(json_array_size(chosen), 12);
    assert_ok(curves_save(folder, path_in(units->name, "curves", "").text, chosen, NULL, &error), &error);
    json_decref(json_pack("[ooooo]", report, all, unread, chosen, points));
}

static void judge(const char *path, const char *name, bool has_axes, Text *faults)
{
    static Picture picture;
    read_picture(read_whole(path), &picture);
    find_faults(name, &picture, has_axes, faults);
}

static void draw_and_judge(const char *folder, double width, Text *faults)
{
    glob_t found = {0};
    assert_int_equal(glob(path_in(folder, "*/*", ".gp").text, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, (kind_count + 1) * COUNT_OF(UNITS));
    char settings[64];
    FORMAT(settings, "asked_width = %.1f; asked_formats = 'svg'; ", width);
    for (char **path = found.gl_pathv; *path; path++) {
        *strrchr(*path, '.') = '\0';
        Drawing drawing = {.stem = *path + strlen(folder) + 1};
        gnuplot_draw(folder, &(Pass){".gp", settings, pictures_commit, 120}, &drawing, 1);
        char name[256];
        FORMAT(name, "%s at %g inches", drawing.stem, width);
        if (drawing.status != STATUS_OK)
            text_printf(faults, "%s\n", drawing.error.message);
        else
            judge(path_in(folder, drawing.stem, ".svg").text, name,
                  !starts_with(name, "3d") || !(strstr(name, "/scene") || strstr(name, "-map")), faults);
    }
    globfree(&found);
}

TEST(no_text_overlaps_or_is_cut_and_each_axis_has_a_scale)
{
    Report report = {0};
    for (size_t k = 0; k < COUNT_OF(UNITS); k++)
        add_every_kind(&report, &UNITS[k]);
    save_and_free(&report, "layout");
    for (size_t k = 0; k < COUNT_OF(UNITS); k++)
        add_curves(scratch_path("layout"), &UNITS[k]);
    Text faults = {0};
    draw_and_judge(scratch_path("layout"), 3.4, &faults);
    draw_and_judge(scratch_path("layout"), 7, &faults);
    fputs(text_string(&faults), stderr);
    assert_int_equal(faults.length, 0);
}

TEST(the_judge_finds_each_fault_of_a_plain_gnuplot_figure)
{
    scratch_file(
        "bad.gp",
        "set terminal svg size 245, 187 font 'Helvetica,8'; set output 'bad.svg'\n"
        "set tics scale 0.6; set lmargin at screen 0.05; set logscale y; set xtics 1e-9; set format x '%g'\n"
        "set x2tics ('0.5' 1e-9, '0.5' 9e-9); set ytics ('0.002' 0.002)\n"
        "plot [-1e-8:1e-8] [1e-3:3e-3] 0.002 notitle\n");
    assert_exit(0, "gnuplot bad.gp");
    Error error;
    assert_ok(svg_tidy(scratch_path("bad.svg"), &error), &error);
    Text faults = {0};
    judge(scratch_path("bad.svg"), "bad", true, &faults);
    assert_contains(text_string(&faults), "'0.002' leaves the picture");
    assert_contains(text_string(&faults), "'1e-09' and '2e-09' overlap");
    assert_contains(text_string(&faults), "'1e-09' is not typeset");
    assert_contains(text_string(&faults), "two ticks are called '0.5'");
    assert_contains(text_string(&faults), "'0.002' is the only label");
    text_free(&faults);
}

TEST(a_path_keeps_only_the_folders_that_tell_it_from_the_others)
{
    static const char *const CASES[][2] = {{"/data/loose/start.csv", "loose/start.csv"},
                                           {"/data/a/dense/start.csv", "a/dense/start.csv"},
                                           {"/data/b/dense/start.csv", "b/dense/start.csv"},
                                           {"/data/restart.csv", "restart.csv"},
                                           {"../end.xyz", "end.xyz"},
                                           {"1/3", "1/3"},
                                           {"1/2.5", "1/2.5"}};
    json_t *points = json_array();
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        json_array_append_new(points, json_pack("{s:s}", "file", CASES[k][0]));
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_string_equal(label_of_setting(CASES[k][0], points, "file"), CASES[k][1]);
    json_decref(points);
}

int main(int count, char **arguments)
{
    if (count > 1) {
        Text faults = {0};
        for (int k = 1; k < count; k++)
            judge(arguments[k], arguments[k], false, &faults);
        fputs(text_string(&faults), stdout);
        const bool found = faults.length > 0;
        text_free(&faults);
        return found;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judge_finds_each_fault_of_a_plain_gnuplot_figure),
        cmocka_unit_test(a_path_keeps_only_the_folders_that_tell_it_from_the_others),
        cmocka_unit_test(no_text_overlaps_or_is_cut_and_each_axis_has_a_scale),
    };
    return cmocka_run_group_tests(tests, read_kinds, NULL);
}
