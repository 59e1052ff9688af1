#include "study/lineup.h"

#include "report/layout.h"
#include "solvers/command_words.h"
#include "study/conclusion.h"

#include <string.h>

_Static_assert(MOST_SOLVERS + 1 <= (int)MAX_SERIES, "all must fit on one figure with the reference");

static Status add_choice(Lineup *lineup, const BackendChoice *choice, Error *error)
{
    if (lineup->count == MOST_SOLVERS)
        return FAIL(error, STATUS_BAD_INPUT,
                    "a run takes at most %d solvers beside the reference; `pbdcheck overlay` draws more",
                    MOST_SOLVERS);
    lineup->choices[lineup->count] = *choice;
    lineup->choices[lineup->count].program = &lineup->programs[lineup->count];
    lineup->count++;
    return STATUS_OK;
}

// `names` has those of the built-in backends, then of the earlier solvers.
static Status add_command(Lineup *lineup, const BackendChoice *given, const char *command, const char **names,
                          SolverName *name, Error *error)
{
    TRY(command_name(command, name, error));
    size_t count = 0;
    for (; names[count]; count++)
        if (strcmp(names[count], name->text) == 0)
            return FAIL(error, STATUS_BAD_INPUT,
                        "two solvers are called '%s'; name each, as in --solver 'mine: python3 solver.py'",
                        name->text);
    TRY(add_choice(lineup, &(BackendChoice){"external", .solver_command = command, .timeout = given->timeout},
                   error));
    names[count] = name->text;
    return STATUS_OK;
}

static bool lists(const char *const *words, size_t count, const char *word)
{
    for (size_t k = 0; k < count; k++)
        if (strcmp(words[k], word) == 0)
            return true;
    return false;
}

Status lineup_open(Lineup *lineup, const BackendChoice *given, const char *const *backends,
                   size_t backend_count, const char *const *commands, size_t command_count, Error *error)
{
    *lineup = (Lineup){{*given}, .count = 1};
    const bool has_reference = lists(backends, backend_count, "reference"),
               has_opencl = lists(backends, backend_count, "opencl");
    if (backend_count <= 1 && command_count + (has_reference || has_opencl) <= 1)
        return STATUS_OK;
    lineup->count = 0;
    if (!has_opencl && choice_implies_opencl(given))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--device, --kernels and --precision do not go with these solvers; add --backend opencl");
    BackendChoice device = *given;
    device.backend = "opencl";
    device.solver_command = NULL;
    if (has_opencl)
        TRY(add_choice(lineup, &device, error));
    const char *names[MOST_SOLVERS + 4] = {"reference", "opencl"};
    SolverName own[MOST_SOLVERS + 1];
    for (size_t k = 0; k < command_count; k++)
        TRY(add_command(lineup, given, commands[k], names, &own[k], error));
    for (size_t k = 0; k < backend_count; k++) {
        if (word_index(backends[k], names) >= 0 ||
            (command_count > 0 && strcmp(backends[k], "external") == 0))
            continue;
        describe_unknown(error, "backend", backends[k], names);
        return STATUS_BAD_INPUT;
    }
    if (lineup->count == 0)
        *lineup = (Lineup){{*given}, .count = 1};
    lineup->choices[0].with_reference = has_reference || backend_count == 0;
    lineup->choices[0].names_reference = has_reference;
    return STATUS_OK;
}

void lineup_close(Lineup *lineup)
{
    for (size_t k = 0; k < lineup->count; k++)
        if (lineup->programs[k])
            lineup->programs[k]->destroy(lineup->programs[k]);
    lineup->count = 0;
}

static SolverName name_of(const BackendChoice *choice)
{
    SolverName name = {"opencl"};
    Error ignored; // the lineup has read it before
    if (choice->solver_command)
        (void)command_name(choice->solver_command, &name, &ignored);
    return name;
}

