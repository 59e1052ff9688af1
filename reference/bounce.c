// Free particles against boundaries, as in docs/reference/models/bounce.md. flight.c has one particle's step.
#include "models/bounce.h"

#include "reference/flight.h"
#include "reference/simulation.h"

typedef struct {
    Boundaries boundaries;
    Flight flight;
} Work;

static void start(Simulation *s)
{
    static const double LAMBDA[] = {
        [INTEGRATOR_VERLET] = 0.5, [INTEGRATOR_SYMPLECTIC_EULER] = 1, [INTEGRATOR_EULER] = 0};
    const BounceParameters *p = s->setup->parameters;
    Work *work = POOL_NEW(&s->pool, Work, 1);
    s->work = work;
    if (!work)
        return;
    boundaries_list(&work->boundaries, &s->setup->box, &p->obstacles);
    // The tolerance tau also scales with h^2 |g|. Boundaries that meet at the origin give it no other length.
    work->boundaries.extent = fmax(work->boundaries.extent, s->h * s->h * vec_norm(p->gravity));
    work->flight = (Flight){&work->boundaries, p->response,           p->restitution,
                            p->gravity,        LAMBDA[p->integrator], .rounding = s->rounding};
}

static void advance(Simulation *s, const Work *work, size_t i)
{
    if (is_fixed(s, i))
        s->v[i] = vec(0, 0, 0);
    else
        fly(&work->flight, s->h, &s->x[i], &s->v[i]);
    wrap(s, i);
}

static Status step(Simulation *s, Error *error)
{
    (void)error;
    FOR_EACH_PARTICLE(i, s->count, advance(s, s->work, i));
    return STATUS_OK;
}

const ReferenceModel bounce_reference = {.start = start, .step = step};
