#include "experiment/settings.h"

#include "experiment/formula_settings.h"
#include "models/own.h"
#include "util/number.h"
#include "util/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *name_of(const Node *node)
{
    return node->key ? node->key : "the value";
}

// Also takes Fortran's 1.5d-3.
static bool parse_number(const char *text, double *value)
{
    char respelled[64];
    FORMAT(respelled, "%s", text);
    char *letter = strpbrk(respelled, "dD");
    if (!letter || strlen(text) >= sizeof respelled)
        return number_parse(text, value);
    *letter = 'e';
    return number_parse(respelled, value);
}

static Status read_named_number(const Node *node, const char *name, ParameterRange range, double *value,
                                Error *error)
{
    if (node->kind != NODE_TEXT)
        return FAIL_NODE(error, node, "%s must be a number", name);
    if (strchr(node->text, ','))
        return FAIL_NODE(error, node, "%s must be one number, with a decimal point and no comma, not '%.60s'",
                         name, node->text);
    if (!parse_number(node->text, value))
        return FAIL_NODE(error, node,
                         "%s must be a finite number such as 0.5, 1e-3, 1/64 or 2^-10, not '%.60s'", name,
                         node->text);
    const char *demand = range == POSITIVE && *value <= 0                     ? "positive"
                         : range == NOT_NEGATIVE && *value < 0                ? "0 or more"
                         : range == FROM_0_TO_1 && (*value < 0 || *value > 1) ? "from 0 to 1"
                                                                              : NULL;
    return demand ? FAIL_NODE(error, node, "%s must be %s, not %.60s", name, demand, node->text) : STATUS_OK;
}

Status node_read_number(const Node *node, ParameterRange range, double *value, Error *error)
{
    return read_named_number(node, name_of(node), range, value, error);
}

Status node_read_integer(const Node *node, ParameterRange range, double largest, long *value, Error *error)
{
    double number;
    TRY(node_read_number(node, range, &number, error));
    if (number != floor(number) || fabs(number) > largest)
        return FAIL_NODE(error, node, "%s must be a whole number up to %.0f, not %.60s", name_of(node),
                         largest, node->text);
    *value = (long)number;
    return STATUS_OK;
}

Status node_require_format(const Node *root, int newest, Error *error)
{
    const Node *node = node_get(root, "format");
    if (!node)
        return STATUS_OK;
    long format;
    TRY(node_read_integer(node, POSITIVE, 1e9, &format, error));
    if (format > newest)
        return FAIL_NODE(error, node, "format %ld needs a newer pbdcheck; this one reads format %d", format,
                         newest);
    return STATUS_OK;
}

Status node_read_flag(const Node *node, bool *value, Error *error)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "0", "1", "off", "on"};
    for (size_t k = 0; k < COUNT_OF(WORDS) && node->kind == NODE_TEXT; k++) {
        if (strcasecmp(node->text, WORDS[k]) == 0) {
            *value = k % 2;
            return STATUS_OK;
        }
    }
    return FAIL_NODE(error, node, "%s must be true or false", name_of(node));
}

Status node_read_choice(const Node *node, const char *what, const char *const *choices, int *value,
                        Error *error)
{
    const char *word = node->kind == NODE_TEXT ? node->text : "";
    *value = word_index(word, choices);
    if (*value >= 0)
        return STATUS_OK;
    describe_unknown(error, what, word, choices);
    return FAIL_NODE(error, node, "%s", error->message);
}

Status node_read_vector(const Node *node, ParameterRange range, int dimension, Vec *value, Error *error)
{
    if (node->kind != NODE_LIST || node->count != (size_t)dimension)
        return FAIL_NODE(error, node, "%s must be a list of %d numbers, one per axis%s", name_of(node),
                         dimension,
                         node->kind != NODE_LIST ? ""
                         : node->count == 3      ? ": the space is 2D unless 'dimension: 3' is given"
                         : node->count == 2      ? ": the space is 3D"
                                                 : "");
    *value = vec(0, 0, 0);
    double *next = value->e;
    FOR_EACH_CHILD (component, node)
        TRY(read_named_number(component, name_of(node), range, next++, error));
    return STATUS_OK;
}

#define LARGEST_ID (0x1p53 - 1)

static Status read_ids(const Node *node, IdList *ids, Error *error)
{
    if (node->kind != NODE_LIST || node->count < 2 || node->count > MAX_CONSTRAINT_PARTICLES)
        return FAIL_NODE(error, node, "%s must be a list of 2 to %d particle ids", name_of(node),
                         MAX_CONSTRAINT_PARTICLES);
    FOR_EACH_CHILD (id, node)
        TRY(node_read_integer(id, NOT_NEGATIVE, LARGEST_ID, &ids->id[ids->count++], error));
    return STATUS_OK;
}

