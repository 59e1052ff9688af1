#include "formats/words.h"

#include "base/pool.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static Status add_word(Words *words, char *word, Error *error)
{
    if (words->count == words->capacity &&
        !array_reserve(&words->items, &words->capacity, words->count + 1, sizeof *words->items))
        return OUT_OF_MEMORY(error);
    words->items[words->count++] = word;
    return STATUS_OK;
}

Status words_split(Words *words, char *line, Error *error)
{
    words->count = 0;
    for (;;) {
        while (is_blank(*line))
            *line++ = '\0';
        if (!*line)
            return STATUS_OK;
        TRY(add_word(words, line, error));
        while (*line && !is_blank(*line))
            line++;
    }
}

size_t count_words(const char *text)
{
    size_t count = 0;
    for (text = skip_blanks(text); *text; text = skip_blanks(text + strcspn(text, " \t")))
        count++;
    return count;
}

static bool ends_cell(char c, char delimiter)
{
    return c == '\0' || c == delimiter || (delimiter == ' ' && c == '\t');
}

// Copies what stands between the quotes at *from to *to, and moves both on. False if they never close.
static bool unquote(char **from, char **to)
{
    for (++*from; **from; ++*from) {
        if (**from == '"' && *++*from != '"')
            return true;
        *(*to)++ = **from;
    }
    return false;
}

Status words_split_cells(Words *words, char *line, char delimiter, bool *open_quote, Error *error)
{
    words->count = 0;
    *open_quote = false;
    for (bool more = true; more; line++) {
        while (is_blank(*line) && (delimiter == ' ' || *line != delimiter))
            line++;
        if (delimiter == ' ' && !*line)
            break;
        char *cell = line, *end = line;
        if (*line == '"') {
            *open_quote = !unquote(&line, &end);
            while (!ends_cell(*line, delimiter))
                *end++ = *line++;
        } else {
            while (!ends_cell(*line, delimiter))
                end = ++line;
        }
        more = *line != '\0';
        while (end > cell && is_blank(end[-1]))
            end--;
        *end = '\0';
        while (is_blank(*cell))
            cell++;
        TRY(add_word(words, cell, error));
    }
    return STATUS_OK;
}

void words_free(Words *words)
{
    free(words->items);
    *words = (Words){0};
}

// The length of the character at `text`, or 0 if the bytes are not UTF-8 of up to 16 bits.
static size_t character_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xC2 || text[0] > 0xEF || (text[1] & 0xC0) != 0x80)
        return 0;
    if (text[0] < 0xE0)
        return 2;
    const bool reserved = (text[0] == 0xE0 && text[1] < 0xA0) || (text[0] == 0xED && text[1] >= 0xA0);
    return !reserved && (text[2] & 0xC0) == 0x80 ? 3 : 0;
}

Excerpt excerpt(const char *text)
{
    Excerpt result = {{0}};
    char *end = result.text;
    while (*text && end + sizeof "xyz..." < result.text + sizeof result.text) {
        const size_t length = character_length((const unsigned char *)text);
        end = length ? mempcpy(end, text, length) : mempcpy(end, "?", 1);
        text += length ? length : 1;
    }
    if (*text)
        memcpy(end, "...", sizeof "...");
    return result;
}

void name_list_add(NameList *list, const char *name)
{
    const size_t used = strlen(list->text), room = sizeof list->text - used;
    if (room > sizeof(Excerpt) + sizeof ", '', ...")
        format_into(list->text + used, room, "%s'%s'", used ? ", " : "", excerpt(name).text);
    else if (!ends_with(list->text, "..."))
        format_into(list->text + used, room, ", ...");
}
