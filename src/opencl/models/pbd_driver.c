#include "models/pbd.h"
#include "opencl/models/classes.h"
#include "opencl/models/pbd_forces.h"
#include "opencl/models/plans.h"

#include "kernels/pbd/step.h"

static bool are_all_alike(const Particles *particles)
{
    for (size_t i = 0; i < particles->count; i++)
        if (particles->fixed[i] || particles->mass[i] != particles->mass[0])
            return false;
    return true;
}

// A Jacobi sweep's skin is this many steps at top speed, up to a share of the range beyond which lists
// overflow. Both only set the speed.
#define SKIN_STEPS 16
#define THICKEST_SKIN 0.25

// Lists follow the flow of a sheared box, so only its change over a diameter counts.
static double top_speed(const Case *setup)
{
    double top = 0;
    for (size_t i = 0; i < setup->particles.count; i++) {
        const Vec x = setup->particles.x[i];
        top = fmax(top, vec_norm(vec_sub(setup->model->outer_force(setup, i, x), box_flow(&setup->box, x))));
    }
    return top + fabs(setup->box.shear) * case_largest_diameter(setup);
}

static double thickest_skin(const Box *box, const Space *space)
{
    return fmin(THICKEST_SKIN * space->least_range, box_longest_range(box) - space->range);
}

static void plan_kept_lists(const Case *setup, Plan *plan, Rules *rules)
{
    plan->space.list_capacity = JACOBI_LIST_CAPACITY;
    // Rounded, so that the seeds of an ensemble have one plan, or two, and share launches.
    rules->skin_per_time = SKIN_STEPS * exp2(round(log2(top_speed(setup))));
    if (((const PbdParameters *)setup->parameters)->diffusion > 0) // noise outruns any speed in a short step
        rules->skin_per_time = real_type(plan->precision)->largest;
    rules->thickest_skin = thickest_skin(&setup->box, &plan->space);
}

static void plan_case(const Case *setup, Plan *plan)
{
    static const unsigned ORDERS[] = {[SWEEP_LEXICOGRAPHIC] = ORDER_LEXICOGRAPHIC,
                                      [SWEEP_SHUFFLED] = ORDER_SHUFFLED,
                                      [SWEEP_JACOBI] = ORDER_JACOBI};
    const PbdParameters *p = setup->parameters;
    Rules rules = {.force = to_real4(p->force, 0),
                   .center = point_to_real4(&setup->box, p->center, 0),
                   .attraction = p->attraction,
                   .relaxation = p->relaxation,
                   .order = ORDERS[p->sweep],
                   .sweeps = (unsigned)p->sweeps,
                   .seed = p->sweep == SWEEP_SHUFFLED ? (unsigned)p->seed : 0, // so that paths share launches
                   .all_alike = are_all_alike(&setup->particles)};
    plan_space_for_balls(plan, setup, p->adhesion != 0 ? p->adhesion_range : 0,
                         p->pair_force.count > 0 ? p->pair_range : 0,
                         p->sweep == SWEEP_JACOBI ? CELLS_FOR_A_SKIN : CELLS_FOR_FEW_NEIGHBORS);
    plan->space.has_drive = any_own_force(&setup->particles) || !rules.all_alike;
    plan->space.first_order = true;
    plan->has_radii = true;
    plan->mass_unit = mass_unit(&setup->particles);
    plan_obstacles(plan, &setup->box, &p->obstacles);
    plan->passes *= (double)p->sweeps;
    if (p->sweep == SWEEP_JACOBI)
        plan_kept_lists(setup, plan, &rules);
    else
        plan_growing_lists(plan);
    if (!pbd_is_plain(setup))
        plan_pbd_forces(setup, plan, &rules);
    SET_RULES(plan, rules);
}

DEFINE_DRIVER(pbd, Rules, plan_case);
