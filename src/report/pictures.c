#include "report/pictures.h"

#include "base/files.h"
#include "report/path.h"

#include <errno.h>
#include <string.h>

static const struct {
    const char *extension, *end_mark;
} FORMATS[] = {{"pdf", "%%EOF"}, {"png", "IEND"}};

static Path picture_path(const char *folder, const char *stem, size_t format, const char *suffix)
{
    Path path;
    FORMAT(path.text, "%s/%s.%s%s", folder, stem, FORMATS[format].extension, suffix);
    return path;
}

// gnuplot exits with 0 when the disk fills up, so the file's end is the only evidence.
static bool is_whole(const char *path, const char *end_mark)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    char tail[16];
    const bool read = fseek(stream, -(long)sizeof tail, SEEK_END) == 0 && fread(tail, sizeof tail, 1, stream);
    fclose(stream);
    return read && memmem(tail, sizeof tail, end_mark, strlen(end_mark));
}

Status pictures_commit(const char *folder, const char *stem, Error *error)
{
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++) {
        const Path unfinished = picture_path(folder, stem, k, UNFINISHED_SUFFIX);
        const Path finished = picture_path(folder, stem, k, "");
        // An edited script may name its outputs itself, or leave out a format.
        if (!file_exists(unfinished.text))
            continue;
        if (!is_whole(unfinished.text, FORMATS[k].end_mark))
            return FAIL(error, STATUS_CANNOT_RUN, "%s: gnuplot left it incomplete; is the disk full?",
                        finished.text);
        if (rename(unfinished.text, finished.text) != 0)
            return FAIL(error, STATUS_CANNOT_RUN, "%s: cannot write: %s", finished.text, strerror(errno));
    }
    return STATUS_OK;
}

void pictures_discard_unfinished(const char *folder, const char *stem)
{
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++)
        remove(picture_path(folder, stem, k, UNFINISHED_SUFFIX).text);
}

void pictures_remove(const char *folder, const char *stem)
{
    pictures_discard_unfinished(folder, stem);
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++)
        remove(picture_path(folder, stem, k, "").text);
}
