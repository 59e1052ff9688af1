// Particles that diffuse and never meet: free, in a well, or reflected by a wall. Each follows its own path
// W.
#include "reference/brownian.h"
#include "models/pbd.h"
#include "reference/oracles/oracles.h"
#include "search/cell_list.h"

// In a well the integral of the noise is known only to first order, so it takes steps this much shorter.
#define STEPS_IN_A_WELL 64

// The deepest point of a path is sought down to this share of the resolution.
#define FINEST_SHARE 0x1p-12

// A Brownian bridge whose ends are g and g' under a level passes it with the chance exp(-2 g g' / variance).
// This exponent makes that 1e-10.
#define UNLIKELY 23

// One wall of one particle.
typedef struct {
    double place; // of the center at contact
    double side;  // 1 for an upper wall, -1 for a lower one, and 0 for none
    double push;  // the furthest that the free path has been beyond it
} Reflector;

typedef struct {
    Vec free, coarse; // where it would be without walls; the second at half the resolution
    Vec pending;      // the noise that `coarse` has yet to take
    Reflector walls[3];
} Walker;

typedef struct {
    const Case *setup;
    const PbdParameters *p;
    Brownian paths;
    Walker *walkers;
    Vec *dW;
    Boundaries boundaries;
    Neighbors neighbors;
    double finest;
} Diffusion;

static double amplitude(const Diffusion *d, size_t i)
{
    return sqrt(2 * d->p->diffusion * particles_mobility(&d->setup->particles, i));
}

static Vec drift(const Diffusion *d, size_t i, Vec x)
{
    const Particles *particles = &d->setup->particles;
    const Vec constant = vec_add(particles->force[i], d->p->force);
    return particles->fixed[i] ? vec(0, 0, 0)
                               : vec_step(constant, d->p->attraction, vec_sub(d->p->center, x));
}

// The mean of Ornstein and Uhlenbeck's solution after the time h, given the noise's increment.
static Vec relaxed(const Diffusion *d, size_t i, Vec x, double h, Vec noise)
{
    const double decay = d->p->attraction * h;
    return vec_step(x, decay == 0 ? 1 : -expm1(-decay) / decay, vec_step(noise, h, drift(d, i, x)));
}

// Without walls and without a well.
static Vec free_place(const Diffusion *d, size_t i, double t)
{
    const Case *setup = d->setup;
    const Vec x = setup->particles.x[i];
    const Vec W =
        brownian_increment(d->paths.seed, setup->particles.id[i], d->paths.dimension, setup->start, t);
    return vec_step(vec_step(x, t - setup->start, drift(d, i, x)), amplitude(d, i), W);
}

typedef struct {
    double time, beyond; // how far the free path is beyond the wall
} Excursion;

static Excursion excursion_at(const Diffusion *d, size_t i, int axis, double t)
{
    const Reflector *wall = &d->walkers[i].walls[axis];
    return (Excursion){t, wall->side * (free_place(d, i, t).e[axis] - wall->place)};
}

// Halves the interval wherever the path could go further than it is known to.
static void seek_deepest(const Diffusion *d, size_t i, int axis, Excursion a, Excursion b)
{
    double *push = &d->walkers[i].walls[axis].push;
    *push = fmax(*push, fmax(a.beyond, b.beyond));
    const double span = b.time - a.time, variance = pow(amplitude(d, i), 2) * span;
    if (span <= fmax(d->finest, ldexp(b.time, -BROWNIAN_DEPTH)) ||
        2 * (*push - a.beyond) * (*push - b.beyond) >= UNLIKELY * variance)
        return;
    const Excursion middle = excursion_at(d, i, axis, a.time + span / 2);
    seek_deepest(d, i, axis, a, middle);
    seek_deepest(d, i, axis, middle, b);
}

// Skorokhod's formula.
static Vec reflected(Walker *walker)
{
    Vec x = walker->free;
    for (int axis = 0; axis < 3; axis++) {
        Reflector *wall = &walker->walls[axis];
        wall->push = fmax(wall->push, wall->side * (x.e[axis] - wall->place));
        x.e[axis] -= wall->side * wall->push;
    }
    return x;
}

// Leaves x wrapped.
static Status require_alone(Diffusion *d, double t, Vec *x, Error *error)
{
    const Case *setup = d->setup;
    const Particles *p = &setup->particles;
    const Box *box = &setup->box;
    for (size_t i = 0; i < p->count; i++) {
        if (!vec_is_finite(x[i]))
            return DECLINE(error, "a particle is lost to infinity at t = %g", t);
        for (int axis = 0; axis < 3 && !p->fixed[i]; axis++) {
            const double side = d->walkers[i].walls[axis].side, place = x[i].e[axis];
            if (box_has_walls(box, axis) && ((side >= 0 && place < box->origin.e[axis] + p->radius[i]) ||
                                             (side <= 0 && place > box_upper(box, axis) - p->radius[i])))
                return DECLINE(error, "a particle %s at t = %g",
                               side == 0 ? "in a well reaches a wall" : "reaches the further of two walls",
                               t);
        }
        x[i] = box_wrap(box, x[i], NULL);
    }
    d->boundaries.box.time = t;
    TRY(require_clear_of_boundaries(setup, &d->boundaries, x, (BoundaryRange){0, d->boundaries.wall_count},
                                    error));
    const Reach reach = {p->radius, 0, case_largest_diameter(setup)};
    TRY(neighbors_find_sized(&d->neighbors, box, x, p->count, reach, error));
    for (size_t i = 0; i < p->count; i++)
        FOR_EACH_NEIGHBOR (j, d->neighbors.of[i])
            if (!(p->fixed[i] && p->fixed[j]) && box_distance(box, x[i], x[j]) < p->radius[i] + p->radius[j])
                return DECLINE(error, "two particles touch at t = %g", t);
    return STATUS_OK;
}

