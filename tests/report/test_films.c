// What the frames of an animation hold, and the files made of them.
#include "support/program.h"

#include "reference/reference.h"
#include "study/suite.h"
#include "tools/film/run_film.h"
#include "tools/film/sweep_film.h"
#include "util/path.h"

#include <string.h>

// The frames have 12 digits.
static const double PRINTED = 1e-10;

typedef struct {
    Suite suite;
    const Case *setup;
    Film film;
} Fixture;

static void open_fixture(Fixture *fixture, const char *yaml)
{
    Error error;
    const char *path = scratch_file("filmed.yaml", yaml);
    assert_ok(suite_load(&fixture->suite, &path, 1, &(Overrides){0}, &error), &error);
    fixture->setup = &fixture->suite.studies[0].experiment.setup;
    assert_ok(film_open(&fixture->film, &error), &error);
}

static void film_one_step(Fixture *fixture, const char *yaml, long step)
{
    Error error;
    double largest_move;
    open_fixture(fixture, yaml);
    assert_ok(film_sweep(&fixture->film, fixture->setup, step, NULL, &largest_move, &error), &error);
}

static void close_fixture(Fixture *fixture)
{
    film_close(&fixture->film);
    suite_free(&fixture->suite);
}

// The discs of frame `number`, from 1, that are images or are not. Returns how many there are.
static size_t read_discs(const Film *film, size_t number, bool images, Vec *x)
{
    char name[32];
    FORMAT(name, "frame-%zu", number);
    size_t count = 0;
    const char *table = read_whole(path_in(film->folder, name, ".csv").text);
    for (char *at = strchr(table, '\n'); at[1]; at = strchr(at, '\n')) {
        double cells[5];
        for (size_t k = 0; k < COUNT_OF(cells); k++)
            cells[k] = strtod(at + 1, &at);
        if (cells[0] <= ROLE_MOVED && cells[1] == images)
            x[count++] = vec(cells[2], cells[3], cells[4]);
    }
    return count;
}

static void assert_row_at(const Film *film, size_t number, double first, double second, double third)
{
    Vec x[3] = {0};
    assert_int_equal(read_discs(film, number, false, x), 3);
    assert_near(x[0].e[0], first, PRINTED);
    assert_near(x[1].e[0], second, PRINTED);
    assert_near(x[2].e[0], third, PRINTED);
}

#define ROW_OF_THREE                        \
    "model: pbd\ntime: {end: 1, step: 1}\n" \
    "particles: {list: [{x: 0, y: 0, fx: 0.5}, {x: 1, y: 0}, {x: 2, y: 0}]}\n"

// The second pair overlaps only because of the first projection.
TEST(a_sweep_shows_each_projection_once_and_in_turn)
{
    Fixture fixture;
    film_one_step(&fixture, ROW_OF_THREE, 1);
    const Film *film = &fixture.film;
    assert_int_equal(film->frames, 5);
    assert_row_at(film, 1, 0, 1, 2);
    assert_row_at(film, 2, 0.5, 1, 2);
    assert_row_at(film, 3, 0.25, 1.25, 2);
    assert_row_at(film, 4, 0.25, 1.125, 2.125);
    assert_string_equal(film->captions[2].text, "project 0 and 1, which overlap by 0.5");
    assert_string_equal(film->captions[3].text, "project 1 and 2, which overlap by 0.25");
    assert_string_equal(film->captions[4].text, "after step 1: the largest overlap is 0.125");
    close_fixture(&fixture);
}

TEST(a_jacobi_sweep_is_one_move)
{
    Fixture fixture;
    film_one_step(&fixture, ROW_OF_THREE "parameters: {sweep: jacobi, relaxation: 1, sweeps: 2}\n", 1);
    assert_int_equal(fixture.film.frames, 5);
    assert_row_at(&fixture.film, 3, 0.25, 1.25, 2);
    assert_string_equal(fixture.film.captions[3].text, "sweep 2: project all pairs at once (Jacobi)");
    close_fixture(&fixture);
}

