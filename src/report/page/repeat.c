#include "report/page/repeat.h"

#include "experiment/definition.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"

#include <errno.h>
#include <string.h>

static void append_option(Text *command, const char *name, const char *value)
{
    if (!*value)
        return;
    text_printf(command, " --%s ", name);
    text_append_shell_word(command, value);
}

// The backend of all the results, or "" if they have several.
static const char *only_backend(const json_t *results)
{
    const char *first = string_at(json_array_get(results, 0), "backend");
    for (size_t k = 1; k < json_array_size(results); k++)
        if (strcmp(string_at(json_array_get(results, k), "backend"), first) != 0)
            return "";
    return first;
}

void repeat_append_options(Text *options, const char *folder, const json_t *run, const json_t *results)
{
    // The report keeps these under the options' names.
    static const char *const OPTIONS[] = {"solver", "device", "kernels", "precision"};
    const char *backends = string_at(run, "backends"); // of a run with several solvers
    append_option(options, "backend", *backends ? "" : only_backend(results));
    for (const char *const *name = (const char *[]){"reference", "opencl", "external", NULL}; *name; name++)
        append_option(options, "backend", strstr(backends, *name) ? *name : "");
    for (size_t k = 0; k < COUNT_OF(OPTIONS); k++)
        append_option(options, OPTIONS[k], string_at(run, OPTIONS[k]));
    for (int number = 2; number < MAX_SERIES; number++) {
        char key[16];
        FORMAT(key, "solver_%d", number);
        append_option(options, "solver", string_at(run, key));
    }
    append_option(options, "out", path_in(folder, "repeated", "").text);
}

Path repeat_path(const char *folder, const char *name)
{
    return path_in(path_in(folder, "repeat", "").text, name, ".yaml");
}

Status repeat_write(const char *folder, const char *name, const json_t *record, const char *options,
                    Text *command, Error *error)
{
    const json_t *definition = json_object_get(record, "definition");
    const Path path = repeat_path(folder, name);
    // A family of generated cases that passed is no single experiment, and has no time.
    if (!json_object_get(definition, "time") || require_writable_parent(path.text, error) != STATUS_OK)
        return STATUS_OK;
    TRY(make_parent_folders(path.text, error));
    const Status status = definition_write(definition, path.text, error);
    if (status != STATUS_OK)
        return status == STATUS_BAD_INPUT ? STATUS_OK : status;
    const bool in_program = strcmp(program_invocation_short_name, "pbdcheck") == 0;
    text_append_shell_word(command, in_program ? program_invocation_name : "pbdcheck");
    text_printf(command, " verify %s", *folder == '-' ? "./" : "");
    text_append_shell_word(command, path.text);
    text_printf(command, "%s", options);
    return command->failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}
