// The reference's steps in sheared and tilted boxes, at obstacles and at moving walls. The figures follow by
// hand from docs/reference/models/boundaries.md.
#include "core/random.h"
#include "support/cases.h"
#include "support/solvers.h"

// The image above moves at U = 2.
#define SHEARED(model, start, end)                                                                      \
    "model: " model "\nbox: {size: [8, 8], shear: 0.25}\ntime: {start: " start ", end: " end ", step: " \
    "0.5}\n"

static void assert_vec(Vec a, Vec b, double tolerance)
{
    for (int axis = 0; axis < 3; axis++)
        assert_near(a.e[axis], b.e[axis], tolerance);
}

static void assert_ends(const char *setup, size_t i, Vec x, Vec v)
{
    Study study = study_of("%s", setup);
    Trajectory run = run_of(the_reference(), &study.experiment.setup, 0);
    assert_vec(last_frame(&run)->x[i], x, 1e-12);
    assert_vec(last_frame(&run)->v[i], v, 1e-12);
    trajectory_free(&run);
    study_free(&study);
}

// At t = 1.5 the offset is 3, so (5.5, 8.5) becomes (2.5, 0.5).
TEST(a_crossing_takes_the_offset_of_the_steps_end_and_the_speed_of_the_image)
{
#define RISING "particles: {list: [{x: 5, y: 7.5, vx: 1, vy: 2}]}\n"
    assert_ends(SHEARED("xpbd", "1", "1.5") RISING, 0, vec(2.5, 0.5, 0), vec(-1, 2, 0));
    assert_ends(SHEARED("xpbd", "4000001", "4000001.5") RISING, 0, vec(2.5, 0.5, 0), vec(-1, 2, 0));
    assert_ends(SHEARED("boids", "1", "1.5") RISING "parameters: {rules: cucker-smale, range: 1}", 0,
                vec(2.5, 0.5, 0), vec(-1, 2, 0));
    assert_ends(SHEARED("pbf", "1", "1.5") RISING "parameters: {support: 1, volume: 0.1, compliance: 1}", 0,
                vec(2.5, 0.5, 0), vec(-1, 2, 0));
    // Down through three seams, to (5 + 9, -23.5 + 24).
    assert_ends(SHEARED("xpbd", "1", "1.5") "particles: {list: [{x: 5, y: 0.5, vy: -48}]}", 0, vec(6, 0.5, 0),
                vec(6, -48, 0));
    // The flow at y = 7.5 is 0.875.
    assert_ends(
        SHEARED("pbd", "1", "1.5") "particles: {list: [{x: 5, y: 7.5, fy: 2}]}\nparameters: {radius: 0.5}", 0,
        vec(2.4375, 0.5, 0), vec(-1.125, 2, 0));
}

// At the step's start, the second has an image at (4, 8.25) that moves at 2. Their weight is (1 - 1/4)^2.
TEST(boids_steer_by_the_images_of_the_steps_start)
{
    const double v = 0.5 * 0.5625 * 2;
    assert_ends(SHEARED("boids", "1", "1.5") "particles: {list: [{x: 4, y: 7.75}, {x: 2, y: 0.25}]}\n"
                                             "parameters: {rules: cucker-smale, range: 1, coupling: 1}",
                0, vec(4 + 0.5 * v, 7.75, 0), vec(v, 0, 0));
}

// At the step's end, the second has an image at (4, 8.3) that has moved by 1. They overlap by 0.4, so
// friction takes 0.5 * 0.4 of the slip.
TEST(friction_acts_across_the_sliding_seam)
{
#define GRAINS                                              \
    SHEARED("xpbd", "1", "1.5")                             \
    "particles: {list: [{x: 4, y: 7.7}, {x: 1, y: 0.3}]}\n" \
    "parameters: {radius: 0.5, friction: 0.5, iterations: 1}"
    assert_ends(GRAINS, 0, vec(4.1, 7.5, 0), vec(0.2, -0.4, 0));
    assert_ends(GRAINS, 1, vec(0.9, 0.5, 0), vec(-0.2, 0.4, 0));
}

// The edge is (0.6, 0.8) long and at rest length, and stretches at 0.6 U. With a = 1 and gamma = 1, delta is
// -0.6/5.
TEST(damping_acts_across_the_sliding_seam)
{
    assert_ends(SHEARED("xpbd", "1", "1.5") "particles: {list: [{x: 4, y: 7.6}, {x: 1.6, y: 0.4}]}\n"
                                            "parameters: {iterations: 1, constraints: [{kind: distance, ids: "
                                            "[0, 1], rest: 1, compliance: 0.25, damping: 2}]}",
                0, vec(4.072, 7.696, 0), vec(0.144, 0.192, 0));
}

