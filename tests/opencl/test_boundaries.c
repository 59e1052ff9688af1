// The kernels against the reference, with which they share no code, on every kind of boundary.
#include "core/random.h"
#include "opencl/opencl.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/ties.h"

#include <string.h>

enum { MOST_PARTICLES = 512 };

typedef struct {
    Vec x[MOST_PARTICLES], v[MOST_PARTICLES];
    Image image[MOST_PARTICLES];
} End;

static Status keep_end(void *context, const Frame *frame, Error *error)
{
    (void)error;
    End *end = context;
    assert_true(frame->count <= MOST_PARTICLES);
    memcpy(end->x, frame->x, frame->count * sizeof *frame->x);
    memcpy(end->v, frame->v, frame->count * sizeof *frame->v);
    memcpy(end->image, frame->image, frame->count * sizeof *frame->image);
    return STATUS_OK;
}

// The largest difference at the end, of a position or of a velocity times the step. The two must also have
// wrapped alike, and counted the same crossings.
static double gap_to_reference(Solver *solver, const Case *setup)
{
    static End own, expected;
    Error error;
    assert_ok(solver->run(solver, &(Run){*setup, 0, {keep_end, &own}, NULL}, &error), &error);
    assert_ok(the_reference()->run(the_reference(), &(Run){*setup, 0, {keep_end, &expected}, NULL}, &error),
              &error);
    double gap = 0;
    for (size_t i = 0; i < setup->particles.count; i++) {
        gap = worst_of(gap, vec_norm(vec_sub(own.x[i], expected.x[i])));
        gap = worst_of(gap, setup->step * vec_norm(vec_sub(own.v[i], expected.v[i])));
        if (memcmp(&own.image[i], &expected.image[i], sizeof(Image)) != 0)
            gap = (double)INFINITY;
    }
    return gap;
}

typedef struct {
    const char *box;
    bool is_solid, is_sheared, has_walls; // the walls are along y
} Shape;

static const Shape SHAPES[] = {
    {.box = "size: [6.3, 5.1], tilt: [2.2], origin: [-1.7, 0.4]"},
    {.box = "size: [6.3, 4.1], tilt: [-1.9], open: x"},
    {.box = "size: [6.3, 5.1], shear: 1.7, origin: [3, -2]", .is_sheared = true},
    {.box = "size: [11, 4.1], tilt: [-15], periodic: x", .has_walls = true},
    {.box = "size: [4.9, 4.3, 3.9], tilt: [2.1, -1.3, 1.7]", .is_solid = true},
    {.box = "size: [14, 8.3, 3.1], tilt: [9.3, 8, -7.3], origin: [1, 2, 3]", .is_solid = true},
    {.box = "size: [4.9, 4.3, 3.9], tilt: [1, 2, -1.5], open: y", .is_solid = true},
    {.box = "size: [4.1, 3.3, 3.7], shear: -2.3", .is_solid = true, .is_sheared = true},
    {.box = "size: [4.1, 3.3, 3.7], shear: 0.9, periodic: xy", .is_solid = true, .is_sheared = true},
    {.box = "size: [4.9, 3.3, 3.9], tilt: [0, 2, 0], periodic: xz", .is_solid = true, .has_walls = true},
};

enum { OBSTACLES = 1, MOVING_WALLS = 2, NO_SHEAR = 4, NO_WALLS = 8, TIED = 16 };

typedef struct {
    const char *model, *parameters;
    unsigned features;
} Setting;

