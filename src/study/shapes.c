// Places a surface's lines and faces in one frame of a picture.
#include "study/surface.h"

#include "models/boundaries.h"

// In degrees, as in plots/common/view.gp.
static const double AZIMUTH = 28, ELEVATION = 20;

static Vec middle_of(Vec x, const Vec span[2])
{
    return vec_step(x, vec_is_zero(span[1]) ? 0.5 : 1.0 / 3, vec_add(span[0], span[1]));
}

double view_depth(Vec x, const Vec span[2])
{
    const double a = AZIMUTH * M_PI / 180, e = ELEVATION * M_PI / 180;
    return vec_dot(middle_of(x, span), vec(sin(a) * cos(e), sin(e), cos(a) * cos(e)));
}

size_t visible_images(const Box *box, Vec x, Vec reach, Vec shifts[27])
{
    size_t count = 1;
    shifts[0] = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        const double size = box_side(box, axis), from_middle = x.e[axis] - box->origin.e[axis] - size / 2;
        const size_t before = count;
        for (int side = -1; side <= 1 && box->periodic[axis]; side += 2) {
            const bool visible = fabs(from_middle + side * size) < size / 2 + reach.e[axis];
            for (size_t k = 0; k < before && visible; k++) {
                shifts[count] = shifts[k];
                shifts[count++].e[axis] = side * size;
            }
        }
    }
    return count;
}

static Shape shape_of(const Element *element, const Box *box, const Vec *x, const Vec *v)
{
    double speed = 0;
    for (int m = 0; m < element->size && v; m++)
        speed += vec_norm(v[element->vertex[m]]) / element->size;
    Shape shape = {element->size == SEGMENT ? SHAPE_LINE : SHAPE_FACE, .x = x[element->vertex[0]],
                   .speed = speed};
    for (int m = 1; m < element->size; m++)
        shape.span[m - 1] = box_separation(box, x[element->vertex[m]], shape.x);
    return shape;
}

void surface_shapes(const Surface *surface, const Case *setup, const Vec *x, const Vec *v, double margin,
                    void (*take)(void *context, const Shape *shape), void *context)
{
    const Box *box = &setup->box;
    for (size_t k = 0; k < surface->mesh.count; k++) {
        Shape shape = shape_of(&surface->mesh.items[k], box, x, v);
        Vec center, reach, shifts[27]; // of its bounds, from its first corner
        for (int axis = 0; axis < 3; axis++) {
            const double a = shape.span[0].e[axis], b = shape.span[1].e[axis];
            const double low = fmin(0, fmin(a, b)), high = fmax(0, fmax(a, b));
            center.e[axis] = (low + high) / 2;
            reach.e[axis] = (high - low) / 2 + margin;
        }
        const Vec wrapped = box_wrap(box, vec_add(shape.x, center), NULL);
        const size_t count = visible_images(box, wrapped, reach, shifts);
        for (size_t image = 0; image < count; image++) {
            shape.x = vec_sub(vec_add(wrapped, shifts[image]), center);
            shape.is_image = image > 0;
            take(context, &shape);
        }
    }
    const Obstacles *obstacles =
        surface->covered && box->dimension == 3 ? setup->model->traits(setup).obstacles : NULL;
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++) {
        const Sphere *sphere = &obstacles->spheres[k];
        if (!sphere->hollow)
            take(context, &(Shape){SHAPE_SPHERE, .x = sphere->center, .radius = sphere->radius});
    }
}
