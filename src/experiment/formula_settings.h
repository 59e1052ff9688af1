// Reads formulas and their constants from YAML, and writes them as JSON.
#pragma once

#include "core/formula.h"
#include "core/parameter.h"
#include "experiment/document.h"

#include <jansson.h>

Status node_read_constants(const Node *node, Constants *constants, Error *error);

// The constants that a table of parameters has, or NULL.
const Constants *constants_among(const Parameter *table, const void *values);

// A file may have a constant that no formula uses. If --set or `vary` changes one, that is a mistake.
Status require_overridden_constants_used(const Parameter *table, const Node *map, const void *values,
                                         Error *error);

// One formula, and a list with one per axis. In 2D, z, z0 and vz are not among the variables.
Status node_read_formula(const Node *node, int dimension, VariableSet variables, FormulaScope scope,
                         Formula *formula, Error *error);
Status node_read_formulas(const Node *node, int dimension, VariableSet variables, FormulaScope scope,
                          VectorFormula *formulas, Error *error);

json_t *constants_to_json(const Constants *constants);
json_t *formulas_to_json(const VectorFormula *formulas);
