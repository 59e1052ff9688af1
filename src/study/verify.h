// Runs a suite's checks on the chosen solvers.
#pragma once

#include "report/report.h"
#include "solvers/backends.h"
#include "study/cache/cache.h"
#include "study/shards.h"
#include "study/suite.h"

typedef struct {
    BackendChoice backends;
    const char *folder;        // where failures leave their replays; NULL for none
    const char *program;       // as a replay command names it
    const char *const *models; // if not NULL, only experiments of these models run
    bool take_snapshots, fail_fast;
    bool brief;                                     // the report is presented in brief
    Progress progress;                              // called only on the calling thread
    void (*announce_failure)(const Result *result); // told of the first, before it is shrunk; may be NULL
    Cache *cache;                                   // NULL for none
    const char *solver_id;                          // names the version of the user's program; may be NULL
    double generated_seconds; // if not 0, the solver's time for the fixed set of generated cases
    Shard shard;              // if not the whole, its file goes in the folder; not with fail_fast
} VerifyRequest;

// The reference runs on all cores; the other solver is called only on this thread.
// A failed check is a result, not a failure of this call. Free the report even if this fails.
Status verify_suite(Suite *suite, const VerifyRequest *request, Report *report, Error *error);
