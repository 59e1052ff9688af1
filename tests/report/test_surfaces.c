// What figures and films show of a body.
#include "support/cases.h"
#include "support/program.h"

#include "study/surface.h"

#define BODY "model: xpbd\ntime: {end: 1, step: 1}\nchecks: []\n%s\nparticles: {%s}\n"

typedef struct {
    size_t counts[SHAPE_FACE + 1], images, hidden;
    double area, longest;
    bool is_coarsened;
} Seen;

static void take(void *context, const Shape *shape)
{
    Seen *seen = context;
    seen->longest = fmax(seen->longest, fmax(vec_norm(shape->span[0]), vec_norm(shape->span[1])));
    seen->images += shape->is_image;
    if (shape->is_image)
        return;
    seen->counts[shape->kind]++;
    seen->area += vec_norm(vec_cross(shape->span[0], shape->span[1])) / 2;
}

static Seen seen_of(const char *space, const char *particles)
{
    Study study = study_of(BODY, space, particles);
    const Case *setup = &study.experiment.setup;
    Surface surface;
    Error error;
    assert_ok(surface_of(setup, &surface, &error), &error);
    Seen seen = {.is_coarsened = surface.is_coarsened};
    surface_shapes(&surface, setup, setup->start, setup->particles.x, NULL, 0, take, &seen);
    for (size_t i = 0; i < setup->particles.count; i++)
        seen.hidden += surface_hides(&surface, &setup->particles, i);
    surface_free(&surface);
    study_free(&study);
    return seen;
}

TEST(a_solid_shows_its_outer_faces_and_its_pins)
{
    const Seen seen =
        seen_of("dimension: 3\nparameters: {spheres: [{center: [9, 0, 0], radius: 1}], constraints: "
                "[{kind: distance, ids: [0, 1]}, {kind: distance, ids: [0, 2]}]}",
                "scene: block, side: 3, pinned: [0]");
    assert_int_equal(seen.counts[SHAPE_FACE], 6 * 8);
    assert_int_equal(seen.counts[SHAPE_LINE], 1);
    assert_int_equal(seen.counts[SHAPE_SPHERE], 1);
    assert_int_equal(seen.hidden, 26);
    assert_near(seen.area, 24, 1e-12);
}

TEST(written_hinges_and_volumes_show_as_faces)
{
    const Seen seen = seen_of("dimension: 3\nparameters: {constraints: [{kind: bend, ids: [0, 1, 2, 3]}]}",
                              "list: [{x: 0, y: 0}, {x: 1, y: 0}, {x: 0, y: 1}, {x: 0, y: -3}]");
    assert_int_equal(seen.counts[SHAPE_FACE], 2);
    assert_near(seen.area, 2, 1e-15);
}

TEST(an_element_across_a_seam_shows_whole_on_both_sides)
{
    const Seen seen =
        seen_of("box: {size: [8, 9, 9]}", "scene: cloth, side: 8, rows: 3, closed: true, first: [0.4, 4, 4]");
    assert_int_equal(seen.counts[SHAPE_FACE], 32);
    assert_int_equal(seen.images, 4);
    assert_near(seen.longest, M_SQRT2, 1e-14);
}

TEST(a_large_mesh_is_coarsened_and_keeps_its_extent)
{
    const Seen seen = seen_of("", "scene: cloth, side: 101");
    assert_true(seen.is_coarsened);
    assert_in_range(seen.counts[SHAPE_FACE], 1000, 2500);
    assert_near(seen.area, 1e4, 100);
}

TEST(the_scene_has_every_face_and_a_film_can_be_drawn)
{
    scratch_file("flag.yaml",
                 "model: xpbd\nparticles: {scene: cloth, side: 3}\nparameters: {gravity: [0, -1, 0]}\n"
                 "time: {end: 3, step: 1}\nchecks: [repeat]\n");
    // Four panels have 8 faces each. Their 2 pins and the color bar may be polygons too.
    const Printed printed = assert_exit(
        0, "pbdcheck verify flag.yaml --backend reference >log && grep -c '<polygon' results/flag/scene.svg");
    assert_in_range(strtol(printed.out, NULL, 10), 32, 41);
    assert_exit(0, "pbdcheck animate flag.yaml --backend reference -o flag.gif && test -s flag.gif");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_shows_its_outer_faces_and_its_pins),
        cmocka_unit_test(written_hinges_and_volumes_show_as_faces),
        cmocka_unit_test(an_element_across_a_seam_shows_whole_on_both_sides),
        cmocka_unit_test(a_large_mesh_is_coarsened_and_keeps_its_extent),
        cmocka_unit_test(the_scene_has_every_face_and_a_film_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