static Status note_unanswered(const BackendChoice *choice, Report *part, Error *error)
{
    bool is_shown = report_count(part, VERDICT_ERROR) > 0;
    for (size_t k = 0; k < part->result_count; k++)
        is_shown = is_shown || part->results[k].unanswered;
    Error why;
    if (is_shown || report_require_verdict(part, true, &why) == STATUS_OK)
        return STATUS_OK;
    Result whole = {.experiment = "pbdcheck", .check = "run", .unanswered = true};
    FORMAT(whole.backend, "%s", name_of(choice).text);
    result_conclude(&whole, VERDICT_SKIP, "%s", why.message);
    return report_add_result(part, &whole, error);
}

// A solver's claims are left out, since they would be read as those of all.
static void join_provenance(const Lineup *lineup, size_t index, const json_t *part, json_t *whole)
{
    static const char *const SHARED[] = {"seeds", "full_names", NULL};
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)part, key, value) {
        json_t *earlier = json_object_get(whole, key);
        const bool is_list = strcmp(key, "seed_results") == 0;
        char numbered[32];
        FORMAT(numbered, "solver_%zu", index + 1 - !lineup->choices[0].solver_command);
        if (is_list && earlier)
            json_array_extend(earlier, value);
        else if (strcmp(key, "solver") == 0 && earlier)
            json_object_set(whole, numbered, value);
        else if (!earlier && (is_list || json_is_string(value) || word_index(key, SHARED) >= 0))
            json_object_set(whole, key, value);
    }
    const bool has_opencl = !lineup->choices[0].solver_command;
    json_object_set_new(whole, "backends",
                        json_sprintf("%s%s", lineup->choices[0].with_reference ? "reference " : "",
                                     has_opencl ? "opencl" : "external"));
}

static Status join_records(Report *part, Report *whole, Error *error)
{
    json_t *known = json_object();
    for (size_t k = 0; k < whole->experiment_count; k++)
        json_object_set_new(known, saved_name(whole->experiments[k].name).text, json_null());
    Status status = STATUS_OK;
    for (size_t k = 0; k < part->experiment_count && status == STATUS_OK; k++)
        if (!json_object_get(known, saved_name(part->experiments[k].name).text))
            status = report_add_experiment(whole, &part->experiments[k], error);
    json_decref(known);
    return status;
}

static json_t *member(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

// Brings together the results of each experiment and check. One about all solvers stands once.
static Status regroup(Report *mixed, Report *sorted, Error *error)
{
    json_t *experiments = json_object(), *checks, *backends, *index;
    int failed = 0;
    for (size_t k = 0; k < mixed->result_count; k++) {
        const Result *result = &mixed->results[k];
        failed |= json_object_set_new(
            member(member(experiments, saved_name(result->experiment).text), result->check), result->backend,
            json_integer((json_int_t)k));
    }
    const char *experiment, *check, *backend;
    Status status = failed ? (Status)OUT_OF_MEMORY(error) : STATUS_OK;
    json_object_foreach (experiments, experiment, checks)
        json_object_foreach (checks, check, backends)
            json_object_foreach (backends, backend, index)
                if (status == STATUS_OK)
                    status = report_add_result(sorted, &mixed->results[json_integer_value(index)], error);
    json_decref(experiments);
    return status;
}

Status lineup_join(const Lineup *lineup, size_t index, Report *part, Report *whole, Error *error)
{
    if (lineup->count == 1) {
        *whole = *part;
        *part = (Report){0};
        return STATUS_OK;
    }
    TRY(note_unanswered(&lineup->choices[index], part, error));
    TRY(join_records(part, whole, error));
    if (!whole->provenance)
        whole->provenance = json_object();
    join_provenance(lineup, index, part->provenance, whole->provenance);
    Report mixed = {.results = whole->results,
                    .result_count = whole->result_count,
                    .result_capacity = whole->result_capacity};
    whole->results = NULL;
    whole->result_count = whole->result_capacity = 0;
    Status status = STATUS_OK;
    for (size_t k = 0; k < part->result_count && status == STATUS_OK; k++)
        status = report_add_result(&mixed, &part->results[k], error);
    if (status == STATUS_OK)
        status = regroup(&mixed, whole, error);
    report_free(&mixed);
    return status;
}
