#include "formats/refinement_table.h"

#include "formats/table_reader.h"
#include "formats/words.h"

#include <math.h>

// Within these, ratios of steps and their powers are finite, and a ratio's logarithm has eight good digits.
#define SMALLEST_SIZE 1e-100
#define LARGEST_SIZE 1e100
#define SMALLEST_RATIO (1 + 1e-6)

enum { H, DT, DX, CELLS_1D, CELLS_2D, CELLS_3D, CELLS, VALUE, ERROR };
enum { A_SIZE = FIRST_CHOICE_OF_COLUMNS, A_RESULT };

static const TableColumn COLUMNS[] = {
    [H] = {"h", A_SIZE, NULL},
    [DT] = {"dt", A_SIZE, NULL},
    [DX] = {"dx", A_SIZE, NULL},
    [CELLS_1D] = {"cells1d", A_SIZE, NULL},
    [CELLS_2D] = {"cells2d", A_SIZE, NULL},
    [CELLS_3D] = {"cells3d", A_SIZE, NULL},
    [CELLS] = {"cells", A_SIZE, NULL},
    [VALUE] = {"value", A_RESULT, NULL},
    [ERROR] = {"error", A_RESULT, NULL},
};

typedef struct {
    const char *path;
    TableReader *reader;
    size_t size_column;
    long lines[MOST_REFINEMENTS];
} Source;

static Status choose_size_column(Source *source, Error *error)
{
    const long line = table_reader_line(source->reader);
    size_t chosen = H;
    while (!table_reader_has(source->reader, chosen))
        chosen++;
    if (chosen == CELLS)
        return FAIL_AT(
            error, source->path, line,
            "a count of cells needs its dimension: name the column cells_1d, cells_2d or cells_3d");
    for (size_t other = chosen + 1; chosen != H && other < CELLS; other++)
        if (table_reader_has(source->reader, other))
            return FAIL_AT(error, source->path, line, "either '%s' or '%s' could be the step; name one 'h'",
                           COLUMNS[chosen].name, COLUMNS[other].name);
    source->size_column = chosen;
    return STATUS_OK;
}

static Status read_step(const Source *source, double *h, Error *error)
{
    const size_t column = source->size_column;
    TRY(table_reader_real(source->reader, column, h, error));
    if (*h < SMALLEST_SIZE || *h > LARGEST_SIZE)
        return FAIL_AT(error, source->path, table_reader_line(source->reader), "%s is %s, but must be %s",
                       COLUMNS[column].name, excerpt(table_reader_cell(source->reader, column)).text,
                       *h <= 0 ? "positive" : "from 1e-100 to 1e100");
    if (column >= CELLS_1D && *h != floor(*h))
        return FAIL_AT(error, source->path, table_reader_line(source->reader),
                       "the count of cells is %s, which is not whole; leave out thousands separators",
                       excerpt(table_reader_cell(source->reader, column)).text);
    if (column >= CELLS_1D)
        *h = pow(*h, -1 / (double)(column - CELLS_1D + 1));
    return STATUS_OK;
}

static Status insert_row(Source *source, RefinementTable *table, Error *error)
{
    const long line = table_reader_line(source->reader);
    if (table->count == MOST_REFINEMENTS)
        return FAIL_AT(error, source->path, line, "more rows than the limit of %d", MOST_REFINEMENTS);
    double h, value;
    TRY(read_step(source, &h, error));
    TRY(table_reader_real(source->reader, table->of_errors ? ERROR : VALUE, &value, error));
    for (size_t k = 0; k < table->count; k++)
        if (fmax(h / table->h[k], table->h[k] / h) < SMALLEST_RATIO)
            return FAIL_AT(error, source->path, line,
                           "%s repeats that of line %ld; give one row for each step",
                           COLUMNS[source->size_column].name, source->lines[k]);
    size_t place = table->count++;
    for (; place > 0 && table->h[place - 1] < h; place--) {
        table->h[place] = table->h[place - 1];
        table->value[place] = table->value[place - 1];
        source->lines[place] = source->lines[place - 1];
    }
    table->h[place] = h;
    table->value[place] = value;
    source->lines[place] = line;
    return STATUS_OK;
}

static Status read_rows(Source *source, RefinementTable *table, Error *error)
{
    TRY(choose_size_column(source, error));
    table->of_errors = table_reader_has(source->reader, ERROR);
    table->count = 0;
    for (;;) {
        bool found;
        TRY(table_reader_next(source->reader, &found, error));
        if (!found)
            break;
        TRY(insert_row(source, table, error));
    }
    if (table->count < FEWEST_REFINEMENTS)
        return FAIL_AT(error, source->path, table_reader_line(source->reader),
                       "the table has %zu row%s, but it takes %d to show convergence", table->count,
                       table->count == 1 ? "" : "s", FEWEST_REFINEMENTS);
    return STATUS_OK;
}

Status refinement_table_read(const char *path, RefinementTable *table, Error *error)
{
    Source source = {.path = path};
    TRY(table_reader_open(path, COLUMNS, COUNT_OF(COLUMNS), &source.reader, error));
    const Status status = read_rows(&source, table, error);
    table_reader_close(source.reader);
    return status;
}
