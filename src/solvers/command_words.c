#include "solvers/command_words.h"

#include "util/text.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#define BLANKS " \t\n"

// With its colon; 0 if the first word does not end in one.
static size_t name_length(const char *command)
{
    const size_t length = strcspn(command, BLANKS "'\"\\/");
    return length > 0 && command[length - 1] == ':' && strchr(BLANKS, command[length]) ? length : 0;
}

Status command_name(const char *command, SolverName *name, Error *error)
{
    static const char *const TAKEN[] = {"reference", "opencl", "all", NULL};
    const size_t length = name_length(command);
    FORMAT(name->text, "%.*s", length ? (int)length - 1 : INT_MAX, length ? command : "external");
    bool is_plain = length <= sizeof name->text && isalnum((unsigned char)*name->text);
    for (const char *c = name->text; *c; c++)
        is_plain = is_plain && isascii(*c) && (isalnum((unsigned char)*c) || *c == '-' || *c == '_');
    if (!is_plain)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--solver: a name has up to %zu letters, digits, '-' and '_', and starts with neither of "
                    "the last two; '%.*s' is none",
                    sizeof name->text - 1, (int)(length < 80 ? length - 1 : 80), command);
    return word_index(name->text, TAKEN) < 0
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "--solver: the name '%s' is pbdcheck's own", name->text);
}

Status command_split(const char *command, Pool *pool, const char ***words, size_t *count, Error *error)
{
    command += name_length(command);
    const size_t length = strlen(command);
    char *next = POOL_NEW(pool, char, length + 1);
    *words = POOL_NEW(pool, const char *, length / 2 + 2);
    if (!next || !*words)
        return OUT_OF_MEMORY(error);
    *count = 0;
    char quote = '\0';
    bool in_word = false;
    for (const char *c = command; *c; c++) {
        if (!quote && isspace((unsigned char)*c)) {
            next += in_word;
            in_word = false;
            continue;
        }
        if (!in_word)
            (*words)[(*count)++] = next;
        in_word = true;
        if (*c == quote)
            quote = '\0';
        else if (!quote && (*c == '\'' || *c == '"'))
            quote = *c;
        else if (*c == '\\' && c[1] && (!quote || (quote == '"' && strchr("\"\\$`", c[1]))))
            *next++ = *++c;
        else
            *next++ = *c;
    }
    if (quote || *count == 0)
        return FAIL(error, STATUS_BAD_INPUT, "--solver: the command %s",
                    quote ? "has an unclosed quote" : "is empty");
    return STATUS_OK;
}
