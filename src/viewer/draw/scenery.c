#include "viewer/draw/scenery.h"

#include "models/boundaries.h"

// The box with each wall where it has moved to.
typedef struct {
    const Box *box;
    Vec lower, upper; // in fractions of its edges
    Vec travel[MAX_WALLS];
    bool moves[MAX_WALLS];
} Walls;

static Walls walls_of(const Pane *pane)
{
    Walls walls = {.box = &pane->box, .upper = vec(1, 1, 1)};
    Boundaries all;
    boundaries_list(&all, walls.box, pane->obstacles);
    for (int wall = 0, k = 0; wall < MAX_WALLS; wall++) {
        const int axis = wall / 2;
        if (!box_has_walls(walls.box, axis))
            continue;
        const Boundary *boundary = &all.items[k++];
        walls.moves[wall] = boundary->motion != NULL;
        walls.travel[wall] = boundary->displacement;
        (wall % 2 ? &walls.upper : &walls.lower)->e[axis] +=
            boundary->displacement.e[axis] / box_side(walls.box, axis);
    }
    return walls;
}

// Bit k of `corner` picks the upper end of axis k.
static Vec corner_of(const Walls *walls, int corner)
{
    Vec fractions;
    for (int axis = 0; axis < 3; axis++)
        fractions.e[axis] = (corner >> axis & 1 ? walls->upper : walls->lower).e[axis];
    return box_point(walls->box, fractions);
}

static void face_corners(const Walls *walls, int face, Vec corners[4])
{
    const int axis = face / 2, own = face % 2 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    const int around[4] = {0, u, u | v, v};
    for (int k = 0; k < 4; k++)
        corners[k] = corner_of(walls, own | around[k]);
}

// Whether the eye sees a face from inside the box. In 2D only the lower face of z counts, which is the box.
static bool is_far(const Pane *pane, const Walls *walls, int face)
{
    if (!pane_is_3d(pane))
        return face == 4;
    const Vec sight = pane_sight(pane, corner_of(walls, face % 2 << face / 2));
    return (vec_dot(sight, box_face_normal(walls->box, face / 2)) > 0) == face % 2;
}

void sketch_backdrop(Sketch *sketch, const Pane *pane)
{
    const Walls walls = walls_of(pane);
    for (int face = 0; face < 6 && pane->box.bounded; face++) {
        if (!is_far(pane, &walls, face) || (pane_is_3d(pane) && !box_has_walls(&pane->box, face / 2)))
            continue;
        static const double OPACITY[] = {0.06, 0.11, 0.04};
        Vec corners[4];
        face_corners(&walls, face, corners);
        sketch_polygon(sketch, pane, corners, 4,
                       walls.moves[face] ? INK(MOVING_WALL, 0.16) : INK(WALL, OPACITY[face / 2]));
    }
}

// Higher ranks decide how an edge between two faces looks. Walls are shaded too, so they need no outline.
enum { FACE_WALL, FACE_OPEN, FACE_SEAM, FACE_MOVING };

static int rank_of(const Walls *walls, int face)
{
    if (box_has_walls(walls->box, face / 2))
        return walls->moves[face] ? FACE_MOVING : FACE_WALL;
    return walls->box->periodic[face / 2] ? FACE_SEAM : FACE_OPEN;
}

static void sketch_edge(Sketch *sketch, const Pane *pane, const Walls *walls, int corner, int along)
{
    const Pen pens[] = {[FACE_OPEN] = {INK(WALL, 0.45), 1.2, 1.5, 4},
                        [FACE_SEAM] = {INK(SEAM, 0.9), 1.3, 7, 5},
                        [FACE_WALL] = {INK(WALL, 0.8), 1.3, 0, 0},
                        [FACE_MOVING] = {INK(MOVING_WALL, 1), 1.8, 0, 0}};
    int face = -1;
    for (int axis = 0; axis < walls->box->dimension; axis++) {
        const int beside = 2 * axis + (corner >> axis & 1);
        if (axis != along && (face < 0 || rank_of(walls, beside) > rank_of(walls, face)))
            face = beside;
    }
    if (face < 0)
        return;
    const Vec a = corner_of(walls, corner), b = corner_of(walls, corner | 1 << along);
    const int rank = rank_of(walls, face);
    if (rank == FACE_OPEN || rank == FACE_SEAM || pane_is_3d(pane)) {
        sketch_line(sketch, pane, a, b, pens[rank]);
        return;
    }
    const Vec inward = vec_scale(face % 2 ? -1 : 1, box_face_normal(walls->box, face / 2));
    sketch_hatched(sketch, pane, a, b, inward, walls->travel[face],
                   rank == FACE_WALL ? INK(WALL, 1) : INK(MOVING_WALL, 1));
}

