// The classical Runge-Kutta method on the ODE that compliant PBF tends to, with neighbors found at every
// stage.
#include "reference/fluid_pairs.h"
#include "reference/oracles/oracles.h"
#include "util/number.h"
#include "util/pool.h"

#include <string.h>

typedef struct {
    const Case *setup;
    size_t count;
    Vec *x, *v; // the stage's state, wrapped
    Vec *rate;  // its velocity before the wrap
    Vec *a, *x_sum, *v_sum;
    double *C;
    Neighbors neighbors;
    InjectedRounding rounding; // none
    Box box;
} RungeKuttaStage;

static Status accelerate(RungeKuttaStage *s, Error *error)
{
    const PbfParameters *p = s->setup->parameters;
    const int dimension = s->setup->box.dimension;
    const Box box = s->box;
    TRY(neighbors_find(&s->neighbors, &box, s->x, s->count, p->support, error));
    for (size_t i = 0; i < s->count; i++) {
        double C = p->volume * pbf_weight(p, dimension, 0) - 1;
        FOR_EACH_PARTNER (other, s, i)
            C += p->volume * other.W;
        s->C[i] = p->one_sided && C < 0 ? 0 : C;
    }
    for (size_t i = 0; i < s->count; i++) {
        Vec a = s->setup->model->outer_force(s->setup, i, s->x[i]);
        FOR_EACH_PARTNER (other, s, i) {
            const double push =
                (s->C[i] + s->C[other.j]) / p->compliance + p->tensile * tensile_shape(p, dimension, other.W);
            a = vec_step(a, -push, other.G);
            a = vec_step(a, p->viscosity * p->volume * other.W, relative_velocity(s->v, i, other));
        }
        s->a[i] = s->setup->particles.fixed[i] ? vec(0, 0, 0) : a;
    }
    return STATUS_OK;
}

static Status require_clear(const Case *setup, double t, const Vec *x, Error *error)
{
    Boundaries all;
    TRY(boundaries_at(setup, &pbf_parameters(setup)->obstacles, t, &all, error));
    return require_clear_of_boundaries(setup, &all, x, (BoundaryRange){0}, error);
}

static Status take_step(RungeKuttaStage *s, double t, double h, Frame *state, Error *error)
{
    static const double WEIGHT[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}, REACH[] = {0, 0.5, 0.5, 1};
    for (int stage = 0; stage < 4; stage++) {
        s->box.time = t + REACH[stage] * h;
        for (size_t i = 0; i < s->count; i++) {
            s->x[i] = vec_step(state->x[i], REACH[stage] * h, s->rate[i]);
            s->v[i] = s->rate[i] = vec_step(state->v[i], REACH[stage] * h, s->a[i]);
            box_wrap_particle(&s->box, &s->x[i], &s->v[i], NULL);
        }
        TRY(accelerate(s, error));
        for (size_t i = 0; i < s->count; i++) {
            s->x_sum[i] = vec_step(stage == 0 ? vec(0, 0, 0) : s->x_sum[i], WEIGHT[stage] * h, s->rate[i]);
            s->v_sum[i] = vec_step(stage == 0 ? vec(0, 0, 0) : s->v_sum[i], WEIGHT[stage] * h, s->a[i]);
        }
    }
    for (size_t i = 0; i < s->count; i++) {
        state->x[i] = vec_add(state->x[i], s->x_sum[i]);
        state->v[i] = vec_add(state->v[i], s->v_sum[i]);
        if (!vec_is_finite(state->x[i]))
            return DECLINE(error, "its own run blew up; give a finer 'resolution'");
    }
    return require_clear(s->setup, t + h, state->x, error);
}

static Status integrate(const Case *setup, long steps_per_frame, Trajectory *path, Error *error)
{
    const size_t n = setup->particles.count;
    const double h = case_duration(setup) / (double)(path->count - 1) / (double)steps_per_frame;
    Pool pool = {0};
    RungeKuttaStage s = {setup,
                         n,
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, Vec, n),
                         POOL_NEW(&pool, double, n),
                         .neighbors = {0},
                         .box = setup->box};
    Status status = pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
    for (size_t k = 0; k < path->count && status == STATUS_OK; k++) {
        Frame *frame = &path->frames[k];
        memcpy(frame->x, k == 0 ? setup->particles.x : frame[-1].x, n * sizeof(Vec));
        memcpy(frame->v, k == 0 ? setup->particles.v : frame[-1].v, n * sizeof(Vec));
        for (size_t i = 0; i < n; i++)
            frame->v[i] = setup->particles.fixed[i] ? vec(0, 0, 0) : frame->v[i];
        for (long step = 0; step < steps_per_frame && k > 0 && status == STATUS_OK; step++)
            status = take_step(&s, frame[-1].time + (double)step * h, h, frame, error);
    }
    neighbors_free(&s.neighbors);
    pool_free(&pool);
    return status;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    const PbfParameters *p = setup->parameters;
    if (p->form != FORM_COMPLIANT || p->vorticity != 0 || !isnan(p->max_speed))
        return DECLINE(error, "it needs the compliant form, with no vorticity confinement or speed limit");
    TRY(require_clear(setup, setup->start, setup->particles.x, error));
    const long coarse_steps = steps_per_interval(setup, request, 2 * request->resolution);
    Trajectory coarse;
    Status status = trajectory_copy(&coarse, &answer->trajectory, error);
    if (status == STATUS_OK)
        status = integrate(setup, coarse_steps, &coarse, error);
    if (status == STATUS_OK)
        status = integrate(setup, 2 * coarse_steps, &answer->trajectory, error);
    for (size_t k = 0; k < coarse.count && status == STATUS_OK; k++)
        for (size_t i = 0; i < setup->particles.count; i++)
            answer->uncertainty =
                worst_of(answer->uncertainty,
                         vec_norm(vec_sub(coarse.frames[k].x[i], answer->trajectory.frames[k].x[i])));
    trajectory_free(&coarse);
    return status;
}

const Oracle rk4_oracle = {"pbf", "RK4 on the ODE that the compliant form tends to", .numerical = true,
                           .has_velocity = true, .solve = solve};
