#include "report/page/gallery.h"

#include "report/page/html.h"
#include "report/plots/pictures.h"
#include "report/report_json.h"
#include "util/files.h"
#include "util/path.h"

#include <string.h>
#include <sys/stat.h>

static long size_of(const Path *path)
{
    struct stat file;
    return stat(path->text, &file) == 0 && S_ISREG(file.st_mode) ? file.st_size : LONG_MAX;
}

// A plot is smallest as SVG, and a crowd of particles as PNG.
static Path smallest_picture(const char *folder, const char *stem)
{
    static const char *const ENDINGS[] = {".png", SMALL_PICTURE_ENDING};
    Path smallest = path_in(folder, stem, ".svg");
    for (size_t k = 0; k < COUNT_OF(ENDINGS); k++) {
        const Path other = path_in(folder, stem, ENDINGS[k]);
        smallest = size_of(&other) < size_of(&smallest) ? other : smallest;
    }
    return smallest;
}

static bool is_packed(const Gallery *gallery, const char *stem)
{
    return !file_exists(path_in(gallery->folder, stem, ".gp").text) &&
           file_exists(pack_path(gallery->folder, stem).text);
}

// A stem needs no escaping.
static Status write_figure(Gallery *gallery, const char *stem, Error *error)
{
    static const char *const ENDINGS[] = {".pdf", ".svg", ".png", ".tex", ".gp", ".csv", "-table.tex"};
    if (is_packed(gallery, stem)) {
        gallery->packed++;
        return STATUS_OK;
    }
    if (json_object_get(gallery->shown, stem)) {
        fprintf(gallery->stream, "<p class=\"above\"><a href=\"#%s\">%s is above</a></p>\n", stem, stem);
        return STATUS_OK;
    }
    if (json_object_set_new(gallery->shown, stem, json_null()) != 0)
        return OUT_OF_MEMORY(error);
    const Path picture = smallest_picture(gallery->folder, stem);
    const bool drawn = size_of(&picture) < LONG_MAX;
    fprintf(gallery->stream, "<figure id=\"%s\">", stem);
    if (drawn)
        TRY(html_image(gallery->stream, picture.text, stem, error));
    const bool awaited = !drawn && file_exists(path_in(gallery->folder, stem, ".gp").text);
    fprintf(gallery->stream, "<figcaption>%s%s", path_basename(stem), awaited ? " (not drawn)" : "");
    for (size_t k = 0; k < COUNT_OF(ENDINGS); k++)
        if (file_exists(path_in(gallery->folder, stem, ENDINGS[k]).text))
            fprintf(gallery->stream, " <a href=\"%s%s\">%.*s</a>", stem, ENDINGS[k],
                    (int)strcspn(ENDINGS[k] + 1, "."), ENDINGS[k] + 1);
    fputs("</figcaption></figure>\n", gallery->stream);
    return STATUS_OK;
}

// Takes over `stems`.
static Status write_figures(Gallery *gallery, json_t *stems, Status status, Error *error)
{
    fputs("<div class=\"figures\">\n", gallery->stream);
    for (void *stem = json_object_iter(stems); stem && status == STATUS_OK;
         stem = json_object_iter_next(stems, stem))
        status = write_figure(gallery, json_object_iter_key(stem), error);
    if (gallery->packed > 0)
        fprintf(gallery->stream, "<p class=\"above\"><code>pbdcheck figures</code> draws %zu more.</p>\n",
                gallery->packed);
    gallery->packed = 0;
    fputs("</div>\n", gallery->stream);
    json_decref(stems);
    return status;
}

Status gallery_show(Gallery *gallery, json_t *entries, Error *error)
{
    json_t *stems = json_object();
    const Status status = report_json_stems(entries, stems, error);
    json_decref(entries);
    return write_figures(gallery, stems, status, error);
}

Status gallery_show_stem(Gallery *gallery, const char *stem, Error *error)
{
    json_t *stems = json_pack("{s:n}", stem);
    return write_figures(gallery, stems, stems ? STATUS_OK : OUT_OF_MEMORY(error), error);
}
