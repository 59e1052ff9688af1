// Plain and extended XYZ: a count line, a comment line and a row per particle, for each frame.
#include "formats/input/counted_rows.h"
#include "formats/input/xyz_comment.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum { AS_IT_STANDS, TIMES_MASS, NEGATED } Meaning;

// The names that ASE, OVITO and QUIP give to our fields.
static const struct {
    const char *name;
    Field first;
    Meaning meaning;
} PROPERTIES[] = {
    {"id", FIELD_ID, AS_IT_STANDS},         {"pos", FIELD_X, AS_IT_STANDS},
    {"positions", FIELD_X, AS_IT_STANDS},   {"velo", FIELD_VX, AS_IT_STANDS},
    {"vel", FIELD_VX, AS_IT_STANDS},        {"velocity", FIELD_VX, AS_IT_STANDS},
    {"velocities", FIELD_VX, AS_IT_STANDS}, {"momenta", FIELD_VX, TIMES_MASS},
    {"force", FIELD_FX, AS_IT_STANDS},      {"forces", FIELD_FX, AS_IT_STANDS},
    {"radius", FIELD_RADIUS, AS_IT_STANDS}, {"radii", FIELD_RADIUS, AS_IT_STANDS},
    {"mass", FIELD_MASS, AS_IT_STANDS},     {"masses", FIELD_MASS, AS_IT_STANDS},
    {"fixed", FIELD_FIXED, AS_IT_STANDS},   {"move_mask", FIELD_FIXED, NEGATED},
};

typedef struct {
    RowLayout row;
    Meaning meanings[FIELD_COUNT];
    const char *names[FIELD_COUNT]; // from PROPERTIES
    NameList unread;
    bool masses_are_given, lacks_masses, says_3d;
} XyzLayout;

static Status place_property(const LineReader *lines, const char *name, int width, XyzLayout *layout,
                             Error *error)
{
    size_t k = 0;
    while (k < COUNT_OF(PROPERTIES) && strcasecmp(name, PROPERTIES[k].name) != 0)
        k++;
    if (k == COUNT_OF(PROPERTIES)) {
        if (strcasecmp(name, "species") == 0)
            layout->row.type = (int)layout->row.width;
        // The format demands a species, whether or not it means anything.
        if (strcasecmp(name, "species") != 0 && !starts_with(name, "other_"))
            name_list_add(&layout->unread, name);
        return STATUS_OK;
    }
    const int first = (int)PROPERTIES[k].first;
    const bool vector = first >= FIELD_X && first <= FIELD_FZ, mask = PROPERTIES[k].meaning == NEGATED;
    if (vector ? width != 2 && width != 3 : width != 1 && !(mask && width == 3))
        return FAIL_ON_LINE(error, lines, "Properties gives '%s' %d columns, not %s", name, width,
                            vector ? "2 or 3"
                            : mask ? "1 or 3"
                                   : "1");
    // Of two names for one field, the earlier in PROPERTIES counts.
    size_t rival = 0;
    while (rival < COUNT_OF(PROPERTIES) && PROPERTIES[rival].name != layout->names[first])
        rival++;
    if (layout->names[first])
        name_list_add(&layout->unread, rival <= k ? name : layout->names[first]);
    if (rival <= k)
        return STATUS_OK;
    layout->names[first] = PROPERTIES[k].name;
    layout->meanings[first] = PROPERTIES[k].meaning;
    if (first == FIELD_FIXED)
        layout->row.move_flags = mask ? width : 0;
    for (int axis = 0; axis < (vector ? 3 : 1); axis++)
        layout->row.places[first + axis] = axis < width ? (int)layout->row.width + axis : -1;
    return STATUS_OK;
}

