#include "study/conclusion.h"

#include "report/junit.h"
#include "report/output/output_folder.h"
#include "solvers/backends.h"
#include "study/claims/law_summary.h"
#include "study/claims/own_scheme.h"
#include "study/summary/tally.h"
#include "util/files.h"
#include "util/text.h"

#include <pbdcheck.h>
#include <string.h>

enum { MOST_QUESTIONS_NAMED = 6 };

static size_t count_unanswered(const Report *report)
{
    size_t count = 0;
    for (size_t k = 0; k < report->result_count; k++)
        count += report->results[k].unanswered;
    return count;
}

// What is wrong with the run as a whole, or NULL.
static const char *lack_of_verdicts(const Report *report, bool other_asked_for)
{
    bool judged = false, step_judged = false, step_tried = false;
    for (const Result *result = report->results; result < report->results + report->result_count; result++) {
        if (other_asked_for && strcmp(result->backend, "reference") == 0)
            continue;
        const bool is_step = strcmp(result->check, "neighbors") != 0;
        judged |= has_numbers(result);
        step_judged |= is_step && has_numbers(result);
        step_tried |= is_step;
    }
    if (!judged)
        return "nothing was checked: every check of the solver was skipped";
    if (step_tried && !step_judged &&
        json_is_true(json_object_get(report->provenance, SOLVER_CLAIMS_A_MODEL)))
        return "nothing was checked but the search: every check of the solver's steps was skipped";
    return NULL;
}

Status report_require_verdict(const Report *report, bool other_asked_for, Error *error)
{
    TRY(law_summary_require_answers(report, error));
    const char *lack = lack_of_verdicts(report, other_asked_for);
    if (lack)
        return FAIL(error, STATUS_CANNOT_RUN, "%s", lack);
    TRY(own_scheme_require_convergence(report, error));
    Text names = {0};
    size_t open = 0;
    for (const Result *result = report->results; result < report->results + report->result_count; result++)
        if (result->unanswered && open++ < MOST_QUESTIONS_NAMED)
            text_printf(&names, "\n    %s: %s on %s", result->experiment, result->check, result->backend);
    if (open > MOST_QUESTIONS_NAMED)
        text_printf(&names, "\n    and %zu more", open - MOST_QUESTIONS_NAMED);
    error_set(error,
              "%zu check%s could not be judged. Remove the cause given above, or accept skips with "
              "'skip_unsuited: true'%s",
              open, open == 1 ? "" : "s", text_string(&names));
    text_free(&names);
    return open > 0 ? STATUS_CANNOT_RUN : STATUS_OK;
}

void report_note_open_question(Report *report, bool other_asked_for)
{
    Error question;
    if (report_count(report, VERDICT_ERROR) + count_unanswered(report) == 0 &&
        report_require_verdict(report, other_asked_for, &question) != STATUS_OK)
        report_leave_open(report, &question);
}

int report_exit_status(const Report *report, size_t regressions, int otherwise)
{
    if (report_count(report, VERDICT_FAIL) > 0)
        return PBDCHECK_FAILED;
    const bool unanswered = count_unanswered(report) > 0 && report_count(report, VERDICT_ERROR) == 0;
    if (regressions > 0 && (otherwise == PBDCHECK_OK || unanswered))
        return PBDCHECK_FAILED;
    return unanswered && otherwise == PBDCHECK_OK ? PBDCHECK_CANNOT_RUN : otherwise;
}

void report_mark_junit(const Report *report, const char *folder, size_t regressions, const Error *trouble)
{
    if (count_unanswered(report) > 0) // each shows as an error already
        trouble = NULL;
    if ((!trouble && regressions == 0) ||
        report_count(report, VERDICT_FAIL) + report_count(report, VERDICT_ERROR) > 0 || !is_folder(folder))
        return;
    Result whole = {.experiment = "pbdcheck", .check = "run", .backend = "all"};
    if (trouble)
        result_conclude(&whole, VERDICT_ERROR, "%s", trouble->message);
    else
        result_conclude(&whole, VERDICT_FAIL, "worse than the baseline in %zu of its results", regressions);
    Error ignored; // the exit status stands, and already tells of trouble
    Destination *destination;
    if (output_folder_open(&destination, folder, DESTINATION_FOLDER, NULL, &ignored) == STATUS_OK)
        (void)junit_save(report, &whole, folder, &ignored);
    destination_close(destination);
}
