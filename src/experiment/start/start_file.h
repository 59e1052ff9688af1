// The frame of a particle file that starts a run.
#pragma once

#include "experiment/experiment.h"
#include "formats/input/particle_file.h"

// Reads `particles: {file, frame, forces, axes}` into the experiment's case: its particles and box, and its
// clock if `frame` sets that. `snapshot` keeps the rest, and no particles.
Status start_file_read(Experiment *experiment, const Node *map, Snapshot *snapshot, Error *error);

// A path in an experiment is relative to its file.
Status node_read_path(Experiment *experiment, const Node *node, const char **path, Error *error);

// A stored definition must find the file from any folder.
json_t *absolute_path_to_json(const char *path);
