// No particle ends a step outside the box or inside an obstacle.
#include "checks/laws/particle_limits.h"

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

// A constraint may throw a particle beyond a boundary, from where it is put back with the rounding of that
// distance. The throw follows the fastest particle, and a bend multiplies it by up to pi.
static double longest_throw(const Trial *trial, const Frame *before, const Frame *frame)
{
    double speed = 0;
    for (size_t i = 0; i < frame->count && trial->traits.corrections > 0; i++)
        speed = fmax(speed, fmax(vec_norm(before->v[i]), vec_norm(frame->v[i])));
    return M_PI * trial->setup->step * speed;
}

static Reading intrusion(const ParticleLimits *limits, const Frame *before, const Frame *frame, size_t i)
{
    const Trial *trial = limits->trial;
    const Box *box = &trial->setup->box;
    const Particles *particles = &trial->setup->particles;
    const Vec x = frame->x[i];
    size_t nearest;
    double *thrown = limits->context;
    if (i == 0)
        *thrown = longest_throw(trial, before, frame);
    const double L = *thrown + fmax(length_scale(box, &trial->traits, x),
                                    vec_largest(before->x[i]) + trial->setup->step * vec_norm(before->v[i]));
    Reading reading = {0, ROUNDINGS * rounding_unit(trial->solver) * L, frame->step, i};
    if (!particles->fixed[i])
        reading.value = fmax(0, (trial->traits.hard_spheres ? particles->radius[i] : 0) -
                                    boundaries_clearance(&limits->evidence.boundaries, x, &nearest));
    for (int axis = 0; axis < 3; axis++) {
        if (!box->periodic[axis])
            continue;
        reading.value = fmax(reading.value, -box_nearer_face_gap(box, axis, x));
        if (x.e[axis] == box_upper(box, axis) && !trial_has_own_step(trial) &&
            holds_faces_exactly(trial, axis))
            reading.value = box_side(box, axis); // from where wrapping should have put it
    }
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
    ParticleLimits limits = {
        trial, intrusion, .context = &(double){0},
        .evidence = evidence_start(trial, trial->traits.leaves_unwrapped ? EVENT_IMPACT : EVENT_BOUNDARY)};
    TRY(particle_limits_judge(&limits, "containment", "the depth beyond a boundary", result, error));
    if (limits.test.failed && is_one_period(&trial->setup->box, limits.test.first_bad.value))
        trial->counterexample->symptom = SYMPTOM_ON_UPPER_FACE;
    trial_conclude(trial, result, !limits.test.failed);
    TRY(evidence_require(&limits.evidence, result, error));
    trial_require_sharp_limit(trial, result, limits.test.worst.limit / smallest_extent(&limits));
    return STATUS_OK;
}

static const char *why_unsuited(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    if (trial->traits.leaves_unwrapped && !box_has_walls(box, 0) && !box_has_walls(box, 1) &&
        !box_has_walls(box, 2))
        return "there is no wall, and the solver does not say that it 'wraps'";
    const Obstacles *obstacles = trial->traits.obstacles;
    const bool has_obstacles = obstacles && obstacles->plane_count + obstacles->sphere_count > 0;
    return trial->setup->box.bounded || has_obstacles ? NULL : "there is no box and no obstacle";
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
