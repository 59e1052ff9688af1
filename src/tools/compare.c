#include "tools/compare.h"

#include "util/number.h"
#include "util/pool.h"
#include "util/text.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

// The relative tolerance on times. A solver may keep its clock in float, however many digits it prints.
#define SAME_TIME 1e-6

// A looser one where the step numbers agree, since a clock that is summed in float drifts.
#define SAME_TIME_AT_SAME_STEP 1e-3

// A side printed with C's default of 6 digits is off by half of this at most.
#define SAME_PERIOD 1e-5

// Times such as 0, 0.5 and 1 are short because they are exact, and not because they were rounded.
enum { FEWEST_DIGITS = 3, FEWEST_DECIMALS = 2 };

typedef struct {
    const char *path;
    ParticleReader *reader;
    Snapshot frame, next;
    bool has_frame, has_next;
    bool tilt_changes;
    int digits, decimals; // the most that any of its times has needed so far
    size_t unmatched;
    Error first_unmatched; // its place and its time or step
} Side;

static int decimal_exponent(double value)
{
    return (int)floor(log10(fabs(value)));
}

static void note_digits(Side *side, double time)
{
    if (time == 0 || !isfinite(time))
        return;
    int digits = 0;
    char text[32];
    do
        FORMAT(text, "%.*e", digits++, time);
    while (digits < DBL_DECIMAL_DIG && strtod(text, NULL) != time);
    const int decimals = digits - 1 - decimal_exponent(time);
    side->digits = digits > side->digits ? digits : side->digits;
    side->decimals = decimals > side->decimals ? decimals : side->decimals;
}

// Half a unit of the last place, whether the file has a fixed number of digits (%g) or of decimals (%f).
static double time_rounding(const Side *side)
{
    const double time = side->frame.time;
    return time == 0 ? 0 : 0.5 * pow(10, fmax(decimal_exponent(time) + 1 - side->digits, -side->decimals));
}

static Status advance(Side *side, Error *error)
{
    const Snapshot used = side->frame;
    side->frame = side->next;
    side->has_frame = side->has_next;
    side->next = used;
    if (side->has_next)
        TRY(particle_reader_next(side->reader, &side->next, &side->has_next, error));
    if (side->has_next && side->next.has_time)
        note_digits(side, side->next.time);
    side->tilt_changes |= side->has_frame && side->has_next && side->frame.box.bounded &&
                          !vec_is_zero(vec_sub(box_tilt(&side->frame.box), box_tilt(&side->next.box)));
    return STATUS_OK;
}

static bool is_next_nearer(const Side *side, double time)
{
    return side->has_next && side->next.has_time &&
           fabs(side->next.time - time) < fabs(side->frame.time - time);
}

static bool is_same_time(const Side *a, const Side *b, bool same_step)
{
    const double time = a->frame.time, other = b->frame.time;
    const double slack = (same_step ? SAME_TIME_AT_SAME_STEP : SAME_TIME) * fabs(time);
    return fabs(time - other) <= slack + fmax(time_rounding(a), time_rounding(b)) &&
           (same_step || !(is_next_nearer(a, other) || is_next_nearer(b, time)));
}

// Negative if a's frame is the earlier, positive if b's is.
static int frame_order(const Side *a, const Side *b)
{
    const Snapshot *one = &a->frame, *other = &b->frame;
    const bool has_steps = one->has_step && other->has_step;
    if (one->has_time && other->has_time)
        return is_same_time(a, b, has_steps && one->step == other->step) ? 0
               : one->time < other->time                                 ? -1
                                                                         : 1;
    return has_steps ? (one->step > other->step) - (one->step < other->step) : 0;
}

static void note_unmatched(Side *side, const Side *other)
{
    const Snapshot *frame = &side->frame;
    const bool by_time = frame->has_time && other->frame.has_time;
    if (side->unmatched++ == 0)
        error_set_at(&side->first_unmatched, side->path, frame->line, "%s %.10g", by_time ? "time" : "step",
                     by_time ? frame->time : (double)frame->step);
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
    return true;
}

// Whether the one frame's images along this axis are among the other's, whichever edges the files chose.
static bool has_images_of(const Snapshot *other, const Snapshot *one, int axis)
{
    const Box box = box_at(&other->box, one->box.shear != 0 ? one->box.time : other->box.time);
    const Vec period = to_box_axes(&other->cell, to_file_axes(&one->cell, box_period(&one->box, axis)));
    return !one->box.periodic[axis] ||
           box_distance(&box, period, vec(0, 0, 0)) <= SAME_PERIOD * vec_norm(period);
}

