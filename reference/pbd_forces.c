#include "reference/pbd_forces.h"

#include "reference/injected_rounding.h"
#include "util/threads.h"

static double range_of(const PbdParameters *p, double diameter)
{
    return fmax(p->adhesion != 0 ? diameter + p->adhesion_range : 0,
                p->pair_force.count > 0 ? p->pair_range : 0);
}

// No force acts across a wider gap between two surfaces.
static double gap_of(const PbdParameters *p)
{
    return range_of(p, 0);
}

PbdForces pbd_forces_create(const Case *setup, Neighbors *neighbors, Pool *pool)
{
    const PbdParameters *p = setup->parameters;
    PbdForces forces = {
        setup,
        .springs = constraint_table(&setup->constraints, CONSTRAINT_SPRING, setup->particles.count, pool),
        .neighbors = neighbors};
    if (p->adhesion != 0 || p->pair_force.count > 0) {
        forces.range = range_of(p, case_largest_diameter(setup));
        forces.wrapped = POOL_NEW(pool, Vec, setup->particles.count);
        forces.radius = pool_copy(pool, setup->particles.radius, setup->particles.count, sizeof(double));
    }
    return forces;
}

// F_ij = -adhesion clamp(1 - gap / adhesion_range, 0, 1) r_ij / r
static Vec adhesion_on(const PbdForces *forces, const Box *box, size_t i)
{
    const Case *setup = forces->setup;
    const PbdParameters *p = setup->parameters;
    Vec sum = vec(0, 0, 0);
    FOR_EACH_NEIGHBOR (j, forces->neighbors->of[i]) {
        const Vec r_ij = box_separation(box, forces->wrapped[i], forces->wrapped[j]);
        const double gap = vec_norm(r_ij) - (forces->radius[i] + forces->radius[j]);
        sum = vec_step(sum, -p->adhesion * fmax(0, fmin(1, 1 - gap / p->adhesion_range)), vec_unit(r_ij));
    }
    return sum;
}

// F_ij = pair_force r_ij / r, for 0 < r < pair_range
static Vec pair_force_on(const PbdForces *forces, const Box *box, size_t i)
{
    const Case *setup = forces->setup;
    const PbdParameters *p = setup->parameters;
    const double range = rounded_range(&forces->rounding, setup, forces->wrapped, p->pair_range);
    Vec sum = vec(0, 0, 0);
    FOR_EACH_NEIGHBOR (j, forces->neighbors->of[i]) {
        const Vec r_ij = box_separation(box, forces->wrapped[i], forces->wrapped[j]);
        const double r = vec_norm(r_ij);
        if (r == 0 || r >= range)
            continue;
        const Bindings pair =
            pbd_pair_bindings(setup, i, j, r, forces->radius[i], forces->radius[j], box->time);
        const double push = formula_value(&p->pair_force, &pair);
        sum = vec_step(sum, rounded_pair_force(&forces->rounding, setup, &pair, push), vec_unit(r_ij));
    }
    return sum;
}

// F_ij = stiffness (length - r) r_ij / r
static Vec springs_on(const PbdForces *forces, const Box *box, const Vec *x, size_t i)
{
    const ConstraintTable *springs = &forces->springs;
    Vec sum = vec(0, 0, 0);
    FOR_EACH_CONSTRAINT_OF (k, springs, i) {
        const Constraint *spring = springs->entries[k];
        const Vec r_ij = box_separation(box, x[i], x[constraint_partner(spring, i)]);
        sum = vec_step(sum, spring->stiffness * (spring->rest - vec_norm(r_ij)), vec_unit(r_ij));
    }
    return sum;
}

// o_i + w_i sum F_ij
static Vec free_velocity(const PbdForces *forces, const Box *box, const Vec *x, size_t i)
{
    const double t = box->time;
    const Case *setup = forces->setup;
    if (setup->particles.fixed[i])
        return vec(0, 0, 0);
    const Vec x_i = box_wrap(box, x[i], NULL), o_i = pbd_outer_force(setup, i, x_i, t);
    const double w_i = 1 / setup->particles.mass[i];
    Vec u = rounded_outer_force(&forces->rounding, setup, i, x_i, t, o_i);
    const PbdParameters *p = setup->parameters;
    if (forces->wrapped && p->adhesion != 0)
        u = vec_step(u, w_i, adhesion_on(forces, box, i));
    if (forces->wrapped && p->pair_force.count > 0)
        u = vec_step(u, w_i, pair_force_on(forces, box, i));
    if (forces->springs.first)
        u = vec_step(u, w_i, springs_on(forces, box, x, i));
    return u;
}

Status pbd_free_velocities(const PbdForces *forces, const Vec *x, double t, Vec *u, Error *error)
{
    const Case *setup = forces->setup;
    const size_t count = setup->particles.count;
    const Box box = box_at(&setup->box, t);
    if (forces->wrapped && count > 0) {
        FOR_EACH_PARTICLE(i, count, forces->wrapped[i] = box_wrap(&box, x[i], NULL));
        double range = forces->range, diameter;
        if (case_growth(setup)) {
            TRY(rounded_radii(&forces->rounding, setup, x, t, forces->radius, &diameter, error));
            range = range_of(setup->parameters, diameter);
        }
        const Reach reach = {forces->radius, gap_of(setup->parameters), range};
        TRY(neighbors_find_sized(forces->neighbors, &box, forces->wrapped, count, reach, error));
    }
    // Most cases have only a constant force and an attraction, for which this inline form is much faster.
    const PbdParameters *p = setup->parameters;
    const bool plain = pbd_is_plain(setup) && box.shear == 0 && (p->attraction == 0 || !box_has_seam(&box));
    FOR_EACH_PARTICLE(i, count,
                      u[i] = plain && !setup->particles.fixed[i] ? pbd_plain_force(setup, i, x[i])
                                                                 : free_velocity(forces, &box, x, i));
    return STATUS_OK;
}
