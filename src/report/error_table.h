// The rungs of all ladders of a saved report, as one table.
#pragma once

#include "util/error.h"

#include <jansson.h>

#define ERRORS_FILE "errors.csv"
#define ERRORS_HEADER "experiment,backend,h,error," // how it starts

// Gives an object with `columns`, `rows` (an object each, without its empty cells), `unread` (why a ladder's
// file in the folder could not be read) and `settings`, or NULL if memory runs out. That last and `newer` are
// as in point_settings.
json_t *error_table_read(const char *folder, const json_t *report, const json_t *newer);

Status error_table_save(const json_t *table, const char *path, Error *error);
