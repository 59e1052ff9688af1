// VTK has one file per frame. This keeps them in a folder, with the index that ParaView opens.
// Frames wait in a hidden folder until the run is whole, so a failed run leaves the previous one as it was.
#pragma once

#include "formats/output/frame_writers.h"
#include "util/files.h"

typedef struct {
    Pool pool;
    bool legacy;
    const char *folder, *waiting_folder;
    const char *index_path; // NULL if the named file is itself the index
    double *times;
    size_t count, capacity;
} VtkSeries;

// `path` ends in .vtu, .pvd or .vtk. Close the series even if this fails.
Status vtk_series_open(VtkSeries *series, const char *path, Error *error);
Status vtk_series_add(VtkSeries *series, const Box *box, const UnitCell *cell, const Particles *particles,
                      const Mesh *mesh, const Frame *frame, Error *error);

// The two halves of that, for a caller that writes the frame's file itself.
Status vtk_series_begin_frame(VtkSeries *series, OutputFile *file, Error *error);
Status vtk_series_end_frame(VtkSeries *series, OutputFile *file, double time, Error *error);

// If `status` is STATUS_OK, puts the frames in place and fills `named`, the file at `path`: with the
// index for .pvd, or else with the last frame. Returns the outcome.
Status vtk_series_close(VtkSeries *series, OutputFile *named, Status status, Error *error);
