// xpbd's limit, integrated by GSL's adaptive Runge-Kutta method of order 8.
#include "models/xpbd.h"
#include "reference/oracles/limit_equations.h"
#include "reference/oracles/oracles.h"
#include "util/number.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

// On the error of a step, as a share of the case's size. A second, looser run shows the uncertainty.
#define TOLERANCE 1e-13
#define LOOSER 100

// Evaluations of a constraint in one run: a second or two. A step has 13 stages.
#define MOST_WORK 0x1p24
#define STAGES 13

// As a share of the case's size. Coordinates from a float code meet a rigid constraint no better than this.
#define MOST_RIGID_ERROR 1e-6

#define TOO_COSTLY "the case is too large or too stiff for it"

static Status decline_singular(double t, Answer *answer, Error *error)
{
    answer->is_singular = true;
    return DECLINE(error, "the rigid constraints are singular at t = %g, as in a taut rope or a flat sheet",
                   t);
}

typedef struct {
    LimitEquations equations;
    size_t count;
    double size, pace; // a velocity is kept as the distance that it covers in the time `pace`
    Vec *state;        // the displacements, then those distances
    Vec *v, *x;
    double work;
} Integration;

static int rates(double t, const double *values, double *derivatives, void *context)
{
    Integration *s = context;
    limit_set_time(&s->equations, t);
    const Vec *state = (const Vec *)values;
    Vec *v = (Vec *)derivatives, *a = v + s->count;
    for (size_t i = 0; i < s->count; i++)
        v[i] = vec_scale(1 / s->pace, state[s->count + i]);
    if (!limit_accelerations(&s->equations, state, v, a))
        return GSL_EBADFUNC;
    for (size_t i = 0; i < s->count; i++)
        a[i] = vec_scale(s->pace, a[i]);
    return GSL_SUCCESS;
}

// The longest edge of a constraint, or if there is none, how far a particle flies.
static double size_of(const Case *setup)
{
    const Particles *p = &setup->particles;
    const double T = case_duration(setup);
    double edge = 0, flight = 0;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        for (int m = 1; m < c->size; m++)
            edge = fmax(edge, box_distance(&setup->box, p->x[c->particle[m]], p->x[c->particle[0]]));
    }
    for (size_t i = 0; i < p->count; i++)
        flight = fmax(flight,
                      T * (vec_norm(p->v[i]) + T * vec_norm(setup->model->outer_force(setup, i, p->x[i]))));
    return edge > 0 ? edge : flight > 0 ? flight : 1;
}

// A contact between two steps must not go unseen, so each gap gets the distance by which it has just changed.
static bool may_touch(const Integration *s, const Boundaries *before, const Boundaries *all, double dt)
{
    const Case *setup = s->equations.setup;
    const Particles *p = &setup->particles;
    const bool has_radii = case_largest_diameter(setup) > 0;
    for (size_t i = 0; i < s->count; i++) {
        for (size_t k = 0; k < all->count && !p->fixed[i]; k++) {
            const Gap gap = boundary_gap(all, k, s->x[i]);
            const Vec travel = boundary_travel(before, all, k, s->x[i]);
            if (gap.distance <= p->radius[i] + (dt * vec_norm(s->v[i]) + vec_norm(travel)) / 2)
                return true;
        }
        for (size_t j = 0; j < i && has_radii; j++) {
            const double reach = p->radius[i] + p->radius[j];
            if (reach > 0 && !(p->fixed[i] && p->fixed[j]) &&
                box_distance(&all->box, s->x[i], s->x[j]) <=
                    reach +
                        dt * vec_norm(box_relative_velocity(&all->box, s->x[i], s->x[j], s->v[i], s->v[j])) /
                            2)
                return true;
        }
    }
    return false;
}

// Takes the state as it is after a step of dt, and declines if the equations no longer describe the case.
static Status accept(Integration *s, double t, double dt, Answer *answer, Error *error)
{
    const Case *setup = s->equations.setup;
    const Obstacles *obstacles = &((const XpbdParameters *)setup->parameters)->obstacles;
    Boundaries before, all;
    TRY(boundaries_at(setup, obstacles, setup->start + t - dt, &before, error));
    TRY(boundaries_at(setup, obstacles, setup->start + t, &all, error));
    limit_set_time(&s->equations, t);
    for (size_t i = 0; i < s->count; i++) {
        s->x[i] = vec_add(setup->particles.x[i], s->state[i]);
        s->v[i] = vec_scale(1 / s->pace, s->state[s->count + i]);
        box_wrap_particle(&all.box, &s->x[i], &s->v[i], NULL);
    }
    if (may_touch(s, &before, &all, dt))
        return DECLINE(error, "it knows no contacts, and there is one at t = %g", setup->start + t);
    double *rigid_error = &answer->uncertainty;
    *rigid_error = worst_of(*rigid_error, limit_rigid_error(&s->equations, s->state));
    LimitEquations *e = &s->equations;
    if (*rigid_error <= MOST_RIGID_ERROR * s->size &&
        (e->rank == e->rigid_count || limit_choose_independent(e, s->state) == e->rank))
        return STATUS_OK;
    return t > 0 ? decline_singular(setup->start + t, answer, error)
                 : DECLINE(error, "the start misses a rigid constraint by %.2g", *rigid_error);
}

