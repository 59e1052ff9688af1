#include "harness/conclusion.h"

#include "base/files.h"
#include "harness/backends.h"
#include "report/junit.h"
#include "report/path.h"

#include <pbdcheck.h>
#include <string.h>

Status report_require_verdict(const Report *report, bool other_asked_for, Error *error)
{
    bool judged = false, step_judged = false, step_tried = false;
    for (const Result *result = report->results; result < report->results + report->result_count; result++) {
        if (other_asked_for && strcmp(result->backend, "reference") == 0)
            continue;
        const bool is_step = strcmp(result->check, "neighbors") != 0;
        judged |= has_verdict(result);
        step_judged |= is_step && has_verdict(result);
        step_tried |= is_step;
    }
    if (!judged)
        return FAIL(error, STATUS_CANNOT_RUN, "nothing was checked: every check of the solver was skipped");
    if (step_tried && !step_judged &&
        json_is_true(json_object_get(report->provenance, SOLVER_CLAIMS_A_MODEL)))
        return FAIL(error, STATUS_CANNOT_RUN,
                    "nothing was checked but the search: every check of the solver's steps was skipped");
    return STATUS_OK;
}

int report_exit_status(const Report *report, size_t regressions, int otherwise)
{
    const bool regressed = regressions > 0 && otherwise == PBDCHECK_OK;
    return report_count(report, VERDICT_FAIL) > 0 || regressed ? PBDCHECK_FAILED : otherwise;
}

void report_mark_junit(const Report *report, const char *folder, size_t regressions, const Error *trouble)
{
    if ((!trouble && regressions == 0) ||
        report_count(report, VERDICT_FAIL) + report_count(report, VERDICT_ERROR) > 0 || !is_folder(folder))
        return;
    Result whole = {.experiment = "pbdcheck", .check = "run", .backend = "all"};
    if (trouble)
        result_conclude(&whole, VERDICT_ERROR, "%s", trouble->message);
    else
        result_conclude(&whole, VERDICT_FAIL, "worse than the baseline in %zu of its results", regressions);
    Error ignored; // the exit status stands, and already tells of trouble
    if (junit_save(report, &whole, folder, &ignored) != STATUS_OK)
        remove(path_in(folder, JUNIT_FILE, "").text);
}
