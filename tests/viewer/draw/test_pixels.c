// The pixels of known scenes, and what is picked there.
#include "viewer/draw/drawing.h"

#include <stb/stb_image.h>

// Particles as a recording has them, seen at 40 pixels to the unit. The even ones are violet, the odd yellow.
typedef struct {
    Case setup;
    Frame frame;
    Shot shot;
    Picture picture;
    float values[32768];
} Scene;

static void scene_start(Scene *scene, int dimension, size_t count)
{
    Error error;
    *scene = (Scene){.setup.box.dimension = dimension};
    assert_ok(particles_resize(&scene->setup.particles, count, &error), &error);
    scene->frame = case_first_frame(&scene->setup);
    scene->shot = shot_of(&scene->setup, &scene->frame);
    scene->shot.radius = scene->setup.particles.radius;
    scene->shot.values = scene->values;
    scene->shot.most = 1;
    for (size_t i = 0; i < count; i++) {
        scene->values[i] = (float)(i % 2);
        scene->frame.x[i] = vec(0, 1000, 0);
        scene->setup.particles.radius[i] = 0.01;
    }
    scene->picture = (Picture){.shot = &scene->shot, .camera = {.dimension = dimension, .half_height = 2}};
}

static void put(Scene *scene, size_t i, Vec x, double radius)
{
    scene->frame.x[i] = x;
    scene->setup.particles.radius[i] = radius;
}

static bool is_yellow(const Pixels *pixels, int x, int y)
{
    return pixels->at[y][x][0] > pixels->at[y][x][2] + 20;
}

static bool is_violet(const Pixels *pixels, int x, int y)
{
    return pixels->at[y][x][2] > pixels->at[y][x][1] + 20;
}

// The radius of a disc with as many pixels as are yellow, and their center.
static double yellow_radius(const Pixels *pixels, Pixel *center)
{
    double area = 0;
    *center = (Pixel){0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool counts = is_yellow(pixels, x, y);
            area += counts;
            *center = (Pixel){center->x + counts * (x + 0.5), center->y + counts * (y + 0.5)};
        }
    }
    *center = (Pixel){center->x / area, center->y / area};
    return sqrt(area / M_PI);
}

// With 4096 particles, a software renderer draws the small ones as points.
TEST(a_disc_has_its_true_radius_and_the_color_of_its_value)
{
    static const double RADII[] = {0.15, 0.5, 1.3};
    for (size_t k = 0; k < 2 * COUNT_OF(RADII); k++) {
        Scene scene;
        scene_start(&scene, 2, k % 2 ? 4096 : 2);
        put(&scene, 1, vec(1.01, 0.5, 0), RADII[k / 2]);
        const Pixels pixels = pixels_of(&scene.picture);
        Pixel center;
        assert_near(yellow_radius(&pixels, &center), 40 * RADII[k / 2] + 0.25,
                    0.25); // a faint pixel counts too
        assert_near(center.x, 160.4, 0.15);
        assert_near(center.y, 60, 0.15);
        assert_near(pixels.at[60][160][0], 255 * (double)color_map(1).red, 1);
        assert_near(pixels.at[60][160][2], 255 * (double)color_map(1).blue, 1);
        particles_free(&scene.setup.particles);
    }
}

TEST(a_sphere_has_the_outline_of_the_cone_that_touches_it)
{
    Scene scene;
    scene_start(&scene, 3, 2);
    put(&scene, 1, vec(0, 0, 6), 0.45); // 2 from the eye
    const Pixels pixels = pixels_of(&scene.picture);
    assert_near(yellow_radius(&pixels, &(Pixel){0}), 40 * 8 * tan(asin(0.45 / 2)), 0.4);
    particles_free(&scene.setup.particles);
}

TEST(the_nearer_surface_is_seen_and_picked)
{
    for (size_t count = 2; count <= 4096; count *= 2048) {
        Scene scene;
        scene_start(&scene, 3, count);
        for (size_t near = 0; near < 2; near++) {
            put(&scene, near, vec(0, 0, 1), 0.2);
            put(&scene, 1 - near, vec(0, 0, -1), 0.6);
            const Pixels pixels = pixels_of(&scene.picture);
            assert_true(near ? is_yellow(&pixels, 120, 80) && is_violet(&pixels, 135, 80)
                             : is_violet(&pixels, 120, 80) && is_yellow(&pixels, 135, 80));
            assert_int_equal(picked_at(&scene.picture, 120, 80), near);
            assert_int_equal(picked_at(&scene.picture, 135, 80), 1 - near);
        }
        // The small one's center is the nearer, but it is all within the large one.
        put(&scene, 0, vec(0, 0, 0), 1.5);
        put(&scene, 1, vec(0, 0, 0.5), 0.8);
        assert_int_equal(picked_at(&scene.picture, 120, 80), 0);
        particles_free(&scene.setup.particles);
    }
}

