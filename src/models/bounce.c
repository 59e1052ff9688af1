#include "models/bounce.h"

#include "models/models.h"

static const char *const INTEGRATORS[] = {"verlet", "symplectic-euler", "euler", NULL};

static const Parameter PLANE_FIELDS[] = {
    {PARAMETER(Plane, point, POINT), NULL, "any point on the plane", .required = true},
    {PARAMETER(Plane, normal, VECTOR), NULL, "points into the free side; any length", .required = true},
    {0},
};

static const Parameter SPHERE_FIELDS[] = {
    {PARAMETER(Sphere, center, POINT), NULL, "the center", .required = true},
    {PARAMETER(Sphere, radius, NUMBER), NULL, "the radius", POSITIVE, .required = true},
    {PARAMETER(Sphere, hollow, FLAG), "false", "keeps particles within, not without"},
    {0},
};

#define OBSTACLE(member) offsetof(BounceParameters, obstacles.member)
static const ParameterItems PLANES = {PLANE_FIELDS, sizeof(Plane), MAX_OBSTACLES, OBSTACLE(plane_count)};
static const ParameterItems SPHERES = {SPHERE_FIELDS, sizeof(Sphere), MAX_OBSTACLES, OBSTACLE(sphere_count)};

#define ROW(member, kind) PARAMETER(BounceParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(response, CHOICE), "push-out", "what happens at a boundary", .choices = RESPONSE_NAMES},
    {ROW(integrator, CHOICE), "verlet", "the scheme for free flight", .choices = INTEGRATORS},
    {ROW(restitution, NUMBER), "0.7", "the share of normal speed that a bounce keeps", FROM_0_TO_1},
    {ROW(gravity, VECTOR), "0", "the acceleration of every particle"},
    {"planes", PARAMETER_LIST, OBSTACLE(planes), NULL, "tilted planes", .extension = true, .items = &PLANES},
    {"spheres", PARAMETER_LIST, OBSTACLE(spheres), NULL, "spheres, or circles in 2D", .extension = true,
     .items = &SPHERES},
    {0},
};

static Status complete(Case *setup, Completion *completion, Error *error)
{
    const Obstacles *obstacles = &((const BounceParameters *)setup->parameters)->obstacles;
    for (size_t k = 0; k < obstacles->plane_count; k++) {
        const Vec normal = obstacles->planes[k].normal;
        if (!isnormal(vec_norm(normal)))
            return REJECT(completion, "planes", error, "plane %zu's normal has no direction", k + 1);
        for (int axis = 0; axis < 3; axis++)
            if (setup->box.periodic[axis] && normal.e[axis] != 0)
                return REJECT(completion, "planes", error,
                              "plane %zu must be parallel to the periodic axis %c", k + 1, AXIS_NAMES[axis]);
    }
    completion->bad_parameter = "spheres";
    for (size_t k = 0; k < obstacles->sphere_count; k++)
        TRY(box_admits_range(&setup->box, obstacles->spheres[k].radius, "a sphere's radius", error));
    return STATUS_OK;
}

static Laws laws(const Case *setup)
{
    const BounceParameters *p = setup->parameters;
    Laws laws = laws_declare(PARTICLE_LAWS | LAW(ENERGY));
    laws_revoke(&laws, LAW(LOCALITY) | LAW(ANGULAR_MOMENTUM), "balls ignore each other");
    if (p->obstacles.plane_count + p->obstacles.sphere_count > 0)
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(DRIFT), "obstacles take up momentum");
    if (p->obstacles.sphere_count > 0)
        laws_revoke(&laws, LAW(TILING), "a larger box would need copies of the spheres");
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
    for (size_t k = 0; k < p->obstacles.plane_count; k++)
        p->obstacles.planes[k].point = vec_scale(units.length, p->obstacles.planes[k].point);
    for (size_t k = 0; k < p->obstacles.sphere_count; k++) {
        p->obstacles.spheres[k].center = vec_scale(units.length, p->obstacles.spheres[k].center);
        p->obstacles.spheres[k].radius *= units.length;
    }
    return true;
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
