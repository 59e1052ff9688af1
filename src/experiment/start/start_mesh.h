// `particles: {mesh: FILE}`: a body from a user's file.
#pragma once

#include "experiment/experiment.h"

extern const Parameter MESH_OPTIONS[];

// Gives the case the file's vertices and elements.
Status start_mesh_read(Experiment *experiment, const Node *map, Error *error);

// Once the box is known, puts the body in its place and completes it.
Status start_mesh_complete(Experiment *experiment, const Node *map, const Overrides *overrides, Error *error);
