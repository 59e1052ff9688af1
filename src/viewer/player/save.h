// Saves a state, with the settings that it has, as an experiment that starts there.
#pragma once

#include "util/path.h"
#include "viewer/player/timeline.h"

// `wanted` is a path, or "" for the first free one of NAME-step-N.yaml, NAME-step-N.2.yaml and so on. No file
// is replaced. An experiment cannot hold a grid's fields, so that one starts from its `flow` again.
Status instant_save(const Instant *instant, const char *name, const char *wanted, Path *saved, Error *error);
