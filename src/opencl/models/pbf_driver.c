#include "models/pbf.h"
#include "opencl/models/plans.h"

#include "kernels/pbf/step.h"

static void plan_case(const Case *setup, Plan *plan)
{
    const PbfParameters *p = setup->parameters;
    const Rules rules = {.gravity = to_real4(p->gravity, 0),
                         .support = p->support,
                         .volume_ratio = p->volume / pow(p->support, setup->box.dimension),
                         .compliance = p->compliance,
                         .epsilon = p->epsilon,
                         .viscosity = p->viscosity,
                         .tensile = p->tensile,
                         .vorticity = p->vorticity,
                         .max_speed = isnan(p->max_speed) ? (double)INFINITY : p->max_speed,
                         .textbook = p->form == FORM_TEXTBOOK,
                         .wendland = p->kernel == KERNEL_WENDLAND,
                         .one_sided = p->one_sided,
                         .mirror_walls = p->walls == WALLS_MIRROR,
                         .iterations = (unsigned)p->iterations,
                         .tiny_square = tiny_square(plan->precision, p->support)};
    SET_RULES(plan, rules);
    plan->space =
        space_plan(plan->precision, &setup->box, &setup->particles, p->support, CELLS_FOR_MANY_NEIGHBORS);
    plan->space.has_drive = any_own_force(&setup->particles);
    plan_obstacles(plan, &setup->box, &p->obstacles);
    plan->passes *= (double)p->iterations;
    plan_growing_lists(plan);
}

DEFINE_DRIVER(pbf, Rules, plan_case);
