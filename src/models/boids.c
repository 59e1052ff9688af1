#include "models/boids.h"

#include "models/models.h"

static const char *const RULES[] = {"reynolds", "cucker-smale", NULL};

#define ROW(member, kind) PARAMETER(BoidsParameters, member, kind)
static const Parameter PARAMETERS[] = {
    {ROW(rules, CHOICE), "reynolds", "how neighbors steer a boid", .choices = RULES},
    {ROW(range, NUMBER), "1", "the neighbor radius H", POSITIVE},
    {ROW(speed, NUMBER), "1", "the top speed V, which also scales the steering", POSITIVE},
    {ROW(min_speed, NUMBER), NULL, "the lowest speed (0.2 V if unset)", NOT_NEGATIVE},
    {ROW(alignment, NUMBER), "1.6", "the weight of heading as the neighbors do"},
    {ROW(cohesion, NUMBER), "1.45", "the weight of heading for their center"},
    {ROW(separation, NUMBER), "1.6", "the weight of avoiding near ones"},
    {ROW(coupling, NUMBER), "1", "the strength of Cucker-Smale alignment"},
    {ROW(response, CHOICE), "push-out", "what happens at a wall", .choices = RESPONSE_NAMES},
    {ROW(restitution, NUMBER), "0.7", "the share of normal speed that a bounce keeps", FROM_0_TO_1},
    {ROW(target, POINT), NULL, "where the target is, or wanders about", .extension = true},
    {ROW(target_weight, NUMBER), "1", "attracts if positive, repels if negative", .extension = true},
    {ROW(target_radius, NUMBER), NULL, "how far the target acts (everywhere if unset)", POSITIVE,
     .extension = true},
    {ROW(target_wander, NUMBER), "0", "the amplitude of its Perlin-noise path", NOT_NEGATIVE,
     .extension = true},
    {ROW(target_frequency, NUMBER), "1", "noise knots per unit of time", POSITIVE, .extension = true},
    {ROW(seed, INTEGER), "1", "picks the noise path", NOT_NEGATIVE, .extension = true},
    {0},
};

static Status complete(Case *setup, Completion *completion, Error *error)
{
    BoidsParameters *p = setup->parameters;
    if (setup->box.shear != 0 && p->rules == RULES_REYNOLDS)
        return REJECT(completion, "shear", error,
                      "Reynolds' rules have a frame of rest, so they take no 'shear'; use cucker-smale");
    if (isnan(p->min_speed))
        p->min_speed = 0.2 * p->speed;
    if (p->min_speed > p->speed)
        return REJECT(completion, "min_speed", error, "min_speed %g is above speed %g", p->min_speed,
                      p->speed);
    if (!boids_have_target(p) && (p->target_wander != 0 || p->target_weight != 1 || !isnan(p->target_radius)))
        return REJECT(completion, "target", error, "the target's settings need 'target', its place");
    if (p->target_wander != 0 && p->target_frequency * case_time(setup, setup->steps) >= 0x1p24)
        return REJECT(completion, "target_frequency", error, "the target would pass 2^24 noise knots");
    completion->bad_parameter = "range";
    return box_admits_range(&setup->box, p->range, "the range", error);
}

static Laws laws(const Case *setup)
{
    const BoidsParameters *p = setup->parameters;
    Laws laws = laws_declare(PARTICLE_LAWS);
    laws_revoke(&laws, LAW(ANGULAR_MOMENTUM), "alignment does not act along the line between boids");
    if (p->response == RESPONSE_REVERSE)
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(DRIFT), "the reverse response also acts along a wall");
    if (boids_have_target(p))
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(DRIFT) | LAW(TILING) | LAW(LOCALITY),
                    "the target acts from one place");
    if (p->target_wander != 0)
        laws_revoke(&laws, LAW(MIRROR) | LAW(ROTATION), "the target's path differs from axis to axis");
    if (p->target_wander != 0 && setup->box.shear != 0)
        laws_revoke(&laws, LAW(LATTICE), "the target's path reads the clock");
    if (p->rules == RULES_REYNOLDS)
        laws_revoke(&laws, LAW(MOMENTUM) | LAW(DRIFT),
                    "Reynolds' rules keep no momentum and single out a frame of rest");
    laws_respect_fixed(setup, &laws);
    return laws;
}

static Traits traits(const Case *setup)
{
    const BoidsParameters *p = setup->parameters;
    return (Traits){.range = p->range,
                    .extent = boids_have_target(p) ? vec_largest(p->target) + p->target_wander : 0,
                    .has_frame_of_rest = p->response == RESPONSE_REVERSE && box_has_walls(&setup->box, 2),
                    .follows_impacts = p->response == RESPONSE_EXACT};
}

static Vec outer_force(const Case *setup, size_t i, Vec x)
{
    (void)setup, (void)i, (void)x;
    return vec(0, 0, 0);
}

static void change_method(void *parameters)
{
    BoidsParameters *p = parameters;
    p->response = other_response(p->response);
}

static bool rescale(Case *setup, Units units)
{
    BoidsParameters *p = setup->parameters;
    p->range *= units.length;
    p->speed *= units.length / units.time;
    p->min_speed *= units.length / units.time;
    p->alignment /= units.time;
    p->cohesion /= units.time;
    p->separation /= units.time;
    p->coupling /= units.time;
    if (boids_have_target(p)) {
        p->target = vec_scale(units.length, p->target);
        p->target_weight /= units.time;
        p->target_radius *= units.length;
        p->target_wander *= units.length;
        p->target_frequency /= units.time;
    }
    return true;
}

const Model boids_model = {.name = "boids",
                           .summary = "flocking by Reynolds' rules or Cucker-Smale",
                           .parameters = PARAMETERS,
                           .parameters_size = sizeof(BoidsParameters),
                           .complete = complete,
                           .laws = laws,
                           .traits = traits,
                           .outer_force = outer_force,
                           .change_method = change_method,
                           .rescale = rescale,
                           .uses = {.velocity = true, .fixed = true}};
