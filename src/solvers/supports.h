// Which cases a user's solver gets, by what its description has under `supports`.
#pragma once

#include "core/case.h"

#include <jansson.h>

enum { MOST_SUPPORTS_KEYS = 256 };

typedef struct {
    const char *names[MOST_SUPPORTS_KEYS + 1]; // NULL-terminated
} SupportsKeys;

SupportsKeys supports_keys(void);

// STATUS_NOT_OFFERED, with the key that rules the case out. `supports` may be NULL.
Status supports_case(const json_t *supports, const Case *setup, Error *error);

// Takes over `value`. 1 and 1.0 are the same, and a lone word or number is a list of one.
bool listed_among(const json_t *list, json_t *value);
