#include "formats/frame_readers.h"
#include "formats/id_order.h"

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

static Status refuse_other_formats(const LineReader *lines, Error *error)
{
    static const struct {
        const char *start, *advice;
    } OTHERS[] = {{"LAMMPS data file", "a LAMMPS data file is not read; save a dump with write_dump"},
                  {"# vtk DataFile", "VTK is written but not read; use CSV or XYZ"},
                  {"<?xml", "XML, such as VTK's, is not read; use CSV or XYZ"}};
    for (size_t k = 0; k < COUNT_OF(OTHERS); k++)
        if (starts_with(line_reader_preview(lines), OTHERS[k].start))
            return FAIL_AT(error, lines->path, 1, "%s", OTHERS[k].advice);
    return STATUS_OK;
}

Status particle_reader_open(const char *path, ParticleReader **reader, Error *error)
{
    ParticleReader *self = calloc(1, sizeof *self);
    *reader = NULL;
    if (!self)
        return OUT_OF_MEMORY(error);
    Status status = line_reader_open(&self->lines, path, error);
    if (status == STATUS_OK)
        status = refuse_other_formats(&self->lines, error);
    if (status != STATUS_OK) {
        particle_reader_close(self);
        return status;
    }
    self->values.lines = &self->lines;
    self->read_frame = detect_format(line_reader_preview(&self->lines));
    *reader = self;
    return STATUS_OK;
}

static Status check_faces(const Snapshot *snapshot, const char *path, Error *error)
{
    const Box *box = &snapshot->box;
    for (int axis = 0; box->bounded && axis < box->dimension; axis++)
        if (!isfinite(box_upper(box, axis)) || box_upper(box, axis) == box->origin.e[axis])
            return FAIL_AT(error, path, snapshot->line,
                           "a double cannot hold both faces of this frame's box along %c", AXIS_NAMES[axis]);
    return STATUS_OK;
}

Status particle_reader_next(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    *found = false;
    *snapshot = (Snapshot){.particles = snapshot->particles};
    TRY(particles_resize(&snapshot->particles, 0, error));
    TRY(reader->read_frame(reader, snapshot, found, error));
    TRY(check_faces(snapshot, reader->lines.path, error));
    reader->frames_read += *found;
    return sort_by_id(&snapshot->particles, reader->rows.lines, reader->lines.path, error);
}

void particle_reader_close(ParticleReader *reader)
{
    if (!reader)
        return;
    table_reader_close(reader->table);
    line_reader_close(&reader->lines);
    particle_rows_free(&reader->rows);
    words_free(&reader->words);
    free(reader);
}

static Status check_remaining_frames(ParticleReader *reader, Error *error)
{
    Snapshot later = {0};
    Status status = STATUS_OK;
    for (bool found = true; found && status == STATUS_OK;)
        status = particle_reader_next(reader, &later, &found, error);
    particles_free(&later.particles);
    return status;
}

Status particle_file_read(const char *path, Snapshot *snapshot, Error *error)
{
    *snapshot = (Snapshot){0};
    ParticleReader *reader;
    TRY(particle_reader_open(path, &reader, error));
    bool found;
    Status status = particle_reader_next(reader, snapshot, &found, error);
    // A table sorted by id instead of step starts like a frame of one particle. Only later rows tell.
    if (status == STATUS_OK && reader->row_waiting && snapshot->particles.count == 1)
        status = check_remaining_frames(reader, error);
    particle_reader_close(reader);
    if (status != STATUS_OK)
        particles_free(&snapshot->particles);
    return status;
}
