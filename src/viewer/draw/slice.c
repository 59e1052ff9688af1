#include "viewer/draw/slice.h"

#include <stdlib.h>

enum { PIXELS_PER_ARROW = 30, MOST_ARROWS_ALONG = 64 };

typedef struct {
    const Grid *grid;
    int across, up, normal; // axes
    int layer;
} Slice;

static Slice slice_of(const Pane *pane)
{
    const Grid *grid = &pane->shot->fields->grid;
    const int normal = pane_is_3d(pane) ? (pane->picture->slice_axis % 3 + 5) % 3 : 2,
              layers = grid->cells[normal];
    const double layer = fmax(0, fmin((0.5 + pane->picture->slice_offset) * layers, layers - 1));
    return (Slice){grid, (normal + 1) % 3, (normal + 2) % 3, normal, (int)layer};
}

static Cell cell_at(const Slice *slice, int i, int j)
{
    const int *cells = slice->grid->cells;
    Cell cell;
    cell.index[slice->across] = i;
    cell.index[slice->up] = j;
    cell.index[slice->normal] = slice->layer;
    cell.id = ((size_t)cell.index[2] * (size_t)cells[1] + (size_t)cell.index[1]) * (size_t)cells[0] +
              (size_t)cell.index[0];
    cell.at = grid_offset(slice->grid, cell.index);
    return cell;
}

Status slice_load(const Pane *pane, Error *error)
{
    const Slice slice = slice_of(pane);
    const int width = slice.grid->cells[slice.across], height = slice.grid->cells[slice.up];
    float *fractions = calloc((size_t)width * (size_t)height, sizeof *fractions), *next = fractions;
    if (!fractions)
        return OUT_OF_MEMORY(error);
    for (int j = 0; j < height && pane->shot->values; j++)
        for (int i = 0; i < width; i++)
            *next++ = pane_fraction(pane, pane->shot->values[cell_at(&slice, i, j).id]);
    glActiveTexture(GL_TEXTURE0 + UNIT_FIELD);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, width, height, 0, GL_RED, GL_FLOAT, fractions);
    free(fractions);
    const bool *periodic = slice.grid->box.periodic;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, periodic[slice.across] ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, periodic[slice.up] ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    // With the grid on, each cell shows its own value.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    pane->picture->shows_cells ? GL_NEAREST : GL_LINEAR);
    return STATUS_OK;
}

static Vec slice_point(const Slice *slice, double across, double up)
{
    Vec fractions;
    fractions.e[slice->across] = across;
    fractions.e[slice->up] = up;
    fractions.e[slice->normal] = (slice->layer + 0.5) / slice->grid->cells[slice->normal];
    return box_point(&slice->grid->box, fractions);
}

static int arrows_along(const Pane *pane, const Grid *grid, int axis)
{
    const double fitting = box_side(&grid->box, axis) / pane_pixel(pane) / PIXELS_PER_ARROW;
    return (int)fmax(1, fmin(fitting, fmin(MOST_ARROWS_ALONG, grid->cells[axis])));
}

static void sketch_velocity(Sketch *sketch, const Pane *pane, const Slice *slice)
{
    const Fields *fields = pane->shot->fields;
    const int columns = arrows_along(pane, slice->grid, slice->across),
              rows = arrows_along(pane, slice->grid, slice->up);
    const double spacing = fmin(box_side(&slice->grid->box, slice->across) / columns,
                                box_side(&slice->grid->box, slice->up) / rows);
    const double fastest = fields_largest_speed(fields);
    for (int j = 0; j < rows && fastest > 0; j++) {
        for (int i = 0; i < columns; i++) {
            const Vec x = slice_point(slice, (i + 0.5) / columns, (j + 0.5) / rows);
            Vec span = vec_scale(0.9 * spacing / fastest, fields_velocity_at(fields, x));
            span.e[slice->normal] = 0;
            sketch_arrow(sketch, pane, vec_step(x, -0.5, span), span, (Pen){INK(BACKGROUND, 0.8), 1.2, 0, 0});
        }
    }
}

void slice_draw(Sketch *sketch, const Pane *pane)
{
    const Slice slice = slice_of(pane);
    const Box *box = &slice.grid->box;
    sketch_field(sketch, pane, slice_point(&slice, 0, 0), box_edge(box, slice.across),
                 box_edge(box, slice.up));
    if (!vec_is_zero(pane->shift))
        return;
    sketch_velocity(sketch, pane, &slice);
    sketch_draw(sketch, pane, LAYER_TRANSLUCENT);
}
