// A body's `pinned`: a list of ids, and of regions such as {x: 0, y: [1, 2]}.
#include "experiment/start/body.h"

#include <inttypes.h>

// A region reaches this share of the body's size farther, since coordinates are rounded.
#define SLACK 1e-6

static Status pin_id(const Node *item, const Particles *particles, json_t *written, Error *error)
{
    long id;
    if (node_read_integer(item, NOT_NEGATIVE, 0x1p53 - 1, &id, error) != STATUS_OK)
        return FAIL_NODE(error, item, "an item of 'pinned' is an id, or a region such as {x: 0, y: [1, 2]}");
    const size_t i = particles_find(particles, id);
    if (i == particles->count)
        return FAIL_NODE(error, item,
                         "there is no particle %ld to pin; the body's ids go from %" PRId64 " to %" PRId64,
                         id, particles->id[0], particles->id[particles->count - 1]);
    particles->fixed[i] = true;
    return json_array_append_new(written, json_integer(id)) == 0 ? STATUS_OK : OUT_OF_MEMORY(error);
}

static Status read_interval(const Node *node, Vec *interval, Error *error)
{
    if (node->kind != NODE_LIST) {
        TRY(node_read_number(node, ANY_VALUE, &interval->e[0], error));
        interval->e[1] = interval->e[0];
        return STATUS_OK;
    }
    if (node->count == 2)
        TRY(node_read_vector(node, ANY_VALUE, 2, interval, error));
    return node->count == 2 && interval->e[0] <= interval->e[1]
               ? STATUS_OK
               : FAIL_NODE(error, node, "%s must be a number, or [least, greatest]", node->key);
}

static Status pin_region(const Node *item, const Particles *particles, int dimension, json_t *written,
                         Error *error)
{
    const char *const keys[] = {"x", "y", dimension == 3 ? "z" : NULL, NULL};
    TRY(node_require_keys(item, "axis", keys, error));
    if (!node_get(item, "x") && !node_get(item, "y") && !node_get(item, "z"))
        return FAIL_NODE(error, item, "a region must limit an axis, as in {x: 0} or {y: [1, 2]}");
    json_t *region = json_object();
    if (json_array_append_new(written, region) != 0)
        return OUT_OF_MEMORY(error);
    Vec interval[3] = {0}, least = {0}, greatest = {0};
    for (int axis = 0; axis < 3; axis++) {
        particles_span(particles, axis, &least.e[axis], &greatest.e[axis]);
        interval[axis] = vec(least.e[axis], greatest.e[axis], 0);
        if (!keys[axis])
            continue;
        TRY(node_refuse_blank(item, keys[axis], error));
        const Node *node = node_get(item, keys[axis]);
        if (!node)
            continue;
        TRY(read_interval(node, &interval[axis], error));
        json_object_set_new(region, keys[axis], vector_to_json(interval[axis], 2));
    }
    const double slack = SLACK * vec_largest(vec_sub(greatest, least));
    bool holds_any = false;
    for (size_t i = 0; i < particles->count; i++) {
        bool inside = true;
        for (int axis = 0; axis < 3; axis++)
            inside &= particles->x[i].e[axis] >= interval[axis].e[0] - slack &&
                      particles->x[i].e[axis] <= interval[axis].e[1] + slack;
        particles->fixed[i] |= inside;
        holds_any |= inside;
    }
    return holds_any
               ? STATUS_OK
               : FAIL_NODE(
                     error, item,
                     "this region holds no particle; the body reaches from (%g, %g, %g) to (%g, %g, %g)",
                     least.e[0], least.e[1], least.e[2], greatest.e[0], greatest.e[1], greatest.e[2]);
}

Status pins_read(const Node *list, Particles *particles, int dimension, json_t *written, Error *error)
{
    if (list->kind != NODE_LIST)
        return FAIL_NODE(error, list, "pinned must be a list of ids and regions, such as [1, {x: 0}], or []");
    for (size_t i = 0; i < particles->count; i++)
        particles->fixed[i] = false;
    FOR_EACH_CHILD (item, list)
        TRY(item->kind == NODE_MAP ? pin_region(item, particles, dimension, written, error)
                                   : pin_id(item, particles, written, error));
    return STATUS_OK;
}
