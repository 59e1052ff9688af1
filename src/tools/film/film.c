#include "tools/film/film.h"

#include "report/plots/gnuplot.h"
#include "report/plots/plot_template.h"
#include "report/plots/plot_values.h"
#include "util/path.h"

Status film_open(Film *film, Error *error)
{
    *film = (Film){.bounds = {.low = vec(1e300, 1e300, 1e300), .high = vec(-1e300, -1e300, -1e300)}};
    film->captions = POOL_NEW(&film->pool, Caption, MOST_FILM_FRAMES);
    film->boxes = POOL_NEW(&film->pool, FilmBox, MOST_FILM_FRAMES);
    return !film->pool.failed ? make_temporary_folder(&film->pool, &film->folder, error)
                              : OUT_OF_MEMORY(error);
}

void film_close(Film *film)
{
    Error unused;
    output_close(&film->frame, STATUS_CANNOT_RUN, &unused);
    if (film->folder)
        remove_tree(film->folder);
    pool_free(&film->pool);
}

Status film_begin_frame(Film *film, const char *caption, Error *error)
{
    if (film->frames == MOST_FILM_FRAMES)
        return FAIL(error, STATUS_BAD_INPUT, "an animation has at most %d frames", MOST_FILM_FRAMES);
    FORMAT(film->captions[film->frames].text, "%s", caption);
    char name[32];
    FORMAT(name, "frame-%zu", ++film->frames);
    film->rows = 0;
    TRY(output_open(&film->frame, path_in(film->folder, name, ".csv").text, error));
    fputs("role,image,x,y,z,dx,dy,dz,radius,value,ex,ey,ez\n", film->frame.stream);
    return STATUS_OK;
}

void film_add(Film *film, const FilmRow *row)
{
    const double *x = row->x.e, *d = row->span[0].e, *e = row->span[1].e;
    fprintf(film->frame.stream, "%d,%d,%.16g,%.16g,%.16g,%g,%g,%g,%g,%.9g,%g,%g,%g\n", (int)row->role,
            row->is_image, x[0], x[1], x[2], d[0], d[1], d[2], row->radius, row->value, e[0], e[1], e[2]);
    FilmBounds *bounds = &film->bounds;
    const bool is_of_mesh = row->role == ROLE_LINK || row->role == ROLE_FACE;
    for (int axis = 0; axis < 3; axis++) {
        const double a = is_of_mesh ? d[axis] : 0, b = e[axis];
        bounds->low.e[axis] = fmin(bounds->low.e[axis], x[axis] + fmin(-row->radius, fmin(a, b)));
        bounds->high.e[axis] = fmax(bounds->high.e[axis], x[axis] + fmax(row->radius, fmax(a, b)));
    }
    if (row->role == ROLE_FREE || row->role == ROLE_ARROW || row->role == ROLE_FACE)
        bounds->largest_value = fmax(bounds->largest_value, row->value);
    bounds->longest_span = fmax(bounds->longest_span, vec_norm(row->span[0]));
    film->has_links = film->has_links || row->role == ROLE_LINK;
    film->has_faces = film->has_faces || row->role == ROLE_FACE;
    film->has_rings = film->has_rings || row->role == ROLE_DRIVEN;
    film->rows++;
}

Status film_end_frame(Film *film, Error *error)
{
    film->most_rows = film->rows > film->most_rows ? film->rows : film->most_rows;
    if (film->frames == 1)
        film->first_bounds = film->bounds;
    return output_close(&film->frame, STATUS_OK, error);
}

void film_keep_first_view(Film *film)
{
    film->bounds = film->first_bounds;
}

static void append_values(Text *script, const Film *film, const char *experiment, const json_t *definition)
{
    const double *low = film->bounds.low.e, *high = film->bounds.high.e;
    plot_values_append_string(script, "figure", "film");
    plot_values_append_string(script, "experiment", experiment);
    plot_values_append_string(script, "quantity", film->quantity ? film->quantity : "");
    plot_values_append_space(script, definition);
    text_printf(script, "frames_per_second = %e\nlargest_value = %e\nmost_rows = %zu\nhas_links = %d\n",
                film->frames_per_second, film->bounds.largest_value, film->most_rows, film->has_links);
    text_printf(script, "has_faces = %d\nhas_rings = %d\nlongest_span = %e\n", film->has_faces,
                film->has_rings, film->bounds.longest_span);
    text_printf(script, "array corners[6] = [%.15e, %.15e, %.15e, %.15e, %.15e, %.15e]\n", low[0], low[1],
                low[2], high[0], high[1], high[2]);
    text_printf(script, "array frame_box[%zu] = [", 7 * film->frames);
    for (size_t k = 0; k < film->frames; k++) {
        const FilmBox *box = &film->boxes[k];
        text_printf(script, "%s\\\n%.16e", k > 0 ? ", " : "", box->time);
        for (int n = 0; n < 6; n++)
            text_printf(script, ", %.15e", (n < 3 ? box->low : box->high).e[n % 3]);
    }
    text_printf(script, "]\narray caption[%zu]\n", film->frames);
    for (size_t k = 0; k < film->frames; k++)
        text_printf(script, "caption[%zu] = '%s'\n", k + 1, film->captions[k].text);
}

Status film_draw(Film *film, const char *format, const char *experiment, const json_t *definition,
                 const FigureStyle *style, Error *error)
{
    char kind[64];
    FORMAT(kind, "animation/%s", film->kind);
    Text script = {0};
    if (style->width > 0)
        text_printf(&script, "asked_width = %e\n", style->width);
    plot_values_append_string(&script, "format", format);
    append_values(&script, film, experiment, definition);
    Status status = plot_template_append(&script, kind, style->plots, error);
    if (status == STATUS_OK)
        status = file_write(path_in(film->folder, "film", ".gp").text, text_string(&script), error);
    text_free(&script);
    TRY(status);
    // The largest frame takes about a second. The time limit is for an edited script that hangs.
    const Pass pass = {".gp", "", NULL, 120 + 20 * (double)film->frames};
    Drawing drawing = {.stem = "film"};
    gnuplot_draw(film->folder, &pass, &drawing, 1);
    *error = drawing.error;
    return drawing.status;
}
