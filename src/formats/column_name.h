// Matches the names that people give columns to the names that we look for.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[32];
} ColumnName;

// In lower case, without spacing, points or a unit: "V_x (m/s)" gives "vx".
ColumnName column_name(const char *cell);

// True if `given` looks like a slip for `wanted`, or is among `mistaken_names` (spaced words, or NULL).
bool column_name_resembles(ColumnName given, const char *wanted, const char *mistaken_names);
