#include "study/claims/own_scheme.h"

#include "models/models.h"
#include "models/own.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

// A metric of a failure that a scheme of its own would not have.
#define OUR_STEP_ONLY "our_step_only"

static void adapt_check(PlannedCheck *planned)
{
    planned->of_our_step = ((const CommonOptions *)planned->options)->expect == EXPECT_FAIL;
    if (planned->check->drop_constants)
        planned->check->drop_constants(planned->options);
}

void own_scheme_adapt(Study *study)
{
    for (size_t k = 0; k < study->member_count; k++)
        own_scheme_adapt(&study->members[k]);
    for (size_t k = 0; k < study->check_count; k++)
        adapt_check(&study->checks[k]);
}

// A review only decides a hint. The search for a ladder on which a scheme converges must not delay the
// verdict, so it gets this many times the seconds that the verdict took, or the fewest.
#define REVIEW_FACTOR 3
#define FEWEST_REVIEW_SECONDS 2

typedef struct {
    SolverWrapper wrapper;
    double deadline;
    bool is_late;
} ReviewedSolver;

static Status run_all_in_time(Solver *self, const Run *runs, size_t count, Error *error)
{
    ReviewedSolver *reviewed = (ReviewedSolver *)self;
    reviewed->is_late = seconds_now() > reviewed->deadline;
    return reviewed->is_late ? FAIL(error, STATUS_CANNOT_RUN, "the review takes too long")
                             : solver_run_all(reviewed->wrapper.inner, runs, count, error);
}

static Status run_in_time(Solver *self, const Run *run, Error *error)
{
    return run_all_in_time(self, run, 1, error);
}

void own_scheme_review(const Case *setup, const PlannedCheck *planned, Solver *solver, Solver *reference,
                       double seconds, Result *result)
{
    const Check *check = planned->check;
    if (result->verdict != VERDICT_FAIL || !solver->from_user || solver->claim.own_scheme ||
        own_claim(setup) || check->compares_with_reference || !(check->needs & CAN_STEP))
        return;
    PlannedCheck other = {check, malloc(check->options_size), .listed = planned->listed};
    if (!other.options)
        return;
    memcpy(other.options, planned->options, check->options_size);
    adapt_check(&other);
    ReviewedSolver reviewed = {solver_wrap(solver),
                               .deadline =
                                   seconds_now() + fmax(FEWEST_REVIEW_SECONDS, REVIEW_FACTOR * seconds)};
    Solver *claimed = &reviewed.wrapper.solver;
    claimed->run = run_in_time;
    claimed->run_together = run_all_in_time;
    claimed->claim.own_scheme = true;
    claimed->claim.order = 1;
    Recording recording = {0};
    Counterexample counterexample = {0};
    Result again;
    judge_check(setup, &other, claimed, reference, &recording, &counterexample, &again);
    if (!reviewed.is_late && (again.verdict == VERDICT_PASS || again.not_offered))
        result_set_metric(result, OUR_STEP_ONLY, 1);
    result_free(&again);
    frame_free(&counterexample.state);
    trajectory_free(&recording.trajectory);
    trajectory_free(&other.memo.answer.trajectory);
    free(other.options);
}

typedef struct {
    size_t agreeing, differing; // verdicts of `agreement`
    size_t kept, broken;        // of the other checks of its steps
    bool has_order;             // `convergence` gave a verdict
} ModelTally;

static const Model *model_of(const Report *report, const Result *result)
{
    const ExperimentRecord *record = report->experiments, *end = record + report->experiment_count;
    while (record < end && strcmp(record->name, result->experiment) != 0)
        record++;
    const char *name = record < end ? json_string_value(json_object_get(record->definition, "model")) : NULL;
    const Model *const *model = MODELS;
    while (*model && !(name && strcmp((*model)->name, name) == 0))
        model++;
    return *model;
}

static ModelTally tally_of(const Report *report, const Model *model)
{
    ModelTally t = {0};
    for (const Result *r = report->results; r < report->results + report->result_count; r++) {
        const bool sums_up_points = result_metric(r, "points") > 0;
        const bool passed = r->verdict == VERDICT_PASS;
        // A right search says nothing of the steps, but no scheme excuses a wrong one.
        if (r->verdict == VERDICT_SKIP || sums_up_points || !is_users_backend(r->backend) ||
            (passed && strcmp(r->check, neighbors_check.name) == 0) || model_of(report, r) != model)
            continue;
        t.has_order |= strcmp(r->check, convergence_check.name) == 0;
        if (strcmp(r->check, agreement_check.name) == 0 && has_verdict(r))
            ++*(passed ? &t.agreeing : &t.differing);
        else if (passed || result_metric(r, OUR_STEP_ONLY) != 1)
            ++*(passed ? &t.kept : &t.broken);
    }
    return t;
}

void own_scheme_suggest(FILE *stream, const Report *report)
{
    if (json_object_get(report->provenance, "solver_2")) // a tally of several says nothing of any
        return;
    for (const Model *const *model = MODELS; *model; model++) {
        const ModelTally t = tally_of(report, *model);
        // Another sweep still agrees wherever a particle has one contact at most.
        if (t.differing > 0 && 2 * t.differing >= t.agreeing && t.kept > 0 && t.broken == 0)
            fprintf(stream,
                    "\nFor %s, agreement fails in %zu of %zu cases while the laws hold, so this looks like "
                    "another scheme.\nIf it is meant to be one, add \"scheme\": \"own\" to the solver's "
                    "description. It is then held to the\nmodel's limit and laws, which also tells it from a "
                    "wrong constant.\n",
                    (*model)->name, t.differing, t.differing + t.agreeing);
    }
}

Status own_scheme_require_convergence(const Report *report, Error *error)
{
    const bool applies = json_is_true(json_object_get(report->provenance, MEASURES_OWN_SCHEME));
    for (const Model *const *model = MODELS; *model && applies; model++) {
        const ModelTally t = tally_of(report, *model);
        if (*model != &own_model && t.kept > 0 && !t.has_order)
            return FAIL(error, STATUS_CANNOT_RUN,
                        "the solver declines every experiment that would show whether it converges to the "
                        "motion of %s. Widen its 'supports', or give an experiment that it takes",
                        (*model)->name);
    }
    return STATUS_OK;
}
