// Two Cucker-Smale boids on a line keep dr/dt + 2 coupling (integral of the weight up to r) constant. That
// leaves one first-order ODE, which GSL solves to rounding.
#include "models/boids.h"
#include "reference/oracles/oracles.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

typedef struct {
    double range, coupling, invariant;
} Pair;

static double braking(const Pair *pair, double r)
{
    const double q = fmax(-1, fmin(1, r / pair->range));
    return 2 * pair->coupling * pair->range * (q - 2 * pow(q, 3) / 3 + pow(q, 5) / 5);
}

static int separation_rate(double t, const double *r, double *rate, void *context)
{
    (void)t;
    const Pair *pair = context;
    *rate = pair->invariant - braking(pair, *r);
    return GSL_SUCCESS;
}

static Status follow(const Case *setup, gsl_odeiv2_driver *driver, const Pair *pair, Vec line, Answer *answer,
                     Error *error)
{
    const Particles *particles = &setup->particles;
    // The motion is that of boid 0 and the image of boid 1 beside it.
    const Vec slide = box_image_velocity(&setup->box, particles->x[0], particles->x[1]);
    const Vec mean_v = vec_scale(0.5, vec_add(particles->v[0], vec_add(particles->v[1], slide)));
    const double first_r = vec_dot(box_separation(&setup->box, particles->x[1], particles->x[0]), line);
    Boundaries walls;
    boundaries_list(&walls, &setup->box, NULL);
    double t = 0, r = first_r;
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        if (k > 0 && gsl_odeiv2_driver_apply(driver, &t, elapsed(setup, frame), &r) != GSL_SUCCESS)
            return DECLINE(error, "its ODE solver failed");
        if (may_meet_again(&setup->box, vec_scale(r, line), pair->range))
            return DECLINE(error, "the boids could meet again through the seam");
        for (size_t i = 0; i < 2; i++) {
            const double side = i == 0 ? -0.5 : 0.5;
            const Vec shared = i == 0 ? mean_v : vec_sub(mean_v, slide);
            frame->x[i] = vec_step(vec_step(particles->x[i], t, shared), side * (r - first_r), line);
            frame->v[i] = vec_step(shared, side * (pair->invariant - braking(pair, r)), line);
        }
        walls.box.time = frame->time;
        TRY(require_clear_of_boundaries(setup, &walls, frame->x, (BoundaryRange){0}, error));
    }
    return STATUS_OK;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const BoidsParameters *p = setup->parameters;
    const Particles *particles = &setup->particles;
    if (p->rules != RULES_CUCKER_SMALE || boids_have_target(p) || particles->count != 2 ||
        case_has_fixed(setup))
        return DECLINE(error, "it needs two free Cucker-Smale boids and no target");
    const Vec r = box_separation(&setup->box, particles->x[1], particles->x[0]), w = pair_velocity(setup);
    if (!are_parallel(r, w))
        return DECLINE(error, "their relative velocity must lie along the line between them");
    const Vec line = vec_unit(vec_is_zero(r) ? w : r);
    Pair pair = {p->range, p->coupling, 0};
    pair.invariant = vec_dot(w, line) + braking(&pair, vec_dot(r, line));
    const gsl_odeiv2_system system = {separation_rate, NULL, 1, &pair};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, setup->step, 1e-15 * p->range, 1e-15);
    if (!driver)
        return OUT_OF_MEMORY(error);
    const Status status = follow(setup, driver, &pair, line, answer, error);
    gsl_odeiv2_driver_free(driver);
    return status;
}

const Oracle two_body_oracle = {"boids", "two Cucker-Smale boids on a line, from their invariant",
                                .has_velocity = true, .solve = solve};
