#include "viewer/draw/scenery.h"

#include "models/boundaries.h"
#include "study/surface.h"

enum { HATCH_PIXELS = 7, CIRCLE_SEGMENTS = 96, MOST_CUT_CORNERS = 4 + 6 + MAX_OBSTACLES };

static void sketch_stroke(Sketch *sketch, const Pane *pane, Vec x, Vec normal, Ink ink)
{
    const Vec slant = vec(normal.e[1] - normal.e[0], -normal.e[0] - normal.e[1], 0);
    ink.alpha /= 2;
    sketch_line(sketch, pane, x, vec_step(x, HATCH_PIXELS * pane_pixel(pane), slant), (Pen){ink, 1, 0, 0});
}

// The length of a vector whose square may be out of range.
static double length_of(const Pane *pane, Vec a)
{
    return pane_pixel(pane) * vec_norm(vec_scale(1 / pane_pixel(pane), a));
}

void sketch_hatched(Sketch *sketch, const Pane *pane, Vec a, Vec b, Vec normal, Vec travel, Ink ink)
{
    sketch_line(sketch, pane, a, b, (Pen){ink, 1.6, 0, 0});
    const double length = length_of(pane, vec_sub(b, a)), spacing = 1.5 * HATCH_PIXELS * pane_pixel(pane);
    if (!(length > 0))
        return;
    // Only those near the target can be seen.
    const Vec along = vec_scale(1 / length, vec_sub(b, a));
    const PictureSize size = pane->viewport.size;
    const double middle = -pane->picture->camera.half_height * vec_dot(pane_relative(pane, a), along);
    const double reach = (size.width + size.height) * pane_pixel(pane), last = fmin(length, middle + reach);
    const double moved = vec_dot(travel, along),
                 first = moved + spacing * ceil((fmax(0, middle - reach) - moved) / spacing);
    for (int k = 0; k < size.width + size.height && first + k * spacing <= last; k++)
        sketch_stroke(sketch, pane, vec_step(a, first + k * spacing, along), normal, ink);
}

// Keeps the part of a convex polygon, or of a segment, that is on the side of the normal.
static size_t cut(Vec corners[MOST_CUT_CORNERS], size_t count, Vec point, Vec normal)
{
    Vec kept[2 * MOST_CUT_CORNERS];
    size_t size = 0;
    for (size_t k = 0; k < count; k++) {
        const Vec a = corners[k], b = corners[(k + 1) % count];
        const double from = vec_dot(vec_sub(a, point), normal), to = vec_dot(vec_sub(b, point), normal);
        if (from >= 0)
            kept[size++] = a;
        if ((from >= 0) != (to >= 0) && (count > 2 || k == 0))
            kept[size++] = vec_step(a, from / (from - to), vec_sub(b, a));
    }
    size = size < MOST_CUT_CORNERS ? size : MOST_CUT_CORNERS;
    for (size_t k = 0; k < size; k++)
        corners[k] = kept[k];
    return size;
}

// The part of a plane that is in the box or the framed region, and on the free side of the other planes.
static size_t visible_part(const Pane *pane, const Obstacles *obstacles, size_t index,
                           Vec corners[MOST_CUT_CORNERS])
{
    const Camera *camera = &pane->picture->camera;
    const Box region = pane->box.bounded ? pane->box
                                         : box_upright(camera->dimension, camera->lower,
                                                       vec_sub(camera->upper, camera->lower), "none");
    const Plane *plane = &obstacles->planes[index];
    const Vec normal = vec_unit(plane->normal), middle = box_center(&region);
    const Vec center = vec_step(middle, vec_dot(vec_sub(plane->point, middle), normal), normal);
    const double reach = 4 * (box_longest_side(&region) + vec_largest(box_tilt(&region)));
    const Vec u = vec_unit(vec_cross(normal, fabs(normal.e[2]) < 0.9 ? vec(0, 0, 1) : vec(1, 0, 0))),
              v = vec_cross(normal, u);
    size_t count = pane_is_3d(pane) ? 4 : 2;
    for (size_t k = 0; k < count; k++)
        corners[k] = vec_step(center, 2 * k < count ? reach : -reach, k % 2 && count == 4 ? v : u);
    for (int axis = 0; axis < region.dimension; axis++) {
        // A plane that lies in a face stays, and in 2D a line goes on where nothing ends it.
        const bool is_endless = !pane_is_3d(pane) && (!pane->box.bounded || region.open[axis]);
        const Vec inward = box_face_normal(&region, axis),
                  slack = vec_scale((is_endless ? 1 : 1e-9) * reach, inward);
        count = cut(corners, count, vec_sub(region.origin, slack), inward);
        count = cut(corners, count, vec_add(box_upper_corner(&region), slack), vec_scale(-1, inward));
    }
    for (size_t k = 0; k < obstacles->plane_count; k++) {
        const Vec other = vec_unit(obstacles->planes[k].normal);
        if (k != index)
            count = cut(corners, count, vec_step(obstacles->planes[k].point, -1e-9 * reach, other), other);
    }
    return count;
}

