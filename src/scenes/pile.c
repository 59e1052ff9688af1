// A loose column of grains. Each keeps to its own cell of a lattice, so no two overlap.
#include "core/random.h"
#include "scenes/scene.h"

typedef struct {
    long count, side, seed;
    double radius, spread, gap;
    Vec base;
} Options;

#define ROW(member, kind) PARAMETER(Options, member, kind)
static const Parameter OPTIONS[] = {
    {ROW(count, INTEGER), "100", "the number of grains", POSITIVE},
    {ROW(side, INTEGER), NULL, "grains along x, and along z in 3D (a square or a cube if unset)", POSITIVE},
    {ROW(radius, NUMBER), "0.5", "the largest radius; a grain of that size has mass 1", POSITIVE},
    {ROW(spread, NUMBER), "0.2", "radii go down by up to this share, and masses with the volume",
     FROM_0_TO_1},
    {ROW(gap, NUMBER), "0.1", "a grain's cell is wider than the largest grain by this share", NOT_NEGATIVE},
    {ROW(base, POINT), NULL,
     "the middle of the column's foot (that of the box's lower y face if unset, or 0)"},
    {ROW(seed, INTEGER), "1", "picks the radii, and each grain's place in its cell", NOT_NEGATIVE},
    {0},
};

static Status require_room(const Box *box, Vec corner, Vec size, Error *error)
{
    for (int axis = 0; box->bounded && axis < box->dimension; axis++) {
        const double from = corner.e[axis], to = from + size.e[axis], slack = 1e-12 * box_side(box, axis);
        if (box->periodic[axis] ? size.e[axis] > box_side(box, axis) + slack
                                : !box->open[axis] && (from < box->origin.e[axis] - slack ||
                                                       to > box_upper(box, axis) + slack))
            return FAIL(error, STATUS_BAD_INPUT,
                        "the pile goes from %g to %g along %c, and does not fit the box", from, to,
                        AXIS_NAMES[axis]);
    }
    return STATUS_OK;
}

static Status build(const void *options, SceneRequest *request, Error *error)
{
    const Options *o = options;
    const Box *box = request->box;
    const int dimension = box->dimension;
    const double pitch = 2 * o->radius * (1 + o->gap), count = (double)o->count;
    const double side = o->side > 0 ? (double)o->side : ceil(pow(count, 1.0 / dimension) - 1e-9);
    const double depth = dimension == 3 ? side : 1;
    const Vec size = vec_scale(pitch, vec(side, ceil(count / (side * depth)), dimension == 3 ? side : 0));
    const Vec base = isnan(o->base.e[0]) ? box_point(box, vec(0.5, 0, 0.5)) : o->base;
    const Vec corner = vec_sub(base, vec(size.e[0] / 2, 0, size.e[2] / 2));
    TRY(require_room(box, corner, size, error));
    TRY(scene_resize(request, count, error));
    Particles *p = request->particles;
    Random random = {.seed = (uint64_t)o->seed};
    for (size_t i = 0; i < p->count; i++) {
        const double share = 1 - o->spread * random_between(&random, 0, 1), row = floor((double)i / side);
        const Vec cell = vec(fmod((double)i, side) + 0.5, floor(row / depth) + 0.5,
                             dimension == 3 ? fmod(row, depth) + 0.5 : 0);
        p->radius[i] = share * o->radius;
        p->mass[i] = pow(share, dimension);
        p->x[i] = vec_step(vec_step(corner, pitch, cell), pitch / 2 - p->radius[i],
                           random_in_cube(&random, dimension));
    }
    request->spacing = pitch;
    return STATUS_OK;
}

const Scene pile_scene = {.name = "pile",
                          .summary = "a loose column of unequal grains that do not overlap",
                          .options = OPTIONS,
                          .options_size = sizeof(Options),
                          .build = build};
