// Particles of very different sizes, on both backends: random mixtures against all pairs.
#include "core/random.h"
#include "opencl/opencl.h"
#include "opencl/run/runs.h"
#include "reference/pbd_projections.h"
#include "search/search_pairs.h"
#include "support/cases.h"
#include "support/solvers.h"

#include <string.h>

// Small particles have radii up to this.
#define SMALL 0.5

enum { FREE, WALLED, PERIODIC, HALF_PERIODIC, TILTED, SHEARED, BOX_KINDS };
enum { ONE_LARGE, FEW_LARGE, POWER_LAW, SIZE_KINDS };

static double radius_of(Random *random, int kind, double ratio, int dimension, size_t i)
{
    const double large = kind == POWER_LAW                        ? pow((double)i + 1, -1.5 / dimension)
                         : i == 0 || (kind == FEW_LARGE && i < 3) ? pow(0.7, (double)i)
                                                                  : 0;
    return SMALL * fmax(ratio * large, random_between(random, 0.85, 1));
}

// Overlaps are slight, so that a sweep does not magnify rounding.
static bool has_room(const Case *setup, size_t i)
{
    const Particles *p = &setup->particles;
    for (size_t j = 0; j < i; j++) {
        const Vec r = box_separation(&setup->box, p->x[i], p->x[j]);
        const double least = p->radius[i] + p->radius[j] - 0.4 * SMALL;
        if (vec_dot(r, r) < least * least)
            return false;
    }
    return true;
}

// The first lies across the box's corner. Most others nearly touch an earlier one, and often a large one.
static void place(Case *setup, Random *random, size_t i)
{
    const Box *box = &setup->box;
    Particles *p = &setup->particles;
    do {
        const size_t j = (size_t)(pow(random_between(random, 0, 1), 6) * (double)i);
        const double distance =
            i == 0 ? SMALL : p->radius[i] + p->radius[j] + SMALL * random_between(random, -0.4, 0.2);
        const Vec x =
            vec_step(i == 0 ? box->origin : p->x[j], distance, random_direction(random, box->dimension));
        p->x[i] = box_wrap(box, box_clamp(box, x, p->radius[i]), NULL);
    } while (!has_room(setup, i));
}

// Each seed in turn has another kind of box, of sizes and dimension.
static Study mixture(uint64_t seed, size_t count, const char *model, const char *parameters, int steps)
{
    Random random = {.seed = seed};
    const int kind = (int)(seed % BOX_KINDS), sizes = (int)((seed / BOX_KINDS + seed) % SIZE_KINDS);
    const int dimension = 2 + (int)((seed / BOX_KINDS + seed / 3) % 2);
    const double ratio = exp2(random_between(&random, 2.5, 8));
    const double side = fmax(4.4 * SMALL * ratio, 2.5 * pow((double)count, 1.0 / dimension)) *
                        random_between(&random, 1.1, 1.5);
    char box[256] = "", depth[32] = "", tilt[96] = "";
    if (dimension == 3)
        FORMAT(depth, ", %g", 1.1 * side);
    if (kind == TILTED)
        FORMAT(tilt, dimension == 2 ? ", tilt: [%g]" : ", tilt: [%g, %g, %g]", 0.3 * side, -0.2 * side,
               0.25 * side);
    if (kind != FREE)
        FORMAT(box, "box: {size: [%g, %g%s], periodic: %s%s%s}\n", 1.2 * side, side, depth,
               kind == WALLED          ? "none"
               : kind == HALF_PERIODIC ? "y"
                                       : "all",
               tilt, kind == SHEARED ? ", shear: 0.002" : "");
    Study study =
        study_of("model: %s\ndimension: %d\n%sparticles: {scene: sunflower, count: %zu}\nparameters: {%s}\n"
                 "time: {start: 100, end: %d/64, step: 1/64}",
                 model, dimension, box, count, parameters, 6400 + steps);
    Case *setup = &study.experiment.setup;
    Particles *p = &setup->particles;
    for (size_t i = 0; i < count; i++) {
        p->radius[i] = radius_of(&random, sizes, ratio, dimension, i);
        p->mass[i] = pow(p->radius[i] / SMALL, dimension - 1);
        p->force[i] = p->v[i] = random_direction(&random, dimension);
        place(setup, &random, i);
    }
    // Else the large ones would come first in every order.
    for (size_t i = 0; i < 8; i++) {
        const size_t j = random_bits(&random) % count;
        const double radius = p->radius[i], mass = p->mass[i];
        const Vec x = p->x[i];
        p->radius[i] = p->radius[j], p->mass[i] = p->mass[j], p->x[i] = p->x[j];
        p->radius[j] = radius, p->mass[j] = mass, p->x[j] = x;
    }
    return study;
}

