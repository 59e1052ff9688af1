#include "models/bounce.h"
#include "opencl/models/plans.h"

#include "kernels/bounce/step.h"

static void plan_case(const Case *setup, Plan *plan)
{
    const BounceParameters *p = setup->parameters;
    plan->space = space_plan(plan->precision, &setup->box, &setup->particles, 0, CELLS_FOR_FEW_NEIGHBORS);
    FlightRules rules = plan_flight(plan, &setup->box, &p->obstacles, p->response, p->restitution);
    rules.gravity = to_real4(p->gravity, 0);
    rules.lead = p->integrator == INTEGRATOR_VERLET ? 0.5 : p->integrator == INTEGRATOR_EULER ? 0 : 1;
    SET_RULES(plan, rules);
}

DEFINE_DRIVER(bounce, FlightRules, plan_case);
