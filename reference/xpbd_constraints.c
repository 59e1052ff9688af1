#include "reference/xpbd_constraints.h"

#include "models/constraint_geometry.h"
#include "models/xpbd.h"

#include <string.h>

// Each round takes, in the order of the list, every remaining constraint whose particles are still free in
// it. That gives each constraint the least color that no earlier one at its particles has.
static void order_by_color(const Case *setup, size_t *order, Pool *pool)
{
    const size_t count = setup->constraints.count;
    size_t *waiting = pool_copy(pool, order, count, sizeof *order);
    size_t *last_round = POOL_NEW(pool, size_t, setup->particles.count);
    for (size_t round = 1, placed = 0; placed < count && !pool->failed; round++) {
        const size_t left = count - placed;
        for (size_t k = 0, kept = 0; k < left; k++) {
            const Constraint *constraint = &setup->constraints.items[waiting[k]];
            bool is_free = true;
            for (int m = 0; m < constraint->size; m++)
                is_free = is_free && last_round[constraint->particle[m]] != round;
            for (int m = 0; m < constraint->size && is_free; m++)
                last_round[constraint->particle[m]] = round;
            *(is_free ? &order[placed++] : &waiting[kept++]) = waiting[k];
        }
    }
}

ConstraintSweep constraint_sweep_create(const Case *setup, const InjectedRounding *rounding, Pool *pool)
{
    const XpbdParameters *p = setup->parameters;
    const size_t count = setup->constraints.count;
    const ConstraintSweep sweep = {
        setup, rounding, POOL_NEW(pool, size_t, count), POOL_NEW(pool, double, count),
        p->sweep == XPBD_JACOBI ? POOL_NEW(pool, Vec, setup->particles.count) : NULL};
    for (size_t k = 0; k < count && !pool->failed; k++)
        sweep.order[k] = k;
    if (p->sweep == XPBD_COLORED && !pool->failed)
        order_by_color(setup, sweep.order, pool);
    return sweep;
}

void constraint_sweep_begin(ConstraintSweep *sweep)
{
    memset(sweep->lambda, 0, sweep->setup->constraints.count * sizeof *sweep->lambda);
}

// Whether injected rounding collapses the constraint. It then has no gradient, and its multiplier
// stays.
static bool collapses(const ConstraintSweep *sweep, const Box *box, const Constraint *constraint,
                      const ConstraintState *C, const Vec *b, const Vec *d)
{
    if (sweep->rounding->relative == 0)
        return false;
    const Case *setup = sweep->setup;
    const Vec first = vec_add(b[constraint->particle[0]], d[constraint->particle[0]]);
    Vec last = first;
    double edge = 0, gradient = 0;
    for (int m = 0; m < constraint->size; m++) {
        const size_t i = constraint->particle[m];
        last = vec_add(b[i], d[i]);
        edge = fmax(edge, box_distance(box, first, last));
        gradient = fmax(gradient, setup->particles.fixed[i] ? 0 : vec_norm(C->gradient[m]));
    }
    // The gradient of an angle is 1 over a length, that of an area a length, and that of a volume an area.
    const double width = constraint->size == 2 || edge == 0    ? edge
                         : constraint->kind == CONSTRAINT_BEND ? 1 / gradient
                         : constraint->size == 3               ? gradient
                                                               : gradient / edge;
    return rounds_to_nothing(sweep->rounding, setup, first, last, width);
}

// Reads the displacements `seen`, and adds to d.
static void project(const ConstraintSweep *sweep, const Box *box, const Constraint *constraint, double tau,
                    const Vec *b, const Vec *seen, Vec *d, double *lambda)
{
    const Case *setup = sweep->setup;
    const XpbdParameters *p = setup->parameters;
    ConstraintState C = constraint_state(constraint, box, b, seen);
    if (collapses(sweep, box, constraint, &C, b, seen))
        return;
    double travel = 0;
    for (int m = 1; m < constraint->size && sweep->rounding->relative != 0; m++)
        travel += vec_norm(C.gradient[m]) *
                  vec_norm(vec_sub(seen[constraint->particle[m]], seen[constraint->particle[0]]));
    C.value = rounded_constraint_error(sweep->rounding, constraint, b, C.value, travel);
    double S = 0, change = -tau * C.image_rate, w[MAX_CONSTRAINT_PARTICLES];
    for (int m = 0; m < constraint->size; m++) {
        const size_t i = constraint->particle[m];
        w[m] = particles_mobility(&setup->particles, i);
        S += w[m] * vec_dot(C.gradient[m], C.gradient[m]);
        change += vec_dot(C.gradient[m], vec_sub(seen[i], seen[constraint->particle[0]]));
    }
    if (S == 0)
        return;
    const double omega = p->sweep == XPBD_JACOBI ? p->relaxation : 1;
    const double a = constraint->compliance / (tau * tau),
                 gamma = constraint->compliance * constraint->damping / tau;
    const double delta = p->form == XPBD_CLASSIC
                             ? -p->stiffness * C.value * omega / S
                             : -(C.value + a * *lambda + gamma * change) / ((1 + gamma) * S / omega + a);
    *lambda += delta;
    for (int m = 0; m < constraint->size; m++) {
        const size_t i = constraint->particle[m];
        add_to_move(sweep->rounding, setup, i, b[i], &d[i], vec_scale(w[m] * delta, C.gradient[m]));
    }
}

void constraint_sweep(ConstraintSweep *sweep, const Box *box, double tau, const Vec *b, Vec *d)
{
    const Case *setup = sweep->setup;
    if (sweep->frozen)
        memcpy(sweep->frozen, d, setup->particles.count * sizeof *d);
    for (size_t k = 0; k < setup->constraints.count; k++)
        project(sweep, box, &setup->constraints.items[sweep->order[k]], tau, b,
                sweep->frozen ? sweep->frozen : d, d, &sweep->lambda[k]);
}
