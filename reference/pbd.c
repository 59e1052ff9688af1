// First-order position-based dynamics. The numbers are those of the step in docs/reference/models/pbd.md.
#include "reference/brownian.h"
#include "reference/pbd_forces.h"
#include "reference/pbd_projections.h"
#include "reference/simulation.h"
#include "reference/sweep_order.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Vec *u;                      // the free velocity: o_i + w_i sum F_ij, or 0 if i is fixed
    Vec *dx;                     // the move of one sweep
    Vec *moved;                  // all moves of the step so far
    Case grown;                  // a view with the radii of the step's end, for the projections
    const double *unequal_radii; // those radii, or NULL if they are always equal
    PbdForces forces;
    Brownian paths;
    Boundaries boundaries;
    Rods rods;
    PairOrder order;
    SweepRange range;
} Work;

static void start(Simulation *s)
{
    Work *work = POOL_NEW(&s->pool, Work, 1);
    s->work = work;
    if (!work)
        return;
    work->u = POOL_NEW(&s->pool, Vec, s->count);
    work->dx = POOL_NEW(&s->pool, Vec, s->count);
    work->moved = POOL_NEW(&s->pool, Vec, s->count);
    work->forces = pbd_forces_create(s->setup, &s->neighbors, &s->pool);
    work->forces.rounding = s->rounding;
    work->grown = *s->setup;
    if (case_growth(s->setup))
        work->grown.particles.radius = POOL_NEW(&s->pool, double, s->count);
    work->unequal_radii = case_growth(s->setup) ? work->grown.particles.radius
                                                : radii_if_unequal(s->setup->particles.radius, s->count);
    work->rods = rods_create(s->setup, &s->pool);
    const PbdParameters *p = s->setup->parameters;
    if (p->diffusion > 0)
        work->paths = brownian_create(s->setup, (uint32_t)p->seed, &s->pool);
    work->range = sweep_range_create(s->setup);
}

static void stop(Simulation *s)
{
    const Work *work = s->work;
    if (work)
        free(work->order.pairs);
}

// u_i += sqrt(2 D w_i) dW_i / h
static void add_noise(Simulation *s, Work *work, double diffusion)
{
    const Case *setup = s->setup;
    Vec *dW = work->dx;
    brownian_increments(&work->paths, s->t - setup->clock_error, s->end - setup->clock_error, dW);
    FOR_EACH_PARTICLE(
        i, s->count,
        work->u[i] = vec_step(work->u[i],
                              sqrt(2 * diffusion * particles_mobility(&setup->particles, i)) / s->h, dW[i]));
}

// 1. x_i += h u_i. Until line 3, v_i holds only its jumps on a sliding seam.
static inline void euler_step(Simulation *s, Work *work, size_t i)
{
    s->v[i] = vec(0, 0, 0);
    work->moved[i] = vec_scale(s->h, work->u[i]);
    s->x[i] = vec_add(s->x[i], work->moved[i]);
    wrap(s, i);
}

// x_i += dx_i
static inline void move(Simulation *s, Work *work, size_t i)
{
    s->x[i] = vec_add(s->x[i], work->dx[i]);
    work->moved[i] = vec_add(work->moved[i], work->dx[i]);
    wrap(s, i);
}

// 2a.
static void sweep_rods(Simulation *s, Work *work)
{
    if (work->rods.count == 0)
        return;
    memset(work->dx, 0, s->count * sizeof *work->dx);
    for (size_t k = 0; k < work->rods.count; k++)
        project_rod(s->setup, &s->box, s->x, work->dx, &work->rods.items[k]);
    FOR_EACH_PARTICLE(i, s->count, move(s, work, i));
}

// 2b, with every projection from the same positions.
static Status sweep_pairs_at_once(Simulation *s, Work *work, Error *error)
{
    TRY(find_contacts(s, work->unequal_radii, work->range.contact, 0, error));
    FOR_EACH_PARTICLE(i, s->count, work->dx[i] = jacobi_move(&work->grown, &s->box, s->x, &s->neighbors, i));
    return STATUS_OK;
}

// 2b, with each projection after those before it. If it may have missed a pair, it starts again.
static Status sweep_pairs_in_order(Simulation *s, Work *work, Error *error)
{
    do {
        TRY(find_contacts(s, work->unequal_radii, work->range.contact, sweep_range_begin(&work->range),
                          error));
        TRY(pair_order_build(&work->order, &s->neighbors, s->count, s->setup->parameters, error));
        memset(work->dx, 0, s->count * sizeof *work->dx);
        for (size_t k = 0; k < work->order.count; k++) {
            const size_t i = work->order.pairs[k].i, j = work->order.pairs[k].j;
            if (project_pair(&work->grown, &s->box, s->x, work->dx, i, j))
                round_projection(&s->rounding, s->setup, s->x, work->dx, i, j);
            sweep_range_note_moves(&work->range, work->dx[i], work->dx[j]);
        }
    } while (sweep_range_was_too_short(&work->range));
    return STATUS_OK;
}

// 2c. x_i + dx_i meets the walls and the obstacles.
static inline void move_within_walls(Simulation *s, Work *work, size_t i)
{
    const Vec projected = vec_add(s->x[i], work->dx[i]);
    const double radius = work->grown.particles.radius[i];
    if (!is_fixed(s, i))
        s->x[i] = push_out(s, &work->boundaries, projected, radius, radius);
    const Vec by_walls = vec_sub(s->x[i], projected);
    work->moved[i] = vec_add(work->moved[i], vec_add(work->dx[i], by_walls));
    wrap(s, i);
}

// 3. v_i = moved_i / h
static inline void set_velocity(Simulation *s, const Work *work, size_t i)
{
    s->v[i] = vec_step(s->v[i], 1 / s->h, work->moved[i]);
}

static Status step(Simulation *s, Error *error)
{
    const PbdParameters *p = s->setup->parameters;
    Work *work = s->work;
    TRY(pbd_free_velocities(&work->forces, s->x, s->t, work->u, error));
    if (p->diffusion > 0)
        add_noise(s, work, p->diffusion);
    advance_clock(s);
    if (case_growth(s->setup)) {
        TRY(rounded_radii(&s->rounding, s->setup, s->x, s->end, work->grown.particles.radius,
                          &work->range.contact, error));
        work->range.usual = usual_diameter(work->grown.particles.radius, s->count);
    }
    TRY(find_boundaries(s, &p->obstacles, &work->boundaries, error));
    FOR_EACH_PARTICLE(i, s->count, euler_step(s, work, i));
    for (long sweep = 0; sweep < p->sweeps && s->count > 0; sweep++) {
        begin_iteration(s);
        sweep_rods(s, work);
        if (p->sweep == SWEEP_JACOBI)
            TRY(sweep_pairs_at_once(s, work, error));
        else
            TRY(sweep_pairs_in_order(s, work, error));
        FOR_EACH_PARTICLE(i, s->count, move_within_walls(s, work, i));
    }
    FOR_EACH_PARTICLE(i, s->count, set_velocity(s, work, i));
    return STATUS_OK;
}

const ReferenceModel pbd_reference = {start, step, stop};
