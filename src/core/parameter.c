#include "core/parameter.h"

#include "core/formula.h"
#include "util/number.h"
#include "util/text.h"

#include <string.h>

typedef union {
    double number;
    long integer;
    bool flag;
    int choice;
    Vec vector;
    IdList ids;
    NumberList numbers;
} Value;

// Returns how many bytes of `value` the parameter takes.
static size_t default_value(const Parameter *parameter, int dimension, Value *value)
{
    const char *text = parameter->fallback;
    double number = 0;
    if (!text || !number_parse(text, &number))
        number = (double)NAN;
    switch (parameter->type) {
    case PARAMETER_NUMBER:
        value->number = number;
        return sizeof value->number;
    case PARAMETER_INTEGER:
        value->integer = isnan(number) ? -1 : (long)number;
        return sizeof value->integer;
    case PARAMETER_FLAG:
        value->flag = text && strcmp(text, "true") == 0;
        return sizeof value->flag;
    case PARAMETER_CHOICE:
        value->choice = text ? word_index(text, parameter->choices) : -1;
        return sizeof value->choice;
    case PARAMETER_VECTOR:
    case PARAMETER_POINT:
        value->vector = vec(number, number, dimension == 3 ? number : 0);
        return sizeof value->vector;
    case PARAMETER_IDS:
        value->ids = (IdList){0};
        return sizeof value->ids;
    case PARAMETER_NUMBERS:
        value->numbers = (NumberList){0};
        return sizeof value->numbers;
    case PARAMETER_LIST:
    case PARAMETER_CONSTRAINTS:
    case PARAMETER_CONSTANTS:
    case PARAMETER_FORMULAS:
    case PARAMETER_FORMULA:
        break;
    }
    return 0;
}

void parameters_set_defaults(const Parameter *table, void *values, int dimension)
{
    for (const Parameter *parameter = table; parameter->name; parameter++) {
        Value value;
        memcpy(parameter_address(parameter, values), &value, default_value(parameter, dimension, &value));
        if (parameter->type == PARAMETER_LIST)
            *parameter_item_count(parameter, values) = 0;
        if (parameter->type == PARAMETER_CONSTANTS)
            ((Constants *)parameter_address(parameter, values))->count = 0;
        if (parameter->type == PARAMETER_FORMULAS)
            ((VectorFormula *)parameter_address(parameter, values))->dimension = 0;
        if (parameter->type == PARAMETER_FORMULA)
            ((Formula *)parameter_address(parameter, values))->count = 0;
    }
}

bool parameter_is_set(const Parameter *parameter, const void *values)
{
    const void *address = parameter_address(parameter, values);
    switch (parameter->type) {
    case PARAMETER_NUMBER:
    case PARAMETER_VECTOR:
    case PARAMETER_POINT:
        return !isnan(*(const double *)address);
    case PARAMETER_INTEGER:
        return *(const long *)address >= 0;
    case PARAMETER_CHOICE:
        return *(const int *)address >= 0;
    case PARAMETER_IDS:
        return ((const IdList *)address)->count > 0;
    case PARAMETER_NUMBERS:
        return ((const NumberList *)address)->count > 0;
    case PARAMETER_CONSTANTS:
        return ((const Constants *)address)->count > 0;
    case PARAMETER_FORMULAS:
        return ((const VectorFormula *)address)->dimension > 0;
    case PARAMETER_FORMULA:
        return ((const Formula *)address)->count > 0;
    case PARAMETER_FLAG:
    case PARAMETER_LIST:
    case PARAMETER_CONSTRAINTS:
        break;
    }
    return true;
}

bool parameter_is_default(const Parameter *parameter, const void *values, int dimension)
{
    if (parameter->type == PARAMETER_LIST)
        return *parameter_item_count(parameter, values) == 0;
    Value value;
    const size_t size = default_value(parameter, dimension, &value);
    return !parameter_is_set(parameter, values) ||
           (size > 0 && memcmp(parameter_address(parameter, values), &value, size) == 0);
}

void parameters_map_vectors(const Parameter *table, void *values, VectorMap map, const void *context)
{
    for (const Parameter *parameter = table; parameter->name; parameter++) {
        const bool is_point = parameter->type == PARAMETER_POINT;
        if ((is_point || parameter->type == PARAMETER_VECTOR) && parameter_is_set(parameter, values)) {
            Vec *value = parameter_address(parameter, values);
            *value = map(context, *value, is_point);
        }
        if (parameter->type == PARAMETER_LIST)
            for (size_t k = 0; k < *parameter_item_count(parameter, values); k++)
                parameters_map_vectors(parameter->items->fields, parameter_item(parameter, values, k), map,
                                       context);
    }
}
