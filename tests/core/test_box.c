// The box's geometry in random tilted, sheared and open boxes, against sums over images.
#include "core/box.h"
#include "core/random.h"
#include "search/search_pairs.h"
#include "support/testing.h"

enum { BOXES = 400 };

static Box random_box(Random *random)
{
    Box box = {.dimension = 2 + (int)(random_bits(random) % 2), .bounded = true};
    const bool sheared = random_bits(random) % 3 == 0;
    for (int axis = 0; axis < box.dimension; axis++) {
        box.periodic[axis] = (sheared && axis < 2) || random_bits(random) % 4 > 0;
        box.open[axis] = !box.periodic[axis];
        box_set_side(&box, axis, random_between(random, 3, 9));
        box.origin.e[axis] = random_between(random, -9, 9);
    }
    Vec tilt = vec_scale(random_bits(random) % 2 ? 3 : 12, random_in_cube(random, 3));
    if (box.dimension == 2)
        tilt = vec(tilt.e[0], 0, 0);
    box_set_tilt(&box, sheared ? vec(0, 0, 0) : tilt);
    box.shear = sheared ? random_between(random, -1, 1) : 0;
    box.time = random_between(random, 0, 4);
    Error error;
    assert_ok(box_check(&box, &error), &error);
    return box;
}

static Vec random_place(Random *random, const Box *box, double periods)
{
    return box_point(box, vec_step(vec(0.5, 0.5, 0.5), periods, random_in_cube(random, box->dimension)));
}

// Along x the nearest image is plain, so only those along y and z are tried in turn.
static double nearest_image_distance(const Box *box, Vec a, Vec b)
{
    double nearest = (double)INFINITY;
    const int most_y = box->periodic[1] ? 12 : 0, most_z = box->periodic[2] ? 2 : 0;
    for (int z = -most_z; z <= most_z; z++) {
        for (int y = -most_y; y <= most_y; y++) {
            Vec r = vec_step(vec_step(vec_sub(a, b), y, box_edge(box, 1)), z, box_edge(box, 2));
            r.e[0] += y * box->shear * box_side(box, 1) * box->time;
            r.e[0] = box->periodic[0] ? remainder(r.e[0], box_side(box, 0)) : r.e[0];
            nearest = fmin(nearest, vec_norm(r));
        }
    }
    return nearest;
}

TEST(the_widths_of_a_tilted_box_are_its_volume_over_its_faces)
{
    for (uint64_t seed = 0; seed < BOXES; seed++) {
        const Box box = random_box(&(Random){.seed = seed});
        const Vec edges[] = {box_edge(&box, 0), box_edge(&box, 1),
                             box.dimension == 3 ? box_edge(&box, 2) : vec(0, 0, 1)};
        for (int axis = 0; axis < box.dimension; axis++) {
            const double face = vec_norm(vec_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3]));
            assert_near(box_width(&box, axis), box_volume(&box) / face, 1e-13);
        }
    }
}

TEST(wrapping_ends_in_the_box_and_its_image_leads_back)
{
    for (uint64_t seed = 0; seed < BOXES; seed++) {
        Random random = {.seed = seed};
        const Box box = random_box(&random);
        const Vec x = random_place(&random, &box, 20), v = random_in_cube(&random, box.dimension);
        Vec wrapped = x, jumped = v;
        Image image = {{0}};
        box_wrap_particle(&box, &wrapped, &jumped, &image);
        for (int axis = 0; axis < 3; axis++)
            if (box.periodic[axis])
                assert_near(box_fractions(&box, wrapped).e[axis], 0.5, 0.5);
        const ImageShift shift = box_shift(&box, image, box.time);
        assert_near(vec_norm(vec_sub(vec_add(wrapped, shift.dx), x)), 0, 1e-11);
        assert_near(vec_norm(vec_sub(vec_add(jumped, shift.dv), v)), 0, 1e-12);
        assert_true(vec_is_zero(vec_sub(box_wrap(&box, wrapped, NULL), wrapped)));
        const Image nearest = box_nearest_image(&box, vec_sub(x, wrapped));
        assert_memory_equal(&nearest, &image, sizeof image);
    }
}

