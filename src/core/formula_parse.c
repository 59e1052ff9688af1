// Recursive descent over
//     sum     = product {("+" | "-") product}
//     product = signed {("*" | "/") signed}
//     signed  = ("+" | "-") signed | atom [("^" | "**") signed]
//     atom    = number | name | function "(" sum ["," sum] ")" | "(" sum ")"
#include "core/formula.h"
#include "util/number.h"
#include "util/text.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

#define FUNCTION_NAME(operation, name, operands) name,
#define FUNCTION_NODE(op, name, count) {.operation = OP_##op, .operands = (count)},
static const char *const FUNCTION_NAMES[] = {FORMULA_FUNCTIONS(FUNCTION_NAME) NULL};
static const FormulaNode FUNCTION_NODES[] = {FORMULA_FUNCTIONS(FUNCTION_NODE)};
static const char *const VARIABLE_NAMES[] = {"x",  "y",  "z",  "x0", "y0", "z0",     "t",
                                             "t0", "id", "vx", "vy", "vz", "radius", "mass",
                                             "r",  "ri", "rj", "mi", "mj", NULL};

typedef struct {
    Formula *formula;
    const char *at; // on an error, where it is
    VariableSet variables;
    const Constants *constants;
    const ColumnNames *columns;
    int depth;
    Error *error;
} Parser;

#define MISTAKE(parser, ...) FAIL((parser)->error, STATUS_BAD_INPUT, __VA_ARGS__)

static size_t name_length(const char *text)
{
    return strspn(text, LETTERS) > 0 ? strspn(text, LETTERS DIGITS) : 0;
}

static bool is_reserved(const char *name)
{
    const int variable = word_index(name, VARIABLE_NAMES);
    return word_index(name, FUNCTION_NAMES) >= 0 || (variable >= 0 && variable <= VARIABLE_ID) ||
           strcmp(name, "pi") == 0;
}

