// Which columns of a sheet a LaTeX table shows, and in what notation.
#pragma once

#include "report/sheet.h"

typedef struct {
    const char *name;
    int source, low, high; // columns of the sheet; the last two have an interval's ends, or are -1
    // One notation serves a whole column, so that its digits line up. A key's values are AS_GIVEN.
    enum { WORDS, AS_GIVEN, FLAG, POWERS_OF_TWO, FIXED, SCIENTIFIC } notation;
    int decimals;
    bool is_key;
} LatexColumn;

typedef struct {
    LatexColumn *shown, *shared; // the latter are the same in all rows
    size_t count, shared_count;
    int heading; // the column whose text heads each group of rows, or -1
} LatexColumns;

// At least one column is shown, unless the pool fails.
LatexColumns latex_columns_choose(const Sheet *sheet, size_t key_count, Pool *pool);
