// Friction, from the tangential and the normal impulse of a contact that slides.
#include "checks/material/specimen.h"
#include "checks/trial.h"
#include "models/xpbd.h"

enum { STEPS = 8 };

// A smaller coefficient is measured against this one, and with a slip that suits it.
#define USUAL_FRICTION 0.25

// Particle 0 starts above the floor, or above particle 1.
static Material measure(const Case *setup, const Trajectory *run, double h)
{
    const Particles *p = &setup->particles;
    const bool is_pair = p->count == 2;
    const Vec slip = is_pair ? vec_sub(p->v[0], p->v[1]) : p->v[0];
    double push = 0, brake = 0;
    for (size_t k = 1; k + 1 < run->count; k++) {
        const Vec *x = run->frames[k].x, normal = is_pair ? vec_unit(vec_sub(x[0], x[1])) : vec(0, 1, 0);
        Vec a = vec(0, 0, 0);
        for (size_t i = 0; i < p->count; i++)
            a = vec_step(a, i == 0 ? 1 : -1,
                         vec_sub(second_difference(run, k, i, h), setup->model->outer_force(setup, i, x[i])));
        push += vec_dot(a, normal);
        brake -= vec_dot(a, vec_unit(vec_step(slip, -vec_dot(slip, normal), normal)));
    }
    // A contact that bears hardly any of the load has no coefficient.
    const double load = vec_norm(setup->model->outer_force(setup, 0, p->x[0])) * (double)(run->count - 2);
    Material found = NO_MATERIAL;
    found.of[FRICTION] = push > load / 10 ? brake / push : (double)NAN;
    return found;
}

// Friction takes half of the slip within the run.
static void press_on_wall(Case *setup, bool has_walls, double radius, double length, double friction, Vec way)
{
    XpbdParameters *p = setup->parameters;
    const double T = case_duration(setup), side = 4 * (1 + 2 * friction) * length;
    const Vec sides = vec(side, side, setup->box.dimension == 3 ? side : 0);
    if (has_walls)
        setup->box = box_upright(setup->box.dimension, vec(-side / 2, 0, -sides.e[2] / 2), sides, "none");
    else
        p->obstacles.planes[p->obstacles.plane_count++] = (Plane){vec(0, 0, 0), vec(0, 1, 0)};
    p->gravity = vec(0, -length / (T * T), 0);
    setup->particles.radius[0] = radius;
    setup->particles.x[0] = vec(0, radius, 0);
    setup->particles.v[0] = vec_scale(2 * friction * length / T, way);
}

// The two turn about each other by an eighth of a radian at most, and slowly enough to stay pressed together.
// Both move against the slip, so that friction from a particle's own velocity goes the wrong way.
static void press_together(Case *setup, double radius, double friction, Vec way)
{
    Particles *p = &setup->particles;
    const double T = case_duration(setup), press = radius * fmin(1, friction) / (8 * pow(friction * T, 2));
    const double slip = 2 * friction * press * T;
    p->mass[1] = 3 * p->mass[0];
    for (size_t i = 0; i < 2; i++) {
        p->radius[i] = radius;
        p->x[i] = vec(0, i == 0 ? radius : -radius, 0);
        p->v[i] = vec_scale(i == 0 ? -slip : -2 * slip, way);
        p->force[i] = vec(0, (i == 0 ? -0.75 : 0.25) * press, 0);
    }
}

Status sliding_specimen(Specimen *specimen, const Trial *trial, SpecimenKind kind, Error *error)
{
    *specimen = (Specimen){0};
    const Case *source = trial->setup;
    Boundaries all, walls;
    boundaries_list(&all, &source->box, trial->traits.obstacles);
    boundaries_list(&walls, &source->box, NULL);
    const double radius = trial->traits.diameter / 2,
                 friction = ((const XpbdParameters *)source->parameters)->friction;
    if (kind == SPECIMEN_WALL ? all.count == 0 : radius == 0 || source->particles.count < 2)
        return STATUS_OK;
    TRY(specimen_start(specimen, source, kind == SPECIMEN_WALL ? 1 : 2, error));
    Case *setup = &specimen->setup;
    setup->step = source->step;
    setup->steps = STEPS;
    setup->particles.mass[0] = source->particles.mass[0];
    ((XpbdParameters *)setup->parameters)->friction = specimen->asked.of[FRICTION] = friction;
    const double usual = specimen->scale.of[FRICTION] = fmax(friction, USUAL_FRICTION);
    // Along no axis, since friction must be the same in every direction.
    const Vec way = source->box.dimension == 3 ? vec(0.8, 0, 0.6) : vec(1, 0, 0);
    const double length = radius > 0 ? 2 * radius : all.extent > 0 ? all.extent / 16 : 1;
    if (kind == SPECIMEN_WALL)
        press_on_wall(setup, walls.count > 0, radius, length, usual, way);
    else
        press_together(setup, radius, usual, way);
    specimen->measure = measure;
    return STATUS_OK;
}
