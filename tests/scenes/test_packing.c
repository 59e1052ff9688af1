// Random packings and relaxed starts, measured pair by pair without the neighbor search.
#include "core/random.h"
#include "models/boundaries.h"
#include "models/constraint_geometry.h"
#include "reference/reference.h"
#include "support/cases.h"
#include "support/program.h"

#define TIME "time: {end: 2^-2, step: 2^-4}\n"

static double deepest_overlap(const Case *setup)
{
    const Particles *p = &setup->particles;
    Boundaries all;
    boundaries_list(&all, &setup->box, setup->model->traits(setup).obstacles);
    double deepest = -1;
    size_t nearest;
    for (size_t i = 0; i < p->count; i++) {
        deepest = fmax(deepest, p->radius[i] - boundaries_clearance(&all, p->x[i], &nearest));
        for (size_t j = 0; j < i; j++)
            deepest =
                fmax(deepest, p->radius[i] + p->radius[j] - box_distance(&setup->box, p->x[i], p->x[j]));
    }
    return deepest;
}

static double covered(const Case *setup)
{
    double sum = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        sum += pow(setup->particles.radius[i], setup->box.dimension);
    return sum * (setup->box.dimension == 2 ? M_PI : 4 * M_PI / 3);
}

TEST(a_packing_has_its_density_and_no_overlap_in_any_box_and_unit)
{
    static const char *const KINDS[] = {"periodic: all", "periodic: none", "periodic: x", "open: y",
                                        "shear: 1"};
    Random random = {.seed = 5};
    for (int k = 0; k < 30; k++) {
        const int dimension = 2 + k % 2;
        const double side = pow(10, random_between(&random, -9, 9)), spread = random_between(&random, 0, 0.6);
        const double density = random_between(&random, 0.3, 1) * (dimension == 2 ? 0.75 : 0.48);
        char size[80], tilt[80];
        FORMAT(size, "%.17g, %.17g%s%.*g", side, 1.2 * side, dimension == 3 ? ", " : " #", 17, side);
        FORMAT(tilt, "open: x, tilt: [%.17g%s]", 0.4 * side, dimension == 3 ? ", 0, 0" : "");
        Study study =
            study_of("model: pbd\nbox: {size: [%s\n ], %s}\n"
                     "particles: {scene: packing, count: 150, density: %.17g, spread: %g, seed: %d}\n" TIME,
                     size, k / 2 % 6 < 5 ? KINDS[k / 2 % 6] : tilt, density, spread, k);
        const Case *setup = &study.experiment.setup;
        assert_near(covered(setup) / box_volume(&setup->box), density, 1e-12);
        assert_true(deepest_overlap(setup) <= 1e-14 * side);
        for (size_t i = 0; i < setup->particles.count; i++)
            for (int axis = 0; axis < dimension; axis++)
                assert_near(box_fractions(&setup->box, setup->particles.x[i]).e[axis], 0.5, 0.5);
        study_free(&study);
    }
}

TEST(two_sizes_pack_until_just_below_jamming)
{
    Study study =
        study_of("model: pbd\nbox: {size: [20, 20]}\n"
                 "particles: {scene: packing, radius: 0.7, density: 0.82, spread: 2/7, sizes: 2}\n" TIME);
    const Case *setup = &study.experiment.setup;
    size_t small = 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        small += is_near(setup->particles.radius[i], 0.5, 1e-15);
    assert_int_equal(setup->particles.count, 282);
    assert_int_equal(small, 141);
    assert_true(deepest_overlap(setup) <= 1e-13);
    study_free(&study);
}

TEST(the_density_is_that_of_a_dish_or_a_ball)
{
    Study dish =
        study_of("model: pbd\nbox: {size: [20, 20]}\nparticles: {scene: packing, count: 99, density: 0.7}\n"
                 "parameters: {spheres: [{center: [1, 2], radius: 8, hollow: true}]}\n" TIME);
    assert_near(covered(&dish.experiment.setup) / (M_PI * 64), 0.7, 1e-3);
    assert_true(deepest_overlap(&dish.experiment.setup) <= 1e-13);
    Study ball = study_of(
        "model: pbd\nparticles: {scene: packing, count: 70, radius: 1, density: 0.7, center: [5, 0]}\n" TIME);
    double farthest = 0;
    for (size_t i = 0; i < 70; i++)
        farthest = fmax(farthest, vec_norm(vec_sub(ball.experiment.setup.particles.x[i], vec(5, 0, 0))));
    assert_near(farthest, 8.99, 0.01);
    study_free(&dish);
    study_free(&ball);
}