TEST(the_host_finds_each_touching_pair_once_and_few_others)
{
    for (uint64_t seed = 0; seed < 36; seed++) {
        Study study = mixture(seed, seed == 20 ? 2500 : 400, "pbd", "", 1);
        const Case *setup = &study.experiment.setup;
        const Particles *p = &setup->particles;
        for (size_t i = 0; i < p->count && seed % 10 == 0; i++) // points
            p->radius[i] = p->radius[i] > SMALL ? p->radius[i] : 0;
        const Reach reach = {p->radius, seed % 2 ? 0 : 0.3, case_largest_diameter(setup) + 0.3};
        Neighbors near = {0};
        PairList pairs;
        Error error;
        assert_ok(neighbors_find_sized(&near, &setup->box, p->x, p->count, reach, &error), &error);
        assert_ok(
            search_touching(&(Search){&setup->box, p, reach.cutoff}, p->radius, reach.gap, &pairs, &error),
            &error);
        size_t listed = 0, found = 0;
        for (size_t i = 0; i < p->count; i++) {
            assert_int_equal(pairs.first[i], listed);
            for (size_t j = 0; j < p->count; j++)
                if (j != i &&
                    box_distance(&setup->box, p->x[i], p->x[j]) < p->radius[i] + p->radius[j] + reach.gap)
                    assert_true(listed < pairs.first[i + 1] && pairs.neighbors[listed++].j == j);
            found += near.of[i].count;
        }
        assert_int_equal(pairs.first[p->count], listed);
        assert_true(listed > 0 && found < listed + 8 * p->count);
        pairs_free(&pairs);
        neighbors_free(&near);
        study_free(&study);
    }
}

// The manual's step, with no search.
static Frame step_over_all_pairs(const Case *setup)
{
    const Particles *p = &setup->particles;
    const PbdParameters *parameters = setup->parameters;
    const Box box = box_at(&setup->box, case_time(setup, 1));
    Frame end = {.time = box.time};
    Error error;
    assert_ok(frame_create(&end, p->count, &error), &error);
    Vec *x = end.x, *dx = memset(end.v, 0, p->count * sizeof *dx);
    for (size_t i = 0; i < p->count; i++)
        x[i] = box_wrap(&box, vec_step(p->x[i], setup->step, setup->model->outer_force(setup, i, p->x[i])),
                        NULL);
    for (size_t i = 0; i < p->count; i++) {
        for (size_t j = i + 1; j < p->count; j++) {
            if (parameters->sweep == SWEEP_LEXICOGRAPHIC) {
                project_pair(setup, &box, x, dx, i, j);
                continue;
            }
            const Vec push = pair_projection(p, i, j, box_separation(&box, x[i], x[j]));
            dx[i] = vec_step(dx[i], parameters->relaxation / p->mass[i], push);
            dx[j] = vec_step(dx[j], -parameters->relaxation / p->mass[j], push);
        }
    }
    for (size_t i = 0; i < p->count; i++)
        x[i] = box_clamp(&box, vec_add(x[i], dx[i]), p->radius[i]);
    return end;
}

// A lost pair would leave an error of about a tenth of a small radius.
static void assert_ends_at(const Case *setup, const Frame *expected, Solver *solver, uint64_t seed)
{
    Trajectory run = run_of(solver, setup, 0);
    const Box box = box_at(&setup->box, case_time(setup, setup->steps));
    const double gap = largest_gap(&box, expected, last_frame(&run));
    const double size = fmax(box_longest_side(&box), 4 * case_largest_diameter(setup) + 50);
    if (!(gap < 16 * solver->roundoff * size * (double)setup->steps))
        fail_msg("%s, seed %d: off by %g in a space of %g", solver->name, (int)seed, gap, size);
    trajectory_free(&run);
}

static Space space_of(const Case *setup)
{
    return plan_of(setup, PRECISION_SINGLE).space;
}

TEST(a_sweep_moves_the_particles_as_one_over_all_pairs_does)
{
    int split = 0, with_long_lists = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        Study study = mixture(seed, 1100, "pbd", seed / 12 ? "sweep: jacobi" : "sweep: lexicographic", 1);
        const Case *setup = &study.experiment.setup;
        Frame expected = step_over_all_pairs(setup);
        for (int b = 0; b < BACKEND_COUNT; b++)
            assert_ends_at(setup, &expected, backend(b), seed);
        split += space_of(setup).part_count > 0;
        with_long_lists += space_of(setup).long_count > 0;
        frame_free(&expected);
        study_free(&study);
    }
    assert_true(split >= 6 && with_long_lists == 12);
}

