#include "formats/input/counted_rows.h"

#include <string.h>

RowLayout row_layout_empty(void)
{
    RowLayout layout = {.type = -1, .images = {-1, -1, -1}};
    for (int field = 0; field < FIELD_COUNT; field++)
        layout.places[field] = -1;
    return layout;
}

// A whole number before exactly three others is an atomic number or a type. In any other row of numbers, the
// first may as well be x or an id.
static bool is_surely_species(const Words *words, size_t width)
{
    const char *first = words->items[0];
    return !looks_like_number(first) || (words->count == width && !first[strspn(first, "0123456789")]);
}

// A particle is fixed if it may move along no axis.
static Status read_move_mask(ParticleReader *reader, const RowLayout *layout, int dimension, bool *fixed,
                             Error *error)
{
    const int flags = layout->move_flags < dimension ? layout->move_flags : dimension;
    int free_axes = 0;
    for (int axis = 0; axis < flags; axis++) {
        bool moves;
        TRY(value_read_flag(&reader->values, "move_mask",
                            reader->words.items[layout->places[FIELD_FIXED] + axis], &moves, error));
        free_axes += moves;
    }
    *fixed = free_axes == 0;
    if (free_axes > 0 && free_axes < flags && !reader->partly_fixed_line)
        reader->partly_fixed_line = reader->lines.number;
    return STATUS_OK;
}

static const char *word_at(const Words *words, int place)
{
    return place < 0 ? NULL : words->items[place];
}

static Status read_run_columns(ParticleReader *reader, const RowLayout *layout, Snapshot *snapshot,
                               Error *error)
{
    const Words *words = &reader->words;
    snapshot->run.lacks_masses = layout->places[FIELD_MASS] < 0;
    TRY(particle_rows_set_type(&reader->rows, snapshot, &reader->lines, word_at(words, layout->type), error));
    if (layout->images[0] < 0)
        return STATUS_OK;
    const char *flags[3];
    for (int axis = 0; axis < 3; axis++)
        flags[axis] = word_at(words, layout->images[axis]);
    return particle_rows_set_image(&reader->rows, snapshot, &reader->values, flags, error);
}

static Status read_row(ParticleReader *reader, const RowLayout *layout, Snapshot *snapshot, Error *error)
{
    const Words *words = &reader->words;
    if (words->count < layout->width || (words->count > layout->width && !layout->starts_with_species))
        return FAIL_ON_LINE(error, &reader->lines,
                            "the row has %zu value%s, but the frame from line %ld has %zu columns",
                            words->count, words->count == 1 ? "" : "s", snapshot->line, layout->width);
    if (layout->starts_with_species && !is_surely_species(words, layout->width))
        return FAIL_ON_LINE(
            error, &reader->lines,
            "the row starts with the number '%s', so it is unclear where x is; name the columns in "
            "the comment line, as in Properties=pos:R:3:radius:R:1 or species:S:1:pos:R:3:charge:R:1",
            excerpt(words->items[0]).text);
    const char *cells[FIELD_COUNT];
    for (int field = 0; field < FIELD_COUNT; field++)
        cells[field] = word_at(words, layout->places[field]);
    if (words->count > layout->width && !reader->wider_line)
        reader->wider_line = reader->lines.number;
    if (!layout->move_flags)
        return particle_rows_add(&reader->rows, snapshot, &reader->values, cells, error);
    cells[FIELD_FIXED] = NULL;
    TRY(particle_rows_add(&reader->rows, snapshot, &reader->values, cells, error));
    const Particles *particles = &snapshot->particles;
    return read_move_mask(reader, layout, snapshot->box.dimension, &particles->fixed[particles->count - 1],
                          error);
}

Status read_counted_rows(ParticleReader *reader, const RowLayout *layout, size_t count, long count_line,
                         Snapshot *snapshot, Error *error)
{
    LineReader *lines = &reader->lines;
    bool found, open_quote;
    for (size_t row = 0; row < count; row++) {
        TRY(line_reader_next_content(lines, &found, error));
        if (!found || starts_with(lines->line.data, "ITEM:"))
            return FAIL_ON_LINE(error, lines,
                                "the %s ends after %zu of the %zu particles that line %ld announces",
                                found ? "frame" : "file", row, count, count_line);
        TRY(words_split_cells(&reader->words, lines->line.data, ' ', &open_quote, error));
        if (open_quote)
            return FAIL_ON_LINE(error, lines, "a quote opens here and never closes");
        TRY(read_row(reader, layout, snapshot, error));
        for (size_t k = 0; k < snapshot->particles.column_names.count; k++)
            TRY(particle_rows_set_column(snapshot, &reader->values, k,
                                         reader->words.items[reader->rows.places[k]], error));
        if (reader->rows.of_run)
            TRY(read_run_columns(reader, layout, snapshot, error));
    }
    // A count that is too small would drop particles unseen when only the first frame is wanted.
    TRY(line_reader_next_content(lines, &found, error));
    if (found) {
        const char *next = skip_blanks(lines->line.data);
        if (count_words(next) > 1 && !starts_with(next, "ITEM:"))
            return FAIL_ON_LINE(
                error, lines,
                "expected a new frame after the %zu particles that line %ld announces, not '%s'", count,
                count_line, excerpt(next).text);
        line_reader_repeat(lines);
    }
    return value_reader_confirm(&reader->values, error);
}
