#include "report/escape.h"

#include "report/character.h"
#include "util/number.h"

#include <string.h>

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

void write_warnings(FILE *stream, const Warnings *warnings)
{
    Warnings copy = *warnings;
    for (char *rest = copy.lines, *line; (line = strsep(&rest, "\n")) && *line;) {
        fputs("pbdcheck: warning: ", stream);
        write_terminal_text(stream, line, " ");
        fputc('\n', stream);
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
    enum { LONGEST = 200 };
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
