#include "checks/laws/approach.h"

#include "checks/laws/evidence.h"

// In ranges. The long approach starts beyond any usual skin, and the short one where nothing acts yet.
#define FAR 3.0
#define NEAR 1.25

// In spacings, so that particles that pass through each other never coincide.
#define OFFSET 0.25

// A resumed run differs a little if velocities are kept at half steps, or if something is done only at every
// few steps. So the pair from afar may lag, and needs only this share of the other's deflection.
enum { LAG = 2, MOST_STEPS = 2048 };
#define LEAST_SHARE 0.25

// A deflection counts if it is this many times what rounding can gather.
#define CLEAR 100

static double room_along(const Trial *trial, const Box *box, int axis, double reach)
{
    return !box->bounded || box->open[axis] ? (double)INFINITY
           : box->periodic[axis]            ? 0.45 * box_width(box, axis)
                                            : box_width(box, axis) - 2 * (reach + trial->traits.range);
}

// Returns their gap.
static double throw_pair(const Trial *trial, Case *setup, double share)
{
    const double reach = wall_reach(trial, 0);
    const World *world = &trial->solver->claim.world;
    const Box *box = &setup->box;
    int along = 0;
    for (int axis = 1; axis < box->dimension; axis++)
        along = room_along(trial, box, axis, reach) > room_along(trial, box, along, reach) ? axis : along;
    const double stride = 2 * world->speed * setup->step;
    const double gap =
        share * fmin(fmin(FAR * world->range, room_along(trial, box, along, reach)), MOST_STEPS * stride);
    setup->steps = (long)ceil(gap / stride) + LAG;
    for (size_t i = 0; i < 2; i++) {
        const double side = i ? 0.5 : -0.5;
        Vec x = box->bounded ? box_center(box) : vec(0, 0, 0), v = vec(0, 0, 0);
        x.e[along] += side * gap;
        x.e[(along + 1) % box->dimension] += side * OFFSET * fmin(world->spacing, world->range);
        v.e[along] = -2 * side * world->speed;
        setup->particles.x[i] = box_wrap(box, box_clamp(box, x, 0), NULL);
        setup->particles.v[i] = v;
    }
    return gap;
}

static Vec relative_velocity(const Box *box, const Frame *frame)
{
    return box_relative_velocity(box, frame->x[1], frame->x[0], frame->v[1], frame->v[0]);
}

// The largest within these steps.
static double deflection_of(const Box *box, const Frame *frames, long steps)
{
    const Vec first = relative_velocity(box, frames);
    double largest = 0;
    for (long step = 1; step <= steps; step++)
        largest = fmax(largest, vec_norm(vec_sub(relative_velocity(box, &frames[step]), first)));
    return largest / vec_norm(first);
}

// A wall may keep a history of its contacts, which a resumed run lacks.
static long steps_clear_of_walls(const Trial *trial, const Case *setup, const Trajectory *run)
{
    Trial of_pair = *trial;
    of_pair.setup = setup;
    bool touched[MAX_BOUNDARIES];
    for (long step = 0; step < setup->steps; step++)
        if (find_touches(&of_pair, &run->frames[step], &run->frames[step + 1], touched))
            return step;
    return setup->steps;
}

static double gap_of_pair(const Case *setup, const Frame *frame)
{
    const Box box = box_at(&setup->box, frame->time);
    return box_distance(&box, frame->x[0], frame->x[1]);
}

static Status compare_with_resumed(const Trial *trial, const Case *setup, const Trajectory *run, double gap,
                                   Approach *approach, Error *error)
{
    const long end = steps_clear_of_walls(trial, setup, run);
    long from = 0;
    while (from < end && gap_of_pair(setup, &run->frames[from + 1]) > NEAR * trial->traits.range)
        from++;
    if (from == 0 || from + LAG >= end)
        return STATUS_OK;
    const Box *box = &setup->box;
    const Frame *first = &run->frames[from];
    const Case resumed = case_from_frame(setup, first, end - LAG - from);
    Trajectory near = {0};
    const Status status = trial_run(trial, &resumed, 1, trajectory_sink(&near), error);
    const double rounding =
        rounding_unit(trial->solver) * frame_length_scale(&setup->box, &trial->traits, first) *
        sqrt((double)resumed.steps) / (setup->step * vec_norm(relative_velocity(box, first)));
    const double whole = status == STATUS_OK ? deflection_of(box, near.frames, resumed.steps) : 0;
    if (whole > CLEAR * rounding) {
        // They are compared halfway through the encounter, so that a pair that is found late shows too.
        long steps = 1;
        while (deflection_of(box, near.frames, steps) < whole / 2)
            steps++;
        *approach = (Approach){gap, deflection_of(box, first, steps + LAG),
                               .from_near = deflection_of(box, near.frames, steps)};
        approach->is_missed = approach->from_afar < LEAST_SHARE * approach->from_near;
    }
    trajectory_free(&near);
    return status;
}

static Status try_throw(const Trial *trial, Case *setup, double share, Approach *approach, Error *error)
{
    const double gap = throw_pair(trial, setup, share);
    Boundaries all;
    boundaries_list(&all, &setup->box, trial->traits.obstacles);
    size_t nearest;
    if (gap <= NEAR * trial->traits.range ||
        boundaries_clearance(&all, setup->particles.x[0], &nearest) < 0 ||
        boundaries_clearance(&all, setup->particles.x[1], &nearest) < 0)
        return STATUS_OK;
    Trajectory run = {0};
    Status status = trial_run(trial, setup, 1, trajectory_sink(&run), error);
    if (status == STATUS_OK)
        status = compare_with_resumed(trial, setup, &run, gap, approach, error);
    if (status == STATUS_BLEW_UP)
        error_prefix(error, "with two particles thrown at each other");
    trajectory_free(&run);
    return status;
}

Status approach_measure(const Trial *trial, const Case *start, const size_t pair[2], Approach *approach,
                        Error *error)
{
    // Of the widest gap. One throw may arrive just after a rebuild.
    static const double SHARES[] = {0.71, 0.84, 1};
    *approach = (Approach){0};
    if (!trial->traits.keeps_setting || trial->traits.only_count > 0)
        return STATUS_OK;
    Case setup;
    TRY(case_copy(&setup, start, error));
    Status status = particles_resize(&setup.particles, 2, error);
    for (size_t i = 0; i < 2 && status == STATUS_OK; i++) {
        particles_assign(&setup.particles, i, &start->particles, pair[i]);
        setup.particles.id[i] = (int64_t)i;
        setup.particles.fixed[i] = false;
    }
    for (size_t k = 0; k < COUNT_OF(SHARES) && status == STATUS_OK && !approach->is_missed; k++)
        status = try_throw(trial, &setup, SHARES[k], approach, error);
    case_free(&setup);
    return status == STATUS_UNSUPPORTED ? STATUS_OK : status; // a solver may refuse so few particles
}

Status approach_report(const Trial *trial, const Approach *approach, Result *result, Error *error)
{
    result_conclude(result, VERDICT_FAIL,
                    "two particles that approach from a distance of %.3g change their relative velocity by "
                    "%.3g%%, but by %.3g%% if they start just out of range. Likely cause: lists of neighbors "
                    "are not rebuilt in time",
                    approach->gap, 100 * approach->from_afar, 100 * approach->from_near);
    FORMAT(result->measured, "pair missed");
    FORMAT(result->limit, "none");
    trial_conclude(trial, result, false);
    const Frame first = case_first_frame(trial->setup);
    return trial_keep_counterexample(trial, &first, 0, error);
}
