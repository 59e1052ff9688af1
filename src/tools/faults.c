#include "tools/faults.h"

#include "models/models.h"
#include "study/replay/needs.h"
#include "tools/fault_trials.h"

#include <string.h>

// Those of the faults that are tried on the quick suite.
static void list_quick_models(const FaultList *list, const char *models[MAX_FAULT_MODELS + 1])
{
    size_t count = 0;
    for (size_t m = 0; MODEL_NAMES[m]; m++)
        for (size_t k = 0;
             k < list->count && word_index(MODEL_NAMES[m], models) < 0 && count < MAX_FAULT_MODELS; k++)
            if (!list->faults[k].experiment && word_index(MODEL_NAMES[m], list->faults[k].models) >= 0)
                models[count++] = MODEL_NAMES[m];
}

static bool counts_in(const FaultTrial *trial, Score score)
{
    return score == WITH_REFERENCE || trial->options_alone;
}

static Status require_clean_trial(FaultTrials *trials, const FaultTrial *trial, Score score, Error *error)
{
    Result result;
    fault_trials_judge(trials, trial, score, false, &result);
    const Status status =
        result.verdict == VERDICT_FAIL || result.verdict == VERDICT_ERROR
            ? FAIL(error, STATUS_CANNOT_RUN, "with no fault planted, %s does not pass %s%s: %s",
                   trial->study->name, result.check, score == LAWS_ALONE ? " without the reference" : "",
                   result.reason)
            : STATUS_OK;
    result_free(&result);
    return status;
}

static Status require_clean_pass(Suite *suite, TrialChoice wanted, const BackendChoice *choice, Error *error)
{
    FaultTrials trials;
    Status status = fault_trials_open(&trials, suite, wanted, choice, error);
    for (size_t k = 0; k < trials.count; k++)
        for (Score score = 0; score < SCORE_COUNT && status == STATUS_OK; score++)
            if (counts_in(&trials.trials[k], score))
                status = require_clean_trial(&trials, &trials.trials[k], score, error);
    fault_trials_close(&trials);
    return status;
}

// One fault in the kernels.
typedef struct {
    const Fault *fault;
    FaultRow *row;
    FaultOutcome *outcome;
    bool first_catch;
    FaultTrials trials;
    const Fault **cleared; // the last fault whose own experiment the clean kernels have passed
} Planting;

static bool lacks_cause(const Fault *fault, const FaultOutcome *outcome)
{
    return fault->suggests && !outcome->suggested;
}

// A check that has caught the fault has nothing to add, unless the cause is yet to be named.
static Status try_trial(Planting *p, const FaultTrial *trial, Score score, Error *error)
{
    FaultCell *cell = &p->row->cells[score][trial->column];
    const bool seeks_cause = score == WITH_REFERENCE && lacks_cause(p->fault, p->outcome);
    if (!counts_in(trial, score) || (*cell == CELL_CAUGHT && !seeks_cause))
        return STATUS_OK;
    Result result;
    fault_trials_judge(&p->trials, trial, score, seeks_cause, &result);
    if (result.verdict == VERDICT_PASS && *cell == CELL_NOT_APPLIED)
        *cell = CELL_MISSED;
    if (result.verdict == VERDICT_FAIL) {
        *cell = CELL_CAUGHT;
        p->outcome->caught[score] = true;
        const char *hints = hints_in(result.reason);
        p->outcome->suggested |= seeks_cause && hints && strstr(hints, p->fault->suggests);
    }
    const Status status =
        result.verdict == VERDICT_ERROR
            ? FAIL(error, STATUS_CANNOT_RUN, "%s: %s: %s", trial->study->name, result.check, result.reason)
            : STATUS_OK;
    result_free(&result);
    return status;
}

static Status try_all(Planting *p, Error *error)
{
    for (size_t k = 0; k < p->trials.count; k++)
        for (Score score = 0; score < SCORE_COUNT; score++)
            TRY(try_trial(p, &p->trials.trials[k], score, error));
    return STATUS_OK;
}

// Most of a fault's time goes to compiling, above all the kernel for ladders. That runs only in a ladder,
// and once `agreement` has found no wrong step. So ladders come last, and the search starts at an
// experiment in which the fault is known to show.
static Status try_until_caught(Planting *p, Error *error)
{
    const FaultTrial *trials = p->trials.trials;
    const size_t count = p->trials.count;
    size_t start = 0;
    for (size_t k = 0; k < count; k++) {
        const FaultCell *cell = &p->row->cells[LAWS_ALONE][trials[k].column];
        if (*cell == CELL_CAUGHT || word_index(trials[k].planned->check->name, p->fault->breaks) < 0)
            continue;
        TRY(try_trial(p, &trials[k], LAWS_ALONE, error));
        if (*cell == CELL_CAUGHT) {
            TRY(try_trial(p, &trials[k], WITH_REFERENCE, error));
            start = k - (size_t)(trials[k].planned - trials[k].study->checks);
        }
    }
    for (size_t k = 0; count > 0 && k < 2 * count; k++) {
        const FaultTrial *trial = &trials[(start + k) % count];
        if (p->outcome->caught[WITH_REFERENCE] && !lacks_cause(p->fault, p->outcome))
            break;
        if (trial->planned->check->uses_ladder == (k >= count))
            TRY(try_trial(p, trial, WITH_REFERENCE, error));
    }
    return STATUS_OK;
}

