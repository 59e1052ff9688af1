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

Shape walls_shape(const Case *setup, double time)
{
    const Box box = box_at(&setup->box, time);
    Boundaries all;
    boundaries_list(&all, &box, setup->model->traits(setup).obstacles);
    Shape walls = {SHAPE_WALLS, .x = box.origin, .span = {box_sides(&box)}};
    for (int axis = 0; axis < 3; axis++) {
        if (box_has_walls(&box, axis) && isfinite(all.upper.e[axis] - all.lower.e[axis])) {
            walls.x.e[axis] = all.lower.e[axis];
            walls.span[0].e[axis] = all.upper.e[axis] - all.lower.e[axis];
        }
    }
    return walls;
}

// How far a fraction of the box's edges changes within this reach.
static double reach_in_fractions(const Box *box, int axis, Vec reach)
{
    double sum = 0;
    for (int along = 0; along < 3; along++) {
        Vec x = box->origin;
        x.e[along] += reach.e[along];
        sum += fabs(box_fractions(box, x).e[axis]);
    }
    return sum;
}

size_t visible_images(const Box *box, Vec x, Vec reach, Vec shifts[27])
{
    size_t count = 1;
    shifts[0] = vec(0, 0, 0);
    // x comes last, since a period along y also slides along it.
    for (int axis = 2; axis >= 0; axis--) {
        if (!box->periodic[axis])
            continue;
        const Vec period = box_period(box, axis);
        const double limit = 0.5 + reach_in_fractions(box, axis, reach);
        for (size_t k = 0, before = count; k < before; k++) {
            const double fraction = box_fractions(box, vec_add(x, shifts[k])).e[axis];
            const double slid = k > 0 && axis == 0 && box->shear != 0 ? floor(fraction) : 0;
            shifts[k] = vec_step(shifts[k], -slid, period);
            for (int side = -1; side <= 1; side += 2)
                if (fabs(fraction - slid + side - 0.5) < limit)
                    shifts[count++] = vec_step(shifts[k], side, period);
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

void surface_shapes(const Surface *surface, const Case *setup, double time, const Vec *x, const Vec *v,
                    double margin, void (*take)(void *context, const Shape *shape), void *context)
{
    const Box now = box_at(&setup->box, time), *box = &now;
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
