// The outcome of a run as a whole: whether it judged anything, and its exit status.
#pragma once

#include "report/report.h"

// Gives STATUS_CANNOT_RUN if a result is unanswered, or if no check gave a verdict on the solver that was
// asked for. With none asked for, any solver counts. If a user's solver offers a model, a verdict on its
// neighbor search alone is not enough.
Status report_require_verdict(const Report *report, bool other_asked_for, Error *error);

// Records its message in the report, for the page, unless some result tells of the trouble.
void report_note_open_question(Report *report, bool other_asked_for);

// In order of precedence: a failed check, an error, a regression, an unanswered check. `otherwise` is the
// exit status if there are no failures and no regressions.
int report_exit_status(const Report *report, size_t regressions, int otherwise);

// If the run did not pass but no single result shows that, this adds a failing case to junit.xml, so that CI
// does not show green. `trouble` is what kept the run from finishing, or NULL.
void report_mark_junit(const Report *report, const char *folder, size_t regressions, const Error *trouble);
