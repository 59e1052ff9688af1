#include "study/study.h"

#include "checks/grid/grid_checks.h"
#include "experiment/columns.h"
#include "experiment/definition.h"
#include "experiment/settings.h"
#include "models/own.h"
#include "util/assets.h"
#include "util/files.h"
#include "util/text.h"

#include <string.h>

static Status plan_check(Study *study, const Check *check, const Node *options, bool listed, Error *error)
{
    Experiment *experiment = &study->experiment;
    for (size_t k = 0; k < study->check_count; k++)
        if (study->checks[k].check == check)
            return FAIL_NODE(error, options, "the check '%s' is listed twice", check->name);
    PlannedCheck *planned = &study->checks[study->check_count++];
    *planned = (PlannedCheck){check,
                              pool_alloc(&experiment->pool, 1, check->options_size),
                              .listed = listed,
                              .asked = study->experiment.checks && !study->built_in,
                              .file = options->file,
                              .line = options->line,
                              .largeness = study->largeness};
    if (!planned->options)
        return OUT_OF_MEMORY(error);
    const SettingsForm form = {check->options, experiment->setup.box.dimension, "option", NULL};
    return settings_read_for(&experiment->setup, &form, options, planned->options, error);
}

// An item is a check's name, or a map from the name to its options.
static Status plan_listed_check(Study *study, const Node *item, Error *error)
{
    const bool has_options = item->kind == NODE_MAP && item->count == 1;
    if (!has_options && item->kind != NODE_TEXT)
        return FAIL_NODE(error, item,
                         "a check is a name, or 'name: {options}'; are its options indented under it?");
    const Node name = {NODE_TEXT, item->file, item->line,
                       .text = has_options ? item->first->key : item->text};
    const Node none = {NODE_NULL, item->file, .line = item->line};
    const Check *const *checks = checks_of(study->experiment.setup.model);
    const CheckNames known = check_names(checks);
    int index;
    TRY(node_read_choice(&name, "check", known.names, &index, error));
    return plan_check(study, checks[index], has_options ? item->first : &none,
                      !study->experiment.skip_unsuited, error);
}

static bool is_large(Largeness largeness, const Case *setup)
{
    return largeness == LARGE_BY_COUNT ? case_is_large(setup) : largeness == LARGE_ALWAYS;
}

bool study_is_large(const Study *study)
{
    return !study->experiment.setup.model->on_grid && is_large(study->largeness, &study->experiment.setup);
}

static Status read_largeness(Study *study, Error *error)
{
    const Node *node = study->experiment.root ? node_get(study->experiment.root, "large") : NULL;
    bool large;
    if (!node || node->kind == NODE_NULL)
        return STATUS_OK;
    TRY(node_read_flag(node, &large, error));
    study->largeness = large ? LARGE_ALWAYS : LARGE_NEVER;
    return STATUS_OK;
}

static Status read_checks(Study *study, Error *error)
{
    Experiment *experiment = &study->experiment;
    TRY(read_largeness(study, error));
    const Check *const *checks = checks_of(experiment->setup.model);
    const size_t known = check_names(checks).count;
    study->checks = POOL_NEW(&experiment->pool, PlannedCheck, known);
    if (!study->checks)
        return OUT_OF_MEMORY(error);
    if (!experiment->checks) {
        const Node none = {NODE_NULL, .file = experiment->path};
        for (size_t k = 0; k < (checks == CHECKS ? DEFAULT_CHECK_COUNT : known); k++)
            if (!checks[k]->runs_by_default || checks[k]->runs_by_default(&experiment->setup))
                TRY(plan_check(study, checks[k], &none, false, error));
        return STATUS_OK;
    }
    if (experiment->checks->kind != NODE_LIST)
        return FAIL_NODE(error, experiment->checks, "checks must be a list, with a '- ' before each");
    FOR_EACH_CHILD (item, experiment->checks)
        TRY(plan_listed_check(study, item, error));
    return STATUS_OK;
}

static Status complete_checks(Study *study, Error *error)
{
    for (const PlannedCheck *planned = study->checks; planned < study->checks + study->check_count; planned++)
        if (planned->check->complete)
            TRY(node_locate(&(Node){.file = planned->file, .line = planned->line},
                            planned->check->complete(&study->experiment.setup, planned->options, error),
                            error));
    return STATUS_OK;
}

Status study_plan_checks(Study *study, Error *error)
{
    TRY(read_checks(study, error));
    return complete_checks(study, error);
}

// `verify experiments` in the source tree reads the built-in experiments from their files.
static bool is_built_in(const char *path, const char *text)
{
    const Asset *asset = ASSETS;
    while (asset->path && !ends_with(path, asset->path))
        asset++;
    if (!asset->path || text)
        return text && text == asset->text;
    Text content = {0};
    Error ignored; // a longer file is another one
    const bool same = file_read(path, strlen(asset->text) + 1, &content, &ignored) == STATUS_OK &&
                      strcmp(text_string(&content), asset->text) == 0;
    text_free(&content);
    return same;
}

