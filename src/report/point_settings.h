// The values that a sweep's keys have at each of its points, from a saved report.
#pragma once

#include "report/sheet.h"

// Maps the name of each point to an object with its varied keys. `newer` is a later report, or NULL: a
// sweep's record is there once it has run again with other points. NULL if memory runs out.
json_t *point_settings(const json_t *report, const json_t *newer);

// The same for the points of one sweep, in their order.
json_t *sweep_points(const json_t *report, const char *sweep);

// The keys that any of the points has, as the keys of a new object.
json_t *varied_keys(const json_t *settings);

// Adds a cell for each of `keys`: its name if `values` is `keys` itself, else what `values` has under it.
void sheet_add_settings(Sheet *sheet, const json_t *keys, const json_t *values);

// What was written in a file as a number, a flag or text; a list or a map is JSON text. NULL for none.
json_t *setting_value(const json_t *written);

// Looks up a path such as parameters.sweeps.
const json_t *definition_at(const json_t *definition, const char *path);

// Whether the experiment of this name is a point of that sweep.
bool is_point_of(const char *name, const char *sweep);

// The last part of a path, unless another of `keys` ends alike.
const char *short_key(const json_t *keys, const char *path);
