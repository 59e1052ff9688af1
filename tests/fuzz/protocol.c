// What a user's solver prints and writes: its description, its answers and its binary tables.
#include "fuzz.h"

#include "solvers/answer_line.h"
#include "solvers/binary_table.h"
#include "solvers/external_case.h"
#include "solvers/world_obstacles.h"
#include "study/claims/own_experiments.h"

#include <string.h>

static Status require_finite_numbers(void *context, const char *name, const char *text, Error *error)
{
    (void)context, (void)name, (void)error;
    if (strstr(text, " nan") || strstr(text, "-nan") || strstr(text, " inf") || strstr(text, "-inf"))
        broken("a world gives experiments with finite numbers", text);
    return STATUS_OK;
}

static void read_description(Input input)
{
    Solver solver = {0};
    json_t *description;
    Error error;
    const Status status = description_read(input.text, &description, &solver, &error);
    REQUIRE(status == STATUS_OK || (status == STATUS_CANNOT_RUN && *error.message));
    if (status != STATUS_OK)
        return;
    Text unread = {0};
    description_list_unread(description, &solver.claim, &unread);
    text_free(&unread);
    if (solver.claim.own_physics)
        require_ok(own_experiments_list(&solver.claim, require_finite_numbers, NULL, &error), &error);
    world_free_obstacles(&solver.claim.world);
    json_decref(description);
}

// The statuses of all answers, when the output arrives in pieces of this size.
static Text answers_in_pieces(Input input, size_t piece)
{
    Text output = {0}, statuses = {0};
    size_t searched = 0;
    Error error;
    Status status = STATUS_OK;
    for (size_t at = 0; at < input.size && status == STATUS_OK; at += piece) {
        text_append(&output, input.text + at, at + piece < input.size ? piece : input.size - at);
        Answer answer;
        while ((status = answer_take(&output, &searched, &answer, &error)) == STATUS_OK && answer.found) {
            text_printf(&statuses, "%d,", answer.status);
            text_free(&answer.reason);
        }
    }
    text_free(&output);
    return statuses;
}

static void read_answers(Input input)
{
    Text whole = answers_in_pieces(input, input.size), in_pieces = answers_in_pieces(input, 3);
    REQUIRE(strcmp(text_string(&whole), text_string(&in_pieces)) == 0);
    text_free(&whole);
    text_free(&in_pieces);
}

static void read_binary_table(Input input)
{
    static const TableColumn COLUMNS[] = {{"id", true, NULL}, {"x", false, NULL}};
    BinaryTable *table = NULL;
    Error error;
    size_t rows = 0;
    Status status = binary_table_open(INPUT_PATH, COLUMNS, COUNT_OF(COLUMNS), &table, &error);
    for (bool found;
         status == STATUS_OK && (status = binary_table_next(table, &found, &error)) == STATUS_OK && found;) {
        int64_t id;
        REQUIRE(++rows * sizeof(double) < input.size);
        if (binary_table_has(table, 1))
            binary_table_real(table, 1);
        status = binary_table_whole(table, 0, &id, &error);
    }
    REQUIRE(status == STATUS_OK ||
            (status == STATUS_BAD_INPUT && starts_with(error.message, INPUT_PATH ":")));
    binary_table_close(table);
}

void fuzz_protocol(Input input)
{
    read_description(input);
    read_answers(input);
    read_binary_table(input);
}
