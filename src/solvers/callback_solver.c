#include "solvers/callback_solver.h"

#include "models/models.h"
#include "solvers/callback_case.h"
#include "solvers/external_case.h"
#include "solvers/supports.h"
#include "solvers/world_obstacles.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 256 };

static Callback *find_callback(const CallbackSolver *solver, const char *model)
{
    for (size_t k = 0; k < solver->count; k++)
        if (strcmp(solver->callbacks[k].model, model) == 0)
            return &solver->callbacks[k];
    return NULL;
}

// `setup` is NULL for a search.
static Status offer(CallbackSolver *solver, const Case *setup, const Box *box, Callback **callback,
                    Error *error)
{
    const char *model = setup ? setup->model->name : "neighbors";
    *callback = find_callback(solver, model);
    if (!*callback)
        return FAIL(error, STATUS_NOT_OFFERED, "no function is registered for '%s'", model);
    (*callback)->was_offered = true;
    return description_admits(solver->description, &solver->solver.claim, setup, box, error);
}

static Status call(const CallbackSolver *solver, const Callback *callback, PbdcheckCase *c, Error *error)
{
    if (solver->stopped)
        return FAIL(error, STATUS_CANNOT_RUN, STOPPED);
    host_state_lend(solver->host);
    const int returned = callback->function(c, callback->user);
    host_state_reclaim(solver->host);
    if (c->pool.failed)
        return OUT_OF_MEMORY(error);
    if (c->misused)
        return FAIL(error, STATUS_CANNOT_RUN, "in the '%s' function: %s", callback->model, c->misuse.message);
    if (returned == CALLBACK_DECLINED)
        return FAIL(error, STATUS_NOT_OFFERED, "the '%s' function declined the case%s%s", callback->model,
                    *c->reason.message ? ": " : "", c->reason.message);
    if (returned != 0 && *c->reason.message)
        return FAIL(error, STATUS_CANNOT_RUN, "the '%s' function failed: %s", callback->model,
                    c->reason.message);
    if (returned != 0)
        return FAIL(error, STATUS_CANNOT_RUN, "the '%s' function returned %d", callback->model, returned);
    return STATUS_OK;
}

static Status take_steps(const CallbackSolver *solver, const Callback *callback, PbdcheckCase *c,
                         const Run *run, Error *error)
{
    const Case *setup = &run->setup;
    for (long step = 0, due = 0;; step++) {
        callback_case_set_step(c, setup, step);
        for (size_t i = 0; i < c->frame.count; i++)
            if (!callback_case_is_finite(c, i))
                return case_blew_up(setup, step, i, error);
        if (step == due) {
            TRY(run->sink.receive(run->sink.context, callback_case_frame(c, setup), error));
            due = next_frame_step(step, run->every, setup->steps);
        }
        if (step == setup->steps)
            return STATUS_OK;
        TRY(call(solver, callback, c, error));
    }
}

static Status run_case(Solver *self, const Run *run, Error *error)
{
    CallbackSolver *solver = (CallbackSolver *)self;
    Callback *callback;
    TRY(offer(solver, &run->setup, &run->setup.box, &callback, error));
    PbdcheckCase c;
    Status status = callback_case_for_run(&c, run, &self->claim, error);
    if (status == STATUS_OK)
        status = take_steps(solver, callback, &c, run, error);
    callback->has_accepted = callback->has_accepted || status != STATUS_NOT_OFFERED;
    callback_case_free(&c);
    return status;
}

static Status find_pairs(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    CallbackSolver *solver = (CallbackSolver *)self;
    Callback *callback;
    TRY(offer(solver, NULL, search->box, &callback, error));
    PbdcheckCase c;
    Status status = callback_case_for_search(&c, search, &self->claim, error);
    if (status == STATUS_OK)
        status = call(solver, callback, &c, error);
    if (status == STATUS_OK)
        status = callback_case_pairs(&c, pairs, error);
    callback->has_accepted = callback->has_accepted || status != STATUS_NOT_OFFERED;
    callback_case_free(&c);
    return status;
}

Status callback_solver_create(CallbackSolver *solver, Error *error)
{
    *solver = (CallbackSolver){
        .solver = {.name = "external", .run = run_case, .neighbors = find_pairs, .from_user = true},
        .given = json_pack("{s:[i,i], s:s, s:{}}", "dimensions", 2, 3, "precision", "double", "supports")};
    return solver->given ? STATUS_OK : OUT_OF_MEMORY(error);
}

void callback_solver_free(CallbackSolver *solver)
{
    world_free_obstacles(&solver->solver.claim.world);
    json_decref(solver->given);
    json_decref(solver->description);
    free(solver->callbacks);
}

