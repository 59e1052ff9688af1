#include "support/stored_xpbd.h"

#include "models/constraint_geometry.h"
#include "models/xpbd.h"
#include "reference/xpbd_constraints.h"
#include "search/cell_list.h"
#include "util/number.h"

#include <string.h>

typedef struct {
    const Case *setup;
    const XpbdParameters *p;
    XpbdFault fault;
    size_t count;
    double tau;
    Vec *x, *v, *b, *old_x, *old_v, *seen, *wrapped;
    double *overlap;
    int *load;
    ConstraintSweep sweep; // for its order and its multipliers
    Neighbors neighbors;
} State;

static Vec stored(Vec a)
{
    for (int axis = 0; axis < 3; axis++) {
        volatile float rounded = (float)a.e[axis]; // GCC 12's vectorizer can drop a cast there and back
        a.e[axis] = (double)rounded;
    }
    return a;
}

static double w_of(const State *s, size_t i)
{
    return particles_mobility(&s->setup->particles, i);
}

static void project(State *s, const Constraint *c, const Vec *x, double *lambda)
{
    const Box *box = &s->setup->box;
    ConstraintState C = constraint_state(
        c, s->fault == XPBD_IGNORES_SEAM ? &(Box){.dimension = box->dimension} : box, x, NULL);
    if (s->fault == XPBD_WRONG_HINGE && c->kind == CONSTRAINT_BEND && c->size == 4)
        C.gradient[1] = vec(0, 0, 0);
    if (s->fault == XPBD_UNSIGNED_BEND && c->kind == CONSTRAINT_BEND)
        C.value = fabs(C.value + c->rest) - c->rest;
    double S = 0, change = 0;
    for (int m = 0; m < c->size; m++) {
        const size_t i = c->particle[m];
        S += w_of(s, i) * vec_dot(C.gradient[m], C.gradient[m]);
        if (m > 0 || s->fault != XPBD_DAMPS_ABSOLUTE_MOTION)
            change += vec_dot(C.gradient[m], vec_sub(x[i], s->b[i]));
        if (++s->load[i] > 16 && s->fault == XPBD_HOLDS_16_CONSTRAINTS)
            return;
    }
    const double omega = s->p->sweep == XPBD_JACOBI ? s->p->relaxation : 1;
    const double a = c->compliance / (s->tau * s->tau), gamma = c->compliance * c->damping / s->tau;
    const double delta = S == 0 ? 0
                         : s->p->form == XPBD_CLASSIC
                             ? -s->p->stiffness * C.value * omega / S
                             : -(C.value + a * *lambda + gamma * change) / ((1 + gamma) * S / omega + a);
    *lambda += delta;
    for (int m = 0; m < c->size; m++)
        s->x[c->particle[m]] =
            stored(vec_step(s->x[c->particle[m]], w_of(s, c->particle[m]) * delta, C.gradient[m]));
}

static Vec push_and_rub(const State *s, double overlap, Vec n, Vec moved)
{
    const Vec slip = vec_step(moved, -vec_dot(moved, n), n);
    const double size = s->fault == XPBD_RUBS_AXIS_BY_AXIS ? vec_largest(slip) : vec_norm(slip);
    return vec_step(vec_scale(overlap, n), size > 0 ? -fmin(1, s->p->friction * overlap / size) : 0, slip);
}

static double overlap_of(const State *s, size_t i, size_t j)
{
    const double *radius = s->setup->particles.radius;
    return fmax(0, radius[i] + radius[j] - box_distance(&s->setup->box, s->seen[i], s->seen[j]));
}

static Status meet_particles(State *s, double range, Error *error)
{
    const Box *box = &s->setup->box;
    for (size_t i = 0; i < s->count; i++)
        s->wrapped[i] = box_wrap(box, s->seen[i] = s->x[i], NULL);
    TRY(neighbors_find(&s->neighbors, box, s->wrapped, s->count, range, error));
    for (size_t i = 0; i < s->count; i++) {
        s->overlap[i] = 0;
        FOR_EACH_NEIGHBOR (j, s->neighbors.of[i])
            s->overlap[i] += overlap_of(s, i, j);
    }
    for (size_t i = 0; i < s->count; i++) {
        FOR_EACH_NEIGHBOR (j, s->neighbors.of[i]) {
            const double g = overlap_of(s, i, j);
            if (g == 0 || w_of(s, i) == 0)
                continue;
            const Vec r = box_separation(box, s->seen[i], s->seen[j]),
                      n = vec_is_zero(r) ? vec(i < j ? -1 : 1, 0, 0) : vec_unit(r);
            const Vec moved =
                vec_step(vec_sub(s->seen[i], s->b[i]), s->fault == XPBD_RUBS_ABSOLUTE_MOTION ? 0 : -1,
                         vec_sub(s->seen[j], s->b[j]));
            const double share = g * w_of(s, i) / (w_of(s, i) * s->overlap[i] + w_of(s, j) * s->overlap[j]);
            s->x[i] = stored(vec_step(s->x[i], share, push_and_rub(s, g, n, moved)));
        }
    }
    return STATUS_OK;
}