// Else a run that is resumed from one of its frames would start elsewhere.
TEST(wrapping_a_point_on_a_face_twice_changes_nothing)
{
    for (uint64_t seed = 0; seed < 10 * (uint64_t)BOXES; seed++) {
        Random random = {.seed = seed};
        const Box box = random_box(&random);
        Vec fractions = vec(0, 0, 0);
        for (int axis = 0; axis < box.dimension; axis++)
            fractions.e[axis] = random_bits(&random) % 3 ? round(random_between(&random, -2, 2))
                                                         : random_between(&random, -2, 2);
        const Vec once = box_wrap(&box, box_point(&box, fractions), NULL);
        assert_true(vec_is_zero(vec_sub(box_wrap(&box, once, NULL), once)));
    }
}

TEST(a_particle_that_leaves_through_the_top_of_a_sheared_box)
{
    Box box = box_upright(2, vec(0, 0, 0), vec(8, 6, 0), "all");
    box.shear = 0.5;
    box.time = 3; // the image above has slid by 9, at a speed of 3
    Vec x = vec(0.5, 6.25, 0), v = vec(1, 2, 0);
    box_wrap_particle(&box, &x, &v, NULL);
    assert_true(x.e[0] == 7.5 && x.e[1] == 0.25 && v.e[0] == -2 && v.e[1] == 2);
    const Vec top = vec(0.25, 5.75, 0);
    assert_true(vec_is_zero(vec_sub(box_separation(&box, x, top), vec(0.25, 0.5, 0))));
    assert_true(vec_is_zero(vec_sub(box_relative_velocity(&box, x, top, v, vec(0, 0, 0)), vec(1, 2, 0))));
}

static size_t assert_pairs(const Box *box, const Particles *particles, double cutoff)
{
    PairList pairs;
    Error error;
    assert_ok(search_pairs(&(Search){box, particles, cutoff}, &pairs, &error), &error);
    for (size_t i = 0; i < particles->count; i++) {
        size_t k = pairs.first[i];
        for (size_t j = 0; j < particles->count; j++) {
            const double r = nearest_image_distance(box, particles->x[i], particles->x[j]);
            if (j == i || r >= cutoff)
                continue;
            assert_true(k < pairs.first[i + 1] && pairs.neighbors[k].j == j);
            assert_near(pairs.neighbors[k++].distance, r, 1e-12);
        }
        assert_int_equal(k, pairs.first[i + 1]);
    }
    const size_t count = pairs.first[particles->count];
    pairs_free(&pairs);
    return count;
}

TEST(the_search_finds_the_pairs_that_a_sum_over_images_does)
{
    size_t found = 0;
    for (uint64_t seed = 0; seed < BOXES; seed++) {
        Random random = {.seed = seed};
        const Box box = random_box(&random);
        Particles particles = {0};
        Error error;
        assert_ok(particles_resize(&particles, 24, &error), &error);
        const double cutoff =
            fmin(2, box_longest_range(&box)) * (seed % 2 ? 1 : random_between(&random, 0.2, 1));
        for (size_t i = 0; i < particles.count; i++) {
            const Vec near = i % 4 > 0   ? particles.x[i - 1]
                             : i % 8 > 0 ? random_place(&random, &box, 0.6)
                                         : box.origin;
            particles.x[i] =
                box_wrap(&box, vec_step(near, cutoff, random_in_cube(&random, box.dimension)), NULL);
        }
        found += assert_pairs(&box, &particles, cutoff);
        particles_free(&particles);
    }
    assert_true(found > 20 * (size_t)BOXES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_widths_of_a_tilted_box_are_its_volume_over_its_faces),
        cmocka_unit_test(wrapping_ends_in_the_box_and_its_image_leads_back),
        cmocka_unit_test(wrapping_a_point_on_a_face_twice_changes_nothing),
        cmocka_unit_test(a_particle_that_leaves_through_the_top_of_a_sheared_box),
        cmocka_unit_test(the_search_finds_the_pairs_that_a_sum_over_images_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
