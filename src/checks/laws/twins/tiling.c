// A box and its copy, doubled on each periodic axis, evolve alike.
#include "checks/laws/twins/twin.h"

// A constraint acts through the nearest image. If it is stretched to half the box, it takes another image,
// but its copies in the doubled box do not. It may start a step at up to this share of the box, with what
// the outer forces add in that step.
#define SAFE_SPAN 0.4

static bool may_change_image(const Case *now, const Traits *traits, const Constraint *constraint)
{
    const Box *box = &now->box;
    const Vec *x = now->particles.x, *v = now->particles.v;
    for (int m = 1; m < constraint->size; m++) {
        const size_t i = constraint->particle[constraint_anchor(constraint, m)], j = constraint->particle[m];
        const Vec r = box_separation(box, x[i], x[j]);
        const Vec f_i = now->model->outer_force(now, i, x[i]), f_j = now->model->outer_force(now, j, x[j]);
        const double force = vec_norm(f_i) + vec_norm(f_j);
        const double speed =
            traits->first_order
                ? force
                : vec_norm(box_relative_velocity(box, x[i], x[j], v[i], v[j])) + now->step * force;
        for (int axis = 0; axis < 3; axis++)
            if (box->periodic[axis] && fabs(r.e[axis]) + now->step * speed > SAFE_SPAN * box_side(box, axis))
                return true;
    }
    return false;
}

// A particle meets only the nearest image of a sphere, but in the doubled box it can meet two copies at once.
static bool may_meet_two_images(const Case *now, const Traits *traits)
{
    const Obstacles *obstacles = traits->keeps_setting ? NULL : traits->obstacles;
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++) {
        const double gap =
            2 * (box_longest_range(&now->box) - obstacles->spheres[k].radius) - traits->diameter;
        for (size_t i = 0; i < now->particles.count; i++) {
            const double force = vec_norm(now->model->outer_force(now, i, now->particles.x[i]));
            const double speed =
                traits->first_order ? force : vec_norm(now->particles.v[i]) + now->step * force;
            if (!(2 * now->step * speed < gap))
                return true;
        }
    }
    return false;
}

Status steps_that_tile(const Case *setup, const Traits *traits, const Trajectory *run, long *steps,
                       Error *error)
{
    for (*steps = 0; *steps < setup->steps; ++*steps) {
        const Case now = case_from_frame(setup, &run->frames[*steps], 1);
        const char *why = may_meet_two_images(&now, traits)
                              ? "a particle may meet two copies of a sphere within one step"
                              : NULL;
        for (size_t k = 0; k < setup->constraints.count && !why; k++)
            if (may_change_image(&now, traits, &setup->constraints.items[k]))
                why = "a constraint spans nearly half the box, so it may take another image than its copies";
        if (why)
            return *steps > 0 ? STATUS_OK : FAIL(error, STATUS_UNSUPPORTED, "%s", why);
    }
    return setup->steps > 0 ? STATUS_OK : FAIL(error, STATUS_UNSUPPORTED, "the run has no step");
}

// As bits. Beyond a sliding seam, a copy of what is at rest would have to move. Spheres get as many copies as
// the solver takes.
static unsigned axes_to_double(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    const Obstacles *obstacles = trial->traits.keeps_setting ? NULL : trial->traits.obstacles;
    const double limit = trial->solver->claim.limits.obstacles;
    size_t spheres = obstacles ? obstacles->sphere_count : 0;
    const double room =
        fmin(MAX_OBSTACLES, limit > 0 && obstacles ? limit - (double)obstacles->plane_count : MAX_OBSTACLES);
    unsigned axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        const bool is_pinned =
            axis == 1 && box->shear != 0 && (spheres > 0 || trial_pins_sliding_seam(trial));
        if (box->periodic[axis] && !is_pinned && (spheres == 0 || 2 * (double)spheres <= room)) {
            axes |= 1U << axis;
            spheres *= 2;
        }
    }
    return axes;
}

