#include "models/bounce.h"
#include "opencl/plans.h"

static void plan_case(const Case *setup, Plan *plan)
{
    const BounceParameters *p = setup->parameters;
    plan->space = space_plan(&setup->box, &setup->particles, 0, CELLS_FOR_FEW_NEIGHBORS);
    FlightRules rules = plan_boundaries(plan, &setup->box, &p->obstacles, p->response, p->restitution);
    rules.gravity = to_float4(p->gravity, 0);
    rules.lead = p->integrator == INTEGRATOR_VERLET ? 0.5F : p->integrator == INTEGRATOR_EULER ? 0.0F : 1.0F;
    SET_RULES(plan, rules);
}

static Status step(Pipeline *pipeline, Error *error)
{
    return pipeline_stage(pipeline, "bounce_fly", error);
}

const Driver bounce_driver = {"bounce.cl", sizeof(FlightRules), plan_case, step};
