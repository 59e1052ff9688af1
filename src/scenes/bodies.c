// A chain, a cloth and a block: grids of one, two and three directions, cut into elements.
#include "scenes/scene.h"

typedef struct {
    int directions;
    long count[3];
    Vec first, step[3];
    bool closed;
} Grid;

// Whether the row along this direction ends one step short of its own image.
static bool meets_its_image(const Grid *grid, int direction, const Box *box)
{
    const Vec span = vec_scale((double)grid->count[direction], grid->step[direction]);
    return vec_norm(box_separation(box, span, vec(0, 0, 0))) < 1e-9 * vec_norm(span);
}

// Each order of the directions is a path across the cell, and its corners are one element (Kuhn's
// triangulation). Neighboring cells then agree on the diagonal of their common face.
static Status cut_cell(const Grid *grid, const long cell[3], Mesh *mesh, Error *error)
{
    static const int ORDERS[][3] = {{0, 1, 2}, {1, 0, 2}, {1, 2, 0}, {2, 1, 0}, {2, 0, 1}, {0, 2, 1}};
    const long *count = grid->count;
    for (int order = 0; order < (grid->directions == 3 ? 6 : grid->directions); order++) {
        Element element = {.size = grid->directions + 1};
        long at[3] = {cell[0], cell[1], cell[2]};
        for (int m = 0; m < element.size; m++) {
            if (m > 0)
                at[ORDERS[order][m - 1]]++;
            // Every other path is the mirror image of the first, so two of its corners change places.
            element.vertex[order % 2 && m < 2 ? 1 - m : m] =
                (uint32_t)(at[0] % count[0] + count[0] * (at[1] % count[1] + count[1] * (at[2] % count[2])));
        }
        TRY(mesh_add(mesh, element, error));
    }
    return STATUS_OK;
}

static Status count_cells(const Grid *grid, const SceneRequest *request, long cells[3], Error *error)
{
    bool closes_any = false;
    for (int direction = 0; direction < grid->directions; direction++) {
        const bool closes = grid->closed && meets_its_image(grid, direction, request->box);
        if (grid->count[direction] < 2 + closes)
            return FAIL(error, STATUS_BAD_INPUT, "a%s row needs at least %d particles",
                        closes ? " closed" : "", 2 + closes);
        if (closes && request->box->shear != 0 && grid->step[direction].e[1] != 0)
            return FAIL(error, STATUS_BAD_INPUT,
                        "shear would tear a body that is closed through the seam of y");
        cells[direction] = grid->count[direction] - !closes;
        closes_any |= closes;
    }
    if (grid->closed && !closes_any)
        return FAIL(error, STATUS_BAD_INPUT,
                    "'closed' needs a periodic box that a row spans exactly, but %ld steps of %g make %g",
                    grid->count[0], vec_norm(grid->step[0]),
                    (double)grid->count[0] * vec_norm(grid->step[0]));
    // Each edge of an element is a sum of some of the steps.
    double longest = 0;
    for (int chosen = 1; chosen < 1 << grid->directions; chosen++) {
        Vec edge = vec(0, 0, 0);
        for (int direction = 0; direction < grid->directions; direction++)
            edge = vec_step(edge, chosen >> direction & 1, grid->step[direction]);
        longest = fmax(longest, vec_norm(edge));
    }
    if (longest >= box_longest_range(request->box))
        return FAIL(error, STATUS_BAD_INPUT,
                    "an edge is %g long, and must be under half the periodic box (%g)", longest,
                    box_longest_range(request->box));
    return STATUS_OK;
}

static Status build_grid(const Grid *grid, SceneRequest *request, Error *error)
{
    // A particle's share of the elements and the constraints, by the number of directions.
    static const double BODY_BYTES[] = {0, 200, 500, 1700};
    const long *count = grid->count;
    long cells[3] = {1, 1, 1};
    TRY(count_cells(grid, request, cells, error));
    request->further_bytes = BODY_BYTES[grid->directions];
    TRY(scene_resize(request, (double)count[0] * (double)count[1] * (double)count[2], error));
    for (long i = 0; i < (long)request->particles->count; i++) {
        const long at[3] = {i % count[0], i / count[0] % count[1], i / count[0] / count[1]};
        Vec x = grid->first;
        for (int direction = 0; direction < 3 && direction < grid->directions; direction++)
            x = vec_step(x, (double)at[direction], grid->step[direction]);
        request->particles->x[i] = x;
        if (at[0] < cells[0] && at[1] < cells[1] && at[2] < cells[2])
            TRY(cut_cell(grid, at, request->mesh, error));
    }
    return STATUS_OK;
}

static double usual_spacing(const Box *box, bool closed, long count)
{
    return closed && box->periodic[0] ? box_side(box, 0) / (double)count : 1;
}

// ---- chain

typedef struct {
    long count;
    Vec first, offset;
    double end_mass;
    bool closed;
} Chain;

static const Parameter CHAIN[] = {
    {PARAMETER(Chain, count, INTEGER), "10", "the number of particles", POSITIVE},
    {PARAMETER(Chain, first, POINT), "0", "where particle 0 is"},
    {PARAMETER(Chain, offset, VECTOR), NULL,
     "from each particle to the next (if unset, 1 along x, or what closes the chain)"},
    {PARAMETER(Chain, end_mass, NUMBER), NULL, "the mass of the last particle (as the others if unset)",
     POSITIVE},
    {PARAMETER(Chain, closed, FLAG), "false", "joins the last particle to the first through a seam"},
    {0},
};

