// Other schemes for our models than the manual's, and faults that change what they converge to.
#pragma once

#include "models/boids.h"
#include "models/bounce.h"
#include "models/models.h"
#include "models/pbd.h"
#include "models/pbf.h"
#include "own/findings.h"
#include "study/claims/own_scheme.h"
#include "support/testing.h"
#include "util/number.h"

#include <pbdcheck.h>
#include <string.h>

typedef enum {
    // Of pbd.
    REVERSED,
    COLORED,
    JACOBI,
    MIDPOINT, // takes the force in the middle of the step, and sweeps many times
    // Of the models with inertia. Walls mirror what has passed them.
    EULER,
    SYMPLECTIC_EULER,
    HEUN,
} Method;

typedef enum {
    NO_FLAW,
    WEIGHS_BY_MASS, // and not by its inverse
    NO_NEAREST_IMAGE,
    WRONG_CONSTANT, // by 5%: the radius, the cohesion or coupling, the restitution, or the compliance
    ONE_SIDED_PUSH,
} Flaw;

typedef struct {
    Solver solver;
    const Model *model;
    Method method;
    Flaw flaw;
} Scheme;

typedef struct {
    const Scheme *scheme;
    const Case *setup;
    Frame state;
    Vec *x, *v, *first, *second; // room for a step's intermediate values
    double *excess;
    Box box; // at the time that the positions belong to
} SchemeRun;

static inline double off_by(const SchemeRun *r)
{
    return r->scheme->flaw == WRONG_CONSTANT ? 1.05 : 1;
}

static inline Vec separation(const SchemeRun *r, Vec a, Vec b)
{
    return r->scheme->flaw == NO_NEAREST_IMAGE ? vec_sub(a, b) : box_separation(&r->box, a, b);
}

static inline double mobility(const SchemeRun *r, size_t i)
{
    const Particles *p = &r->setup->particles;
    return p->fixed[i] ? 0 : r->scheme->flaw == WEIGHS_BY_MASS ? p->mass[i] : 1 / p->mass[i];
}

static inline void project_pair(SchemeRun *r, size_t i, size_t j, const Vec *seen, double share)
{
    const double touching =
                     case_radius_at(r->setup, i, r->box.time) + case_radius_at(r->setup, j, r->box.time),
                 wi = mobility(r, i), wj = mobility(r, j);
    const Vec d = separation(r, seen[i], seen[j]);
    const double overlap = off_by(r) * touching - vec_norm(d);
    if (overlap <= 0 || wi + wj == 0)
        return;
    const Vec push = vec_scale(share * overlap / (wi + wj), vec_is_zero(d) ? vec(1, 0, 0) : vec_unit(d));
    r->state.x[i] = vec_step(r->state.x[i], wi, push);
    r->state.x[j] = vec_step(r->state.x[j], r->scheme->flaw == ONE_SIDED_PUSH ? -0.9 * wj : -wj, push);
}

static inline void sweep(SchemeRun *r)
{
    const Method method = r->scheme->method;
    const size_t count = r->state.count, colors = method == COLORED ? 3 : 1;
    memcpy(r->first, r->state.x, count * sizeof(Vec));
    for (size_t color = 0; color < colors; color++)
        for (size_t i = count; i-- > 0;)
            for (size_t j = i; j-- > 0;)
                if ((i + j) % colors == color)
                    project_pair(r, i, j, method == JACOBI ? r->first : r->state.x,
                                 method == JACOBI ? 0.4 : 1);
    Boundaries all;
    boundaries_list(&all, &r->box, &((const PbdParameters *)r->setup->parameters)->obstacles);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = all.count; k-- > 0 && mobility(r, i) > 0;) {
            const Gap gap = boundary_gap(&all, k, r->state.x[i]);
            r->state.x[i] = vec_step(
                r->state.x[i], fmax(0, case_radius_at(r->setup, i, r->box.time) - gap.distance), gap.normal);
        }
    }
}

// From the places where the step began.
static inline Vec pair_velocity_of(const SchemeRun *r, size_t i, double t)
{
    const PbdParameters *p = r->setup->parameters;
    Vec sum = {0};
    for (size_t j = 0; j < r->state.count && p->pair_force.count > 0; j++) {
        const Vec d = separation(r, r->x[i], r->x[j]);
        const Bindings pair = pbd_pair_bindings(r->setup, i, j, vec_norm(d), case_radius_at(r->setup, i, t),
                                                case_radius_at(r->setup, j, t), t);
        if (!vec_is_zero(d) && vec_norm(d) < p->pair_range)
            sum = vec_step(sum, mobility(r, i) * formula_value(&p->pair_force, &pair), vec_unit(d));
    }
    return sum;
}

