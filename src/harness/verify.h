// Runs a suite's checks on the chosen solvers.
#pragma once

#include "harness/backends.h"
#include "harness/suite.h"
#include "report/report.h"

typedef struct {
    BackendChoice backends;
    const char *folder;        // where failures leave their replays; NULL for none
    const char *program;       // as a replay command names it
    const char *const *models; // if not NULL, only experiments of these models run
    bool take_snapshots, fail_fast;
    Progress progress;
} VerifyRequest;

// A failed check is a result, not a failure of this call. Free the report even if this fails.
Status verify_suite(Suite *suite, const VerifyRequest *request, Report *report, Error *error);

// Whether any check gave a verdict on the solver that was asked for, or with none asked for, on any.
bool report_checked_something(const Report *report, const BackendChoice *choice);
