#include "solvers/parameters_text.h"

#include "experiment/settings.h"
#include "solvers/supports.h"

#include <stdlib.h>
#include <string.h>

json_t *parameters_without_constraints(const Case *setup, const Claim *claim)
{
    Case view = *setup;
    view.constraints.count = 0;
    json_t *parameters = case_parameters_to_json(&view);
    supports_trim_parameters(claim, setup->model, parameters);
    return parameters;
}

const Parameter *constraints_parameter(const Case *setup)
{
    const Parameter *row = setup->model->parameters;
    while (row->name && row->type != PARAMETER_CONSTRAINTS)
        row++;
    return row->name ? row : NULL;
}

static void append(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

static void append_field(Text *text, const Parameter *field, const void *item)
{
    const void *value = parameter_address(field, item);
    char buffer[128] = "null";
    if (field->type == PARAMETER_IDS) {
        const IdList *ids = value;
        for (int m = 0; m < ids->count; m++) {
            FORMAT(buffer, "%s%ld", m ? ", " : "[", ids->id[m]);
            append(text, buffer);
        }
        FORMAT(buffer, "]");
    } else if (field->type == PARAMETER_CHOICE) {
        FORMAT(buffer, "\"%s\"", field->choices[*(const int *)value]);
    } else if (field->type == PARAMETER_INTEGER) {
        FORMAT(buffer, "%ld", *(const long *)value);
    } else if (isfinite(*(const double *)value)) {
        FORMAT(buffer, "%.17g", *(const double *)value);
    }
    append(text, buffer);
    if (field->type == PARAMETER_NUMBER && !strpbrk(buffer, ".en")) // typed readers tell 1 from 1.0
        append(text, ".0");
}

static void append_constraints(Text *text, const Parameter *list, const Case *setup)
{
    void *item = malloc(list->items->size);
    text->failed |= !item;
    for (size_t k = 0; k < setup->constraints.count && !text->failed; k++) {
        list->from_constraint(&setup->constraints.items[k], &setup->particles, item);
        for (const Parameter *field = list->items->fields; field->name; field++) {
            append(text, field > list->items->fields ? ", \"" : k > 0 ? ", {\"" : "{\"");
            append(text, field->name);
            append(text, "\": ");
            append_field(text, field, item);
        }
        append(text, "}");
    }
    free(item);
}

void parameters_append(Text *text, const Case *setup, const Claim *claim)
{
    const Parameter *list = constraints_parameter(setup);
    json_t *others = parameters_without_constraints(setup, claim);
    if (list)
        json_object_del(others, list->name);
    char *dumped = json_dumps(others, JSON_REAL_PRECISION(17) | JSON_ENCODE_ANY | (list ? JSON_EMBED : 0));
    json_decref(others);
    if (!dumped) {
        text->failed = true;
    } else if (list) {
        text_printf(text, "{%s, \"%s\": [", dumped, list->name);
        append_constraints(text, list, setup);
        append(text, "]}");
    } else {
        append(text, dumped);
    }
    free(dumped);
}
