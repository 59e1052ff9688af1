// The key `figure`, which says how a sweep's ladders are drawn. Only the report reads it.
#pragma once

#include "experiment/override.h"

// `root` is the whole experiment.
Status figure_choice_validate(const Node *root, Error *error);
