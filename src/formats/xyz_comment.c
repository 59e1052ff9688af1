#include "formats/xyz_comment.h"

#include "formats/column_name.h"
#include "formats/words.h"

#include <string.h>
#include <strings.h>

static char **slot_of(XyzComment *comment, const char *key)
{
    const struct {
        const char *key;
        char **slot;
    } slots[] = {{"lattice", &comment->lattice},
                 {"origin", &comment->origin},
                 {"pbc", &comment->pbc},
                 {"properties", &comment->properties},
                 {"dimension", &comment->dimension},
                 {"step", &comment->step},
                 {"timestep", &comment->step},
                 {"time", &comment->time}};
    for (size_t k = 0; k < COUNT_OF(slots); k++)
        if (strcasecmp(key, slots[k].key) == 0)
            return slots[k].slot;
    return NULL;
}

static void note_slip(XyzComment *comment, const char *key)
{
    static const char *const KEYS[] = {"Lattice", "Origin", "Properties"};
    for (size_t k = 0; k < COUNT_OF(KEYS); k++) {
        if (column_name_resembles(column_name(key), column_name(KEYS[k]).text, NULL)) {
            comment->misspelt = key;
            comment->meant = KEYS[k];
        }
    }
}

// The quote or bracket that closes the one at `open`, or NULL.
static char *find_closing(char *open)
{
    const char closing = (char)(*open == '[' ? ']' : *open == '{' ? '}' : *open);
    int depth = 1;
    for (char *c = open + 1; *c; c++) {
        if (*c == '\\' && c[1])
            c++;
        else if (*c == closing && --depth == 0)
            return c;
        else if (*c == *open)
            depth++;
    }
    return NULL;
}

// Ends the value at *cursor and moves past it. NULL if it never closes.
static char *take_value(char **cursor)
{
    char *value = *cursor;
    const bool enclosed = *value && strchr("\"'[{", *value);
    char *end = enclosed ? find_closing(value++) : value + strcspn(value, " \t");
    if (!end)
        return NULL;
    *cursor = end + (*end != '\0');
    *end = '\0';
    return value;
}

XyzComment xyz_comment_parse(char *line)
{
    XyzComment comment = {0};
    while (*(line += strspn(line, " \t,;"))) {
        char *key = line, *closing = *key == '"' ? find_closing(key) : NULL;
        char *key_end = closing ? closing : key + strcspn(key, " \t=");
        key += closing != NULL;
        line = key_end + (closing != NULL);
        line += strspn(line, " \t");
        if (*line != '=')
            continue;
        line += 1 + strspn(line + 1, " \t");
        *key_end = '\0';
        char **slot = slot_of(&comment, key), *value = take_value(&line);
        if (!value) {
            // In free text a stray quote is harmless, unless it hides the box or the columns.
            if (slot || strcasestr(line, "lattice=") || strcasestr(line, "properties="))
                comment.unclosed = key;
            break;
        }
        if (slot)
            *slot = value;
        else
            note_slip(&comment, key);
    }
    if (comment.meant && *slot_of(&comment, comment.meant))
        comment.misspelt = NULL;
    return comment;
}
