// Streams a text file line by line, hiding how it was saved: encoding, byte-order mark and line ends.
#pragma once

#include "base/text.h"

#include <stdio.h>

enum { MAX_LINE_BYTES = 1 << 20 };

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

typedef struct {
    char *path;
    long number; // of the current line, from 1
    Text line;   // without its end; the caller may change it in place

    FILE *stream;
    Encoding encoding;
    Text block;
    size_t position;
    bool after_return, repeat;
} LineReader;

// Close the reader even if this fails.
Status line_reader_open(LineReader *lines, const char *path, Error *error);
void line_reader_close(LineReader *lines);

// The start of the file, valid until the first line is read. A pipe cannot be read twice.
const char *line_reader_preview(const LineReader *lines);

Status line_reader_next(LineReader *lines, bool *found, Error *error);

// Skips blank lines and those that start with '#'.
Status line_reader_next_content(LineReader *lines, bool *found, Error *error);

// Makes the next call give the current line again.
void line_reader_repeat(LineReader *lines);

// Bad input on the current line.
#define FAIL_ON_LINE(error, lines, ...) FAIL_AT(error, (lines)->path, (lines)->number, __VA_ARGS__)