TEST(a_relaxed_start_has_an_oracle)
{
    const char *start =
        "model: pbd\nbox: {size: [6, 6]}\nparticles: {scene: traffic, count: 16, drive: 4}\n" TIME;
    const char *check = "convergence: {oracle: moreau, resolution: 2^-11, from: 2^-5, to: 2^-8}";
    char relaxed[300];
    FORMAT(relaxed, "%srelax: true\n", start);
    Solver reference = reference_solver();
    assert_judged(verdict_on(start, check, &reference), VERDICT_SKIP, "overlaps");
    assert_judged(verdict_on(relaxed, check, &reference), VERDICT_PASS, "");
}

TEST(relaxing_moves_only_what_it_must)
{
    Study study =
        study_of("model: pbd\nrelax: true\nparticles: {list: [{x: 0, y: 0, fixed: true}, {x: 0.9, y: 0}, "
                 "{x: 5, y: 0}, {x: 9, y: 9}, {x: 9, y: 9}, {x: 9, y: 9}]}\n" TIME);
    const Vec *x = study.experiment.setup.particles.x;
    assert_true(vec_is_zero(x[0]) && vec_is_zero(vec_sub(x[2], vec(5, 0, 0))));
    assert_near(x[1].e[0], 1.01, 0.01);
    assert_true(deepest_overlap(&study.experiment.setup) <= 1e-13);
    study_free(&study);
}

TEST(rods_keep_their_length_even_where_their_ends_touch)
{
    static const char *const TIES[] = {
        "model: pbd\nparameters: {links: [{from: 0, to: 1, length: 1}, {from: 1, to: 2, length: 1.5}]}",
        "model: xpbd\nparameters: {radius: 0.5, constraints: [{kind: distance, ids: [0, 1], rest: 1}, "
        "{kind: volume, ids: [0, 1, 2], rest: 0.6}, {kind: bend, ids: [0, 1, 2], rest: 1}]}"};
    for (size_t k = 0; k < COUNT_OF(TIES); k++) {
        Study study =
            study_of("%s\nrelax: true\nparticles: {list: [{x: 0, y: 0}, {x: 1.2, y: 0}, {x: 2, y: 0.5}, "
                     "{x: 0.6, y: 0.3}]}\n" TIME,
                     TIES[k]);
        const Case *setup = &study.experiment.setup;
        for (size_t c = 0; c < setup->constraints.count; c++)
            assert_near(
                constraint_state(&setup->constraints.items[c], &setup->box, setup->particles.x, NULL).value,
                0, 1e-13);
        assert_true(deepest_overlap(setup) <= 1e-13);
        study_free(&study);
    }
}

TEST(repacking_gives_independent_packings_that_a_repeat_file_finds_again)
{
    scratch_file("own.yaml",
                 "model: pbd\nbox: {size: [8, 8]}\nparticles: {scene: lattice, spacing: 1.3, drive: 1}\n"
                 "relax: {repack: true}\nchecks: [agreement, restart]\nseeds: 2\n" TIME);
    assert_exit(0, "pbdcheck verify own.yaml --backend reference --no-figures --out packed && "
                   "! grep -q 'one packing' packed/report.json && "
                   "pbdcheck run own.yaml --seed 1 -o 1.csv && pbdcheck run own.yaml --seed 2 -o 2.csv && "
                   "pbdcheck run packed/repeat/own.yaml --seed 2 -o again.csv && "
                   "cmp 2.csv again.csv && ! cmp -s 1.csv 2.csv");
}

TEST(what_cannot_be_packed_is_refused_with_its_cause)
{
    static const char *const BAD[][2] = {
        {"model: pbd\nparticles: {scene: packing, count: 99, density: 0.93}",
         "bad.yaml:3: the particles jam"},
        {"model: pbd\nparticles: {scene: packing, count: 2000, radius: 2}", "take 310 times the room"},
        {"model: pbd\nparticles: {scene: packing, count: 99}", "needs two of"},
        {"model: boids\nparticles: {scene: flock}\nrelax: true",
         "bad.yaml:4: the particles of boids have no radius"},
        {"model: xpbd\nparticles: {scene: chain, count: 3}\nrelax: {repack: true}", "tear apart"},
    };
    for (size_t k = 0; k < COUNT_OF(BAD); k++) {
        char text[300];
        FORMAT(text, "box: {size: [9, 9]}\n%s\n" TIME, BAD[k][0]);
        scratch_file("bad.yaml", text);
        assert_contains(assert_exit(2, "pbdcheck run bad.yaml -o bad.csv").err, BAD[k][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packing_has_its_density_and_no_overlap_in_any_box_and_unit),
        cmocka_unit_test(two_sizes_pack_until_just_below_jamming),
        cmocka_unit_test(the_density_is_that_of_a_dish_or_a_ball),
        cmocka_unit_test(a_relaxed_start_has_an_oracle),
        cmocka_unit_test(relaxing_moves_only_what_it_must),
        cmocka_unit_test(rods_keep_their_length_even_where_their_ends_touch),
        cmocka_unit_test(repacking_gives_independent_packings_that_a_repeat_file_finds_again),
        cmocka_unit_test(what_cannot_be_packed_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
