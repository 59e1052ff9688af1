// Formulas: what is accepted is a well-formed tree, which brackets and signs around the text do not change.
#include "fuzz.h"

#include "core/formula.h"
#include "opencl/formula_source.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

#define FIELD_VARIABLES (POSITION_VARIABLES | PARTICLE_VARIABLES)

// The last constant hides a variable, and the last column has the longest name.
static const Constants CONSTANTS = {3, {"omega", "USER", "mj"}, {3, 1e300, 2}};
static const ColumnNames COLUMNS = {3, {"type", "USER_i", "abcdefghijklmnopqrstuvwxyzabc"}};
static const FormulaScope SCOPE = {&CONSTANTS, &COLUMNS};
static const Bindings BINDINGS = {
    {0.5, -2, [VARIABLE_T] = 1e6, [VARIABLE_ID] = 7, [VARIABLE_R] = 1.5, [VARIABLE_COLUMN] = 2}};

static void require_tree(const Formula *formula, VariableSet variables)
{
    REQUIRE(formula->count >= 1 && formula->count <= MAX_FORMULA_NODES && !(formula->variables & ~variables));
    size_t operands = 0;
    for (size_t k = 0; k < formula->count; k++) {
        const FormulaNode *node = &formula->nodes[k];
        REQUIRE(node->operands == 0 || (node->left < k && node->right < k));
        REQUIRE(isfinite(node->number));
        REQUIRE(node->operation != OP_VARIABLE || node->index < VARIABLE_COLUMN ||
                (size_t)(node->index - VARIABLE_COLUMN) % MAX_COLUMNS < COLUMNS.count);
        operands += node->operands;
    }
    REQUIRE(operands == formula->count - 1);
}

static void require_negation(const Formula *formula, VariableSet variables)
{
    char text[MAX_FORMULA_LENGTH + 8];
    FORMAT(text, "-(%s)", formula->text);
    Formula negated;
    Error error;
    if (formula_parse_in(&negated, text, variables, SCOPE, &error) != STATUS_OK) {
        REQUIRE(strstr(error.message, "the limit"));
        return;
    }
    const double value = formula_value(formula, &BINDINGS), opposite = formula_value(&negated, &BINDINGS);
    REQUIRE(isnan(value) ? isnan(opposite) : value == -opposite);
}

// The scan for wanted columns must see every name that the parser does.
static void require_names(const Formula *formula)
{
    size_t scanned = 0, parsed = 0;
    char name[MAX_CONSTANT_NAME + 2];
    for (const char *rest = formula->text; formula_next_name(&rest, name);)
        scanned += strcmp(name, "pi") != 0 && strcmp(name, "pow") != 0;
    for (const FormulaNode *node = formula->nodes; node < formula->nodes + formula->count; node++)
        parsed += node->operation == OP_CONSTANT || node->operation == OP_VARIABLE ||
                  (node->operation > OP_DIVIDE && node->operation != OP_POWER);
    REQUIRE(scanned == parsed);
}

static void fuzz_with(Input input, VariableSet variables)
{
    Formula formula;
    Error error;
    const Status status = formula_parse_in(&formula, input.text, variables, SCOPE, &error);
    if (status != STATUS_OK) {
        REQUIRE(status == STATUS_BAD_INPUT && starts_with(error.message, "column "));
        const long column = strtol(error.message + strlen("column "), NULL, 10);
        REQUIRE(column >= 1 && (size_t)column <= input.size + 1);
        return;
    }
    require_tree(&formula, variables);
    require_negation(&formula, variables);
    require_names(&formula);
    REQUIRE(!(formula_error_bound(&formula, &BINDINGS, &(Bindings){{1e-7, 1e-7}}, 1e-7) < 0));
    Text source = {0};
    formula_append_source(&source, "f", &formula);
    REQUIRE(!strstr(text_string(&source), "USER") && !strstr(text_string(&source), "(null)"));
    text_free(&source);
}

void fuzz_formula(Input input)
{
    fuzz_with(input, FIELD_VARIABLES);
    fuzz_with(input, PAIR_VARIABLES);
}