// The frame before the closing one is made of the observed moves alone.
TEST(the_moves_of_any_sweep_end_where_the_plain_run_does)
{
    static const char *const SWEEPS[] = {"lexicographic", "shuffled", "jacobi"};
    for (size_t seed = 1; seed <= 9; seed++) {
        char yaml[512];
        FORMAT(yaml,
               "model: pbd\nbox: {size: [5, 4], periodic: x}\ntime: {end: 0.75, step: 0.25}\n"
               "particles: {scene: traffic, count: 12, drive: 2, seed: %zu}\n"
               "parameters: {sweep: %s, sweeps: 2, force: [1, -2], links: [{from: 0, to: 1, length: 1.5}]}\n",
               seed, SWEEPS[seed % 3]);
        Fixture fixture;
        film_one_step(&fixture, yaml, 3);
        Error error;
        Trajectory plain = {0};
        Solver reference = reference_solver();
        assert_ok(reference.run(&reference, &(Run){*fixture.setup, 0, trajectory_sink(&plain), NULL}, &error),
                  &error);
        Vec x[12] = {0};
        assert_int_equal(read_discs(&fixture.film, fixture.film.frames - 1, false, x), 12);
        for (size_t i = 0; i < COUNT_OF(x); i++)
            assert_near(box_distance(&fixture.setup->box, x[i], plain.frames[1].x[i]), 0, PRINTED);
        trajectory_free(&plain);
        close_fixture(&fixture);
    }
}

// The film repeats the projections itself, and shows any difference from the reference as the walls' push.
TEST(without_walls_the_projections_account_for_every_move)
{
    static const char *const SWEEPS[] = {"lexicographic", "shuffled", "jacobi"};
    for (size_t seed = 1; seed <= 9; seed++) {
        char yaml[512];
        FORMAT(yaml,
               "model: pbd\nbox: {size: [5, 4], periodic: xy}\ntime: {end: 0.75, step: 0.25}\n"
               "particles: {scene: traffic, count: 12, drive: 2, seed: %zu}\n"
               "parameters: {sweep: %s, sweeps: 3, links: [{from: 0, to: 1, length: 1.5}]}\n",
               seed, SWEEPS[seed % 3]);
        Fixture fixture;
        film_one_step(&fixture, yaml, 3);
        assert_true(fixture.film.frames >= 7);
        for (size_t k = 0; k < fixture.film.frames; k++)
            assert_null(strstr(fixture.film.captions[k].text, "walls"));
        close_fixture(&fixture);
    }
}

TEST(a_disc_in_a_corner_has_three_images_and_one_in_the_middle_none)
{
    Error error;
    Fixture fixture;
    open_fixture(&fixture, "model: pbd\nbox: {size: [8, 6], origin: [1, 1]}\ntime: {end: 1, step: 1}\n"
                           "particles: {list: [{x: 1.25, y: 6.5}, {x: 5, y: 4}]}\n");
    Solver reference = reference_solver();
    assert_ok(film_run(&fixture.film, &reference, fixture.setup, 0, NULL, &error), &error);
    Vec x[16] = {0};
    const Vec expected[] = {vec(1.25, 0.5, 0), vec(9.25, 6.5, 0), vec(9.25, 0.5, 0)};
    assert_int_equal(read_discs(&fixture.film, 2, true, x), 3);
    assert_memory_equal(x, expected, sizeof expected);
    close_fixture(&fixture);
}

// In both boxes, the image above is offset by 3 at the end.
TEST(images_follow_the_tilt_and_the_shear)
{
    static const char *const SHAPES[] = {"tilt: [3]", "shear: 0.5"};
    for (size_t k = 0; k < COUNT_OF(SHAPES); k++) {
        char text[200];
        FORMAT(text,
               "model: pbd\nbox: {size: [8, 6], %s}\ntime: {end: 1, step: 1}\n"
               "particles: {list: [{x: 6, y: 5.75, fixed: true}]}\n",
               SHAPES[k]);
        Error error;
        Fixture fixture;
        open_fixture(&fixture, text);
        Solver reference = reference_solver();
        assert_ok(film_run(&fixture.film, &reference, fixture.setup, 0, NULL, &error), &error);
        Vec x[16] = {0};
        assert_int_equal(read_discs(&fixture.film, 2, true, x), 1);
        assert_true(x[0].e[0] == 3 && x[0].e[1] == -0.25);
        close_fixture(&fixture);
    }
}

