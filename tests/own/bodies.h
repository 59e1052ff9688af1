// Other schemes for xpbd than the manual's, and faults that change the material.
#pragma once

#include "core/solver.h"
#include "models/constraint_geometry.h"
#include "models/models.h"
#include "models/xpbd.h"
#include "support/testing.h"
#include "util/number.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

typedef enum {
    PROJECTION,     // as engines write XPBD, with velocities from the difference of the stored positions
    RATTLE,         // which is velocity Verlet if no constraint is rigid
    IMPLICIT_EULER, // solved by Newton's method
} BodyMethod;

// All are faults of PROJECTION.
typedef enum {
    SOUND,
    RESETS_MULTIPLIERS,
    SCALES_JACOBI_STEP,
    AVERAGES_JACOBI_STEPS,
    UNRELAXED_JACOBI,
    COMPLIANCE_OVER_H,
    IGNORES_MASSES,
    IGNORES_DAMPING,
    DAMPS_OWN_VELOCITY,
    BRAKES_OWN_VELOCITY,
} BodyFlaw;

typedef struct {
    Solver solver;
    BodyMethod method;
    BodyFlaw flaw;
} BodyScheme;

enum { MOST_BODY_PARTS = 16 };

typedef struct {
    const BodyScheme *scheme;
    const Case *setup;
    size_t count;
    double h;
    Vec x[MOST_BODY_PARTS], v[MOST_BODY_PARTS];
} Body;

static inline double weight(const Body *b, size_t i)
{
    const double w = particles_mobility(&b->setup->particles, i);
    return b->scheme->flaw == IGNORES_MASSES && w > 0 ? 1 : w;
}

static inline void push_along(const Body *b, const Constraint *c, const ConstraintState *C, double amount,
                              Vec *to)
{
    for (int m = 0; m < c->size; m++)
        to[c->particle[m]] = vec_step(to[c->particle[m]], amount * weight(b, c->particle[m]), C->gradient[m]);
}

static inline Vec outer(const Body *b, size_t i)
{
    return weight(b, i) == 0 ? vec(0, 0, 0) : b->setup->model->outer_force(b->setup, i, b->x[i]);
}

static inline void round_all(const Body *b, Vec *values)
{
    for (size_t k = 0; k < 3 * b->count && b->scheme->solver.roundoff >= ROUNDOFF_SINGLE; k++) {
        volatile float single = (float)values[k / 3].e[k % 3];
        values[k / 3].e[k % 3] = (double)single;
    }
}

static inline void project_constraints(const Body *b, Vec *d, double *lambda)
{
    const XpbdParameters *p = b->setup->parameters;
    const BodyFlaw flaw = b->scheme->flaw;
    const bool is_jacobi = p->sweep == XPBD_JACOBI;
    Vec frozen[MOST_BODY_PARTS];
    double members[MOST_BODY_PARTS] = {0};
    memcpy(frozen, d, sizeof frozen);
    for (size_t k = b->setup->constraints.count; k-- > 0;) {
        const Constraint *c = &b->setup->constraints.items[k];
        const Vec *seen = is_jacobi ? frozen : d;
        const ConstraintState C = constraint_state(c, &b->setup->box, b->x, seen);
        const double a = c->compliance / (flaw == COMPLIANCE_OVER_H ? b->h : b->h * b->h);
        const double gamma = flaw == IGNORES_DAMPING ? 0 : c->compliance * c->damping / b->h;
        const double change = flaw == DAMPS_OWN_VELOCITY ? vec_dot(C.gradient[1], seen[c->particle[1]])
                                                         : constraint_rate(c, &C, seen);
        double S = 0;
        for (int m = 0; m < c->size; m++) {
            S += weight(b, c->particle[m]) * vec_dot(C.gradient[m], C.gradient[m]);
            members[c->particle[m]]++;
        }
        const double omega = is_jacobi && flaw != UNRELAXED_JACOBI ? p->relaxation : 1,
                     error = C.value + gamma * change + a * lambda[k];
        const double delta = flaw == SCALES_JACOBI_STEP ? -omega * error / ((1 + gamma) * S + a)
                                                        : -error / ((1 + gamma) * S / omega + a);
        lambda[k] += flaw == RESETS_MULTIPLIERS ? 0 : delta;
        push_along(b, c, &C, delta, d);
    }
    for (size_t i = 0; i < b->count && is_jacobi && flaw == AVERAGES_JACOBI_STEPS; i++)
        d[i] = vec_step(frozen[i], 1 / fmax(1, members[i]), vec_sub(d[i], frozen[i]));
}

