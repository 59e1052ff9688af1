#include "audit/frame_stream.h"

#include "util/number.h"
#include "util/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// Times and masses are mostly round, and so do not show their format. This is that of %g.
enum { USUAL_DIGITS = 6 };

void recorded_frame_free(RecordedFrame *frame)
{
    particles_free(&frame->snapshot.particles);
    free(frame->unwrapped);
    *frame = (RecordedFrame){0};
}

void frame_stream_close(FrameStream *stream)
{
    particle_reader_close(stream->reader);
    stream->reader = NULL;
}

double velocity_error(const RecordedFrame *frame, size_t i, double value)
{
    const double factor = frame->snapshot.run.has_momenta ? frame->snapshot.particles.mass[i] : 1;
    // Along turned axes, each component has a part of the rounding of all three.
    if (frame->snapshot.cell.is_turned)
        return sqrt(3) *
               digits_error(frame->velocity_digits,
                            factor * fmax(fabs(value), vec_norm(frame->snapshot.particles.v[i]))) /
               factor;
    return digits_error(frame->velocity_digits, factor * value) / factor;
}

static Status read_snapshot(FrameStream *stream, Snapshot *snapshot, bool *found, Error *error)
{
    for (*found = false; !*found && (stream->reader || stream->next_path < stream->run->path_count);) {
        if (!stream->reader) {
            TRY(particle_reader_open(stream->run->paths[stream->next_path++], &stream->reader, error));
            particle_reader_follow_run(stream->reader, stream->options->masses, stream->options->mass_count,
                                       stream->frames_read > 0);
        }
        TRY(particle_reader_next(stream->reader, snapshot, found, error));
        if (!*found)
            frame_stream_close(stream);
    }
    return STATUS_OK;
}

// A box that starts at 0 by default must not put its seams and walls in the midst of the particles.
static Status require_enclosed(const Snapshot *snapshot, Error *error)
{
    const Particles *p = &snapshot->particles;
    const Box faces = faces_of(snapshot);
    for (int axis = 0; axis < faces.dimension; axis++) {
        size_t outside = 0;
        for (size_t i = 0; i < p->count && !faces.open[axis]; i++)
            outside += nearer_face_gap(&faces, axis, p->x[i]) < 0;
        if (4 * outside > p->count)
            return FAIL(
                error, STATUS_BAD_INPUT,
                "%zu of the %zu particles lie outside the box along %c, if that starts at 0; give --origin",
                outside, p->count, AXIS_NAMES[axis]);
    }
    return STATUS_OK;
}

static Status amend_box(const FrameStream *stream, RecordedFrame *frame, Error *error)
{
    const BoxAmendment *space = &stream->options->space;
    Snapshot *snapshot = &frame->snapshot;
    const bool has_own = snapshot->box.bounded;
    if (stream->frames_read == 0)
        note_replaced_box(snapshot, space, frame->moment.path);
    TRY(snapshot_amend_box(snapshot, space, frame->clock == CLOCK_TIME ? frame->moment.clock : (double)NAN,
                           error));
    const bool origin_is_assumed = snapshot->box.bounded && !has_own && !space->has_origin;
    return origin_is_assumed && stream->frames_read == 0 ? require_enclosed(snapshot, error) : STATUS_OK;
}

// Image flags count the edges as the file gives them.
static Vec shift_of(const UnitCell *cell, Image image)
{
    Vec shift = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        shift = vec_step(shift, image.periods[axis], cell->edge[axis]);
    return shift;
}

static Status unwrap(RecordedFrame *frame, Error *error)
{
    Snapshot *snapshot = &frame->snapshot;
    const Particles *p = &snapshot->particles;
    const Image *images = snapshot->run.images;
    snapshot->run.images = NULL;
    frame->counts_crossings = images || snapshot->run.unwrapped;
    if (!frame->counts_crossings || p->count == 0)
        return STATUS_OK;
    if (!array_reserve(&frame->unwrapped, &frame->unwrapped_capacity, p->count, sizeof *frame->unwrapped))
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < p->count; i++)
        frame->unwrapped[i] = images ? vec_add(p->x[i], shift_of(&snapshot->cell, images[i])) : p->x[i];
    return STATUS_OK;
}

static DigitCount at_least_usual(const PrintedDigits *digits)
{
    const DigitCount trusted = digits_trusted(digits);
    return trusted.significant < USUAL_DIGITS ? digits_significant(USUAL_DIGITS) : trusted;
}

