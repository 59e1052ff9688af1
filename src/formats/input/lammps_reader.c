// LAMMPS text dumps, of the styles atom and custom.
#include "formats/input/counted_rows.h"

#include <string.h>
#include <strings.h>

// Our own dumps repeat these in every row, since the format has no other place for them.
enum { EXTRA_DIMENSION, EXTRA_SHEAR, EXTRA_SPACING, EXTRA_COUNT };
static const char *const EXTRAS[] = {"box_dimension", "box_shear", "lattice_spacing"};

typedef struct {
    long box_line;
    int extras[EXTRA_COUNT]; // their places, or -1
    size_t count;
    long count_line; // 0 until the count is read
    RowLayout layout;
    bool scaled[3], unwrapped[3], has_diameter;
    NameList unread;
} DumpHeader;

// True if the words of the line start with those of `title`, which is NULL-terminated.
static bool is_item(const Words *words, const char *const *title)
{
    for (size_t k = 0; title[k]; k++)
        if (k + 1 >= words->count || strcasecmp(words->items[k + 1], title[k]) != 0)
            return false;
    return true;
}

#define IS_ITEM(words, ...) is_item(words, (const char *const[]){__VA_ARGS__, NULL})

static Status next_words(ParticleReader *reader, const char *expected, Error *error)
{
    bool found;
    TRY(line_reader_next_content(&reader->lines, &found, error));
    if (!found)
        return FAIL_ON_LINE(error, &reader->lines, "the file ends before %s", expected);
    return words_split(&reader->words, reader->lines.line.data, error);
}

static Status next_values(ParticleReader *reader, const char *what, size_t count, Error *error)
{
    TRY(next_words(reader, what, error));
    if (reader->words.count != count)
        return FAIL_ON_LINE(error, &reader->lines, "expected %zu value%s for %s, not %zu", count,
                            count == 1 ? "" : "s", what, reader->words.count);
    return STATUS_OK;
}

// Old dumps have no flags. They get the default of LAMMPS, which is periodic.
static Status read_boundary_flags(const ParticleReader *reader, size_t first, Snapshot *snapshot,
                                  Error *error)
{
    Box *box = &snapshot->box;
    const Words *words = &reader->words;
    if (words->count != first && words->count != first + 3)
        return FAIL_ON_LINE(error, &reader->lines, "expected three boundary flags, such as 'pp pp ff'");
    for (size_t axis = 0; axis < 3; axis++) {
        const char *flag = words->count > first ? words->items[first + axis] : "pp";
        box->periodic[axis] = strcasecmp(flag, "pp") == 0;
        if (!box->periodic[axis] && (strlen(flag) != 2 || strspn(flag, "fsmFSM") != 2))
            return FAIL_ON_LINE(error, &reader->lines,
                                "the boundary flag '%s' is not pp, or two of f, s and m", excerpt(flag).text);
        // A shrink-wrapped face follows the atoms.
        for (size_t side = 0; side < 2; side++)
            snapshot->open[axis][side] = strchr("smSM", flag[side]) != NULL;
    }
    return STATUS_OK;
}

typedef enum { BOUNDS_PLAIN, BOUNDS_WITH_TILTS, BOUNDS_AS_VECTORS } BoundsForm;

// The lines are "lower upper", "lower upper tilt", or an edge and a component of the origin. With tilts, the
// bounds are those of the upright box around the tilted one.
static Status read_cell(ParticleReader *reader, BoundsForm form, UnitCell *cell, Error *error)
{
    const size_t count = form == BOUNDS_AS_VECTORS ? 4 : form == BOUNDS_WITH_TILTS ? 3 : 2;
    double numbers[3][4] = {{0}};
    long lines[3];
    for (int axis = 0; axis < 3; axis++) {
        TRY(next_values(reader, "the box bounds", count, error));
        lines[axis] = reader->lines.number;
        for (size_t k = 0; k < count; k++)
            TRY(value_read_real(&reader->values, "a box bound", reader->words.items[k], &numbers[axis][k],
                                error));
    }
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = fmax(longest, form == BOUNDS_AS_VECTORS ? fabs(numbers[axis][axis])
                                                          : numbers[axis][1] - numbers[axis][0]);
    const Vec tilt = without_rounding(vec(numbers[0][2], numbers[1][2], numbers[2][2]), longest);
    const Vec edges[3] = {vec(0, 0, 0), vec(tilt.e[0], 0, 0), vec(tilt.e[1], tilt.e[2], 0)};
    for (int axis = 0; axis < 3; axis++) {
        const double *line = numbers[axis], b = edges[1].e[axis], c = edges[2].e[axis];
        if (form == BOUNDS_AS_VECTORS) {
            cell->edge[axis] = without_rounding(vec(line[0], line[1], line[2]), longest);
            cell->edge[axis].e[axis] = line[axis];
            cell->origin.e[axis] = line[3];
        } else {
            cell->origin.e[axis] = line[0] - fmin(b, 0) - fmin(c, 0);
            cell->edge[axis] = edges[axis];
            cell->edge[axis].e[axis] = line[1] - fmax(b, 0) - fmax(c, 0) - cell->origin.e[axis];
        }
        const double size =
            form == BOUNDS_AS_VECTORS ? vec_largest(cell->edge[axis]) : cell->edge[axis].e[axis];
        if (size == 0 && axis == 2)
            cell->edge[2] = vec(0, 0, 0);
        if (!isfinite(size) || size < 0 || (size == 0 && axis < 2))
            return FAIL_AT(error, reader->lines.path, lines[axis],
                           "the box must have a positive, finite length along %c%s", AXIS_NAMES[axis],
                           b != 0 || c != 0 ? ", once its tilts are taken from these bounds" : "");
    }
    return STATUS_OK;
}

