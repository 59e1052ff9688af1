// No length, time or mass is built in. A change of units by powers of two is exact, so the run must be the
// same.
#include "models/boids.h"
#include "models/bounce.h"
#include "models/models.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "models/xpbd.h"
#include "support/cases.h"
#include "support/solvers.h"
#include "support/ties.h"

typedef struct {
    double L, T, M;
} Scales;

static void convert_pbd(PbdParameters *p, Constraints *links, Scales u)
{
    p->force = vec_scale(u.L / u.T, p->force);
    p->center = vec_scale(u.L, p->center);
    p->attraction /= u.T;
    p->adhesion *= u.M * u.L / u.T;
    p->adhesion_range *= u.L;
    for (size_t k = 0; k < links->count; k++) {
        links->items[k].rest *= u.L;
        links->items[k].stiffness *= u.M / u.T;
    }
}

static void convert_pbf(PbfParameters *p, int dimension, Scales u)
{
    const bool textbook = p->form == FORM_TEXTBOOK;
    p->gravity = vec_scale(u.L / u.T / u.T, p->gravity);
    p->support *= u.L;
    p->volume *= pow(u.L, dimension);
    p->compliance *= u.T * u.T / u.L / u.L;
    p->epsilon /= u.L * u.L;
    p->viscosity /= textbook ? 1 : u.T;
    p->tensile *= u.L * u.L / (textbook ? 1 : u.T * u.T);
    p->vorticity *= u.L / u.T;
    p->max_speed *= u.L / u.T;
}

static void convert_boids(BoidsParameters *p, Scales u)
{
    double *lengths[] = {&p->range, &p->speed, &p->min_speed, &p->target_radius, &p->target_wander};
    double *rates[] = {&p->speed,      &p->min_speed, &p->alignment,     &p->cohesion,
                       &p->separation, &p->coupling,  &p->target_weight, &p->target_frequency};
    for (size_t k = 0; k < COUNT_OF(lengths); k++)
        *lengths[k] *= u.L;
    for (size_t k = 0; k < COUNT_OF(rates); k++)
        *rates[k] /= u.T;
    p->target = vec_scale(u.L, p->target);
}

static void convert_surroundings(Vec *gravity, Obstacles *all, Scales u)
{
    *gravity = vec_scale(u.L / u.T / u.T, *gravity);
    for (Plane *plane = all->planes; plane < all->planes + all->plane_count; plane++)
        plane->point = vec_scale(u.L, plane->point);
    for (Sphere *sphere = all->spheres; sphere < all->spheres + all->sphere_count; sphere++)
        *sphere = (Sphere){vec_scale(u.L, sphere->center), u.L * sphere->radius, sphere->hollow};
}

static void convert_bounce(BounceParameters *p, Scales u)
{
    convert_surroundings(&p->gravity, &p->obstacles, u);
}

static void convert_xpbd(XpbdParameters *p, Constraints *all, Scales u)
{
    convert_surroundings(&p->gravity, &p->obstacles, u);
    const double energy = u.M * u.L * u.L / u.T / u.T;
    for (Constraint *c = all->items; c < all->items + all->count; c++) {
        const double unit = c->kind == CONSTRAINT_BEND ? 1 : pow(u.L, c->size - 1);
        c->rest *= unit;
        c->compliance *= unit * unit / energy;
        c->damping *= energy * u.T / unit / unit;
    }
}

static void convert(Case *setup, Scales u)
{
    Particles *particles = &setup->particles;
    const double force = u.L / u.T / (setup->model == &pbd_model ? 1 : u.T);
    for (size_t i = 0; i < particles->count; i++) {
        particles->x[i] = vec_scale(u.L, particles->x[i]);
        particles->v[i] = vec_scale(u.L / u.T, particles->v[i]);
        particles->force[i] = vec_scale(force, particles->force[i]);
        particles->radius[i] *= u.L;
        particles->mass[i] *= u.M;
    }
    setup->box.origin = vec_scale(u.L, setup->box.origin);
    box_set_sides(&setup->box, vec_scale(u.L, box_sides(&setup->box)));
    setup->step *= u.T;
    setup->given_step *= u.T;
    setup->given_duration *= u.T;
    if (setup->model == &pbd_model)
        convert_pbd(setup->parameters, &setup->constraints, u);
    else if (setup->model == &pbf_model)
        convert_pbf(setup->parameters, setup->box.dimension, u);
    else if (setup->model == &boids_model)
        convert_boids(setup->parameters, u);
    else if (setup->model == &xpbd_model)
        convert_xpbd(setup->parameters, &setup->constraints, u);
    else
        convert_bounce(setup->parameters, u);
}