static Status plant(Planting *p, Suite *suite, TrialChoice wanted, BackendChoice choice, Error *error)
{
    choice.kernels.edits = p->fault->edits;
    choice.kernels.edit_count = p->fault->edit_count;
    Status status = fault_trials_open(&p->trials, suite, wanted, &choice, error);
    if (status == STATUS_OK)
        status = p->first_catch ? try_until_caught(p, error) : try_all(p, error);
    fault_trials_close(&p->trials);
    const CheckNames checks = check_names(CHECKS);
    p->outcome->unbroken = NULL;
    for (const char *const *law = p->fault->breaks; *law; law++)
        if (p->row->cells[LAWS_ALONE][word_index(*law, checks.names)] != CELL_CAUGHT)
            p->outcome->unbroken = *law;
    return status;
}

static bool has_same_trials(const Fault *fault, const Fault *other)
{
    return other && fault->experiment && strcmp(fault->experiment, other->experiment) == 0 &&
           memcmp(fault->models, other->models, sizeof fault->models) == 0;
}

// In the fault's own experiment, or else in the generated cases.
static Status plant_elsewhere(Planting *p, const BackendChoice *choice, Error *error)
{
    Suite suite;
    const TrialChoice wanted = {p->fault->models, .plain_only = !p->fault->experiment};
    Status status = p->fault->experiment
                        ? suite_load(&suite, &p->fault->experiment, 1, &(Overrides){0}, error)
                        : suite_load_generated_cases(&suite, p->fault->models, error);
    if (status == STATUS_OK && !has_same_trials(p->fault, *p->cleared))
        status = require_clean_pass(&suite, wanted, choice, error);
    if (status == STATUS_OK && p->fault->experiment)
        *p->cleared = p->fault;
    if (status == STATUS_OK)
        status = plant(p, &suite, wanted, *choice, error);
    suite_free(&suite);
    return status;
}

// Each further program would have to be compiled for every fault.
static TrialChoice quick_trials(const char *const *models)
{
    return (TrialChoice){models, .plain_only = true, .upright_only = true};
}

// The generated cases take long, so a fault gets them only if the written ones do not show it.
static void try_fault(Planting *p, Suite *quick, const BackendChoice *choice)
{
    Error error;
    Status status = STATUS_OK;
    if (!p->fault->experiment)
        status = plant(p, quick, quick_trials(p->fault->models), *choice, &error);
    if (status == STATUS_OK && !fault_is_as_described(p->fault, p->outcome))
        status = plant_elsewhere(p, choice, &error);
    if (status == STATUS_OK)
        return;
    *p->outcome = (FaultOutcome){.status = status, .error = error}; // an error is never a catch
    for (Score score = 0; score < SCORE_COUNT; score++)
        memset(p->row->cells[score], 0, MOST_CHECKS * sizeof(FaultCell));
}

static Status start_scores(FaultScores *scores, const FaultList *list, Error *error)
{
    *scores = (FaultScores){.matrix.fault_count = list->count};
    scores->outcomes = POOL_NEW(&scores->pool, FaultOutcome, list->count);
    scores->matrix.rows = POOL_NEW(&scores->pool, FaultRow, list->count);
    scores->matrix.checks = POOL_NEW(&scores->pool, const char *, MOST_CHECKS);
    for (size_t k = 0; k < list->count && !scores->pool.failed; k++) {
        const Fault *fault = &list->faults[k];
        FaultRow *row = &scores->matrix.rows[k];
        row->name = fault->name;
        row->laws = fault->breaks[0] ? LAWS_BROKEN : fault->keeps_laws ? LAWS_KEPT : LAWS_UNSAID;
        for (Score score = 0; score < SCORE_COUNT; score++)
            row->cells[score] = POOL_NEW(&scores->pool, FaultCell, MOST_CHECKS);
    }
    return scores->pool.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

static void keep_used_columns(FaultMatrix *matrix)
{
    const FaultRow *end = matrix->rows + matrix->fault_count;
    for (size_t check = 0; CHECKS[check]; check++) {
        bool used = check < DEFAULT_CHECK_COUNT;
        for (const FaultRow *row = matrix->rows; row < end; row++) {
            for (Score score = 0; score < SCORE_COUNT; score++) {
                used |= row->cells[score][check] != CELL_NOT_APPLIED;
                row->cells[score][matrix->check_count] = row->cells[score][check];
            }
        }
        if (used)
            matrix->checks[matrix->check_count++] = CHECKS[check]->name;
    }
}

Status faults_run(const FaultList *list, const BackendChoice *choice, bool first_catch,
                  const Progress *progress, FaultScores *scores, Error *error)
{
    TRY(start_scores(scores, list, error));
    BackendChoice opencl = *choice;
    opencl.backend = "opencl";
    const char *models[MAX_FAULT_MODELS + 1] = {0};
    list_quick_models(list, models);
    Suite quick;
    Status status = suite_load(&quick, NULL, 0, &(Overrides){0}, error);
    progress_report(progress, "the clean kernels", 0, (double)list->count);
    if (status == STATUS_OK)
        status = require_clean_pass(&quick, quick_trials(models), &opencl, error);
    const Fault *cleared = NULL;
    for (size_t k = 0; k < list->count && status == STATUS_OK; k++) {
        progress_report(progress, list->faults[k].name, (double)k, (double)list->count);
        Planting planting = {&list->faults[k], &scores->matrix.rows[k], &scores->outcomes[k],
                             .first_catch = first_catch, .cleared = &cleared};
        try_fault(&planting, &quick, &opencl);
    }
    keep_used_columns(&scores->matrix);
    suite_free(&quick);
    return status;
}

bool fault_is_as_described(const Fault *fault, const FaultOutcome *outcome)
{
    return outcome->caught[WITH_REFERENCE] && !lacks_cause(fault, outcome) && !outcome->unbroken &&
           !(fault->keeps_laws && outcome->caught[LAWS_ALONE]);
}
