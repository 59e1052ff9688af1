#include "study/unanswered.h"

#include <string.h>

static bool is_of_users_solver(const Result *result, const Backends *backends)
{
    const Solver *other = backends->other;
    return other && other->from_user && strcmp(result->backend, other->name) == 0;
}

// Nobody asked our backends for what they do not have, or a user's solver for a built-in case. A scheme of
// its own was not asked to agree, and the built-in cases of the laws were chosen for our step.
static bool is_plain_skip(const Result *result, const Study *study, const Backends *backends)
{
    if (strcmp(result->outcome, OUTCOME_SAMPLE) == 0)
        return true;
    if (is_of_users_solver(result, backends) && backends->other->claim.own_scheme &&
        (strcmp(result->check, agreement_check.name) == 0 ||
         (study->built_in && (strcmp(result->check, convergence_check.name) != 0 ||
                              strcmp(result->outcome, UNSURE_ORACLE) == 0))))
        return true;
    return result->not_offered && (study->built_in || !is_of_users_solver(result, backends));
}

// A verdict on the search alone does not count for a solver that also offers a model.
static bool is_solver_judged(const Report *report, const Result *skipped, const Backends *backends)
{
    const bool search_counts =
        !is_of_users_solver(skipped, backends) || !solver_can(backends->other, CAN_STEP);
    for (const Result *result = report->results; result < report->results + report->result_count; result++)
        if (result->verdict != VERDICT_SKIP && strcmp(result->backend, skipped->backend) == 0 &&
            (search_counts || strcmp(result->check, neighbors_check.name) != 0))
            return true;
    return false;
}

void mark_unanswered(Report *report, const Study *study, const Backends *backends)
{
    const Experiment *experiment = &study->experiment;
    const Case *setup = &experiment->setup;
    for (Result *result = report->results; result < report->results + report->result_count; result++) {
        result->may_skip = experiment->may_skip;
        if (result->verdict != VERDICT_SKIP || result->may_skip || is_plain_skip(result, study, backends))
            continue;
        // An experiment that lists no checks still asks whether the solver gets it right, and one that gives
        // its solution asks whether the solver converges to that.
        const bool has_solution =
            strcmp(result->check, convergence_check.name) == 0 && setup->model->traits(setup).oracle;
        result->unanswered = experiment->checks || has_solution ||
                             (!study->built_in && !is_solver_judged(report, result, backends));
    }
}
