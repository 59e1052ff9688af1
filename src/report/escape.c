#include "report/escape.h"

#include "base/number.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t code;
    const char *bytes;
    size_t length;
} Character;

// Takes one character off a string that is not empty. An invalid byte reads as '?'.
static Character take_character(const char **text)
{
    static const uint32_t SMALLEST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};
    const char *start = (*text)++;
    const uint32_t lead = (unsigned char)*start;
    const Character invalid = {'?', "?", 1};
    if (lead < 0x80)
        return (Character){lead, start, 1};
    if (lead < 0xC0 || lead >= 0xF8)
        return invalid;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = lead & (0x7Fu >> length);
    for (size_t k = 1; k < length; k++) {
        const uint32_t byte = (unsigned char)start[k];
        if ((byte & 0xC0) != 0x80)
            return invalid;
        code = code << 6 | (byte & 0x3F);
    }
    if (code < SMALLEST_CODE[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return invalid;
    *text = start + length;
    return (Character){code, start, length};
}

// C0, DEL and C1; the marks that reorder or break a line; the two codes that XML forbids.
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static void write_printable(FILE *stream, Character character)
{
    if (is_control(character.code))
        fputc('?', stream);
    else
        fwrite(character.bytes, 1, character.length, stream);
}

void utf8_repair(char *string)
{
    for (const char *rest = string; *rest;)
        if (take_character(&rest).code == '?')
            string[rest - string - 1] = '?';
}

void write_xml_text(FILE *stream, const char *text)
{
    while (*text) {
        const Character character = take_character(&text);
        // A parser turns a literal tab or line break in an attribute into a space.
        if (character.length == 1 && strchr("<>&\"\t\n\r", *character.bytes))
            fprintf(stream, "&#%u;", (unsigned)character.code);
        else
            write_printable(stream, character);
    }
}

void write_csv_field(FILE *stream, const char *text)
{
    double number;
    const char first = text[strspn(text, " \t\r\n")];
    const bool formula = first && strchr("=+-@", first) && !number_parse(text, &number);
    const bool quoted = formula || strpbrk(text, ",\"");
    fputs(formula ? "\"'" : quoted ? "\"" : "", stream);
    while (*text) {
        const Character character = take_character(&text);
        if (character.code == '"')
            fputs("\"\"", stream);
        else if (character.code == '\n')
            fputc(' ', stream);
        else
            write_printable(stream, character);
    }
    fputs(quoted ? "\"" : "", stream);
}

void write_terminal_text(FILE *stream, const char *text, const char *line_break)
{
    while (*text) {
        const Character character = take_character(&text);
        if (character.code == '\n')
            fputs(line_break, stream);
        else if (character.code == '\t')
            fputc(' ', stream);
        else
            write_printable(stream, character);
    }
}

size_t character_count(const char *text)
{
    size_t count = 0;
    for (; *text; count++)
        take_character(&text);
    return count;
}

void append_gnuplot_string(Text *script, const char *text)
{
    enum { LONGEST = 52 };
    text_printf(script, "'");
    for (size_t count = 0; *text && count < LONGEST; count++) {
        const Character character = take_character(&text);
        // Doubling is not enough: gnuplot 5 ends the string at a doubled quote that comes first in it, or
        // that follows another. A typographic apostrophe has no meaning to gnuplot.
        if (character.code == '\'')
            text_printf(script, "\u2019");
        else if (is_control(character.code))
            text_printf(script, " ");
        else
            text_append(script, character.bytes, character.length);
    }
    text_printf(script, "%s'", *text ? "..." : "");
}