static Status read_bounds(ParticleReader *reader, Snapshot *snapshot, Error *error)
{
    BoundsForm form = BOUNDS_PLAIN;
    size_t first_flag = 3;
    if (IS_ITEM(&reader->words, "BOX", "BOUNDS", "xy", "xz", "yz")) {
        form = BOUNDS_WITH_TILTS;
        first_flag = 6;
    } else if (IS_ITEM(&reader->words, "BOX", "BOUNDS", "abc", "origin")) {
        form = BOUNDS_AS_VECTORS;
        first_flag = 5;
    }
    TRY(read_boundary_flags(reader, first_flag, snapshot, error));
    return read_cell(reader, form, &snapshot->cell, error);
}

static int find_column(const Words *words, const char *name)
{
    for (size_t k = 2; k < words->count; k++)
        if (strcasecmp(words->items[k], name) == 0)
            return (int)k - 2;
    return -1;
}

// Image flags are of use only if every periodic axis has one, and is printed wrapped.
static void find_run_columns(const Words *words, const Box *box, DumpHeader *header)
{
    static const char *const FLAGS[] = {"ix", "iy", "iz"};
    RowLayout *layout = &header->layout;
    layout->type =
        find_column(words, "type") >= 0 ? find_column(words, "type") : find_column(words, "element");
    bool usable = true;
    for (int axis = 0; axis < 3; axis++) {
        layout->images[axis] = find_column(words, FLAGS[axis]);
        if (box->periodic[axis] && layout->places[FIELD_X + axis] >= 0)
            usable = usable && layout->images[axis] >= 0 && !header->unwrapped[axis];
    }
    if (!usable)
        layout->images[0] = layout->images[1] = layout->images[2] = -1;
}

static Status read_columns(ParticleReader *reader, Snapshot *snapshot, DumpHeader *header, Error *error)
{
    // In order of preference. Scaled coordinates come last because scaling back rounds them.
    static const struct {
        const char *name;
        Field field;
    } COLUMNS[] = {{"id", FIELD_ID},         {"x", FIELD_X},
                   {"y", FIELD_Y},           {"z", FIELD_Z},
                   {"xu", FIELD_X},          {"yu", FIELD_Y},
                   {"zu", FIELD_Z},          {"xs", FIELD_X},
                   {"ys", FIELD_Y},          {"zs", FIELD_Z},
                   {"xsu", FIELD_X},         {"ysu", FIELD_Y},
                   {"zsu", FIELD_Z},         {"vx", FIELD_VX},
                   {"vy", FIELD_VY},         {"vz", FIELD_VZ},
                   {"fx", FIELD_FX},         {"fy", FIELD_FY},
                   {"fz", FIELD_FZ},         {"mass", FIELD_MASS},
                   {"radius", FIELD_RADIUS}, {"diameter", FIELD_RADIUS}};
    int *places = header->layout.places;
    header->layout.width = reader->words.count - 2;
    for (size_t k = 0; k < COUNT_OF(COLUMNS); k++) {
        const Field field = COLUMNS[k].field;
        const int place = find_column(&reader->words, COLUMNS[k].name);
        if (place < 0 || places[field] >= 0)
            continue;
        places[field] = place;
        if (field >= FIELD_X && field <= FIELD_Z) {
            header->scaled[field - FIELD_X] = COLUMNS[k].name[1] == 's';
            header->unwrapped[field - FIELD_X] = ends_with(COLUMNS[k].name, "u");
        }
        header->has_diameter |= strcmp(COLUMNS[k].name, "diameter") == 0;
    }
    if (places[FIELD_X] < 0 || places[FIELD_Y] < 0)
        return FAIL_ON_LINE(error, &reader->lines,
                            "ITEM: ATOMS has no coordinates: x y, xu yu, xs ys or xsu ysu");
    for (int extra = 0; extra < EXTRA_COUNT; extra++)
        header->extras[extra] = find_column(&reader->words, EXTRAS[extra]);
    const bool is_ours = header->extras[EXTRA_DIMENSION] >= 0;
    if (is_ours)
        places[FIELD_FIXED] = find_column(&reader->words, "fixed");
    if (reader->rows.of_run)
        find_run_columns(&reader->words, &snapshot->box, header);
    for (size_t place = 0; place < header->layout.width; place++) {
        const char *name = reader->words.items[place + 2];
        bool is_read = starts_with(name, "other_") || header->layout.type == (int)place ||
                       (is_ours && strcmp(name, "type") == 0);
        for (int extra = 0; extra < EXTRA_COUNT; extra++)
            is_read |= header->extras[extra] == (int)place;
        for (int axis = 0; axis < 3; axis++)
            is_read |= header->layout.images[axis] == (int)place;
        for (int field = 0; field < FIELD_COUNT; field++)
            is_read |= places[field] == (int)place;
        const char *wanted = particle_rows_wanted(&reader->rows, name);
        if (wanted)
            TRY(particle_rows_add_column(&reader->rows, snapshot, &reader->lines, wanted, place, error));
        else if (!is_read)
            name_list_add(&header->unread, name);
    }
    return STATUS_OK;
}

