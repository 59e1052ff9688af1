#include "tools/film/film_particles.h"

#include <stdlib.h>
#include <string.h>

// In 3D a layer of images would hide the box, so only the spheres that a seam cuts get one.
Status film_particles_start(FilmParticles *self, Film *film, const Case *setup, Error *error)
{
    const Box *box = &setup->box;
    *self = (FilmParticles){.film = film,
                            .setup = setup,
                            .box = *box,
                            .margin = box->dimension == 2 ? box_longest_side(box) / 12 : 0};
    return surface_of(setup, &self->surface, error);
}

void film_particles_free(FilmParticles *self)
{
    surface_free(&self->surface);
    free(self->rows);
}

static void add_row(FilmParticles *self, FilmRow row)
{
    if (array_reserve(&self->rows, &self->capacity, self->count + 1, sizeof row))
        self->rows[self->count++] = row;
    else
        self->failed = true;
}

void film_particles_add(FilmParticles *self, FilmRow row, Vec move)
{
    Vec shifts[27];
    const Vec x = box_wrap(&self->box, row.x, NULL);
    const double reach = self->margin + row.radius;
    const size_t count = visible_images(&self->box, x, vec(reach, reach, reach), shifts);
    for (size_t k = 0; k < count; k++) {
        row.x = vec_add(x, shifts[k]);
        row.is_image = k > 0;
        add_row(self, row);
        if (vec_is_zero(move))
            continue;
        const Vec former = vec_sub(row.x, move);
        add_row(self, (FilmRow){ROLE_FORMER_PLACE, row.is_image, former, .radius = row.radius});
        add_row(self, (FilmRow){ROLE_ARROW, row.is_image, former, .span = {move}});
    }
}

static void add_shape(void *self, const Shape *shape)
{
    const Role role = shape->kind == SHAPE_LINE   ? ROLE_LINK
                      : shape->kind == SHAPE_FACE ? ROLE_FACE
                                                  : ROLE_SPHERE;
    add_row(
        self,
        (FilmRow){
            role, shape->is_image, shape->x, {shape->span[0], shape->span[1]}, shape->radius, shape->speed});
}

void film_particles_add_mesh(FilmParticles *self, const Vec *x, const Vec *v)
{
    surface_shapes(&self->surface, self->setup, self->box.time, x, v, self->margin, add_shape, self);
}

static int farther_first(const void *a, const void *b)
{
    const FilmRow *left = a, *right = b;
    const double depth_a = view_depth(left->x, left->span), depth_b = view_depth(right->x, right->span);
    return (depth_a > depth_b) - (depth_a < depth_b);
}

Status film_particles_write(FilmParticles *self, const char *caption, Error *error)
{
    if (self->failed)
        return OUT_OF_MEMORY(error);
    if (self->setup->box.dimension == 3 && self->count > 0)
        qsort(self->rows, self->count, sizeof *self->rows, farther_first);
    TRY(film_begin_frame(self->film, caption, error));
    const Shape walls = walls_shape(self->setup, self->box.time);
    self->film->boxes[self->film->frames - 1] =
        (FilmBox){self->box.time, walls.x, vec_add(walls.x, walls.span[0])};
    for (size_t k = 0; k < self->count; k++)
        film_add(self->film, &self->rows[k]);
    self->count = 0;
    return film_end_frame(self->film, error);
}