static Status build_chain(const void *options, SceneRequest *request, Error *error)
{
    const Chain *o = options;
    const Vec offset =
        isnan(o->offset.e[0]) ? vec(usual_spacing(request->box, o->closed, o->count), 0, 0) : o->offset;
    if (vec_is_zero(offset))
        return FAIL(error, STATUS_BAD_INPUT, "'offset' must not be 0");
    TRY(build_grid(&(Grid){1, {o->count, 1, 1}, o->first, {offset}, o->closed}, request, error));
    request->particles->fixed[0] = !o->closed;
    request->end_mass = o->end_mass;
    return STATUS_OK;
}

const Scene chain_scene = {.name = "chain",
                           .summary = "particles in a line, each tied to the next",
                           .options = CHAIN,
                           .options_size = sizeof(Chain),
                           .build = build_chain,
                           .is_body = true};

// ---- cloth and block

typedef struct {
    long side, rows, layers;
    double spacing;
    Vec first;
    bool upright, closed;
} Sheets;

#define ROW(member, kind) PARAMETER(Sheets, member, kind)
#define PLACE_OPTIONS                                                                                 \
    {ROW(spacing, NUMBER), NULL, "between neighbors (if unset, 1, or what closes a row)", POSITIVE},  \
        {ROW(first, POINT), "0", "where particle 0 is"},                                              \
    {                                                                                                 \
        ROW(closed, FLAG), "false", "joins its ends through each seam where it spans the box exactly" \
    }

static const Parameter CLOTH[] = {
    {ROW(side, INTEGER), "10", "particles in a row, along x", POSITIVE},
    {ROW(rows, INTEGER), NULL, "rows along z (as many as `side` if unset)", POSITIVE},
    {ROW(upright, FLAG), "false", "the rows follow each other down y instead"},
    PLACE_OPTIONS,
    {0},
};

static const Parameter BLOCK[] = {
    {ROW(side, INTEGER), "4", "particles in a row, along x", POSITIVE},
    {ROW(rows, INTEGER), NULL, "rows along y (as many as `side` if unset)", POSITIVE},
    {ROW(layers, INTEGER), NULL, "layers along z in 3D (likewise)", POSITIVE},
    PLACE_OPTIONS,
    {0},
};

// A row that spans the box's side follows the box's edge instead, and so meets its image at any tilt.
static void follow_edges(Grid *grid, const Box *box)
{
    const Box cell = box_reduced(box);
    for (int direction = 1; direction < 3 && direction < grid->directions; direction++) {
        Vec *step = &grid->step[direction];
        const int axis = step->e[1] != 0 ? 1 : 2;
        const double sides = step->e[axis] * (double)grid->count[direction] / box_side(box, axis);
        for (int earlier = 0; earlier < axis && box->periodic[axis] && fabs(fabs(sides) - 1) < 1e-9;
             earlier++)
            step->e[earlier] = sides * box_edge(&cell, axis).e[earlier] / (double)grid->count[direction];
    }
}

static Grid grid_of(const Sheets *o, const Box *box, int directions, Vec across)
{
    const double spacing = isnan(o->spacing) ? usual_spacing(box, o->closed, o->side) : o->spacing;
    const long layers = o->layers > 0 ? o->layers : o->side;
    Grid grid = {directions,
                 {o->side, o->rows > 0 ? o->rows : o->side, directions == 3 ? layers : 1},
                 o->first,
                 {vec(spacing, 0, 0), vec_scale(spacing, across), vec(0, 0, spacing)},
                 o->closed};
    if (o->closed && !box_is_upright(box))
        follow_edges(&grid, box);
    return grid;
}

static Status build_cloth(const void *options, SceneRequest *request, Error *error)
{
    const Sheets *o = options;
    if (request->box->dimension != 3)
        return FAIL(error, STATUS_BAD_INPUT, "a cloth needs 3D; in 2D, the scene 'block' makes triangles");
    const Grid grid = grid_of(o, request->box, 2, o->upright ? vec(0, -1, 0) : vec(0, 0, 1));
    TRY(build_grid(&grid, request, error));
    request->particles->fixed[0] = request->particles->fixed[o->side - 1] = !o->closed;
    return STATUS_OK;
}

static Status build_block(const void *options, SceneRequest *request, Error *error)
{
    const Grid grid = grid_of(options, request->box, request->box->dimension, vec(0, 1, 0));
    return build_grid(&grid, request, error);
}

const Scene cloth_scene = {.name = "cloth",
                           .summary = "a sheet of triangles in 3D",
                           .options = CLOTH,
                           .options_size = sizeof(Sheets),
                           .build = build_cloth,
                           .is_body = true,
                           .needs_3d = true};

const Scene block_scene = {.name = "block",
                           .summary = "a solid of tetrahedra, or of triangles in 2D",
                           .options = BLOCK,
                           .options_size = sizeof(Sheets),
                           .build = build_block,
                           .is_body = true};
