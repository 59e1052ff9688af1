// What the picture of a run shows of its particles.
#include "support/program.h"
#include "support/testing.h"

#include "report/sheet.h"

#include <stdlib.h>
#include <string.h>

// Two discs that touch, in a field that grows along x. They move alike, at the speed 3 * 2 at first.
#define PAIR                                                                         \
    "model: pbd\ntime: {end: 0.25, step: 2^-4}\nchecks: [repeat]\n"                  \
    "particles: {list: [{x: 2, y: 0}, {x: 2, y: 1}]}\ncolumns: {type: 4 + 3 * id}\n" \
    "parameters: {field: [3 * x, 0], links: [{from: 0, to: 1}]}\n"

static double of_first_disc(const char *scratch_name, const char *name)
{
    Error error;
    Sheet sheet;
    assert_ok(sheet_read(&sheet, scratch_path(scratch_name), &error), &error);
    size_t row = 1;
    while (row < sheet.rows && strcmp(sheet_cell(&sheet, row, sheet_column(&sheet, "shape")), "disc") != 0)
        row++;
    assert_true(row < sheet.rows);
    const double value = strtod(sheet_cell(&sheet, row, sheet_column(&sheet, name)), NULL);
    sheet_free(&sheet);
    return value;
}

TEST(discs_without_inertia_start_at_speed_and_show_their_rod_and_their_types)
{
    scratch_file("pair.yaml", PAIR);
    assert_exit(0, "pbdcheck verify pair.yaml --backend reference --out pair");
    assert_near(of_first_disc("pair/pair/scene.csv", "time"), 0, 0);
    assert_near(of_first_disc("pair/pair/scene.csv", "speed"), 6, 1e-12);

    // The rod, with its white rim, comes after the discs that would hide it.
    const char *svg = read_whole(scratch_path("pair/pair/scene.svg"));
    const char *rod = strstr(strstr(svg, "id=\"gnuplot_plot_1"), "stroke=\"rgb(255, 255, 255)\"");
    assert_non_null(rod);
    assert_true(strstr(strstr(svg, "id=\"gnuplot_plot_1"), "<use") < rod);
    assert_contains(svg, "type 4");
    assert_contains(svg, "type 7");
}

TEST(a_scene_of_nanometers_fills_its_panels)
{
    scratch_file("nano.yaml", "model: xpbd\ntime: {end: 1e-12, step: 1e-12}\nchecks: [repeat]\n"
                              "particles: {list: [{x: 0, y: 0, vx: 10}, {x: 4e-10, y: 3e-10}]}\n");
    const Printed printed = assert_exit(
        0, "pbdcheck verify nano.yaml --backend reference --no-figures --out nano >log && cd nano/nano && "
           "gnuplot -d -e \"asked_formats = ''\" scene.gp -e \"set print '-'; print u_high - u_low\"");
    assert_near(strtod(printed.out, NULL), 4.5e-10, 0.5e-10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_without_inertia_start_at_speed_and_show_their_rod_and_their_types),
        cmocka_unit_test(a_scene_of_nanometers_fills_its_panels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
