// A table of text, as a CSV file holds it.
#pragma once

#include "util/pool.h"

#include <jansson.h>
#include <stdio.h>

// Row 0 is the header. All zero, it is empty.
typedef struct {
    const char **cells;
    size_t rows, width, count, capacity;
    Pool pool; // has the cells' text, and tells whether memory ran out
} Sheet;

// A short row is filled up with empty cells, and a long one is cut. Free the sheet even if this fails.
Status sheet_read(Sheet *sheet, const char *path, Error *error);
void sheet_free(Sheet *sheet);

void sheet_add(Sheet *sheet, const char *text);
void sheet_add_number(Sheet *sheet, double value);       // NaN is an empty cell
void sheet_add_value(Sheet *sheet, const json_t *value); // and so is NULL
void sheet_end_row(Sheet *sheet);

int sheet_column(const Sheet *sheet, const char *name); // -1 if there is none

// "" for the column -1.
static inline const char *sheet_cell(const Sheet *sheet, size_t row, int column)
{
    return column < 0 ? "" : sheet->cells[row * sheet->width + (size_t)column];
}

// NaN unless the whole cell is a number, which may be infinite.
double sheet_number(const Sheet *sheet, size_t row, int column);

Status sheet_save(const Sheet *sheet, const char *path, Error *error);
