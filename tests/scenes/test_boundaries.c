// Scenes in tilted, sheared and open boxes, and among obstacles.
#include "core/random.h"
#include "support/cases.h"

static Study scene(const char *box, const char *options, const char *parameters)
{
    return study_of("model: xpbd\nbox: {%s}\nparticles: {scene: %s}\nparameters: {%s}\n"
                    "time: {start: 1, end: 2, step: 1}",
                    box, options, parameters);
}

static size_t count_within(const Case *setup, size_t i, double range)
{
    size_t count = 0;
    for (size_t j = 0; j < setup->particles.count; j++)
        count += j != i && box_distance(&setup->box, setup->particles.x[i], setup->particles.x[j]) < range;
    return count;
}

// Whether each site sees the same as the first, as in a perfect crystal.
static void assert_has_no_seam(const Case *setup)
{
    const Vec *x = setup->particles.x;
    for (size_t j = 1; j < setup->particles.count; j++) {
        const Vec r = box_separation(&setup->box, x[j], x[0]);
        for (size_t i = 0; i < setup->particles.count && vec_norm(r) < 1.2; i++) {
            double gap = (double)INFINITY;
            for (size_t k = 0; k < setup->particles.count; k++)
                gap = fmin(gap, box_distance(&setup->box, x[k], vec_add(x[i], r)));
            assert_near(gap, 0, 1e-12);
        }
    }
    assert_int_equal(count_within(setup, 0, 1 - 1e-12), 0);
    assert_int_equal(count_within(setup, 0, 1.05), 2 * setup->box.dimension);
}

TEST(a_lattice_goes_on_across_every_seam)
{
    Random random = {.seed = 1};
    for (int k = 0; k < 12; k++) {
        const Vec tilt = vec_scale(7, random_in_cube(&random, 3));
        char box[200];
        if (k % 3 == 0)
            FORMAT(box, "size: [5, 4, 4], origin: [1, -2, 3], tilt: [%g, %g, %g]", tilt.e[0], tilt.e[1],
                   tilt.e[2]);
        else
            FORMAT(box, k % 3 == 1 ? "size: [5, 4], tilt: [%g]" : "size: [5, 4], shear: %g", tilt.e[0]);
        Study study = scene(box, "lattice", "");
        assert_int_equal(study.experiment.setup.particles.count, k % 3 ? 20 : 80);
        assert_has_no_seam(&study.experiment.setup);
        study_free(&study);
    }
}

TEST(scenes_keep_between_the_slanted_faces_of_open_axes)
{
    const char *const scenes[] = {"lattice", "scatter, count: 150, jitter: 0", "flock", "traffic",
                                  "clusters, count: 150, jitter: 0"};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        Study study = scene("size: [6, 6, 6], tilt: [8.3, -5.2, 7.4], open: xy", scenes[k], "");
        const Case *setup = &study.experiment.setup;
        for (size_t i = 0; i < setup->particles.count; i++) {
            const Vec fractions = box_fractions(&setup->box, setup->particles.x[i]);
            // A site may be half a pitch off along y, and then along x.
            assert_near(fractions.e[0], 0.5, 0.5 + 0.5 / 6 + 1e-9);
            assert_near(fractions.e[1], 0.5, 0.5 + 0.5 / 6 + 1e-9);
            if (k != 2 && k != 3)
                assert_int_equal(count_within(setup, i, 1 - 1e-12), 0);
        }
        study_free(&study);
    }
}

TEST(a_lattice_keeps_out_of_obstacles)
{
    const struct {
        const char *box, *parameters;
        size_t count;
    } cases[] = {
        {"size: [6, 6], open: xy", "spheres: [{center: [3, 3], radius: 2.2, hollow: true}]", 12},
        {"size: [6, 6]", "spheres: [{center: [0, 0], radius: 1}]", 36 - 4},
        {"size: [6, 6], open: y", "planes: [{point: [0, 2], normal: [0, 1]}]", 24},
        {"size: [6, 6], periodic: y", "moving_walls: [{wall: upper-x, displacement: [-2*t, 0]}]", 24},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        Study study = scene(cases[k].box, "lattice", cases[k].parameters);
        assert_int_equal(study.experiment.setup.particles.count, cases[k].count);
        assert_string_equal(study.experiment.warnings.lines, "");
        study_free(&study);
    }
}

TEST(the_flows_of_a_lattice_are_smooth_across_the_seams)
{
    const char *const cases[][2] = {{"size: [24, 24], tilt: [9.3]", "lattice, flow: taylor-green"},
                                    {"size: [24, 24], shear: 0.25", "lattice, flow: couette"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        Study study = scene(cases[k][0], cases[k][1], "");
        const Box *box = &study.experiment.setup.box;
        const Particles *p = &study.experiment.setup.particles;
        double steepest = 0;
        for (size_t i = 0; i < p->count; i++)
            for (size_t j = 0; j < i; j++)
                if (box_distance(box, p->x[i], p->x[j]) < 1.1)
                    steepest = fmax(steepest,
                                    vec_norm(box_relative_velocity(box, p->x[i], p->x[j], p->v[i], p->v[j])));
        assert_near(steepest, 0.3, 0.06);
        study_free(&study);
    }
}

TEST(a_closed_block_follows_the_tilted_edges)
{
    Study study = scene("size: [6, 6], tilt: [8]", "block, side: 6, closed: true", "");
    assert_int_equal(study.experiment.setup.mesh.count, 2 * 36);
    study_free(&study);
}

TEST(a_pile_may_rise_beyond_an_open_face)
{
    Study study = scene("size: [6, 2], open: y", "pile, count: 16", "");
    assert_true(study.experiment.setup.particles.x[15].e[1] > 3);
    study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_goes_on_across_every_seam),
        cmocka_unit_test(scenes_keep_between_the_slanted_faces_of_open_axes),
        cmocka_unit_test(a_lattice_keeps_out_of_obstacles),
        cmocka_unit_test(the_flows_of_a_lattice_are_smooth_across_the_seams),
        cmocka_unit_test(a_closed_block_follows_the_tilted_edges),
        cmocka_unit_test(a_pile_may_rise_beyond_an_open_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
