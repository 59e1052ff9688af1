// No particle passes a wall, and a file that wraps positions leaves none far beyond a periodic face.
#include "audit/law.h"

#include "util/text.h"

#include <inttypes.h>

// Codes such as LAMMPS wrap only when they rebuild their neighbor lists, which is about when some particle
// has moved half the skin. This is the default limit, in spacings.
#define OVERSHOOT_SPACINGS 2

// A wall may act from this many spacings away.
#define WALL_SPACINGS 1.5

typedef struct {
    History walls, seams;
    size_t impacts, wraps;
    bool has_walls, has_seams;
    bool walls_are_stated, starts_outside;
    bool is_dump, says_unwrapped;
    bool vanished; // a particle did, within reach of a wall
    Observation first_vanished;
} Containment;

// The distance to the nearer wall of an axis; infinite if it has none.
static double wall_gap(const RecordedFrame *frame, int axis, Vec x, bool *upper)
{
    double gaps[2];
    for (int side = 0; side < 2; side++)
        gaps[side] = is_wall(frame, axis, side) ? face_gap(&frame->faces, axis, side, x) : (double)INFINITY;
    *upper = gaps[1] < gaps[0];
    return gaps[*upper];
}

static double wall_reach(const RunFacts *run, const RecordedFrame *frame, size_t i, int axis)
{
    const double radius = frame->snapshot.particles.radius[i];
    return (isnan(radius) ? 0 : radius) +
           fmin(WALL_SPACINGS * run->scale.spacing, box_width(&frame->snapshot.box, axis) / 8);
}

static void observe_depths(Containment *c, const RunFacts *run, const RecordedFrame *frame)
{
    const Particles *p = &frame->snapshot.particles;
    const Box *box = &frame->faces;
    const double rounding = 2 * frame->position_error, skin = run->options->skin;
    const double usual = run->scale.spacing > 0 ? OVERSHOOT_SPACINGS * run->scale.spacing : (double)INFINITY;
    Observation wall = {0, rounding, frame->moment, -1, -1};
    Observation seam = {0, rounding + (skin > 0 ? skin : fmin(usual, run->scale.extent / 3)), frame->moment,
                        -1, -1};
    for (int axis = 0; axis < box->dimension; axis++) {
        c->has_walls |= is_wall(frame, axis, false) || is_wall(frame, axis, true);
        Observation *deepest = box->periodic[axis] ? &seam : &wall;
        for (size_t i = 0; i < p->count; i++) {
            bool upper;
            const double depth = box->periodic[axis] ? -nearer_face_gap(box, axis, p->x[i])
                                                     : -wall_gap(frame, axis, p->x[i], &upper);
            if (depth > deepest->value)
                *deepest = (Observation){depth, deepest->limit, frame->moment, p->id[i], axis};
        }
    }
    c->has_seams |= box_has_seam(box);
    history_observe(&c->walls, wall);
    history_observe(&c->seams, seam);
}

// Without velocities, it must do that a particle moves near a wall.
static void count_encounters(Containment *c, const RunFacts *run, const Interval *interval)
{
    const RecordedFrame *frame = interval->after;
    const Particles *a = &interval->before->snapshot.particles, *b = &frame->snapshot.particles;
    for (size_t k = 0; k < interval->count; k++) {
        const Move *move = &interval->moves[k];
        c->wraps += box_spans_seam(&frame->snapshot.box, a->x[move->from], b->x[move->to]);
        for (int axis = 0; axis < 3 && c->has_walls; axis++) {
            bool upper;
            const double gap = wall_gap(frame, axis, b->x[move->to], &upper), outward = upper ? 1 : -1;
            const Vec normal = box_face_normal(&frame->faces, axis);
            const double before = outward * vec_dot(a->v[move->from], normal),
                         after = outward * vec_dot(b->v[move->to], normal);
            const double flight = frame->clock == CLOCK_TIME ? fabs(after) * interval->span : 0;
            const bool turned =
                frame->snapshot.has_velocity ? before > 0 && after <= 0 : vec_dot(move->dx, normal) != 0;
            c->impacts +=
                turned && gap <= wall_reach(run, frame, move->to, axis) + fmax(flight, interval->farthest);
        }
    }
}

