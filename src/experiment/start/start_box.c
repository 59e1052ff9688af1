#include "experiment/start/start_box.h"

#include "experiment/settings.h"
#include "models/own.h"

// An axis has two walls or none. So an open face opposite a wall gets a wall far away, at this many times the
// size of the scene.
#define OPEN_FACE_DISTANCE 16

static Status refuse_in_turned_cell(const Node *node, const char *what, Error *error)
{
    return FAIL_NODE(
        error, node,
        "%s cannot follow the file's cell, which is rotated. Put 'axes: cell' beside 'file', and give "
        "everything with x along the cell's first vector and y in the plane of the first two",
        what);
}

Status start_box_take(Experiment *experiment, const Node *map, const Snapshot *snapshot, Error *error)
{
    static const char *const AXES[] = {"file", "cell", NULL};
    Case *setup = &experiment->setup;
    const Node *given = node_get(experiment->root, "box");
    int along_cell = 0;
    TRY(node_refuse_blank(map, "axes", error));
    if (node_get(map, "axes"))
        TRY(node_read_choice(node_get(map, "axes"), "axes", AXES, &along_cell, error));
    setup->box = snapshot->box;
    box_open_slanted_walls(&setup->box);
    const bool is_replaced = node_get(given, "size") || (given && given->kind == NODE_TEXT);
    if (is_replaced && !along_cell)
        return STATUS_OK;
    experiment->cell = snapshot->cell;
    experiment->turns_vectors = snapshot->cell.is_turned && !along_cell;
    snapshot_turn(snapshot, &setup->particles);
    if (experiment->turns_vectors && setup->model == &own_model)
        return refuse_in_turned_cell(map, "a solver's own physics", error);
    const char *const keys[] = {"origin", "tilt", "shear"};
    for (size_t k = 0; k < COUNT_OF(keys) && experiment->turns_vectors; k++)
        if (node_get(given, keys[k]))
            return refuse_in_turned_cell(node_get(given, keys[k]), "this key of the box", error);
    return STATUS_OK;
}

static Status move_open_faces_away(Experiment *experiment, const Snapshot *snapshot, Error *error)
{
    Box *box = &experiment->setup.box;
    const Node *map = node_get(experiment->root, "particles");
    const double distance =
        OPEN_FACE_DISTANCE * fmax(box_longest_side(box), case_largest_diameter(&experiment->setup));
    for (int axis = 0; axis < box->dimension; axis++) {
        const bool *open = snapshot->open[axis];
        if (open[0] == open[1] || !box_has_walls(box, axis))
            continue;
        if (open[snapshot->cell.reversed[axis]])
            box->origin.e[axis] -= distance;
        box_set_side(box, axis, box_side(box, axis) + distance);
        if (!isfinite(box_upper(box, axis)))
            return FAIL_NODE(error, map, "a double cannot hold both faces of the box along %c",
                             AXIS_NAMES[axis]);
        warn_at(&experiment->warnings, map->file, map->line,
                "the file's box has one open face along %c. There the particles are free to go %g beyond it, "
                "and then meet a wall; give 'box' a size, or its 'open' axes, to choose",
                AXIS_NAMES[axis], distance);
    }
    return STATUS_OK;
}

Status start_box_complete(Experiment *experiment, const Snapshot *snapshot, Error *error)
{
    Box *box = &experiment->setup.box;
    const Node *given = node_get(experiment->root, "box"), *map = node_get(experiment->root, "particles");
    const Node *size = node_get(given, "size"), *open = node_get(given, "open");
    if (size && box_is_upright(box) && !box_is_upright(&snapshot->box) && !node_get(given, "tilt") &&
        !node_get(given, "shear"))
        warn_at(&experiment->warnings, size->file, size->line,
                "'size' replaces the file's box, and with it its %s. Leave 'size' out to keep that",
                snapshot->box.shear != 0 ? "shear" : "tilt");
    if (!snapshot->box.bounded || !box->bounded || size)
        return STATUS_OK;
    TRY(node_locate(given ? given : map, snapshot_admits_box(snapshot, box, error), error));
    // `periodic` says that the other axes have walls, where they can.
    const bool has_walls = node_get(given, "periodic") != NULL;
    for (int axis = 0; axis < box->dimension; axis++)
        box->open[axis] = snapshot->lacks_length[axis] || (box->open[axis] && (open || !has_walls));
    box_open_slanted_walls(box);
    int open_axes = 0;
    for (int axis = 0; axis < box->dimension; axis++) {
        open_axes += box->open[axis];
        if (box->open[axis] && !snapshot->box.open[axis] && !open)
            warn_at(
                &experiment->warnings, map->file, map->line,
                "the file's cell is slanted along %c, so that axis is open and has no walls. Give them as "
                "'planes', or end this warning with 'open' in 'box'",
                AXIS_NAMES[axis]);
    }
    if (open_axes == box->dimension)
        *box = (Box){.dimension = box->dimension};
    return has_walls ? STATUS_OK : move_open_faces_away(experiment, snapshot, error);
}

// A plane that was parallel to an edge must stay so.
static Vec turned(const void *cell, Vec value, bool is_point)
{
    (void)is_point;
    return without_rounding(to_box_axes(cell, value), vec_largest(value));
}

static bool has_formulas(const Parameter *parameter)
{
    bool found = parameter->type == PARAMETER_FORMULAS;
    if (parameter->type == PARAMETER_LIST)
        for (const Parameter *field = parameter->items->fields; field->name; field++)
            found |= field->type == PARAMETER_FORMULAS;
    return found;
}

Status start_box_turn_parameters(Experiment *experiment, Error *error)
{
    const Case *setup = &experiment->setup;
    if (!experiment->turns_vectors)
        return STATUS_OK;
    for (const Parameter *parameter = setup->model->parameters; parameter->name; parameter++)
        if (has_formulas(parameter) && !case_parameter_is_default(setup, parameter))
            return refuse_in_turned_cell(node_get(node_get(experiment->root, "parameters"), parameter->name),
                                         "a formula", error);
    parameters_map_vectors(setup->model->parameters, setup->parameters, turned, &experiment->cell);
    return STATUS_OK;
}