static Status read_numbers(const Node *node, ParameterRange range, NumberList *numbers, Error *error)
{
    if (node->kind != NODE_LIST || node->count < 1 || node->count > MAX_LISTED_NUMBERS)
        return FAIL_NODE(error, node, "%s must be a list of 1 to %d numbers, such as [0.1, 0.05, 0.02]",
                         name_of(node), MAX_LISTED_NUMBERS);
    FOR_EACH_CHILD (item, node)
        TRY(read_named_number(item, name_of(node), range, &numbers->value[numbers->count++], error));
    return STATUS_OK;
}

static Status require_known(const SettingsForm *form, const Node *map, Error *error);
static Status read_keys(const SettingsForm *form, const Node *map, FormulaScope scope, void *values,
                        Error *error);

static Status read_list(const Parameter *list, const Node *node, int dimension, FormulaScope scope,
                        void *values, Error *error)
{
    if (node->kind != NODE_LIST || node->count > list->items->capacity)
        return FAIL_NODE(error, node, "%s must be a list of %zu items at most", list->name,
                         list->items->capacity);
    const SettingsForm form = {list->items->fields, dimension, "key", NULL};
    size_t *count = parameter_item_count(list, values);
    FOR_EACH_CHILD (item, node) {
        TRY(require_known(&form, item, error));
        TRY(read_keys(&form, item, scope, parameter_item(list, values, (*count)++), error));
    }
    return STATUS_OK;
}

Status settings_read_constraints(const SettingsForm *form, const Node *map, Pool *pool, ItemList *written,
                                 Error *error)
{
    const Parameter *list = form->table;
    while (list->name && list->type != PARAMETER_CONSTRAINTS)
        list++;
    const Node *node = list->name ? node_get(map, list->name) : NULL;
    *written = (ItemList){0};
    if (!node)
        return STATUS_OK;
    if (node->kind != NODE_LIST)
        return FAIL_NODE(error, node, "%s must be a list", list->name);
    written->items = pool_alloc(pool, node->count, list->items->size);
    if (!written->items)
        return OUT_OF_MEMORY(error);
    const SettingsForm item_form = {list->items->fields, form->dimension, "key", NULL};
    FOR_EACH_CHILD (item, node)
        TRY(settings_read(&item_form, item, (char *)written->items + written->count++ * list->items->size,
                          error));
    return STATUS_OK;
}

static Status read_value(const SettingsForm *form, const Parameter *parameter, const Node *node,
                         FormulaScope scope, void *values, Error *error)
{
    const int dimension = form->dimension;
    void *address = parameter_address(parameter, values);
    switch (parameter->type) {
    case PARAMETER_NUMBER:
        return node_read_number(node, parameter->range, address, error);
    case PARAMETER_INTEGER:
        return node_read_integer(node, parameter->range, parameter->is_id ? LARGEST_ID : UINT32_MAX, address,
                                 error);
    case PARAMETER_FLAG:
        return node_read_flag(node, address, error);
    case PARAMETER_CHOICE:
        return node_read_choice(node, parameter->name, parameter->choices, address, error);
    case PARAMETER_VECTOR:
    case PARAMETER_POINT:
        return node_read_vector(node, parameter->range, dimension, address, error);
    case PARAMETER_IDS:
        return read_ids(node, address, error);
    case PARAMETER_NUMBERS:
        return read_numbers(node, parameter->range, address, error);
    case PARAMETER_CONSTANTS:
        return node_read_constants(node, address, error);
    case PARAMETER_FORMULAS:
        return node_read_formulas(node, dimension, parameter->variables, scope, address, error);
    case PARAMETER_FORMULA:
        return node_read_formula(node, dimension, parameter->variables, scope, address, error);
    case PARAMETER_CONSTRAINTS:
        return STATUS_OK; // see settings_read_constraints
    case PARAMETER_LIST:
        break;
    }
    return read_list(parameter, node, dimension, scope, values, error);
}

static Status require_known(const SettingsForm *form, const Node *map, Error *error)
{
    const char *keys[MAX_KEYS + 2] = {0};
    size_t count = 0;
    for (; form->table[count].name && count < MAX_KEYS; count++)
        keys[count] = form->table[count].name;
    keys[count] = form->extra_key;
    return node_require_keys(map, form->what, keys, error);
}

Status settings_read(const SettingsForm *form, const Node *map, void *values, Error *error)
{
    TRY(require_known(form, map, error));
    return settings_read_own_keys(form, map, values, error);
}

static Status read_keys(const SettingsForm *form, const Node *map, FormulaScope scope, void *values,
                        Error *error)
{
    parameters_set_defaults(form->table, values, form->dimension);
    for (const Parameter *parameter = form->table; parameter->name; parameter++) {
        if (parameter->type != PARAMETER_LIST && parameter->type != PARAMETER_CONSTRAINTS &&
            parameter->type != PARAMETER_CONSTANTS)
            TRY(node_refuse_blank(map, parameter->name, error));
        const Node *node = node_get(map, parameter->name);
        const Status status = node ? read_value(form, parameter, node, scope, values, error) : STATUS_OK;
        if (status != STATUS_OK)
            return parameter->advice ? FAIL(error, status, "%s; %s", error->message, parameter->advice)
                                     : status;
        if (!node && parameter->required)
            return FAIL_NODE(error, map, "the %s '%s' is missing: %s", form->what, parameter->name,
                             parameter->meaning);
    }
    return STATUS_OK;
}

