// The camera's arithmetic and the color map, which need no OpenGL.
#include "support/testing.h"
#include "viewer/draw/draw.h"

enum { TRIALS = 300 };
static const PictureSize SIZE = {640, 400};

static double between(double least, double most)
{
    static unsigned short seed[3] = {1, 2, 3};
    return least + erand48(seed) * (most - least);
}

static Pixel any_pixel(void)
{
    return (Pixel){between(0, SIZE.width), between(0, SIZE.height)};
}

// In any unit, up to a million sides from the origin.
static Camera any_camera(int dimension, PictureSize size)
{
    const double unit = pow(10, between(-200, 200)), far = unit * pow(10, between(0, 6));
    Vec lower = vec(0, 0, 0), upper = lower;
    for (int axis = 0; axis < dimension; axis++) {
        lower.e[axis] = between(-far, far);
        upper.e[axis] = lower.e[axis] + unit * pow(10, between(-1, 1));
    }
    return camera_framing(dimension, lower, upper, size);
}

static void assert_seen_at(const Camera *camera, Vec x, Pixel expected)
{
    Pixel seen;
    assert_true(camera_project(camera, x, SIZE, &seen));
    assert_near(seen.x, expected.x, 1e-4);
    assert_near(seen.y, expected.y, 1e-4);
}

TEST(a_known_point_is_seen_at_a_known_pixel)
{
    Camera camera = {.dimension = 2, .target = vec(10, 20, 0), .half_height = 2};
    assert_seen_at(&camera, vec(11, 21.5, 0), (Pixel){420, 50});
    camera.dimension = 3;
    assert_seen_at(&camera, vec(11, 20.5, 4), (Pixel){520, 100}); // halfway to the eye
    camera.yaw = M_PI_2;
    assert_seen_at(&camera, vec(14, 20.5, -1), (Pixel){520, 100});
    assert_false(camera_project(&camera, vec(19, 20, 0), SIZE, &(Pixel){0}));
}

TEST(framing_shows_every_corner_and_wastes_little)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const PictureSize size = {(int)between(300, 900), (int)between(300, 900)};
        const Camera camera = any_camera(2 + trial % 2, size);
        double farthest = 0;
        for (int k = 0; k < 8; k++) {
            Vec corner;
            for (int axis = 0; axis < 3; axis++)
                corner.e[axis] = (k >> axis & 1 ? camera.upper : camera.lower).e[axis];
            Pixel seen;
            assert_true(camera_project(&camera, corner, size, &seen));
            farthest =
                fmax(farthest, fmax(fabs(2 * seen.x / size.width - 1), fabs(2 * seen.y / size.height - 1)));
        }
        assert_near(farthest, 0.88, 0.03);
    }
}

TEST(the_point_under_the_mouse_follows_a_pan_and_stays_in_a_zoom)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        Camera camera = any_camera(2 + trial % 2, SIZE);
        camera_orbit(&camera, any_pixel(), SIZE);
        const Pixel from = any_pixel(), to = any_pixel();
        const Vec x = camera_point_at(&camera, from, SIZE);
        assert_seen_at(&camera, x, from);
        camera_pan(&camera, (Pixel){to.x - from.x, to.y - from.y}, SIZE);
        assert_seen_at(&camera, x, to);
        const double factor = between(0.2, 5), before = camera.half_height;
        camera_zoom(&camera, factor, to, SIZE);
        assert_seen_at(&camera, x, to);
        assert_near(before / camera.half_height, factor, 1e-12);
    }
}

TEST(an_orbit_drags_the_near_side_along)
{
    Camera camera = {.dimension = 3, .half_height = 2};
    camera_orbit(&camera, (Pixel){20, 20}, SIZE);
    Pixel seen;
    assert_true(camera_project(&camera, vec(0, 0, 1), SIZE, &seen));
    assert_true(seen.x > 330 && seen.y > 210);
}

TEST(no_zoom_loses_the_scene)
{
    static const double FACTORS[] = {1e300, 1e-300, 0, -1, (double)INFINITY, (double)NAN};
    for (size_t k = 0; k < COUNT_OF(FACTORS); k++) {
        Camera camera = camera_framing(3, vec(0, 0, 0), vec(1, 1, 1), SIZE);
        for (int turn = 0; turn < 3; turn++)
            camera_zoom(&camera, FACTORS[k], any_pixel(), SIZE);
        assert_true(camera.half_height > 1e-15 && camera.half_height <= 1e6 && vec_is_finite(camera.target));
    }
}

static double linear(float channel)
{
    return pow(((double)channel + 0.055) / 1.055, 2.4);
}

// CIELAB's lightness, which is another measure than the one that the map is built on.
TEST(the_color_map_gets_lighter_in_even_steps)
{
    enum { STEPS = 16 };
    double lightness[STEPS + 1];
    for (int k = 0; k <= STEPS; k++) {
        const Color color = color_map((double)k / STEPS);
        lightness[k] = 116 * cbrt(0.2126 * linear(color.red) + 0.7152 * linear(color.green) +
                                  0.0722 * linear(color.blue)) -
                       16;
    }
    const double step = (lightness[STEPS] - lightness[0]) / STEPS;
    assert_true(step > 3);
    for (int k = 0; k < STEPS; k++)
        assert_near(lightness[k + 1] - lightness[k], step, 0.25 * step);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_point_is_seen_at_a_known_pixel),
        cmocka_unit_test(framing_shows_every_corner_and_wastes_little),
        cmocka_unit_test(the_point_under_the_mouse_follows_a_pan_and_stays_in_a_zoom),
        cmocka_unit_test(an_orbit_drags_the_near_side_along),
        cmocka_unit_test(no_zoom_loses_the_scene),
        cmocka_unit_test(the_color_map_gets_lighter_in_even_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
