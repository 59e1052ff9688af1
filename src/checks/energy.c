// Bounces never gain energy beyond the integrator's bound, and balls on a surface rest or slide as they
// should.
#include "checks/patrol.h"
#include "checks/surface.h"
#include "models/bounce.h"
#include "models/models.h"

// Of v^2 + gL: the roundings of a step, and of a bounce on a tilted or curved surface.
#define ROUNDINGS 16

// What touching a boundary may add to the energy of a ball that ends the step at x.
static double boundary_allowance(const Patrol *patrol, Vec x, double speed, double touching)
{
    const BounceParameters *p = patrol->trial->setup->parameters;
    const double h = patrol->trial->setup->step, g = vec_norm(p->gravity);
    double allowance = 0;
    for (size_t k = 0; k < patrol->boundaries.count && p->response != RESPONSE_FLIP; k++) {
        const double radius = fabs(patrol->boundaries.items[k].radius);
        if (boundary_gap(&patrol->boundaries, k, x).distance > touching)
            continue;
        if (p->response != RESPONSE_EXACT) // pushing out lifts the ball by its step's length at most
            allowance = g * h * (speed + h * g);
        else if (radius > 0) // sliding on a sphere is integrated, with an error under that of an Euler step
            allowance = fmax(allowance, pow(h * (g + speed * speed / radius), 2));
    }
    return allowance;
}

static Reading gain_of(const Patrol *patrol, const Frame *before, const Frame *frame, size_t i)
{
    const Trial *trial = patrol->trial;
    const Case *setup = trial->setup;
    const BounceParameters *p = setup->parameters;
    const double h = setup->step, g = vec_norm(p->gravity), speed = vec_norm(before->v[i]),
                 u = rounding_unit(trial->solver);
    const Vec flown = vec_scale(h, frame->v[i]);
    const Vec moved = vec_add(flown, box_separation(&setup->box, frame->x[i], vec_add(before->x[i], flown)));
    const double gain = (vec_dot(frame->v[i], frame->v[i]) - speed * speed) / 2 - vec_dot(p->gravity, moved);
    const double L = length_scale(&setup->box, &trial->laws, frame->x[i]);
    // In free flight Euler's method gains (hg)^2 / 2 a step, Verlet's nothing, and the symplectic one loses.
    double limit = ROUNDINGS * u * (pow(speed + h * g, 2) + g * L) +
                   (p->integrator == INTEGRATOR_EULER ? pow(h * g, 2) / 2 : 0);
    // A ball can slide for part of a step and then leave, and one that starts inside is lifted out.
    size_t nearest;
    limit +=
        boundary_allowance(patrol, frame->x[i], speed,
                           ROUNDINGS * u * L + (p->response == RESPONSE_EXACT ? h * (speed + h * g) : 0));
    if (p->response != RESPONSE_FLIP &&
        boundaries_clearance(&patrol->boundaries, before->x[i], &nearest) < -ROUNDINGS * u * L &&
        before->step == 0)
        limit += g * vec_norm(moved);
    return (Reading){gain, limit, frame->step, i};
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    Patrol patrol = {trial, .read = gain_of};
    TRY(patrol_run(&patrol, "energy", "the energy gained in a step", result, error));
    if (result->verdict == VERDICT_PASS)
        TRY(judge_sliding(trial, &patrol.boundaries, result, error));
    if (result->verdict == VERDICT_PASS)
        TRY(judge_resting(trial, &patrol.boundaries, result, error));
    trial_conclude(trial, result, result->verdict == VERDICT_PASS);
    return STATUS_OK;
}

static const char *objection(const Case *setup, const Laws *laws, bool listed)
{
    (void)laws, (void)listed;
    return setup->model == &bounce_model ? NULL : "only the bounce model has an energy law";
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, {0}};

const Check energy_check = {"energy",
                            "bounces gain no energy; a resting ball rests and a sliding one slides",
                            OPTIONS,
                            sizeof(CommonOptions),
                            .objection = objection,
                            .judge = judge};
