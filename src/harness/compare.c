#include "harness/compare.h"

#include "base/number.h"
#include "formats/particle_file.h"

#include <inttypes.h>
#include <stdlib.h>

// Files from other programs may print their times with only 7 digits.
#define SAME_TIME 1e-6

// Where the step numbers agree, a clock that was summed in float or printed with 4 digits is still the same.
#define SAME_TIME_AT_SAME_STEP 1e-3

// A side printed with C's default of 6 digits is off by half of this at most.
#define SAME_PERIOD 1e-5

typedef struct {
    const char *path;
    ParticleReader *reader;
    Snapshot frame;
    bool has_frame;
} Side;

static Status advance(Side *side, Error *error)
{
    return particle_reader_next(side->reader, &side->frame, &side->has_frame, error);
}

// Negative if a's frame is the earlier, positive if b's is.
static int frame_order(const Snapshot *a, const Snapshot *b)
{
    const bool same_step = a->has_step && b->has_step && a->step == b->step;
    if (a->has_time && b->has_time)
        return fabs(a->time - b->time) <= (same_step ? SAME_TIME_AT_SAME_STEP : SAME_TIME) * fabs(a->time) ? 0
               : a->time < b->time ? -1
                                   : 1;
    return a->has_step && b->has_step ? (a->step > b->step) - (a->step < b->step) : 0;
}

// One step may have two times if the runs have different h. If no match shows that they do, a clock is wrong
// or printed too short, and the frames that it hides would pass unseen.
typedef struct {
    bool steps_differ;
    Error times_differ;
} Clocks;

static void note_clocks(Clocks *clocks, const Side *a, const Side *b, bool matched)
{
    if (!a->frame.has_step || !b->frame.has_step)
        return;
    clocks->steps_differ |= matched && a->frame.step != b->frame.step;
    if (!matched && a->frame.step == b->frame.step && !*clocks->times_differ.message)
        error_set_at(&clocks->times_differ, b->path, b->frame.line,
                     "step %ld has time %.9g, but %.9g in %s; are the times printed with too few digits?",
                     b->frame.step, b->frame.time, a->frame.time, a->path);
}

static bool have_same_ids(const Side *a, const Side *b, FileComparison *comparison)
{
    const Particles *first = &a->frame.particles, *second = &b->frame.particles;
    for (size_t i = 0; i < first->count || i < second->count; i++) {
        const bool only_in_first = i >= second->count || (i < first->count && first->id[i] < second->id[i]);
        if (only_in_first || i >= first->count || first->id[i] != second->id[i]) {
            const Side *lacking = only_in_first ? b : a;
            error_set_at(&comparison->mismatch, lacking->path, lacking->frame.line,
                         "this frame lacks particle %" PRId64, (only_in_first ? first : second)->id[i]);
            return false;
        }
    }
    bool as_before = comparison->frames == 0 || comparison->count == first->count;
    for (size_t i = 0; i < comparison->count && as_before; i++)
        as_before = comparison->particles[i].id == first->id[i];
    if (!as_before)
        error_set_at(&comparison->mismatch, a->path, a->frame.line,
                     "this frame has other particles than the first");
    return as_before;
}

// Minimum image in one file's box would hide that the other wraps at another place.
static bool have_same_periods(const Side *a, const Side *b, FileComparison *comparison)
{
    const Box *first = &a->frame.box, *second = &b->frame.box;
    for (int axis = 0; axis < 3 && first->bounded && second->bounded; axis++) {
        const double period = first->periodic[axis] ? first->size.e[axis] : 0,
                     other = second->periodic[axis] ? second->size.e[axis] : 0;
        if (axis < first->dimension && axis < second->dimension &&
            fabs(period - other) > SAME_PERIOD * period) {
            error_set_at(&comparison->mismatch, b->path, b->frame.line,
                         "along %c, the box's period differs from that of %s; --box names the one to use",
                         AXIS_NAMES[axis], a->path);
            return false;
        }
    }
    return true;
}

static Status compare_frames(const Side *a, const Side *b, const Box *given, FileComparison *comparison,
                             Error *error)
{
    const Particles *first = &a->frame.particles, *second = &b->frame.particles;
    const Box *box = given ? given : a->frame.box.bounded ? &a->frame.box : &b->frame.box;
    if (comparison->frames == 0) {
        comparison->particles = calloc(first->count + 1, sizeof(Difference));
        if (!comparison->particles)
            return OUT_OF_MEMORY(error);
        comparison->count = first->count;
    }
    const bool has_velocity = a->frame.has_velocity && b->frame.has_velocity;
    for (size_t i = 0; i < first->count; i++) {
        Difference *difference = &comparison->particles[i];
        const double distance = box_distance(box, first->x[i], second->x[i]);
        difference->id = first->id[i];
        difference->speed = worst_of(
            difference->speed, has_velocity ? vec_norm(vec_sub(first->v[i], second->v[i])) : (double)NAN);
        if (comparison->frames == 0 || is_worse(distance, difference->distance)) {
            difference->distance = distance;
            difference->frame = a->frame.has_step ? a->frame.step : (long)comparison->frames;
        }
    }
    comparison->frames++;
    return STATUS_OK;
}

static Status compare_sides(Side *a, Side *b, const Box *box, FileComparison *comparison, Error *error)
{
    TRY(advance(a, error));
    TRY(advance(b, error));
    comparison->cautions[0] = a->frame.cautions;
    comparison->cautions[1] = b->frame.cautions;
    Clocks clocks = {0};
    while (a->has_frame && b->has_frame) {
        const int order = frame_order(&a->frame, &b->frame);
        note_clocks(&clocks, a, b, order == 0);
        if (order != 0 && comparison->frames == 0) {
            error_set(&comparison->mismatch, "%s starts later than %s", (order < 0 ? b : a)->path,
                      (order < 0 ? a : b)->path);
            return STATUS_OK;
        }
        if (order == 0 && !(have_same_ids(a, b, comparison) && (box || have_same_periods(a, b, comparison))))
            return STATUS_OK;
        if (order == 0)
            TRY(compare_frames(a, b, box, comparison, error));
        comparison->unmatched_frames += order != 0;
        if (order <= 0)
            TRY(advance(a, error));
        if (order >= 0)
            TRY(advance(b, error));
    }
    if (a->has_frame || b->has_frame)
        error_set(&comparison->mismatch, "%s ends before %s does", (a->has_frame ? b : a)->path,
                  (a->has_frame ? a : b)->path);
    else if (!clocks.steps_differ)
        comparison->mismatch = clocks.times_differ;
    return STATUS_OK;
}

static int worst_first(const void *a, const void *b)
{
    const Difference *left = a, *right = b;
    if (is_worse(left->distance, right->distance) || is_worse(right->distance, left->distance))
        return is_worse(left->distance, right->distance) ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

Status compare_files(const char *first, const char *second, const Box *box, FileComparison *comparison,
                     Error *error)
{
    *comparison = (FileComparison){0};
    Side sides[2] = {{.path = first}, {.path = second}};
    Status status = STATUS_OK;
    for (int k = 0; k < 2 && status == STATUS_OK; k++)
        status = particle_reader_open(sides[k].path, &sides[k].reader, error);
    if (status == STATUS_OK)
        status = compare_sides(&sides[0], &sides[1], box, comparison, error);
    for (int k = 0; k < 2; k++) {
        particle_reader_close(sides[k].reader);
        particles_free(&sides[k].frame.particles);
    }
    if (comparison->count > 0)
        qsort(comparison->particles, comparison->count, sizeof(Difference), worst_first);
    return status;
}