// Takes an even number of steps from one frame to the next.
static Status advance(Diffusion *d, double from, long steps, Frame *frame, Error *error)
{
    const double h = (frame->time - from) / (double)steps;
    for (long step = 1; step <= steps; step++) {
        const double t = from + (double)step * h;
        brownian_increments(&d->paths, from + (double)(step - 1) * h, t, d->dW);
        for (size_t i = 0; i < frame->count; i++) {
            Walker *walker = &d->walkers[i];
            const Vec noise = vec_scale(amplitude(d, i), d->dW[i]);
            walker->free = relaxed(d, i, walker->free, h, noise);
            if (step % 2 == 0)
                walker->coarse = relaxed(d, i, walker->coarse, 2 * h, vec_add(walker->pending, noise));
            walker->pending = noise;
            frame->x[i] = reflected(walker);
        }
        TRY(require_alone(d, t, frame->x, error));
    }
    return STATUS_OK;
}

// Returns the uncertainty of the place that it gives the particle.
static double settle(Diffusion *d, size_t i, double from, Frame *frame)
{
    Walker *walker = &d->walkers[i];
    double uncertainty = 0;
    if (d->p->attraction != 0)
        uncertainty = vec_norm(vec_sub(walker->free, walker->coarse));
    else
        walker->free = free_place(d, i, frame->time);
    for (int axis = 0; axis < 3; axis++) {
        if (walker->walls[axis].side == 0)
            continue;
        seek_deepest(d, i, axis, excursion_at(d, i, axis, from), excursion_at(d, i, axis, frame->time));
        if (walker->walls[axis].push > 0)
            uncertainty = 2 * amplitude(d, i) * sqrt(d->finest);
    }
    frame->x[i] = reflected(walker);
    return uncertainty;
}

// On each axis, the wall that is nearer at the start reflects.
static Walker walker_of(const Diffusion *d, size_t i)
{
    const Particles *particles = &d->setup->particles;
    const Box *box = &d->setup->box;
    Walker walker = {.free = particles->x[i], .coarse = particles->x[i]};
    for (int axis = 0; axis < 3 && d->p->attraction == 0 && !particles->fixed[i]; axis++) {
        const double lower = box->origin.e[axis], upper = box_upper(box, axis), x = particles->x[i].e[axis];
        if (box_has_walls(box, axis))
            walker.walls[axis] = x - lower < upper - x ? (Reflector){lower + particles->radius[i], -1, 0}
                                                       : (Reflector){upper - particles->radius[i], 1, 0};
    }
    return walker;
}

static Status follow(Diffusion *d, long steps, Answer *answer, Error *error)
{
    const Case *setup = d->setup;
    Frame *frames = answer->trajectory.frames;
    TRY(boundaries_at(setup, &d->p->obstacles, setup->start, &d->boundaries, error));
    for (size_t i = 0; i < frames->count; i++) {
        d->walkers[i] = walker_of(d, i);
        frames->x[i] = setup->particles.x[i];
    }
    TRY(require_alone(d, setup->start, frames->x, error));
    for (Frame *frame = frames + 1; frame < frames + answer->trajectory.count; frame++) {
        TRY(advance(d, frame[-1].time, steps, frame, error));
        for (size_t i = 0; i < frame->count; i++)
            answer->uncertainty = fmax(answer->uncertainty, settle(d, i, frame[-1].time, frame));
    }
    return STATUS_OK;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    const PbdParameters *p = setup->parameters;
    PbdParameters quiet = *p;
    Case without_noise = *setup;
    quiet.diffusion = 0;
    without_noise.parameters = &quiet;
    if (!pbd_is_plain(&without_noise) || setup->box.shear != 0 || p->obstacles.moving_wall_count > 0)
        return DECLINE(error, "it takes only noise, constant forces and the attraction, in a box at rest");
    if (p->attraction != 0 && box_has_seam(&setup->box))
        return DECLINE(error, "the attraction jumps at a seam");
    Pool pool = {0};
    Diffusion d = {setup,
                   p,
                   brownian_create(setup, (uint32_t)p->seed, &pool),
                   POOL_NEW(&pool, Walker, setup->particles.count),
                   POOL_NEW(&pool, Vec, setup->particles.count),
                   .finest = FINEST_SHARE * request->resolution};
    const long steps =
        2 *
        steps_per_interval(setup, request, request->resolution / (p->attraction != 0 ? STEPS_IN_A_WELL : 1));
    const Status status = pool.failed ? OUT_OF_MEMORY(error) : follow(&d, steps, answer, error);
    neighbors_free(&d.neighbors);
    pool_free(&pool);
    return status;
}

const Oracle brownian_oracle = {"pbd", "closed form: noisy particles that are free, in a well or at a wall",
                                .numerical = true, .solve = solve};
