#include "checks/agreement/bias.h"

enum { FEWEST_PARTICLES = 40, ALONG_MOTION = 3, ALONG_DEFLECTION = 4 };

// In uL. A larger error is for the probes to judge.
#define LARGEST_SAMPLE 8

// Rounding to nearest has no mean, so the limit is this many standard errors, and these allowances.
#define STANDARD_ERRORS 6
#define ANY_RUN 0.125 // in uL; rounding toward zero gives more
#define SAME_SUMS 2   // in uL, if all particles add the same number to a coordinate, which then rounds alike
#define CONSTANTS 16  // in u, of the terms that a rounded step, constant or root scales

#define DIRECTIONS(of)                                                               \
    "the mean " of " along x", "the mean " of " along y", "the mean " of " along z", \
        "the mean " of " along the motion", "the mean " of " along the deflection"
static const char *const NAMES[BIAS_KINDS] = {DIRECTIONS("position error, in uL,"),
                                              DIRECTIONS("velocity error, in uL/h,")};

bool bias_start(Bias *bias, const Trial *trial, Pool *pool)
{
    const Case *setup = trial->setup;
    *bias = (Bias){trial, .particles = POOL_NEW(pool, ParticleBias, setup->particles.count)};
    for (size_t i = 0; i < setup->particles.count; i++)
        bias->has_shared_force |=
            !vec_is_zero(vec_sub(setup->model->outer_force(setup, i, setup->particles.x[i]),
                                 setup->model->uses.force ? setup->particles.force[i] : vec(0, 0, 0)));
    return bias->particles != NULL;
}

void bias_add_step(Bias *bias, const Frame *before, const Frame *after, const Frame *expected)
{
    const Trial *trial = bias->trial;
    const Case now = case_from_frame(trial->setup, before, 0);
    const double h = now.step, u = rounding_unit(trial->solver);
    const Box end = box_at(&now.box, case_time(&now, 1));
    for (size_t i = 0; i < after->count; i++) {
        const double uL = u * length_scale(&now.box, &trial->traits, expected->x[i]);
        const Vec errors[] = {vec_scale(1 / uL, box_separation(&end, after->x[i], expected->x[i])),
                              vec_scale(h / uL, box_relative_velocity(&end, after->x[i], expected->x[i],
                                                                      after->v[i], expected->v[i]))};
        const Vec force = now.model->outer_force(&now, i, before->x[i]);
        const Vec flight = trial->traits.first_order ? force : vec_step(before->v[i], h, force);
        // Without its jump on a sliding seam.
        const Vec v =
            vec_add(expected->v[i],
                    box_image_velocity(&end, vec_step(before->x[i], h, expected->v[i]), expected->x[i]));
        const Vec motion = vec_scale(h / uL, v), deflection = vec_step(motion, -h / uL, flight);
        if (!(fmax(vec_norm(errors[0]), vec_norm(errors[1])) <= LARGEST_SAMPLE))
            continue;
        // A move near the rounding is lost in whole or in part, and that is no bias.
        const Vec directions[BIAS_DIRECTIONS] = {
            vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1), vec_norm(motion) > 64 ? vec_unit(motion) : vec(0, 0, 0),
            vec_norm(deflection) > 64 ? vec_unit(deflection) : vec(0, 0, 0)};
        for (size_t k = 0; k < BIAS_KINDS; k++)
            bias->particles[i].errors[k] +=
                vec_dot(errors[k / BIAS_DIRECTIONS], directions[k % BIAS_DIRECTIONS]);
        bias->particles[i].steps++;
        bias->samples++;
        bias->travel += fmax(vec_norm(motion), h / uL * vec_norm(flight));
        bias->range += reach_of_a_step(&trial->traits) / uL;
        bias->squared_travel += vec_dot(motion, motion);
        bias->displacement = vec_add(bias->displacement, motion);
    }
}

static double allowance(const Bias *bias, size_t direction)
{
    const bool moves_as_one =
        4 * vec_dot(bias->displacement, bias->displacement) > bias->samples * bias->squared_travel;
    const double terms = direction >= ALONG_MOTION || moves_as_one ? bias->travel + bias->range : 0;
    // The rounded weights of two states need not add up to 1.
    return (bias->has_shared_force || moves_as_one || bias->trial->traits.two_step ? SAME_SUMS : ANY_RUN) +
           CONSTANTS * rounding_unit(bias->trial->solver) * terms / bias->samples;
}

Reading bias_worst(const Bias *bias, const char **what)
{
    const Case *setup = bias->trial->setup;
    Reading worst = {0};
    for (size_t k = 0; k < BIAS_KINDS; k++) {
        double count = 0, sum = 0, squares = 0;
        for (const ParticleBias *p = bias->particles; p < bias->particles + setup->particles.count; p++) {
            const double mean = p->steps > 0 ? p->errors[k] / p->steps : 0;
            count += p->steps > 0;
            sum += mean;
            squares += mean * mean;
        }
        if (count < FEWEST_PARTICLES)
            break;
        const double standard_error = sqrt(fmax(0, squares - sum * sum / count) / (count - 1) / count);
        const Reading reading = {fabs(sum) / count,
                                 allowance(bias, k % BIAS_DIRECTIONS) + STANDARD_ERRORS * standard_error,
                                 setup->steps, NO_PARTICLE};
        if (reading_ratio(reading) > reading_ratio(worst)) {
            worst = reading;
            *what = NAMES[k];
        }
    }
    return worst;
}
