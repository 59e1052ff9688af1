#include "models/bounce.h"

#include "models/models.h"
#include "models/obstacles.h"

static const char *const INTEGRATORS[] = {"verlet", "symplectic-euler", "euler", NULL};

#define ROW(member, kind) PARAMETER(BounceParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(response, CHOICE), "push-out", "what happens at a boundary", .choices = RESPONSE_NAMES},
    {ROW(integrator, CHOICE), "verlet", "the scheme for free flight", .choices = INTEGRATORS},
    {ROW(restitution, NUMBER), "0.7", "the share of normal speed that a bounce keeps", FROM_0_TO_1},
    {ROW(gravity, VECTOR), "0", "the acceleration of every particle"},
    OBSTACLE_PARAMETERS(BounceParameters),
    {0},
};

static Status complete(Case *setup, Completion *completion, Error *error)
{
    if (setup->box.shear != 0)
        return REJECT(completion, "shear", error, "bounce takes no 'shear', since its balls never meet");
    return obstacles_check(&((const BounceParameters *)setup->parameters)->obstacles, &setup->box, 0,
                           completion, error);
}

static Laws laws(const Case *setup)
{
    const BounceParameters *p = setup->parameters;
    Laws laws = laws_declare(PARTICLE_LAWS | LAW(ENERGY));
    laws_revoke(&laws, LAW(LOCALITY) | LAW(ANGULAR_MOMENTUM), "balls ignore each other");
    laws_respect_boundaries(&p->obstacles, &setup->box, &laws);
    if (p->response == RESPONSE_REVERSE)
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(DRIFT), "the reverse response also acts along a wall");
    laws_respect_fixed(setup, &laws);
    return laws;
}

static Traits traits(const Case *setup)
{
    const BounceParameters *p = setup->parameters;
    Boundaries all;
    boundaries_list(&all, &setup->box, &p->obstacles);
    return (Traits){.extent = fmax(all.extent, setup->step * setup->step * vec_norm(p->gravity)),
                    .follows_impacts = p->response == RESPONSE_EXACT,
                    .pushes_out = p->response != RESPONSE_FLIP,
                    .explicit_euler = p->integrator == INTEGRATOR_EULER,
                    .exact_flight = p->integrator == INTEGRATOR_VERLET,
                    .obstacles = &p->obstacles};
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    (void)i, (void)x;
    return ((const BounceParameters *)setup->parameters)->gravity;
}

static void change_method(void *parameters)
{
    BounceParameters *p = parameters;
    p->response = other_response(p->response);
}

static bool rescale(Case *setup, Units units)
{
    BounceParameters *p = setup->parameters;
    p->gravity = vec_scale(units.length / (units.time * units.time), p->gravity);
    return obstacles_rescale(&p->obstacles, units.length);
}

const Model bounce_model = {.name = "bounce",
                            .summary = "free particles against walls, planes and spheres",
                            .parameters = PARAMETERS,
                            .parameters_size = sizeof(BounceParameters),
                            .complete = complete,
                            .laws = laws,
                            .traits = traits,
                            .outer_force = outer_force,
                            .change_method = change_method,
                            .rescale = rescale,
                            .uses = {.velocity = true, .fixed = true}};
