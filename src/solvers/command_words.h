#pragma once

#include "util/pool.h"

// Splits a command as a shell would, minding quotes and backslashes, but expands nothing. The words belong to
// the pool.
Status command_split(const char *command, Pool *pool, const char ***words, size_t *count, Error *error);

// A command may start with a name and a colon, as in "mine: python3 solver.py". That is none of its words.
typedef struct {
    char text[32];
} SolverName;

// "external" if it has none.
Status command_name(const char *command, SolverName *name, Error *error);