TEST(picking_finds_the_pixel_of_each_pane_and_reaches_a_little_beyond)
{
    Scene scene;
    scene_start(&scene, 2, 4096);
    put(&scene, 4095, vec(-1, 1, 0), 0.25);
    assert_int_equal(picked_at(&scene.picture, 80, 40), 4095);
    assert_int_equal(picked_at(&scene.picture, 94, 40), 4095);
    assert_int_equal(picked_at(&scene.picture, 98, 40), -1);
    assert_int_equal(picked_at(&scene.picture, 80, 120), -1);
    assert_int_equal(picked_at(&scene.picture, -5, (double)NAN), -1);
    Frame other;
    Error error;
    assert_ok(frame_copy(&other, &scene.frame, &error), &error);
    other.x[4095] = vec(1, -1, 0);
    scene.shot.reference = &other;
    scene.picture.layout = LAYOUT_SIDE_BY_SIDE;
    const Pixels pixels = pixels_of(&scene.picture);
    assert_true(is_yellow(&pixels, 20, 40) && is_yellow(&pixels, 220, 120) && !is_yellow(&pixels, 140, 40));
    assert_int_equal(picked_at(&scene.picture, 20, 40), 4095);
    assert_int_equal(picked_at(&scene.picture, 220, 120), 4095);
    assert_int_equal(picked_at(&scene.picture, 140, 40), -1);
    frame_free(&other);
    particles_free(&scene.setup.particles);
}

// So many particles are not sent again unless they have to be.
TEST(a_large_frame_follows_its_changes_and_a_far_move_of_the_camera)
{
    Scene scene;
    scene_start(&scene, 2, 32768);
    put(&scene, 1, vec(0, 0, 0), 0.25);
    put(&scene, 3, vec(1e9 + 1, 0, 0), 0.25);
    assert_int_equal(picked_at(&scene.picture, 120, 80), 1);
    scene.picture.camera.target = vec(1, 0, 0);
    assert_int_equal(picked_at(&scene.picture, 80, 80), 1);
    put(&scene, 1, vec(1, 1, 0), 0.25);
    scene.shot.frame_serial++;
    assert_int_equal(picked_at(&scene.picture, 120, 40), 1);
    scene.picture.camera.target = vec(1e9, 0, 0);
    assert_int_equal(picked_at(&scene.picture, 160, 80), 3);
    particles_free(&scene.setup.particles);
}

static Pixels linked_pair(int dimension, double unit, double origin)
{
    Scene scene;
    scene_start(&scene, dimension, 2);
    const Vec corner = vec_scale(origin, vec(1, 1, dimension - 2)), sides = vec(4, 3, 2 * (dimension - 2));
    scene.shot.box = box_upright(dimension, corner, vec_scale(unit, sides), "x");
    put(&scene, 0, box_point(&scene.shot.box, vec(0.0625, 0.5, 0.5)), 0.375 * unit);
    put(&scene, 1, box_point(&scene.shot.box, vec(0.75, 0.5, 0.5)), 0.25 * unit);
    scene.shot.mesh = &(Mesh){1, 1, &(Element){SEGMENT, {0, 1}}};
    scene.picture.camera = picture_framing(&scene.picture, SIZE);
    const Pixels pixels = pixels_of(&scene.picture);
    particles_free(&scene.setup.particles);
    return pixels;
}

TEST(a_scene_looks_the_same_in_any_unit_and_far_from_the_origin)
{
    for (int dimension = 2; dimension <= 3; dimension++) {
        const Pixels usual = linked_pair(dimension, 1, 0), far = linked_pair(dimension, 1, 0x1p36);
        const Pixels tiny = linked_pair(dimension, 0x1p-300, 0), huge = linked_pair(dimension, 0x1p300, 0);
        assert_true(yellow_radius(&usual, &(Pixel){0}) > 5);
        assert_int_equal(differences(&usual, &far), 0);
        assert_int_equal(differences(&usual, &tiny), 0);
        assert_int_equal(differences(&usual, &huge), 0);
    }
}

// The box is 190 pixels wide, from 25 on.
TEST(a_link_and_a_disc_go_through_the_seam)
{
    const Pixels pixels = linked_pair(2, 1, 0);
    assert_true(pixels.at[80][195][1] > 180 && pixels.at[80][5][1] > 180);
    assert_true(pixels.at[80][110][1] < 50);
    assert_true(is_violet(&pixels, 227, 72));
}

