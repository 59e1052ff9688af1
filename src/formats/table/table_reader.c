#include "formats/table/table_reader.h"

#include "formats/table/table_header.h"
#include "formats/table/words.h"

#include <stdlib.h>
#include <string.h>

struct TableReader {
    LineReader *lines, own_lines;
    const TableColumn *columns;
    size_t column_count;
    TableHeader header;
    ValueReader values;
    long line;
    Words cells;
    bool has_unnamed; // a column without a name is among those unread
};

static Status start(TableReader **table, size_t column_count, Status status, Error *error)
{
    TableReader *self = *table;
    self->column_count = column_count;
    if (status == STATUS_OK)
        status = table_header_find(&self->header, self->lines, self->columns, column_count, error);
    if (status != STATUS_OK) {
        table_reader_close(self);
        *table = NULL;
        return status;
    }
    self->line = self->header.line;
    // Spreadsheets turn to semicolons exactly where the comma is the decimal mark.
    self->values = (ValueReader){.lines = self->lines, .comma_is_decimal = self->header.delimiter == ';'};
    return STATUS_OK;
}

Status table_reader_open(const char *path, const TableColumn *columns, size_t column_count,
                         TableReader **table, Error *error)
{
    *table = malloc(sizeof **table);
    if (!*table)
        return OUT_OF_MEMORY(error);
    **table = (TableReader){.lines = &(*table)->own_lines, .columns = columns};
    return start(table, column_count, line_reader_open((*table)->lines, path, error), error);
}

Status table_reader_attach(LineReader *lines, const TableColumn *columns, size_t column_count,
                           TableReader **table, Error *error)
{
    *table = malloc(sizeof **table);
    if (!*table)
        return OUT_OF_MEMORY(error);
    **table = (TableReader){.lines = lines, .columns = columns};
    return start(table, column_count, STATUS_OK, error);
}

void table_reader_close(TableReader *table)
{
    if (!table)
        return;
    line_reader_close(&table->own_lines);
    table_header_free(&table->header);
    words_free(&table->cells);
    free(table);
}

bool table_reader_has(const TableReader *table, size_t column)
{
    return table->header.places[column] != NO_PLACE;
}

const char *table_reader_heading(const TableReader *table, size_t column)
{
    return table_reader_has(table, column) ? table->header.names.items[table->header.places[column]] : NULL;
}

const char *table_reader_unread(const TableReader *table)
{
    return table->header.unread.text;
}

// pandas and R write their index without a name. A spreadsheet's empty margin has none either, and is no
// loss.
static void note_unnamed_column(TableReader *table)
{
    const Words *names = &table->header.names;
    char *unread = table->header.unread.text;
    for (size_t k = 0; k < names->count && k < table->cells.count && !table->has_unnamed; k++) {
        table->has_unnamed = !*names->items[k] && *table->cells.items[k];
        if (table->has_unnamed)
            format_into(strchr(unread, '\0'), sizeof table->header.unread.text - strlen(unread),
                        "%scolumn %zu, which has no name%s", *unread ? ", and " : "", k + 1,
                        k == 0 ? " (an index?)" : "");
    }
}

static Status check_width(const TableReader *table, Error *error)
{
    const TableHeader *header = &table->header;
    size_t count = table->cells.count;
    while (count > header->named_width && !*table->cells.items[count - 1])
        count--;
    if (count >= header->named_width && count <= header->width)
        return STATUS_OK;
    const char *hint = "";
    if (count > header->width && header->delimiter == ',')
        hint = "; with decimal commas, separate the cells by semicolons";
    else if (count == 1 && table->cells.items[0][strcspn(table->cells.items[0], ",;|\t ")])
        hint = "; separate its cells as the header's are";
    else if (count == header->width + 1)
        hint = "; if the first is the row's name, give that column a name too";
    else if (header->delimiter == ' ' && strpbrk(header->text.data, "(["))
        hint = "; spaces separate the columns here, so leave none before a unit";
    return FAIL_AT(error, table->lines->path, table->line,
                   "the row has %zu value%s, but the header on line %ld names %zu columns%s", count,
                   count == 1 ? "" : "s", header->line, header->named_width, hint);
}

// A row that starts with '#' may be data whose first cell is #N/A or a label, and must not vanish unseen.
static Status check_comment(TableReader *table, const char *text, Error *error)
{
    if (is_blank(text[1]) || text[1] == '#')
        return STATUS_OK;
    bool open_quote;
    TRY(words_split_cells(&table->cells, text, table->header.delimiter, &open_quote, error));
    if (table->cells.count < table->header.named_width)
        return STATUS_OK;
    bool first_is_wanted = false, has_numbers = false;
    for (size_t k = 0; k < table->column_count; k++) {
        first_is_wanted |= table->header.places[k] == 0;
        has_numbers |= looks_like_number(table_reader_cell(table, k));
    }
    const char *first = table->cells.items[0];
    if (!has_numbers || (first_is_wanted && looks_like_number(first + 1)))
        return STATUS_OK;
    return FAIL_ON_LINE(
        error, table->lines,
        "the row starts with '%s'; put a space after the '#' of a comment, and quotes around a label",
        excerpt(first).text);
}

Status table_reader_next(TableReader *table, bool *found, Error *error)
{
    for (;;) {
        TRY(line_reader_next(table->lines, found, error));
        if (!*found)
            return value_reader_confirm(&table->values, error);
        char *line = table->lines->line.data, *start = line + strspn(line, " \t");
        // Files joined end to end repeat their header.
        if (is_empty_row(line) || strcmp(line, table->header.text.data) == 0)
            continue;
        if (*start != '#')
            break;
        TRY(check_comment(table, start, error));
    }
    const bool is_first = table->line == table->header.line;
    table->line = table->lines->first;
    TRY(split_record(table->lines, table->header.delimiter, &table->cells, error));
    if (!strpbrk(table->lines->line.data, "0123456789"))
        return FAIL_AT(error, table->lines->path, table->line, "expected a row of numbers, not '%s'%s",
                       excerpt(table->lines->line.data).text,
                       is_first ? "; a unit belongs in the header, in brackets" : "");
    note_unnamed_column(table);
    return check_width(table, error);
}

long table_reader_line(const TableReader *table)
{
    return table->line;
}

const char *table_reader_cell(const TableReader *table, size_t column)
{
    const size_t place = table->header.places[column];
    return place < table->cells.count ? table->cells.items[place] : "";
}

ValueReader *table_reader_values(TableReader *table)
{
    return &table->values;
}

Status table_reader_real(TableReader *table, size_t column, double *value, Error *error)
{
    return value_read_real(&table->values, table->columns[column].name, table_reader_cell(table, column),
                           value, error);
}

Status table_reader_whole(TableReader *table, size_t column, int64_t *value, Error *error)
{
    return value_read_whole(&table->values, table->columns[column].name, table_reader_cell(table, column),
                            value, error);
}
