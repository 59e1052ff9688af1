// Reads a table of parameters from YAML, and writes it as JSON.
#pragma once

#include "core/case.h"
#include "core/formula.h"
#include "experiment/document.h"

#include <jansson.h>

typedef struct {
    const Parameter *table;
    int dimension;
    const char *what;      // as in "unknown WHAT 'x'"
    const char *extra_key; // allowed in the map, and left to the caller; may be NULL
} SettingsForm;

// Fills `values` with the defaults and then from `map`. A missing value is reported at `map`, which may be
// null.
Status settings_read(const SettingsForm *form, const Node *map, void *values, Error *error);

// The same, and formulas may use the case's constants and columns.
Status settings_read_for(const Case *setup, const SettingsForm *form, const Node *map, void *values,
                         Error *error);
FormulaScope case_scope(const Case *setup);

// As settings_read, but leaves other keys alone.
Status settings_read_own_keys(const SettingsForm *form, const Node *map, void *values, Error *error);

// Reads the table's list of constraints, if it has one. They join the case later, once it has its particles.
Status settings_read_constraints(const SettingsForm *form, const Node *map, Pool *pool, ItemList *written,
                                 Error *error);

Status node_read_number(const Node *node, ParameterRange range, double *value, Error *error);
Status node_read_integer(const Node *node, ParameterRange range, double largest, long *value, Error *error);
Status node_require_format(const Node *root, int newest, Error *error);
Status node_read_flag(const Node *node, bool *value, Error *error);
Status node_read_choice(const Node *node, const char *what, const char *const *choices, int *value,
                        Error *error);
Status node_read_vector(const Node *node, ParameterRange range, int dimension, Vec *value, Error *error);

// An object with every value, null where unset. NULL if memory runs out.
json_t *settings_to_json(const Parameter *table, const void *values, int dimension);
json_t *case_parameters_to_json(const Case *setup); // with its constraints
json_t *vector_to_json(Vec value, int dimension);

// Takes any bytes: those that are not UTF-8 become '?'.
json_t *text_to_json(const char *text);

// Takes the key `dimension`, or else the length of the box's size. With neither, *dimension stays.
Status node_read_dimension(const Node *root, int *dimension, Error *error);

// On entry `box` is the particle file's. A `size` replaces it, and other keys amend it. `node` may be NULL.
Status node_read_box(const Node *node, Box *box, Error *error);
