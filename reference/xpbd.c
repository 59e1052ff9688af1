// Position-based dynamics with inertia. The numbers are those of the step in docs/reference/models/xpbd.md.
#include "models/xpbd.h"

#include "reference/simulation.h"
#include "reference/xpbd_constraints.h"
#include "reference/xpbd_contacts.h"

typedef struct {
    Vec *b, *d;              // a position is b + d
    Vec *last_move, *last_v; // x - x_prev and v_prev, for bdf2
    bool has_history;
    ConstraintSweep constraints;
    Contacts contacts;
} Work;

// Wrapped positions leave open how many periods a particle went. Its velocities tell that.
static void recall(const Simulation *s, Work *work, Past past)
{
    for (size_t i = 0; i < s->count; i++) {
        const double share = is_fixed(s, i) ? 0 : s->h / 3;
        const Vec rise = vec_scale(share, vec_step(past.v[i], 2, s->v[i]));
        // The earlier state is taken in the image in which the particle has ended.
        const Vec jump = box_image_velocity(&s->box, vec_add(past.x[i], rise), s->x[i]);
        work->last_v[i] = vec_sub(past.v[i], jump);
        const Vec about = vec_scale(share, vec_step(work->last_v[i], 2, s->v[i]));
        const Vec plain = vec_step(vec_sub(s->x[i], past.x[i]), -s->h, jump);
        work->last_move[i] = vec_add(about, box_separation(&s->box, plain, about));
    }
    work->has_history = true;
}

static void start(Simulation *s)
{
    Work *work = POOL_NEW(&s->pool, Work, 1);
    s->work = work;
    if (!work)
        return;
    work->b = POOL_NEW(&s->pool, Vec, s->count);
    work->d = POOL_NEW(&s->pool, Vec, s->count);
    work->last_move = POOL_NEW(&s->pool, Vec, s->count);
    work->last_v = POOL_NEW(&s->pool, Vec, s->count);
    work->constraints = constraint_sweep_create(s->setup, &s->rounding, &s->pool);
    contacts_create(&work->contacts, s->setup, &s->pool);
    const XpbdParameters *p = s->setup->parameters;
    if (p->integrator == XPBD_BDF2 && s->setup->past.x && !s->pool.failed)
        recall(s, work, s->setup->past);
}

// 1. `past` is 1/3 in a bdf2 step, and else 0.
static void predict(Simulation *s, Work *work, double past, double tau, size_t i)
{
    const Vec u = vec_step(s->v[i], past, vec_sub(s->v[i], work->last_v[i]));
    const Vec acceleration = s->setup->model->outer_force(s->setup, i, s->x[i]);
    work->last_v[i] = s->v[i];
    work->last_move[i] = vec_scale(past, work->last_move[i]);
    work->b[i] = vec_add(s->x[i], work->last_move[i]);
    work->d[i] = vec(0, 0, 0);
    if (!is_fixed(s, i))
        add_to_move(&s->rounding, s->setup, i, work->b[i], &work->d[i],
                    vec_scale(tau, vec_step(u, tau, acceleration)));
}

// 3.
static void finish(Simulation *s, Work *work, double tau, size_t i)
{
    s->v[i] = vec_scale(1 / tau, work->d[i]);
    s->x[i] = vec_add(work->b[i], work->d[i]);
    work->last_move[i] = vec_add(work->last_move[i], work->d[i]);
    const Vec unwrapped = s->x[i];
    wrap(s, i);
    if (s->box.shear == 0)
        return;
    const Vec jump = box_image_velocity(&s->box, unwrapped, s->x[i]);
    work->last_v[i] = vec_sub(work->last_v[i], jump);
    work->last_move[i] = vec_step(work->last_move[i], -s->h, jump);
}

static Status step(Simulation *s, Error *error)
{
    const XpbdParameters *p = s->setup->parameters;
    Work *work = s->work;
    const double past = work->has_history ? 1.0 / 3 : 0, tau = (1 - past) * s->h;
    FOR_EACH_PARTICLE(i, s->count, predict(s, work, past, tau, i));
    advance_clock(s);
    TRY(contacts_begin(&work->contacts, s, error));
    constraint_sweep_begin(&work->constraints);
    for (long iteration = 0; iteration < p->iterations; iteration++) {
        constraint_sweep(&work->constraints, &s->box, tau, work->b, work->d);
        TRY(contacts_resolve(&work->contacts, s, work->b, work->d, error));
    }
    FOR_EACH_PARTICLE(i, s->count, finish(s, work, tau, i));
    work->has_history = p->integrator == XPBD_BDF2;
    return STATUS_OK;
}

const ReferenceModel xpbd_reference = {.start = start, .step = step};
