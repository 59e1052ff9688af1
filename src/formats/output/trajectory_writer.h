// Writes a run's frames in the format that the file's extension names.
#pragma once

#include "formats/output/frame_writers.h"

typedef struct TrajectoryWriter TrajectoryWriter;

// `box` and `particles` must outlive the writer. An unknown extension is bad input.
Status trajectory_writer_open(const char *path, const Box *box, const Particles *particles,
                              TrajectoryNeeds needs, TrajectoryWriter **writer, Error *error);

// VTK then has its elements as cells. The mesh must outlive the writer.
void trajectory_writer_use_mesh(TrajectoryWriter *writer, const Mesh *mesh);
Status trajectory_writer_add(TrajectoryWriter *writer, const Frame *frame, Error *error);

// Puts the output under its name if `status` is STATUS_OK, or else discards it. Returns the outcome.
Status trajectory_writer_close(TrajectoryWriter *writer, Status status, Error *error);