// It knows one contact: that of a lone pair.
static inline void project_contact(const Body *b, Vec *d)
{
    const double *radius = b->setup->particles.radius;
    const Vec r = vec_sub(vec_add(b->x[0], d[0]), vec_add(b->x[1], d[1])), n = vec_unit(r);
    const double overlap = radius[0] + radius[1] - vec_norm(r), both = weight(b, 0) + weight(b, 1);
    const double most = ((const XpbdParameters *)b->setup->parameters)->friction * overlap;
    const Vec moved[] = {d[0], d[1]};
    for (size_t i = 0; i < 2 && overlap > 0; i++) {
        const Vec D = b->scheme->flaw == BRAKES_OWN_VELOCITY ? moved[i] : vec_sub(moved[i], moved[1 - i]);
        const Vec slip = vec_step(D, -vec_dot(D, n), n);
        const Vec brake = vec_scale(-fmin(most, vec_norm(slip)), vec_unit(slip));
        d[i] = vec_step(d[i], weight(b, i) / both, vec_step(brake, i == 0 ? overlap : -overlap, n));
    }
}

static inline void step_by_projection(Body *b)
{
    Vec d[MOST_BODY_PARTS] = {0}, x[MOST_BODY_PARTS];
    double lambda[MOST_BODY_PARTS] = {0};
    for (size_t i = 0; i < b->count; i++)
        d[i] = vec_scale(b->h, vec_step(b->v[i], b->h, outer(b, i)));
    for (long k = 0; k < ((const XpbdParameters *)b->setup->parameters)->iterations; k++) {
        project_constraints(b, d, lambda);
        if (b->count == 2)
            project_contact(b, d);
    }
    for (size_t i = 0; i < b->count; i++)
        x[i] = vec_add(b->x[i], d[i]);
    round_all(b, x);
    for (size_t i = 0; i < b->count; i++) {
        b->v[i] = vec_scale(1 / b->h, vec_sub(x[i], b->x[i]));
        b->x[i] = x[i];
    }
}

// Gives v + dt a, with the acceleration at x + moved and at the velocity `felt`.
static inline void kick(const Body *b, double dt, const Vec *moved, const Vec *felt, Vec *to)
{
    for (size_t i = 0; i < b->count; i++)
        to[i] = vec_step(b->v[i], dt, outer(b, i));
    for (size_t k = 0; k < b->setup->constraints.count; k++) {
        const Constraint *c = &b->setup->constraints.items[k];
        const ConstraintState C = constraint_state(c, &b->setup->box, b->x, moved);
        if (c->compliance > 0)
            push_along(b, c, &C, -dt * (C.value / c->compliance + c->damping * constraint_rate(c, &C, felt)),
                       to);
    }
}

// Changes v along the present gradients, until the rigid constraints hold after dt, or with dt = 0 until
// their rates vanish.
static inline void hold_rigid(const Body *b, double dt, Vec *v)
{
    for (double worst = 1; worst > 1e-14;) {
        worst = 0;
        for (size_t k = 0; k < b->setup->constraints.count; k++) {
            const Constraint *c = &b->setup->constraints.items[k];
            if (c->compliance > 0)
                continue;
            Vec moved[MOST_BODY_PARTS];
            for (size_t i = 0; i < b->count; i++)
                moved[i] = vec_scale(dt, v[i]);
            const ConstraintState C = constraint_state(c, &b->setup->box, b->x, NULL);
            const double error =
                dt > 0 ? constraint_state(c, &b->setup->box, b->x, moved).value : constraint_rate(c, &C, v);
            push_along(b, c, &C,
                       -error / (dt > 0 ? dt : 1) / constraint_mobility(c, &C, &b->setup->particles), v);
            worst = fmax(worst, fabs(error));
        }
    }
}

static inline void step_by_rattle(Body *b)
{
    Vec half[MOST_BODY_PARTS], guess[MOST_BODY_PARTS], end[MOST_BODY_PARTS];
    hold_rigid(b, 0, b->v);
    kick(b, b->h / 2, NULL, b->v, half);
    hold_rigid(b, b->h, half);
    for (size_t i = 0; i < b->count; i++) {
        b->x[i] = vec_step(b->x[i], b->h, half[i]);
        guess[i] = vec_add(half[i], vec_sub(half[i], b->v[i]));
        b->v[i] = half[i];
    }
    kick(b, b->h / 2, NULL, guess, end);
    hold_rigid(b, 0, end);
    memcpy(b->v, end, b->count * sizeof *end);
}