// LAMMPS deletes an atom that has left through a fixed face, so it may never be seen outside.
static void look_for_vanished(Containment *c, const RunFacts *run, const Interval *interval)
{
    const RecordedFrame *before = interval->before;
    const Particles *a = &before->snapshot.particles, *b = &interval->after->snapshot.particles;
    for (size_t i = 0; i < a->count && !c->vanished && before->snapshot.run.has_ids; i++) {
        for (int axis = 0; axis < 3 && particles_find(b, a->id[i]) == b->count; axis++) {
            bool upper;
            const double gap = wall_gap(before, axis, a->x[i], &upper);
            if (gap > wall_reach(run, before, i, axis) + 2 * interval->farthest)
                continue;
            c->vanished = true;
            c->first_vanished = (Observation){gap, 0, interval->after->moment, a->id[i], axis};
        }
    }
}

static Status observe(void *state, const RunFacts *run, const Interval *interval, Error *error)
{
    (void)error;
    Containment *c = state;
    const Snapshot *now = &interval->after->snapshot;
    if (!now->box.bounded)
        return STATUS_OK;
    observe_depths(c, run, interval->after);
    if (!interval->before) {
        c->is_dump = now->run.is_dump;
        c->says_unwrapped = now->run.unwrapped;
        // In another program's XYZ file, an axis that is not periodic need not have walls.
        c->walls_are_stated = c->is_dump || !now->forces_are_results || run->options->space.periodic;
        c->starts_outside = c->walls.failed;
        return STATUS_OK;
    }
    count_encounters(c, run, interval);
    if (c->has_walls && !keeps_all_particles(interval))
        look_for_vanished(c, run, interval);
    return STATUS_OK;
}

static Finding report_leak(Containment *c, const RunFacts *run, Result *result)
{
    history_report(&c->walls, run->clock, "the depth beyond a wall", result);
    if (!c->walls.failed) {
        const Observation gone = c->first_vanished;
        FORMAT(result->measured, "lost at a wall");
        result_set_metric(result, "particle", (double)gone.id);
        result_conclude(result, VERDICT_FAIL,
                        "particle %" PRId64 " is missing at %s, and was last seen %.3g from a wall along %c",
                        gone.id, moment_text(gone.moment).text, gone.value, AXIS_NAMES[gone.axis]);
    }
    if (c->walls_are_stated)
        return FINDING_BROKEN;
    result_add_reason(result, ". But an XYZ cell need not have walls where it is not periodic");
    return c->starts_outside ? FINDING_EXPLAINED : FINDING_SUSPECT;
}

static Finding conclude(void *state, const RunFacts *run, Result *result)
{
    Containment *c = state;
    if (c->walls.failed || c->vanished)
        return report_leak(c, run, result);
    const bool has_skin = run->options->skin > 0;
    const bool is_wrapped = c->has_seams && !c->says_unwrapped && (c->is_dump || c->wraps > 0 || has_skin);
    if (is_wrapped && c->seams.failed) {
        history_report(&c->seams, run->clock, "the distance beyond a periodic face", result);
        if (has_skin || (c->is_dump && c->wraps > 0))
            return FINDING_BROKEN;
        result_add_reason(
            result, ". That is correct if the file keeps molecules whole, or is not meant to be wrapped");
        return FINDING_SUSPECT;
    }
    const size_t wraps = is_wrapped ? c->wraps : 0;
    if (c->impacts == 0 && wraps == 0)
        return UNJUDGED(result, "%s",
                        !c->has_walls && !c->has_seams ? "the run has no walls and no periodic faces"
                        : !run->moves                  ? why_still(run)
                        : c->has_walls                 ? "no particle turns at a wall"
                        : c->says_unwrapped ? "the run has no walls, and its positions are unwrapped"
                                            : "the run has no walls, and no particle is seen to wrap");
    if (c->impacts > 0)
        history_report(&c->walls, run->clock, "the depth beyond a wall", result);
    else
        history_report(&c->seams, run->clock, "the distance beyond a periodic face", result);
    result_set_metric(result, "impacts", (double)c->impacts);
    result_set_metric(result, "wraps", (double)wraps);
    result_add_reason(result, ", over %zu impacts on walls and %zu wraps", c->impacts, wraps);
    return FINDING_HELD;
}

static void release(void *state)
{
    Containment *c = state;
    table_free(&c->walls.table);
    table_free(&c->seams.table);
}

const RecordedLaw containment_law = {sizeof(Containment), observe, conclude, release};
