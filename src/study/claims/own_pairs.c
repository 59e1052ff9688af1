#include "study/claims/own_pairs.h"

#include "core/random.h"

enum { SHORT_RUN = 8, LONGEST_WAIT = 3072, TRIES = 64 };

// In ranges. No rounding takes a particle over a face from here.
#define BELOW_FACE 0x1p-9

// In steps. It is no whole number, so that no step falls on the lap.
#define TIME_TO_LAP 2.4

// As near as neighbors come in the other experiments, so that the solver's step is stable.
static double nearest_of(const World *world)
{
    return 0.8 * fmin(world->spacing, world->range);
}

static bool is_isolated(const Pairs *pairs, const Box *box, const World *world, Vec x)
{
    bool is_clear = true;
    for (int axis = 0; axis < box->dimension; axis++)
        is_clear &= !box_has_walls(box, axis) || box_nearer_face_gap(box, axis, x) > 1.25 * world->range;
    for (size_t i = 0; i < pairs->count; i++)
        is_clear &= box_distance(box, x, pairs->x[i]) > 1.25 * world->range;
    return is_clear;
}

static void add_across_face(Pairs *pairs, const Box *box, const World *world, int axis, double distance,
                            Random *random)
{
    const Vec normal = box_face_normal(box, axis);
    for (int tries = 0; tries < TRIES; tries++) {
        Vec fractions = vec_step(vec(0.5, 0.5, 0.5), 0.5, random_in_cube(random, box->dimension));
        fractions.e[axis] = 0;
        const Vec below = vec_step(box_point(box, fractions), -BELOW_FACE * world->range, normal),
                  above = vec_step(below, distance, normal);
        if (is_isolated(pairs, box, world, below) && is_isolated(pairs, box, world, above)) {
            pairs->x[pairs->count++] = box_wrap(box, below, NULL);
            pairs->x[pairs->count++] = box_wrap(box, above, NULL);
            return;
        }
    }
}

Pairs pairs_across_faces(const Box *box, const World *world)
{
    // A force that fades toward the range may be lost in rounding at the least of these.
    static const double DEPTHS[] = {0.25, 1, 0.0625};
    Pairs pairs = {.steps = SHORT_RUN};
    Random random = {.seed = 1};
    for (size_t k = 0; k < COUNT_OF(DEPTHS); k++)
        for (int axis = 0; axis < box->dimension; axis++)
            if (box->periodic[axis])
                add_across_face(&pairs, box, world, axis,
                                world->range - DEPTHS[k] * (world->range - nearest_of(world)), &random);
    return pairs;
}

static double image_speed(const Box *box)
{
    return box->shear * box_side(box, 1);
}

// The first is under the upper face, and the second over the lower one.
static Pairs pair_across_sliding_seam(const Box *box, const World *world, double upper_x, double lower_x)
{
    const Vec corner = box_point(box, vec(0, 0, 0.5));
    const double half = nearest_of(world) / 2;
    return (Pairs){.x = {vec_add(corner, vec(upper_x, box_side(box, 1) - half, 0)),
                         vec_add(corner, vec(lower_x, half, 0))},
                   .count = 2};
}

// Each crosses the seam of x at the lap, so that the pair lies on both diagonals of the corner in turn. That
// serves a slide that is kept under a side, and one that is kept over minus a side.
Pairs pair_at_lap(const Box *box, const World *world)
{
    const double lap = box_side(box, 0) / fabs(image_speed(box)), lead = TIME_TO_LAP * world->step;
    if (!(lap > lead && lap < 0x1p30 * world->step))
        return (Pairs){0};
    const double speed = copysign(world->speed / 2, box->shear);
    Pairs pair = pair_across_sliding_seam(box, world, speed * lead, -speed * lead);
    for (size_t i = 0; i < 2; i++) {
        pair.x[i] = box_wrap(box, pair.x[i], NULL);
        pair.v[i].e[0] = i ? speed : -speed;
    }
    pair.start = lap - lead;
    pair.steps = SHORT_RUN;
    return pair;
}

Pairs pair_at_rest(const Box *box, const World *world)
{
    const double stride = fabs(image_speed(box)) * world->step, side = box_side(box, 0);
    // Beyond any usual skin of a list of neighbors, if the box and the time allow.
    const double gap = fmin(fmin(3 * world->range, 0.45 * side), LONGEST_WAIT * stride);
    if (gap < world->range || !vec_is_zero(world->gravity))
        return (Pairs){0};
    const double ahead = copysign(gap / 2, box->shear);
    Pairs pair = pair_across_sliding_seam(box, world, side / 2 + ahead, side / 2 - ahead);
    pair.steps = ceil(gap / stride) + SHORT_RUN;
    return pair;
}
