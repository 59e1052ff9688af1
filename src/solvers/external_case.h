// What a user's solver says it supports, and the case files that it is given.
#pragma once

#include "core/solver.h"
#include "util/text.h"

#include <jansson.h>

// Reads the output of `describe`, and sets the solver's roundoff, abilities and claim. On success the caller
// owns *description, and the obstacles of the claim's world.
Status description_read(const char *text, json_t **description, Solver *solver, Error *error);
unsigned description_abilities(const json_t *description); // CAN_STEP and CAN_SEARCH, from its models

// Appends the keys that mean nothing to this program, such as a misspelt one.
void description_list_unread(json_t *description, const Claim *claim, Text *keys);

// STATUS_NOT_OFFERED, with the reason, for what the description rules out. `setup` is NULL for a search.
Status description_admits(const json_t *description, const Claim *claim, const Case *setup, const Box *box,
                          Error *error);

typedef struct {
    const char *json;
    const char *particles; // of a binary table, in UTF-8; NULL if the particles go into the JSON
    const Claim *claim;    // of the solver that reads them
} CaseFiles;

Status case_file_write_run(const CaseFiles *files, const Run *run, Error *error);
Status case_file_write_search(const CaseFiles *files, const Search *search, Error *error);
