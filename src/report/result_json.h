// A Result as a JSON object, without its tables. report.json, the cache and shards all use this.
#pragma once

#include "core/result.h"

#include <jansson.h>

// A metric that is not finite becomes the string "NaN", "inf" or "-inf". NULL if memory runs out.
json_t *result_to_json(const Result *result);
// `result` must be all zero.
Status result_from_json(const json_t *object, Result *result, Error *error);

// A JSON string, with '?' for each byte that is not valid UTF-8.
json_t *json_text(const char *text);
// The string under this key, or "" if there is none.
const char *string_at(const json_t *object, const char *key);
// A metric of a saved result, or NaN if it has none of that name.
double metric_at(const json_t *result, const char *name);
// As result_note, for a saved result.
Note note_at(const json_t *result);