TEST(a_mark_is_a_ring_and_a_value_that_is_nan_is_red)
{
    Scene scene;
    scene_start(&scene, 2, 3);
    put(&scene, 0, vec(-1, 0, 0), 0.5);
    put(&scene, 1, vec(1, 0, 0), 0.5);
    put(&scene, 2, vec((double)NAN, 0, 0), 0.5);
    scene.values[0] = NAN;
    scene.picture.marked = (Indices){(size_t[]){1, 2, 99}, 3};
    const Pixels pixels = pixels_of(&scene.picture);
    assert_true(pixels.at[80][80][0] > 240 && pixels.at[80][80][1] < 80);
    assert_true(pixels.at[80][182][0] > 240 && pixels.at[80][182][1] < 80);
    assert_true(pixels.at[80][160][1] > 200 && pixels.at[80][186][0] < 40);
    particles_free(&scene.setup.particles);
}

TEST(a_moving_wall_and_a_sliding_image_are_where_the_time_puts_them)
{
    Study piston = study_of("model: pbd\nbox: {size: [4, 3], origin: [-2, -1.5], periodic: none}\n"
                            "particles: {list: [{x: 1, y: 0}]}\nparameters: {radius: 0.25, moving_walls: "
                            "[{wall: lower-x, displacement: [t, 0]}]}\ntime: {step: 0.5, end: 1}\n");
    Frame frame = case_first_frame(&piston.experiment.setup);
    frame.time = 1;
    Shot shot = shot_of(&piston.experiment.setup, &frame);
    Picture picture = {.shot = &shot, .camera = {.dimension = 2, .half_height = 2}};
    const Pixels pixels = pixels_of(&picture);
    assert_true(is_yellow(&pixels, 80, 80) && !is_yellow(&pixels, 40, 80));
    study_free(&piston);

    Scene scene;
    scene_start(&scene, 2, 1);
    scene.shot.box = box_upright(2, vec(-1.5, -0.75, 0), vec(3, 1.5, 0), "all");
    scene.shot.box.shear = scene.shot.box.time = 0.5;
    put(&scene, 0, vec(0, 0, 0), 0.1);
    assert_int_equal(picked_at(&scene.picture, 135, 20), -1);
    scene.picture.shows_images = true;
    assert_int_equal(picked_at(&scene.picture, 135, 20), 0);
    assert_int_equal(picked_at(&scene.picture, 120, 20), -1);
    particles_free(&scene.setup.particles);
}

TEST(a_slice_shows_each_cell_in_its_place)
{
    const Case setup = {.box = box_upright(3, vec(-1, -1, -1), vec(2, 2, 2), "none")};
    const Grid grid = grid_of(&setup.box, (int[]){2, 4, 3});
    Fields fields;
    Error error;
    assert_ok(fields_create(&fields, &grid, &error), &error);
    Shot shot = shot_of(&setup, NULL);
    shot.fields = &fields;
    shot.values = (float[24]){[1 + 2 * (3 + 4 * 1)] = 1};
    shot.most = 1;
    Picture picture = {.shot = &shot, .camera = {.dimension = 3, .half_height = 2}, .shows_cells = true};
    Pixels pixels = pixels_of(&picture);
    Pixel center;
    assert_near(yellow_radius(&pixels, &center), sqrt(40 * 20 / M_PI), 0.5);
    assert_near(center.x, 140, 1);
    assert_near(center.y, 50, 1);
    picture.slice_offset = -0.4;
    pixels = pixels_of(&picture);
    assert_true(is_violet(&pixels, 140, 55));
    fields_free(&fields);
}

TEST(a_screenshot_holds_the_pixels)
{
    const Pixels pixels = linked_pair(3, 1, 0);
    Error error;
    assert_ok(screenshot_save((Viewport){0, 0, SIZE}, scratch_path("shot.png"), &error), &error);
    int width, height;
    unsigned char *read = stbi_load(scratch_path("shot.png"), &width, &height, &(int){0}, 3);
    assert_true(read && width == WIDTH && height == HEIGHT);
    assert_memory_equal(read, pixels.at, sizeof pixels.at);
    stbi_image_free(read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_has_its_true_radius_and_the_color_of_its_value),
        cmocka_unit_test(a_sphere_has_the_outline_of_the_cone_that_touches_it),
        cmocka_unit_test(the_nearer_surface_is_seen_and_picked),
        cmocka_unit_test(picking_finds_the_pixel_of_each_pane_and_reaches_a_little_beyond),
        cmocka_unit_test(a_large_frame_follows_its_changes_and_a_far_move_of_the_camera),
        cmocka_unit_test(a_scene_looks_the_same_in_any_unit_and_far_from_the_origin),
        cmocka_unit_test(a_link_and_a_disc_go_through_the_seam),
        cmocka_unit_test(a_mark_is_a_ring_and_a_value_that_is_nan_is_red),
        cmocka_unit_test(a_moving_wall_and_a_sliding_image_are_where_the_time_puts_them),
        cmocka_unit_test(a_slice_shows_each_cell_in_its_place),
        cmocka_unit_test(a_screenshot_holds_the_pixels),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
