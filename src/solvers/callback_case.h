// A case as a user's function sees it: copies of its columns and values, by name.
#pragma once

#include "core/solver.h"
#include "util/text.h"

#include <jansson.h>
#include <pbdcheck.h>

enum { CALLBACK_DECLINED = 77, CALLBACK_COLUMNS = 8 + MAX_COLUMNS };

struct PbdcheckCase {
    Frame frame; // the columns "position" and "velocity"
    const char *column_names[CALLBACK_COLUMNS + 1];
    double *columns[CALLBACK_COLUMNS];
    bool has_energy;                 // its physics is its own, and it has asked for that column
    Frame delivered;                 // for such a solver: the frame with its further columns, and wrapped
    const Case *setup;               // NULL for a search
    const Claim *claim;              // of the solver; NULL for a search
    Text parameters;                 // as JSON; made on demand
    PbdcheckConstraint *constraints; // likewise
    double *blank;                   // stands in for an unknown column
    struct NamedValue **values;      // in the pool, so that they stay in place when more are added
    size_t value_count, value_capacity;
    json_t *places; // of the values, by name
    uint32_t (*pairs)[2];
    size_t pair_count, pair_capacity;
    bool misused;
    Error misuse, reason; // the second is why it declined or failed
    Pool pool;
};

// Free the case even if these fail.
Status callback_case_for_run(PbdcheckCase *c, const Run *run, const Claim *claim, Error *error);
Status callback_case_for_search(PbdcheckCase *c, const Search *search, const Claim *claim, Error *error);
void callback_case_free(PbdcheckCase *c);

void callback_case_set_step(PbdcheckCase *c, const Case *setup, long step);
bool callback_case_is_finite(const PbdcheckCase *c, size_t particle);

// The state as the checks get it. What the function goes on from stays as it left it.
const Frame *callback_case_frame(PbdcheckCase *c, const Case *setup);

// The neighbors that the function added. On success the caller frees `pairs`.
Status callback_case_pairs(PbdcheckCase *c, PairList *pairs, Error *error);
