#include "report/overview/overview_print.h"

#include "report/escape.h"

#include <string.h>

enum { LABELS = 2, COLUMNS = LABELS + QUESTION_COUNT, GAP = 2, LINE_WIDTH = 100 };

// The details of a cell share a line up to this width.
static const size_t DETAIL_WIDTHS[QUESTION_COUNT] = {28, 18, 18, 26};

// One cell. Only `word` has a color.
typedef struct {
    Verdict tone;
    char word[48], lines[1 + MOST_DETAILS][MAX_NAME];
    size_t line_count;
} Lines;

void print_in_tone(FILE *stream, const char *text, Verdict tone, bool color)
{
    // Green, bold red, yellow, bold magenta.
    static const char *const COLORS[] = {"\033[32m", "\033[1;31m", "\033[33m", "\033[1;35m"};
    color = color && *text;
    fprintf(stream, "%s%s%s", color ? COLORS[tone] : "", text, color ? "\033[0m" : "");
}

static Lines plain_lines(const char *text)
{
    Lines cell = {.line_count = 1};
    FORMAT(cell.lines[0], "%s", text);
    return cell;
}

static Lines answer_lines(const OverviewRow *row, Question question)
{
    const Wording wording = overview_wording(row, question);
    Lines cell = {.tone = wording.tone, .line_count = 1};
    FORMAT(cell.word, "%s", wording.word);
    FORMAT(cell.lines[0], "%s%s", *wording.number ? ", " : "", wording.number);
    for (size_t k = 0; k < wording.detail_count; k++) {
        char *last = cell.lines[cell.line_count - 1];
        const size_t used = strlen(last);
        if (k > 0 && used + 2 + strlen(wording.details[k]) <= DETAIL_WIDTHS[question])
            format_into(last + used, MAX_NAME - used, "; %s", wording.details[k]);
        else
            format_into(cell.lines[cell.line_count++], MAX_NAME, "%s", wording.details[k]);
    }
    return cell;
}

// `row` is NULL for the header. A column that is left out has only empty cells.
static Lines lines_of(const Overview *overview, const OverviewRow *row, size_t column)
{
    if (column == 0)
        return plain_lines(!overview->has_models ? "" : row ? row->model : "model");
    if (column == 1)
        return plain_lines(row ? row->backend : "backend");
    const Question question = (Question)(column - LABELS);
    const char *heading = overview->headings[question];
    return row && heading ? answer_lines(row, question) : plain_lines(heading ? heading : "");
}

static size_t line_width(const Lines *cell, size_t line)
{
    return (line == 0 ? strlen(cell->word) : 0) + character_count(cell->lines[line]);
}

static void widen(size_t widths[COLUMNS], const Overview *overview, const OverviewRow *row)
{
    for (size_t column = 0; column < COLUMNS; column++) {
        const Lines cell = lines_of(overview, row, column);
        for (size_t line = 0; line < cell.line_count; line++)
            widths[column] =
                line_width(&cell, line) > widths[column] ? line_width(&cell, line) : widths[column];
    }
}

// Padding waits for the next text, so that no line ends in spaces.
static void print_row(FILE *stream, const size_t widths[COLUMNS], const Overview *overview,
                      const OverviewRow *row, bool color)
{
    Lines cells[COLUMNS];
    size_t line_count = 0;
    for (size_t column = 0; column < COLUMNS; column++) {
        cells[column] = lines_of(overview, row, column);
        line_count = cells[column].line_count > line_count ? cells[column].line_count : line_count;
    }
    for (size_t line = 0; line < line_count; line++) {
        size_t padding = 0;
        for (size_t column = 0; column < COLUMNS; column++) {
            const size_t width = line_width(&cells[column], line);
            if (width > 0) {
                fprintf(stream, "%*s", (int)padding, "");
                print_in_tone(stream, line == 0 ? cells[column].word : "", cells[column].tone, color);
                write_terminal_text(stream, cells[column].lines[line], " ");
                padding = 0;
            }
            padding += widths[column] > 0 ? widths[column] - width + GAP : 0;
        }
        fputc('\n', stream);
    }
}

static void print_wrapped(FILE *stream, const char *text)
{
    for (const char *indent = ""; *text; indent = "    ") {
        char line[LINE_WIDTH + 1];
        format_into(line, sizeof line - strlen(indent), "%s", text);
        char *space = text[strlen(line)] ? strrchr(line, ' ') : NULL;
        if (space)
            *space = '\0';
        text += strlen(line) + (space != NULL);
        fputs(indent, stream);
        write_terminal_text(stream, line, " ");
        fputc('\n', stream);
    }
}

void overview_print(FILE *stream, const Overview *overview, bool color)
{
    if (overview->row_count == 0)
        return;
    size_t widths[COLUMNS] = {0};
    widen(widths, overview, NULL);
    for (size_t k = 0; k < overview->row_count; k++)
        widen(widths, overview, &overview->rows[k]);
    print_row(stream, widths, overview, NULL, color);
    for (size_t k = 0; k < overview->row_count; k++)
        print_row(stream, widths, overview, &overview->rows[k], color);
    fputc('\n', stream);
    for (size_t k = 0; k < overview->note_count; k++)
        print_wrapped(stream, overview->notes[k]);
    fputs(overview->note_count > 0 ? "\n" : "", stream);
}