static const Setting SETTINGS[] = {
    {"pbd", "sweep: jacobi, sweeps: 2, attraction: 0.3", OBSTACLES | MOVING_WALLS},
    {"pbd", "sweep: shuffled", OBSTACLES | MOVING_WALLS},
    {"pbf", "support: 1.2, volume: 1, compliance: 0.05, viscosity: 1, vorticity: 0.5, walls: mirror",
     OBSTACLES},
    {"boids", "range: 1.2, rules: cucker-smale", 0},
    {"boids", "range: 1.2", NO_SHEAR},
    {"bounce", "response: push-out", OBSTACLES | NO_SHEAR},
    {"xpbd", "friction: 0.4, iterations: 2", OBSTACLES | MOVING_WALLS | TIED},
    {"xpbd", "integrator: bdf2", NO_WALLS | TIED},
    {"pbd",
     "sweep: jacobi, adhesion: 1, adhesion_range: 0.2, links: [{from: 0, to: 1, length: 1.1}, {from: 2, to: "
     "3, length: 1, stiffness: 2}], pair_force: (ri - r)*(1.2 - r)/mj, pair_range: 1.2, growth: radius*(1 + "
     "sin(9*t)/9), diffusion: 0.05",
     OBSTACLES},
};

static bool suits(const Setting *setting, const Shape *shape)
{
    return !(setting->features & NO_SHEAR && shape->is_sheared) &&
           !(setting->features & NO_WALLS && strstr(shape->box, "periodic"));
}

// A sphere lies across the seams, at the origin.
static Study random_case(const Setting *setting, const Shape *shape, uint64_t seed)
{
    const char *z = shape->is_solid ? ", 0.2" : "";
    char sphere[128] = "", walls[256] = "";
    if (setting->features & OBSTACLES)
        FORMAT(sphere, ", spheres: [{center: [0.1, -0.2%s], radius: 0.7}]", z);
    if (setting->features & MOVING_WALLS && shape->has_walls)
        FORMAT(walls,
               ", moving_walls: [{wall: lower-y, displacement: [sin(9*t), 0.3*sin(5*t)%s]}, "
               "{wall: upper-y, displacement: [t, 0.4*cos(7*t)%s]}]",
               z, z);
    Study study =
        study_of("model: %s\nbox: {%s}\nparameters: {%s%s%s}\ntime: {start: 3.25, end: 3.375, step: 1/32}\n"
                 "particles: {scene: traffic, count: %d, speed: 3, drive: 3, %sspread: 0.3, seed: %d}",
                 setting->model, shape->box, setting->parameters, sphere, walls, shape->is_solid ? 70 : 30,
                 setting->features & NO_WALLS ? "" : "radius: 0.45, ", (int)seed);
    Case *setup = &study.experiment.setup;
    if (setting->features & TIED)
        tie_at_random(setup, setup->particles.count / 2, seed);
    return study;
}

static void assert_follows_the_reference_and_free(Study study, double limit)
{
    const Case *setup = &study.experiment.setup;
    const double gap = gap_to_reference(the_device(), setup);
    if (!(gap <= limit))
        fail_msg("%s is %g from the reference, in a box with Lx = %g", setup->model->name, gap,
                 box_side(&setup->box, 0));
    assert_same_bits_and_free(run_of(the_device(), setup, 3), run_together_of(the_device(), setup, 3));
    study_free(&study);
}

TEST(every_model_follows_the_reference_on_every_boundary_staged_and_resident)
{
    for (size_t m = 0; m < COUNT_OF(SETTINGS); m++)
        for (size_t k = 0; k < COUNT_OF(SHAPES); k++)
            if (suits(&SETTINGS[m], &SHAPES[k]))
                assert_follows_the_reference_and_free(random_case(&SETTINGS[m], &SHAPES[k], 1 + m + k), 1e-4);
}

// The boid crosses the seam in the last step. Its own motion is exact in float.
TEST(the_offset_keeps_its_digits_when_a_run_reaches_a_strain_of_millions)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        Study study =
            study_of("model: boids\nbox: {size: [3.3, 4], shear: %.3f}\nparameters: {rules: cucker-smale}\n"
                     "particles: {list: [{x: 1, y: 2, vy: 2^-10}]}\ntime: {start: 700, end: 2748, step: 1}",
                     sign * 1234.567);
        const Case *setup = &study.experiment.setup;
        assert_same_bits_and_free(run_of(the_device(), setup, 0), run_together_of(the_device(), setup, 0));
        Trajectory own = run_together_of(the_device(), setup, 0);
        const double x = 1 - sign * 1234.567 * 4 * 2748;
        assert_near(last_frame(&own)->x[0].e[0], x - 3.3 * floor(x / 3.3), 5e-7);
        trajectory_free(&own);
        study_free(&study);
    }
}