static void assert_agrees(uint64_t seed, size_t count, const char *model, const char *parameters, int steps)
{
    Study study = mixture(seed, count, model, parameters, steps);
    const Case *setup = &study.experiment.setup;
    assert_true(space_of(setup).class_count > 1);
    Trajectory expected = run_of(the_reference(), setup, 0);
    assert_ends_at(setup, last_frame(&expected), the_device(), seed);
    // As a rung of a ladder, a small system is resident.
    assert_same_bits_and_free(run_of(the_device(), setup, 0), run_together_of(the_device(), setup, 0));
    trajectory_free(&expected);
    study_free(&study);
}

TEST(shuffled_sweeps_and_kept_lists_agree_with_the_reference)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        assert_agrees(seed + 30, seed % 2 ? 300 : 1100, "pbd", "sweep: shuffled", 1);
        assert_agrees(seed + 40, seed % 2 ? 1100 : 300, "pbd", "sweep: jacobi, relaxation: 0.3", 12);
    }
}

// On a CPU the same programs take a GPU's path if the host takes it for one.
TEST(the_iteration_over_long_queues_ends_in_the_sweep_in_order)
{
    Device *device = &opencl_context(the_device())->device;
    const bool was_gpu = device->is_gpu;
    for (uint64_t seed = 50; seed < 56; seed++) {
        Study study = mixture(seed, 1100, "pbd", "sweep: lexicographic", 2);
        const Case *setup = &study.experiment.setup;
        for (size_t i = 0; i < setup->particles.count && seed == 50; i++) // light ones make it overshoot
            setup->particles.mass[i] = 1;
        const Trajectory in_order = run_of(the_device(), setup, 1);
        device->is_gpu = true;
        const Trajectory iterated = run_of(the_device(), setup, 1);
        device->is_gpu = was_gpu;
        assert_same_bits_and_free(in_order, iterated);
        study_free(&study);
    }
}

TEST(contacts_of_xpbd_agree_with_the_reference)
{
    for (uint64_t seed = 60; seed < 66; seed++)
        assert_agrees(seed, 1100, "xpbd", "friction: 0.3", 1);
}

TEST(forces_and_growth_agree_with_the_reference)
{
    for (uint64_t seed = 70; seed < 76; seed++)
        assert_agrees(
            seed, 1100, "pbd",
            "sweep: jacobi, growth: 'radius + (t - 100)*min(radius, 2)', adhesion: 2, adhesion_range: 0.3, "
            "pair_force: '2 - r', pair_range: 2",
            3);
}

TEST(the_scene_surrounds_its_large_particles_and_has_no_overlap)
{
    static const char *const SHAPES[] = {"ratio: 1", "ratio: 256", "ratio: 20, large: 40, falloff: 0.8",
                                         "ratio: 4, large: 9"};
    for (size_t k = 0; k < 2 * COUNT_OF(SHAPES); k++) {
        Study study = study_of("model: pbd\nbox: {size: [600, 600%s]}\ntime: {end: 1, step: 1}\n"
                               "particles: {scene: mixture, count: 3000, %s}",
                               k % 2 ? ", 600" : "", SHAPES[k / 2]);
        const Case *setup = &study.experiment.setup;
        const Particles *p = &setup->particles;
        const Search search = {&setup->box, p, case_largest_diameter(setup) + 1};
        PairList overlapping, near;
        Error error;
        assert_ok(search_touching(&search, p->radius, -1e-9, &overlapping, &error), &error);
        assert_ok(search_touching(&search, p->radius, 1, &near, &error), &error);
        assert_int_equal(overlapping.first[p->count], 0);
        assert_true(p->count > 2700 && p->count < 5000 && (double)near.first[1] > 3 * p->radius[0]);
        pairs_free(&overlapping);
        pairs_free(&near);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_finds_each_touching_pair_once_and_few_others),
        cmocka_unit_test(a_sweep_moves_the_particles_as_one_over_all_pairs_does),
        cmocka_unit_test(shuffled_sweeps_and_kept_lists_agree_with_the_reference),
        cmocka_unit_test(the_iteration_over_long_queues_ends_in_the_sweep_in_order),
        cmocka_unit_test(contacts_of_xpbd_agree_with_the_reference),
        cmocka_unit_test(the_scene_surrounds_its_large_particles_and_has_no_overlap),
        cmocka_unit_test(forces_and_growth_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
