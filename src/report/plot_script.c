#include "report/plot_script.h"

#include "base/assets.h"
#include "base/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The last line of the block carries a checksum of the values and one of the drawing, as they were written.
#define BLOCK_START "# ---- The run's values. Every run rewrites this block.\n"
#define BLOCK_END "# ---- Edits below this line are kept. Checksums:"

enum { LARGEST_SCRIPT = 1 << 26 };

typedef struct {
    Text text;
    const char *block, *drawing; // within the text; NULL if it has no block
    uint32_t drawing_checksum;
    bool values_edited, drawing_edited;
} SavedScript;

// FNV-1a
static uint32_t checksum(const char *start, const char *end)
{
    uint32_t hash = 2166136261u;
    for (const char *c = start; c < end; c++)
        hash = (hash ^ (unsigned char)*c) * 16777619u;
    return hash;
}

static uint32_t string_checksum(const char *string)
{
    return checksum(string, string + strlen(string));
}

static Status read_saved(const char *path, SavedScript *saved, Error *error)
{
    TRY(file_read(path, LARGEST_SCRIPT, &saved->text, error));
    const char *text = text_string(&saved->text);
    const char *block = strstr(text, BLOCK_START);
    const char *last_line = block ? strstr(block, "\n" BLOCK_END) : NULL;
    const char *line_end = last_line ? strchr(++last_line, '\n') : NULL;
    saved->drawing_edited = true;
    if (!line_end)
        return STATUS_OK;
    char *rest;
    const unsigned long values_checksum = strtoul(last_line + strlen(BLOCK_END), &rest, 16);
    saved->drawing_checksum = (uint32_t)strtoul(rest, NULL, 16);
    saved->block = block;
    saved->drawing = line_end + 1;
    saved->values_edited = values_checksum != checksum(block + strlen(BLOCK_START), last_line);
    saved->drawing_edited = block != text || saved->drawing_checksum != string_checksum(saved->drawing);
    return STATUS_OK;
}

const char *plot_template(const char *kind)
{
    char path[128];
    FORMAT(path, "plots/%s.gp", kind);
    return asset_text(path);
}

// The built-in script that a line `load 'NAME.gp'` names, or NULL for any other line.
static const char *loaded_template(const char *line)
{
    if (!starts_with(line, "load '"))
        return NULL;
    const char *name = line + strlen("load '");
    char path[128];
    FORMAT(path, "plots/%.*s", (int)strcspn(name, "'\n"), name);
    return asset_text(path);
}

// Copies what the template loads into its place, so that the script needs no other file.
static void append_template(Text *drawing, const char *template)
{
    for (const char *line = template; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        const char *loaded = loaded_template(line);
        if (loaded)
            append_template(drawing, loaded);
        else
            text_append(drawing, line, length);
        line += length;
    }
}

static void append_block(Text *script, const char *values, uint32_t drawing_checksum)
{
    text_printf(script, BLOCK_START "%s" BLOCK_END " %08" PRIx32 " %08" PRIx32 "\n", values,
                string_checksum(values), drawing_checksum);
}

static Status write_script(const char *path, const char *kind, const char *values, const SavedScript *saved,
                           Error *error)
{
    Text script = {0}, drawing = {0};
    if (saved->drawing_edited) {
        text_append(&script, saved->text.data, (size_t)(saved->block - saved->text.data));
        append_block(&script, values, saved->drawing_checksum);
        text_printf(&script, "%s", saved->drawing);
    } else {
        append_template(&drawing, plot_template(kind));
        append_block(&script, values, string_checksum(text_string(&drawing)));
        text_printf(&script, "%s", text_string(&drawing));
    }
    const Status status = script.failed || drawing.failed ? (Status)OUT_OF_MEMORY(error)
                                                          : file_write(path, text_string(&script), error);
    text_free(&script);
    text_free(&drawing);
    return status;
}

// Edited values cannot stay, since they would label the new data, but they are not thrown away.
static Status write_backup(const char *path, const SavedScript *saved, Error *error)
{
    Text backup = {0};
    text_printf(&backup, "%s.old", path);
    const Status status = backup.failed ? (Status)OUT_OF_MEMORY(error)
                                        : file_write(backup.data, text_string(&saved->text), error);
    text_free(&backup);
    return status;
}

Status plot_script_save(const char *path, const char *kind, const char *values, Error *error)
{
    SavedScript saved = {0};
    Status status = file_exists(path) ? read_saved(path, &saved, error) : STATUS_OK;
    if (status == STATUS_OK && saved.values_edited)
        status = write_backup(path, &saved, error);
    const bool users_own = saved.drawing_edited && !saved.block;
    if (status == STATUS_OK && !users_own)
        status = write_script(path, kind, values, &saved, error);
    text_free(&saved.text);
    return status == STATUS_BAD_INPUT ? STATUS_CANNOT_RUN : status;
}

void plot_script_retire(const char *path)
{
    SavedScript saved = {0};
    Error unreadable;
    if (read_saved(path, &saved, &unreadable) == STATUS_OK && !saved.values_edited && !saved.drawing_edited)
        remove(path);
    text_free(&saved.text);
}
