// Position based fluids. The numbers are those of the step in docs/reference/models/pbf.md.
#include "reference/fluid_pairs.h"
#include "reference/simulation.h"

// A line first computes dx or dv for all particles and then applies it, so that all work from one state.
typedef struct {
    double *lambda, *delta; // the multiplier, and its change in one iteration
    Vec *omega;             // the vorticity
    Vec *dx, *dv;
    Boundaries boundaries;
} Work;

static void start(Simulation *s)
{
    Work *work = POOL_NEW(&s->pool, Work, 1);
    s->work = work;
    if (!work)
        return;
    work->lambda = POOL_NEW(&s->pool, double, s->count);
    work->delta = POOL_NEW(&s->pool, double, s->count);
    work->omega = POOL_NEW(&s->pool, Vec, s->count);
    work->dx = POOL_NEW(&s->pool, Vec, s->count);
    work->dv = POOL_NEW(&s->pool, Vec, s->count);
}

// x_i + d meets the walls and the obstacles, and v_i gains the net change divided by h.
static void move(Simulation *s, size_t i, Vec d)
{
    const PbfParameters *p = s->setup->parameters;
    if (is_fixed(s, i))
        return;
    // On a mirror wall a particle would coincide with its image, and nothing could push it off again.
    const double margin = p->walls == WALLS_MIRROR ? p->support / 20 : 0;
    const Vec unclamped = vec_add(s->x[i], d);
    s->x[i] = push_out(s, &((const Work *)s->work)->boundaries, unclamped, margin, 0);
    const Vec by_walls = vec_sub(s->x[i], unclamped);
    s->v[i] = vec_step(s->v[i], 1 / s->h, vec_add(d, by_walls));
}

// 1. v_i += h (gravity + f_i), and x_i += h v_i
static void predict(Simulation *s, Work *work, size_t i)
{
    const PbfParameters *p = s->setup->parameters;
    const Vec a = vec_add(p->gravity, s->setup->particles.force[i]);
    s->v[i] = is_fixed(s, i) ? vec(0, 0, 0) : vec_step(s->v[i], s->h, a);
    s->x[i] = vec_step(s->x[i], s->h, s->v[i]);
    move(s, i, vec(0, 0, 0));
    wrap(s, i);
    work->lambda[i] = 0;
}

// 3. delta_i from the density error C_i and from S_i, and lambda_i += delta_i
static void update_multiplier(const Simulation *s, Work *work, size_t i)
{
    const PbfParameters *p = s->setup->parameters;
    double C = p->volume * pbf_weight(p, s->setup->box.dimension, 0) - 1, S = 0;
    Vec sum_G = vec(0, 0, 0);
    FOR_EACH_PARTNER (other, s, i) {
        C += p->volume * other.W;
        S += vec_dot(other.G, other.G);
        sum_G = vec_add(sum_G, other.G);
    }
    S += vec_dot(sum_G, sum_G);
    if (p->one_sided && C < 0)
        C = 0;
    if (p->form == FORM_TEXTBOOK) {
        work->delta[i] = -C / (S + p->epsilon);
    } else {
        const double alpha = p->compliance / (s->h * s->h);
        work->delta[i] = (-C - alpha * work->lambda[i]) / (S + alpha);
    }
    work->lambda[i] += work->delta[i];
}

// k, the strength of the tensile correction.
static double tensile_strength(const Simulation *s, long iteration)
{
    const PbfParameters *p = s->setup->parameters;
    if (p->form == FORM_TEXTBOOK)
        return p->tensile;
    return iteration == 0 ? p->tensile * s->h * s->h : 0;
}

// 3. dx_i = sum (delta_i + delta_j - k T_ij) G_ij
static void find_position_change(const Simulation *s, Work *work, size_t i, double k)
{
    const double *delta = work->delta;
    Vec sum = vec(0, 0, 0);
    FOR_EACH_PARTNER (other, s, i) {
        const double T = k == 0 ? 0 : tensile_shape(s->setup->parameters, s->setup->box.dimension, other.W);
        sum = vec_step(sum, delta[i] + delta[other.j] - k * T, other.G);
    }
    // The order of this sum decides whether two particles at one place stay together.
    work->dx[i] =
        s->rounding.relative == 0 ? sum : rounded_sum(&s->rounding, s->setup, i, s->x[i], sum, vec_norm(sum));
}

