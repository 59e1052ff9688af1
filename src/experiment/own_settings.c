#include "experiment/own_settings.h"

#include "experiment/settings.h"
#include "util/number.h"

#include <stdlib.h>

static json_t *scalar_to_json(const Node *node)
{
    json_t *value = node->quoted ? NULL : json_loads(node->text, JSON_DECODE_ANY, NULL);
    double number;
    if (json_is_number(value) || json_is_boolean(value))
        return value;
    json_decref(value);
    return !node->quoted && number_parse(node->text, &number) ? json_real(number) : text_to_json(node->text);
}

json_t *node_to_json(const Node *node)
{
    if (node->kind == NODE_NULL || node->kind == NODE_TEXT)
        return node->kind == NODE_NULL ? json_null() : scalar_to_json(node);
    json_t *all = node->kind == NODE_LIST ? json_array() : json_object();
    FOR_EACH_CHILD (child, node) {
        if ((node->kind == NODE_LIST ? json_array_append_new(all, node_to_json(child))
                                     : json_object_set_new(all, child->key, node_to_json(child))) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}

Status own_read_written(const Node *map, Pool *pool, OwnParameters *parameters, Error *error)
{
    if (map && map->kind != NODE_MAP)
        return FAIL_NODE(error, map, "parameters must be a map");
    json_t *values = map ? node_to_json(map) : json_object();
    char *text = json_dumps(values, JSON_REAL_PRECISION(17));
    json_decref(values);
    parameters->written = text ? pool_printf(pool, "%s", text) : NULL;
    free(text);
    return parameters->written ? STATUS_OK : OUT_OF_MEMORY(error);
}

Status own_read_parameters(Experiment *experiment, const Overrides *overrides, Error *error)
{
    const Claim *claim;
    TRY(claim_ask(&overrides->solver, &claim, error));
    if (!claim->own_physics)
        return FAIL_NODE(error, node_get(experiment->root, "model"),
                         "the model 'own' needs a --solver that lists 'own' among its models");
    OwnParameters *p = experiment->setup.parameters = calloc(1, sizeof *p);
    if (!p)
        return OUT_OF_MEMORY(error);
    p->claim = *claim;
    return own_read_written(node_get(experiment->root, "parameters"), &experiment->pool, p, error);
}

Status node_read_column(const Node *node, size_t column, Particles *particles, Error *error)
{
    if (node->kind == NODE_LIST && node->count != particles->count)
        return FAIL_NODE(error, node, "'%s' has %zu values, and there are %zu particles", node->key,
                         node->count, particles->count);
    const Node *value = node->kind == NODE_LIST ? node->first : node;
    for (size_t i = 0; i < particles->count; i++, value = value == node ? node : value->next)
        TRY(node_read_number(value, ANY_VALUE, &particles->columns[i].e[column], error));
    return STATUS_OK;
}

Status own_read_columns(Experiment *experiment, Error *error)
{
    Case *setup = &experiment->setup;
    const Node *map = node_get(experiment->root, "columns");
    const World *world = &own_claim(setup)->world;
    TRY(particles_add_columns(&setup->particles, world->usual, error));
    const char *names[MAX_COLUMNS + 1] = {0};
    for (size_t k = 0; k < world->column_count; k++)
        names[k] = world->column_names[k];
    if (map && world->column_count == 0)
        return FAIL_NODE(error, map, "the solver's world has no 'columns'");
    if (map)
        TRY(node_require_keys(map, "column", names, error));
    for (size_t k = 0; k < world->column_count; k++)
        if (node_get(map, names[k]))
            TRY(node_read_column(node_get(map, names[k]), k, &setup->particles, error));
    return STATUS_OK;
}

json_t *own_columns_to_json(const Case *setup)
{
    json_t *map = NULL;
    for (size_t k = 0; k < own_column_count(setup); k++) {
        const World *world = &own_claim(setup)->world;
        json_t *values = json_array();
        bool usual = true;
        for (size_t i = 0; i < setup->particles.count; i++) {
            usual &= setup->particles.columns[i].e[k] == world->usual.e[k];
            json_array_append_new(values, json_real(setup->particles.columns[i].e[k]));
        }
        if (!usual)
            json_object_set(map = map ? map : json_object(), world->column_names[k], values);
        json_decref(values);
    }
    return map;
}
