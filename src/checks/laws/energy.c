// Balls gain no energy beyond the integrator's bound in a step, nor much over the whole run. Those on a
// surface rest or slide as they should.
#include "checks/laws/energy.h"
#include "checks/laws/particle_limits.h"

// On a sphere, Verlet's error is at most Euler's times this, times the angle that the ball slides in a step.
#define VERLET_SHARE 2

// Sliding on a sphere is integrated. Where boundaries meet, the path bends more than the sphere does.
static double sliding_allowance(const ParticleLimits *limits, Vec x, double g, double speed, double rounding)
{
    const Boundaries *all = &limits->evidence.boundaries;
    const double h = limits->trial->setup->step, travel = h * (speed + h * g);
    double radius = (double)INFINITY;
    size_t near = 0;
    for (size_t k = 0; k < all->count; k++) {
        // A ball can slide for part of a step and then leave.
        if (boundary_gap(all, k, x).distance > rounding + travel)
            continue;
        near++;
        radius = all->items[k].radius == 0 ? radius : fmin(radius, fabs(all->items[k].radius));
    }
    if (isinf(radius))
        return 0;
    const double share =
        limits->trial->traits.exact_flight && near == 1 ? fmin(1, VERLET_SHARE * travel / radius) : 1;
    return share * pow(h * (g + speed * speed / radius), 2);
}

// Pushing out lifts a ball by as much as it turns it from its flight, which is a step's length at most.
static double lift_allowance(const ParticleLimits *limits, Vec x, double g, Vec v_before, Vec moved,
                             double rounding)
{
    const double h = limits->trial->setup->step;
    size_t nearest;
    if (boundaries_clearance(&limits->evidence.boundaries, x, &nearest) > rounding)
        return 0;
    return g * (fmin(vec_norm(vec_step(moved, -h, v_before)), h * vec_norm(v_before)) + h * h * g);
}

static Reading gain_of(const ParticleLimits *limits, const Frame *before, const Frame *frame, size_t i)
{
    const Trial *trial = limits->trial;
    const EnergyStep step = budget_add(limits->context, before, frame, i);
    const double g = vec_norm(gravity_of(trial->setup, i)), kick = trial->setup->step * g;
    // In free flight Euler's method gains (hg)^2 / 2 a step, Verlet's nothing, and the symplectic one loses.
    double limit = step.rounding + step.release + (trial->traits.explicit_euler ? kick * kick / 2 : 0);
    if (trial->traits.follows_impacts)
        limit += sliding_allowance(limits, frame->x[i], g, vec_norm(before->v[i]), step.position_rounding);
    else if (trial->traits.pushes_out)
        limit += lift_allowance(limits, frame->x[i], g, before->v[i], step.moved, step.position_rounding);
    return (Reading){step.gain, limit, frame->step, i};
}

static void end_step(const ParticleLimits *limits)
{
    budget_end_step(limits->context);
}

static Status judge_parts(const Trial *trial, EnergyBudget *budget, Result *result, Error *error)
{
    ParticleLimits limits = {trial, gain_of, evidence_start(trial, EVENT_IMPACT), .context = budget,
                             .end_step = end_step};
    TRY(particle_limits_judge(&limits, "energy", "the energy gained in a step", result, error));
    if (result->verdict == VERDICT_PASS)
        TRY(judge_sliding(trial, &budget->boundaries, result, error));
    if (result->verdict == VERDICT_PASS)
        TRY(budget_judge(budget, result, error));
    if (result->verdict == VERDICT_PASS)
        TRY(judge_resting(trial, &budget->boundaries, result, error));
    trial_conclude(trial, result, result->verdict == VERDICT_PASS);
    TRY(evidence_require(&limits.evidence, result, error));
    if (!(result_metric(result, "resting_balls") > 0)) // they have no energy, and a limit of their own
        trial_require_sharp_limit(trial, result, budget_rounding_share(budget));
    return STATUS_OK;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    if (trial->traits.reports_energy)
        return judge_reported_energy(trial, result, error);
    if (trial->traits.is_elastic)
        return judge_elastic_energy(trial, result, error);
    if (trial_has_own_step(trial))
        return judge_energy_rise(trial, result, error);
    EnergyBudget budget;
    TRY(budget_create(&budget, trial, trial->setup, error));
    const Status status = judge_parts(trial, &budget, result, error);
    budget_free(&budget);
    return status;
}

static const char *why_unsuited(const Trial *trial)
{
    if (trial->setup->box.shear != 0)
        return "shear does work on the particles";
    if (trial->traits.obstacles && trial->traits.obstacles->moving_wall_count > 0)
        return "a moving wall does work on the particles";
    // The energy of their interaction is not known here.
    return trial->traits.range > 0 && !trial->traits.reports_energy && !trial->traits.is_elastic
               ? "only particles that ignore each other, as in the bounce model, have their energy checked"
               : NULL;
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, {0}};

const Check energy_check = {
    .name = "energy",
    .summary =
        "nothing gains energy beyond the scheme's error; a resting ball rests and a sliding one slides",
    .options = OPTIONS,
    .options_size = sizeof(CommonOptions),
    .metrics = METRICS(LIMIT_METRICS, "run_gain", "run_limit", "sliding_balls", "resting_balls", "jitter",
                       "jitter_order", "order"),
    .judge = judge,
    .laws = LAW(ENERGY),
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
