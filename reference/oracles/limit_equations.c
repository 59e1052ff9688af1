#include "reference/oracles/limit_equations.h"

#include "reference/oracles/oracles.h"
#include "util/number.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

// A smaller pivot, in a matrix with a unit diagonal, marks a constraint that the others imply.
#define LEAST_PIVOT 1e-10

// As a share of a constraint's size. It makes the truncation and the rounding of a difference about equal.
#define DIFFERENCE_STEP 5e-4

static size_t count_rigid(const Case *setup)
{
    size_t count = 0;
    for (size_t k = 0; k < setup->constraints.count; k++)
        count += setup->constraints.items[k].compliance == 0;
    return count;
}

LimitEquations limit_equations_create(const Case *setup, Pool *pool)
{
    const size_t count = count_rigid(setup);
    const LimitEquations e = {setup,
                              count,
                              .rigid = POOL_NEW(pool, const Constraint *, count),
                              POOL_NEW(pool, const Constraint *, count),
                              POOL_NEW(pool, ConstraintState, count),
                              POOL_NEW(pool, double, count),
                              POOL_NEW(pool, double, (count * count)),
                              POOL_NEW(pool, double, count),
                              POOL_NEW(pool, size_t, count),
                              setup->box};
    for (size_t k = 0, r = 0; k < setup->constraints.count && !pool->failed; k++)
        if (setup->constraints.items[k].compliance == 0)
            e.rigid[r++] = &setup->constraints.items[k];
    return e;
}

double limit_equations_work(const Case *setup)
{
    const double rigid = (double)count_rigid(setup);
    return (double)setup->constraints.count + (double)setup->particles.count / 2 +
           rigid * (5 + rigid / 8 + rigid * rigid / 300);
}

// The images repeat when they have slid a side. Leaving out those laps keeps the digits of a late clock.
void limit_set_time(LimitEquations *e, double t)
{
    const Box *box = &e->setup->box;
    e->box.time = box->shear == 0 ? t : t + box_slide(box) / (box->shear * box_side(box, 1));
}

static void add_push(const Case *setup, const Constraint *c, const ConstraintState *C, double force, Vec *a)
{
    for (int m = 0; m < c->size; m++) {
        const size_t i = c->particle[m];
        a[i] = vec_step(a[i], force * particles_mobility(&setup->particles, i), C->gradient[m]);
    }
}

// The part of d²C/dt² that the velocities give, by a central difference of fourth order.
static double curvature(const LimitEquations *e, const Constraint *c, const Vec *moved, const Vec *v)
{
    const Vec *start = e->setup->particles.x;
    Constraint alone = *c;
    Vec x[MAX_CONSTRAINT_PARTICLES], u[MAX_CONSTRAINT_PARTICLES], shift[MAX_CONSTRAINT_PARTICLES];
    double speed = 0, size = 0;
    for (int m = 0; m < c->size; m++) {
        const size_t i = c->particle[m], first = c->particle[0];
        alone.particle[m] = (uint32_t)m;
        x[m] = vec_add(box_separation(&e->box, start[i], start[first]), vec_sub(moved[i], moved[first]));
        u[m] = box_relative_velocity(&e->box, start[i], start[first], v[i], v[first]);
        speed = fmax(speed, vec_norm(u[m]));
        size = fmax(size, box_distance(&e->box, x[m], x[0]));
    }
    if (c->kind == CONSTRAINT_BEND) { // an angle changes on the scale of its shortest lever
        const ConstraintState C = constraint_state(&alone, &e->box, x, NULL);
        size = fmin(size, 1 / constraint_slope(&alone, &C));
    }
    if (speed == 0 || size == 0)
        return 0;
    const double dt = DIFFERENCE_STEP * size / speed, REACH[] = {-2, -1, 1, 2}, WEIGHT[] = {1, -8, 8, -1};
    double sum = 0;
    for (int k = 0; k < 4; k++) {
        for (int m = 0; m < c->size; m++)
            shift[m] = vec_scale(REACH[k] * dt, u[m]);
        const Box box = box_at(&e->box, e->box.time + REACH[k] * dt);
        const ConstraintState C = constraint_state(&alone, &box, x, shift);
        sum += WEIGHT[k] * constraint_rate(&alone, &C, u);
    }
    return sum / (12 * dt);
}

static double coupling(const LimitEquations *e, size_t r, size_t s)
{
    const Constraint *a = e->rigid[r], *b = e->rigid[s];
    double sum = 0;
    for (int m = 0; m < a->size; m++)
        for (int n = 0; n < b->size; n++)
            if (a->particle[m] == b->particle[n])
                sum += particles_mobility(&e->setup->particles, a->particle[m]) *
                       vec_dot(e->states[r].gradient[m], e->states[s].gradient[n]);
    return sum;
}

