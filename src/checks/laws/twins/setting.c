#include "checks/laws/twins/setting.h"

#include "checks/laws/twins/transform.h"

// In ranges: a wall or an image that is further away than this does not act, also within a step.
#define APART 1.25

static Vec gravity_in(const Case *setup)
{
    return setup->model->outer_force(setup, 0, setup->particles.x[0]);
}

// The furthest that the whole run can move along a walled axis, to either side, with no wall acting on it.
static double room_along(const Trial *trial, const Trajectory *run, int axis)
{
    double gaps[2] = {(double)INFINITY, (double)INFINITY};
    for (const Frame *frame = run->frames; frame < run->frames + run->count; frame++)
        for (size_t i = 0; i < frame->count; i++)
            for (int upper = 0; upper < 2; upper++)
                gaps[upper] = fmin(gaps[upper], box_face_gap(&trial->setup->box, axis, upper, frame->x[i]) -
                                                    APART * trial->traits.wall_range -
                                                    trial->setup->step * vec_norm(frame->v[i]));
    return fmin(gaps[0], gaps[1]) < 0 ? 0 : gaps[1] > gaps[0] ? gaps[1] : -gaps[0];
}

static size_t shift_within_walls(const Trial *trial, const Trajectory *run, Transform *twin)
{
    const Box *box = &trial->setup->box;
    const double shares[] = {sqrt(2) - 1, (sqrt(5) - 1) / 2, 2 - sqrt(3)};
    for (int axis = 0; axis < 3; axis++)
        if (axis < box->dimension && !box->periodic[axis])
            twin->shift.e[axis] = shares[axis] * (box_has_walls(box, axis) ? room_along(trial, run, axis)
                                                                           : -16 * trial->traits.range);
    return !vec_is_zero(twin->shift);
}

static size_t drift_within_walls(const Trial *trial, const Trajectory *run, Transform *twin)
{
    const double duration = (double)(run->count - 1) * trial->setup->step;
    for (int axis = 0; axis < trial->setup->box.dimension; axis++) {
        const double room =
            box_has_walls(&trial->setup->box, axis) ? room_along(trial, run, axis) : (double)NAN;
        if (!isnan(room))
            twin->drift.e[axis] = copysign(fmin(fabs(twin->drift.e[axis]), fabs(room) / duration), room);
    }
    return !vec_is_zero(twin->drift);
}

// A smaller shift or drift may keep the run clear of obstacles.
static size_t add_smaller(const Trial *trial, Transform *twins, size_t count)
{
    for (; count > 0 && count < 4 && obstacles_count(trial->traits.obstacles) > 0; count++) {
        twins[count] = twins[count - 1];
        twins[count].shift = vec_scale(0.25, twins[count].shift);
        twins[count].drift = vec_scale(0.25, twins[count].drift);
    }
    return count;
}

// The pivot is the middle of the box. Where no walls need that, it is the center of a sphere.
static Transform unturned(const Trial *trial, const char *name)
{
    const Box *box = &trial->setup->box;
    const Obstacles *obstacles = trial->traits.obstacles;
    Vec pivot = box_center(box);
    for (int axis = 0; axis < 3 && obstacles && obstacles->sphere_count > 0; axis++)
        if (!box_has_walls(box, axis))
            pivot.e[axis] = obstacles->spheres[0].center.e[axis];
    return (Transform){name, .turned = true, .turn = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)},
                       .pivot = pivot};
}

// For a twin that only negates axes: whether a tilt or the shear would change its sign.
static bool keeps_images(const Box *box, const Transform *twin)
{
    for (int axis = 0; axis < 3; axis++)
        for (int later = axis + 1; later < 3; later++)
            if (twin->turn[axis].e[axis] != twin->turn[later].e[later] &&
                (box_edge(box, later).e[axis] != 0 || (later == 1 && box->shear != 0)))
                return false;
    return true;
}

