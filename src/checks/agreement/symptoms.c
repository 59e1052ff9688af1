// Each symptom is a wrong step that one known fault would give, to rounding.
#include "checks/agreement/agreement.h"
#include "models/boundaries.h"

// The worst particle's step.
typedef struct {
    const Trial *trial;
    Case now; // that starts where the step does
    Box end;  // at the step's end
    size_t i;
    Vec x, v, right_x, right_v;
    Vec flight;      // its velocity if nothing but the outer force acted
    double h, slack; // slack is well above rounding, and far below the faults that these patterns describe
    bool position_right;
} WrongStep;

static Symptom seam_symptom(const WrongStep *p)
{
    const Box *box = &p->end;
    const Vec from = p->now.particles.x[p->i];
    const Vec jump = box_image_velocity(box, vec_step(from, p->h, p->right_v), p->right_x);
    if (p->position_right && p->h * vec_norm(jump) > 4 * p->slack &&
        p->h * vec_norm(vec_sub(p->v, vec_add(p->right_v, jump))) < p->slack)
        return SYMPTOM_NO_VELOCITY_JUMP;
    for (int axis = 0; axis < 3; axis++) {
        if (!box->periodic[axis])
            continue;
        const double size = box_side(box, axis), start = box_fractions(box, from).e[axis],
                     end = box_fractions(box, p->x).e[axis];
        // Viscosity may have spread some of the period.
        if (p->position_right && fabs(fabs(p->v.e[axis] - p->right_v.e[axis]) * p->h - size) < 0.25 * size)
            return SYMPTOM_PERIOD_IN_VELOCITY;
        const bool should_cross = fabs(box_fractions(box, p->right_x).e[axis] - start) > 0.5;
        if (should_cross && !p->position_right && size * fmin(fabs(end), fabs(end - 1)) < p->slack)
            return fabs(end - start) > 0.5 ? SYMPTOM_ON_FAR_FACE : SYMPTOM_ON_NEAR_FACE;
    }
    return NO_SYMPTOM;
}

static Symptom wall_symptom(const WrongStep *p)
{
    const Traits *traits = &p->trial->traits;
    Boundaries all;
    size_t nearest;
    boundaries_list(&all, &p->end, traits->obstacles);
    const double radius = traits->hard_spheres ? case_radius_at(&p->now, p->i, p->end.time) : 0;
    if (!p->position_right || !(boundaries_clearance(&all, p->x, &nearest) < radius + p->slack))
        return NO_SYMPTOM;
    const Vec n = boundary_gap(&all, nearest, p->x).normal;
    if (traits->velocity_from_positions)
        return p->h * vec_norm(vec_sub(p->v, p->flight)) < p->slack ? SYMPTOM_VELOCITY_UNCLAMPED : NO_SYMPTOM;
    const double restitution = -vec_dot(p->right_v, n) / vec_dot(p->flight, n);
    const Vec sideways = vec_step(p->right_v, -vec_dot(p->right_v, n), n);
    const Vec damped = vec_step(p->right_v, restitution - 1, sideways);
    return p->h * vec_norm(vec_sub(p->v, damped)) < p->slack ? SYMPTOM_WHOLE_VELOCITY_DAMPED : NO_SYMPTOM;
}

// Each of the other particles is one contact, as in a replay.
static Symptom contact_symptom(const WrongStep *p)
{
    const Vec made = vec_sub(p->v, p->flight), right = vec_sub(p->right_v, p->flight);
    const double contacts = (double)p->now.particles.count - 1;
    return p->trial->traits.first_order && contacts >= 2 &&
                   vec_norm(vec_step(right, -contacts, made)) < 0.01 * vec_norm(right)
               ? SYMPTOM_CORRECTIONS_AVERAGED
               : NO_SYMPTOM;
}

// Whether the particle ends as the one of this rank does in the reference's step of another case.
static bool is_step_of(const WrongStep *p, const Case *other, size_t rank)
{
    Trajectory run = {0};
    Error ignored;
    Solver *reference = p->trial->reference;
    bool is_same =
        reference->run(reference, &(Run){*other, 1, trajectory_sink(&run), NULL}, &ignored) == STATUS_OK;
    if (is_same) {
        const Vec x = run.frames[1].x[rank], v = run.frames[1].v[rank];
        is_same = box_distance(&p->end, p->x, x) +
                      p->h * vec_norm(box_relative_velocity(&p->end, p->x, x, p->v, v)) <
                  p->slack / 4;
    }
    trajectory_free(&run);
    return is_same;
}

static Symptom clock_symptom(const WrongStep *p)
{
    const Obstacles *obstacles = p->trial->traits.obstacles;
    if (p->now.box.shear == 0 && !(obstacles && obstacles->moving_wall_count > 0))
        return NO_SYMPTOM;
    Case earlier = p->now;
    case_set_start(&earlier, earlier.start - p->h);
    return is_step_of(p, &earlier, p->i) ? SYMPTOM_STEP_LATE : NO_SYMPTOM;
}

// One of a pair moves as the reference moves it alone.
static Symptom pair_symptom(const WrongStep *p)
{
    Case alone;
    Error ignored;
    if (p->now.particles.count != 2 || p->now.constraints.count > 0 ||
        case_copy(&alone, &p->now, &ignored) != STATUS_OK)
        return NO_SYMPTOM;
    const bool is_alone =
        case_keep_particles(&alone, (bool[]){p->i == 0, p->i == 1}, &ignored) == STATUS_OK &&
        is_step_of(p, &alone, 0);
    case_free(&alone);
    return is_alone ? SYMPTOM_MISSED_PAIR : NO_SYMPTOM;
}

Symptom symptom_of_step(const Trial *trial, const Frame *before, const Frame *after,
                        const StepFinding *finding)
{
    const size_t i = step_finding_worst(finding).particle;
    const Case now = case_from_frame(trial->setup, before, 1);
    const Box end = box_at(&now.box, case_time(&now, 1));
    const Vec force = now.model->outer_force(&now, i, before->x[i]);
    const double slack =
        64 * rounding_unit(trial->solver) * length_scale(&now.box, &trial->traits, after->x[i]);
    const WrongStep wrong = {trial,
                             now,
                             end,
                             i,
                             after->x[i],
                             after->v[i],
                             finding->expected.x[i],
                             finding->expected.v[i],
                             trial->traits.first_order ? force : vec_step(before->v[i], now.step, force),
                             now.step,
                             slack,
                             box_distance(&end, after->x[i], finding->expected.x[i]) < slack};
    Symptom (*const kinds[])(const WrongStep *) = {seam_symptom, clock_symptom, wall_symptom, contact_symptom,
                                                   pair_symptom};
    Symptom symptom = NO_SYMPTOM;
    for (size_t k = 0; k < COUNT_OF(kinds) && symptom == NO_SYMPTOM; k++)
        symptom = kinds[k](&wrong);
    return symptom;
}