static Status read_item(ParticleReader *reader, DumpHeader *header, Snapshot *snapshot, Error *error)
{
    const Words *words = &reader->words;
    if (IS_ITEM(words, "TIMESTEP") && !snapshot->has_step) {
        int64_t step;
        TRY(next_values(reader, "the timestep", 1, error));
        TRY(value_read_whole(&reader->values, "the timestep", words->items[0], &step, error));
        snapshot->step = (long)step;
        snapshot->has_step = true;
        return STATUS_OK;
    }
    if (IS_ITEM(words, "TIME") && !snapshot->has_time) {
        TRY(next_values(reader, "the time", 1, error));
        snapshot->has_time = true;
        return value_read_real(&reader->values, "the time", words->items[0], &snapshot->time, error);
    }
    if (IS_ITEM(words, "NUMBER", "OF", "ATOMS") && !header->count_line) {
        TRY(next_values(reader, "the number of atoms", 1, error));
        header->count_line = reader->lines.number;
        return read_particle_count(&reader->values, words->items[0], &header->count, error);
    }
    if (IS_ITEM(words, "BOX", "BOUNDS") && !header->box_line) {
        header->box_line = reader->lines.number;
        return read_bounds(reader, snapshot, error);
    }
    if (IS_ITEM(words, "UNITS"))
        return next_values(reader, "the units", 1, error);
    return FAIL_ON_LINE(
        error, &reader->lines,
        "this ITEM is repeated or unknown; only dumps of the styles atom and custom are read");
}

static Status read_header(ParticleReader *reader, DumpHeader *header, Snapshot *snapshot, Error *error)
{
    for (;;) {
        TRY(next_words(reader, "ITEM: ATOMS", error));
        if (strcasecmp(reader->words.items[0], "ITEM:") != 0)
            return FAIL_ON_LINE(error, &reader->lines, "expected 'ITEM:', not '%s'",
                                excerpt(reader->words.items[0]).text);
        if (IS_ITEM(&reader->words, "ATOMS"))
            break;
        TRY(read_item(reader, header, snapshot, error));
    }
    if (!header->count_line || !header->box_line)
        return FAIL_ON_LINE(error, &reader->lines, "the frame has no ITEM: %s",
                            header->count_line ? "BOX BOUNDS" : "NUMBER OF ATOMS");
    return read_columns(reader, snapshot, header, error);
}

// Looks ahead at the first row. One that is too short is refused when it is read.
static Status read_extras(ParticleReader *reader, const DumpHeader *header, double values[EXTRA_COUNT],
                          Error *error)
{
    bool found = false;
    if (header->count > 0)
        TRY(line_reader_next_content(&reader->lines, &found, error));
    if (!found)
        return STATUS_OK;
    line_reader_repeat(&reader->lines);
    for (int extra = 0; extra < EXTRA_COUNT; extra++) {
        const char *word = skip_blanks(reader->lines.line.data);
        for (int place = 0; place < header->extras[extra]; place++)
            word = skip_blanks(word + strcspn(word, " \t"));
        char text[64];
        FORMAT(text, "%.*s", (int)strcspn(word, " \t"), word);
        if (header->extras[extra] >= 0 && *text)
            TRY(value_read_real(&reader->values, EXTRAS[extra], text, &values[extra], error));
    }
    if (values[EXTRA_DIMENSION] != 2 && values[EXTRA_DIMENSION] != 3)
        return FAIL_ON_LINE(error, &reader->lines, "box_dimension must be 2 or 3");
    return STATUS_OK;
}