// Whether neither a wall nor its own image acts on the group, however it is turned about its middle.
static bool is_isolated(const Trial *trial, const Trajectory *run, Vec *pivot)
{
    const Box *box = &trial->setup->box;
    const Vec *start = run->frames[0].x;
    if (box->bounded && trial->undeclared & LAW(LOCALITY) && trial->solver->claim.lists_laws)
        return false;
    *pivot = start[0];
    for (size_t i = 0; i < run->frames[0].count; i++)
        *pivot = vec_step(*pivot, 1 / (double)run->frames[0].count, box_separation(box, start[i], start[0]));
    double radius = 0;
    for (const Frame *frame = run->frames; frame < run->frames + run->count; frame++) {
        const Box now = box_at(box, frame->time);
        for (size_t i = 0; i < frame->count; i++)
            radius = fmax(radius, box_distance(&now, frame->x[i], *pivot) +
                                      trial->setup->step * vec_norm(frame->v[i]));
    }
    for (int axis = 0; axis < box->dimension && box->bounded; axis++)
        if (!box->open[axis] && APART * trial->traits.range >
                                    (box->periodic[axis] ? box_width(box, axis) - 2 * radius
                                                         : box_nearer_face_gap(box, axis, *pivot) - radius))
            return false;
    return true;
}

static size_t list_mirrors(const Trial *trial, const Trajectory *run, Transform *twins)
{
    static const char *const NAMES[] = {"x-mirrored", "y-mirrored", "z-mirrored"};
    size_t count = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (axis >= trial->setup->box.dimension || gravity_in(trial->setup).e[axis] != 0)
            continue;
        twins[count] = unturned(trial, NAMES[axis]);
        twins[count].turn[axis].e[axis] = -1;
        count +=
            keeps_images(&trial->setup->box, &twins[count]) || is_isolated(trial, run, &twins[count].pivot);
    }
    // Negating all three axes keeps the images of any box.
    if (count == 0 && trial->setup->box.dimension == 3 && vec_is_zero(gravity_in(trial->setup))) {
        *twins = unturned(trial, "inverted");
        for (int axis = 0; axis < 3; axis++)
            twins->turn[axis].e[axis] = -1;
        count++;
    }
    return count;
}

// An isolated group can be turned by any angle about gravity.
static size_t turn_freely(const Trial *trial, const Trajectory *run, Transform *twin)
{
    const int dimension = trial->setup->box.dimension;
    const Vec gravity = gravity_in(trial->setup);
    *twin = unturned(trial, "turned");
    if ((dimension == 2 && !vec_is_zero(gravity)) || !is_isolated(trial, run, &twin->pivot))
        return 0;
    transform_turn_about(twin, dimension, vec_is_zero(gravity) ? vec(1, 2, 3) : gravity);
    return 1;
}

// About each axis: a quarter turn if that maps the box onto itself, and else a half turn.
static size_t list_turns(const Trial *trial, const Trajectory *run, Transform *twins)
{
    static const char *const NAMES[] = {"x-turned", "y-turned", "z-turned"};
    const Box *box = &trial->setup->box;
    size_t count = turn_freely(trial, run, twins);
    for (int axis = box->dimension == 2 ? 2 : 0; axis < 3; axis++) {
        const int a = (axis + 1) % 3, b = (axis + 2) % 3;
        if (gravity_in(trial->setup).e[a] != 0 || gravity_in(trial->setup).e[b] != 0)
            continue;
        Transform *twin = &twins[count];
        *twin = unturned(trial, NAMES[axis]);
        const Vec along_a = twin->turn[a], along_b = twin->turn[b];
        const bool is_square = box_side(box, a) == box_side(box, b) && box->periodic[a] == box->periodic[b] &&
                               box->open[a] == box->open[b] && box_is_upright(box);
        twin->turn[a] = is_square ? along_b : vec_scale(-1, along_a);
        twin->turn[b] = vec_scale(-1, is_square ? along_a : along_b);
        count += keeps_images(box, twin);
    }
    return count;
}

