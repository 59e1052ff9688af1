// The energy of each ball over a whole run.
#include "checks/laws/energy.h"
#include "util/threads.h"

// In units of u (v^2 + gL): the roundings of a step, and of a bounce on a tilted or curved surface.
#define ROUNDINGS 16

// As a share of a ball's own energy. A first-order scheme gains up to hg|v| at each elastic bounce, which a
// short run may show.
#define LARGEST_GAIN 0.5

// In (hg)^2: the energy of a hop of 23 steps. A ball with next to no energy of its own jitters below that.
#define JITTER 64

Status budget_create(EnergyBudget *budget, const Trial *trial, const Case *setup, Error *error)
{
    *budget = (EnergyBudget){.trial = trial, .setup = setup};
    boundaries_list(&budget->boundaries, &setup->box, trial->traits.obstacles);
    budget->balls = POOL_NEW(&budget->pool, BallBudget, setup->particles.count);
    return budget->balls ? STATUS_OK : OUT_OF_MEMORY(error);
}

void budget_free(EnergyBudget *budget)
{
    pool_free(&budget->pool);
}

static EnergyStep step_of(const EnergyBudget *budget, const Frame *before, const Frame *frame, size_t i)
{
    const Case *setup = budget->setup;
    const Vec gravity = gravity_of(setup, i);
    const double h = setup->step, g = vec_norm(gravity), speed = vec_norm(before->v[i]),
                 rounding = ROUNDINGS * rounding_unit(budget->trial->solver);
    const Vec flown = vec_scale(h, frame->v[i]);
    EnergyStep step = {
        .position_rounding = rounding * length_scale(&setup->box, &budget->trial->traits, frame->x[i]),
        .moved = vec_add(flown, box_separation(&setup->box, frame->x[i], vec_add(before->x[i], flown)))};
    step.gain = (vec_dot(frame->v[i], frame->v[i]) - speed * speed) / 2 - vec_dot(gravity, step.moved);
    step.rounding = rounding * pow(speed + h * g, 2) + g * step.position_rounding;
    size_t nearest;
    if (before->step == 0 && budget->trial->traits.pushes_out &&
        boundaries_clearance(&budget->boundaries, setup->particles.x[i], &nearest) < -step.position_rounding)
        step.release = g * vec_norm(step.moved);
    return step;
}

// The part of a ball's speed at `frame` that its gain can come from: along gravity, against a boundary as far
// as that carries its weight, and along a sphere as far as that has turned it. Speed along a level floor, or
// between upright walls, has no part in the gain, and must not widen its limit.
static double exchanged_speed(const EnergyBudget *budget, const Frame *frame, size_t i)
{
    const Vec gravity = gravity_of(budget->setup, i), v = frame->v[i];
    const double h = budget->setup->step, speed = vec_norm(v), g = vec_norm(gravity);
    if (g == 0)
        return speed;
    BallBudget *ball = &budget->balls[i];
    double part = fabs(vec_dot(v, gravity)) / g;
    for (size_t k = 0; k < budget->boundaries.count; k++) {
        const Gap gap = boundary_gap(&budget->boundaries, k, frame->x[i]);
        const double radius = fabs(budget->boundaries.items[k].radius);
        if (gap.distance > h * (speed + h * g))
            continue;
        part = fmax(part, fabs(vec_dot(v, gap.normal) * vec_dot(gravity, gap.normal)) / g);
        ball->turned += radius > 0 ? h * speed / radius : 0;
    }
    return fmax(part, speed * fmin(1, ball->turned));
}

EnergyStep budget_add(EnergyBudget *budget, const Frame *before, const Frame *frame, size_t i)
{
    const EnergyStep step = step_of(budget, before, frame, i);
    const double kick = budget->setup->step * vec_norm(gravity_of(budget->setup, i));
    BallBudget *ball = &budget->balls[i];
    if (before->step == 0) {
        ball->own = pow(exchanged_speed(budget, before, i), 2) / 2;
        ball->kinetic = vec_dot(before->v[i], before->v[i]) / 2;
    }
    ball->gain += step.release > 0 ? 0 : step.gain;
    ball->most = fmax(ball->most, ball->gain);
    ball->own = fmax(ball->own, pow(exchanged_speed(budget, frame, i), 2) / 2 - ball->gain);
    ball->kinetic = fmax(ball->kinetic, vec_dot(frame->v[i], frame->v[i]) / 2 - ball->gain);
    ball->rounding = fmax(ball->rounding, step.rounding);
    const double limit =
        fmax(LARGEST_GAIN * ball->own, JITTER * kick * kick) + sqrt((double)frame->step) * ball->rounding;
    ball->latest = (Reading){fmax(ball->gain, 0), limit, frame->step, i};
    return step;
}