TEST(a_moving_wall_is_drawn_where_it_is)
{
    Error error;
    Fixture fixture;
    open_fixture(&fixture, "model: pbd\nbox: {size: [8, 6], periodic: y}\ntime: {end: 1, step: 1}\n"
                           "particles: {list: [{x: 5, y: 4}]}\n"
                           "parameters: {moving_walls: [{wall: upper-x, displacement: [-2*t, t]}]}\n");
    Solver reference = reference_solver();
    assert_ok(film_run(&fixture.film, &reference, fixture.setup, 0, NULL, &error), &error);
    const FilmBox expected = {1, vec(0, 0, 0), vec(6, 6, 0)};
    assert_memory_equal(&fixture.film.boxes[1], &expected, sizeof expected);
    json_t *definition = study_definition(&fixture.suite.studies[0]);
    assert_ok(film_draw(&fixture.film, "png", "piston", definition, &(FigureStyle){0}, &error), &error);
    json_decref(definition);
    close_fixture(&fixture);
}

TEST(each_format_is_written)
{
    scratch_file("pair.yaml", "name: '<b>`touch ran`'\n" COLLISION);
    assert_contains(assert_exit(0, "pbdcheck animate pair.yaml -o a.gif --every 16").out, "3 frames");
    assert_true(starts_with(read_whole(scratch_path("a.gif")), "GIF89a"));
    assert_exit(0, "pbdcheck animate funnel -o a.pdf --every 1000 --width double");
    assert_true(starts_with(read_whole(scratch_path("a.pdf")), "%PDF"));
    assert_contains(assert_exit(0, "pbdcheck animate whole-cell-drift -o b.gif --every 1000").out,
                    "2 frames");
    assert_exit(0, "pbdcheck animate pair.yaml -o a.html --sweep 12");
    assert_exit(0, "test $(grep -o '<img' a.html | wc -l) = 4 && ! grep -q '<b>' a.html");
}

TEST(bad_requests_say_why_and_leave_the_old_file)
{
    static const char *const CASES[][2] = {
        {"seam-pair -o old.avi", ".gif, .mp4, .html or .pdf"},
        {"seam-pair", "needs -o"},
        {"pbd -o old.gif", "one experiment"},
        {"seam-pair -o old.gif --every 1 --set time.step=2^-12", "at most 2000"},
        {"flock -o old.gif --sweep 1", "for the model pbd"},
        {"seam-pair -o old.gif --sweep 999999", "the run has only"},
        {"seam-pair -o old.gif --sweep 1 --backend opencl", "shows the reference"},
    };
    scratch_file("old.gif", "old");
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        assert_contains(assert_exit(2, "pbdcheck animate %s", CASES[k][0]).err, CASES[k][1]);
    assert_contains(assert_exit(3, "PATH=. '%s' animate seam-pair -o old.mp4", PROGRAM_PATH).err,
                    "needs ffmpeg");
    assert_string_equal(read_whole(scratch_path("old.gif")), "old");
}

TEST(a_run_that_blows_up_fails_and_keeps_its_frames)
{
    scratch_file("wild.yaml",
                 "model: pbd\nparticles: {list: [{x: 1, y: 0}]}\nparameters: {attraction: 1e30}\n"
                 "time: {end: 16, step: 1}\n");
    assert_contains(assert_exit(1, "pbdcheck animate wild.yaml -o wild.pdf").out, "frames are in wild.pdf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_shows_each_projection_once_and_in_turn),
        cmocka_unit_test(a_jacobi_sweep_is_one_move),
        cmocka_unit_test(the_moves_of_any_sweep_end_where_the_plain_run_does),
        cmocka_unit_test(without_walls_the_projections_account_for_every_move),
        cmocka_unit_test(a_disc_in_a_corner_has_three_images_and_one_in_the_middle_none),
        cmocka_unit_test(images_follow_the_tilt_and_the_shear),
        cmocka_unit_test(a_moving_wall_is_drawn_where_it_is),
        cmocka_unit_test(each_format_is_written),
        cmocka_unit_test(bad_requests_say_why_and_leave_the_old_file),
        cmocka_unit_test(a_run_that_blows_up_fails_and_keeps_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
