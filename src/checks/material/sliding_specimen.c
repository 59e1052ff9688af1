// Friction, from the tangential and the normal impulse of a contact that slides.
#include "checks/material/specimen.h"
#include "checks/trial.h"
#include "models/xpbd.h"

enum { STEPS = 8 };

// A smaller coefficient is measured against this one, and with a slip that suits it.
#define USUAL_FRICTION 0.25

// With more, a particle stays on a round surface only under a load so light that a float's rounding hides it.
#define MOST_ROUND_FRICTION_IN_FLOAT 1

// Of the contact of particle 0, which is with particle 1 if there is one.
static Vec normal_at(const Case *setup, const Vec *x)
{
    if (setup->particles.count == 2)
        return vec_unit(vec_sub(x[0], x[1]));
    Boundaries all;
    size_t nearest;
    boundaries_list(&all, &setup->box, &((const XpbdParameters *)setup->parameters)->obstacles);
    boundaries_clearance(&all, setup->particles.x[0], &nearest);
    return boundary_gap(&all, nearest, x[0]).normal;
}

static Material measure(const Case *setup, const Trajectory *run, double h)
{
    const Particles *p = &setup->particles;
    const Vec slip = p->count == 2 ? vec_sub(p->v[0], p->v[1]) : p->v[0];
    double push = 0, brake = 0;
    for (size_t k = 1; k + 1 < run->count; k++) {
        const Vec *x = run->frames[k].x, normal = normal_at(setup, x);
        Vec a = vec(0, 0, 0);
        for (size_t i = 0; i < p->count && !p->fixed[i]; i++)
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

// In 3D along no axis, since friction must be the same in every direction.
static Vec tangent_of(Vec normal, int dimension)
{
    const Vec across = dimension == 2            ? vec(0, 0, 1)
                       : fabs(normal.e[1]) > 0.9 ? vec(-0.6, 0, 0.8)
                                                 : vec(0.48, 0.64, 0.6);
    const Vec tangent = vec_cross(normal, across);
    return vec_unit(vec_norm(tangent) > 0.1 ? tangent : vec_cross(normal, vec(0, 1, 0)));
}

// Friction takes half of the slip within the run.
static void press_by_gravity(Case *setup, Vec x, Vec normal, double press, double friction)
{
    ((XpbdParameters *)setup->parameters)->gravity = vec_scale(-press, normal);
    setup->particles.x[0] = x;
    setup->particles.v[0] =
        vec_scale(2 * friction * press * case_duration(setup), tangent_of(normal, setup->box.dimension));
}

static void press_on_flat(Specimen *specimen, SpecimenKind kind, Vec normal, double length)
{
    Case *setup = &specimen->setup;
    Obstacles *obstacles = &((XpbdParameters *)setup->parameters)->obstacles;
    const double friction = specimen->scale.of[FRICTION], side = 4 * (1 + 2 * friction) * length;
    const Vec sides = vec(side, side, setup->box.dimension == 3 ? side : 0);
    if (kind == SPECIMEN_WALL)
        setup->box = box_upright(setup->box.dimension, vec_step(vec_scale(-0.5, sides), side / 2, normal),
                                 sides, "none");
    else
        obstacles->planes[obstacles->plane_count++] = (Plane){vec(0, 0, 0), normal};
    for (int axis = 0; axis < 3 && kind == SPECIMEN_WALL; axis++)
        if (normal.e[axis] != 0)
            FORMAT(specimen->place, " on the %s %c wall", normal.e[axis] > 0 ? "lower" : "upper",
                   "xyz"[axis]);
    press_by_gravity(setup, vec_scale(setup->particles.radius[0], normal), normal,
                     length / pow(case_duration(setup), 2), friction);
}

// A particle that circles at the distance `reach` then turns by an eighth of a radian at most, and slowly
// enough to stay in contact.
static double press_for_turn(const Case *setup, double reach, double friction)
{
    return reach * fmin(1, friction) / (16 * pow(friction * case_duration(setup), 2));
}

// Around the origin. `reach` is negative within a hollow sphere.
static void press_on_round(Case *setup, double reach, double friction)
{
    press_by_gravity(setup, vec(0, reach, 0), vec(0, 1, 0), press_for_turn(setup, fabs(reach), friction),
                     friction);
}

// `size` is negative for a hollow one.
static void press_on_sphere(Case *setup, double size, double friction)
{
    Obstacles *obstacles = &((XpbdParameters *)setup->parameters)->obstacles;
    obstacles->spheres[obstacles->sphere_count++] = (Sphere){vec(0, 0, 0), fabs(size), size < 0};
    double *radius = setup->particles.radius;
    *radius = size < 0 ? fmin(*radius, -size / 2) : *radius;
    press_on_round(setup, size + *radius, friction);
}

static void press_on_fixed(Case *setup, double friction)
{
    Particles *p = &setup->particles;
    p->fixed[1] = true;
    p->radius[1] = p->radius[0];
    press_on_round(setup, 2 * p->radius[0], friction);
}

// Both move against the slip, so that friction from a particle's own velocity goes the wrong way.
static void press_together(Case *setup, double friction)
{
    Particles *p = &setup->particles;
    const double radius = p->radius[1] = p->radius[0], press = press_for_turn(setup, 2 * radius, friction);
    const double slip = 2 * friction * press * case_duration(setup);
    p->mass[1] = 3 * p->mass[0];
    for (size_t i = 0; i < 2; i++) {
        p->x[i] = vec(0, i == 0 ? radius : -radius, 0);
        p->v[i] = vec_scale(i == 0 ? -slip : -2 * slip, tangent_of(vec(0, 1, 0), setup->box.dimension));
        p->force[i] = vec(0, (i == 0 ? -0.75 : 0.25) * press, 0);
    }
}

// NULL if there are too few of that kind.
static const Boundary *find_boundary(const Boundaries *all, SpecimenKind kind, size_t which)
{
    Boundaries walls;
    boundaries_list(&walls, &all->box, NULL);
    for (size_t k = 0; k < all->count; k++) {
        const double radius = all->items[k].radius;
        const SpecimenKind is = k < walls.count ? SPECIMEN_WALL
                                : radius == 0   ? SPECIMEN_PLANE
                                : radius > 0    ? SPECIMEN_SPHERE
                                                : SPECIMEN_HOLLOW;
        if (is == kind && which-- == 0)
            return &all->items[k];
    }
    return NULL;
}

static bool has_pair(const Trial *trial, SpecimenKind kind)
{
    const Particles *p = &trial->setup->particles;
    size_t fixed = 0;
    for (size_t i = 0; i < p->count; i++)
        fixed += p->fixed[i];
    return trial->traits.diameter > 0 &&
           (kind == SPECIMEN_PAIR ? p->count - fixed >= 2 : fixed > 0 && fixed < p->count);
}

Status sliding_specimen(Specimen *specimen, const Trial *trial, SpecimenKind kind, size_t which, Error *error)
{
    *specimen = (Specimen){0};
    const Case *source = trial->setup;
    Boundaries all;
    boundaries_list(&all, &source->box, trial->traits.obstacles);
    const Boundary *boundary = find_boundary(&all, kind, which);
    if (!boundary && !(kind >= SPECIMEN_PAIR && has_pair(trial, kind)))
        return STATUS_OK;
    TRY(specimen_start(specimen, source, boundary ? 1 : 2, error));
    Case *setup = &specimen->setup;
    const bool is_capped = (!boundary || boundary->radius != 0) && trial->solver->roundoff >= ROUNDOFF_SINGLE;
    const double diameter = trial->traits.diameter,
                 friction = fmin(((const XpbdParameters *)source->parameters)->friction,
                                 is_capped ? MOST_ROUND_FRICTION_IN_FLOAT : (double)INFINITY);
    setup->step = source->step;
    setup->steps = STEPS;
    setup->particles.mass[0] = source->particles.mass[0];
    setup->particles.radius[0] = diameter / 2;
    ((XpbdParameters *)setup->parameters)->friction = specimen->asked.of[FRICTION] = friction;
    const double usual = specimen->scale.of[FRICTION] = fmax(friction, USUAL_FRICTION);
    if (!boundary)
        (kind == SPECIMEN_PAIR ? press_together : press_on_fixed)(setup, usual);
    else if (boundary->radius != 0)
        press_on_sphere(setup, boundary->radius, usual);
    else
        press_on_flat(specimen, kind, boundary->normal,
                      diameter > 0     ? diameter
                      : all.extent > 0 ? all.extent / 16
                                       : 1);
    specimen->measure = measure;
    return STATUS_OK;
}
