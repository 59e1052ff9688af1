#include "formats/input/xyz_comment.h"

#include "formats/table/column_name.h"
#include "formats/table/words.h"

#include <string.h>
#include <strings.h>

enum { LATTICE, ORIGIN, PROPERTIES, PBC, OPEN, SHEAR, DIMENSION, STEP, TIME, SPACING, KEY_COUNT };

static const char *const KEYS[] = {"Lattice",   "Origin",    "Properties", "pbc",  "box_open",
                                   "box_shear", "dimension", "step",       "time", "lattice_spacing"};

// For each of our keys, the pair that fits it best so far.
typedef struct {
    const char *key;
    char *value;
    int fit;
} Pair;

static int find_key(const char *key)
{
    for (int k = 0; k < KEY_COUNT; k++)
        if (strcasecmp(key, KEYS[k]) == 0)
            return k;
    return strcasecmp(key, "timestep") == 0 ? STEP : -1;
}

// How well a pair fits one of our keys, or 0 for not at all. Users' own keys may have our names, as in
// lattice=fcc, so the value must be of the right kind, and our exact spelling fits better than another.
static int fit_of(int which, const char *key, const char *value)
{
    const bool spelled_so = strcmp(key, KEYS[which]) == 0;
    value += strspn(value, " \t[");
    bool suits = *value && strchr("0123456789+-.", *value);
    if ((which == LATTICE || which == ORIGIN) && !spelled_so)
        suits = suits && strpbrk(value, " \t,") && !value[strspn(value, "0123456789+-.,eEdD/^[] \t")];
    else if (which == PROPERTIES)
        suits = spelled_so || strchr(value, ':');
    else if (which == DIMENSION)
        suits = strcmp(value, "2") == 0 || strcmp(value, "3") == 0;
    return suits || which == PBC || which == OPEN || which == SHEAR ? 1 + spelled_so : 0;
}

static void note_misspelling(XyzComment *comment, const char *key)
{
    for (int k = LATTICE; k <= PROPERTIES; k++) {
        if (column_name_resembles(column_name(key), column_name(KEYS[k]).text, NULL)) {
            comment->misspelt = key;
            comment->meant = KEYS[k];
        }
    }
}

static void take_pair(XyzComment *comment, Pair *best, const char *key, char *value)
{
    const int which = find_key(key), fit = which < 0 ? 0 : fit_of(which, key, value);
    if (which < 0)
        note_misspelling(comment, key);
    if (fit > 0 && fit == best[which].fit && which <= DIMENSION && strcmp(value, best[which].value) != 0)
        comment->repeated = key;
    const char *unread = key;
    if (fit > 0 && fit >= best[which].fit) {
        unread = best[which].key;
        best[which] = (Pair){key, value, fit};
    }
    if (unread && !starts_with(unread, "other_"))
        name_list_add(&comment->unread, unread);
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
    Pair best[KEY_COUNT] = {0};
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
        char *value = take_value(&line);
        if (!value) {
            // In free text a stray quote is harmless, unless it hides the box or the columns.
            if (find_key(key) >= 0 || strcasestr(line, "lattice=") || strcasestr(line, "properties="))
                comment.unclosed = key;
            break;
        }
        take_pair(&comment, best, key, value);
    }
    if (comment.meant && best[find_key(comment.meant)].value)
        comment.misspelt = NULL;
    char **values[] = {&comment.lattice, &comment.origin, &comment.properties, &comment.pbc,
                       &comment.open,    &comment.shear,  &comment.dimension,  &comment.step,
                       &comment.time,    &comment.spacing};
    for (int k = 0; k < KEY_COUNT; k++)
        *values[k] = best[k].value;
    return comment;
}
