// Tables in LaTeX's booktabs style, made to fit the column that they are put in.
#pragma once

#include "report/sheet.h"

// `alignment` has a letter per column, and `header` as many names. A long table can break across pages.
void latex_table_open(FILE *stream, const char *alignment, const char *const *header, size_t rows);
void latex_table_close(FILE *stream, size_t rows);

// A row with one text across all columns, which names the rows below it.
void latex_table_heading(FILE *stream, size_t width, const char *text, bool is_first);

// The first `key_count` columns name the rows. Columns that say nothing are left out, and an interval joins
// its value.
Status latex_table_save(const Sheet *sheet, size_t key_count, const char *path, Error *error);

// Writes STEM-table.tex from STEM.csv, if that is there.
Status latex_table_from_csv(const char *folder, const char *stem, Error *error);
