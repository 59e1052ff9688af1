// The unknowns are the multipliers and the displacements d, with every gradient taken at the step's end:
//     d_i - flight_i - w_i sum_c lambda_c grad_i C = 0
//     C + a lambda_c + gamma sum_i grad_i C . d_i = 0
#include "reference/oracles/backward_euler.h"

#include "models/constraint_geometry.h"
#include "reference/oracles/oracles.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multiroots.h>

// The Jacobian is dense.
enum { MOST_UNKNOWNS = 600 };

// A long step can have several solutions. Raising it in stages follows the one that short steps have.
enum { STAGES = 8, MOST_ITERATIONS = 30 };

// On a Newton update, as a share of the longest edge. Rounding may stop it anywhere between the two.
#define SOLVED 1e-13
#define NEARLY_SOLVED 1e-11

typedef struct {
    const Case *setup;
    double h;
    Vec *moved, *in_flight;
    double *reach; // by constraint: how far a unit multiplier moves its particles at the start
    double length; // the unit of all unknowns and residuals, so that one tolerance serves any case
} Step;

static int residuals(const gsl_vector *unknowns, void *context, gsl_vector *out)
{
    const Step *step = context;
    const Case *setup = step->setup;
    const size_t count = setup->particles.count;
    const Box box = box_at(&setup->box, setup->start + step->h);
    const Vec *corrections = (const Vec *)unknowns->data;
    Vec *imbalance = (Vec *)out->data;
    for (size_t i = 0; i < count; i++) {
        step->moved[i] = vec_step(step->in_flight[i], step->length, corrections[i]);
        imbalance[i] = corrections[i];
    }
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        const double unknown = unknowns->data[3 * count + k];
        out->data[3 * count + k] = unknown;
        if (step->reach[k] == 0)
            continue;
        const double lambda = unknown * step->length / step->reach[k];
        const ConstraintState state = constraint_state(c, &box, setup->particles.x, step->moved);
        double change = -step->h * state.image_rate;
        for (int m = 0; m < c->size; m++) {
            const size_t i = c->particle[m];
            change += vec_dot(state.gradient[m], step->moved[i]);
            imbalance[i] =
                vec_step(imbalance[i], -particles_mobility(&setup->particles, i) * lambda / step->length,
                         state.gradient[m]);
        }
        out->data[3 * count + k] =
            (state.value + c->compliance * (lambda / step->h + c->damping * change) / step->h) / step->length;
    }
    return GSL_SUCCESS;
}

static void measure(Step *step)
{
    const Case *setup = step->setup;
    for (size_t k = 0; k < setup->constraints.count; k++) {
        const Constraint *c = &setup->constraints.items[k];
        const ConstraintState state = constraint_state(c, &setup->box, setup->particles.x, NULL);
        for (int m = 0; m < c->size; m++) {
            step->reach[k] +=
                particles_mobility(&setup->particles, c->particle[m]) * vec_norm(state.gradient[m]);
            step->length = fmax(step->length, box_distance(&setup->box, setup->particles.x[c->particle[m]],
                                                           setup->particles.x[c->particle[0]]));
        }
    }
}

static void fly(Step *step, double h)
{
    const Particles *p = &step->setup->particles;
    step->h = h;
    for (size_t i = 0; i < p->count; i++)
        step->in_flight[i] =
            p->fixed[i] ? vec(0, 0, 0)
                        : vec_scale(h, vec_step(p->v[i], h,
                                                step->setup->model->outer_force(step->setup, i, p->x[i])));
}

// Starts from `guess`, and leaves the solution there.
static bool solve(Step *step, gsl_multiroot_fsolver *newton, gsl_vector *guess)
{
    gsl_multiroot_function function = {residuals, guess->size, step};
    bool works = gsl_multiroot_fsolver_set(newton, &function, guess) == GSL_SUCCESS;
    double update = (double)INFINITY;
    for (int k = 0; k < MOST_ITERATIONS && works && update > SOLVED; k++) {
        works = gsl_multiroot_fsolver_iterate(newton) == GSL_SUCCESS;
        update = gsl_blas_dnrm2(newton->dx);
    }
    gsl_vector_memcpy(guess, newton->x);
    residuals(guess, step, newton->f);
    return works && update <= NEARLY_SOLVED;
}

Status backward_euler_step(const Case *setup, Vec *moved, Vec *in_flight, Error *error)
{
    const size_t unknowns = 3 * setup->particles.count + setup->constraints.count;
    if (unknowns > MOST_UNKNOWNS)
        return DECLINE(error, "Newton's method takes %d unknowns at most, and the step has %zu",
                       MOST_UNKNOWNS, unknowns);
    Pool pool = {0};
    Step step = {.setup = setup,
                 .moved = moved,
                 .in_flight = in_flight,
                 .reach = POOL_NEW(&pool, double, setup->constraints.count)};
    double *values = POOL_NEW(&pool, double, unknowns);
    gsl_multiroot_fsolver *newton =
        pool.failed ? NULL : gsl_multiroot_fsolver_alloc(gsl_multiroot_fsolver_dnewton, unknowns);
    Status status = newton ? STATUS_OK : OUT_OF_MEMORY(error);
    if (newton)
        measure(&step);
    for (int stage = 1; stage <= STAGES && status == STATUS_OK; stage++) {
        gsl_vector_view guess = gsl_vector_view_array(values, unknowns);
        fly(&step, setup->step * stage / STAGES);
        if (!solve(&step, newton, &guess.vector))
            status = DECLINE(error,
                             "Newton's method finds no backward Euler step of %g; rigid constraints may be "
                             "redundant, or the step too long",
                             step.h);
    }
    gsl_multiroot_fsolver_free(newton);
    pool_free(&pool);
    return status;
}