static inline void implicit_residual(const Body *b, const Vec *v, double *residual)
{
    Vec moved[MOST_BODY_PARTS], kicked[MOST_BODY_PARTS];
    for (size_t i = 0; i < b->count; i++)
        moved[i] = vec_scale(b->h, v[i]);
    kick(b, b->h, moved, v, kicked);
    for (size_t k = 0; k < 3 * b->count; k++)
        residual[k] = v[k / 3].e[k % 3] - kicked[k / 3].e[k % 3];
}

// The Jacobian comes from differences, and serves the whole step.
static inline void step_implicitly(Body *b)
{
    enum { MOST = 3 * MOST_BODY_PARTS };
    const size_t n = 3 * b->count;
    Vec v[MOST_BODY_PARTS];
    double residual[MOST], other[MOST], jacobian[MOST * MOST];
    implicit_residual(b, b->v, residual);
    for (size_t k = 0; k < n; k++) {
        memcpy(v, b->v, sizeof v);
        v[k / 3].e[k % 3] += 1e-6;
        implicit_residual(b, v, other);
        for (size_t row = 0; row < n; row++)
            jacobian[row * n + k] = (other[row] - residual[row]) / 1e-6;
    }
    gsl_matrix_view matrix = gsl_matrix_view_array(jacobian, n, n);
    gsl_vector_view change = gsl_vector_view_array(residual, n);
    gsl_permutation pivots = {n, (size_t[MOST]){0}};
    gsl_linalg_LU_decomp(&matrix.matrix, &pivots, &(int){0});
    memcpy(v, b->v, sizeof v);
    for (int iteration = 0; iteration < 20 && gsl_blas_dnrm2(&change.vector) > 1e-15; iteration++) {
        gsl_linalg_LU_svx(&matrix.matrix, &pivots, &change.vector);
        for (size_t k = 0; k < n; k++)
            v[k / 3].e[k % 3] -= residual[k];
        implicit_residual(b, v, residual);
    }
    for (size_t i = 0; i < b->count; i++) {
        b->v[i] = v[i];
        b->x[i] = vec_step(b->x[i], b->h, v[i]);
    }
}

static inline bool body_scheme_takes(const BodyScheme *scheme, const Case *setup)
{
    if (setup->model != &xpbd_model || setup->particles.count > MOST_BODY_PARTS ||
        setup->constraints.count > MOST_BODY_PARTS)
        return false;
    const XpbdParameters *p = setup->parameters;
    Boundaries all;
    boundaries_list(&all, &setup->box, &p->obstacles);
    bool takes = p->form == XPBD_COMPLIANT && all.count == 0 && setup->box.shear == 0 &&
                 (!xpbd_has_contacts(setup) || (scheme->method == PROJECTION && setup->particles.count == 2));
    for (size_t k = 0; k < setup->constraints.count; k++)
        takes &= setup->constraints.items[k].compliance > 0 || scheme->method != IMPLICIT_EULER;
    return takes;
}

static inline Status run_body_scheme(Solver *self, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    if (!body_scheme_takes((BodyScheme *)self, setup))
        return FAIL(error, STATUS_NOT_OFFERED, "the scheme does not take this case");
    Body b = {(BodyScheme *)self, setup, setup->particles.count, .h = setup->step};
    for (size_t i = 0; i < b.count; i++) {
        b.x[i] = setup->particles.x[i];
        b.v[i] = setup->particles.fixed[i] ? vec(0, 0, 0) : setup->particles.v[i];
    }
    for (long step = 0, next = 0;; step++) {
        for (size_t i = 0; i < b.count; i++)
            b.x[i] = box_wrap(&setup->box, b.x[i], NULL);
        round_all(&b, b.x);
        round_all(&b, b.v);
        if (step == next)
            TRY(run->sink.receive(run->sink.context,
                                  &(Frame){step, case_time(setup, step), b.count, b.x, .v = b.v}, error));
        if (step == setup->steps)
            return STATUS_OK;
        next = next_frame_step(step, run->every, setup->steps);
        (b.scheme->method == PROJECTION ? step_by_projection
         : b.scheme->method == RATTLE   ? step_by_rattle
                                        : step_implicitly)(&b);
    }
}

static inline BodyScheme body_scheme(BodyMethod method, BodyFlaw flaw, double roundoff)
{
    return (BodyScheme){
        {.name = "external",
         .roundoff = roundoff,
         .run = run_body_scheme,
         .can = CAN_STEP,
         .from_user = true,
         .claim = {.own_scheme = true, .takes_others = true, .order = method == RATTLE ? 2 : 1}},
        method,
        flaw};
}
