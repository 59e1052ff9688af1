#include "checks/fluid/vortex_flow.h"

#include "checks/fluid/fluid_levels.h"
#include "models/pbf.h"

// Of the amplitude: a particle file with five digits passes.
#define START_TOLERANCE 1e-3

static Vec pattern(const VortexFlow *flow, Vec x, double t)
{
    const Vec phase = vec_scale(flow->wavenumber, vec_step(vec_sub(x, flow->origin), -t, flow->drift));
    return vec(sin(phase.e[0]) * cos(phase.e[1]), -cos(phase.e[0]) * sin(phase.e[1]), 0);
}

double vortex_flow_decay(const VortexFlow *flow, double t)
{
    return exp(-2 * flow->viscosity * flow->wavenumber * flow->wavenumber * t);
}

Vec vortex_flow_velocity(const VortexFlow *flow, Vec x, double t)
{
    return vec_step(flow->drift, flow->amplitude * vortex_flow_decay(flow, t), pattern(flow, x, t));
}

// The amplitude of the pattern, and the uniform velocity beside it, by least squares.
static double fit(const VortexFlow *flow, const Frame *frame, double t, Vec *uniform)
{
    const double share = 1 / (double)frame->count;
    Vec mean_v = vec(0, 0, 0), mean_shape = vec(0, 0, 0);
    double along = 0, norm = 0;
    for (size_t i = 0; i < frame->count; i++) {
        const Vec shape = pattern(flow, frame->x[i], t);
        mean_v = vec_step(mean_v, share, frame->v[i]);
        mean_shape = vec_step(mean_shape, share, shape);
        along += share * vec_dot(frame->v[i], shape);
        norm += share * vec_dot(shape, shape);
    }
    const double amplitude = (along - vec_dot(mean_v, mean_shape)) / (norm - vec_dot(mean_shape, mean_shape));
    *uniform = vec_step(mean_v, -amplitude, mean_shape);
    return amplitude;
}

// The pattern's mean square is 1/2.
static double relative_rms(const VortexFlow *flow, double squares, size_t count)
{
    return sqrt(2 * squares / (double)count) / fabs(flow->amplitude);
}

VortexReading vortex_flow_read(const VortexFlow *flow, const Frame *frame, double t)
{
    double squares = 0;
    for (size_t i = 0; i < frame->count; i++)
        squares += pow(vec_norm(vec_sub(frame->v[i], vortex_flow_velocity(flow, frame->x[i], t))), 2);
    Vec uniform;
    return (VortexReading){fit(flow, frame, t, &uniform) / flow->amplitude,
                           relative_rms(flow, squares, frame->count)};
}

double vortex_flow_distance(const VortexFlow *flow, const Frame *a, const Frame *b)
{
    double squares = 0;
    for (size_t i = 0; i < a->count; i++)
        squares += pow(vec_norm(vec_sub(a->v[i], b->v[i])), 2);
    return relative_rms(flow, squares, a->count);
}

const char *vortex_flow_find(const Case *setup, VortexFlow *flow)
{
    const Box *box = &setup->box;
    if (!pbf_parameters(setup) || !box->periodic[0] || !box->periodic[1] ||
        (box->dimension == 3 && !box->periodic[2]) || box_side(box, 0) != box_side(box, 1))
        return "it needs pbf in a periodic box that is square in x and y";
    const Obstacles *obstacles = &pbf_parameters(setup)->obstacles;
    if (!box_is_upright(box) || obstacles->plane_count + obstacles->sphere_count > 0)
        return "the vortex is no solution with tilt, shear or obstacles";
    if (!block_is_filled(setup, box_sides(box)))
        return "the fluid must fill the box";
    const Frame first = case_first_frame(setup);
    for (size_t i = 0; i < first.count; i++)
        if (!vec_is_zero(setup->model->outer_force(setup, i, first.x[i])))
            return "the vortex must decay freely, with no outer force";
    *flow = (VortexFlow){box->origin, .wavenumber = 2 * M_PI / box_side(box, 0),
                         .viscosity = pbf_kinematic_viscosity(setup, block_spacing(setup, box_sides(box)))};
    Vec drift;
    flow->amplitude = fit(flow, &first, 0, &drift);
    flow->drift = drift;
    if (!(fabs(flow->amplitude) > START_TOLERANCE * vec_norm(drift)) ||
        !(vortex_flow_read(flow, &first, 0).error <= START_TOLERANCE))
        return "the particles must start with the velocities of 'flow: taylor-green'";
    return NULL;
}