static Status read_own_keys(const SettingsForm *form, FormulaScope scope, const Node *map, void *values,
                            Error *error)
{
    if (constants_among(form->table, values))
        scope.constants = constants_among(form->table, values);
    TRY(read_keys(form, map, scope, values, error));
    return require_overridden_constants_used(form->table, map, values, error);
}

Status settings_read_own_keys(const SettingsForm *form, const Node *map, void *values, Error *error)
{
    return read_own_keys(form, (FormulaScope){0}, map, values, error);
}

FormulaScope case_scope(const Case *setup)
{
    return (FormulaScope){constants_among(setup->model->parameters, setup->parameters),
                          &setup->particles.column_names};
}

Status settings_read_for(const Case *setup, const SettingsForm *form, const Node *map, void *values,
                         Error *error)
{
    TRY(require_known(form, map, error));
    return read_own_keys(form, case_scope(setup), map, values, error);
}

json_t *vector_to_json(Vec value, int dimension)
{
    json_t *array = json_array();
    for (int axis = 0; axis < dimension; axis++)
        json_array_append_new(array, json_real(value.e[axis]));
    return array;
}

json_t *text_to_json(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    Text ascii = {0};
    for (const char *c = text; *c; c++)
        text_append(&ascii, (unsigned char)*c < 0x80 ? c : "?", 1);
    string = json_string(text_string(&ascii));
    text_free(&ascii);
    return string;
}

static json_t *ids_to_json(const IdList *ids)
{
    json_t *array = json_array();
    for (int m = 0; m < ids->count; m++)
        json_array_append_new(array, json_integer(ids->id[m]));
    return array;
}

static json_t *numbers_to_json(const NumberList *numbers)
{
    json_t *array = json_array();
    for (size_t k = 0; k < numbers->count; k++)
        json_array_append_new(array, json_real(numbers->value[k]));
    return array;
}

static json_t *value_to_json(const Parameter *parameter, const void *values, int dimension)
{
    const void *address = parameter_address(parameter, values);
    if (!parameter_is_set(parameter, values))
        return json_null();
    switch (parameter->type) {
    case PARAMETER_NUMBER:
        return json_real(*(const double *)address);
    case PARAMETER_INTEGER:
        return json_integer(*(const long *)address);
    case PARAMETER_FLAG:
        return json_boolean(*(const bool *)address);
    case PARAMETER_CHOICE:
        return json_string(parameter->choices[*(const int *)address]);
    case PARAMETER_VECTOR:
    case PARAMETER_POINT:
        return vector_to_json(*(const Vec *)address, dimension);
    case PARAMETER_IDS:
        return ids_to_json(address);
    case PARAMETER_NUMBERS:
        return numbers_to_json(address);
    case PARAMETER_CONSTANTS:
        return constants_to_json(address);
    case PARAMETER_FORMULAS:
        return formulas_to_json(address);
    case PARAMETER_FORMULA:
        return json_string(((const Formula *)address)->text);
    case PARAMETER_CONSTRAINTS:
        return json_array(); // case_parameters_to_json fills it
    case PARAMETER_LIST:
        break;
    }
    json_t *array = json_array();
    for (size_t k = 0; k < *parameter_item_count(parameter, values); k++)
        json_array_append_new(array, settings_to_json(parameter->items->fields,
                                                      parameter_item(parameter, values, k), dimension));
    return array;
}

json_t *settings_to_json(const Parameter *table, const void *values, int dimension)
{
    json_t *object = json_object();
    for (const Parameter *parameter = table; parameter->name; parameter++)
        json_object_set_new(object, parameter->name, value_to_json(parameter, values, dimension));
    return object;
}

static json_t *constraints_to_json(const Parameter *list, const Case *setup)
{
    void *item = malloc(list->items->size);
    json_t *array = item ? json_array() : NULL;
    for (size_t k = 0; k < setup->constraints.count && array; k++) {
        list->from_constraint(&setup->constraints.items[k], &setup->particles, item);
        if (json_array_append_new(array, settings_to_json(list->items->fields, item, setup->box.dimension)) !=
            0) {
            json_decref(array);
            array = NULL;
        }
    }
    free(item);
    return array;
}

json_t *case_parameters_to_json(const Case *setup)
{
    if (own_claim(setup))
        return json_loads(((const OwnParameters *)setup->parameters)->written, 0, NULL);
    json_t *object = settings_to_json(setup->model->parameters, setup->parameters, setup->box.dimension);
    for (const Parameter *list = setup->model->parameters; list->name; list++) {
        if (list->type == PARAMETER_CONSTRAINTS &&
            json_object_set_new(object, list->name, constraints_to_json(list, setup)) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}
