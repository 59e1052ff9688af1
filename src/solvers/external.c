#include "solvers/external.h"

#include "solvers/command_words.h"
#include "solvers/external_case.h"
#include "solvers/external_output.h"
#include "solvers/server.h"
#include "solvers/world_obstacles.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_UNSUPPORTED = 77 };

// In bytes. A reason and the ends of both streams fit one message.
enum { REASON_SHOWN = 900, STREAM_SHOWN = 700, STREAM_SHOWN_WITH_REASON = 300 };

// A solver that hangs this often in a row, with no answer between, is not started again.
enum { MOST_TIMEOUTS = 4 };

typedef struct {
    Solver solver;
    SolverName name;
    Pool pool;
    const char **words;
    size_t word_count;
    double timeout;
    json_t *description;
    bool serves, is_binary;
    Server server;
    int timeouts[2]; // of `run` and of `neighbors`
} External;

// One call of the program, with its files.
typedef struct {
    Pool pool;
    const char *verb, *folder, *case_path, *output_path;
    Reply reply;
} Call;

// Appends the end of a text, without the space around it, and from the start of a character.
static void append_end(Text *message, const char *heading, const Text *text, size_t most)
{
    const char *start = text_string(text), *end = start + text->length;
    while (end > start && strchr(" \t\r\n", end[-1]))
        end--;
    if ((size_t)(end - start) > most)
        start = end - most;
    while (start < end && (strchr("\r\n", *start) || (*start & 0xC0) == 0x80))
        start++;
    if (start < end)
        text_printf(message, "%s", heading);
    for (; start < end; start++)
        text_append(message, *start ? start : " ", 1);
}

static Status fail_with(Status status, Text *message, Error *error)
{
    error_set(error, "%s", text_string(message));
    text_free(message);
    return status;
}

static Status decline(const Reply *reply, Error *error)
{
    Text message = {0};
    const Text *reason = reply->reason.length > 0 ? &reply->reason : &reply->outcome.diagnostics;
    append_end(&message, "the solver does not support this case: ", reason, STREAM_SHOWN);
    if (message.length == 0)
        text_printf(&message, "the solver does not support this case (exit status 77)");
    return fail_with(STATUS_NOT_OFFERED, &message, error);
}

static Status judge_reply(const External *external, const Call *call, Error *error)
{
    const ProcessOutcome *outcome = &call->reply.outcome;
    const bool owes_answer = external->serves && !call->reply.answered;
    if (outcome->timed_out)
        return FAIL(error, STATUS_CANNOT_RUN, "it timed out after %g s (--timeout)%s", external->timeout,
                    owes_answer && file_exists(call->output_path)
                        ? ". Its output file is there, so the answer may lack a newline or a flush"
                        : "");
    if (outcome->signal != 0)
        return FAIL(error, STATUS_CANNOT_RUN, "it crashed with signal %d (%s)", outcome->signal,
                    strsignal(outcome->signal));
    if (outcome->exit_status == EXIT_UNSUPPORTED && call->case_path)
        return decline(&call->reply, error);
    if (outcome->exit_status == 0 && !owes_answer)
        return STATUS_OK;
    Text message = {0};
    text_printf(&message, "it %s with status %d%s", call->reply.answered ? "answered" : "exited",
                outcome->exit_status, owes_answer ? ", and gave no answer" : "");
    append_end(&message, ": ", &call->reply.reason, REASON_SHOWN);
    return fail_with(STATUS_CANNOT_RUN, &message, error);
}

static Status make_call(External *external, Call *call, Error *error)
{
    const char **arguments = POOL_NEW(&call->pool, const char *, external->word_count + 4);
    if (!arguments)
        return OUT_OF_MEMORY(error);
    memcpy((void *)arguments, (const void *)external->words, external->word_count * sizeof *arguments);
    const ProcessRequest program = {arguments, NULL, external->timeout};
    if (external->serves) {
        arguments[external->word_count] = "serve";
        const Request request = {call->verb, call->case_path, call->output_path};
        TRY(server_call(&external->server, &program, &request, &call->reply, error));
    } else {
        arguments[external->word_count] = call->verb;
        arguments[external->word_count + 1] = call->case_path;
        arguments[external->word_count + 2] = call->output_path;
        TRY(process_run(&program, &call->reply.outcome, error));
    }
    return judge_reply(external, call, error);
}