static Status set_clock(FrameStream *stream, RecordedFrame *frame, Error *error)
{
    const Snapshot *snapshot = &frame->snapshot;
    const double h = stream->run->time_step;
    Moment *moment = &frame->moment;
    moment->step = snapshot->has_step ? snapshot->step : -1;
    frame->clock = CLOCK_TIME;
    frame->clock_error = 0;
    if (h > 0 && snapshot->has_step) {
        moment->clock = h * (double)snapshot->step;
        frame->clock_error = 4 * ROUNDOFF_DOUBLE * moment->clock;
    } else if (snapshot->has_time) {
        moment->clock = snapshot->time;
        digits_note(&stream->time, number_exact(snapshot->time).text);
        frame->clock_error = digits_error(at_least_usual(&stream->time), snapshot->time);
    } else {
        frame->clock = snapshot->has_step ? CLOCK_STEP : CLOCK_FRAME;
        moment->clock = (double)(snapshot->has_step ? snapshot->step : stream->frames_read);
    }
    return isfinite(moment->clock)
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "the step times --time-step is not finite");
}

// Whether some of the values cannot be a printed float.
static bool exceeds_float(const Vec *values, size_t count, DigitCount digits)
{
    for (size_t k = 0; k < 3 * count && digits.significant > FLT_DECIMAL_DIG; k++) {
        const double x = fabs(values[k / 3].e[k % 3]);
        if (x > (double)FLT_MAX || fabs(x - (double)(float)x) > digits_error(digits, x) + x * DBL_EPSILON)
            return true;
    }
    return false;
}

static void set_rounding(FrameStream *stream, RecordedFrame *frame)
{
    const Snapshot *snapshot = &frame->snapshot;
    const Particles *p = &snapshot->particles;
    const Box *box = &snapshot->box;
    const int given = stream->options->digits;
    digits_join(&stream->position, &snapshot->run.position);
    digits_join(&stream->velocity, &snapshot->run.velocity);
    digits_join(&stream->mass, &snapshot->run.mass);
    const DigitCount digits = given ? digits_significant(given) : digits_trusted(&stream->position);
    frame->velocity_digits = given ? digits : digits_trusted(&stream->velocity);
    frame->mass_digits = at_least_usual(&stream->mass);

    double largest = 0, largest_fraction = 0;
    for (size_t i = 0; i < p->count; i++) {
        largest = fmax(largest, vec_largest(p->x[i]));
        if (snapshot->run.scaled)
            largest_fraction = fmax(largest_fraction,
                                    vec_largest(box_fractions(box, to_box_axes(&snapshot->cell, p->x[i]))));
    }
    frame->length = fmax(largest, box_longest_side(box));
    const bool is_double = exceeds_float(p->x, p->count, digits) &&
                           (!snapshot->has_velocity || exceeds_float(p->v, p->count, frame->velocity_digits));
    frame->roundoff = is_double ? 64 * ROUNDOFF_DOUBLE : ROUNDOFF_SINGLE;
    frame->roundoff_is_shown = digits.significant > FLT_DIG + 1;
    const Vec tilt = box_tilt(box);
    const double edges = box_longest_side(box) + fabs(tilt.e[0]) + fabs(tilt.e[1]) + fabs(tilt.e[2]) +
                         (box->shear != 0 ? fabs(snapshot->cell.edge[1].e[0]) : 0);
    // A slanted face, or a turned axis, has a part of the rounding of each coordinate.
    const double mixing = box_is_tilted(box) || snapshot->cell.is_turned ? sqrt(3) : 1;
    frame->position_error =
        mixing *
        (frame->roundoff * frame->length +
         (snapshot->run.scaled ? digits_error(digits, cell_is_general(&snapshot->cell) ? 1 + largest_fraction
                                                                                       : largest_fraction) *
                                     edges
                               : digits_error(digits, largest)));
}

static Status complete(FrameStream *stream, RecordedFrame *frame, Error *error)
{
    TRY(unwrap(frame, error));
    TRY(set_clock(stream, frame, error));
    TRY(amend_box(stream, frame, error));
    Snapshot *snapshot = &frame->snapshot;
    frame->space_is_known = snapshot->box.bounded || stream->options->space.periodic;
    set_rounding(stream, frame);
    snapshot_turn(snapshot, &snapshot->particles);
    for (size_t i = 0; i < snapshot->particles.count && frame->counts_crossings; i++)
        frame->unwrapped[i] = to_box_axes(&snapshot->cell, frame->unwrapped[i]);
    frame->gravity = to_box_axes(&snapshot->cell, stream->options->gravity);
    frame->faces = faces_of(snapshot);
    return STATUS_OK;
}

Status frame_stream_next(FrameStream *stream, RecordedFrame *frame, bool *found, Error *error)
{
    TRY(read_snapshot(stream, &frame->snapshot, found, error));
    if (!*found)
        return STATUS_OK;
    frame->moment = (Moment){.path = stream->run->paths[stream->next_path - 1], .line = frame->snapshot.line};
    const Status status = complete(stream, frame, error);
    if (status == STATUS_BAD_INPUT)
        error_prefix(error, "%s:%ld", frame->moment.path, frame->moment.line);
    TRY(status);
    if (stream->warnings && stream->frames_read == 0)
        *stream->warnings = frame->snapshot.warnings;
    stream->frames_read++;
    return STATUS_OK;
}