// Along each periodic axis, it puts the seam in the middle of the longest move. It is 0 if a particle crosses
// a seam as it is.
static Vec shift_into_traffic(const Box *box, const Frame *first, const Frame *last)
{
    Vec shift = vec(0, 0, 0), longest = vec(0, 0, 0);
    for (size_t i = 0; i < first->count; i++) {
        if (seam_lies_between(box, first->x[i], last->x[i]))
            return vec(0, 0, 0);
        const Vec move = vec_sub(last->x[i], first->x[i]);
        for (int axis = 0; axis < 3; axis++) {
            if (box->periodic[axis] && fabs(move.e[axis]) > longest.e[axis]) {
                longest.e[axis] = fabs(move.e[axis]);
                shift.e[axis] = box->origin.e[axis] - first->x[i].e[axis] - move.e[axis] / 2;
            }
        }
    }
    return shift;
}

// A large case is compared for so few steps that often no particle reaches a seam. The law holds from any
// start, so a shifted one serves as well, unless that puts particles inside obstacles.
static Vec shift_of_start(const Trial *trial)
{
    const Case part = compared_part(trial, 8);
    Vec shift = vec(0, 0, 0);
    if (!trial->is_large || part.steps == trial->setup->steps || !box_is_upright(&part.box) ||
        !trial->laws.holds[LAW_TRANSLATION] || trial->traits.keeps_setting ||
        obstacles_count(trial->traits.obstacles) > 0)
        return shift;
    Trajectory ends = {0};
    Error ignored; // the comparison reports it
    if (trial_run(trial, &part, 0, trajectory_sink(&ends), &ignored) == STATUS_OK) {
        const Frame first = case_first_frame(&part);
        shift = shift_into_traffic(&part.box, &first, &ends.frames[ends.count - 1]);
    }
    trajectory_free(&ends);
    return shift;
}

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Transform tiled = {"tiled", LAW_TILING, .tiled = true, .spared = ~axes_to_double(trial)};
    const Vec shift = shift_of_start(trial);
    if (vec_is_zero(shift))
        return judge_twins(trial, &tiled, 1, true, result, error);
    const Particles *particles = &trial->setup->particles;
    Pool pool = {0};
    Case setup = *trial->setup;
    setup.particles.x = POOL_NEW(&pool, Vec, particles->count);
    if (!setup.particles.x)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < particles->count; i++)
        setup.particles.x[i] = box_wrap(&setup.box, vec_add(particles->x[i], shift), NULL);
    Recording recording = {0};
    Trial shifted = *trial;
    shifted.setup = &setup;
    shifted.recording = &recording;
    const Status status = judge_twins(&shifted, &tiled, 1, true, result, error);
    if (status == STATUS_OK)
        result_add_reason(result, ". The start was shifted, since no particle crossed a seam in these steps");
    trajectory_free(&recording.trajectory);
    pool_free(&pool);
    return status;
}

// In sides along x. An Image counts them in 32 bits, and the doubled box must know whether that count is odd.
#define LONGEST_SLIDE 0x1p28

// A frozen pair that drifts apart meets again through the seam, while in the doubled box that is another
// pair. With a range up to this share of the period, it would have to drift by half the range within one
// step.
#define SAFE_RANGE 0.4

static const char *why_unsuited(const Trial *trial)
{
    const Box *box = &trial->setup->box;
    for (int axis = 0; axis < 3 && trial->traits.freezes_pairs && !trial->listed; axis++)
        if (box->periodic[axis] && trial->traits.range > SAFE_RANGE * box_width(box, axis))
            return "the range is so near half the box that a pair can change its image within a step; list "
                   "the check to try";
    if (fabs(box->shear * case_time(trial->setup, trial->setup->steps)) * box_side(box, 1) >
        LONGEST_SLIDE * box_side(box, 0))
        return "the strain is too large to tell the two halves of the doubled box apart";
    return !box_has_seam(box)      ? "there is no periodic axis"
           : axes_to_double(trial) ? NULL
                                   : "the spheres are too many to be copied";
}

static const Parameter OPTIONS[] = {EXPECT_OPTION, SEAM_OPTION, STEPS_OPTION, {0}};

const Check tiling_check = {
    .name = "tiling",
    .summary = "a box evolves as its double on each periodic axis does",
    .options = OPTIONS,
    .options_size = sizeof(ComparisonOptions),
    .metrics = METRICS(TWIN_METRICS, SEAM_METRICS),
    .judge = judge,
    .laws = LAW(TILING),
    .needs = CAN_STEP,
    .why_unsuited = why_unsuited,
};
