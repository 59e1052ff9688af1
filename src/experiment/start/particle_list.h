// Particles written out within an experiment, each a map with the columns of a particle CSV.
#pragma once

#include "experiment/experiment.h"

#include <jansson.h>

// Sorts them by id. Raises the box's dimension to 3 if any has a z.
Status particle_list_read(Experiment *experiment, const Node *list, Error *error);

// Leaves out what is at its default.
json_t *particle_list_to_json(const Particles *particles, int dimension);
