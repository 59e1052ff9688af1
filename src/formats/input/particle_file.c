#include "formats/input/frame_readers.h"
#include "formats/input/particle_rows.h"
#include "formats/table/other_formats.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// The first line with content decides: "ITEM:" starts a dump, and a lone number an XYZ file.
static ReadFrame *detect_format(const char *text)
{
    text += strspn(text, " \t\r\n");
    while (*text == '#') {
        text += strcspn(text, "\r\n");
        text += strspn(text, " \t\r\n");
    }
    if (starts_with(text, "ITEM:"))
        return lammps_read_frame;
    char word[64];
    const size_t length = strcspn(text, " \t\r\n,");
    FORMAT(word, "%.*s", (int)length, text);
    const char after = *skip_blanks(text + length);
    const bool alone = after == '\0' || after == '\r' || after == '\n';
    return alone && looks_like_number(word) ? xyz_read_frame : csv_read_frame;
}

Status particle_reader_open(const char *path, ParticleReader **reader, Error *error)
{
    ParticleReader *self = calloc(1, sizeof *self);
    *reader = NULL;
    if (!self)
        return OUT_OF_MEMORY(error);
    const Status status = line_reader_open(&self->lines, path, error);
    if (status != STATUS_OK) {
        particle_reader_close(self);
        return status;
    }
    self->values.lines = &self->lines;
    self->read_frame = detect_format(line_reader_preview(&self->lines));
    *reader = self;
    return STATUS_OK;
}

void particle_reader_follow_run(ParticleReader *reader, const TypeMass *masses, size_t mass_count,
                                bool has_begun)
{
    reader->rows.may_be_broken = has_begun;
    reader->rows.of_run = true;
    reader->rows.masses = masses;
    reader->rows.mass_count = mass_count;
}

// A file with shear may show how far the images have slid, as a tilt.
static Status take_shear(Snapshot *snapshot, Error *error)
{
    Box *box = &snapshot->box;
    const Vec tilt = box_tilt(box);
    const double side = box_side(box, 0), slide = box_slide(box);
    if (cell_is_general(&snapshot->cell) || tilt.e[1] != 0 || tilt.e[2] != 0)
        return FAIL(error, STATUS_BAD_INPUT, "shear needs a cell along +x, +y and +z, with no tilt but xy");
    if (!isfinite(slide))
        return FAIL(error, STATUS_BAD_INPUT, "the shear times the time is beyond the range of a double");
    if (tilt.e[0] != 0 && !(fabs(remainder(tilt.e[0] - slide, side)) <= 1e-5 * side))
        return FAIL(error, STATUS_BAD_INPUT, "the tilt xy is %g, but the shear makes it %g at time %g",
                    tilt.e[0], slide, box->time);
    box_set_tilt(box, vec(0, 0, 0));
    return STATUS_OK;
}

Status snapshot_settle_box(Snapshot *snapshot, Error *error)
{
    if (snapshot->box.shear != 0)
        TRY(take_shear(snapshot, error));
    Box without_slanted_walls = snapshot->box;
    box_open_slanted_walls(&without_slanted_walls);
    return box_check(&without_slanted_walls, error);
}

static Status complete_box(Snapshot *snapshot, Error *error)
{
    Box *box = &snapshot->box;
    box->time = snapshot->time;
    for (int axis = 0; box->bounded && axis < box->dimension; axis++) {
        if (!vec_is_finite(box_upper_corner(box)) || box_upper(box, axis) == box->origin.e[axis])
            return FAIL(error, STATUS_BAD_INPUT,
                        "a double cannot hold both faces of this frame's box along %c", AXIS_NAMES[axis]);
        box->open[axis] |= snapshot->open[axis][0] && snapshot->open[axis][1];
    }
    for (size_t i = 0; i < snapshot->particles.count && snapshot->cell.is_turned; i++) {
        const Particles *p = &snapshot->particles;
        if (fmax(vec_largest(p->x[i]), fmax(vec_largest(p->v[i]), vec_largest(p->force[i]))) > DBL_MAX / 4)
            return FAIL(error, STATUS_BAD_INPUT,
                        "a particle is beyond the range of a double along the cell's axes");
    }
    return snapshot_settle_box(snapshot, error);
}