#define FLUID \
    "pbf\nparameters: {support: 1.6, volume: 0.6, gravity: [0.5, -4, 0], viscosity: 0.1, tensile: 0.01, "
#define OBSTACLES                                                                      \
    "\nparameters: {gravity: [0.5, -9, 0], spheres: [{center: [1, 1, 1], radius: 1}, " \
    "{center: [1, 2.5, 1], radius: 0.9}], planes: [{point: [0, 1.5, 0], normal: [0, 1, 0.4]}], "

static const char *const SETTINGS[] = {
    "pbd\nparameters: {attraction: 1, center: [1, 2, 1], sweeps: 2}",
    "pbd\nparameters: {sweep: jacobi, force: [0, -2, 0]}",
    "pbd\nparameters: {adhesion: 2, links: [{from: 2, to: 3, length: 1.2}, {from: 4, to: 5, length: 1, "
    "stiffness: 3}]}",
    FLUID "compliance: 0.01, vorticity: 0.5, max_speed: 2.5, walls: mirror}",
    FLUID "form: textbook, kernel: poly6-spiky, epsilon: 6}",
    "boids\nparameters: {range: 1.5, target: [1, 2, 1], target_radius: 2, target_wander: 1}",
    "boids\nparameters: {range: 1.5, rules: cucker-smale, response: exact}",
    "bounce" OBSTACLES "response: settle}",
    "bounce" OBSTACLES "response: exact, restitution: 0.1}",
    "xpbd" OBSTACLES "friction: 0.4, iterations: 2}"};

// The last is near atoms in SI units.
static const Scales UNITS[] = {{0x1p-20, 1, 1},           {0x1p20, 1, 1},
                               {1, 0x1p-20, 0x1p20},      {0x1p-20, 0x1p10, 0x1p-40},
                               {0x1p30, 0x1p20, 0x1p100}, {0x1p-32, 0x1p-40, 0x1p-86}};

static void assert_same_in_other_units(Solver *solver, const Case *setup, const Frame *expected, Scales u)
{
    Case converted;
    Error error;
    assert_ok(case_copy(&converted, setup, &error), &error);
    convert(&converted, u);
    Trajectory run = run_together_of(solver, &converted, 0);
    const Frame *last = last_frame(&run);
    for (size_t i = 0; i < last->count; i++) {
        assert_near(vec_norm(vec_sub(vec_scale(1 / u.L, last->x[i]), expected->x[i])), 0, 0);
        assert_near(vec_norm(vec_sub(vec_scale(u.T / u.L, last->v[i]), expected->v[i])), 0, 0);
    }
    trajectory_free(&run);
    case_free(&converted);
}

TEST(a_run_in_other_units_is_the_same_run)
{
    enum { SEEDS = 3 };
    for (size_t k = 0; k < SEEDS * COUNT_OF(SETTINGS); k++) {
        Study study =
            study_of("model: %s\nbox: {size: [4.3, 3.7, 3.4], origin: [-1, 0.5, 0], periodic: x}\n"
                     "particles: {scene: traffic, count: 24, seed: %zu, speed: 2, drive: 2, spread: 0.4, "
                     "radius: 0.6, fixed: 1}\ntime: {end: 1/2, step: 2^-5}",
                     SETTINGS[k / SEEDS], k);
        // A guard against dividing by 0 shows first in a pair that nearly coincides.
        Vec *x = study.experiment.setup.particles.x;
        x[7] = vec_add(x[6], vec(0, 0x1p-13, 0));
        if (study.experiment.setup.model == &xpbd_model)
            tie_at_random(&study.experiment.setup, 12, k);
        for (int b = 0; b < BACKEND_COUNT; b++) {
            Trajectory expected = run_together_of(backend(b), &study.experiment.setup, 0);
            for (size_t u = 0; u < COUNT_OF(UNITS); u++) {
                assert_same_in_other_units(backend(b), &study.experiment.setup, last_frame(&expected),
                                           UNITS[u]);
            }
            trajectory_free(&expected);
        }
        study_free(&study);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_run_in_other_units_is_the_same_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