static Status read_properties(ParticleReader *reader, char *text, XyzLayout *layout, Snapshot *snapshot,
                              Error *error)
{
    const LineReader *lines = &reader->lines;
    while (text && *text) {
        const char *name = strsep(&text, ":"), *type = strsep(&text, ":"), *count = strsep(&text, ":");
        char *end = NULL;
        const long width = count ? strtol(count, &end, 10) : 0;
        if (width < 1 || width > MAX_LINE_BYTES - (long)layout->row.width || *end || strlen(type) != 1 ||
            !strchr("SRILsril", *type))
            return FAIL_ON_LINE(error, lines,
                                "Properties must be name:type:count triples, but is not at '%s'",
                                excerpt(name).text);
        const char *wanted = particle_rows_wanted(&reader->rows, name);
        if (wanted && width != 1)
            return FAIL_ON_LINE(error, lines,
                                "Properties gives '%s' %ld columns, but a formula reads one number", wanted,
                                width);
        if (wanted)
            TRY(particle_rows_add_column(&reader->rows, snapshot, lines, wanted, layout->row.width, error));
        const NameList unread = layout->unread;
        TRY(place_property(lines, name, (int)width, layout,
                           error)); // it may be one of ours too, as "radii" is
        if (wanted)
            layout->unread = unread;
        layout->row.width += (size_t)width;
    }
    int *places = layout->row.places;
    if (places[FIELD_X] < 0)
        return FAIL_ON_LINE(error, lines, "Properties has no 'pos'");
    // Without a mass column, momenta refer to the masses of chemical elements.
    layout->lacks_masses =
        layout->meanings[FIELD_VX] == TIMES_MASS && places[FIELD_MASS] < 0 && !layout->masses_are_given;
    if (layout->lacks_masses)
        places[FIELD_VX] = places[FIELD_VY] = places[FIELD_VZ] = -1;
    return STATUS_OK;
}

// A plain row is a species and three coordinates. The first row shows whether the species is left out.
static Status find_plain_layout(ParticleReader *reader, size_t count, RowLayout *layout, Error *error)
{
    bool found = false;
    if (count > 0)
        TRY(line_reader_next_content(&reader->lines, &found, error));
    const char *line = found ? skip_blanks(reader->lines.line.data) : "";
    if (found)
        line_reader_repeat(&reader->lines);
    const int first = count_words(line) == 3 && strchr("0123456789+-.", *line) ? 0 : 1;
    layout->starts_with_species = first == 1;
    layout->type = first - 1;
    for (int axis = 0; axis < 3; axis++)
        layout->places[FIELD_X + axis] = first + axis;
    layout->width = (size_t)first + 3;
    return STATUS_OK;
}

static Status split_list(ParticleReader *reader, const char *key, char *text, size_t count, Error *error)
{
    // Commas separate the items of [1, 2, 3], but are decimal marks in "1,5 2,5 3,5".
    for (char *c = text; *c; c++)
        if (strchr("[]", *c) || (*c == ',' && (is_blank(c[1]) || c[1] == '[')))
            *c = ' ';
    const size_t words = count_words(text);
    for (char *comma = text; words < count && (comma = strchr(comma, ','));)
        *comma = ' ';
    TRY(words_split(&reader->words, text, error));
    if (reader->words.count != count)
        return FAIL_ON_LINE(error, &reader->lines, "%s has %zu values, not %zu", key, reader->words.count,
                            count);
    return STATUS_OK;
}

static Status read_reals(ParticleReader *reader, const char *key, char *text, size_t count, double *reals,
                         Error *error)
{
    TRY(split_list(reader, key, text, count, error));
    for (size_t k = 0; k < count; k++)
        TRY(value_read_real(&reader->values, key, reader->words.items[k], &reals[k], error));
    return STATUS_OK;
}

// Without the key, every axis that is not open is periodic.
static Status read_periodicity(ParticleReader *reader, char *text, Box *box, Error *error)
{
    const bool one_for_all = text && !strpbrk(text, " \t,");
    if (text)
        TRY(split_list(reader, "pbc", text, one_for_all ? 1 : 3, error));
    for (int axis = 0; axis < 3; axis++) {
        box->periodic[axis] = !box->open[axis];
        if (text)
            TRY(value_read_flag(&reader->values, "pbc", reader->words.items[one_for_all ? 0 : axis],
                                &box->periodic[axis], error));
    }
    return STATUS_OK;
}

static void drop_z_axis(Snapshot *snapshot)
{
    Box *box = &snapshot->box;
    box->dimension = 2;
    box_flatten(box);
    box->periodic[2] = snapshot->lacks_length[2] = false;
}

