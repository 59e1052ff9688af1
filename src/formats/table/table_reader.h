// Reads delimited text with named columns, row by row, as spreadsheets and scripts save it.
#pragma once

#include "formats/table/value_reader.h"

enum { FIRST_CHOICE_OF_COLUMNS = 2 };

// A run of columns that are all named "error" is a family. In the file's order, they take its columns of
// errors.
typedef struct {
    const char *name; // lower-case letters and digits
    int required;     // false, true, or a number from FIRST_CHOICE_OF_COLUMNS up: any column with that number
                      // will do
    // Optional, such as "rad diameter =size". Each is refused, with `name` as the suggestion. One after '='
    // is read in its place, if the file lacks `name` itself. With "", no cell counts as a misspelling of
    // `name`.
    const char *other_names;
} TableColumn;

typedef struct TableReader TableReader;

// Finds the header. `columns` must outlive the reader; the calls below take an index into it.
// Other columns are ignored, unless one looks like a misspelling of a column that the file lacks.
Status table_reader_open(const char *path, const TableColumn *columns, size_t column_count,
                         TableReader **table, Error *error);

// The same on a file that is open already, and stays the caller's.
Status table_reader_attach(LineReader *lines, const TableColumn *columns, size_t column_count,
                           TableReader **table, Error *error);
void table_reader_close(TableReader *table);

bool table_reader_has(const TableReader *table, size_t column);

// The column's name as the file spells it, or NULL if the file lacks it.
const char *table_reader_heading(const TableReader *table, size_t column);

// The other columns' names as "'a', 'b'", except those that start with "other_". A column without a name
// joins them once a row has something in it.
const char *table_reader_unread(const TableReader *table);

// Moves to the next row. After the last, *found is false.
Status table_reader_next(TableReader *table, bool *found, Error *error);

// The line of the current row, or of the header before the first row.
long table_reader_line(const TableReader *table);

// A finite number, or a whole number from 0 up, from the current row.
Status table_reader_real(TableReader *table, size_t column, double *value, Error *error);
Status table_reader_whole(TableReader *table, size_t column, int64_t *value, Error *error);

// For other kinds of value: the cell's text ("" if the file lacks the column), and what reads it.
const char *table_reader_cell(const TableReader *table, size_t column);
ValueReader *table_reader_values(TableReader *table);
