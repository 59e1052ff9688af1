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

// Of sweeps, between two reports of progress.
#define LONGEST_QUEUE 32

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

// Launches Jacobi sweeps with no wait between them, and returns how many ran before the lists went stale.
static unsigned queue_sweeps(Runner *run, const Rules *rules, unsigned count, bool *stale)
{
    Tick *tick = run->tick;
    const Tick first = *tick;
    for (tick->queued = 1; tick->queued <= count; tick->queued++) {
        sweep_by_jacobi(run, rules);
        pipeline_swap(run->pipeline, BUFFER_x, BUFFER_sorted_x);
        NEXT_SWEEP(rules, tick);
    }
    const unsigned stale_after = run_signals(run).stale_after[count % 2];
    const unsigned done = stale_after > 0 && stale_after < count ? stale_after : count;
    *stale = stale_after > 0;
    if ((count - done) % 2 != 0)
        pipeline_swap(run->pipeline, BUFFER_x, BUFFER_sorted_x);
    *tick = first;
    for (unsigned k = 0; k < done; k++)
        NEXT_SWEEP(rules, tick);
    return done;
}

// The same steps as model_step's, with one wait for each set of lists. A sweep too many costs less than a
// wait, so the queue is one longer than the last lists lasted, and doubles if these outlast it.
static void run_jacobi_ahead(Runner *run, unsigned last_step, const Run *whole)
{
    Rules rules;
    memcpy(&rules, run->pipeline->plan.rules, sizeof rules);
    unsigned *lifetime = &run->pipeline->list_lifetime;
    run->tick->pass = 0;
    run_stage(run, run->pipeline->driver->program, "pbd_advance");
    bool stale = !MAY_KEEP_LISTS(&rules, run->tick) || lists_are_stale(run);
    size_t left = (size_t)(last_step - run->tick->step + 1) * rules.sweeps - 1;
    for (unsigned age = 0; run->status == STATUS_OK;) {
        if (stale) {
            run->tick->queued = age > 0;
            if (age > 0)
                pipeline_swap(run->pipeline, BUFFER_x, BUFFER_sorted_x);
            sort_anew(run, &rules);
            run->tick->queued = 0;
            *lifetime = age > 0 ? age : *lifetime;
            age = 0;
        }
        if (left == 0)
            break;
        const double wanted = age <= *lifetime ? *lifetime + 1 - age : age;
        const unsigned done =
            queue_sweeps(run, &rules, (unsigned)fmin(fmin(wanted, LONGEST_QUEUE), (double)left), &stale);
        age += done;
        left -= done;
        progress_report(whole->progress, "step", run->tick->step - 1, (double)whole->setup.steps);
    }
    sweep_by_jacobi(run, &rules);
}

static void plan_kept_lists(const Case *setup, Plan *plan, Rules *rules)
{
    plan->space.list_capacity = JACOBI_LIST_CAPACITY;
    // Rounded, so that the seeds of an ensemble have one plan, or two, and share launches.
    rules->skin_per_time = SKIN_STEPS * exp2(round(log2(top_speed(setup))));
    if (((const PbdParameters *)setup->parameters)->diffusion > 0) // noise outruns any speed in a short step
        rules->skin_per_time = real_type(plan->precision)->largest;
    rules->thickest_skin = thickest_skin(&setup->box, &plan->space);
    // Forces are stages of their own, and a compensated advance would change remainders that partners still
    // need.
    if (pbd_is_plain(setup) && plan->precision != PRECISION_COMPENSATED)
        plan->run_ahead = run_jacobi_ahead;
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
    if (p->sweep == SWEEP_JACOBI) {
        plan_kept_lists(setup, plan, &rules);
        plan_parts(plan, setup);
    } else {
        plan_growing_lists(plan);
        plan_long_lists(plan);
    }
    plan->may_iterate = p->sweep == SWEEP_LEXICOGRAPHIC; // a shuffled sweep has short chains
    if (!pbd_is_plain(setup))
        plan_pbd_forces(setup, plan, &rules);
    SET_RULES(plan, rules);
}

DEFINE_DRIVER(pbd, Rules, plan_case);