static Status follow(Integration *s, gsl_odeiv2_driver *driver, Answer *answer, Error *error)
{
    const Case *setup = s->equations.setup;
    for (size_t i = 0; i < s->count; i++)
        s->v[i] = start_velocity(setup, i);
    limit_set_time(&s->equations, 0);
    limit_equations_start(&s->equations, s->v);
    for (size_t i = 0; i < s->count; i++) {
        s->state[i] = vec(0, 0, 0);
        s->state[s->count + i] = vec_scale(s->pace, s->v[i]);
    }
    double t = 0, dt = setup->step / 16, work = 0;
    // The error control does not see a wall that comes and goes, or an image that slides past.
    const bool has_clock = ((const XpbdParameters *)setup->parameters)->obstacles.moving_wall_count > 0 ||
                           (setup->box.shear != 0 && xpbd_has_contacts(setup));
    TRY(accept(s, 0, 0, answer, error));
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        while (t < elapsed(setup, frame)) {
            const double before = t;
            dt = has_clock ? fmin(dt, setup->step) : dt;
            if (gsl_odeiv2_evolve_apply(driver->e, driver->c, driver->s, driver->sys, &t,
                                        elapsed(setup, frame), &dt, (double *)s->state) != GSL_SUCCESS)
                return s->equations.rank > 0 ? decline_singular(setup->start + t, answer, error)
                                             : DECLINE(error, "a force jumps at t = %g", setup->start + t);
            TRY(accept(s, t, t - before, answer, error));
            work += s->work;
            if (work > MOST_WORK * (t / case_duration(setup) + 1.0 / 8))
                return DECLINE(error, TOO_COSTLY);
        }
        frame_assign(frame, &(Frame){.time = frame->time, .count = s->count, .x = s->x, .v = s->v});
    }
    return STATUS_OK;
}

static Status integrate(Integration *s, double tolerance, Answer *answer, Error *error)
{
    const gsl_odeiv2_system system = {rates, NULL, 6 * s->count, s};
    gsl_odeiv2_driver *driver = gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, s->pace,
                                                              tolerance * s->size, tolerance);
    if (!driver)
        return OUT_OF_MEMORY(error);
    const Status status = follow(s, driver, answer, error);
    gsl_odeiv2_driver_free(driver);
    return status;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    const size_t count = setup->particles.count;
    const double pairs = case_largest_diameter(setup) > 0 ? (double)count * (double)count / 8 : 0;
    const double work = STAGES * limit_equations_work(setup) + pairs;
    if (work * fmax((double)request->intervals, 16) > MOST_WORK)
        return DECLINE(error, TOO_COSTLY);
    Pool pool = {0};
    Integration s = {limit_equations_create(setup, &pool),
                     count,
                     size_of(setup),
                     case_duration(setup) / 16,
                     POOL_NEW(&pool, Vec, 2 * count),
                     POOL_NEW(&pool, Vec, count),
                     POOL_NEW(&pool, Vec, count),
                     work};
    Answer loose = {0};
    Status status = pool.failed ? OUT_OF_MEMORY(error) : integrate(&s, TOLERANCE, answer, error);
    if (status == STATUS_OK)
        status = trajectory_copy(&loose.trajectory, &answer->trajectory, error);
    if (status == STATUS_OK)
        status = integrate(&s, LOOSER * TOLERANCE, &loose, error);
    for (size_t k = 0; k < loose.trajectory.count && status == STATUS_OK; k++) {
        const Frame *frame = &answer->trajectory.frames[k];
        const Box box = box_at(&setup->box, frame->time);
        for (size_t i = 0; i < count; i++)
            answer->uncertainty = worst_of(answer->uncertainty,
                                           box_distance(&box, loose.trajectory.frames[k].x[i], frame->x[i]));
    }
    trajectory_free(&loose.trajectory);
    pool_free(&pool);
    return status;
}

const Oracle ode_oracle = {"xpbd",
                           "the limit ODE, with rigid constraints in index-1 form",
                           .numerical = true,
                           .adaptive = true,
                           .has_velocity = true,
                           .solve = solve};
