// Verifies a solver in this process, and gives the exit status that the command would.
#pragma once

#include "study/conclusion.h"
#include "study/verify.h"
#include "support/testing.h"

#include <pbdcheck.h>
#include <string.h>

typedef struct {
    Report report;
    int exit_status;
    Error error;
} Findings;

// Of the solver under test.
static inline size_t count_verdicts(const Report *report, const char *check, Verdict verdict)
{
    size_t count = 0;
    for (const Result *r = report->results; r < report->results + report->result_count; r++)
        count += r->verdict == verdict && strcmp(r->backend, "external") == 0 && strcmp(r->check, check) == 0;
    return count;
}

// Drops the checks of all other laws, which saves time.
static inline void keep_only_law(Suite *suite, const char *law)
{
    for (Study *study = suite->studies; law && study < suite->studies + suite->count; study++) {
        size_t kept = 0;
        for (size_t k = 0; k < study->check_count; k++)
            if (strcmp(study->checks[k].check->name, law) == 0)
                study->checks[kept++] = study->checks[k];
        study->check_count = kept;
    }
}

static inline void drop_generated_cases(Suite *suite)
{
    while (suite->count > 0 && suite->studies[suite->count - 1].generation.family)
        study_free(&suite->studies[--suite->count]);
}

// `path` is an experiment, or NULL for the default ones but for the generated cases. `law` may be NULL.
static inline Findings verify_request(const VerifyRequest *request, const char *path, Overrides overrides,
                                      const char *law)
{
    overrides.solver = choice_claim_source(&request->backends);
    Findings f;
    Suite suite;
    assert_ok(suite_load(&suite, &path, path != NULL, &overrides, &f.error), &f.error);
    if (!path)
        drop_generated_cases(&suite);
    keep_only_law(&suite, law);
    assert_ok(verify_suite(&suite, request, &f.report, &f.error), &f.error);
    suite_free(&suite);
    const bool answered = report_count(&f.report, VERDICT_ERROR) == 0 &&
                          report_require_verdict(&f.report, true, &f.error) == STATUS_OK;
    f.exit_status = report_exit_status(&f.report, 0, answered ? PBDCHECK_OK : PBDCHECK_CANNOT_RUN);
    return f;
}

static inline Findings verify_solver(Solver *solver, const char *path, Overrides overrides, const char *law,
                                     const char *folder)
{
    const VerifyRequest request = {.backends.callbacks = solver, .folder = folder, .program = "pbdcheck"};
    return verify_request(&request, path, overrides, law);
}