// The floor rises to 0.1 and moves 0.25 along x. The grain sinks 0.1 into it.
TEST(a_moving_wall_pushes_and_drags)
{
#define ON_FLOOR(model, more)                                                           \
    "model: " model "\nbox: {size: [8, 8], periodic: x}\ntime: {end: 0.5, step: 0.5}\n" \
    "particles: {list: [{x: 4, y: 0.5}]}\nparameters: {radius: 0.5, " more              \
    "moving_walls: [{wall: lower-y, displacement: [0.5*t, 0.2*t]}]}"
    assert_ends(ON_FLOOR("pbd", ""), 0, vec(4, 0.6, 0), vec(0, 0.2, 0));
    assert_ends(ON_FLOOR("xpbd", "iterations: 1, friction: 0.5, "), 0, vec(4.05, 0.6, 0), vec(0.1, 0.2, 0));
    assert_ends(ON_FLOOR("xpbd", "iterations: 1, friction: 5, "), 0, vec(4.25, 0.6, 0), vec(0.5, 0.2, 0));
}

// At t = 1.5 the sphere has an image at (4, 8.5), which has moved by 1.
TEST(the_image_of_a_sphere_slides)
{
#define UNDER_SPHERE(model, more) \
    SHEARED(model, "1", "1.5")    \
    "particles: {list: [{x: 4, y: 7.2, fx: " more "spheres: [{center: [1, 0.5], radius: 1}]}"
    assert_ends(UNDER_SPHERE("xpbd", "0}]}\nparameters: {radius: 0.5, iterations: 1, friction: 0.5, "), 0,
                vec(4.1, 7, 0), vec(0.2, -0.4, 0));
    assert_ends(UNDER_SPHERE("pbd", "-0.8}]}\nparameters: {radius: 0.5, "), 0, vec(4, 7, 0), vec(0, -0.4, 0));
}

TEST(a_fluid_meets_a_sphere_across_a_tilted_seam)
{
    assert_ends(
        "model: pbf\nbox: {size: [8, 8], tilt: [11]}\ntime: {end: 0.5, step: 0.5}\n"
        "particles: {list: [{x: 13, y: 7, vy: 1.5}]}\n"
        "parameters: {support: 1, volume: 0.1, compliance: 1, spheres: [{center: [2, 0.5], radius: 1}]}",
        0, vec(13, 7.5, 0), vec(0, 1, 0));
}

#define RUN "time: {start: 0.375, end: 0.75, step: 2^-5}\n"
#define GRAINS_OF(scene) \
    "particles: {scene: scatter, count: 24, seed: %d, spacing: 1, speed: 3, drive: 3" scene "}\n"
#define TIES                                                                                      \
    "constraints: [{kind: distance, ids: [0, 1], rest: 1, compliance: 0.01, damping: 3}, "        \
    "{kind: bend, ids: [2, 3, 4], compliance: 0.01, damping: 3}, {kind: volume, ids: [5, 6, 7], " \
    "compliance: 0.01, damping: 3}]"

static const char *const SYSTEMS[] = {
    "model: pbd\nparameters: {radius: 0.5, adhesion: 0.5, sweeps: 2}\n",
    "model: pbd\nparameters: {radius: 0.5, sweep: jacobi}\n",
    "model: pbf\nparameters: {support: 1.5, volume: 1, viscosity: 2, vorticity: 1, compliance: 0.01}\n",
    "model: boids\nparameters: {rules: cucker-smale, range: 1.5, coupling: 2}\n",
    "model: xpbd\nparameters: {radius: 0.5, friction: 0.5, " TIES "}\n",
    "model: xpbd\nparameters: {integrator: bdf2, " TIES "}\n",
};

static Study system_in(size_t k, const char *box, int seed)
{
    return study_of("%sbox: %s\n" RUN GRAINS_OF(""), SYSTEMS[k], box, seed);
}

// The second run is the first, `shift` further at the start and faster by `boost`.
static void assert_same_motion(const Case *setup, const Trajectory *first, const Trajectory *second,
                               Vec shift, Vec boost)
{
    const Frame *a = last_frame(first), *b = last_frame(second);
    const Box box = box_at(&setup->box, a->time);
    for (size_t i = 0; i < a->count; i++) {
        const Vec x = vec_step(vec_add(a->x[i], shift), a->time - setup->start, boost);
        assert_near(box_distance(&box, x, b->x[i]), 0, 1e-9);
        assert_near(vec_norm(box_relative_velocity(&box, x, b->x[i], vec_add(a->v[i], boost), b->v[i])), 0,
                    1e-8);
    }
}

TEST(a_sheared_run_is_the_same_after_a_shift_along_y)
{
    Random random = {.seed = 1};
    for (int draw = 0; draw < 48; draw++) {
        Study study = system_in((size_t)draw % COUNT_OF(SYSTEMS),
                                "{size: [5.5, 5.25], origin: [-1, 2], shear: -0.6}", draw);
        Case *setup = &study.experiment.setup;
        Trajectory plain = run_of(the_reference(), setup, 0);
        const Vec shift = vec(0, random_between(&random, -8, 8), 0), boost = vec(-0.6 * shift.e[1], 0, 0);
        Particles *p = &setup->particles;
        for (size_t i = 0; i < p->count; i++) {
            p->x[i] = vec_add(p->x[i], shift);
            p->v[i] = vec_add(p->v[i], boost);
            box_wrap_particle(&setup->box, &p->x[i], &p->v[i], NULL);
        }
        Trajectory shifted = run_of(the_reference(), setup, 0);
        assert_same_motion(setup, &plain, &shifted, shift, boost);
        trajectory_free(&plain);
        trajectory_free(&shifted);
        study_free(&study);
    }
}