// Far apart at first, the two pairs meet after many steps. The first rests, and meets by the sliding of the
// images alone. The second follows the flow.
TEST(kept_lists_go_stale_as_the_images_slide)
{
    static const char *const PAIRS[] = {"{x: 5, y: 0.25, fx: 1.875}, {x: 7.5, y: 7.75, fx: -1.875}",
                                        "{x: 5, y: 3.625}, {x: 3.5, y: 4.375}"};
    for (size_t k = 0; k < COUNT_OF(PAIRS); k++)
        assert_follows_the_reference_and_free(
            study_of("model: pbd\nbox: {size: [16, 8], shear: 0.5}\nparameters: {sweep: jacobi}\n"
                     "particles: {list: [%s]}\ntime: {end: 4, step: 2^-5}",
                     PAIRS[k]),
            1e-4);
}

// The large disc has too many partners for its list, so it searches a table that is several steps old.
TEST(a_crowded_particle_searches_the_images_as_they_were_at_the_sort)
{
    Text list = {0};
    for (int k = 0; k < 40; k++)
        text_printf(&list, ", {x: %g, y: %g, radius: 0.02}", 8 + 1.019 * cos(0.157 * k + 0.05),
                    1.019 * sin(0.157 * k + 0.05) + 0.1);
    assert_follows_the_reference_and_free(
        study_of("model: pbd\nbox: {size: [16, 64], shear: 0.5}\nparameters: {sweep: jacobi}\n"
                 "particles: {list: [{x: 8, y: 0.1, radius: 1, mass: 100}%s]}\ntime: {end: 2^-3, step: 2^-7}",
                 text_string(&list)),
        2e-4);
    text_free(&list);
}

// The attraction reads the wrapped position, which would be a whole side off at the upper face.
TEST(a_particle_on_a_slanted_face_is_attracted_from_the_lower_one)
{
    for (int sign = -1; sign <= 1; sign += 2)
        assert_follows_the_reference_and_free(
            study_of(
                "model: pbd\nbox: {size: [8, 6], tilt: [%d]}\nparameters: {attraction: 1, center: [4, 3]}\n"
                "particles: {list: [{x: %g, y: 1.5}, {x: %d, y: 3}, {x: %g, y: 4.5}]}\ntime: {end: 2^-4, "
                "step: 2^-4}",
                2 * sign, 0.5 * sign, sign, 1.5 * sign),
            1e-5);
}

#define PISTON                                                                                          \
    "model: xpbd\nbox: {size: [8, 4], periodic: y}\nparticles: {list: [{x: 0.5, y: 1, radius: 0.5}]}\n" \
    "parameters: {friction: 0.5, gravity: [-9, 0], moving_walls: [{wall: lower-x, displacement: [%s, "  \
    "t^2]}]}\ntime: {end: 1, step: 1/300}"

TEST(a_wall_keeps_its_path_through_many_launches_at_several_step_sizes)
{
    Study study = study_of(PISTON, "0.3*t^2");
    const Case *setup = &study.experiment.setup;
    Trajectory together[3] = {0};
    Run runs[COUNT_OF(together)];
    for (size_t k = 0; k < COUNT_OF(runs); k++)
        runs[k] = (Run){case_with_step(setup, setup->step / (double)(k + 1)), 50,
                        trajectory_sink(&together[k]), NULL};
    Error error;
    assert_ok(solver_run_all(the_device(), runs, COUNT_OF(runs), &error), &error);
    for (size_t k = 0; k < COUNT_OF(runs); k++)
        assert_same_bits_and_free(together[k], run_of(the_device(), &runs[k].setup, 50));
    assert_follows_the_reference_and_free(study, 1e-4);
}

