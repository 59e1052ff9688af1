// Springs along one line are a linear system. Each of its normal modes is a damped oscillator.
#include "models/constraint_geometry.h"
#include "models/xpbd.h"
#include "reference/oracles/oracles.h"

#include <gsl/gsl_eigen.h>

enum { MOST_PARTICLES = 256 };

// The displacement of particle i along the line is root[i] times the sum over k of shape[i][k] y_k.
typedef struct {
    size_t count;
    Vec line;
    double lag;   // compliance times damping, which is a time
    double *root; // of each inverse mass
    double *matrix, *shape;
    double *square;       // of each mode's frequency
    double *speed, *push; // dy/dt at the start, and the steady part of its rate, by particle
} Modes;

static Status require_line(const Case *setup, Modes *modes, Error *error)
{
    const Particles *p = &setup->particles;
    const Constraint *springs = setup->constraints.items;
    if (setup->constraints.count == 0 || p->count > MOST_PARTICLES || xpbd_has_contacts(setup))
        return DECLINE(error, "it needs springs, %d particles at most, and no radii or boundaries",
                       MOST_PARTICLES);
    modes->line = constraint_state(springs, &setup->box, p->x, NULL).gradient[1];
    modes->lag = springs->compliance * springs->damping;
    bool on_line = !vec_is_zero(modes->line);
    for (const Constraint *c = springs; c < springs + setup->constraints.count; c++) {
        if (c->kind != CONSTRAINT_DISTANCE || c->compliance == 0 ||
            fabs(c->compliance * c->damping - modes->lag) > PREMISE_TOLERANCE * modes->lag)
            return DECLINE(error,
                           "it needs compliant distances, with damping in one ratio to their stiffness");
        if (!vec_is_zero(box_image_velocity(&setup->box, p->x[c->particle[0]], p->x[c->particle[1]])))
            return DECLINE(error, "a spring lies across the sliding seam; use 'ode'");
        on_line &= are_parallel(modes->line, constraint_state(c, &setup->box, p->x, NULL).gradient[1]);
    }
    for (size_t i = 0; i < p->count; i++)
        on_line &= are_parallel(modes->line, start_velocity(setup, i)) &&
                   are_parallel(modes->line, outer_acceleration(setup, i));
    return on_line ? STATUS_OK : DECLINE(error, "the springs, velocities and forces must lie along one line");
}

static Status find_modes(const Case *setup, Modes *modes, Error *error)
{
    const Particles *p = &setup->particles;
    const size_t n = modes->count;
    for (size_t i = 0; i < n; i++) {
        modes->root[i] = sqrt(particles_mobility(p, i));
        modes->speed[i] = sqrt(p->mass[i]) * vec_dot(modes->line, start_velocity(setup, i));
        modes->push[i] = sqrt(p->mass[i]) * vec_dot(modes->line, outer_acceleration(setup, i));
    }
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        const ConstraintState C = constraint_state(c, &setup->box, p->x, NULL);
        double slope[2];
        for (int m = 0; m < 2; m++)
            slope[m] = modes->root[c->particle[m]] * vec_dot(modes->line, C.gradient[m]);
        for (int m = 0; m < 2; m++) {
            modes->push[c->particle[m]] -= slope[m] * C.value / c->compliance;
            for (int other = 0; other < 2; other++)
                modes->matrix[c->particle[m] * n + c->particle[other]] +=
                    slope[m] * slope[other] / c->compliance;
        }
    }
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(n);
    if (!workspace)
        return OUT_OF_MEMORY(error);
    gsl_matrix_view matrix = gsl_matrix_view_array(modes->matrix, n, n),
                    shape = gsl_matrix_view_array(modes->shape, n, n);
    gsl_vector_view square = gsl_vector_view_array(modes->square, n);
    gsl_eigen_symmv(&matrix.matrix, &square.vector, &shape.matrix, workspace);
    gsl_eigen_symmv_free(workspace);
    const double least = PREMISE_TOLERANCE * gsl_vector_max(&square.vector);
    for (size_t k = 0; k < n; k++)
        modes->square[k] = modes->square[k] > least ? modes->square[k] : 0;
    return STATUS_OK;
}

// For y'' + lag square y' + square y = push, from y = 0.
typedef struct {
    double to_push, to_speed, rate; // y for a unit push; y for a unit speed, and its dy/dt
} Response;

static Response response(double square, double lag, double t)
{
    if (square == 0)
        return (Response){t * t / 2, t, 1};
    const double decay = lag * square / 2, excess = decay * decay - square, r = sqrt(fabs(excess));
    const double envelope = exp(-t * (excess > 0 ? square / (decay + r) : decay));
    const double even = envelope * (excess > 0 ? (1 + exp(-2 * r * t)) / 2 : cos(r * t));
    const double odd = envelope * (excess > 0   ? -expm1(-2 * r * t) / (2 * r)
                                   : excess < 0 ? sin(r * t) / r
                                                : t);
    return (Response){(1 - even - decay * odd) / square, odd, even - decay * odd};
}

static void add_mode(const Case *setup, const Modes *modes, size_t k, Trajectory *path)
{
    const size_t n = modes->count;
    double speed = 0, push = 0;
    for (size_t i = 0; i < n; i++) {
        speed += modes->shape[i * n + k] * modes->speed[i];
        push += modes->shape[i * n + k] * modes->push[i];
    }
    for (Frame *frame = path->frames; frame < path->frames + path->count; frame++) {
        const Response y = response(modes->square[k], modes->lag, elapsed(setup, frame));
        for (size_t i = 0; i < n; i++) {
            const double share = modes->root[i] * modes->shape[i * n + k];
            frame->x[i] = vec_step(frame->x[i], share * (push * y.to_push + speed * y.to_speed), modes->line);
            frame->v[i] = vec_step(frame->v[i], share * (push * y.to_speed + speed * y.rate), modes->line);
        }
    }
}

// The frame holds displacements, and gets positions.
static Status place(const Case *setup, Frame *frame, Error *error)
{
    const Particles *p = &setup->particles;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        if (!(vec_dot(constraint_state(c, &setup->box, p->x, NULL).gradient[1],
                      constraint_state(c, &setup->box, p->x, frame->x).gradient[1]) > 0))
            return DECLINE(error, "a spring turns round at t = %g", frame->time);
    }
    for (size_t i = 0; i < p->count; i++)
        frame->x[i] = vec_add(frame->x[i], p->x[i]);
    return STATUS_OK;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const size_t n = setup->particles.count;
    Modes modes = {.count = n};
    TRY(require_line(setup, &modes, error));
    Pool pool = {0};
    modes.matrix = POOL_NEW(&pool, double, (n * n));
    modes.shape = POOL_NEW(&pool, double, (n * n));
    modes.root = POOL_NEW(&pool, double, n);
    modes.square = POOL_NEW(&pool, double, n);
    modes.speed = POOL_NEW(&pool, double, n);
    modes.push = POOL_NEW(&pool, double, n);
    Status status = pool.failed ? OUT_OF_MEMORY(error) : find_modes(setup, &modes, error);
    for (size_t k = 0; k < n && status == STATUS_OK; k++)
        add_mode(setup, &modes, k, &answer->trajectory);
    for (size_t k = 0; k < answer->trajectory.count && status == STATUS_OK; k++)
        status = place(setup, &answer->trajectory.frames[k], error);
    pool_free(&pool);
    return status;
}

const Oracle modes_oracle = {"xpbd", "closed form: the damped normal modes of springs on a line",
                             .has_velocity = true, .solve = solve};