// Minimum image in one file's box would hide that the other wraps at another place.
static bool have_same_periods(const Side *a, const Side *b, FileComparison *comparison)
{
    const Box *first = &a->frame.box, *second = &b->frame.box;
    if (first->shear != 0 && second->shear != 0 &&
        fabs(first->shear - second->shear) > SAME_PERIOD * fabs(first->shear)) {
        error_set_at(&comparison->mismatch, b->path, b->frame.line, "the shear differs from that of %s",
                     a->path);
        return false;
    }
    for (int axis = 0; axis < 3 && first->bounded && second->bounded; axis++) {
        if (axis < first->dimension && axis < second->dimension &&
            !(has_images_of(&a->frame, &b->frame, axis) && has_images_of(&b->frame, &a->frame, axis))) {
            error_set_at(&comparison->mismatch, b->path, b->frame.line,
                         "along %c, the box's period differs from that of %s; --box names the one to use",
                         AXIS_NAMES[axis], a->path);
            return false;
        }
    }
    return true;
}

// A file without a box takes the other's. The first file's clock counts, if it has one.
static Status amend_boxes(Side *a, Side *b, const BoxAmendment *amendment, Error *error)
{
    const double time = a->frame.has_time ? a->frame.time : b->frame.has_time ? b->frame.time : (double)NAN;
    const bool has_box = a->frame.box.bounded || b->frame.box.bounded;
    Side *sides[] = {a, b};
    for (size_t k = 0; k < COUNT_OF(sides); k++) {
        Snapshot *frame = &sides[k]->frame;
        if ((frame->box.bounded || !has_box || amendment->sized.bounded) &&
            snapshot_amend_box(frame, amendment, time, error) != STATUS_OK)
            return FAIL_AT(error, sides[k]->path, frame->line, "%s", error->message);
    }
    return STATUS_OK;
}

// Where a tilt changes, a crossing may change the velocity by an amount that the files do not give. This
// takes those components from the difference of a particle that only one file has wrapped.
static bool drop_unknown_jump(const Box *box, Vec x, Vec other_x, Vec *difference)
{
    const int axes = box_crosses_seam(box, 2, x, other_x) ? 2 : box_crosses_seam(box, 1, x, other_x);
    for (int axis = 0; axis < axes; axis++)
        difference->e[axis] = 0;
    return axes > 0;
}

// Particles may join or leave a run. This adds those that are new, and keeps all in order of id.
static Status admit_particles(const Particles *particles, FileComparison *comparison, Error *error)
{
    size_t fresh = 0;
    for (size_t i = 0, k = 0; i < particles->count; i++) {
        while (k < comparison->count && comparison->particles[k].id < particles->id[i])
            k++;
        fresh += k == comparison->count || comparison->particles[k].id != particles->id[i];
    }
    if (!array_reserve(&comparison->particles, &comparison->capacity, comparison->count + fresh,
                       sizeof(Difference)))
        return OUT_OF_MEMORY(error);
    Difference *all = comparison->particles;
    size_t old = comparison->count, i = particles->count;
    comparison->count += fresh;
    for (size_t place = comparison->count; place > old; place--) {
        if (old > 0 && all[old - 1].id >= particles->id[i - 1]) {
            i -= all[old - 1].id == particles->id[i - 1];
            all[place - 1] = all[--old];
        } else {
            all[place - 1] = (Difference){particles->id[--i], .distance = -1};
        }
    }
    return STATUS_OK;
}

