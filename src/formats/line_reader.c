#include "formats/line_reader.h"

#include "formats/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16, DOS_END_OF_FILE = 0x1A };

// Only free text holds characters beyond 16 bits, so a stand-in for them does no harm.
static void append_as_utf8(Text *text, unsigned unit)
{
    if (unit >= 0xD800 && unit < 0xE000)
        unit = '?';
    const char tail = (char)(0x80 | (unit & 0x3F));
    if (unit < 0x80)
        text_append(text, (char[]){(char)unit}, 1);
    else if (unit < 0x800)
        text_append(text, (char[]){(char)(0xC0 | unit >> 6), tail}, 2);
    else
        text_append(text, (char[]){(char)(0xE0 | unit >> 12), (char)(0x80 | (unit >> 6 & 0x3F)), tail}, 3);
}

static Encoding encoding_of(const unsigned char *start, size_t size)
{
    if (size >= 2 && start[0] == 0xFF && start[1] == 0xFE)
        return ENCODING_UTF16_LITTLE;
    return size >= 2 && start[0] == 0xFE && start[1] == 0xFF ? ENCODING_UTF16_BIG : ENCODING_BYTES;
}

// Leaves the block empty at the end of the file.
static Status read_block(LineReader *lines, Error *error)
{
    unsigned char raw[BLOCK_BYTES];
    const size_t size = fread(raw, 1, sizeof raw, lines->stream);
    if (ferror(lines->stream))
        return FAIL_AT(error, lines->path, 0, "cannot read: %s", strerror(errno));
    if (!lines->block.data)
        lines->encoding = encoding_of(raw, size);
    lines->block.length = lines->position = 0;
    const bool wide = lines->encoding != ENCODING_BYTES;
    text_append(&lines->block, (const char *)raw, wide ? 0 : size);
    const size_t high = lines->encoding == ENCODING_UTF16_LITTLE;
    for (size_t k = 0; wide && k + 1 < size; k += 2)
        append_as_utf8(&lines->block, (unsigned)raw[k + high] << 8 | raw[k + 1 - high]);
    return lines->block.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

static Status refuse_packed_file(const LineReader *lines, Error *error)
{
    static const struct {
        const char *signature, *advice;
    } PACKED[] = {{"\x1F\x8B", "compressed with gzip; unpack it first"},
                  {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
                  {"PK\x03\x04", "a workbook or a zip archive; save it as CSV"}};
    for (size_t k = 0; k < COUNT_OF(PACKED); k++)
        if (starts_with(text_string(&lines->block), PACKED[k].signature))
            return FAIL_AT(error, lines->path, 1, "the file is not text: it is %s", PACKED[k].advice);
    return STATUS_OK;
}

Status line_reader_open(LineReader *lines, const char *path, Error *error)
{
    *lines = (LineReader){.path = strdup(path)};
    if (!lines->path)
        return OUT_OF_MEMORY(error);
    lines->stream = fopen(path, "rbe");
    if (!lines->stream)
        return FAIL_AT(error, path, 0, "cannot open: %s", strerror(errno));
    TRY(read_block(lines, error));
    if (starts_with(text_string(&lines->block), "\xEF\xBB\xBF"))
        lines->position = 3;
    return refuse_packed_file(lines, error);
}

void line_reader_close(LineReader *lines)
{
    if (lines->stream)
        fclose(lines->stream);
    free(lines->path);
    text_free(&lines->line);
    text_free(&lines->block);
    *lines = (LineReader){0};
}

const char *line_reader_preview(const LineReader *lines)
{
    return text_string(&lines->block) + lines->position;
}

// Text pasted from a document carries characters that look like ASCII, or like nothing.
static void replace_lookalikes(Text *line)
{
    static const struct {
        const char *from, *to;
    } LOOKALIKES[] = {{"\u00A0", " "}, {"\u202F", " "},  {"\u2212", "-"},  {"\uFEFF", ""},
                      {"\u200B", ""},  {"\u201C", "\""}, {"\u201D", "\""}, {"\u2013", "-"}};
    char *to = line->data;
    for (const char *from = line->data; *from;) {
        size_t k = (unsigned char)*from < 0x80 ? COUNT_OF(LOOKALIKES) : 0;
        while (k < COUNT_OF(LOOKALIKES) && !starts_with(from, LOOKALIKES[k].from))
            k++;
        if (k == COUNT_OF(LOOKALIKES)) {
            *to++ = *from++;
        } else {
            from += strlen(LOOKALIKES[k].from);
            to = mempcpy(to, LOOKALIKES[k].to, strlen(LOOKALIKES[k].to));
        }
    }
    *to = '\0';
    line->length = (size_t)(to - line->data);
}

// Moves text from the block to the line, up to a control character or the end of the block.
static Status take_text(LineReader *lines, bool *beyond_ascii, Error *error)
{
    const unsigned char *start = (const unsigned char *)lines->block.data + lines->position, *end = start;
    unsigned bits = 0;
    while (*end >= ' ' || *end == '\t')
        bits |= *end++;
    *beyond_ascii |= bits >= 0x80;
    const size_t length = (size_t)(end - start);
    if (lines->line.length + length > MAX_LINE_BYTES)
        return FAIL_AT(error, lines->path, lines->number + 1, "the line is longer than the limit of %d bytes",
                       MAX_LINE_BYTES);
    text_append(&lines->line, (const char *)start, length);
    lines->position += length;
    return lines->line.failed ? OUT_OF_MEMORY(error) : STATUS_OK;
}

Status line_reader_next(LineReader *lines, bool *found, Error *error)
{
    *found = lines->repeat;
    lines->repeat = false;
    if (*found)
        return STATUS_OK;
    lines->line.length = 0;
    bool beyond_ascii = false;
    while (!*found) {
        if (lines->position == lines->block.length)
            TRY(read_block(lines, error));
        if (lines->block.length == 0) {
            *found = lines->line.length > 0;
            break;
        }
        TRY(take_text(lines, &beyond_ascii, error));
        if (lines->position == lines->block.length)
            continue;
        const char control = lines->block.data[lines->position++];
        if (control != '\n' && control != '\r' && control != '\f' && control != DOS_END_OF_FILE)
            return FAIL_AT(error, lines->path, lines->number + 1,
                           "the file is not text: it has the binary byte 0x%02X", (unsigned)control);
        const bool ends_pair = control == '\n' && lines->after_return && lines->line.length == 0;
        lines->after_return = control == '\r';
        *found = control == '\r' || (control == '\n' && !ends_pair);
    }
    if (beyond_ascii)
        replace_lookalikes(&lines->line);
    lines->number += *found;
    return STATUS_OK;
}

Status line_reader_next_content(LineReader *lines, bool *found, Error *error)
{
    for (;;) {
        TRY(line_reader_next(lines, found, error));
        if (!*found)
            return STATUS_OK;
        const char first = *skip_blanks(lines->line.data);
        if (first != '\0' && first != '#')
            return STATUS_OK;
    }
}

void line_reader_repeat(LineReader *lines)
{
    lines->repeat = true;
}
