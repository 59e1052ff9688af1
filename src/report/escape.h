// Escapes users' text for each output format. Every byte that is not valid UTF-8 becomes '?'.
#pragma once

#include "util/text.h"
#include "util/warnings.h"

#include <stdio.h>

// Replaces the invalid bytes in place.
void utf8_repair(char *string);

// For an attribute or the content of an element.
void write_xml_text(FILE *stream, const char *text);

// On one line, quoted where needed, and with a leading ' where a spreadsheet would see a formula.
void write_csv_field(FILE *stream, const char *text);

// Control characters become '?', except that a line break becomes `line_break`.
void write_terminal_text(FILE *stream, const char *text, const char *line_break);

// Writes each on its own line, after "pbdcheck: warning: ".
void write_warnings(FILE *stream, const Warnings *warnings);

// The number of characters, which is the width on a terminal for all but wide scripts.
size_t character_count(const char *text);

// A single-quoted string, cut if it is longer than any name. A script shortens it to fit.
void append_gnuplot_string(Text *script, const char *text);
