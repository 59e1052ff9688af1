// The ladders of a saved report, as one list.
#pragma once

#include "core/result.h"

#include <jansson.h>

// A ladder is a JSON object with these members:
//   keys        what tells it from the others: `experiment`, `backend`, a sweep's varied keys, and for
//               `work-precision` the `scheme`
//   result      as report.json has it
//   definition  its experiment's, or null
//   labels      those of its sweep's `figure`, if there are any
//   rungs       an object for each, with `floor` and those of RUNG_NUMBERS that are finite; none if the check
//               gave no ladder
extern const char *const RUNG_NUMBERS[]; // NULL-terminated

// Whether a check's table is a ladder: h, then the error under any name, and somewhere `floor`. That of
// `work-precision` has one for each scheme.
bool is_ladder_table(const Table *table);

// Appends one for each result, but for those that sum up a sweep. `settings` is from point_settings. Why a
// file could not be read is appended to `unread`.
Status ladders_read(const char *folder, const json_t *report, const json_t *settings, json_t *ladders,
                    json_t *unread, Error *error);

// The value of one of its keys, or else of a path in its definition, as a new reference. NULL for none.
json_t *ladder_value(const json_t *ladder, const char *key);

// Whether the key means anything for it. A table has no experiment's keys, and only a table has a `column`.
bool ladder_takes_key(const json_t *ladder, const char *key);

static inline json_t *ladder_rungs(const json_t *ladder)
{
    return json_object_get(ladder, "rungs");
}

static inline const json_t *ladder_result(const json_t *ladder)
{
    return json_object_get(ladder, "result");
}

double rung_number(const json_t *rung, const char *name); // NaN if it has none
