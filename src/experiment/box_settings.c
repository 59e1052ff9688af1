// Reads an experiment's `dimension` and `box`.
#include "experiment/settings.h"
#include "util/text.h"

#include <string.h>

Status node_read_dimension(const Node *root, int *dimension, Error *error)
{
    const Node *given = node_get(root, "dimension"), *size = node_get(node_get(root, "box"), "size");
    long value = size && size->kind == NODE_LIST && size->count == 3 ? 3 : size ? 2 : *dimension;
    if (given && (node_read_integer(given, ANY_VALUE, 3, &value, error) != STATUS_OK || value < 2))
        return FAIL_NODE(error, given, "dimension must be 2 or 3, not '%.60s'",
                         given->text ? given->text : "");
    *dimension = (int)value;
    return STATUS_OK;
}

// "xy", or a list of letters, or a flag per axis.
static Status read_axes(const Node *node, Status (*set)(Box *, const char *, Error *), Box *box, Error *error)
{
    char axes[64] = "";
    bool flag;
    if (node->kind == NODE_TEXT)
        FORMAT(axes, "%s",
               node_read_flag(node, &flag, error) != STATUS_OK ? node->text
               : flag                                          ? "all"
                                                               : "none");
    size_t axis = 0;
    FOR_EACH_CHILD (item, node) {
        const bool is_flag = node_read_flag(item, &flag, error) == STATUS_OK;
        if (node->kind != NODE_LIST || item->kind != NODE_TEXT ||
            (is_flag && node->count != (size_t)box->dimension) || axis == 3)
            return FAIL_NODE(error, node, "%s takes axes such as 'xy', 'none', or one flag per axis",
                             node->key);
        if (!is_flag || flag)
            axes[strlen(axes)] = *(is_flag ? &AXIS_NAMES[axis] : strlen(item->text) == 1 ? item->text : "?");
        axis++;
    }
    return node_locate(node, set(box, node->kind == NODE_LIST && !*axes ? "none" : axes, error), error);
}

static Status read_tilt(const Node *node, Box *box, Error *error)
{
    const bool is_lone = box->dimension == 2 && node->kind == NODE_TEXT;
    if (!is_lone && (node->kind != NODE_LIST || node->count != (box->dimension == 2 ? 1 : 3)))
        return FAIL_NODE(error, node, "tilt must be %s",
                         box->dimension == 2 ? "[xy] in 2D" : "[xy, xz, yz] in 3D");
    Vec tilt = vec(0, 0, 0);
    if (is_lone)
        TRY(node_read_number(node, ANY_VALUE, &tilt.e[0], error));
    int k = 0;
    FOR_EACH_CHILD (item, node)
        TRY(node_read_number(item, ANY_VALUE, &tilt.e[k++], error));
    box_set_tilt(box, tilt);
    return STATUS_OK;
}

// An open axis is no longer periodic, unless `periodic` names it too, which box_check then refuses.
static Status read_faces(const Node *node, Box *box, Error *error)
{
    const Node *periodic = node_get(node, "periodic"), *open = node_get(node, "open");
    if (open)
        TRY(read_axes(open, box_set_open, box, error));
    if (periodic)
        TRY(read_axes(periodic, box_set_periodic, box, error));
    for (int axis = 0; axis < 3; axis++) {
        box->periodic[axis] &= periodic || !box->open[axis];
        box->open[axis] &= open || !box->periodic[axis];
    }
    return STATUS_OK;
}

Status node_read_box(const Node *node, Box *box, Error *error)
{
    static const char *const KEYS[] = {"size", "origin", "periodic", "open", "tilt", "shear", NULL};
    if (!node)
        return STATUS_OK;
    if (node->kind == NODE_TEXT && strcmp(node->text, "none") == 0) {
        *box = (Box){.dimension = box->dimension};
        return STATUS_OK;
    }
    TRY(node_require_keys(node, "box key", KEYS, error));
    for (const char *const *key = KEYS; *key; key++)
        TRY(node_refuse_blank(node, *key, error));
    const Node *size = node_get(node, "size"), *origin = node_get(node, "origin"),
               *tilt = node_get(node, "tilt"), *shear = node_get(node, "shear");
    if (!size && !box->bounded)
        return FAIL_NODE(error, node, "the box needs a 'size'");
    if (size) {
        *box = (Box){.dimension = box->dimension, .bounded = true};
        Vec sides;
        TRY(node_read_vector(size, POSITIVE, box->dimension, &sides, error));
        box_set_sides(box, sides);
        TRY(box_set_periodic(box, "all", error));
    }
    if (origin)
        TRY(node_read_vector(origin, ANY_VALUE, box->dimension, &box->origin, error));
    for (int axis = 0; axis < box->dimension; axis++)
        if (!isfinite(box_upper(box, axis)) || box_upper(box, axis) == box->origin.e[axis])
            return FAIL_NODE(error, node, "a double cannot hold both faces of the box along %c",
                             AXIS_NAMES[axis]);
    if (tilt)
        TRY(read_tilt(tilt, box, error));
    if (shear)
        TRY(node_read_number(shear, ANY_VALUE, &box->shear, error));
    TRY(read_faces(node, box, error));
    return node_locate(shear ? shear : tilt ? tilt : node, box_check(box, error), error);
}
