// The parts of an experiment with `model: own` that come from its solver, or go to it unread.
#pragma once

#include "experiment/experiment.h"
#include "models/own.h"

// Asks the solver for its world, and keeps that with the experiment's `parameters`.
Status own_read_parameters(Experiment *experiment, const Overrides *overrides, Error *error);

// Gives each particle the usual value of each column, or the one under the experiment's `columns`.
Status own_read_columns(Experiment *experiment, Error *error);

// The value of `columns` that gives the case's particles again. NULL if all have the usual values.
json_t *own_columns_to_json(const Case *setup);

// One number for all particles, or a list with one for each.
Status node_read_column(const Node *node, size_t column, Particles *particles, Error *error);
json_t *node_to_json(const Node *node);

// Keeps the map, which may be NULL, as the JSON that the solver gets. That belongs to the pool.
Status own_read_written(const Node *map, Pool *pool, OwnParameters *parameters, Error *error);