Status callback_solver_add(CallbackSolver *solver, const char *model, PbdcheckFunction function, void *user,
                           Error *error)
{
    const char *names[MOST_NAMES + 1] = {"neighbors"};
    for (size_t k = 0; MODELS[k] && k + 1 < MOST_NAMES; k++)
        names[k + 1] = MODELS[k]->name;
    const int index = word_index(model, names);
    if (index < 0) {
        describe_unknown(error, "model", model, names);
        return STATUS_BAD_INPUT;
    }
    if (index > 0 && MODELS[index - 1]->on_grid)
        return FAIL(error, STATUS_BAD_INPUT, "'%s' has no particles, and only the reference solves it",
                    model);
    if (find_callback(solver, model))
        return FAIL(error, STATUS_BAD_INPUT, "'%s' has a function already", model);
    if (!array_reserve(&solver->callbacks, &solver->capacity, solver->count + 1, sizeof(Callback)))
        return OUT_OF_MEMORY(error);
    solver->callbacks[solver->count++] =
        (Callback){.model = names[index], .function = function, .user = user};
    return STATUS_OK;
}

Status callback_solver_support(CallbackSolver *solver, const char *parameter, Error *error)
{
    const SupportsKeys known = supports_keys();
    if (word_index(parameter, known.names) < 0) {
        describe_unknown(error, "parameter", parameter, known.names);
        return STATUS_BAD_INPUT;
    }
    json_t *supports = json_object_get(solver->given, "supports");
    return json_object_set_new(supports, parameter, json_true()) == 0 ? STATUS_OK : OUT_OF_MEMORY(error);
}

Status callback_solver_describe(CallbackSolver *solver, const char *text, Error *error)
{
    json_error_t problem;
    json_t *keys = json_loads(text, JSON_DECODE_ANY, &problem);
    if (!keys)
        return FAIL(error, STATUS_BAD_INPUT, "the description is not JSON: %s, on line %d", problem.text,
                    problem.line);
    json_t *supports = json_object_get(keys, "supports");
    Status status = STATUS_OK;
    if (!json_is_object(keys) || (supports && !json_is_object(supports)))
        status = FAIL(error, STATUS_BAD_INPUT, "the description, and its 'supports', must be JSON objects");
    else if ((supports && (json_object_update(json_object_get(solver->given, "supports"), supports) != 0 ||
                           json_object_del(keys, "supports") != 0)) ||
             json_object_update(solver->given, keys) != 0)
        status = OUT_OF_MEMORY(error);
    json_decref(keys);
    return status;
}

// A model that is listed and never run would pass unnoticed.
static Status require_listed_models(const CallbackSolver *solver, Error *error)
{
    const json_t *models = json_object_get(solver->description, "models"), *model;
    size_t k;
    json_array_foreach (models, k, model)
        if (!find_callback(solver, json_string_value(model)))
            return FAIL(error, STATUS_BAD_INPUT, "the description lists '%s', which has no function",
                        json_string_value(model));
    for (const Callback *callback = solver->callbacks; callback < solver->callbacks + solver->count;
         callback++) {
        bool is_listed = false;
        json_array_foreach (models, k, model)
            is_listed |= strcmp(json_string_value(model), callback->model) == 0;
        if (!is_listed)
            return FAIL(error, STATUS_BAD_INPUT,
                        "'%s' has a function, and is not among the description's models", callback->model);
    }
    return STATUS_OK;
}

static Status read_description(CallbackSolver *solver, Error *error)
{
    json_t *models = json_array();
    int failed = 0;
    for (size_t k = 0; k < solver->count; k++)
        failed |= json_array_append_new(models, json_string(solver->callbacks[k].model));
    json_t *whole = json_pack("{s:o}", "models", models);
    char *text = failed || json_object_update(whole, solver->given) != 0 ? NULL : json_dumps(whole, 0);
    json_decref(whole);
    if (!text)
        return OUT_OF_MEMORY(error);
    json_decref(solver->description);
    solver->description = NULL;
    const Status status = description_read(text, &solver->description, &solver->solver, error);
    free(text);
    if (status == STATUS_OK)
        return require_listed_models(solver, error);
    error_prefix(error, "the solver");
    return STATUS_BAD_INPUT;
}

Status callback_solver_begin(CallbackSolver *solver, HostState *host, Error *error)
{
    TRY(read_description(solver, error));
    Text unread = {0};
    description_list_unread(solver->description, &solver->solver.claim, &unread);
    FORMAT(solver->warning, "the solver's description has keys that are not read: %.400s",
           text_string(&unread));
    solver->solver.warning = unread.length > 0 ? solver->warning : NULL;
    text_free(&unread);
    solver->host = host;
    for (size_t k = 0; k < solver->count; k++)
        solver->callbacks[k].was_offered = solver->callbacks[k].has_accepted = false;
    return STATUS_OK;
}

Status callback_solver_require_all_checked(const CallbackSolver *solver, Error *error)
{
    for (size_t k = 0; k < solver->count; k++)
        if (solver->callbacks[k].was_offered && !solver->callbacks[k].has_accepted)
            return FAIL(error, STATUS_CANNOT_RUN,
                        "nothing was checked of the '%s' function: each of its cases was skipped",
                        solver->callbacks[k].model);
    return STATUS_OK;
}
