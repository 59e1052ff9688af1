// Which laws an xpbd case keeps, and the traits of its step.
#include "models/xpbd.h"

#include "models/obstacles.h"

#include <stdlib.h>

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
    if (p->integrator == XPBD_BDF2)
        laws_revoke(&laws, LAW(RESTART), "bdf2 also needs the frame before");
    if (p->friction > 0 && case_largest_diameter(setup) > 0)
        laws_revoke(&laws, LAW(ANGULAR_MOMENTUM), "friction would make the particles spin, and they cannot");
    // Where one wall moves, all can drift along.
    if (p->friction > 0 && walled_axes(&setup->box) > 0 && p->obstacles.moving_wall_count == 0)
        laws_revoke(&laws, LAW(DRIFT), "friction also acts along a wall");
    // Swapping the axes is a reflection in 2D, and a rotation in 3D.
    if (p->friction > 0 && walled_axes(&setup->box) > 1)
        laws_revoke(&laws, setup->box.dimension == 2 ? LAW(MIRROR) : LAW(ROTATION),
                    "in a corner, friction depends on the order of the walls");
    laws_respect_boundaries(&p->obstacles, &setup->box, &laws);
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
                     .has_frame_of_rest = p->friction > 0 && all.count > p->obstacles.sphere_count,
                     .meets_boundaries_in_turn = true,
                     .pushes_out = true,
                     .is_elastic = true,
                     .order = xpbd_order(setup),
                     .usual_oracle = "ode",
                     .why_another_limit = xpbd_why_another_limit(setup),
                     .obstacles = &p->obstacles};
    measure_edges(setup, &traits);
    return traits;
}