static Status make_box(ParticleReader *reader, const DumpHeader *header, Snapshot *snapshot, Error *error)
{
    const long columns_line = reader->lines.number;
    double extras[EXTRA_COUNT] = {[EXTRA_DIMENSION] = 3};
    TRY(read_extras(reader, header, extras, error));
    Box *box = &snapshot->box;
    const UnitCell *cell = &snapshot->cell;
    const bool is_flat = header->layout.places[FIELD_Z] < 0 || vec_is_zero(cell->edge[2]);
    box->dimension = is_flat ? 2 : (int)extras[EXTRA_DIMENSION];
    box->periodic[2] &= box->dimension == 3;
    box->shear = extras[EXTRA_SHEAR];
    snapshot->lattice_spacing = extras[EXTRA_SPACING];
    if (cell_to_box(&snapshot->cell, box, error) != STATUS_OK)
        return FAIL_AT(error, reader->lines.path, header->box_line, "%s", error->message);
    for (int axis = 0; axis < box->dimension; axis++)
        for (int edge = 0; edge < box->dimension; edge++)
            if (header->scaled[axis] && !header->scaled[edge] && cell->edge[edge].e[axis] != 0)
                return FAIL_AT(error, reader->lines.path, columns_line, "in a tilted box, %cs needs %cs too",
                               AXIS_NAMES[axis], AXIS_NAMES[edge]);
    return STATUS_OK;
}

static Vec unscaled(const DumpHeader *header, const UnitCell *cell, Vec given)
{
    Vec x = given;
    for (int axis = 0; axis < 3; axis++) {
        if (header->scaled[axis])
            x.e[axis] = cell->origin.e[axis];
        for (int edge = 0; edge < 3 && header->scaled[axis]; edge++)
            x.e[axis] += header->scaled[edge] ? given.e[edge] * cell->edge[edge].e[axis] : 0;
    }
    return x;
}

static Status convert_units(const ParticleReader *reader, const DumpHeader *header, Snapshot *snapshot,
                            Error *error)
{
    Particles *particles = &snapshot->particles;
    for (size_t i = 0; i < particles->count; i++) {
        particles->x[i] = unscaled(header, &snapshot->cell, particles->x[i]);
        if (!vec_is_finite(particles->x[i]))
            return FAIL_AT(error, reader->lines.path, reader->rows.lines[i],
                           "the scaled position times the box is not a finite number");
        if (header->has_diameter && particles->radius[i] > 0 && (particles->radius[i] /= 2) == 0)
            return FAIL_AT(error, reader->lines.path, reader->rows.lines[i],
                           "the diameter is too small to halve");
    }
    return STATUS_OK;
}

Status lammps_read_frame(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    TRY(line_reader_next_content(&reader->lines, found, error));
    if (!*found)
        return STATUS_OK;
    line_reader_repeat(&reader->lines);
    snapshot->line = reader->lines.number;
    DumpHeader header = {.layout = row_layout_empty()};
    TRY(read_header(reader, &header, snapshot, error));
    if (reader->frames_read == 0 && *header.unread.text)
        warn_at(&snapshot->warnings, reader->lines.path, reader->lines.number,
                "these columns are not read: %s", header.unread.text);
    snapshot->is_run_output = header.extras[EXTRA_DIMENSION] >= 0;
    snapshot->forces_are_results = !snapshot->is_run_output;
    TRY(make_box(reader, &header, snapshot, error));
    const int *places = header.layout.places;
    const Box *box = &snapshot->box;
    snapshot->run.is_dump = snapshot->run.unwrapped = true;
    for (int axis = 0; axis < box->dimension; axis++) {
        snapshot->run.scaled |= header.scaled[axis];
        snapshot->run.unwrapped &= header.unwrapped[axis] || !box->periodic[axis];
    }
    snapshot->has_velocity = places[FIELD_VX] >= 0 || places[FIELD_VY] >= 0 || places[FIELD_VZ] >= 0;
    TRY(read_counted_rows(reader, &header.layout, header.count, header.count_line, snapshot, error));
    return convert_units(reader, &header, snapshot, error);
}