static Status compare_frames(const Side *a, const Side *b, FileComparison *comparison, Error *error)
{
    const Particles *first = &a->frame.particles, *second = &b->frame.particles;
    const Snapshot *space =
        !a->frame.box.bounded || (a->frame.box.shear == 0 && b->frame.box.shear != 0) ? &b->frame : &a->frame;
    const Box *box = &space->box;
    const UnitCell *cell = &space->cell;
    TRY(admit_particles(first, comparison, error));
    const bool has_velocity = a->frame.has_velocity && b->frame.has_velocity;
    Difference *difference = comparison->particles;
    for (size_t i = 0; i < first->count; i++) {
        while (difference->id != first->id[i])
            difference++;
        const Vec x = to_box_axes(cell, first->x[i]), other_x = to_box_axes(cell, second->x[i]);
        const double distance = box_distance(box, x, other_x);
        Vec dv = box_relative_velocity(box, x, other_x, to_box_axes(cell, first->v[i]),
                                       to_box_axes(cell, second->v[i]));
        if (has_velocity && box->shear == 0 && (a->tilt_changes || b->tilt_changes))
            comparison->skips_velocities |= drop_unknown_jump(box, x, other_x, &dv);
        difference->speed = worst_of(difference->speed, has_velocity ? vec_norm(dv) : (double)NAN);
        if (is_worse(distance, difference->distance)) {
            difference->distance = distance;
            difference->frame = a->frame.has_step ? a->frame.step : (long)comparison->frames;
        }
    }
    comparison->frames++;
    return STATUS_OK;
}

static Status compare_sides(Side *a, Side *b, const BoxAmendment *amendment, FileComparison *comparison,
                            Error *error)
{
    for (int ahead = 0; ahead < 2; ahead++) {
        TRY(advance(a, error));
        TRY(advance(b, error));
    }
    note_replaced_box(&a->frame, amendment, a->path);
    note_replaced_box(&b->frame, amendment, b->path);
    comparison->warnings[0] = a->frame.warnings;
    comparison->warnings[1] = b->frame.warnings;
    while (a->has_frame && b->has_frame) {
        const int order = frame_order(a, b);
        if (order != 0 && comparison->frames == 0) {
            error_set(&comparison->mismatch, "%s starts later than %s", (order < 0 ? b : a)->path,
                      (order < 0 ? a : b)->path);
            return STATUS_OK;
        }
        if (order == 0)
            TRY(amend_boxes(a, b, amendment, error));
        if (order == 0 && !(have_same_ids(a, b, comparison) && have_same_periods(a, b, comparison)))
            return STATUS_OK;
        if (order == 0)
            TRY(compare_frames(a, b, comparison, error));
        else
            note_unmatched(order < 0 ? a : b, order < 0 ? b : a);
        comparison->unmatched_frames += order != 0;
        if (order <= 0)
            TRY(advance(a, error));
        if (order >= 0)
            TRY(advance(b, error));
    }
    if (comparison->skips_velocities)
        warn_at(&comparison->warnings[0], (a->tilt_changes ? a : b)->path, 0,
                "the tilt changes. So where only one file has wrapped a particle across that seam, "
                "its velocity along the seam is not compared; give --shear if the run has that boundary");
    if (a->has_frame || b->has_frame)
        error_set(&comparison->mismatch, "%s ends before %s does", (a->has_frame ? b : a)->path,
                  (a->has_frame ? a : b)->path);
    else if (a->unmatched > 0 && b->unmatched > 0) // one file may hold more frames, but not each of them
        error_set(
            &comparison->mismatch,
            "both files have frames that the other lacks, first %s and %s; write both at the same times",
            a->first_unmatched.message, b->first_unmatched.message);
    return STATUS_OK;
}

static int worst_first(const void *a, const void *b)
{
    const Difference *left = a, *right = b;
    if (is_worse(left->distance, right->distance) || is_worse(right->distance, left->distance))
        return is_worse(left->distance, right->distance) ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

Status compare_files(const char *first, const char *second, const BoxAmendment *amendment,
                     FileComparison *comparison, Error *error)
{
    *comparison = (FileComparison){0};
    Side sides[2] = {{first, .has_next = true, .digits = FEWEST_DIGITS, .decimals = FEWEST_DECIMALS},
                     {second, .has_next = true, .digits = FEWEST_DIGITS, .decimals = FEWEST_DECIMALS}};
    Status status = STATUS_OK;
    for (int k = 0; k < 2 && status == STATUS_OK; k++)
        status = particle_reader_open(sides[k].path, &sides[k].reader, error);
    if (status == STATUS_OK)
        status = compare_sides(&sides[0], &sides[1], amendment, comparison, error);
    for (int k = 0; k < 2; k++) {
        particle_reader_close(sides[k].reader);
        particles_free(&sides[k].frame.particles);
        particles_free(&sides[k].next.particles);
    }
    if (comparison->count > 0)
        qsort(comparison->particles, comparison->count, sizeof(Difference), worst_first);
    return status;
}
