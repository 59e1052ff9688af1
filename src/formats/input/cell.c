#include "formats/input/cell.h"

// As a share of the cell's size. A few roundings of a double are far below it.
#define NEGLIGIBLE 1e-13

Vec without_rounding(Vec a, double scale)
{
    for (int axis = 0; axis < 3; axis++)
        a.e[axis] = fabs(a.e[axis]) <= NEGLIGIBLE * scale ? 0 : a.e[axis];
    return a;
}

static Vec unit_along(int axis)
{
    return vec(axis == 0, axis == 1, axis == 2);
}

// Scaled first, since the squares of its components may be beyond a double.
static Vec direction_of(Vec a)
{
    const double largest = vec_largest(a);
    return largest == 0 ? a : vec_unit(vec(a.e[0] / largest, a.e[1] / largest, a.e[2] / largest));
}

// Gives each missing direction one at right angles to the others, and near to its own axis.
static void complete_directions(Vec directions[3])
{
    for (int axis = 2; axis >= 0; axis--) {
        if (!vec_is_zero(directions[axis]))
            continue;
        const Vec one = directions[(axis + 1) % 3], other = directions[(axis + 2) % 3];
        const Vec known = vec_add(one, other), own = unit_along(axis);
        const Vec start = fabs(vec_dot(own, known)) < 0.9 ? own : unit_along((axis + 1) % 3);
        const Vec across = vec_is_zero(one) || vec_is_zero(other)
                               ? vec_step(start, -vec_dot(start, known), known)
                               : vec_cross(one, other);
        directions[axis] = direction_of(vec_scale(across.e[axis] < 0 ? -1 : 1, across));
    }
}

// The box's z is on the side of the file's, so that a 2D cell only turns in its plane.
static void find_axes(UnitCell *cell)
{
    Vec directions[3];
    for (int axis = 0; axis < 3; axis++)
        directions[axis] = direction_of(cell->edge[axis]);
    complete_directions(directions);
    const Vec a = directions[0], b = directions[1], normal = vec_unit(vec_cross(a, b));
    cell->is_turned = fmax(fabs(a.e[1]), fmax(fabs(a.e[2]), fabs(b.e[2]))) > NEGLIGIBLE;
    cell->axes[2] = vec_scale(normal.e[2] < 0 ? -1 : 1, normal);
    cell->axes[0] = a;
    cell->axes[1] = vec_cross(cell->axes[2], a);
}

Status cell_to_box(UnitCell *cell, Box *box, Error *error)
{
    if (box->dimension == 2) {
        cell->edge[2] = vec(0, 0, 0);
        cell->origin.e[2] = 0;
    }
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = fmax(size, vec_largest(cell->edge[axis]));
    for (int axis = 0; axis < 2 && box->dimension == 2; axis++) {
        if (fabs(cell->edge[axis].e[2]) > NEGLIGIBLE * size)
            return FAIL(error, STATUS_BAD_INPUT, "the frame is 2D, but the cell's vector %c has a z",
                        "abc"[axis]);
        cell->edge[axis].e[2] = 0;
    }
    find_axes(cell);
    box->origin = to_box_axes(cell, cell->origin);
    Vec edges[3];
    for (int axis = 0; axis < 3; axis++) {
        const Vec edge = to_box_axes(cell, cell->edge[axis]);
        if (!vec_is_finite(edge) ||
            (!vec_is_zero(cell->edge[axis]) && fabs(edge.e[axis]) <= 10 * NEGLIGIBLE * vec_largest(edge)))
            return FAIL(error, STATUS_BAD_INPUT, "the cell's vectors span no %s",
                        box->dimension == 2 ? "area" : "volume");
        cell->reversed[axis] = edge.e[axis] < 0;
        if (cell->reversed[axis])
            box->origin = vec_add(box->origin, edge);
        edges[axis] = without_rounding(vec_scale(cell->reversed[axis] ? -1 : 1, edge), size);
        box_set_side(box, axis, fabs(edge.e[axis]));
    }
    box_set_tilt(box, vec(edges[1].e[0], edges[2].e[0], edges[2].e[1]));
    box->bounded = true;
    return STATUS_OK;
}

static Vec unless_same(Vec derived, Vec given, double size)
{
    return vec_largest(vec_sub(derived, given)) <= 10 * NEGLIGIBLE * size ? given : derived;
}

UnitCell cell_of_box(const UnitCell *given, const Box *box)
{
    UnitCell cell = *given;
    cell.origin = to_file_axes(given, box->origin);
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        const Vec edge = to_file_axes(given, box_period(box, axis));
        size = fmax(size, vec_largest(edge));
        cell.edge[axis] = given->reversed[axis] ? vec_sub(vec(0, 0, 0), edge) : edge;
        if (given->reversed[axis])
            cell.origin = vec_add(cell.origin, edge);
    }
    if (!cell_is_general(given))
        return cell;
    for (int axis = 0; axis < 3; axis++)
        cell.edge[axis] = unless_same(cell.edge[axis], given->edge[axis], size);
    cell.origin = unless_same(cell.origin, given->origin, fmax(size, vec_largest(cell.origin)));
    return cell;
}