// Arrows show which way the images slide, and a stroke where their seam along x has come to.
static void sketch_shear(Sketch *sketch, const Pane *pane)
{
    const Box *box = &pane->box;
    const Pen pen = {INK(SEAM, 0.9), 1.5, 0, 0};
    for (int side = -1; side <= 1; side += 2) {
        const double face = (side + 1) / 2.0, slide = side * box_slide(box) / box_side(box, 0);
        const Vec out = vec(0, side * 12 * pane_pixel(pane), 0);
        const Vec span = vec(side * copysign(box_side(box, 0) / 5, box->shear), 0, 0);
        sketch_arrow(sketch, pane, vec_step(vec_add(box_point(box, vec(0.5, face, 0.5)), out), -0.5, span),
                     span, pen);
        const Vec seam = box_point(box, vec(slide - floor(slide), face, 0));
        sketch_line(sketch, pane, seam,
                    pane_is_3d(pane) ? vec_add(seam, box_edge(box, 2)) : vec_step(seam, 2, out), pen);
    }
}

void sketch_box(Sketch *sketch, const Pane *pane)
{
    if (!pane->box.bounded)
        return;
    const Walls walls = walls_of(pane);
    for (int corner = 0; corner < 1 << pane->box.dimension; corner++)
        for (int along = 0; along < pane->box.dimension; along++)
            if (!(corner >> along & 1))
                sketch_edge(sketch, pane, &walls, corner, along);
    if (pane->box.shear != 0 && vec_is_zero(pane->shift))
        sketch_shear(sketch, pane);
}

// Free space has cells from its origin on, as far as the picture was framed.
static Box box_of_cells(const Pane *pane)
{
    if (pane->box.bounded)
        return pane->box;
    const Camera *camera = &pane->picture->camera;
    const double range = pane->shot->range;
    Vec lower = vec(0, 0, 0), sides = lower;
    for (int axis = 0; axis < camera->dimension; axis++) {
        lower.e[axis] = range * floor(camera->lower.e[axis] / range);
        sides.e[axis] = range * ceil((camera->upper.e[axis] - lower.e[axis]) / range) * (1 + 1e-12);
    }
    return box_upright(camera->dimension, lower, sides, "none");
}

// The lines of one face that part the cells along `axis`. None are drawn that would be too close to tell
// apart.
static void sketch_rulings(Sketch *sketch, const Pane *pane, const Box *box, Vec start, int axis, int along)
{
    const Fields *fields = pane->shot->fields;
    const double cells =
        fields ? fields->grid.cells[axis] : fmax(1, floor(box_width(box, axis) / pane->shot->range));
    const double pixels = box_width(box, axis) / cells / pane_pixel(pane);
    if (!(pixels >= 3))
        return;
    const Pen pen = {INK(WALL, fmin(0.3, pixels / 50)), 1, 0, 0};
    const double middle = round(cells * box_fractions(box, pane->picture->camera.target).e[axis]),
                 reach = 2000;
    const double first = fmax(0, middle - reach), last = fmin(cells, middle + reach);
    for (int k = 0; k <= last - first; k++) {
        start.e[axis] = (first + k) / cells;
        const Vec a = box_point(box, start);
        sketch_line(sketch, pane, a, vec_add(a, box_edge(box, along)), pen);
    }
}

void sketch_cells(Sketch *sketch, const Pane *pane)
{
    if (!pane->shot->fields && !(pane->shot->range > 0))
        return;
    const Box box = box_of_cells(pane);
    const Walls walls = {.box = &box, .upper = vec(1, 1, 1)};
    for (int face = 0; face < 6; face++) {
        if (!is_far(pane, &walls, face))
            continue;
        const int u = (face / 2 + 1) % 3, v = (face / 2 + 2) % 3;
        Vec start = vec(0, 0, 0);
        start.e[face / 2] = face % 2;
        sketch_rulings(sketch, pane, &box, start, u, v);
        sketch_rulings(sketch, pane, &box, start, v, u);
    }
}
