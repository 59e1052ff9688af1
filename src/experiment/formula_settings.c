#include "experiment/formula_settings.h"

#include "experiment/settings.h"
#include "util/text.h"

#include <string.h>

Status node_read_constants(const Node *node, Constants *constants, Error *error)
{
    if (node->kind != NODE_MAP)
        return FAIL_NODE(error, node, "%s must be 'name: number' pairs, such as {omega: 3}", node->key);
    FOR_EACH_CHILD (entry, node) {
        double value;
        TRY(node_read_number(entry, ANY_VALUE, &value, error));
        TRY(node_locate(entry, constants_add(constants, entry->key, value, error), error));
    }
    return STATUS_OK;
}

const Constants *constants_among(const Parameter *table, const void *values)
{
    while (table->name && table->type != PARAMETER_CONSTANTS)
        table++;
    return table->name ? parameter_address(table, values) : NULL;
}

static bool uses_constant(const Formula *formula, size_t constant)
{
    for (size_t k = 0; k < formula->count; k++)
        if (formula->nodes[k].operation == OP_CONSTANT && formula->nodes[k].index == constant)
            return true;
    return false;
}

static bool is_constant_used(const Parameter *table, const void *values, size_t constant)
{
    for (const Parameter *parameter = table; parameter->name; parameter++) {
        for (size_t k = 0; parameter->type == PARAMETER_LIST && k < *parameter_item_count(parameter, values);
             k++)
            if (is_constant_used(parameter->items->fields, parameter_item(parameter, values, k), constant))
                return true;
        const VectorFormula *formulas = parameter_address(parameter, values);
        for (int axis = 0; parameter->type == PARAMETER_FORMULAS && axis < formulas->dimension; axis++)
            if (uses_constant(&formulas->axes[axis], constant))
                return true;
        if (parameter->type == PARAMETER_FORMULA &&
            uses_constant(parameter_address(parameter, values), constant))
            return true;
    }
    return false;
}

Status require_overridden_constants_used(const Parameter *table, const Node *map, const void *values,
                                         Error *error)
{
    const Node *given = constants_among(table, values) ? node_get(map, "constants") : NULL, *idle = NULL;
    if (!given)
        return STATUS_OK;
    const char *used[MAX_CONSTANTS + 1] = {0};
    size_t constant = 0, used_count = 0;
    FOR_EACH_CHILD (entry, given) {
        if (is_constant_used(table, values, constant++))
            used[used_count++] = entry->key;
        else if (entry->overridden || given->overridden)
            idle = entry;
    }
    if (!idle)
        return STATUS_OK;
    describe_unknown(error, "constant", idle->key, used);
    return FAIL_NODE(error, idle, "setting it changes no formula: %s", error->message);
}

static int unclosed(const Node *item)
{
    int open = 0;
    for (const char *c = item && item->kind == NODE_TEXT ? item->text : ""; *c; c++)
        open += (*c == '(') - (*c == ')');
    return open;
}

// Between square brackets, YAML ends an item at any comma, even one within parentheses.
static bool is_cut_at_comma(const Node *item, bool too_many)
{
    return unclosed(item) > 0 && (unclosed(item->next) < 0 || too_many);
}

static Status require_one_per_axis(const Node *node, int dimension, Error *error)
{
    FOR_EACH_CHILD (item, node)
        if (is_cut_at_comma(item, node->count > (size_t)dimension))
            return FAIL_NODE(error, item, "%s: the formula '%.60s' is cut at its comma; put it in quotes",
                             node->key, item->text);
    if (node->kind == NODE_LIST && node->count == (size_t)dimension)
        return STATUS_OK;
    return FAIL_NODE(error, node, "%s must be a list of %d formulas, one per axis", node->key, dimension);
}

static Status read_formula(const Node *node, const char *what, int dimension, VariableSet variables,
                           FormulaScope scope, Formula *formula, Error *error)
{
    if (dimension == 2)
        variables &= ~(ONLY(VARIABLE_Z) | ONLY(VARIABLE_Z0) | ONLY(VARIABLE_VZ));
    if (node->kind != NODE_TEXT)
        return FAIL_NODE(error, node, "%s must be a formula, such as 0 or \"sin(t)\"", what);
    if (formula_parse_in(formula, node->text, variables, scope, error) != STATUS_OK)
        return FAIL_NODE(error, node, "%s, '%.60s%s', %s", what, node->text,
                         strlen(node->text) > 60 ? "..." : "", error->message);
    return STATUS_OK;
}

Status node_read_formula(const Node *node, int dimension, VariableSet variables, FormulaScope scope,
                         Formula *formula, Error *error)
{
    return read_formula(node, node->key ? node->key : "the value", dimension, variables, scope, formula,
                        error);
}

Status node_read_formulas(const Node *node, int dimension, VariableSet variables, FormulaScope scope,
                          VectorFormula *formulas, Error *error)
{
    TRY(require_one_per_axis(node, dimension, error));
    int axis = 0;
    FOR_EACH_CHILD (item, node) {
        char what[80];
        FORMAT(what, "%s along %c", node->key, AXIS_NAMES[axis]);
        TRY(read_formula(item, what, dimension, variables, scope, &formulas->axes[axis++], error));
    }
    formulas->dimension = dimension;
    return STATUS_OK;
}

json_t *constants_to_json(const Constants *constants)
{
    json_t *object = json_object();
    for (size_t k = 0; k < constants->count; k++)
        json_object_set_new(object, constants->names[k], json_real(constants->values[k]));
    return object;
}

json_t *formulas_to_json(const VectorFormula *formulas)
{
    json_t *array = json_array();
    for (int axis = 0; axis < formulas->dimension; axis++)
        json_array_append_new(array, json_string(formulas->axes[axis].text));
    return array;
}
