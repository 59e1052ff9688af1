#include "cli/cli.h"
#include "cli/options/option_table.h"
#include "cli/terminal.h"

#include <getopt.h>
#include <string.h>

// getopt_long names a long option by this plus its place in the table, and a short one by its letter.
enum { FIRST_LONG_KEY = 256 };

static bool lists(const Command *command, const char *name)
{
    return command->options && word_index(name, command->options) >= 0;
}

static bool takes(const Command *command, const Option *option)
{
    return strcmp(option->name, "help") == 0 || lists(command, option->name);
}

static const Option *option_of(int key)
{
    if (key >= FIRST_LONG_KEY)
        return &OPTIONS[key - FIRST_LONG_KEY];
    const Option *option = OPTIONS;
    while (strcmp(option->name, key == 'o' ? "output" : "help") != 0)
        option++;
    return option;
}

void print_command_help(const Command *command)
{
    printf("Usage: pbdcheck %s%s%s [OPTION...]\n%s\n\n", command->name, *command->operands ? " " : "",
           command->operands, command->summary);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        char form[64];
        FORMAT(form, "%s--%s %s", option == option_of('o') ? "-o, " : "", option->name,
               option->value ? option->value : "");
        if (takes(command, option))
            printf("  %-24s %s\n", form, option->meaning);
    }
}

static Status reject_option(const Command *command, int problem, const char *word, Error *error)
{
    if (problem == ':')
        return FAIL(error, STATUS_BAD_INPUT, "%s needs a value", word);
    if (optopt >= FIRST_LONG_KEY)
        return FAIL(error, STATUS_BAD_INPUT, "%.*s takes no value", (int)strcspn(word, "="), word);
    const char *names[MOST_OPTIONS] = {0};
    size_t count = 0;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (takes(command, option))
            names[count++] = option->name;
    char name[96];
    word = optopt ? (char[]){(char)optopt, '\0'} : word + strspn(word, "-");
    FORMAT(name, "%.*s", (int)strcspn(word, "="), word);
    describe_unknown(error, "option", name, names);
    error_prefix(error, "%s", command->name);
    return STATUS_BAD_INPUT;
}

// `given` has the last value of each option so far, "" for a flag, and NULL for one that was not given.
static void note_repeat(const Command *command, const char **given, const Option *option, const char *value)
{
    const char **earlier = &given[option - OPTIONS];
    const bool adds =
        word_index(option->name, (const char *[]){"set", "curves", "panels", "only", "label", NULL}) >= 0 ||
        (command == &verify_command &&
         word_index(option->name, (const char *[]){"backend", "solver", NULL}) >= 0);
    if (*earlier && strcmp(*earlier, value) != 0 && !adds) {
        Error remark;
        error_set(&remark, "warning: --%s %s is not used, since --%s comes again", option->name, *earlier,
                  option->name);
        notice(remark.message);
    }
    *earlier = value;
}

static bool is_given(const char *const *given, const char *name)
{
    for (size_t k = 0; k < OPTION_COUNT; k++)
        if (strcmp(OPTIONS[k].name, name) == 0)
            return given[k] != NULL;
    return false;
}

static void note_unused(const char *const *given)
{
    static const struct {
        const char *option, *other;
        bool with_other; // it is unused with the other, and not without it
    } UNUSED[] = {
        {"timeout", "solver", false},  {"latex", "no-figures", true}, {"width", "no-figures", true},
        {"plots", "no-figures", true}, {"latex", "shard", true},      {"width", "shard", true},
        {"plots", "shard", true},      {"out", "first-catch", true},
    };
    for (size_t k = 0; k < COUNT_OF(UNUSED); k++) {
        if (!is_given(given, UNUSED[k].option) || is_given(given, UNUSED[k].other) != UNUSED[k].with_other)
            continue;
        Error remark;
        error_set(&remark, "warning: --%s is not used %s --%s", UNUSED[k].option,
                  UNUSED[k].with_other ? "with" : "without", UNUSED[k].other);
        notice(remark.message);
    }
}

static Status read_options(const Command *command, int argc, char **argv, Arguments *arguments, Error *error)
{
    const char *given[MOST_OPTIONS] = {0};
    struct option long_options[MOST_OPTIONS] = {0};
    size_t count = 0;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (takes(command, option))
            long_options[count++] =
                (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                FIRST_LONG_KEY + (int)(option - OPTIONS)};
    const char *letters = lists(command, "output") ? ":ho:" : ":h";
    for (int key; (key = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        if (key == '?' || key == ':')
            return reject_option(command, key, argv[optind - 1], error);
        const Option *option = option_of(key);
        if (option->value && !*optarg)
            return FAIL(error, STATUS_BAD_INPUT, "--%s needs %s, not an empty word", option->name,
                        option->value);
        TRY(option->read(option, optarg, (char *)arguments + option->offset, error));
        if (!REREADS_OPTIONS)
            note_repeat(command, given, option, option->value ? optarg : "");
    }
    if (!REREADS_OPTIONS)
        note_unused(given);
    return STATUS_OK;
}

Status arguments_parse(const Command *command, int argc, char **argv, Pool *pool, Arguments *arguments,
                       Error *error)
{
    *arguments = (Arguments){.backends.timeout = 300,
                             .cutoff = (double)NAN,
                             .velocity_tolerance = (double)NAN,
                             .view = {.step = -1, .mark = -1}};
    Repeated *const lists[] = {
        &arguments->assignments, &arguments->backend_names, &arguments->solver_commands, &arguments->curves,
        &arguments->panels,      &arguments->only,          &arguments->labels};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        lists[k]->items = POOL_NEW(pool, const char *, (size_t)argc);
    if (pool->failed)
        return OUT_OF_MEMORY(error);
    TRY(read_options(command, argc, argv, arguments, error));
    arguments->overrides.assignments = arguments->assignments.items;
    arguments->overrides.assignment_count = arguments->assignments.count;
    arguments->operands = (const char *const *)argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    if (!arguments->help && (arguments->operand_count < command->fewest_operands ||
                             arguments->operand_count > command->most_operands))
        return FAIL(error, STATUS_BAD_INPUT, "usage: pbdcheck %s %s", command->name, command->operands);
    return STATUS_OK;
}