// A file's reader takes no notice of case or of '_'.
static bool is_in_files(const char *name)
{
    static const char *const NAMES[] = {"id",      "x",      "y",        "z",           "vx",
                                        "vy",      "vz",     "fx",       "fy",          "fz",
                                        "radius",  "mass",   "fixed",    "step",        "time",
                                        "species", "pos",    "position", "velo",        "velocity",
                                        "force",   "masses", "image",    "givenradius", "latticespacing",
                                        NULL};
    char plain[LONGEST_COLUMN_NAME + 1] = "";
    for (size_t length = 0; *name; name++)
        if (*name != '_')
            plain[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    return !*plain || word_index(plain, NAMES) >= 0;
}

Status require_column_name(const char *name, Error *error)
{
    const size_t length = strlen(name);
    if (length == 0 || length > LONGEST_COLUMN_NAME || name_length(name) != length)
        return FAIL(
            error, STATUS_BAD_INPUT,
            "a column's name has up to %d letters, digits and '_', and no digit first, unlike '%.60s'",
            LONGEST_COLUMN_NAME, name);
    if (is_reserved(name) || is_in_files(name) || starts_with(name, "box_"))
        return FAIL(error, STATUS_BAD_INPUT, "'%s' already has a meaning, so it cannot name a column", name);
    return STATUS_OK;
}

Status constants_add(Constants *constants, const char *name, double value, Error *error)
{
    const size_t length = strlen(name);
    if (length == 0 || length > MAX_CONSTANT_NAME || name_length(name) != length)
        return FAIL(
            error, STATUS_BAD_INPUT,
            "a constant's name has up to %d letters, digits and '_', and no digit first, unlike '%.60s'",
            MAX_CONSTANT_NAME, name);
    if (is_reserved(name))
        return FAIL(error, STATUS_BAD_INPUT, "'%s' already has a meaning in formulas", name);
    if (constants->count == MAX_CONSTANTS)
        return FAIL(error, STATUS_BAD_INPUT, "more than the limit of %d constants", MAX_CONSTANTS);
    FORMAT(constants->names[constants->count], "%s", name);
    constants->values[constants->count++] = value;
    return STATUS_OK;
}

static char peek(Parser *p)
{
    p->at += strspn(p->at, " \t\r\n");
    return *p->at;
}

static bool take(Parser *p, const char *symbol)
{
    peek(p);
    const bool found = starts_with(p->at, symbol);
    p->at += found ? strlen(symbol) : 0;
    return found;
}

static uint16_t last_node(const Parser *p)
{
    return (uint16_t)(p->formula->count - 1);
}

static Status add_node(Parser *p, FormulaNode node)
{
    if (p->formula->count == MAX_FORMULA_NODES)
        return MISTAKE(p, "more than the limit of %d numbers, names and operations", MAX_FORMULA_NODES);
    p->formula->nodes[p->formula->count++] = node;
    return STATUS_OK;
}

// The right operand is the one just read.
static Status add_operation(Parser *p, Operation operation, uint8_t operands, uint16_t left)
{
    return add_node(p, (FormulaNode){(uint8_t)operation, operands, .left = left, .right = last_node(p)});
}

static Status expected(Parser *p, const char *what)
{
    const char found = peek(p);
    if (found == '\0')
        return MISTAKE(p, "expected %s, but the formula ends", what);
    if (found < ' ' || found > '~')
        return MISTAKE(p, "expected %s, not a character outside plain ASCII; retype it", what);
    return MISTAKE(p, "expected %s, not '%c'", what, found);
}

// After a whole operand.
static Status expected_operator(Parser *p, const char *what)
{
    if (peek(p) == '(' || strspn(p->at, LETTERS DIGITS) > 0)
        return MISTAKE(p, "an operator is missing: write a product as 2*x");
    return expected(p, what);
}

static Status read_sum(Parser *p);

static size_t number_length(const char *text)
{
    const size_t length = strspn(text, DIGITS ".");
    if (length == 0 || (text[length] != 'e' && text[length] != 'E'))
        return length;
    const char *digits = text + length + 1;
    digits += *digits == '+' || *digits == '-';
    return strspn(digits, DIGITS) > 0 ? (size_t)(digits - text) + strspn(digits, DIGITS) : length;
}

// A name that is too long is cut, and still equals no other.
bool formula_next_name(const char **text, char name[MAX_CONSTANT_NAME + 2])
{
    while (**text && name_length(*text) == 0)
        *text += number_length(*text) > 0 ? number_length(*text) : 1;
    format_into(name, MAX_CONSTANT_NAME + 2, "%.*s", (int)name_length(*text), *text);
    *text += name_length(*text);
    return *name;
}

static Status read_number(Parser *p)
{
    const size_t length = number_length(p->at);
    char text[MAX_FORMULA_LENGTH + 1];
    FORMAT(text, "%.*s", (int)length, p->at);
    double number;
    if (!number_parse(text, &number))
        return MISTAKE(p, "'%.60s' is not a finite number", text);
    p->at += length;
    return add_node(p, (FormulaNode){OP_NUMBER, .number = number});
}

static Status read_call(Parser *p, const char *name, const FormulaNode *function)
{
    if (!take(p, "("))
        return MISTAKE(p, "%s needs parentheses, as in %s(%s)", name, name,
                       function->operands == 1 ? "t" : "t, 1");
    TRY(read_sum(p));
    const uint16_t first = last_node(p);
    if (peek(p) == (function->operands == 1 ? ',' : ')'))
        return MISTAKE(p, "%s takes %s", name, function->operands == 1 ? "one argument" : "two arguments");
    if (function->operands == 2) {
        if (!take(p, ","))
            return expected_operator(p, "','");
        TRY(read_sum(p));
    }
    if (!take(p, ")"))
        return expected_operator(p, "')'");
    return add_operation(p, function->operation, function->operands, first);
}

// The name of a variable that this formula may use, or else "".
static const char *variable_name(const Parser *p, unsigned variable, char buffer[MAX_CONSTANT_NAME + 1])
{
    if (!(p->variables & ONLY(variable)))
        return "";
    if (variable < VARIABLE_COLUMN)
        return VARIABLE_NAMES[variable];
    const size_t column = (variable - VARIABLE_COLUMN) % MAX_COLUMNS;
    if (!p->columns || column >= p->columns->count)
        return "";
    format_into(buffer, MAX_CONSTANT_NAME + 1, "%s%s", p->columns->of[column],
                variable >= VARIABLE_COLUMN_J       ? "_j"
                : p->variables & COLUMN_J_VARIABLES ? "_i"
                                                    : "");
    return buffer;
}

static Status unknown_name(Parser *p, const char *name, bool is_called)
{
    const char *known[VARIABLE_COUNT + MAX_CONSTANTS + 2] = {"pi"};
    char buffers[VARIABLE_COUNT][MAX_CONSTANT_NAME + 1];
    size_t count = 1;
    for (unsigned k = 0; k < VARIABLE_COUNT; k++) {
        const char *variable = variable_name(p, k, buffers[k]);
        if (*variable)
            known[count++] = variable;
    }
    for (size_t k = 0; p->constants && k < p->constants->count; k++)
        known[count++] = p->constants->names[k];
    describe_unknown(p->error, is_called ? "function" : "name", name, is_called ? FUNCTION_NAMES : known);
    return STATUS_BAD_INPUT;
}

static Status read_name(Parser *p)
{
    const char *start = p->at;
    char name[MAX_CONSTANT_NAME + 2], buffer[MAX_CONSTANT_NAME + 1];
    formula_next_name(&p->at, name);
    const int function = word_index(name, FUNCTION_NAMES);
    if (function >= 0)
        return read_call(p, name, &FUNCTION_NODES[function]);
    if (strcmp(name, "pi") == 0)
        return add_node(p, (FormulaNode){OP_NUMBER, .number = M_PI});
    for (size_t k = 0; p->constants && k < p->constants->count; k++)
        if (strcmp(name, p->constants->names[k]) == 0)
            return add_node(
                p, (FormulaNode){OP_CONSTANT, .index = (uint8_t)k, .number = p->constants->values[k]});
    for (unsigned k = 0; k < VARIABLE_COUNT; k++) {
        if (strcmp(name, variable_name(p, k, buffer)) == 0) {
            p->formula->variables |= ONLY(k);
            return add_node(p, (FormulaNode){OP_VARIABLE, .index = (uint8_t)k});
        }
    }
    const bool is_called = peek(p) == '(';
    p->at = start;
    return unknown_name(p, name, is_called);
}

static Status read_atom(Parser *p)
{
    if (take(p, "(")) {
        TRY(read_sum(p));
        return take(p, ")") ? STATUS_OK : expected_operator(p, "')'");
    }
    if (strspn(p->at, DIGITS ".") > 0)
        return read_number(p);
    return name_length(p->at) > 0 ? read_name(p) : expected(p, "a number, a name or '('");
}

// Every recursion passes through here.
static Status read_signed(Parser *p)
{
    if (++p->depth > MAX_FORMULA_DEPTH)
        return MISTAKE(p, "nesting is deeper than the limit of %d", MAX_FORMULA_DEPTH);
    if (take(p, "+")) {
        TRY(read_signed(p));
    } else if (take(p, "-")) {
        TRY(read_signed(p));
        TRY(add_operation(p, OP_NEGATE, 1, last_node(p)));
    } else {
        TRY(read_atom(p));
        const uint16_t base = last_node(p);
        if (take(p, "^") || take(p, "**")) {
            TRY(read_signed(p));
            TRY(add_operation(p, OP_POWER, 2, base));
        }
    }
    p->depth--;
    return STATUS_OK;
}

static Status read_product(Parser *p)
{
    TRY(read_signed(p));
    while (peek(p) == '*' || peek(p) == '/') {
        const Operation operation = *p->at++ == '*' ? OP_MULTIPLY : OP_DIVIDE;
        const uint16_t left = last_node(p);
        TRY(read_signed(p));
        TRY(add_operation(p, operation, 2, left));
    }
    return STATUS_OK;
}

static Status read_sum(Parser *p)
{
    TRY(read_product(p));
    while (peek(p) == '+' || peek(p) == '-') {
        const Operation operation = *p->at++ == '+' ? OP_ADD : OP_SUBTRACT;
        const uint16_t left = last_node(p);
        TRY(read_product(p));
        TRY(add_operation(p, operation, 2, left));
    }
    return STATUS_OK;
}

static Status read_all(Parser *p)
{
    if (strnlen(p->at, MAX_FORMULA_LENGTH + 1) > MAX_FORMULA_LENGTH) {
        p->at += MAX_FORMULA_LENGTH;
        return MISTAKE(p, "more than the limit of %d characters", MAX_FORMULA_LENGTH);
    }
    FORMAT(p->formula->text, "%s", p->at);
    TRY(read_sum(p));
    if (peek(p) == ')')
        return MISTAKE(p, "this ')' closes nothing");
    return peek(p) == '\0' ? STATUS_OK : expected_operator(p, "one of + - * / ^");
}

Status formula_parse_in(Formula *formula, const char *text, VariableSet variables, FormulaScope scope,
                        Error *error)
{
    memset(formula, 0, sizeof *formula);
    Parser parser = {formula, text, variables, scope.constants, scope.columns, 0, error};
    const Status status = read_all(&parser);
    if (status != STATUS_OK)
        error_prefix(error, "column %td", parser.at - text + 1);
    return status;
}

Status formula_parse(Formula *formula, const char *text, VariableSet variables, const Constants *constants,
                     Error *error)
{
    return formula_parse_in(formula, text, variables, (FormulaScope){constants, NULL}, error);
}