size_t twins_in_setting(const Trial *trial, const Transform *wanted, const Trajectory *run, Transform *twins)
{
    *twins = *wanted;
    switch (wanted->law) {
    case LAW_TRANSLATION:
        return add_smaller(trial, twins, shift_within_walls(trial, run, twins));
    case LAW_DRIFT:
        return add_smaller(trial, twins, drift_within_walls(trial, run, twins));
    case LAW_MIRROR:
        return list_mirrors(trial, run, twins);
    case LAW_ROTATION:
        return list_turns(trial, run, twins);
    default:
        return 1;
    }
}

// Whether each particle is as far from boundary k in the twin as in the original.
static bool keeps_gaps(const Trial *trial, const Twin *twin, size_t k, const Frame *frame,
                       const Frame *mapped)
{
    const Box box = box_at(&trial->setup->box, frame->time), other = box_at(&twin->setup.box, mapped->time);
    Boundaries all, all_mapped;
    boundaries_list(&all, &box, trial->traits.obstacles);
    boundaries_list(&all_mapped, &other, trial->traits.obstacles);
    const double rounding = DOUBLE_ROUNDING_UNIT * frame_length_scale(&other, &trial->traits, mapped);
    for (size_t i = 0; i < mapped->count; i++)
        if (fabs(boundary_gap(&all, k, frame->x[twin->source[i]]).distance -
                 boundary_gap(&all_mapped, k, mapped->x[i]).distance) > rounding)
            return false;
    return true;
}

static long steps_clear(const Trial *trial, const Twin *twin, const Trajectory *run, const Trajectory *mapped,
                        long steps)
{
    const Transform *t = &twin->transform;
    const Box end = box_at(&trial->setup->box, run->frames[steps].time);
    Boundaries all;
    boundaries_list(&all, &end, trial->traits.obstacles);
    bool is_kept[MAX_BOUNDARIES], touched[MAX_BOUNDARIES], touched_by_twin[MAX_BOUNDARIES];
    for (size_t k = 0; k < all.count; k++) {
        // The twins were made to fit the walls that stand still. Gaps do not show how a wall moves along
        // itself.
        const bool moves = all.items[k].motion != NULL;
        is_kept[k] = (k < all.wall_count && !moves) ||
                     (!(moves && (t->turned || t->delay != 0 || !vec_is_zero(t->drift))) &&
                      keeps_gaps(trial, twin, k, run->frames, mapped->frames) &&
                      keeps_gaps(trial, twin, k, &run->frames[steps], &mapped->frames[steps]));
    }
    Trial of_twin = *trial;
    of_twin.setup = &twin->setup;
    for (long step = 0; step < steps; step++) {
        find_touches(trial, &run->frames[step], &run->frames[step + 1], touched);
        find_touches(&of_twin, &mapped->frames[step], &mapped->frames[step + 1], touched_by_twin);
        for (size_t k = 0; k < all.count; k++)
            if (!is_kept[k] && (touched[k] || touched_by_twin[k]))
                return step;
    }
    return steps;
}

Status twins_clear_of_obstacles(const Trial *trial, const Trajectory *run, Transform *twins, size_t *count,
                                long *steps, Error *error)
{
    long longest = 0;
    size_t kept = 0;
    for (size_t k = 0; k < *count; k++) {
        Twin twin;
        Trajectory mapped = {0};
        Status status = twin_create(&twin, trial->setup, &trial->traits, &twins[k], error);
        if (status == STATUS_OK)
            status = twin_predict(&twin, run, &mapped, error);
        const long clear = status == STATUS_OK ? steps_clear(trial, &twin, run, &mapped, *steps) : 0;
        trajectory_free(&mapped);
        twin_free(&twin);
        TRY(status);
        kept = clear > longest ? 0 : kept;
        if (clear >= longest && (kept == 0 || twins[kept - 1].name != twins[k].name))
            twins[kept++] = twins[k];
        longest = clear > longest ? clear : longest;
    }
    *count = kept;
    *steps = longest;
    return longest > 0 ? STATUS_OK
                       : FAIL(error, STATUS_UNSUPPORTED, "the obstacles leave no room for this symmetry");
}