TEST(a_displacement_that_is_not_finite_is_a_blow_up)
{
    Study study = study_of(PISTON, "sqrt(0.501 - t) - 1");
    Trajectory frames = {0};
    const Run run = {study.experiment.setup, 0, trajectory_sink(&frames), NULL};
    Error error;
    assert_status(the_device()->run(the_device(), &run, &error), STATUS_BLEW_UP, &error);
    assert_contains(error.message, "step 151");
    trajectory_free(&frames);
    study_free(&study);
}

static Box random_box(Random *random, int dimension, bool is_sheared)
{
    Box box = box_upright(dimension, random_in_cube(random, dimension),
                          vec(7.3, 5.9, dimension == 3 ? 4.7 : 0), "all");
    if (is_sheared) {
        box.shear = random_between(random, -2, 2);
        box.time = random_between(random, -1e7, 1e7);
        return box;
    }
    const Vec tilt = vec_scale(exp2(random_between(random, 0, 4)), random_in_cube(random, 3));
    box_set_tilt(&box, dimension == 3 ? tilt : vec(tilt.e[0], 0, 0));
    const int open = (int)random_between(random, 0, 6);
    if (open < dimension) {
        box.periodic[open] = false;
        box.open[open] = true;
    }
    return box;
}

// Against all pairs, at up to the longest range that the box admits.
TEST(the_search_finds_every_pair_once_in_random_tilted_and_sheared_boxes)
{
    enum { COUNT = 150 };
    size_t total = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed, 0};
        const Box box = random_box(&random, 2 + (int)(seed % 2), seed % 3 == 0);
        const double cutoff = box_longest_range(&box) * fmin(random_between(&random, 0.2, 1.3), 1);
        Particles particles = {0};
        Error error;
        assert_ok(particles_resize(&particles, COUNT, &error), &error);
        for (size_t i = 0; i < COUNT; i++)
            particles.x[i] = box_wrap(&box, box_point(&box, random_in_cube(&random, box.dimension)), NULL);
        PairList pairs;
        assert_ok(the_device()->neighbors(the_device(), &(Search){&box, &particles, cutoff}, &pairs, &error),
                  &error);
        for (size_t i = 0; i < COUNT; i++) {
            size_t next = pairs.first[i];
            for (size_t j = 0; j < COUNT; j++) {
                const double distance = box_distance(&box, particles.x[i], particles.x[j]);
                const bool is_listed = next < pairs.first[i + 1] && pairs.neighbors[next].j == j;
                if (is_listed)
                    assert_near(pairs.neighbors[next++].distance, distance, 1e-5);
                if (fabs(distance - cutoff) > 1e-5)
                    assert_int_equal(is_listed, j != i && distance < cutoff);
            }
            assert_int_equal(next, pairs.first[i + 1]);
        }
        total += pairs.first[COUNT];
        pairs_free(&pairs);
        particles_free(&particles);
    }
    assert_true(total > 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_follows_the_reference_on_every_boundary_staged_and_resident),
        cmocka_unit_test(the_offset_keeps_its_digits_when_a_run_reaches_a_strain_of_millions),
        cmocka_unit_test(kept_lists_go_stale_as_the_images_slide),
        cmocka_unit_test(a_crowded_particle_searches_the_images_as_they_were_at_the_sort),
        cmocka_unit_test(a_particle_on_a_slanted_face_is_attracted_from_the_lower_one),
        cmocka_unit_test(a_wall_keeps_its_path_through_many_launches_at_several_step_sizes),
        cmocka_unit_test(a_displacement_that_is_not_finite_is_a_blow_up),
        cmocka_unit_test(the_search_finds_every_pair_once_in_random_tilted_and_sheared_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
