// Which laws an xpbd case keeps, and the traits of its step.
#include "models/xpbd.h"

#include "models/obstacles.h"
#include "util/number.h"

#include <stdlib.h>

// Whether meeting the later boundary cannot move a particle into the earlier one.
static bool leaves_alone(const Boundaries *all, size_t earlier, size_t later, double diameter,
                         bool has_friction)
{
    const Boundary *a = &all->items[earlier], *b = &all->items[later];
    if (b->radius == 0) { // spheres come last, so both are planes
        const double cosine = vec_dot(a->normal, b->normal), rounding = 4 * ROUNDOFF_DOUBLE;
        const bool are_parallel = vec_norm(vec_cross(a->normal, b->normal)) <= rounding;
        if (are_parallel)
            return cosine > 0 || boundary_gap(all, earlier, b->point).distance >= diameter;
        // Friction takes back some of the step, which at a right angle leads to no place beyond the start.
        return has_friction ? fabs(cosine) <= rounding : cosine >= -rounding;
    }
    // The push leaves a particle on the sphere, and friction then moves it on by up to a step's travel.
    return !has_friction &&
           boundary_gap(all, earlier, b->point).distance >= fabs(b->radius) + (b->radius > 0 ? diameter : 0);
}

static bool starts_within_a_boundary(const Case *setup, const Boundaries *all)
{
    const Particles *p = &setup->particles;
    size_t nearest;
    for (size_t i = 0; i < p->count; i++)
        if (!p->fixed[i] && p->radius[i] - boundaries_clearance(all, p->x[i], &nearest) >
                                4 * ROUNDOFF_DOUBLE * (all->extent + vec_largest(p->x[i])))
            return true;
    return false;
}

// A particle meets each boundary once in an iteration, so only the last one is sure to hold.
static const char *why_not_contained(const Case *setup, const Boundaries *all, bool has_friction)
{
    const double diameter = case_largest_diameter(setup);
    for (size_t k = 0; k < all->count; k++) {
        const double radius = all->items[k].radius;
        if (radius < 0 && has_friction)
            return "friction acts along the tangent, which leads out of a hollow sphere";
        if (radius < 0 ? -2 * radius < diameter
                       : radius > 0 && radius + diameter / 2 > box_longest_range(&all->box))
            return "a sphere leaves no room for the largest particle";
        if (radius > 0 && has_friction && box_has_seam(&all->box))
            return "friction can move a particle from a sphere into its image";
        for (size_t earlier = 0; earlier < k; earlier++)
            if (!leaves_alone(all, earlier, k, diameter, has_friction))
                return "one boundary can push a particle into another";
    }
    return has_friction && all->count > 1 && starts_within_a_boundary(setup, all)
               ? "a particle starts within a boundary, and friction at another can hold it there"
               : NULL;
}

static int walled_axes(const Box *box)
{
    return box_has_walls(box, 0) + box_has_walls(box, 1) + box_has_walls(box, 2);
}

Laws xpbd_laws(const Case *setup)
{
    const XpbdParameters *p = setup->parameters;
    Laws laws = laws_declare(PARTICLE_LAWS | LAW(ANGULAR_MOMENTUM) | LAW(ENERGY));
    if (setup->constraints.count > 0)
        laws_revoke(&laws, LAW(LOCALITY), "constraints act at any distance");
    if (p->obstacles.plane_count + p->obstacles.sphere_count > 0)
        laws_revoke(&laws, LAW(LOCALITY), "obstacles make one place differ from another");
    if (p->integrator == XPBD_BDF2)
        laws_revoke(&laws, LAW(RESTART), "bdf2 also needs the frame before");
    if (p->friction > 0 && case_largest_diameter(setup) > 0)
        laws_revoke(&laws, LAW(ANGULAR_MOMENTUM), "friction would make the particles spin, and they cannot");
    if (p->friction > 0 && walled_axes(&setup->box) > 0)
        laws_revoke(&laws, LAW(DRIFT), "friction also acts along a wall");
    // Swapping the axes is a reflection in 2D, and a rotation in 3D.
    if (p->friction > 0 && walled_axes(&setup->box) > 1)
        laws_revoke(&laws, setup->box.dimension == 2 ? LAW(MIRROR) : LAW(ROTATION),
                    "in a corner, friction depends on the order of the walls");
    Boundaries all;
    boundaries_list(&all, &setup->box, &p->obstacles);
    const char *why = why_not_contained(setup, &all, p->friction > 0);
    if (why)
        laws_revoke(&laws, LAW(CONTAINMENT), why);
    laws_respect_obstacles(&p->obstacles, &laws);
    laws_respect_fixed(setup, &laws);
    return laws;
}

// A distance counts with its rest if that is longer than it is at the start.
static void measure_edges(const Case *setup, Traits *traits)
{
    double sum = 0, count = 0;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        for (int m = 1; m < c->size; m++) {
            const Vec *x = setup->particles.x;
            const double edge =
                fmax(box_distance(&setup->box, x[c->particle[m]], x[c->particle[constraint_anchor(c, m)]]),
                     c->kind == CONSTRAINT_DISTANCE ? c->rest : 0);
            traits->extent = fmax(traits->extent, edge);
            sum += edge;
            count++;
        }
    }
    traits->constraint_length = count > 0 ? sum / count : 0;
}

static size_t most_constraints_of_a_particle(const Case *setup)
{
    const Constraints *all = &setup->constraints;
    size_t *counts = all->count > 0 ? calloc(setup->particles.count, sizeof *counts) : NULL;
    size_t most = counts ? 0 : all->count;
    for (size_t k = 0; k < all->count && counts; k++)
        for (int m = 0; m < all->items[k].size; m++)
            most += ++counts[all->items[k].particle[m]] > most;
    free(counts);
    return most;
}

Traits xpbd_traits(const Case *setup)
{
    const XpbdParameters *p = setup->parameters;
    const double diameter = case_largest_diameter(setup);
    Boundaries all;
    boundaries_list(&all, &setup->box, &p->obstacles);
    Traits traits = {.range = diameter,
                     .diameter = diameter,
                     .extent = all.extent,
                     .corrections = (double)p->iterations * (double)most_constraints_of_a_particle(setup),
                     .hard_spheres = true,
                     .velocity_from_positions = true,
                     .two_step = p->integrator == XPBD_BDF2,
                     .rough_walls = p->friction > 0,
                     .pushes_out = true,
                     .is_elastic = true,
                     .order = xpbd_order(setup),
                     .usual_oracle = "ode",
                     .why_another_limit = xpbd_why_another_limit(setup),
                     .obstacles = &p->obstacles};
    measure_edges(setup, &traits);
    return traits;
}