Status particle_reader_next(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    *found = false;
    *snapshot = (Snapshot){.particles = snapshot->particles};
    reader->rows.may_be_broken |= reader->rows.of_run && reader->frames_read > 0;
    snapshot->particles.column_names.count = 0;
    TRY(particles_resize(&snapshot->particles, 0, error));
    const LineReader *lines = &reader->lines;
    const Status status = reader->read_frame(reader, snapshot, found, error);
    if (status == STATUS_BAD_INPUT && reader->frames_read == 0 && other_format_by_name(lines->path))
        return FAIL_AT(error, lines->path, 1, "%s", other_format_by_name(lines->path));
    TRY(status);
    snapshot->next_line = reader->row_waiting || lines->repeat ? lines->first : 0;
    if (complete_box(snapshot, error) != STATUS_OK)
        return FAIL_AT(error, lines->path, snapshot->line, "%s", error->message);
    reader->frames_read += *found;
    snapshot->run.position = reader->rows.position;
    snapshot->run.velocity = reader->rows.velocity;
    snapshot->run.mass = reader->rows.mass;
    return sort_by_id(&reader->rows, snapshot, reader->lines.path, error);
}

void particle_reader_close(ParticleReader *reader)
{
    if (!reader)
        return;
    table_reader_close(reader->table);
    pool_free(&reader->pool);
    line_reader_close(&reader->lines);
    particle_rows_free(&reader->rows);
    words_free(&reader->words);
    free(reader);
}

// A time that was typed and one that was computed differ by a few roundings.
bool snapshot_is_at(const Snapshot *snapshot, double time)
{
    return snapshot->has_time && fabs(snapshot->time - time) <= 1e-12 * fabs(snapshot->time);
}

// Reads on from the first frame, which `chosen` holds, and swaps in a later one that is at `time`.
static Status read_later_frames(ParticleReader *reader, double time, Snapshot *chosen, Error *error)
{
    Snapshot later = {0};
    Status status = STATUS_OK;
    for (bool found = true; found && status == STATUS_OK;) {
        status = particle_reader_next(reader, &later, &found, error);
        if (status != STATUS_OK || !found || !(isinf(time) || snapshot_is_at(&later, time)))
            continue;
        const Particles spare = chosen->particles;
        later.warnings = chosen->warnings;
        *chosen = later;
        later.particles = spare;
        found = isinf(time);
    }
    particles_free(&later.particles);
    return status;
}

Status particle_file_read_columns(const char *path, double time, const char *const *wanted,
                                  Snapshot *snapshot, Error *error)
{
    *snapshot = (Snapshot){0};
    ParticleReader *reader;
    TRY(particle_reader_open(path, &reader, error));
    reader->rows.wanted = wanted;
    bool found;
    Status status = particle_reader_next(reader, snapshot, &found, error);
    // A table sorted by id instead of step starts like a frame of one particle. Only later rows tell.
    const bool may_be_unsorted = reader->row_waiting && snapshot->particles.count == 1;
    const bool wants_later = isinf(time) || (snapshot->has_time && time > snapshot->time);
    if (status == STATUS_OK && (wants_later || may_be_unsorted))
        status = read_later_frames(reader, wants_later ? time : (double)NAN, snapshot, error);
    particle_reader_close(reader);
    if (status != STATUS_OK)
        particles_free(&snapshot->particles);
    return status;
}

Status particle_file_read_at(const char *path, double time, Snapshot *snapshot, Error *error)
{
    return particle_file_read_columns(path, time, NULL, snapshot, error);
}

Status particle_file_read(const char *path, Snapshot *snapshot, Error *error)
{
    return particle_file_read_at(path, (double)NAN, snapshot, error);
}

void snapshot_turn(const Snapshot *snapshot, Particles *particles)
{
    for (size_t i = 0; i < particles->count && snapshot->cell.is_turned; i++) {
        particles->x[i] = to_box_axes(&snapshot->cell, particles->x[i]);
        particles->v[i] = to_box_axes(&snapshot->cell, particles->v[i]);
        particles->force[i] = to_box_axes(&snapshot->cell, particles->force[i]);
    }
}

Status snapshot_admits_box(const Snapshot *snapshot, const Box *box, Error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (snapshot->lacks_length[axis] && box->periodic[axis] &&
            box_side(box, axis) == box_side(&snapshot->box, axis))
            return FAIL(error, STATUS_BAD_INPUT,
                        "%c cannot be periodic, since the file's box has no length along it",
                        AXIS_NAMES[axis]);
    return STATUS_OK;
}
