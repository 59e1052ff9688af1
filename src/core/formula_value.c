// Formulas on the host, in double. The device has code of its own.
#include "core/formula.h"

#include <float.h>

static double apply(Operation operation, double a, double b)
{
    if (isnan(a) || isnan(b)) // min, step, pow and others would hide it
        return (double)NAN;
    // clang-format off
    switch (operation) {
    case OP_NEGATE: return -a;
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_POWER: return b == 2 ? a * a : pow(a, b);
    case OP_SIN: return sin(a);
    case OP_COS: return cos(a);
    case OP_TAN: return tan(a);
    case OP_ASIN: return asin(a);
    case OP_ACOS: return acos(a);
    case OP_ATAN: return atan(a);
    case OP_SINH: return sinh(a);
    case OP_COSH: return cosh(a);
    case OP_TANH: return tanh(a);
    case OP_EXP: return exp(a);
    case OP_LOG: return log(a);
    case OP_SQRT: return sqrt(a);
    case OP_ABS: return fabs(a);
    case OP_SIGN: return (a > 0) - (a < 0);
    case OP_STEP: return a >= 0;
    case OP_FLOOR: return floor(a);
    case OP_ATAN2: return atan2(a + 0.0, b + 0.0); // the sums turn -0 into 0
    case OP_HYPOT: return hypot(a, b);
    case OP_MIN: return fmin(a, b);
    case OP_MAX: return fmax(a, b);
    case OP_MOD: return a - b * floor(a / b);
    case OP_NUMBER:
    case OP_CONSTANT:
    case OP_VARIABLE: break;
    }
    // clang-format on
    return (double)NAN;
}

static double node_value(const FormulaNode *node, const Bindings *bindings, const double *values)
{
    if (node->operands == 0)
        return node->operation == OP_VARIABLE ? bindings->of[node->index] : node->number;
    return apply(node->operation, values[node->left], values[node->right]);
}

double formula_value(const Formula *formula, const Bindings *bindings)
{
    double values[MAX_FORMULA_NODES], root = 0;
    for (size_t k = 0; k < formula->count; k++)
        root = values[k] = node_value(&formula->nodes[k], bindings, values);
    return root;
}

bool fits_float(double number)
{
    return fabs(number) <= (double)FLT_MAX && (double)(float)number == number;
}

// The most that the operands' errors change the result. Points outside the function's domain are left out.
static double inherited_error(const FormulaNode *node, double value, const double *values,
                              const double *error_bounds)
{
    double error_bound = 0;
    for (int corner = 0; corner < 3 * (node->operands == 2 ? 3 : 1); corner++) {
        const int left = corner % 3 - 1, right = corner / 3 - 1;
        const double other = apply(node->operation, values[node->left] + left * error_bounds[node->left],
                                   values[node->right] + right * error_bounds[node->right]);
        if (isfinite(other - value))
            error_bound = fmax(error_bound, fabs(other - value));
    }
    return error_bound;
}

double formula_error_bound(const Formula *formula, const Bindings *bindings, const Bindings *given,
                           double unit)
{
    double values[MAX_FORMULA_NODES], error_bounds[MAX_FORMULA_NODES], error_bound = 0;
    for (size_t k = 0; k < formula->count; k++) {
        const FormulaNode *node = &formula->nodes[k];
        const double value = values[k] = node_value(node, bindings, values);
        error_bound = node->operands > 0               ? inherited_error(node, value, values, error_bounds)
                      : node->operation == OP_VARIABLE ? given->of[node->index]
                                                       : 0;
        // Whole numbers stay exact, as floor(id/2) needs. A library's functions round more than arithmetic.
        if (isfinite(value) && (error_bound > 0 || !fits_float(value)))
            error_bound += (node->operation > OP_DIVIDE ? 2 : 1) * unit * fabs(value);
        error_bounds[k] = error_bound;
    }
    return error_bound;
}

typedef struct {
    double low, high;
} Interval;

// Most operations take their extremes where each operand is at an end of its interval, or at 0.
static Interval apply_to_intervals(Operation operation, Interval a, Interval b)
{
    const Interval unknown = {-(double)INFINITY, (double)INFINITY};
    const bool varies = a.low < a.high || b.low < b.high;
    if (operation == OP_MOD && varies)
        return (Interval){fmin(b.low, 0), fmax(b.high, 0)};
    if ((varies && (operation == OP_TAN || operation == OP_ATAN2)) ||
        (operation == OP_POWER && a.low < 0 && b.low < b.high))
        return unknown;
    const double left[] = {a.low, a.high, fmax(a.low, fmin(0, a.high))},
                 right[] = {b.low, b.high, fmax(b.low, fmin(0, b.high))};
    Interval result = {unknown.high, unknown.low};
    for (int k = 0; k < (varies ? 9 : 1); k++) {
        const double value = apply(operation, left[k % 3], right[k / 3]);
        if (!isfinite(value))
            return unknown;
        result = (Interval){fmin(result.low, value), fmax(result.high, value)};
    }
    if (operation != OP_SIN && operation != OP_COS)
        return result;
    const double bulge = pow(a.high - a.low, 2) / 8; // beyond the chord
    return (Interval){fmax(result.low - bulge, -1), fmin(result.high + bulge, 1)};
}

double formula_upper_bound(const Formula *formula, const Bindings *bindings, double end)
{
    Interval values[MAX_FORMULA_NODES], root = {0, 0};
    for (size_t k = 0; k < formula->count; k++) {
        const FormulaNode *node = &formula->nodes[k];
        if (node->operands > 0)
            root = apply_to_intervals(node->operation, values[node->left], values[node->right]);
        else
            root.low = root.high = node_value(node, bindings, NULL);
        if (node->operation == OP_VARIABLE && node->index == VARIABLE_T)
            root.high = end;
        if (!isfinite(root.high - root.low))
            return (double)INFINITY;
        values[k] = root;
    }
    return root.high;
}

Vec vector_formula_value(const VectorFormula *formula, const Bindings *bindings)
{
    Vec value = vec(0, 0, 0);
    for (int axis = 0; axis < formula->dimension; axis++)
        value.e[axis] = formula_value(&formula->axes[axis], bindings);
    return value;
}

bool vector_formula_uses(const VectorFormula *formula, VariableSet variables)
{
    for (int axis = 0; axis < formula->dimension; axis++)
        if (formula->axes[axis].variables & variables)
            return true;
    return false;
}
