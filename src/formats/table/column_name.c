#include "formats/table/column_name.h"

#include "util/text.h"

#include <string.h>

ColumnName column_name(const char *cell)
{
    ColumnName name = {{0}};
    size_t length = 0;
    // R turns the " (" before a unit into "..".
    for (; *cell && !strchr("([", *cell) && !starts_with(cell, "..") && length + 1 < sizeof name.text; cell++)
        if (!strchr(" \t_'.:", *cell))
            name.text[length++] = (char)(*cell >= 'A' && *cell <= 'Z' ? *cell - 'A' + 'a' : *cell);
    return name;
}

// True if one letter added, dropped or changed, or two swapped, turns a into b.
static bool one_typo_apart(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= 1;
    const bool swapped = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return swapped || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 || strcmp(a + 1, b + 1) == 0;
}

// This is only for suggestions, since it can change the meaning: "z/m" is z, but "error/h" is not the error,
// nor "-z" z.
static ColumnName without_hyphens_or_divisor(ColumnName name)
{
    ColumnName stem = {{0}};
    size_t length = 0;
    for (const char *c = name.text; *c && *c != '/'; c++)
        if (*c != '-')
            stem.text[length++] = *c;
    return stem;
}

static bool is_listed(const char *prefix, ColumnName given, const char *names)
{
    const size_t skip = strlen(prefix);
    for (const char *word = names; word && *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        if (length == skip + strlen(given.text) && starts_with(word, prefix) &&
            starts_with(word + skip, given.text))
            return true;
        word += length;
    }
    return false;
}

bool column_name_is_alias(ColumnName given, const char *other_names)
{
    return is_listed("=", given, other_names);
}

bool column_name_resembles(ColumnName given, const char *wanted, const char *other_names)
{
    if (other_names && !*other_names)
        return false;
    given = without_hyphens_or_divisor(given);
    if (strcmp(given.text, wanted) == 0 || is_listed("", given, other_names) ||
        is_listed("=", given, other_names))
        return true;
    // Short names all differ by one letter (ix, vx, fx), and a new first letter makes another word (mass,
    // pass).
    return strlen(wanted) >= 4 && given.text[0] == wanted[0] && one_typo_apart(given.text, wanted);
}

bool column_name_is_of_error(ColumnName given)
{
    static const char *const OTHERWISE[] = {"stderr", "standarderr", "errorbar", "errbar",
                                            "/",      "ratio",       "order",    "rate"};
    const char *name = given.text;
    for (size_t k = 0; k < COUNT_OF(OTHERWISE); k++)
        if (strstr(name, OTHERWISE[k]))
            return false;
    return !starts_with(name, "other") &&
           (strstr(name, "error") || starts_with(name, "err") || ends_with(name, "err"));
}
