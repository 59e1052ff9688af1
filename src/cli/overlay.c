#include "tools/overlay.h"

#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "report/result_json.h"

#include <string.h>

// Appends the text after the separator to a list under the text before it, or with `!in_list` sets it there.
static Status add_pair(json_t *object, const char *text, const char *separator, bool in_list,
                       const char *usage, Error *error)
{
    const char *middle = strstr(text, separator);
    if (!middle || middle == text)
        return FAIL(error, STATUS_BAD_INPUT, "%s, not '%.80s'", usage, text);
    char key[256];
    FORMAT(key, "%.*s", (int)(middle - text), text);
    utf8_repair(key);
    json_t *value = json_text(middle + strlen(separator));
    if (in_list && !json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    const int failed = in_list ? json_array_append_new(json_object_get(object, key), value)
                               : json_object_set_new(object, key, value);
    return failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

static void add_keys(json_t *choice, const char *role, const Repeated *keys)
{
    json_t *list = keys->count > 0 ? json_array() : NULL;
    for (size_t k = 0; k < keys->count; k++)
        json_array_append_new(list, json_text(keys->items[k]));
    json_object_set_new(choice, role, list);
}

static Status read_choice(const Arguments *arguments, json_t *choice, Error *error)
{
    add_keys(choice, "curves", &arguments->curves);
    add_keys(choice, "panels", &arguments->panels);
    if (arguments->title)
        json_object_set_new(choice, "title",
                            json_text(strcmp(arguments->title, "none") == 0 ? "" : arguments->title));
    for (size_t k = 0; k < arguments->only.count; k++)
        TRY(add_pair(json_object_get(choice, "only"), arguments->only.items[k], "=", true,
                     "--only takes KEY=VALUE", error));
    for (size_t k = 0; k < arguments->labels.count; k++)
        TRY(add_pair(json_object_get(choice, "labels"), arguments->labels.items[k], ": ", false,
                     "--label takes 'NAME: TEXT'", error));
    return STATUS_OK;
}

Status draw_ladders(const Arguments *arguments, const json_t *ladders, FILE *news, Error *error)
{
    json_t *choice = json_pack("{s:{}, s:{}}", "only", "labels"), *stems = json_object();
    const OverlayRequest request = {arguments->out ? arguments->out : "overlay",
                                    arguments->operands,
                                    arguments->operand_count,
                                    choice,
                                    arguments->check,
                                    arguments->no_figures ? NULL : &arguments->style,
                                    notice};
    Status status = read_choice(arguments, choice, error);
    if (status == STATUS_OK)
        status = overlay_draw(ladders, &request, stems, error);
    for (void *stem = json_object_iter(stems); stem && status == STATUS_OK;
         stem = json_object_iter_next(stems, stem)) {
        fputs("Wrote ", news);
        write_terminal_text(news, request.folder, " ");
        fprintf(news, "/%s%s\n", json_object_iter_key(stem), request.style ? ".pdf" : ".csv");
    }
    json_decref(choice);
    json_decref(stems);
    return status;
}

static int overlay(const Arguments *arguments)
{
    json_t *ladders = json_array();
    Error error;
    Status status = STATUS_OK;
    for (size_t k = 0; k < arguments->operand_count && status == STATUS_OK; k++) {
        Warnings warnings = {0};
        status = overlay_add(ladders, arguments->operands[k], &warnings, &error);
        write_warnings(stderr, &warnings);
    }
    if (status == STATUS_OK)
        status = draw_ladders(arguments, ladders, stdout, &error);
    json_decref(ladders);
    return conclude(status, &error);
}

const Command overlay_command = {
    .name = "overlay",
    .operands = "PATH...",
    .summary = "Draws the ladders of saved output folders, and tables of errors, on one figure.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options =
        TAKES("out", "check", "curves", "panels", "only", "label", "title", "no-figures", FIGURE_OPTIONS),
    .run = overlay,
};
