// A small shear wave vx = A sin ky on a periodic lattice decays as exp(-gamma t) under XSPH.
#include "models/pbf.h"
#include "reference/oracles/oracles.h"

// A share of the support. Rows that slide further past each other no longer form the lattice that gamma
// assumes.
#define LONGEST_SLIDE 0.02

static double wave_shape(const Case *setup, double y)
{
    return sin(2 * M_PI * (y - setup->box.origin.e[1]) / box_side(&setup->box, 1));
}

// The projection of vx on the wave, at the particles' first places.
static double amplitude(const Case *setup, const Frame *frame)
{
    double along = 0, norm = 0;
    for (size_t i = 0; i < frame->count; i++) {
        const double shape = wave_shape(setup, setup->particles.x[i].e[1]);
        along += frame->v[i].e[0] * shape;
        norm += shape * shape;
    }
    return along / norm;
}

// Particle i's acceleration under XSPH, for a wave of amplitude 1.
static double damping(const Case *setup, size_t i)
{
    const PbfParameters *p = setup->parameters;
    const Vec *x = setup->particles.x;
    double sum = 0;
    for (size_t j = 0; j < setup->particles.count; j++)
        sum += pbf_weight(p, setup->box.dimension, box_distance(&setup->box, x[i], x[j])) *
               (wave_shape(setup, x[j].e[1]) - wave_shape(setup, x[i].e[1]));
    return p->viscosity * p->volume * sum;
}

static Status solve(const Case *setup, const OracleRequest *request, Answer *answer, Error *error)
{
    (void)request;
    const PbfParameters *p = setup->parameters;
    const Particles *particles = &setup->particles;
    if (p->form != FORM_COMPLIANT || !setup->box.periodic[0] || !setup->box.periodic[1] ||
        particles->count == 0 || p->tensile != 0 || p->vorticity != 0 || !isnan(p->max_speed))
        return DECLINE(
            error, "it needs the compliant form in a periodic box, with viscosity as its only extra term");
    if (setup->box.shear != 0 || box_has_open_axis(&setup->box) ||
        p->obstacles.plane_count + p->obstacles.sphere_count > 0)
        return DECLINE(error, "it knows no sliding seam, open axis or obstacle");
    const Frame first = case_first_frame(setup);
    const double A = amplitude(setup, &first),
                 gamma = -damping(setup, 0) / wave_shape(setup, particles->x[0].e[1]);
    for (size_t i = 0; i < particles->count; i++) {
        const double shape = wave_shape(setup, particles->x[i].e[1]);
        if (!(vec_norm(vec_sub(particles->v[i], vec(A * shape, 0, 0))) <= PREMISE_TOLERANCE * fabs(A)) ||
            !(fabs(damping(setup, i) + gamma * shape) <= PREMISE_TOLERANCE * p->viscosity) ||
            particles->fixed[i] || !vec_is_zero(setup->model->outer_force(setup, i, particles->x[i])))
            return DECLINE(error,
                           "it needs a full lattice with the shear flow, no force and no fixed particle");
    }
    if (fabs(A) * case_duration(setup) > LONGEST_SLIDE * p->support)
        return DECLINE(error, "the wave must be small: amplitude times duration at most %g supports",
                       LONGEST_SLIDE);
    for (size_t k = 0; k < answer->trajectory.count; k++) {
        Frame *frame = &answer->trajectory.frames[k];
        for (size_t i = 0; i < particles->count; i++)
            frame->v[i] = vec_scale(exp(-gamma * elapsed(setup, frame)), particles->v[i]);
    }
    return STATUS_OK;
}

const Oracle shear_wave_oracle = {"pbf", "closed form: the decay of a small shear wave's amplitude",
                                  .solve = solve, .observable = amplitude};
