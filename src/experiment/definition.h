// A case written back as an experiment, with every default filled in.
#pragma once

#include "core/case.h"

#include <jansson.h>

// Takes ownership of `particles` and `checks`, of which either may be NULL. NULL if memory runs out.
json_t *definition_of(const Case *setup, json_t *particles, json_t *checks);

// One value of a definition as YAML. NULL if the pool has failed.
const char *definition_text(Pool *pool, const json_t *value);

// Writes YAML that experiment_load reads back to the same bits.
Status definition_write(const json_t *definition, const char *path, Error *error);