Status study_load(Study *study, const char *path, const char *text, const Overrides *overrides, Error *error)
{
    *study = (Study){0};
    TRY(experiment_open(&study->experiment, path, text, overrides, error));
    FORMAT(study->name, "%.100s", study->experiment.name);
    study->built_in = is_built_in(path, text);
    TRY(read_checks(study, error));
    TRY(experiment_complete(&study->experiment, overrides, error));
    return complete_checks(study, error);
}

void study_mark_built_in(Study *study)
{
    study->built_in = true;
    for (size_t k = 0; k < study->check_count; k++) {
        study->checks[k].asked = false;
        study->checks[k].largeness = LARGE_NEVER; // its size was chosen to suit the checks
    }
}

void study_forget(Study *study)
{
    for (size_t k = 0; k < study->check_count; k++) {
        trajectory_free(&study->checks[k].memo.answer.trajectory);
        study->checks[k].memo = (Memo){0};
    }
}

void study_free(Study *study)
{
    for (size_t k = 0; k < study->member_count; k++)
        study_free(&study->members[k]);
    study_forget(study);
    experiment_free(&study->experiment);
    *study = (Study){0};
}

json_t *check_to_json(const Check *check, const void *options, int dimension)
{
    return json_pack("{s:o}", check->name, settings_to_json(check->options, options, dimension));
}

json_t *study_definition(const Study *study)
{
    const Case *setup = &study->experiment.setup;
    json_t *checks = json_array();
    for (size_t k = 0; k < study->check_count; k++)
        json_array_append_new(
            checks, check_to_json(study->checks[k].check, study->checks[k].options, setup->box.dimension));
    Case written = *setup; // `particles` stands for the body's constraints
    if (setup->mesh_constraints > 0) {
        written.constraints.items += setup->mesh_constraints;
        written.constraints.count -= setup->mesh_constraints;
    }
    json_t *definition = definition_of(&written, json_incref(study->experiment.particles), checks);
    json_t *columns = columns_as_written(&study->experiment);
    if (columns)
        json_object_set_new(definition, "columns", columns);
    if (study->experiment.nudge)
        json_object_set(definition, "nudge", study->experiment.nudge);
    if (study->experiment.relax)
        json_object_set(definition, "relax", study->experiment.relax);
    if (study->largeness != LARGE_BY_COUNT)
        json_object_set_new(definition, "large", json_boolean(study->largeness == LARGE_ALWAYS));
    // Written out, the default checks would count as asked for, and fail where they were skipped.
    if (study->experiment.skip_unsuited)
        json_object_set_new(definition, "skip_unsuited", json_true());
    return definition;
}

// Sums in a random order take the manual's step too. An own scheme may also follow the ids, and keep a state,
// but it cannot solve our system without converging.
unsigned undeclared_laws(const Case *setup, const Solver *solver)
{
    const Claim *claim = &solver->claim;
    if (own_claim(setup))
        return ALL_LAWS & ~claim->laws;
    if (!claim->own_scheme)
        return solver_can(solver, CAN_REPEAT_BITWISE) ? 0 : LAW(REPEAT);
    const unsigned of_system = ALL_LAWS & ~(LAW(RELABELING) | LAW(TILING) | LAW(RESTART) | LAW(REPEAT));
    const unsigned declared = claim->lists_laws ? claim->laws : of_system;
    return ALL_LAWS & ~LAW(CONVERGENCE) & ~(declared & (claim->stochastic ? STOCHASTIC_LAWS : ALL_LAWS));
}

static Trial trial_of(const Case *setup, PlannedCheck *planned, Solver *solver, Solver *reference)
{
    const Check *check = planned->check;
    Trial trial = {.setup = setup,
                   .laws = setup->model->laws(setup),
                   .traits = setup->model->traits(setup),
                   .solver = solver,
                   .reference = own_claim(setup) ? NULL : reference,
                   .undeclared = undeclared_laws(setup, solver) & ~(planned->asked ? check->laws : 0),
                   .options = planned->options,
                   .listed = planned->listed,
                   .memo = &planned->memo,
                   .is_rerun = planned->is_rerun,
                   .in_ensemble = planned->in_ensemble,
                   .is_large = is_large(planned->largeness, setup),
                   .witness = planned->witness};
    if (solver->claim.own_scheme && trial.reference && check->needs & CAN_STEP &&
        !check->needs_of_reference) {
        trial.reference_of_limit = trial.reference;
        trial.reference = NULL;
        trial.traits.velocity_from_positions = true;
    }
    return trial;
}

bool check_will_run(const Case *setup, PlannedCheck *planned, Solver *solver, Solver *reference)
{
    const Trial trial = trial_of(setup, planned, solver, reference);
    return !planned->of_our_step && check_applies(planned->check, &trial);
}

void judge_check(const Case *setup, PlannedCheck *planned, Solver *solver, Solver *reference,
                 Recording *recording, Counterexample *counterexample, Result *result)
{
    const Check *check = planned->check;
    Trial trial = trial_of(setup, planned, solver, reference);
    trial.recording = recording;
    trial.counterexample = counterexample;
    if (!planned->of_our_step) {
        check_judge(check, &trial, result);
        return;
    }
    *result = (Result){.not_offered = true};
    FORMAT(result->check, "%s", check->name);
    FORMAT(result->backend, "%s", solver->name);
    result_conclude(result, VERDICT_SKIP,
                    "it expects a fault of the manual's step, and the solver has its own");
}