// A term of omega loses digits where G is steep, and most across a seam, where the two sides of a pair may
// round their distance differently. The velocities may also come from differences of rounded positions.
static double size_of_vorticity_terms(const Simulation *s, size_t i)
{
    const Box *box = &s->box;
    const double H = ((const PbfParameters *)s->setup->parameters)->support,
                 L = rounding_length(box, s->x[i]);
    double size = 0;
    FOR_EACH_PARTNER (other, s, i) {
        const double steepness =
            (box_spans_seam(box, s->x[i], s->x[other.j]) ? 2 * L : H) / fmin(other.r, H - other.r);
        if (!vec_is_zero(other.G))
            size += vec_norm(other.G) * (steepness * vec_norm(relative_velocity(s->v, i, other)) + L / s->h);
    }
    return size;
}

// 4. omega_i = sum G_ij x (v_j - v_i)
static void find_vorticity(const Simulation *s, Work *work, size_t i)
{
    Vec sum = vec(0, 0, 0);
    FOR_EACH_PARTNER (other, s, i)
        sum = vec_add(sum, vec_cross(other.G, relative_velocity(s->v, i, other)));
    work->omega[i] = s->rounding.relative == 0 ? sum
                                               : rounded_sum(&s->rounding, s->setup, i, s->x[i], sum,
                                                             size_of_vorticity_terms(s, i));
}

// sum |omega_j| |G_ij|, with the terms that omega comes from. Where their rounding decides the sign of
// |omega_j| - |omega_i|, it may also make that exactly 0, so the probes must not fall into two clean
// branches.
static double size_of_gradient_terms(const Simulation *s, size_t i)
{
    const Work *work = s->work;
    const double terms = size_of_vorticity_terms(s, i);
    double size = 0;
    FOR_EACH_PARTNER (other, s, i)
        size += (vec_norm(work->omega[other.j]) + terms) * vec_norm(other.G);
    return size;
}

// 4. dv_i = c V sum W_ij (v_j - v_i) + h vorticity N x omega_i, where N points toward larger |omega|
static void find_velocity_change(const Simulation *s, Work *work, size_t i)
{
    const PbfParameters *p = s->setup->parameters;
    const Vec *omega = work->omega;
    const double c = p->form == FORM_COMPLIANT ? p->viscosity * s->h : p->viscosity;
    Vec xsph = vec(0, 0, 0), gradient = vec(0, 0, 0);
    FOR_EACH_PARTNER (other, s, i) {
        xsph = vec_step(xsph, p->volume * other.W, relative_velocity(s->v, i, other));
        if (p->vorticity != 0)
            gradient = vec_step(gradient, vec_norm(omega[other.j]) - vec_norm(omega[i]), other.G);
    }
    const Vec N = p->vorticity != 0 ? unit_of_sum(s, i, gradient, size_of_gradient_terms) : vec(0, 0, 0);
    work->dv[i] = vec_step(vec_scale(c, xsph), s->h * p->vorticity, vec_cross(N, omega[i]));
}

// 4 and 5. v_i += dv_i, up to max_speed
static void update_velocity(Simulation *s, const Work *work, size_t i)
{
    const PbfParameters *p = s->setup->parameters;
    s->v[i] = is_fixed(s, i) ? vec(0, 0, 0) : vec_add(s->v[i], work->dv[i]);
    if (vec_norm(s->v[i]) > p->max_speed)
        s->v[i] = vec_scale(p->max_speed, vec_unit(s->v[i]));
    wrap(s, i);
}

static Status step(Simulation *s, Error *error)
{
    const PbfParameters *p = s->setup->parameters;
    Work *work = s->work;
    advance_clock(s);
    TRY(find_boundaries(s, &p->obstacles, &work->boundaries, error));
    FOR_EACH_PARTICLE(i, s->count, predict(s, work, i));
    TRY(find_neighbors(s, p->support, error));
    for (long iteration = 0; iteration < p->iterations; iteration++) {
        const double k = tensile_strength(s, iteration);
        begin_iteration(s);
        FOR_EACH_PARTICLE(i, s->count, update_multiplier(s, work, i));
        FOR_EACH_PARTICLE(i, s->count, find_position_change(s, work, i, k));
        FOR_EACH_PARTICLE(i, s->count, move(s, i, work->dx[i]));
    }
    if (p->vorticity != 0) {
        round_positions(&s->rounding, s->setup, &s->box, s->x);
        FOR_EACH_PARTICLE(i, s->count, find_vorticity(s, work, i));
    }
    if (p->viscosity != 0 || p->vorticity != 0)
        FOR_EACH_PARTICLE(i, s->count, find_velocity_change(s, work, i));
    FOR_EACH_PARTICLE(i, s->count, update_velocity(s, work, i));
    return STATUS_OK;
}

const ReferenceModel pbf_reference = {.start = start, .step = step};
