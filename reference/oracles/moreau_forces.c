// Unlike the reference, this visits all pairs, each once, and sums forces before it divides by the masses.
// The two share only the geometry of the box and the arithmetic of a formula.
#include "reference/oracles/moreau_forces.h"

#include "models/pbd.h"

#include <string.h>

typedef struct {
    const Particles *particles;
    const PbdParameters *p;
    const double *radius;
    Bindings names;
} Forces;

static void bind_columns(Forces *f, Variable first, size_t i)
{
    for (size_t k = 0; k < f->particles->column_names.count; k++)
        f->names.of[first + k] = f->particles->columns[i].e[k];
}

// The push on one particle away from the other.
static double push_on(Forces *f, size_t own, size_t other, double distance)
{
    const PbdParameters *p = f->p;
    const double gap = distance - f->radius[own] - f->radius[other];
    const double pull = gap <= 0 ? p->adhesion
                        : gap < p->adhesion_range
                            ? p->adhesion * (p->adhesion_range - gap) / p->adhesion_range
                            : 0;
    if (p->pair_force.count == 0 || !(distance < p->pair_range))
        return -pull;
    double *value = f->names.of;
    value[VARIABLE_R] = distance;
    value[VARIABLE_RI] = f->radius[own];
    value[VARIABLE_RJ] = f->radius[other];
    value[VARIABLE_MI] = f->particles->mass[own];
    value[VARIABLE_MJ] = f->particles->mass[other];
    bind_columns(f, VARIABLE_COLUMN, own);
    bind_columns(f, VARIABLE_COLUMN_J, other);
    return formula_value(&p->pair_force, &f->names) - pull;
}

static void add_pairs(Forces *f, const Box *box, const Vec *x, Vec *force)
{
    const PbdParameters *p = f->p;
    for (size_t i = 0; i < f->particles->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Vec apart = box_separation(box, x[i], x[j]);
            const double squared = vec_dot(apart, apart),
                         sticky = f->radius[i] + f->radius[j] + p->adhesion_range;
            if (squared == 0 || !(squared < sticky * sticky || squared <= p->pair_range * p->pair_range))
                continue;
            const double distance = sqrt(squared);
            force[i] = vec_step(force[i], push_on(f, i, j, distance) / distance, apart);
            force[j] = vec_step(force[j], -push_on(f, j, i, distance) / distance, apart);
        }
    }
}

static void add_springs(const Constraints *links, const Box *box, const Vec *x, Vec *force)
{
    for (const Constraint *link = links->items; link < links->items + links->count; link++) {
        const size_t from = link->particle[0], to = link->particle[1];
        const Vec span = box_separation(box, x[to], x[from]);
        if (link->kind != CONSTRAINT_SPRING || vec_is_zero(span))
            continue;
        const Vec tension = vec_scale(link->stiffness * (1 - link->rest / vec_norm(span)), span);
        force[from] = vec_add(force[from], tension);
        force[to] = vec_sub(force[to], tension);
    }
}

static Vec outer_velocity(Forces *f, const Box *box, size_t i, Vec place)
{
    const PbdParameters *p = f->p;
    double *value = f->names.of;
    memcpy(&value[VARIABLE_X], place.e, sizeof place.e);
    value[VARIABLE_ID] = (double)f->particles->id[i];
    value[VARIABLE_RADIUS] = f->radius[i];
    value[VARIABLE_MASS] = f->particles->mass[i];
    bind_columns(f, VARIABLE_COLUMN, i);
    Vec velocity = vec(0, 0, 0);
    for (int axis = 0; axis < box->dimension; axis++) {
        velocity.e[axis] = f->particles->force[i].e[axis] + p->force.e[axis] +
                           p->attraction * (p->center.e[axis] - place.e[axis]);
        if (p->field.dimension > 0)
            velocity.e[axis] += formula_value(&p->field.axes[axis], &f->names);
    }
    if (box->shear != 0)
        velocity.e[0] += box->shear * (place.e[1] - box->origin.e[1] - box_side(box, 1) / 2);
    return velocity;
}

void moreau_free_velocities(const Case *setup, const Box *box, const Vec *x, const double *radius,
                            Vec *velocity)
{
    const Particles *particles = &setup->particles;
    Forces f = {particles, setup->parameters, radius, {{[VARIABLE_T] = box->time}}};
    memset(velocity, 0, particles->count * sizeof *velocity);
    if (f.p->adhesion != 0 || f.p->pair_force.count > 0)
        add_pairs(&f, box, x, velocity);
    add_springs(&setup->constraints, box, x, velocity);
    for (size_t i = 0; i < particles->count; i++)
        velocity[i] = particles->fixed[i] ? vec(0, 0, 0)
                                          : vec_step(outer_velocity(&f, box, i, box_wrap(box, x[i], NULL)),
                                                     1 / particles->mass[i], velocity[i]);
}
