#include "opencl/formula_source.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// Up to this, repeated products are both faster and more accurate than pow().
enum { LARGEST_WHOLE_POWER = 8 };

#define CALLED(operation, name, operands) [OP_##operation] = "formula_" name,
static const char *const CALLS[] = {[OP_NEGATE] = "-",
                                    [OP_ADD] = "two_float_add",
                                    [OP_SUBTRACT] = "two_float_subtract",
                                    [OP_MULTIPLY] = "two_float_multiply",
                                    [OP_DIVIDE] = "two_float_divide",
                                    FORMULA_FUNCTIONS(CALLED)};

static const char *const MEMBERS[VARIABLE_COLUMN] = {[VARIABLE_X] = "x",
                                                     [VARIABLE_Y] = "y",
                                                     [VARIABLE_Z] = "z",
                                                     [VARIABLE_T] = "t",
                                                     [VARIABLE_ID] = "id",
                                                     [VARIABLE_RADIUS] = "own[in->radius]",
                                                     [VARIABLE_MASS] = "own[ROW_MASS]",
                                                     [VARIABLE_R] = "r",
                                                     [VARIABLE_RI] = "own[ROW_RADIUS]",
                                                     [VARIABLE_RJ] = "other[ROW_RADIUS]",
                                                     [VARIABLE_MI] = "own[ROW_MASS]",
                                                     [VARIABLE_MJ] = "other[ROW_MASS]"};

real2 to_two_float(Precision precision, double value)
{
    const double rounded = to_real(precision, value);
    return (real2){{rounded, isfinite(rounded) ? value - rounded : 0}};
}

// By its bits in both precisions, which serves for an infinity too.
static void append_number(Text *source, double number)
{
    const real2 parts = to_two_float(PRECISION_SINGLE, number);
    float floats[2];
    pack_items(PRECISION_SINGLE, LAYOUT_OF(real2), &parts, 1, floats);
    uint32_t bits[2];
    uint64_t double_bits;
    memcpy(bits, floats, sizeof bits);
    memcpy(&double_bits, &number, sizeof double_bits);
    text_printf(source, "formula_number(0x%08" PRIx32 "U, 0x%08" PRIx32 "U, 0x%016" PRIx64 "UL)", bits[0],
                bits[1], double_bits);
}

static bool is_whole_power(const FormulaNode *node, const FormulaNode *exponent)
{
    return node->operation == OP_POWER && exponent->operation == OP_NUMBER && exponent->number >= 1 &&
           exponent->number <= LARGEST_WHOLE_POWER && exponent->number == floor(exponent->number);
}

static void append_node(Text *source, const Formula *formula, const FormulaNode *node)
{
    const FormulaNode *right = &formula->nodes[node->right];
    if (node->operation == OP_NUMBER)
        append_number(source, node->number);
    else if (node->operation == OP_VARIABLE && node->index >= VARIABLE_COLUMN)
        text_printf(source, "in->%s[ROW_COLUMNS + %d]", node->index < VARIABLE_COLUMN_J ? "own" : "other",
                    (node->index - VARIABLE_COLUMN) % MAX_COLUMNS);
    else if (node->operation == OP_VARIABLE)
        text_printf(source, "in->%s", MEMBERS[node->index]);
    else if (node->operation == OP_CONSTANT)
        text_printf(source, "in->constants[%d]", node->index);
    else if (is_whole_power(node, right))
        text_printf(source, "formula_whole_power(v%d, %d)", node->left, (int)right->number);
    else if (node->operands == 1)
        text_printf(source, "%s(v%d)", CALLS[node->operation], node->left);
    else
        text_printf(source, "%s(v%d, v%d)", CALLS[node->operation], node->left, node->right);
}

void formula_append_source(Text *source, const char *name, const Formula *formula)
{
    text_printf(source, "DEVICE real %s(const Variables *in)\n{\n", name);
    for (size_t k = 0; k < formula->count; k++) {
        text_printf(source, "    const TwoFloat v%zu = ", k);
        append_node(source, formula, &formula->nodes[k]);
        text_printf(source, ";\n");
    }
    if (formula->count == 0)
        text_printf(source, "    return 0;\n}\n");
    else
        text_printf(source, "    return v%zu.x;\n}\n", formula->count - 1);
}
