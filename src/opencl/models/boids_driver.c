#include "models/boids.h"
#include "opencl/models/plans.h"

#include "kernels/boids/step.h"

static void plan_case(const Case *setup, Plan *plan)
{
    const BoidsParameters *p = setup->parameters;
    plan->space =
        space_plan(plan->precision, &setup->box, &setup->particles, p->range, CELLS_FOR_COSTLY_PAIRS);
    plan->space.plane_count += p->rules == RULES_REYNOLDS ? 3 : 0;
    const FlightRules flight = plan_flight(plan, &setup->box, NULL, p->response, p->restitution);
    Rules rules = {.restitution = flight.restitution,
                   .extent = flight.extent,
                   .on_hit = flight.on_hit,
                   .speed = p->speed,
                   .min_speed = p->min_speed,
                   .alignment = p->alignment,
                   .cohesion = p->cohesion,
                   .separation = p->separation,
                   .coupling = p->coupling,
                   .reynolds = p->rules == RULES_REYNOLDS,
                   .tiny_square = tiny_square(plan->precision, p->range)};
    if (boids_have_target(p)) {
        rules.target = point_to_real4(&setup->box, p->target, 0);
        rules.target_weight = p->target_weight;
        rules.target_radius = isnan(p->target_radius) ? (double)INFINITY : p->target_radius;
        rules.target_wander = p->target_wander;
        rules.target_frequency = p->target_frequency;
        rules.start_phase = p->target_frequency * setup->start;
        rules.seed = (unsigned)p->seed;
    }
    SET_RULES(plan, rules);
}

DEFINE_DRIVER(boids, Rules, plan_case);