// ASE gives a slab or a wire a vector of 0 along each axis that is not periodic.
static Status read_box(ParticleReader *reader, const XyzComment *comment, Snapshot *snapshot, Error *error)
{
    Box *box = &snapshot->box;
    UnitCell *cell = &snapshot->cell;
    double numbers[9] = {0};
    if (comment->lattice)
        TRY(read_reals(reader, "Lattice", comment->lattice, 9, numbers, error));
    bool has_length = false;
    for (size_t axis = 0; axis < 3; axis++) {
        cell->edge[axis] = vec(numbers[3 * axis], numbers[3 * axis + 1], numbers[3 * axis + 2]);
        has_length |= !vec_is_zero(cell->edge[axis]);
    }
    if (!has_length)
        return STATUS_OK;
    if (comment->origin)
        TRY(read_reals(reader, "Origin", comment->origin, 3, cell->origin.e, error));
    if (comment->open && box_set_open(box, comment->open, error) != STATUS_OK)
        return FAIL_ON_LINE(error, &reader->lines, "%s", error->message);
    TRY(read_periodicity(reader, comment->pbc, box, error));
    if (comment->shear)
        TRY(value_read_real(&reader->values, "box_shear", comment->shear, &box->shear, error));
    if (box->dimension == 2 || (vec_is_zero(cell->edge[2]) && box->periodic[2]))
        drop_z_axis(snapshot);
    for (int axis = 0; axis < box->dimension; axis++) {
        snapshot->lacks_length[axis] = vec_is_zero(cell->edge[axis]);
        if (snapshot->lacks_length[axis] && box->periodic[axis])
            return FAIL_ON_LINE(error, &reader->lines, "the Lattice must have a positive length along %c",
                                AXIS_NAMES[axis]);
    }
    return cell_to_box(cell, box, error) == STATUS_OK
               ? STATUS_OK
               : FAIL_ON_LINE(error, &reader->lines, "%s", error->message);
}

// An axis without a length is open. If it is z and nothing leaves the plane, the frame is 2D.
static void fit_open_axes(Snapshot *snapshot, bool says_3d)
{
    Box *box = &snapshot->box;
    const UnitCell *cell = &snapshot->cell;
    const Particles *particles = &snapshot->particles;
    if (snapshot->lacks_length[2] && !says_3d && particles_are_flat(particles) &&
        (!cell->is_turned || cell->axes[2].e[2] == 1))
        drop_z_axis(snapshot);
    const double margin = box_longest_side(box);
    for (int axis = 0; axis < box->dimension; axis++) {
        if (!snapshot->lacks_length[axis])
            continue;
        double least = 0, greatest = 0;
        for (size_t i = 0; i < particles->count; i++) {
            const double along = to_box_axes(cell, particles->x[i]).e[axis];
            least = i == 0 ? along : fmin(least, along);
            greatest = i == 0 ? along : fmax(greatest, along);
        }
        box->origin.e[axis] = least - margin / 2;
        box_set_side(box, axis, greatest - least + margin);
        snapshot->open[axis][0] = snapshot->open[axis][1] = true;
    }
}

// Free text may say "time = 3pm", so a value that is not a number is no error.
static void read_step_and_time(const LineReader *lines, const XyzComment *comment, Snapshot *snapshot)
{
    char *texts[] = {comment->step, comment->time};
    for (size_t k = 0; k < COUNT_OF(texts); k++)
        if (texts[k] && ends_with(texts[k], ","))
            texts[k][strlen(texts[k]) - 1] = '\0';
    ValueReader values = {.lines = lines};
    Error ignored;
    int64_t step;
    double time;
    snapshot->has_step =
        comment->step && value_read_whole(&values, "step", comment->step, &step, &ignored) == STATUS_OK;
    snapshot->has_time =
        comment->time && value_read_real(&values, "time", comment->time, &time, &ignored) == STATUS_OK;
    snapshot->step = snapshot->has_step ? (long)step : 0;
    snapshot->time = snapshot->has_time ? time : 0;
}

static void note_what_is_unread(const LineReader *lines, const XyzComment *comment, const XyzLayout *layout,
                                Snapshot *snapshot)
{
    Warnings *warnings = &snapshot->warnings;
    if (layout->lacks_masses)
        warn_at(warnings, lines->path, lines->number,
                "momenta without masses give no velocities; in ASE, call "
                "atoms.set_masses(atoms.get_masses()) before writing");
    if (*layout->unread.text)
        warn_at(warnings, lines->path, lines->number, "these properties are not read: %s",
                layout->unread.text);
    // In the free text of a plain file, an '=' need not make a key.
    if (*comment->unread.text && (comment->properties || comment->lattice))
        warn_at(warnings, lines->path, lines->number, "these keys are not read: %s", comment->unread.text);
    if (comment->misspelt)
        warn_at(warnings, lines->path, lines->number, "the key '%s' is not read; did you mean '%s'?",
                excerpt(comment->misspelt).text, comment->meant);
    if (!snapshot->box.bounded && comment->pbc && strpbrk(comment->pbc, "Tt1"))
        warn_at(warnings, lines->path, lines->number, "pbc is not read, since no Lattice gives a box");
    if ((comment->step && !snapshot->has_step) || (comment->time && !snapshot->has_time))
        warn_at(warnings, lines->path, lines->number, "the %s is not read, since it is not a plain number",
                comment->time && !snapshot->has_time ? "time" : "step");
    if (!snapshot->box.bounded && (comment->origin || comment->shear))
        warn_at(warnings, lines->path, lines->number, "%s is not read, since no Lattice gives a box",
                comment->origin ? "Origin" : "box_shear");
}