void budget_end_step(EnergyBudget *budget)
{
    const BallBudget *balls = budget->balls;
    const size_t count = budget->setup->particles.count;
    size_t first;
    FIND_PARTICLE(first, i, count, reading_is_over(balls[i].latest));
    if (first < count)
        limit_observe(&budget->test, balls[first].latest);
    Reading worst = balls[0].latest;
    FOLD_PARTICLES(Reading, worst, worse_reading, i, count, balls[i].latest);
    limit_observe(&budget->test, worst);
    if (budget->history)
        history_add(budget->history, budget->setup, worst);
}

static Status visit(void *context, const Frame *before, const Frame *frame, Error *error)
{
    (void)error;
    if (!before)
        return STATUS_OK;
    FOR_EACH_PARTICLE(i, frame->count, budget_add(context, before, frame, i));
    budget_end_step(context);
    return STATUS_OK;
}

// The most that the worst ball gains with a smaller step. Balls ignore each other, so it runs alone.
static Status gain_with_smaller_step(const EnergyBudget *budget, double divisor, double *gain, Error *error)
{
    Case alone = case_with_step(budget->setup, budget->setup->step / divisor);
    alone.particles = (Particles){0};
    TRY(particles_resize(&alone.particles, 1, error));
    particles_assign(&alone.particles, 0, &budget->setup->particles, budget->test.worst.particle);
    EnergyBudget other;
    Status status = budget_create(&other, budget->trial, &alone, error);
    if (status == STATUS_OK)
        status = visit_run(budget->trial->solver, &alone, visit, &other, error);
    if (status == STATUS_OK)
        *gain = other.balls[0].most;
    budget_free(&other);
    particles_free(&alone.particles);
    return status;
}

// Every single step was within its limit, so the figure shows the whole run in their place.
static Status redraw_history(const EnergyBudget *budget, Result *result, Error *error)
{
    EnergyBudget again;
    TRY(budget_create(&again, budget->trial, budget->setup, error));
    again.history = result;
    table_free(&result->series);
    history_start(result, "energy");
    const Status status = trial_visit_steps(budget->trial, visit, &again, error);
    budget_free(&again);
    return status;
}

Status budget_judge(const EnergyBudget *budget, Result *result, Error *error)
{
    const Reading worst = budget->test.worst;
    result_set_metric(result, "run_gain", worst.value);
    result_set_metric(result, "run_limit", worst.limit);
    if (!budget->test.failed) {
        result_add_reason(result, "; over the run it is %.3g, with a limit of %.3g", worst.value,
                          worst.limit);
        return STATUS_OK;
    }
    const BallBudget *ball = &budget->balls[worst.particle];
    // Bounces can fall into step with h, so one halving says little.
    double quarter, sixteenth;
    TRY(gain_with_smaller_step(budget, 4, &quarter, error));
    TRY(gain_with_smaller_step(budget, 16, &sixteenth, error));
    TRY(redraw_history(budget, result, error));
    limit_report(&budget->test, budget->trial, "the energy gained since the start", result);
    result_add_reason(result, ". Particle %" PRId64 " gains up to %.3g, and had %.3g of its own. ",
                      trial_id(budget->trial, worst.particle), ball->most, ball->own);
    const bool falls = sixteenth < ball->most / 2;
    result_add_reason(result, "The gain %s with h: it is %.3g at h/4 and %.3g at h/16%s",
                      falls ? "falls" : "does not fall", quarter, sixteenth,
                      falls ? ". Take a smaller step, or the exact response with verlet" : "");
    return STATUS_OK;
}

double budget_rounding_share(const EnergyBudget *budget)
{
    double least = (double)INFINITY;
    for (size_t i = 0; i < budget->setup->particles.count; i++)
        if (!budget->setup->particles.fixed[i])
            least = fmin(least, budget->balls[i].rounding / budget->balls[i].kinetic);
    return least;
}
