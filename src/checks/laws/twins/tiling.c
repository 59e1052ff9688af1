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

static Status judge(const Trial *trial, Result *result, Error *error)
{
    const Transform tiled = {"tiled", LAW_TILING, .tiled = true, .spared = ~axes_to_double(trial)};
    return judge_twins(trial, &tiled, 1, true, result, error);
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
