// No particle ends a step outside the box or inside an obstacle.
#include "checks/laws/particle_limits.h"
#include "models/wedges.h"
#include "util/threads.h"

// Placing a particle on a tilted or curved surface, and storing it, takes this many roundings.
#define ROUNDINGS 8

// A float solver cannot be held to a face that a float cannot hold.
static bool holds_faces_exactly(const Trial *trial, int axis)
{
    const Box *box = &trial->setup->box;
    const double lengths[] = {box->origin.e[axis], box_side(box, axis), box_upper(box, axis)};
    for (size_t k = 0; k < COUNT_OF(lengths) && trial->solver->roundoff >= ROUNDOFF_SINGLE; k++)
        if (fabs(lengths[k]) > 0x1p127 || (double)(float)lengths[k] != lengths[k])
            return false;
    return true;
}

typedef struct {
    Boundaries start; // of the step
    LengthScales scales;
    double thrown;     // by constraints
    double slip;       // along a boundary, by friction
    double wall_error; // from the rounding of the moving walls' formulas
    double touches;    // of a boundary by a particle, over the run
    double excused;    // of those, where a correct step may leave too large a depth to show a fault
} Step;

// A constraint may throw a particle beyond a boundary, from where it is put back with the rounding of that
// distance. The throw follows the fastest particle, and a bend multiplies it by up to pi.
static void measure_step(const ParticleLimits *limits, const Frame *before, const Frame *frame)
{
    Step *step = limits->context;
    const Trial *trial = limits->trial;
    const Traits *traits = &trial->traits;
    const Boundaries *end = &limits->evidence.boundaries;
    const Case now = case_from_frame(trial->setup, before, 1);
    boundaries_list(&step->start, &now.box, traits->obstacles);
    const double h = now.step, u = rounding_unit(trial->solver);
    double speed = 0, force = 0, carried = h * fabs(now.box.shear) * box_side(&now.box, 1);
    if (traits->corrections > 0 || traits->rough_walls) {
        FOLD_PARTICLES(double, speed, fmax, i, frame->count,
                       fmax(vec_norm(before->v[i]), vec_norm(frame->v[i])));
        FOLD_PARTICLES(double, force, fmax, i, frame->count,
                       vec_norm(now.model->outer_force(&now, i, before->x[i])));
    }
    step->wall_error = 0;
    for (size_t k = 0; k < end->wall_count; k++) {
        const Boundary *wall = &end->items[k];
        carried = fmax(carried, vec_norm(boundary_travel(&step->start, end, k, wall->point)));
        for (int axis = 0; axis < 3 && wall->motion; axis++)
            if (wall->normal.e[axis] != 0)
                step->wall_error = fmax(
                    step->wall_error,
                    formula_error_bound(&wall->motion->axes[axis], &(Bindings){{[VARIABLE_T] = frame->time}},
                                        &(Bindings){{[VARIABLE_T] = u * fabs(frame->time)}}, u));
    }
    step->thrown = traits->corrections > 0 ? M_PI * h * speed : 0;
    // Neighbors and constraints can push a particle that friction then holds still.
    const double pushed = frame->count > 1 ? reach_of_a_step(traits) : 0;
    step->slip = traits->rough_walls ? h * (speed + h * force) + carried + step->thrown + pushed : 0;
}

// The depth within the walls and obstacles, less what a correct step may leave.
static double depth_within(const ParticleLimits *limits, Vec from, Vec x, size_t i, double rounding)
{
    const Trial *trial = limits->trial;
    Step *step = limits->context;
    const BoundaryPass pass = {&step->start,
                               &limits->evidence.boundaries,
                               from,
                               x,
                               trial->traits.hard_spheres
                                   ? case_radius_at(trial->setup, i, limits->evidence.boundaries.box.time)
                                   : 0,
                               rounding,
                               step->slip,
                               trial_has_own_step(trial)};
    double deepest = 0;
    for (size_t k = 0; k < pass.end->count; k++) {
        const double depth = pass.radius - boundary_gap(pass.end, k, x).distance;
        if (depth < -rounding)
            continue;
        const double allowed = trial->traits.meets_boundaries_in_turn ? wedge_allowance(&pass, k) : 0;
        const double is_excused = allowed > WIDEST_LIMIT * own_length(trial->setup, &trial->traits);
#pragma omp atomic
        step->touches++;
#pragma omp atomic
        step->excused += is_excused;
        deepest = fmax(deepest, depth - allowed);
    }
    return deepest;
}

