// The command that runs one experiment of a saved report again.
#pragma once

#include "util/path.h"
#include "util/text.h"

#include <jansson.h>

// The options that pick the solvers of these results again, and a folder for the new ones. `run` has the keys
// that describe their run.
void repeat_append_options(Text *options, const char *folder, const json_t *run, const json_t *results);

// FOLDER/repeat/NAME.yaml
Path repeat_path(const char *folder, const char *name);

// Writes that file for a saved experiment, and appends the command to `command`. Does neither
// if the record has no definition, or if a file of the user's has that name.
Status repeat_write(const char *folder, const char *name, const json_t *record, const char *options,
                    Text *command, Error *error);