TEST(other_edges_of_the_same_lattice_give_the_same_motion)
{
    for (int draw = 0; draw < 12; draw++) {
        Study study = system_in((size_t)draw % COUNT_OF(SYSTEMS), "{size: [5.5, 11.25], tilt: [1.3]}", draw);
        Case *setup = &study.experiment.setup;
        Trajectory plain = run_of(the_reference(), setup, 0);
        box_set_tilt(&setup->box, vec(1.3 + (draw % 4 < 2 ? 11 : -11), 0, 0));
        for (size_t i = 0; i < setup->particles.count; i++)
            setup->particles.x[i] = box_wrap(&setup->box, setup->particles.x[i], NULL);
        Trajectory other = run_of(the_reference(), setup, 0);
        assert_same_motion(setup, &plain, &other, vec(0, 0, 0), vec(0, 0, 0));
        trajectory_free(&plain);
        trajectory_free(&other);
        study_free(&study);
    }
}

// At the higher speed, a particle crosses the seam several times in a step.
TEST(bdf2_goes_on_from_a_frame_and_its_past_as_if_it_had_not_stopped)
{
    static const char *const BOXES[] = {"{size: [5.5, 5.25], shear: 0.6}", "{size: [5.5, 5.25], tilt: [7]}"};
    for (int draw = 0; draw < 8; draw++) {
        Study study = study_of("%sbox: %s\n" RUN GRAINS_OF(", drift: [0, %d]"),
                               SYSTEMS[COUNT_OF(SYSTEMS) - 1], BOXES[draw % 2], draw, draw < 4 ? 10 : -400);
        const Case *setup = &study.experiment.setup;
        Trajectory whole = run_of(the_reference(), setup, 1);
        for (long step = 1; step < setup->steps; step++) {
            Case rest = case_from_frame(setup, &whole.frames[step], setup->steps - step);
            rest.past = (Past){whole.frames[step - 1].x, whole.frames[step - 1].v};
            Trajectory resumed = run_of(the_reference(), &rest, 0);
            assert_same_motion(setup, &whole, &resumed, vec(0, 0, 0), vec(0, 0, 0));
            trajectory_free(&resumed);
        }
        trajectory_free(&whole);
        study_free(&study);
    }
}

// Some start on the seam, so that the errors would take them across.
TEST(injected_rounding_stays_small_on_the_sliding_seam)
{
    static const InjectedRounding ROUNDINGS[] = {{.relative = 1e-12}, {.drift = 1e-12, .seed = 3}};
    for (size_t k = 0; k < 2 * COUNT_OF(SYSTEMS); k++) {
        Study study = system_in(k / 2, "{size: [5.5, 5.25], shear: 0.6}", 1);
        Case *setup = &study.experiment.setup;
        Particles *p = &setup->particles;
        for (size_t i = 0; i < p->count; i++) {
            p->x[i].e[1] = i < 4 ? 0 : p->x[i].e[1];
            p->v[i].e[1] = p->force[i].e[1] = 0;
        }
        Trajectory plain = run_of(the_reference(), setup, 0), rounded = {0};
        Error error;
        assert_ok(solver_run_with_rounding(the_reference(),
                                           &(Run){*setup, 0, trajectory_sink(&rounded), NULL}, 1,
                                           &ROUNDINGS[k % 2], &error),
                  &error);
        const Frame *a = last_frame(&plain), *b = last_frame(&rounded);
        const Box box = box_at(&setup->box, a->time);
        for (size_t i = 0; i < p->count; i++)
            assert_near(box_distance(&box, a->x[i], b->x[i]) +
                            vec_norm(box_relative_velocity(&box, a->x[i], b->x[i], a->v[i], b->v[i])),
                        0, 1e-5);
        trajectory_free(&plain);
        trajectory_free(&rounded);
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_takes_the_offset_of_the_steps_end_and_the_speed_of_the_image),
        cmocka_unit_test(boids_steer_by_the_images_of_the_steps_start),
        cmocka_unit_test(friction_acts_across_the_sliding_seam),
        cmocka_unit_test(damping_acts_across_the_sliding_seam),
        cmocka_unit_test(a_moving_wall_pushes_and_drags),
        cmocka_unit_test(the_image_of_a_sphere_slides),
        cmocka_unit_test(a_fluid_meets_a_sphere_across_a_tilted_seam),
        cmocka_unit_test(a_sheared_run_is_the_same_after_a_shift_along_y),
        cmocka_unit_test(other_edges_of_the_same_lattice_give_the_same_motion),
        cmocka_unit_test(bdf2_goes_on_from_a_frame_and_its_past_as_if_it_had_not_stopped),
        cmocka_unit_test(injected_rounding_stays_small_on_the_sliding_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
