#include "formats/output/trajectory_writer.h"

#include "formats/output/value_writer.h"
#include "formats/output/vtk_series.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *extension;
    enum { AS_CSV, AS_XYZ, AS_DUMP, AS_VTK_SERIES } kind;
} Format;

static const Format FORMATS[] = {{".csv", AS_CSV},        {".xyz", AS_XYZ},        {".extxyz", AS_XYZ},
                                 {".dump", AS_DUMP},      {".lammpstrj", AS_DUMP}, {".vtu", AS_VTK_SERIES},
                                 {".pvd", AS_VTK_SERIES}, {".vtk", AS_VTK_SERIES}};

struct TrajectoryWriter {
    const Format *format;
    const Box *box;
    const Particles *particles;
    const Mesh *mesh;
    TrajectoryNeeds needs;
    CsvColumns columns;
    OutputFile file;
    VtkSeries series;
};

static const Format *format_of(const char *path)
{
    const char *extension = strrchr(path_basename(path), '.');
    for (size_t k = 0; extension && k < COUNT_OF(FORMATS); k++)
        if (strcasecmp(extension, FORMATS[k].extension) == 0)
            return &FORMATS[k];
    return NULL;
}

Status trajectory_writer_open(const char *path, const Box *box, const Particles *particles,
                              TrajectoryNeeds needs, TrajectoryWriter **writer, Error *error)
{
    *writer = NULL;
    const Format *format = format_of(path);
    if (!format)
        return FAIL_AT(error, path, 0,
                       "the name must end in .csv, .xyz, .extxyz, .dump, .lammpstrj, .vtu, .pvd or .vtk");
    TrajectoryWriter *self = malloc(sizeof *self);
    if (!self)
        return OUT_OF_MEMORY(error);
    *self = (TrajectoryWriter){.format = format, .box = box, .particles = particles, .needs = needs};
    Status status = output_open(&self->file, path, error);
    if (status == STATUS_OK && format->kind == AS_VTK_SERIES)
        status = vtk_series_open(&self->series, path, error);
    if (status != STATUS_OK)
        return trajectory_writer_close(self, status, error);
    if (format->kind == AS_CSV) {
        self->columns = csv_columns_needed(box, particles, needs);
        csv_write_header(self->file.stream, box, self->columns);
    }
    *writer = self;
    return STATUS_OK;
}

void trajectory_writer_use_mesh(TrajectoryWriter *writer, const Mesh *mesh)
{
    writer->mesh = mesh;
}

Status trajectory_writer_add(TrajectoryWriter *writer, const Frame *frame, Error *error)
{
    if (frame->count != writer->particles->count)
        return FAIL(error, STATUS_CANNOT_RUN, "%s: step %ld has %zu particles, but the run started with %zu",
                    writer->file.path, frame->step, frame->count, writer->particles->count);
    if (writer->format->kind == AS_VTK_SERIES)
        return vtk_series_add(&writer->series, writer->box, &writer->needs.cell, writer->particles,
                              writer->mesh, frame, error);
    if (writer->format->kind == AS_CSV)
        csv_write_frame(writer->file.stream, writer->box, writer->particles, frame, writer->columns);
    else
        (writer->format->kind == AS_XYZ ? xyz_write_frame : lammps_write_frame)(
            writer->file.stream, writer->box, writer->particles, frame, writer->needs);
    return flush_output(writer->file.stream, writer->file.path, error);
}

Status trajectory_writer_close(TrajectoryWriter *writer, Status status, Error *error)
{
    if (!writer)
        return status;
    if (writer->format->kind == AS_VTK_SERIES)
        status = vtk_series_close(&writer->series, &writer->file, status, error);
    status = output_close(&writer->file, status, error);
    free(writer);
    return status;
}
