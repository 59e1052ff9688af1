// No particle moves further between two frames than the velocities explain.
#include "audit/law.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

// Between frames, a particle may be this many times as fast as any that is recorded nearby in time.
#define SPEED_MARGIN 2

// Frames that are far apart say little by their velocities. A move is then held against the longest ones of
// the intervals around it, which are steady if there are many particles. An atom may always hop to another
// site.
#define OVER_USUAL 3
#define OVER_LONGEST 2
#define HOP_SPACINGS 2
enum { FEWEST_FOR_OUTLIERS = 50 };

// A limit beyond this share of the system would let most jumps pass.
#define WIDEST_SHARE (1.0 / 3)

enum { WINDOW = 3, MOST_SAMPLED = 1024 };

typedef struct {
    Observation farthest;
    double span, error;
    double median_move;
    double top_speed; // in either frame; 0 without velocities
    double pace;      // the time per unit of the clock that moves and velocities imply, or NaN
    bool many, may_be_wrap;
} Stride;

typedef struct {
    Stride *strides; // one per interval
    size_t count, capacity;
    bool lacks_ids;
    bool is_dump; // LAMMPS writes its rows in any order
} Jumps;

static double lower_median(double *values, size_t count)
{
    return count ? gsl_stats_select(values, 1, count, (count - 1) / 2) : (double)NAN;
}

static double upper_median(double *values, size_t count)
{
    return count ? gsl_stats_select(values, 1, count, count / 2) : (double)NAN;
}

static Vec mean_velocity(const Interval *interval, const Move *move)
{
    return vec_scale(0.5, vec_add(interval->before->snapshot.particles.v[move->from],
                                  interval->after->snapshot.particles.v[move->to]));
}

// The time between the frames, if they are so close that most particles fly nearly straight. Else NaN.
static double implied_time(const Interval *interval, size_t stride)
{
    double times[MOST_SAMPLED];
    size_t moving = 0, straight = 0;
    for (size_t k = 0; k < interval->count; k += stride) {
        const Vec v = mean_velocity(interval, &interval->moves[k]);
        const double time = vec_dot(interval->moves[k].dx, v) / vec_dot(v, v);
        if (isfinite(time))
            times[moving++] = time;
    }
    const double time = upper_median(times, moving);
    for (size_t k = 0; k < interval->count; k += stride) {
        const Move *move = &interval->moves[k];
        const Vec v = mean_velocity(interval, move);
        const double turn = 2 * vec_norm(vec_sub(interval->after->snapshot.particles.v[move->to], v));
        const double path = time * vec_norm(v), miss = vec_norm(vec_step(move->dx, -time, v));
        straight += turn <= vec_norm(v) / 2 && miss <= path / 4 && path > 4 * interval->dx_error;
    }
    return moving > 0 && 3 * straight >= 2 * moving ? time : (double)NAN;
}

// In a box that we do not know, a wrap leads from one end of the particles' bounds to the other.
static bool may_be_wrap(const Interval *interval, const Move *move)
{
    const Particles *p = &interval->after->snapshot.particles;
    for (int axis = 0; axis < 3 && !interval->after->space_is_known; axis++) {
        double least, greatest;
        particles_span(p, axis, &least, &greatest);
        if (fabs(move->dx.e[axis]) > 0.75 * (greatest - least) && move->dx.e[axis] != 0)
            return true;
    }
    return false;
}

static Status observe(void *state, const RunFacts *run, const Interval *interval, Error *error)
{
    (void)run;
    Jumps *jumps = state;
    if (interval->count == 0)
        return STATUS_OK;
    if (!array_reserve(&jumps->strides, &jumps->capacity, jumps->count + 1, sizeof *jumps->strides))
        return OUT_OF_MEMORY(error);
    const Snapshot *now = &interval->after->snapshot;
    const Particles *a = &interval->before->snapshot.particles, *b = &now->particles;
    const size_t stride = (interval->count - 1) / MOST_SAMPLED + 1;
    const Move *farthest = interval->moves;
    double lengths[MOST_SAMPLED], top_speed = 0;
    size_t sampled = 0;
    for (size_t k = 0; k < interval->count; k++) {
        const Move *move = &interval->moves[k];
        const double length = vec_norm(move->dx);
        farthest = length == interval->farthest ? move : farthest;
        top_speed = fmax(top_speed, fmax(vec_norm(a->v[move->from]), vec_norm(b->v[move->to])));
        if (k % stride == 0)
            lengths[sampled++] = length;
    }
    if (top_speed > 0)
        top_speed += 2 * velocity_error(interval->after, farthest->to, top_speed);
    jumps->strides[jumps->count++] =
        (Stride){.farthest = {interval->farthest, 0, interval->after->moment, b->id[farthest->to], -1},
                 .span = interval->span,
                 .error = 2 * interval->dx_error + vec_norm(interval->slip),
                 .median_move = lower_median(lengths, sampled),
                 .top_speed = top_speed,
                 .pace = implied_time(interval, stride) / interval->span,
                 .many = interval->count >= FEWEST_FOR_OUTLIERS,
                 .may_be_wrap = may_be_wrap(interval, farthest)};
    jumps->lacks_ids |= !now->run.has_ids && b->count > 1;
    jumps->is_dump = now->run.is_dump;
    return STATUS_OK;
}

typedef struct {
    double limit; // infinite if nothing bounds a move
    bool is_firm; // a correct run would not pass it
} Bound;

static double outlier_limit(double *others, size_t count)
{
    if (count < 2)
        return (double)INFINITY;
    const double limit = OVER_USUAL * upper_median(others, count);
    return count < WINDOW ? limit : fmin(limit, OVER_LONGEST * gsl_stats_max(others, 1, count));
}