static inline void step_pbd(SchemeRun *r)
{
    const double h = r->setup->step, t = r->state.time;
    const bool midpoint = r->scheme->method == MIDPOINT;
    memcpy(r->x, r->state.x, r->state.count * sizeof(Vec));
    for (size_t i = 0; i < r->state.count; i++) {
        const Vec x = r->x[i];
        Vec force = pbd_outer_force(r->setup, i, x, t);
        if (midpoint) {
            const Vec halfway = vec_step(x, h / 2, force), wrapped = box_wrap(&r->box, halfway, NULL);
            force = vec_add(pbd_outer_force(r->setup, i, wrapped, t + h / 2),
                            box_image_velocity(&r->box, halfway, wrapped));
        }
        r->state.x[i] = vec_step(x, mobility(r, i) > 0 ? h : 0, vec_add(force, pair_velocity_of(r, i, t)));
    }
    r->box.time = t + h;
    for (int k = 0; k < (midpoint ? 6 : 1); k++)
        sweep(r);
    for (size_t i = 0; i < r->state.count; i++)
        r->state.v[i] = vec_scale(1 / h, vec_sub(r->state.x[i], r->x[i]));
}

static inline Vec steering(const SchemeRun *r, const Vec *x, const Vec *v, size_t i)
{
    const BoidsParameters *p = r->setup->parameters;
    Vec heading = {0}, center = {0}, away = {0}, pull = {0};
    for (size_t j = 0; j < r->state.count; j++) {
        const Vec d = separation(r, x[i], x[j]);
        const double squared = vec_dot(d, d), closeness = 1 - squared / (p->range * p->range);
        if (j == i || closeness <= 0)
            continue;
        heading = vec_add(heading, vec_unit(v[j]));
        center = vec_sub(center, d);
        away = vec_step(away, squared > 0 ? 1 / squared : 0, d);
        pull = vec_step(pull, closeness * closeness, vec_sub(v[j], v[i]));
    }
    if (p->rules != RULES_REYNOLDS)
        return vec_scale(off_by(r) * p->coupling, pull);
    const Vec two = vec_step(vec_scale(p->alignment, vec_unit(heading)), p->separation, vec_unit(away));
    return vec_scale(p->speed, vec_step(two, off_by(r) * p->cohesion, vec_unit(center)));
}

// The right side of the limit's equation, with Wendland's kernel.
static inline void fluid_forces(const SchemeRun *r, const Vec *x, const Vec *v, Vec *a)
{
    const PbfParameters *p = r->setup->parameters;
    const int dimension = r->setup->box.dimension;
    const double H = p->support, peak = pbf_weight(p, dimension, 0), near = pbf_weight(p, dimension, 0.2 * H);
    for (size_t i = 0; i < r->state.count; i++) {
        r->excess[i] = -1;
        for (size_t j = 0; j < r->state.count; j++)
            r->excess[i] += p->volume * pbf_weight(p, dimension, vec_norm(separation(r, x[i], x[j])));
        r->excess[i] = p->one_sided ? fmax(r->excess[i], 0) : r->excess[i];
    }
    for (size_t i = 0; i < r->state.count; i++) {
        for (size_t j = 0; j < r->state.count; j++) {
            const Vec d = separation(r, x[i], x[j]);
            const double rest = 1 - vec_norm(d) / H, w = pbf_weight(p, dimension, vec_norm(d));
            if (rest <= 0)
                continue;
            const double pressure =
                (r->excess[i] + r->excess[j]) / (off_by(r) * p->compliance) + p->tensile * pow(w / near, 4);
            a[i] = vec_step(a[i], pressure * p->volume * 20 * peak * rest * rest * rest / (H * H), d);
            a[i] = vec_step(a[i], p->viscosity * p->volume * w, vec_sub(v[j], v[i]));
        }
    }
}

static inline void accelerate(const SchemeRun *r, const Vec *x, const Vec *v, Vec *a)
{
    const Model *model = r->setup->model;
    for (size_t i = 0; i < r->state.count; i++)
        a[i] = model == &boids_model ? steering(r, x, v, i) : model->outer_force(r->setup, i, x[i]);
    if (model == &pbf_model)
        fluid_forces(r, x, v, a);
}

static inline Vec within_speed_limits(const SchemeRun *r, Vec v)
{
    const BoidsParameters *p = r->setup->parameters;
    if (r->setup->model != &boids_model || p->rules != RULES_REYNOLDS)
        return v;
    return vec_scale(fmin(fmax(vec_norm(v), p->min_speed), p->speed), vec_unit(v));
}

static inline void bounce_off_walls(SchemeRun *r, Vec *x, Vec *v)
{
    const Case *setup = r->setup;
    const Box *box = &setup->box;
    const double e = setup->model == &bounce_model
                         ? off_by(r) * ((BounceParameters *)setup->parameters)->restitution
                     : setup->model == &boids_model ? ((BoidsParameters *)setup->parameters)->restitution
                                                    : 0;
    for (int axis = 0; axis < box->dimension; axis++) {
        const double wall = fmin(fmax(x->e[axis], box->origin.e[axis]), box_upper(box, axis));
        const double depth = x->e[axis] - wall;
        if (!box_has_walls(box, axis) || depth == 0)
            continue;
        x->e[axis] = wall - e * depth;
        v->e[axis] *= v->e[axis] * depth > 0 ? -e : 1;
    }
}

