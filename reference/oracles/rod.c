// Two particles on a rigid rod. Their center of mass flies freely, and the rod swings as a plane pendulum
// under the difference of their accelerations.
#include "models/xpbd.h"
#include "reference/oracles/oracles.h"

#include <gsl/gsl_sf_ellint.h>
#include <gsl/gsl_sf_elljac.h>

typedef struct {
    double angle, rate; // from the lowest point
} Swing;

// The rate at the start is not negative. `natural` is the frequency of small swings.
static Swing swing_at(Swing start, double natural, double t)
{
    if (natural == 0)
        return (Swing){start.angle + start.rate * t, start.rate};
    const double sine = sin(start.angle / 2), k = hypot(sine, start.rate / (2 * natural));
    double sn, cn, dn;
    if (k < 1) {
        const double phase = gsl_sf_ellint_F(atan2(sine, start.rate / (2 * natural)), k, GSL_PREC_DOUBLE);
        gsl_sf_elljac_e(phase + natural * t, k * k, &sn, &cn, &dn);
        return (Swing){2 * atan2(k * sn, dn), 2 * k * natural * cn};
    }
    // It goes over the top.
    const double phase = gsl_sf_ellint_F(start.angle / 2, 1 / k, GSL_PREC_DOUBLE);
    gsl_sf_elljac_e(phase + k * natural * t, 1 / (k * k), &sn, &cn, &dn);
    return (Swing){2 * atan2(sn, cn), 2 * k * natural * dn};
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const Particles *p = &setup->particles;
    const Constraint *rod = setup->constraints.items;
    if (p->count != 2 || setup->constraints.count != 1 || rod->compliance > 0 || rod->rest == 0 ||
        (p->fixed[0] && p->fixed[1]) || xpbd_has_contacts(setup))
        return DECLINE(error, "it needs two particles on one rigid rod, and no radii or boundaries");
    const Vec r = box_separation(&setup->box, p->x[1], p->x[0]), along = vec_unit(r);
    if (fabs(vec_norm(r) - rod->rest) > PREMISE_TOLERANCE * rod->rest)
        return DECLINE(error, "the rod does not start at its length");
    const Vec v = pair_velocity(setup),
              g = vec_sub(outer_acceleration(setup, 1), outer_acceleration(setup, 0));
    const Vec spin = vec_cross(along, v), torque = vec_cross(along, g);
    if (!are_parallel(spin, torque))
        return DECLINE(error, "the rod does not swing in one plane");
    const Vec across = vec_cross(vec_unit(vec_is_zero(spin) ? torque : spin), along);
    const Swing start = {atan2(-vec_dot(g, across), vec_dot(g, along)), vec_norm(spin) / rod->rest};
    const double natural = vec_is_zero(across) ? 0 : sqrt(vec_norm(g) / rod->rest);
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        const double t = elapsed(setup, frame);
        const Swing now = swing_at(start, natural, t);
        const double c = rod->rest * cos(now.angle - start.angle),
                     s = rod->rest * sin(now.angle - start.angle);
        if (!isfinite(c))
            return DECLINE(error, "the rod has just the energy to reach the top");
        const Vec shift =
            vec_sub(vec_step(vec_scale(c, along), s, across), vec_step(r, t, vec_step(v, t / 2, g)));
        const Vec kick =
            vec_sub(vec_scale(now.rate, vec_step(vec_scale(c, across), -s, along)), vec_step(v, t, g));
        fly_as_pair(setup, shift, kick, frame);
    }
    return STATUS_OK;
}

const Oracle rod_oracle = {"xpbd", "closed form: a rigid pendulum, or a spinning dumbbell",
                           .has_velocity = true, .solve = solve};
