#include "viewer/draw/body.h"

#include "study/surface.h"

#include <stdlib.h>

Status body_of(const Shot *shot, Body *body, Error *error)
{
    *body = (Body){0};
    const size_t count = shot->setup->particles.count;
    for (size_t k = 0; shot->mesh && shot->frame && k < shot->mesh->count; k++) {
        const Element *element = &shot->mesh->items[k];
        TRY(mesh_add(&body->mesh, *element, error));
        const double edge =
            box_distance(&shot->box, shot->frame->x[element->vertex[0]], shot->frame->x[element->vertex[1]]);
        body->edge += isfinite(edge) ? edge / (double)shot->mesh->count : 0;
        if (element->size > SEGMENT && !body->covered && !(body->covered = calloc(count, sizeof(bool))))
            return OUT_OF_MEMORY(error);
        for (int m = 0; m < element->size && element->size > SEGMENT; m++)
            body->covered[element->vertex[m]] = true;
    }
    return body->mesh.count > 0 ? mesh_keep_outer_faces(&body->mesh, count, error) : STATUS_OK;
}

void body_free(Body *body)
{
    mesh_free(&body->mesh);
    free(body->covered);
    *body = (Body){0};
}

// Gives the element once for each side of a seam that it has a particle on, and returns how often. Where the
// images around the box are all drawn, they bring the other copies.
static int copies_of(const Pane *pane, const Element *element, Vec copies[TRIANGLE][TRIANGLE])
{
    const Vec *x = pane->frame->x;
    const bool needs_one = pane->picture->shows_images && !pane_is_3d(pane);
    int count = 0;
    for (int anchor = 0; anchor < element->size && !(needs_one && count > 0); anchor++) {
        const Vec at = x[element->vertex[anchor]];
        bool is_new = true;
        for (int earlier = 0; earlier < anchor; earlier++)
            is_new &= box_has_seam(&pane->box) && box_spans_seam(&pane->box, at, x[element->vertex[earlier]]);
        for (int m = 0; m < element->size && is_new; m++)
            copies[count][m] = vec_add(at, box_separation(&pane->box, x[element->vertex[m]], at));
        count += is_new;
    }
    return count;
}

void sketch_faces(Sketch *sketch, const Pane *pane, const Body *body)
{
    for (size_t k = 0; k < body->mesh.count; k++) {
        const Element *element = &body->mesh.items[k];
        if (element->size != TRIANGLE)
            continue;
        Ink inks[TRIANGLE];
        for (int m = 0; m < TRIANGLE; m++)
            inks[m] = pane->shot->values ? pane_value_ink(pane, pane->shot->values[element->vertex[m]])
                                         : INK(PLAIN, 1);
        Vec copies[TRIANGLE][TRIANGLE];
        for (int copy = copies_of(pane, element, copies); copy-- > 0;)
            sketch_face(sketch, pane, copies[copy], inks);
    }
}

static void sketch_edges(Sketch *sketch, const Pane *pane, const Body *body, int largest_size, Pen pen)
{
    for (size_t k = 0; k < body->mesh.count; k++) {
        const Element *element = &body->mesh.items[k];
        if (element->size > largest_size)
            continue;
        Vec copies[TRIANGLE][TRIANGLE];
        for (int copy = copies_of(pane, element, copies); copy-- > 0;)
            for (int m = element->size == SEGMENT; m < element->size; m++)
                sketch_line(sketch, pane, copies[copy][m], copies[copy][(m + 1) % element->size], pen);
    }
}

void sketch_links(Sketch *sketch, const Pane *pane, const Body *body)
{
    const double width = fmax(0.6, fmin(body->edge / pane_pixel(pane) / 14, 2.2));
    sketch_edges(sketch, pane, body, SEGMENT, (Pen){INK(LINK, 0.85), width, 0, 0});
}

void sketch_wires(Sketch *sketch, const Pane *pane, const Body *body)
{
    sketch_edges(sketch, pane, body, TRIANGLE, (Pen){INK(PICKED, 0.6), 0.8, 0, 0});
}