static inline void step_with_inertia(SchemeRun *r)
{
    const Method method = r->scheme->method;
    const double h = r->setup->step;
    Vec *x = r->state.x, *v = r->state.v;
    accelerate(r, x, v, r->first);
    for (size_t i = 0; i < r->state.count; i++) {
        r->v[i] = within_speed_limits(r, vec_step(v[i], h, r->first[i]));
        r->x[i] = vec_step(x[i], h, method == SYMPLECTIC_EULER ? r->v[i] : v[i]);
    }
    if (method == HEUN)
        accelerate(r, r->x, r->v, r->second);
    for (size_t i = 0; i < r->state.count; i++) {
        x[i] = method == HEUN ? vec_step(x[i], h / 2, vec_add(v[i], r->v[i])) : r->x[i];
        v[i] = method == HEUN
                   ? within_speed_limits(r, vec_step(v[i], h / 2, vec_add(r->first[i], r->second[i])))
                   : r->v[i];
        bounce_off_walls(r, &x[i], &v[i]);
    }
}

static inline bool scheme_takes(const Scheme *scheme, const Case *setup)
{
    bool takes = setup->model == scheme->model && setup->constraints.count == 0;
    for (size_t i = 0; i < setup->particles.count; i++)
        takes &= !setup->particles.fixed[i] || setup->model == &pbd_model;
    const PbdParameters *pbd = setup->parameters;
    const PbfParameters *pbf = setup->parameters;
    if (!takes || setup->model == &pbd_model)
        return takes && pbd->adhesion == 0 && pbd->diffusion == 0;
    if (setup->box.shear != 0 || obstacles_count(setup->model->traits(setup).obstacles) > 0)
        return false;
    if (setup->model == &pbf_model)
        return pbf->form != FORM_TEXTBOOK && pbf->kernel == KERNEL_WENDLAND && pbf->walls != WALLS_MIRROR &&
               pbf->vorticity == 0 && isnan(pbf->max_speed);
    return setup->model == &bounce_model || !boids_have_target(setup->parameters);
}

static inline Vec as_stored(const Solver *solver, Vec a)
{
    for (int axis = 0; axis < 3 && solver->roundoff >= ROUNDOFF_SINGLE; axis++) {
        volatile float single = (float)a.e[axis];
        a.e[axis] = (double)single;
    }
    return a;
}

static inline Status run_scheme(Solver *self, const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    if (!scheme_takes((Scheme *)self, setup))
        return FAIL(error, STATUS_NOT_OFFERED, "the scheme does not take this case");
    const Frame first = case_first_frame(setup);
    Pool pool = {0};
    SchemeRun r = {(Scheme *)self,
                   setup,
                   .x = POOL_NEW(&pool, Vec, first.count),
                   .v = POOL_NEW(&pool, Vec, first.count),
                   .first = POOL_NEW(&pool, Vec, first.count),
                   .second = POOL_NEW(&pool, Vec, first.count),
                   .excess = POOL_NEW(&pool, double, first.count),
                   .box = setup->box};
    assert_ok(frame_copy(&r.state, &first, error), error);
    Status status = run->sink.receive(run->sink.context, &r.state, error);
    while (status == STATUS_OK && r.state.step < setup->steps) {
        for (const long next = next_frame_step(r.state.step, run->every, setup->steps);
             r.state.step < next;) {
            (setup->model == &pbd_model ? step_pbd : step_with_inertia)(&r);
            r.box.time = r.state.time = case_time(setup, ++r.state.step);
            for (size_t i = 0; i < first.count; i++) {
                box_wrap_particle(&r.box, &r.state.x[i], &r.state.v[i], NULL);
                r.state.x[i] = as_stored(self, r.state.x[i]);
                r.state.v[i] = as_stored(self, r.state.v[i]);
            }
        }
        status = run->sink.receive(run->sink.context, &r.state, error);
    }
    frame_free(&r.state);
    pool_free(&pool);
    return status;
}

// It claims a scheme of its own, of first order.
static inline Scheme scheme_of(const Model *model, Method method, Flaw flaw, bool in_float)
{
    return (Scheme){{.name = "external",
                     .roundoff = in_float ? ROUNDOFF_SINGLE : ROUNDOFF_DOUBLE,
                     .run = run_scheme,
                     .can = CAN_STEP,
                     .from_user = true,
                     .claim = {.own_scheme = true, .takes_others = true, .order = 1}},
                    model,
                    method,
                    flaw};
}
