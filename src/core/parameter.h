// One table of these describes a struct of settings. It drives parsing, defaults, `list` and the manual.
#pragma once

#include "core/constraints.h"
#include "core/particles.h"

#include <stddef.h>

typedef enum {
    PARAMETER_NUMBER,      // double; NaN when unset
    PARAMETER_INTEGER,     // long; -1 when unset
    PARAMETER_FLAG,        // bool
    PARAMETER_CHOICE,      // int, an index into `choices`; -1 when unset
    PARAMETER_VECTOR,      // Vec; NaN when unset
    PARAMETER_POINT,       // the same, but it moves when the scene is translated
    PARAMETER_IDS,         // IdList
    PARAMETER_NUMBERS,     // NumberList
    PARAMETER_LIST,        // an array of structs that `items` describes
    PARAMETER_CONSTRAINTS, // a list without a limit, which is kept in the Case and not in the struct
    PARAMETER_CONSTANTS,   // Constants
    PARAMETER_FORMULAS,    // VectorFormula; it comes after the constants that it may use
    PARAMETER_FORMULA,     // Formula; likewise
} ParameterType;

// The particles of one constraint.
typedef struct {
    int count;
    long id[MAX_CONSTRAINT_PARTICLES];
} IdList;

enum { MAX_LISTED_NUMBERS = 32 };

typedef struct {
    size_t count; // 0 when unset
    double value[MAX_LISTED_NUMBERS];
} NumberList;

typedef enum { ANY_VALUE, POSITIVE, NOT_NEGATIVE, FROM_0_TO_1 } ParameterRange;

typedef struct Parameter {
    const char *name; // NULL ends a table
    ParameterType type;
    size_t offset;
    const char *fallback; // the default as it would be typed (a vector's, per axis); NULL for unset
    const char *meaning;
    ParameterRange range;
    const char *const *choices; // NULL-terminated
    bool required;
    bool extension;     // beyond the core model: a user's solver sees it only if it declares it
    bool is_id;         // an integer that names a particle
    const char *advice; // follows an error in the value
    const struct ParameterItems *items;
    uint64_t variables; // the VariableSet that formulas may use
    // For constraints: fills in the item that a user would write for this one.
    void (*from_constraint)(const Constraint *constraint, const Particles *particles, void *item);
} Parameter;

typedef struct ParameterItems {
    const Parameter *fields;
    size_t size, capacity;
    size_t count_offset; // of the size_t that holds the length, in the struct that holds the array
} ParameterItems;

// Structs that a ParameterItems describes.
typedef struct {
    void *items;
    size_t count;
} ItemList;

// The start of a row whose name is also the member's name.
#define PARAMETER(Struct, member, kind) \
    .name = #member, .type = PARAMETER_##kind, .offset = offsetof(Struct, member)

static inline void *parameter_address(const Parameter *parameter, const void *values)
{
    return (char *)values + parameter->offset;
}

static inline size_t *parameter_item_count(const Parameter *list, const void *values)
{
    return (size_t *)(void *)((char *)values + list->items->count_offset);
}

static inline void *parameter_item(const Parameter *list, const void *values, size_t index)
{
    return (char *)parameter_address(list, values) + index * list->items->size;
}

void parameters_set_defaults(const Parameter *table, void *values, int dimension);
bool parameter_is_set(const Parameter *parameter, const void *values);
bool parameter_is_default(const Parameter *parameter, const void *values, int dimension);

// Replaces every vector and point that is set, those in lists too.
typedef Vec (*VectorMap)(const void *context, Vec value, bool is_point);
void parameters_map_vectors(const Parameter *table, void *values, VectorMap map, const void *context);