// Factors the couplings of the first `count` rigid constraints as L D Lᵀ, with redundant ones last. Gives the
// rank.
static size_t factor(LimitEquations *e, size_t count, const Vec *moved)
{
    for (size_t r = 0; r < count; r++) {
        e->states[r] = constraint_state(e->rigid[r], &e->box, e->setup->particles.x, moved);
        const double S = coupling(e, r, r);
        e->scale[r] = S > 0 ? 1 / sqrt(S) : 0;
        for (int m = 0; m < e->rigid[r]->size; m++)
            e->states[r].gradient[m] = vec_scale(e->scale[r], e->states[r].gradient[m]);
        e->states[r].image_rate *= e->scale[r];
        for (size_t s = 0; s <= r; s++)
            e->matrix[r * count + s] = coupling(e, r, s);
    }
    if (count == 0)
        return 0;
    gsl_matrix_view matrix = gsl_matrix_view_array(e->matrix, count, count);
    gsl_linalg_pcholesky_decomp(&matrix.matrix, &(gsl_permutation){count, e->pivots});
    size_t rank = 0;
    while (rank < count && e->matrix[rank * (count + 1)] > LEAST_PIVOT)
        rank++;
    return rank;
}

// Adds to `rate` the pushes that cancel `load`, which has an entry for each independent constraint.
static void cancel_load(const LimitEquations *e, Vec *rate)
{
    if (e->rank == 0)
        return;
    const gsl_matrix_view L = gsl_matrix_view_array(e->matrix, e->rank, e->rank);
    gsl_vector_view load = gsl_vector_view_array(e->load, e->rank);
    gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasUnit, &L.matrix, &load.vector);
    for (size_t k = 0; k < e->rank; k++)
        e->load[k] /= e->matrix[k * (e->rank + 1)];
    gsl_blas_dtrsv(CblasLower, CblasTrans, CblasUnit, &L.matrix, &load.vector);
    for (size_t k = 0; k < e->rank; k++)
        add_push(e->setup, e->rigid[e->pivots[k]], &e->states[e->pivots[k]], -e->load[k], rate);
}

size_t limit_choose_independent(LimitEquations *e, const Vec *moved)
{
    const size_t rank = factor(e, e->rigid_count, moved);
    for (size_t k = 0; k < e->rigid_count; k++)
        e->spare[k] = e->rigid[e->pivots[k]];
    for (size_t k = 0; k < e->rigid_count; k++)
        e->rigid[k] = e->spare[k];
    return rank;
}

void limit_equations_start(LimitEquations *e, Vec *v)
{
    e->rank = limit_choose_independent(e, NULL);
    factor(e, e->rank, NULL);
    for (size_t k = 0; k < e->rank; k++)
        e->load[k] = constraint_rate(e->rigid[e->pivots[k]], &e->states[e->pivots[k]], v);
    cancel_load(e, v);
}

bool limit_accelerations(LimitEquations *e, const Vec *moved, const Vec *v, Vec *a)
{
    const Case *setup = e->setup;
    const Particles *p = &setup->particles;
    for (size_t i = 0; i < p->count; i++)
        a[i] = outer_acceleration(setup, i);
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (c->compliance == 0)
            continue;
        const ConstraintState C = constraint_state(c, &e->box, p->x, moved);
        add_push(setup, c, &C, -(C.value / c->compliance + c->damping * constraint_rate(c, &C, v)), a);
    }
    if (factor(e, e->rank, moved) < e->rank)
        return false;
    for (size_t k = 0; k < e->rank; k++) {
        const size_t r = e->pivots[k];
        e->states[r].image_rate = 0; // images do not accelerate
        e->load[k] = constraint_rate(e->rigid[r], &e->states[r], a) +
                     e->scale[r] * curvature(e, e->rigid[r], moved, v);
    }
    cancel_load(e, a);
    return true;
}

double limit_rigid_error(const LimitEquations *e, const Vec *moved)
{
    double largest = 0;
    for (size_t r = 0; r < e->rigid_count; r++) {
        const ConstraintState C = constraint_state(e->rigid[r], &e->box, e->setup->particles.x, moved);
        if (constraint_mobility(e->rigid[r], &C, &e->setup->particles) > 0)
            largest = worst_of(largest, fabs(C.value) / constraint_slope(e->rigid[r], &C));
    }
    return largest;
}