static void meet_boundaries(State *s)
{
    Boundaries all;
    boundaries_list(&all, &s->setup->box, &s->p->obstacles);
    for (size_t i = 0; i < s->count; i++) {
        for (size_t k = 0; k < all.count && w_of(s, i) > 0; k++) {
            const Gap gap = boundary_gap(&all, k, s->x[i]);
            const double g =
                (s->fault == XPBD_WALL_IGNORES_RADIUS ? 0 : s->setup->particles.radius[i]) - gap.distance;
            if (g > 0)
                s->x[i] = stored(vec_add(s->x[i], push_and_rub(s, g, gap.normal, vec_sub(s->x[i], s->b[i]))));
        }
    }
}

static Vec extrapolated(Vec now, Vec before)
{
    return stored(vec_scale((double)(1.0F / 3), stored(vec_step(vec_scale(4, now), -1, before))));
}

static void predict(State *s, bool is_bdf2, size_t i)
{
    const bool is_free = w_of(s, i) > 0;
    const Vec u =
        is_bdf2 && s->fault != XPBD_BDF2_WITH_OLD_VELOCITY ? extrapolated(s->v[i], s->old_v[i]) : s->v[i];
    s->b[i] = is_bdf2 && is_free ? extrapolated(s->x[i], s->old_x[i]) : s->x[i];
    s->old_x[i] = s->x[i];
    s->old_v[i] = s->v[i];
    const Vec flight = stored(vec_step(u, s->tau, s->setup->model->outer_force(s->setup, i, s->x[i])));
    s->x[i] = stored(vec_step(s->b[i], is_free * s->tau, flight));
}

static void finish(State *s, size_t i)
{
    s->v[i] = stored(vec_scale(1 / s->tau, vec_sub(s->x[i], s->b[i])));
    const Vec wrapped = box_wrap(&s->setup->box, stored(box_wrap(&s->setup->box, s->x[i], NULL)), NULL);
    s->old_x[i] = stored(vec_add(s->old_x[i], vec_sub(wrapped, s->x[i])));
    s->x[i] = wrapped;
}

static Status take_step(State *s, long step, Error *error)
{
    const Case *setup = s->setup;
    const bool is_bdf2 = s->p->integrator == XPBD_BDF2 && step > 1;
    const double range = case_largest_diameter(setup);
    s->tau = is_bdf2 ? 2 * setup->step / 3 : setup->step;
    for (size_t i = 0; i < s->count; i++)
        predict(s, is_bdf2, i);
    for (long iteration = 0; iteration < s->p->iterations; iteration++) {
        if (iteration == 0 ? s->fault != XPBD_KEEPS_MULTIPLIERS : s->fault == XPBD_RESETS_MULTIPLIERS)
            constraint_sweep_begin(&s->sweep);
        memcpy(s->seen, s->x, s->count * sizeof(Vec));
        memset(s->load, 0, s->count * sizeof(int));
        for (size_t k = 0; k < setup->constraints.count && s->fault != XPBD_IGNORES_CONSTRAINTS; k++)
            project(s, &setup->constraints.items[s->sweep.order[k]],
                    s->p->sweep == XPBD_JACOBI ? s->seen : s->x, &s->sweep.lambda[k]);
        if (range > 0)
            TRY(meet_particles(s, range, error));
        meet_boundaries(s);
    }
    for (size_t i = 0; i < s->count; i++) {
        finish(s, i);
        if (!vec_is_finite(s->x[i]))
            return case_blew_up(setup, step, i, error);
    }
    return STATUS_OK;
}

static Status take_steps(State *s, const Run *run, Error *error)
{
    const Case *setup = s->setup;
    for (size_t i = 0; i < s->count; i++) {
        s->x[i] = box_wrap(&setup->box, stored(setup->particles.x[i]), NULL);
        s->v[i] = stored(setup->particles.v[i]);
    }
    for (long step = 0; step <= setup->steps; step++) {
        if (step > 0)
            TRY(take_step(s, step, error));
        if (step == 0 || step == next_frame_step(step - 1, run->every, setup->steps))
            TRY(run->sink.receive(run->sink.context,
                                  &(Frame){step, case_time(setup, step), s->count, .x = s->x, .v = s->v},
                                  error));
    }
    return STATUS_OK;
}

static Status run_stored(Solver *self, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    if (strcmp(setup->model->name, "xpbd") != 0)
        return FAIL(error, STATUS_NOT_OFFERED, "it takes only xpbd");
    Pool pool = {0};
    State s = {setup, setup->parameters, ((StoredXpbd *)self)->fault, .count = setup->particles.count};
    Vec **arrays[] = {&s.x, &s.v, &s.b, &s.old_x, &s.old_v, &s.seen, &s.wrapped};
    for (size_t k = 0; k < COUNT_OF(arrays); k++)
        *arrays[k] = POOL_NEW(&pool, Vec, s.count);
    s.overlap = POOL_NEW(&pool, double, s.count);
    s.load = POOL_NEW(&pool, int, s.count);
    s.sweep = constraint_sweep_create(setup, NULL, &pool);
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : take_steps(&s, run, error);
    neighbors_free(&s.neighbors);
    pool_free(&pool);
    return status;
}

StoredXpbd stored_xpbd(XpbdFault fault)
{
    return (StoredXpbd){{.name = "external", .roundoff = ROUNDOFF_SINGLE, .run = run_stored, .can = CAN_STEP},
                        fault};
}
