// The built-in initial states.
#include "support/cases.h"

static Study scene(const char *box, const char *options)
{
    return study_of("model: bounce\nbox: {%s}\nparticles: {scene: %s}\ntime: {end: 1, step: 1}", box,
                    options);
}

TEST(a_lattice_fills_its_block_and_its_ball)
{
    // A ball of radius 1.1 about a site holds that site and its four nearest, here across the seam.
    Study study = scene("size: [6, 5], origin: [-1, 2]",
                        "lattice, fill: [3, 2], ball: [4.5, 5.5], ball_radius: 1.1, ball_force: [0, 2]");
    const Particles *particles = &study.experiment.setup.particles;
    assert_int_equal(particles->count, 6 + 5);
    for (size_t i = 0; i < particles->count; i++)
        assert_near(particles->force[i].e[1], i < 6 ? 0 : 2, 0);
    assert_true(vec_is_zero(vec_sub(particles->x[5], vec(1.5, 3.5, 0))));
    assert_true(vec_is_zero(vec_sub(particles->x[7], vec(-0.5, 5.5, 0))));
    study_free(&study);
}

TEST(a_decimal_spacing_gains_and_loses_no_row)
{
    Study study = scene("size: [0.3, 0.7, 1.1]", "lattice, spacing: 0.1");
    assert_int_equal(study.experiment.setup.particles.count, 3 * 7 * 11);
    study_free(&study);
}

TEST(traffic_follows_its_seed_and_keeps_to_its_ranges)
{
    Study studies[3];
    for (int k = 0; k < 3; k++) {
        char options[128];
        FORMAT(options, "traffic, count: 300, speed: 2, radius: 0.5, spread: 0.4, fixed: 2, seed: %d", k / 2);
        studies[k] = scene("size: [4, 5, 6], periodic: none", options);
    }
    const Particles *first = &studies[0].experiment.setup.particles;
    assert_memory_equal(first->x, studies[1].experiment.setup.particles.x, first->count * sizeof(Vec));
    assert_memory_not_equal(first->x, studies[2].experiment.setup.particles.x, first->count * sizeof(Vec));
    for (size_t i = 0; i < first->count; i++) {
        assert_near(vec_norm(first->v[i]), 1.5, 0.5);
        assert_near(first->radius[i], 0.4, 0.1);
        assert_int_equal(first->fixed[i], i >= 298);
        for (int axis = 0; axis < 3; axis++)
            assert_near(first->x[i].e[axis], (4 + axis) / 2.0, (4 + axis) / 2.0);
    }
    for (int k = 0; k < 3; k++)
        study_free(&studies[k]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_fills_its_block_and_its_ball),
        cmocka_unit_test(a_decimal_spacing_gains_and_loses_no_row),
        cmocka_unit_test(traffic_follows_its_seed_and_keeps_to_its_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
