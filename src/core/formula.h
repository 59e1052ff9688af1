// A user's formula, as a tree. docs/reference/formulas.md has the syntax.
#pragma once

#include "core/particles.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_FORMULA_LENGTH = 2000,
    MAX_FORMULA_NODES = 512,
    MAX_FORMULA_DEPTH = 32,
    MAX_CONSTANTS = 32,
    MAX_CONSTANT_NAME = 31
};

typedef enum {
    VARIABLE_X,
    VARIABLE_Y,
    VARIABLE_Z,
    VARIABLE_X0,
    VARIABLE_Y0,
    VARIABLE_Z0,
    VARIABLE_T,
    VARIABLE_T0,
    VARIABLE_ID,
    // From here on, a constant may have a variable's name, and then hides it.
    VARIABLE_VX,
    VARIABLE_VY,
    VARIABLE_VZ,
    VARIABLE_RADIUS,
    VARIABLE_MASS,
    VARIABLE_R,
    VARIABLE_RI,
    VARIABLE_RJ,
    VARIABLE_MI,
    VARIABLE_MJ,
    VARIABLE_COLUMN,                                   // the first of the columns: NAME, or NAME_i in a pair
    VARIABLE_COLUMN_J = VARIABLE_COLUMN + MAX_COLUMNS, // likewise NAME_j
    VARIABLE_COUNT = VARIABLE_COLUMN_J + MAX_COLUMNS
} Variable;

typedef uint64_t VariableSet;
#define ONLY(variable) ((VariableSet)1 << (variable))
#define POSITION_VARIABLES (ONLY(VARIABLE_X) | ONLY(VARIABLE_Y) | ONLY(VARIABLE_Z))
#define START_VARIABLES (ONLY(VARIABLE_X0) | ONLY(VARIABLE_Y0) | ONLY(VARIABLE_Z0) | ONLY(VARIABLE_T0))
#define VELOCITY_VARIABLES (ONLY(VARIABLE_VX) | ONLY(VARIABLE_VY) | ONLY(VARIABLE_VZ))
#define COLUMN_VARIABLES (ONLY(VARIABLE_COLUMN_J) - ONLY(VARIABLE_COLUMN))
#define COLUMN_J_VARIABLES (ONLY(VARIABLE_COUNT) - ONLY(VARIABLE_COLUMN_J))
// What every formula of one particle may read, and what one of a pair may.
#define PARTICLE_VARIABLES \
    (ONLY(VARIABLE_T) | ONLY(VARIABLE_ID) | ONLY(VARIABLE_RADIUS) | ONLY(VARIABLE_MASS) | COLUMN_VARIABLES)
#define PAIR_VARIABLES (ONLY(VARIABLE_T) | (ONLY(VARIABLE_COUNT) - ONLY(VARIABLE_R)))

// Each is (operation, name, operands).
// clang-format off
#define FORMULA_FUNCTIONS(F) \
    F(SIN, "sin", 1) F(COS, "cos", 1) F(TAN, "tan", 1) F(ASIN, "asin", 1) F(ACOS, "acos", 1) \
    F(ATAN, "atan", 1) F(SINH, "sinh", 1) F(COSH, "cosh", 1) F(TANH, "tanh", 1) F(EXP, "exp", 1) \
    F(LOG, "log", 1) F(SQRT, "sqrt", 1) F(ABS, "abs", 1) F(SIGN, "sign", 1) F(STEP, "step", 1) \
    F(FLOOR, "floor", 1) F(ATAN2, "atan2", 2) F(HYPOT, "hypot", 2) F(MIN, "min", 2) F(MAX, "max", 2) \
    F(MOD, "mod", 2) F(POWER, "pow", 2)
// clang-format on

#define DECLARE_OPERATION(operation, name, operands) OP_##operation,
typedef enum {
    OP_NUMBER,
    OP_CONSTANT, // a number too, but named
    OP_VARIABLE,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    FORMULA_FUNCTIONS(DECLARE_OPERATION)
} Operation;

typedef struct {
    uint8_t operation, operands;
    uint8_t index;        // of a variable or a constant
    uint16_t left, right; // earlier nodes; with one operand, both are that one
    double number;
} FormulaNode;

// It holds no pointers, so a copy of its bytes is a copy.
typedef struct {
    size_t count; // the last node is the root; 0 when unset
    VariableSet variables;
    FormulaNode nodes[MAX_FORMULA_NODES];
    char text[MAX_FORMULA_LENGTH + 1];
} Formula;

typedef struct {
    int dimension; // 0 when unset
    Formula axes[3];
} VectorFormula;

typedef struct {
    size_t count;
    char names[MAX_CONSTANTS][MAX_CONSTANT_NAME + 1];
    double values[MAX_CONSTANTS];
} Constants;

typedef struct {
    double of[VARIABLE_COUNT];
} Bindings;

// The user's own names. Either may be NULL.
typedef struct {
    const Constants *constants;
    const ColumnNames *columns;
} FormulaScope;

// Rejects a name that is malformed or built in, and one too many.
Status constants_add(Constants *constants, const char *name, double value, Error *error);

// Rejects a name that a formula could not read as a column's.
Status require_column_name(const char *name, Error *error);

// `variables` are those allowed. An error reads "column N: cause".
Status formula_parse_in(Formula *formula, const char *text, VariableSet variables, FormulaScope scope,
                        Error *error);

// The same without columns.
Status formula_parse(Formula *formula, const char *text, VariableSet variables, const Constants *constants,
                     Error *error);

// Copies the next name of a formula's text, and moves on. False at the end. The text need not be a formula.
bool formula_next_name(const char **text, char name[MAX_CONSTANT_NAME + 2]);

// The formula's value, which is NaN if any part of it is.
double formula_value(const Formula *formula, const Bindings *bindings);

// A bound on the error of that value, if each variable is off by at most its entry in `given`, and each
// operation rounds by `unit`.
double formula_error_bound(const Formula *formula, const Bindings *bindings, const Bindings *given,
                           double unit);

// A number that the formula does not exceed while t goes from its value in the bindings to `end`. It is the
// tighter the shorter that time is, and infinite if none is known.
double formula_upper_bound(const Formula *formula, const Bindings *bindings, double end);

Vec vector_formula_value(const VectorFormula *formula, const Bindings *bindings);
bool vector_formula_uses(const VectorFormula *formula, VariableSet variables);

// Whether even single precision holds the number without rounding.
bool fits_float(double number);