static void note_unread_in_rows(const ParticleReader *reader, Warnings *warnings)
{
    if (reader->wider_line)
        warn_at(warnings, reader->lines.path, reader->wider_line,
                "the columns after z are not read; name them in the comment line, as in "
                "Properties=species:S:1:pos:R:3:radius:R:1");
    if (reader->partly_fixed_line)
        warn_at(warnings, reader->lines.path, reader->partly_fixed_line,
                "move_mask is not read where it fixes only some axes, as here; such a particle is free");
}

static Status read_comment(ParticleReader *reader, size_t count, XyzLayout *layout, Snapshot *snapshot,
                           Error *error)
{
    LineReader *lines = &reader->lines;
    bool found;
    TRY(line_reader_next(lines, &found, error));
    if (!found)
        return FAIL_ON_LINE(error, lines, "the file ends after a count line, with no comment line");
    const XyzComment comment = xyz_comment_parse(lines->line.data);
    if (comment.unclosed)
        return FAIL_ON_LINE(error, lines, "the quote or bracket after '%s=' never closes",
                            excerpt(comment.unclosed).text);
    if (comment.repeated)
        return FAIL_ON_LINE(error, lines, "the comment gives '%s' two values", comment.repeated);
    if (comment.properties)
        TRY(read_properties(reader, comment.properties, layout, snapshot, error));
    const bool flat = (comment.properties && layout->row.places[FIELD_Z] < 0) ||
                      (comment.dimension && strcmp(comment.dimension, "2") == 0);
    snapshot->box.dimension = flat ? 2 : 3;
    snapshot->has_velocity = layout->row.places[FIELD_VX] >= 0;
    layout->says_3d = comment.dimension && !flat;
    // ASE and OVITO save the forces that a potential gave. Ours come with two marks that theirs lack.
    snapshot->is_run_output = comment.dimension && layout->names[FIELD_FIXED] && !layout->row.move_flags &&
                              layout->names[FIELD_FX] && strcmp(layout->names[FIELD_FX], "force") == 0;
    snapshot->forces_are_results = !snapshot->is_run_output;
    TRY(read_box(reader, &comment, snapshot, error));
    read_step_and_time(lines, &comment, snapshot);
    if (comment.spacing)
        TRY(value_read_real(&reader->values, "lattice_spacing", comment.spacing, &snapshot->lattice_spacing,
                            error));
    if (reader->frames_read == 0)
        note_what_is_unread(lines, &comment, layout, snapshot);
    return comment.properties ? STATUS_OK : find_plain_layout(reader, count, &layout->row, error);
}

static Status divide_momenta(const ParticleReader *reader, const XyzLayout *layout, Particles *particles,
                             Error *error)
{
    for (size_t i = 0; i < particles->count; i++) {
        for (int axis = 0; axis < 3 && layout->meanings[FIELD_VX] == TIMES_MASS; axis++)
            particles->v[i].e[axis] /= particles->mass[i];
        if (!vec_is_finite(particles->v[i]))
            return FAIL_AT(error, reader->lines.path, reader->rows.lines[i],
                           "momentum over mass is not a finite number");
    }
    return STATUS_OK;
}

Status xyz_read_frame(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    TRY(line_reader_next_content(&reader->lines, found, error));
    if (!*found)
        return STATUS_OK;
    snapshot->line = reader->lines.number;
    size_t count;
    TRY(words_split(&reader->words, reader->lines.line.data, error));
    TRY(read_particle_count(&reader->values, reader->words.items[0], &count, error));
    XyzLayout layout = {.row = row_layout_empty(), .masses_are_given = reader->rows.mass_count > 0};
    TRY(read_comment(reader, count, &layout, snapshot, error));
    TRY(read_counted_rows(reader, &layout.row, count, snapshot->line, snapshot, error));
    if (reader->frames_read == 0)
        note_unread_in_rows(reader, &snapshot->warnings);
    fit_open_axes(snapshot, layout.says_3d);
    snapshot->run.has_momenta = layout.meanings[FIELD_VX] == TIMES_MASS;
    return divide_momenta(reader, &layout, &snapshot->particles, error);
}
