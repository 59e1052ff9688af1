// Particles written out within an experiment, each a map with the columns of a particle CSV.
#pragma once

#include "core/particles.h"
#include "experiment/document.h"

#include <jansson.h>

// Sorts them by id. Raises *dimension to 3 if any has a z.
Status particle_list_read(const Node *list, bool takes_points, Particles *particles, int *dimension,
                          Error *error);

// Leaves out what is at its default.
json_t *particle_list_to_json(const Particles *particles, int dimension);
