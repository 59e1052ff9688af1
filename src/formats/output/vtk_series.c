#include "formats/output/vtk_series.h"

#include "formats/output/value_writer.h"
#include "util/destination.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    char text[PATH_MAX + 32]; // a path cut short here is still too long for the system, so it fails
} FramePath;

static FramePath frame_path(const VtkSeries *series, const char *folder, size_t index)
{
    FramePath path;
    FORMAT(path.text, "%s/frame_%06zu.%s", folder, index, series->legacy ? "vtk" : "vtu");
    return path;
}

Status vtk_series_open(VtkSeries *series, const char *path, Error *error)
{
    const int stem = (int)(strlen(path) - strlen(".vtk"));
    *series = (VtkSeries){.legacy = strcasecmp(path + stem, ".vtk") == 0};
    Pool *pool = &series->pool;
    series->folder = pool_printf(pool, "%.*s_frames", stem, path);
    if (series->legacy)
        series->index_path = pool_printf(pool, "%s.series", path);
    else if (strcasecmp(path + stem, ".pvd") != 0)
        series->index_path = pool_printf(pool, "%.*s.pvd", stem, path);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    if (file_exists(series->folder) && !is_folder(series->folder))
        return FAIL(error, STATUS_CANNOT_RUN, "%s: cannot make the folder: a file has that name",
                    series->folder);
    if (series->index_path)
        TRY(output_check(series->index_path, error));
    return make_hidden_folder(pool, path, &series->waiting_folder, error);
}

Status vtk_series_begin_frame(VtkSeries *series, OutputFile *file, Error *error)
{
    if (!array_reserve(&series->times, &series->capacity, series->count + 1, sizeof *series->times))
        return OUT_OF_MEMORY(error);
    return output_open(file, frame_path(series, series->waiting_folder, series->count).text, error);
}

Status vtk_series_end_frame(VtkSeries *series, OutputFile *file, double time, Error *error)
{
    const Status status =
        flush_output(file->stream, frame_path(series, series->folder, series->count).text, error);
    TRY(output_close(file, status, error));
    series->times[series->count++] = time;
    return STATUS_OK;
}

Status vtk_series_add(VtkSeries *series, const Box *box, const UnitCell *cell, const Particles *particles,
                      const Mesh *mesh, const Frame *frame, Error *error)
{
    OutputFile file;
    TRY(vtk_series_begin_frame(series, &file, error));
    const Status status =
        vtk_write_frame(file.stream, series->legacy, box, cell, particles, mesh, frame, error);
    return status == STATUS_OK ? vtk_series_end_frame(series, &file, frame->time, error)
                               : output_close(&file, status, error);
}

static void write_escaped(FILE *stream, const char *text, bool json)
{
    for (; *text; text++) {
        const unsigned char c = (unsigned char)*text;
        if (json && (c < ' ' || c == '"' || c == '\\'))
            fprintf(stream, "\\u%04x", c);
        else if (!json && (c < ' ' || strchr("\"&<>", c)))
            fprintf(stream, "&#%d;", c);
        else
            fputc(c, stream);
    }
}

// A .pvd file can list only XML files, so legacy frames get a JSON .series file.
static void write_index(const VtkSeries *series, FILE *stream)
{
    const bool json = series->legacy;
    fputs(json ? "{\"file-series-version\": \"1.0\", \"files\": ["
               : "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n<Collection>",
          stream);
    for (size_t k = 0; k < series->count; k++) {
        fputs(json && k > 0 ? ",\n" : "\n", stream);
        write_real(stream, json ? "{\"time\": " : "<DataSet timestep=\"", series->times[k]);
        fputs(json ? ", \"name\": \"" : "\" file=\"", stream);
        write_escaped(stream, frame_path(series, path_basename(series->folder), k).text, json);
        fputs(json ? "\"}" : "\"/>", stream);
    }
    fputs(json ? "\n]}\n" : "\n</Collection>\n</VTKFile>\n", stream);
}

static Status copy_last_frame(const VtkSeries *series, OutputFile *named, Error *error)
{
    if (series->count == 0) {
        TRY(vtk_write_frame(named->stream, series->legacy, &(Box){0}, &(UnitCell){0}, &(Particles){0}, NULL,
                            &(Frame){0}, error));
        return STATUS_OK;
    }
    FILE *source = fopen(frame_path(series, series->waiting_folder, series->count - 1).text, "rbe");
    if (!source)
        return fail_to_write(named->path, errno, error);
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, source)) > 0;)
        fwrite(block, 1, size, named->stream);
    const Status status = ferror(source) ? fail_to_write(named->path, errno, error) : STATUS_OK;
    fclose(source);
    return status;
}

static Status move_frames(const VtkSeries *series, Error *error)
{
    TRY(make_folders(series->folder, error));
    for (size_t k = 0; k < series->count; k++)
        TRY(output_commit(frame_path(series, series->waiting_folder, k).text,
                          frame_path(series, series->folder, k).text, error));
    // ParaView would play what is left of an earlier, longer run as part of this one.
    size_t stale = series->count;
    while (output_remove(frame_path(series, series->folder, stale).text))
        stale++;
    return STATUS_OK;
}

// All that needs disk space comes before the first rename.
static Status publish(const VtkSeries *series, OutputFile *named, OutputFile *index, Error *error)
{
    if (series->index_path) {
        TRY(output_open(index, series->index_path, error));
        write_index(series, index->stream);
        TRY(flush_output(index->stream, index->path, error));
        TRY(copy_last_frame(series, named, error));
    } else {
        write_index(series, named->stream);
    }
    TRY(flush_output(named->stream, named->path, error));
    return move_frames(series, error);
}

Status vtk_series_close(VtkSeries *series, OutputFile *named, Status status, Error *error)
{
    OutputFile index = {0};
    if (status == STATUS_OK)
        status = publish(series, named, &index, error);
    status = output_close(&index, status, error);
    if (series->waiting_folder)
        remove_tree(series->waiting_folder);
    free(series->times);
    pool_free(&series->pool);
    *series = (VtkSeries){0};
    return status;
}