static void sketch_plane(Sketch *sketch, const Pane *pane, const Obstacles *obstacles, size_t index)
{
    Vec corners[MOST_CUT_CORNERS];
    const size_t count = visible_part(pane, obstacles, index, corners);
    const Vec normal = vec_unit(obstacles->planes[index].normal);
    if (count == 2 && !pane_is_3d(pane))
        sketch_hatched(sketch, pane, corners[0], corners[1], normal, vec(0, 0, 0), INK(WALL, 1));
    if (count < 3)
        return;
    const bool shows_free_side = vec_dot(pane_sight(pane, corners[0]), normal) < 0;
    sketch_polygon(sketch, pane, corners, count, INK(OBSTACLE, shows_free_side ? 0.4 : 0.15));
    for (size_t k = 0; k < count; k++)
        sketch_line(sketch, pane, corners[k], corners[(k + 1) % count], (Pen){INK(WALL, 0.6), 1.2, 0, 0});
}

// In 2D it is hatched outside, and in 3D it is a globe of faint lines. The list gets its exact outline.
static void sketch_hollow(Sketch *sketch, const Pane *pane, Vec center, double radius)
{
    const int strokes =
        pane_is_3d(pane) ? 0 : (int)fmin(2 * M_PI * radius / (1.5 * HATCH_PIXELS * pane_pixel(pane)), 4000);
    for (int k = 0; k < strokes; k++) {
        const Vec out = vec(cos(2 * M_PI * k / strokes), sin(2 * M_PI * k / strokes), 0);
        sketch_stroke(sketch, pane, vec_step(center, radius, out), vec_scale(-1, out), INK(WALL, 1));
    }
    for (int circle = 0; circle < 9 && pane_is_3d(pane); circle++) {
        Vec last = center;
        for (int k = 0; k <= CIRCLE_SEGMENTS; k++) {
            const double turn = 2 * M_PI * k / CIRCLE_SEGMENTS;
            const double latitude = circle < 5 ? (circle - 2) * M_PI / 6 : turn,
                         longitude = circle < 5 ? turn : circle * M_PI / 4;
            const Vec out =
                vec(cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude));
            const Vec x = vec_step(center, radius, out);
            const bool is_far = vec_dot(out, pane_sight(pane, x)) > 0;
            if (k > 0)
                sketch_line(sketch, pane, last, x, (Pen){INK(WALL, is_far ? 0.3 : 0.1), 1, 0, 0});
            last = x;
        }
    }
}

void add_obstacles(Sketch *sketch, SphereList *spheres, const Pane *pane)
{
    const Obstacles *obstacles = pane->obstacles;
    for (size_t k = 0; obstacles && k < obstacles->plane_count; k++)
        sketch_plane(sketch, pane, obstacles, k);
    for (size_t k = 0; obstacles && k < obstacles->sphere_count; k++) {
        const Sphere *sphere = &obstacles->spheres[k];
        // A flat face cuts into a sphere that its corners rest on. This much less keeps the sphere from
        // showing through.
        const double r = sphere->radius,
                     sag = r * fmin(0.03, pane->face_edge / r * (pane->face_edge / r) / 2);
        const Vec center = box_wrap(&pane->box, sphere->center, NULL);
        Vec shifts[27] = {{{0}}};
        const bool has_all_images = pane->picture->shows_images && !pane_is_3d(pane);
        const size_t count = has_all_images ? 1 : visible_images(&pane->box, center, vec(r, r, r), shifts);
        for (size_t m = 0; m < count; m++) {
            const Vec x = vec_add(center, shifts[m]);
            const SphereDetail solid = {.ink = INK(OBSTACLE, 1)},
                               hollow = {.ink = INK(WALL, 1), .look = LOOK_OUTLINE};
            sphere_list_add(spheres, pane, x, sphere->hollow ? r : r - sag, 0,
                            sphere->hollow ? hollow : solid);
            if (sphere->hollow)
                sketch_hollow(sketch, pane, x, r);
        }
    }
}

void sketch_target(Sketch *sketch, const Pane *pane)
{
    const Vec x = box_wrap(&pane->box, pane->shot->target, NULL);
    for (int k = 0; k < 4 && pane->shot->has_target; k++) {
        const Vec out = vec_scale(k < 2 ? pane_pixel(pane) : -pane_pixel(pane), pane->axes[k % 2]);
        sketch_line(sketch, pane, vec_step(x, 4, out), vec_step(x, 13, out), (Pen){INK(MOVED, 1), 2.2, 0, 0});
    }
}
