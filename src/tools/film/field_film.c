#include "tools/film/field_film.h"

#include "core/grid/grid_run.h"
#include "tools/film/run_film.h"

enum { FEWEST_PIXELS_ALONG = 48, MOST_PIXELS_ALONG = 128, ARROWS_ALONG = 16, IMAGE_SHARE = 12 };

typedef struct {
    Film *film;
    Timing timing;
    bool shows_dye;
} FieldFilm;

// The pixels along one axis: those of the box, and beyond each seam `margin` more.
typedef struct {
    int count, margin, arrow_stride;
    double size;
} Raster;

static Raster raster_along(const Grid *grid, int axis)
{
    const int count = (int)fmin(MOST_PIXELS_ALONG, fmax(FEWEST_PIXELS_ALONG, grid->cells[axis]));
    const double size = box_side(&grid->box, axis) / count,
                 longer = fmax(box_side(&grid->box, 0), box_side(&grid->box, 1));
    return (Raster){count, grid->box.periodic[axis] ? count / IMAGE_SHARE : 0,
                    (int)fmin(count, ceil(longer / ARROWS_ALONG / size)), size};
}

static bool is_inside(Raster raster, int k)
{
    return k >= 0 && k < raster.count;
}

static bool has_arrow(Raster raster, int k)
{
    return is_inside(raster, k) && k % raster.arrow_stride == raster.arrow_stride / 2;
}

static Status receive(void *context, const GridFrame *frame, Error *error)
{
    FieldFilm *self = context;
    const Fields *fields = frame->fields;
    const Box *box = &fields->grid.box;
    if (frame->step == 0) {
        self->shows_dye = field_largest(fields, FIELD_DYE) > 0;
        self->film->quantity = self->shows_dye ? "dye" : "speed";
    }
    const char *remark = box->dimension == 3 ? ", halfway along {/:Italic z}" : "";
    TRY(film_begin_frame(self->film, time_caption(&self->timing, frame->time, remark).text, error));
    const Raster across = raster_along(&fields->grid, 0), up = raster_along(&fields->grid, 1);
    for (int j = -up.margin; j < up.count + up.margin; j++) {
        for (int i = -across.margin; i < across.count + across.margin; i++) {
            const Vec x =
                vec_add(box->origin, vec((i + 0.5) * across.size, (j + 0.5) * up.size, box_side(box, 2) / 2));
            const Vec inside = box_wrap(box, x, NULL), v = fields_velocity_at(fields, inside);
            const FilmRow pixel = {has_arrow(across, i) && has_arrow(up, j) ? ROLE_ARROW : ROLE_FREE,
                                   !is_inside(across, i) || !is_inside(up, j),
                                   x,
                                   {v},
                                   .value = self->shows_dye ? fields_value_at(fields, FIELD_DYE, inside)
                                                            : vec_norm(v)};
            film_add(self->film, &pixel);
        }
    }
    return film_end_frame(self->film, error);
}

Status film_fields(Film *film, Solver *solver, const Case *setup, long every, const Progress *progress,
                   Error *error)
{
    FieldFilm self = {.film = film};
    TRY(film_timing(film, setup, every, &self.timing, error));
    film->kind = "fields";
    return grid_run(solver, &(GridRun){*setup, NULL, self.timing.every, {receive, &self}, progress}, error);
}
