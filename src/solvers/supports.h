// Which cases a user's solver gets, by what its description has under `supports`.
#pragma once

#include "core/case.h"
#include "core/claim.h"

#include <jansson.h>

enum { MOST_SUPPORTS_KEYS = 256 };

typedef struct {
    const char *names[MOST_SUPPORTS_KEYS + 1]; // NULL-terminated
} SupportsKeys;

SupportsKeys supports_keys(void);

// Sets claim->lacks.
Status supports_read_boundaries(const json_t *supports, Claim *claim, Error *error);

// STATUS_NOT_OFFERED, with the key that the solver lacks for this box.
Status supports_box(const Claim *claim, const Box *box, Error *error);

// The same for a case's box, its moving walls, and its obstacles in a model that has them only on request.
Status supports_boundaries(const Claim *claim, const Case *setup, Error *error);

// Removes the parameters of the boundaries that the solver does not take, since a strict reader may refuse
// them.
void supports_trim_parameters(const Claim *claim, const Model *model, json_t *parameters);

// STATUS_NOT_OFFERED, with the key that rules the case out. `supports` may be NULL.
Status supports_case(const json_t *supports, const Case *setup, Error *error);

// Takes over `value`. 1 and 1.0 are the same, and a lone word or number is a list of one.
bool listed_among(const json_t *list, json_t *value);

// The further columns that a solver gets with this case: its own world's, or those of a step that reads any.
size_t solver_columns(const Case *setup, const char *names[MAX_COLUMNS]);