static double depth_beyond_seam(const Trial *trial, int axis, Vec x)
{
    const Box *box = &trial->setup->box;
    const double width = box_is_tilted(box) ? box_width(box, axis) : box_side(box, axis);
    if (width != box_side(box, axis)) { // these faces are slanted, and a point is on one only up to rounding
        const double fraction = box_fractions(box, x).e[axis];
        return width * fmax(-fraction, fraction - 1);
    }
    if (x.e[axis] == box_upper(box, axis) && !trial_has_own_step(trial) && holds_faces_exactly(trial, axis))
        return width; // from where wrapping should have put it
    return -box_nearer_face_gap(box, axis, x);
}

static Reading intrusion(const ParticleLimits *limits, const Frame *before, const Frame *frame, size_t i)
{
    const Trial *trial = limits->trial;
    const Box *box = &trial->setup->box;
    const Vec x = frame->x[i];
    const Step *step = limits->context;
    const double L =
        step->thrown + fmax(length_scale_at(step->scales, x),
                            vec_largest(before->x[i]) + trial->setup->step * vec_norm(before->v[i]));
    Reading reading = {0, ROUNDINGS * rounding_unit(trial->solver) * L + step->wall_error, frame->step, i};
    if (!trial->setup->particles.fixed[i])
        reading.value = depth_within(limits, before->x[i], x, i, reading.limit);
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis])
            reading.value = fmax(reading.value, depth_beyond_seam(trial, axis, x));
    return reading;
}

static bool is_one_period(const Box *box, double depth)
{
    for (int axis = 0; axis < 3; axis++)
        if (box->periodic[axis] && depth == box_side(box, axis))
            return true;
    return false;
}

// What a depth is compared with: the particles' own size, or that of the box or of a sphere. Infinite if
// planes and points are all there is.
static double smallest_extent(const ParticleLimits *limits)
{
    const Case *setup = limits->trial->setup;
    const Boundaries *all = &limits->evidence.boundaries;
    const double own = own_length(setup, &limits->trial->traits);
    double extent = own > 0 ? own : (double)INFINITY;
    for (int axis = 0; axis < setup->box.dimension && setup->box.bounded; axis++)
        extent = fmin(extent, box_side(&setup->box, axis));
    for (size_t k = 0; k < all->count; k++)
        if (all->items[k].radius != 0)
            extent = fmin(extent, fabs(all->items[k].radius));
    return extent;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    Step step = {.scales = length_scales(&trial->setup->box, &trial->traits)};
    ParticleLimits limits = {
        trial, intrusion, .context = &step, .start_step = measure_step,
        .evidence = evidence_start(trial, trial->traits.leaves_unwrapped ? EVENT_IMPACT : EVENT_BOUNDARY)};
    TRY(particle_limits_judge(&limits, "containment", "the depth beyond a boundary", result, error));
    if (limits.test.failed && is_one_period(&trial->setup->box, limits.test.first_bad.value))
        trial->counterexample->symptom = SYMPTOM_ON_UPPER_FACE;
    if (!limits.test.failed && step.excused > 0)
        result_add_reason(result,
                          "; %.0f of %.0f touches are not judged, since another boundary or friction may "
                          "push a particle in there",
                          step.excused, step.touches);
    trial_conclude(trial, result, !limits.test.failed);
    if (result->verdict == VERDICT_PASS && !limits.test.failed && step.excused > 0 &&
        step.excused == step.touches)
        trial_withhold(trial, result, "no touch can be judged");
    TRY(evidence_require(&limits.evidence, result, error));
    trial_require_sharp_limit(trial, result, limits.test.worst.limit / smallest_extent(&limits));
    return STATUS_OK;
}

static const char *why_unsuited(const Trial *trial)
{
    Boundaries all;
    boundaries_list(&all, &trial->setup->box, trial->traits.obstacles);
    if (all.count > 0)
        return NULL;
    if (trial->traits.leaves_unwrapped)
        return "there is no wall, and the solver does not say that it 'wraps'";
    return box_has_seam(&all.box) ? NULL
           : all.box.bounded      ? "every axis is open, and there is no obstacle"
                                  : "there is no box and no obstacle";
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, {0}};

const Check containment_check = {
    .name = "containment",
    .summary = "no particle ends a step outside the box or inside an obstacle",
    .options = OPTIONS,
    .options_size = sizeof(CommonOptions),
    .metrics = METRICS(LIMIT_METRICS),
    .judge = judge,
    .laws = LAW(CONTAINMENT),
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
