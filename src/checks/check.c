#include "checks/check.h"

#include "checks/trial.h"
#include "core/grid/grid_run.h"
#include "models/mac.h"

#include <fnmatch.h>
#include <string.h>

const char *const EXPECTATIONS[] = {"pass", "fail", NULL};

static const struct {
    Ability ability;
    const char *lack;
} LACKS[] = {
    {CAN_STEP, "the solver offers no model of particles"},
    {CAN_SEARCH, "the solver does not offer 'neighbors'"},
    {CAN_SWITCH_PRECISION, "this solver has only one precision"},
    {CAN_RUN_GRID, NO_GRID_SOLVER},
    {CAN_RUN_SCHEMES, "it compares schemes within the reference"},
};

static Status require_abilities(const Solver *solver, unsigned needs, Error *error)
{
    for (size_t k = 0; k < COUNT_OF(LACKS); k++)
        if (!solver_can(solver, needs & LACKS[k].ability))
            return FAIL(error, STATUS_NOT_OFFERED, "%s", LACKS[k].lack);
    return solver_can(solver, needs)
               ? STATUS_OK
               : FAIL(error, STATUS_NOT_OFFERED, "the solver cannot do what this check needs");
}

static Status require_laws(const Laws *laws, unsigned set, Error *error)
{
    for (int law = 0; law < LAW_COUNT; law++) {
        if (!(set >> law & 1) || laws->holds[law])
            continue;
        if (laws->why_not[law])
            return FAIL(error, STATUS_UNSUPPORTED, "%s", laws->why_not[law]);
        return FAIL(error, STATUS_UNSUPPORTED, "the model does not declare the law '%s'", LAW_NAMES[law]);
    }
    return STATUS_OK;
}

// STATUS_UNSUPPORTED if the case lacks something, and STATUS_NOT_OFFERED if a solver does.
static Status require_needs(const Check *check, const Trial *trial, Error *error)
{
    if (check->compares_with_reference && trial->solver->claim.own_scheme)
        return FAIL(error, STATUS_NOT_OFFERED, "the solver has a scheme of its own");
    if (trial->setup->model->on_grid)
        TRY(require_abilities(trial->solver, CAN_RUN_GRID, error));
    else if (trial->setup->particles.count == 0)
        return FAIL(error, STATUS_UNSUPPORTED, "there are no particles");
    const char *why_unsuited = check->why_unsuited ? check->why_unsuited(trial) : NULL;
    if (why_unsuited)
        return FAIL(error, STATUS_UNSUPPORTED, "%s", why_unsuited);
    if (!(check->tries_if_listed && trial->listed))
        TRY(require_laws(&trial->laws, check->laws, error));
    if (!solver_can(trial->reference, check->needs_of_reference))
        return FAIL(error, STATUS_UNSUPPORTED, "it needs the reference, and there is none for this model");
    return require_abilities(trial->solver, check->needs, error);
}

bool check_applies(const Check *check, const Trial *trial)
{
    Error ignored;
    return require_needs(check, trial, &ignored) == STATUS_OK;
}

// A run that blew up is replayed from its last finite state.
static void keep_last_finite_state(const Trial *trial, Result *result)
{
    const Trajectory *run = &trial->recording->trajectory;
    if (trial->recording->status != STATUS_BLEW_UP || run->count == 0)
        return;
    Error ignored; // without the state, the replay is only longer
    trial_keep_counterexample(trial, &run->frames[run->count - 1], 0, &ignored);
    result->failed_step = (long)run->count;
}

// Replaces the result of a check that ended early.
static void conclude_from_status(Status status, const Error *error, Result *result)
{
    const bool unsure = strcmp(result->outcome, UNSURE_ORACLE) == 0;
    result_free(result);
    *result = (Result){.not_offered = status == STATUS_NOT_OFFERED};
    FORMAT(result->outcome, "%s", unsure ? UNSURE_ORACLE : "");
    const bool skipped = status == STATUS_UNSUPPORTED || result->not_offered;
    result_conclude(result, skipped ? VERDICT_SKIP : VERDICT_ERROR, "%s", error->message);
    if (status == STATUS_BLEW_UP) {
        result->verdict = VERDICT_FAIL;
        FORMAT(result->measured, NOT_FINITE);
        FORMAT(result->limit, "finite");
    }
}

static void mark_undeclared(const Trial *trial, Result *result)
{
    const bool held = result->verdict == VERDICT_PASS;
    trial_withhold(trial, result, held ? "not declared, but it held" : "not declared, and it did not hold");
    FORMAT(result->outcome, held ? OUTCOME_HELD : OUTCOME_BROKEN);
    FORMAT(result->measured, "%s", result->outcome);
    FORMAT(result->limit, "not declared");
    result->not_offered = true;
}

void check_judge(const Check *check, const Trial *given, Result *result)
{
    Trial with_clock = *given;
    with_clock.traits.extent = fmax(given->traits.extent, clock_extent(given->setup, given->solver));
    const Trial *trial = &with_clock;
    *result = (Result){.verdict = VERDICT_ERROR};
    Error error;
    Status status = require_needs(check, trial, &error);
    if (status == STATUS_OK)
        status = check->judge(trial, result, &error);
    if (status == STATUS_OK && (result->series.failed || result->error_map.failed))
        status = OUT_OF_MEMORY(&error);
    if (status != STATUS_OK)
        conclude_from_status(status, &error, result);
    if (status == STATUS_BLEW_UP && !check->uses_ladder && !check->focus)
        keep_last_finite_state(trial, result);
    // A blow-up is a fault whatever the solver declares.
    if (check->laws & trial->undeclared && status == STATUS_OK && has_verdict(result))
        mark_undeclared(trial, result);
    FORMAT(result->check, "%s", check->name);
    FORMAT(result->backend, "%s", trial->solver->name);
}

bool check_has_metric(const Check *check, const char *name)
{
    for (const char *const *pattern = check->metrics; pattern && *pattern; pattern++)
        if (fnmatch(*pattern, name, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

Load load_of_run(const Case *setup)
{
    const double overhead = 2; // what a step costs whatever its size, in particles
    const double size =
        (double)(setup->model->on_grid ? mac_grid(setup).count : setup->particles.count) + overhead;
    return (Load){size, size * fmax((double)setup->steps, 1)};
}