// Whatever is wrong with the solver's output is no fault of the user's input.
static Status finish_call(Call *call, Status status, Error *error)
{
    if (status == STATUS_BAD_INPUT || status == STATUS_CANNOT_RUN) {
        const char *cause = error->message;
        if (call->folder && starts_with(cause, call->folder))
            cause += strlen(call->folder) + 1;
        const size_t shown = call->reply.reason.length > 0 ? STREAM_SHOWN_WITH_REASON : STREAM_SHOWN;
        Text message = {0};
        text_printf(&message, "the solver's '%s' failed: %s", call->verb, cause);
        append_end(&message, ". Its stderr ended with:\n", &call->reply.outcome.diagnostics, shown);
        if (call->folder || call->reply.outcome.exit_status != 0) // else it is the description
            append_end(&message, "\nIts stdout ended with:\n", &call->reply.outcome.output, shown);
        status = fail_with(STATUS_CANNOT_RUN, &message, error);
    }
    if (call->folder)
        remove_tree(call->folder);
    reply_free(&call->reply);
    pool_free(&call->pool);
    return status;
}

static bool fits_json(const char *text)
{
    json_t *string = json_string(text);
    const bool fits = string != NULL;
    json_decref(string);
    return fits;
}

// Either `run` or `search` is given.
static Status exchange(External *external, Call *call, const Run *run, const Search *search, Error *error)
{
    int *timeouts = &external->timeouts[run ? 0 : 1];
    if (*timeouts >= MOST_TIMEOUTS)
        return FAIL(error, STATUS_CANNOT_RUN, "it timed out %d times in a row, and was not started again",
                    MOST_TIMEOUTS);
    TRY(make_temporary_folder(&call->pool, &call->folder, error));
    call->case_path = pool_printf(&call->pool, "%s/CASE.json", call->folder);
    call->output_path =
        pool_printf(&call->pool, "%s/OUT.%s", call->folder, external->is_binary ? "bin" : "csv");
    const CaseFiles files = {call->case_path,
                             external->is_binary ? pool_printf(&call->pool, "%s/PARTICLES.bin", call->folder)
                                                 : NULL,
                             &external->solver.claim};
    if (call->pool.failed)
        return OUT_OF_MEMORY(error);
    if ((external->serves || external->is_binary) && !fits_json(call->folder))
        return FAIL(error, STATUS_CANNOT_RUN, "$TMPDIR is not UTF-8, so JSON cannot name a file in it");
    TRY(run ? case_file_write_run(&files, run, error) : case_file_write_search(&files, search, error));
    const Status status = make_call(external, call, error);
    *timeouts = call->reply.outcome.timed_out ? *timeouts + 1 : 0;
    return status;
}

static Status run_case(Solver *self, const Run *run, Error *error)
{
    External *external = (External *)self;
    TRY(description_admits(external->description, &self->claim, &run->setup, &run->setup.box, error));
    Call call = {.verb = "run"};
    Status status = exchange(external, &call, run, NULL, error);
    if (status == STATUS_OK)
        status = output_read_frames(call.output_path, run, error);
    return finish_call(&call, status, error);
}

static Status find_pairs(Solver *self, const Search *search, PairList *pairs, Error *error)
{
    External *external = (External *)self;
    TRY(description_admits(external->description, &self->claim, NULL, search->box, error));
    Call call = {.verb = "neighbors"};
    Status status = exchange(external, &call, NULL, search, error);
    if (status == STATUS_OK)
        status = output_read_pairs(call.output_path, search, pairs, error);
    return finish_call(&call, status, error);
}

static void destroy(Solver *self)
{
    External *external = (External *)self;
    server_stop(&external->server);
    world_free_obstacles(&self->claim.world);
    json_decref(external->description);
    pool_free(&external->pool);
    free(external);
}

static Status ask_description(External *external, Error *error)
{
    Call call = {.verb = "describe"};
    Status status = make_call(external, &call, error);
    if (status == STATUS_OK)
        status = description_read(text_string(&call.reply.outcome.output), &external->description,
                                  &external->solver, error);
    external->serves = json_is_true(json_object_get(external->description, "serve"));
    external->is_binary = json_is_true(json_object_get(external->description, "binary"));
    Text unread = {0};
    description_list_unread(external->description, &external->solver.claim, &unread);
    if (unread.length > 0)
        external->solver.warning =
            pool_printf(&external->pool, "the solver's description has keys that are not read: %.400s",
                        text_string(&unread));
    text_free(&unread);
    return finish_call(&call, status, error);
}

Status external_solver_create(const char *command, double timeout, Solver **solver, Error *error)
{
    External *external = calloc(1, sizeof *external);
    if (!external)
        return OUT_OF_MEMORY(error);
    // One call at a time: the program may keep files of its own, or hold a whole GPU.
    external->solver =
        (Solver){external->name.text, 0, run_case, NULL, find_pairs, .destroy = destroy, .from_user = true};
    external->timeout = timeout;
    Status status = command_name(command, &external->name, error);
    if (status == STATUS_OK)
        status = command_split(command, &external->pool, &external->words, &external->word_count, error);
    if (status == STATUS_OK)
        status = ask_description(external, error);
    if (status == STATUS_OK)
        *solver = &external->solver;
    else
        destroy(&external->solver);
    return status;
}
