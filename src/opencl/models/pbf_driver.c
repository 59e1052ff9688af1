#include "models/pbf.h"
#include "opencl/models/plans.h"

#include "kernels/pbf/step.h"

enum { LONGEST_QUEUE = 32 };

// The same steps as model_step's, but only the first of a queue waits to hear whether its lists fit. If those
// of a later step do not, the next queue starts with that step.
static void run_ahead(Runner *run, unsigned last_step, const Run *whole)
{
    Rules copy;
    memcpy(&copy, run->pipeline->plan.rules, sizeof copy);
    const Rules *rules = &copy;
    Tick *tick = run->tick;
    RUN_STAGE(run, pbf_predict);
    while (run->status == STATUS_OK) {
        run_sort(run);
        RUN_LIST_STAGE(run, pbf_list);
        if (tick->step == last_step)
            break;
        tick->queued = 1;
        step_with_lists(run, rules);
        while (++tick->step < last_step && ++tick->queued <= LONGEST_QUEUE) {
            run_sort(run);
            RUN_STAGE(run, pbf_list);
            step_with_lists(run, rules);
        }
        tick->queued = 0;
        tick->step = run_signals(run).steps_done + 1;
        progress_report(whole->progress, "step", tick->step - 1, (double)whole->setup.steps);
    }
    step_with_lists(run, rules);
}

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
    plan->run_ahead = run_ahead;
}

DEFINE_DRIVER(pbf, Rules, plan_case);