static Bound bound_of(const Jumps *jumps, const RunFacts *run, size_t k)
{
    const Stride *own = &jumps->strides[k];
    double paces[2 * WINDOW + 1], others[2 * WINDOW], medians[2 * WINDOW + 1], top_speed = 0;
    size_t paced = 0, other_count = 0, count = 0;
    bool is_habit = false;
    for (size_t j = k > WINDOW ? k - WINDOW : 0; j <= k + WINDOW && j < jumps->count; j++) {
        const Stride *near = &jumps->strides[j];
        top_speed = fmax(top_speed, near->top_speed);
        medians[count++] = near->median_move;
        if (!isnan(near->pace))
            paces[paced++] = near->pace;
        const double speedup = near->top_speed > 0 ? own->top_speed / near->top_speed : 1;
        is_habit |= j != k && near->farthest.id == own->farthest.id;
        if (j != k)
            others[other_count++] = near->farthest.value * fmax(1, own->span / near->span) * fmax(1, speedup);
    }
    // A lone particle that jumps along its velocity must not set its own pace.
    const double pace = paced > 1 || paced == count ? lower_median(paces, paced)
                        : run->clock == CLOCK_TIME  ? 1
                                                    : (double)NAN;
    const double by_speed =
        top_speed > 0 && pace > 0 ? SPEED_MARGIN * top_speed * pace * own->span : (double)INFINITY;
    if (2 * paced >= count && isfinite(by_speed))
        return (Bound){by_speed + own->error, true};
    const double spacing = run->scale.spacing;
    const double by_others =
        own->many ? fmax(outlier_limit(others, other_count), HOP_SPACINGS * spacing) : (double)INFINITY;
    const double limit = fmin(by_speed, by_others) + own->error;
    // A pile at rest may lose a grain, or collapse, and be at rest again in the next frame.
    const bool is_agitated = lower_median(medians, count) > spacing / 100;
    // An atom that evaporates, or one of a faster kind, is an outlier that its speed explains.
    const bool may_be_flight = (!run->scale.fills_box || is_habit) && own->farthest.value <= by_speed;
    return (Bound){limit, own->many && is_agitated && own->median_move <= limit / 2 && !may_be_flight};
}

// What the moves and the velocities imply, as a multiple of the times that the run gives. NaN if unknown.
static double usual_pace(const Jumps *jumps, const RunFacts *run)
{
    double paces[MOST_SAMPLED];
    size_t paced = 0, sampled = 0;
    for (size_t k = 0; k < jumps->count; k += (jumps->count - 1) / MOST_SAMPLED + 1, sampled++)
        if (!isnan(jumps->strides[k].pace))
            paces[paced++] = jumps->strides[k].pace;
    return run->clock == CLOCK_TIME && 2 * paced > sampled ? lower_median(paces, paced) : (double)NAN;
}

static Finding explain_jump(const Jumps *jumps, const Stride *stride, Bound bound, Result *result)
{
    if (stride->may_be_wrap) {
        result_add_reason(result, ". This may be a wrap in a box that the file does not give: give --box, or "
                                  "--periodic none");
        return FINDING_UNCLEAR;
    }
    if (jumps->lacks_ids && (jumps->is_dump || stride->median_move > bound.limit / 2)) {
        result_add_reason(result, ". The file has no ids, and its rows may have changed their order");
        return FINDING_UNCLEAR;
    }
    if (bound.is_firm)
        return FINDING_BROKEN;
    result_add_reason(result, ". The frames are too far apart to rule out a burst of motion between them");
    return FINDING_SUSPECT;
}

static Finding conclude(void *state, const RunFacts *run, Result *result)
{
    const Jumps *jumps = state;
    if (!run->moves)
        return UNJUDGED(result, "%s", why_still(run));
    History history = {0};
    size_t sharp = 0, blamed = jumps->count;
    bool is_firm = false;
    for (size_t k = 0; k < jumps->count; k++) {
        const Bound bound = bound_of(jumps, run, k);
        Observation move = jumps->strides[k].farthest;
        move.limit = bound.limit;
        if (isinf(bound.limit))
            continue;
        history_observe(&history, move);
        // Few particles in free space have no extent but their paths.
        sharp += bound.limit <= WIDEST_SHARE * run->scale.extent ||
                 (run->scale.spacing == 0 && !isnan(jumps->strides[k].pace));
        if (move.value > move.limit && !is_firm && (blamed == jumps->count || bound.is_firm)) {
            blamed = k;
            is_firm = bound.is_firm;
            history.first_bad = move;
        }
    }
    if (!history.failed && 2 * sharp < jumps->count) {
        table_free(&history.table);
        return UNJUDGED(result,
                        "the frames are too far apart, or too few, to tell a jump from ordinary motion; "
                        "record velocities, and frames more often");
    }
    history_report(&history, run->clock, "the move since the frame before", result);
    result_set_metric(result, "intervals_judged", (double)sharp);
    if (history.failed)
        return explain_jump(jumps, &jumps->strides[blamed], bound_of(jumps, run, blamed), result);
    const double pace = usual_pace(jumps, run);
    if (fabs(log(pace)) > log(1.25)) {
        result_conclude(
            result, VERDICT_SKIP,
            "particles move %.3g times as far as their velocities and the times imply. If these are in "
            "different units, give --time-step in those of the velocities",
            pace);
        return FINDING_SUSPECT;
    }
    if (sharp < jumps->count)
        result_add_reason(result, ". Of the %zu intervals, %zu are too long to judge", jumps->count,
                          jumps->count - sharp);
    return FINDING_HELD;
}

static void release(void *state)
{
    free(((Jumps *)state)->strides);
}

const RecordedLaw jumps_law = {sizeof(Jumps), observe, conclude, release};
