// Particles and trajectories as delimited text.
#include "formats/input/frame_readers.h"

#include "formats/input/particle_rows.h"
#include "formats/table/column_name.h"
#include "util/number.h"

#include <string.h>

enum {
    COLUMN_STEP = FIELD_COUNT,
    COLUMN_TIME,
    COLUMN_SPACING,
    COLUMN_DIMENSION,
    COLUMN_SIZE,
    COLUMN_ORIGIN = COLUMN_SIZE + 3,
    COLUMN_PERIODIC = COLUMN_ORIGIN + 3,
    COLUMN_OPEN = COLUMN_PERIODIC + 3,
    COLUMN_TILT = COLUMN_OPEN + 3,
    COLUMN_SHEAR = COLUMN_TILT + 3,
    COLUMN_EDGE
};

// The names after '=' are those of ParaView and OVITO.
static const TableColumn COLUMNS[] = {
    [FIELD_ID] = {"id", false, "ids particle particleid =particleidentifier =pointid"},
    [FIELD_X] = {"x", true, "=points0 =positionx"},
    [FIELD_Y] = {"y", true, "=points1 =positiony"},
    [FIELD_Z] = {"z", false, "posz zpos zposition coordz zcoord =points2 =positionz"},
    [FIELD_VX] = {"vx", false, "velx xvel =velocityx =velocity0 =vel0"},
    [FIELD_VY] = {"vy", false, "vely yvel =velocityy =velocity1 =vel1"},
    [FIELD_VZ] = {"vz", false, "velz zvel =velocityz =velocity2 =vel2"},
    [FIELD_FX] = {"fx", false, "forcex"},
    [FIELD_FY] = {"fy", false, "forcey"},
    [FIELD_FZ] = {"fz", false, "forcez"},
    [FIELD_RADIUS] = {"radius", false, "rad radii diameter"},
    [FIELD_MASS] = {"mass", false, "masses"},
    [FIELD_FIXED] = {"fixed", false, "fix isfixed pinned"},
    [COLUMN_STEP] = {"step", false, "frame =timestep"},
    [COLUMN_TIME] = {"time", false, "t"},
    [COLUMN_SPACING] = {"latticespacing", false, NULL},
    [COLUMN_DIMENSION] = {"boxdimension", false, NULL},
    [COLUMN_SIZE] = {"boxsizex", false, NULL},
    {"boxsizey", false, NULL},
    {"boxsizez", false, NULL},
    [COLUMN_ORIGIN] = {"boxoriginx", false, NULL},
    {"boxoriginy", false, NULL},
    {"boxoriginz", false, NULL},
    [COLUMN_PERIODIC] = {"boxperiodicx", false, NULL},
    {"boxperiodicy", false, NULL},
    {"boxperiodicz", false, NULL},
    [COLUMN_OPEN] = {"boxopenx", false, NULL},
    {"boxopeny", false, NULL},
    {"boxopenz", false, NULL},
    [COLUMN_TILT] = {"boxtiltxy", false, NULL},
    {"boxtiltxz", false, NULL},
    {"boxtiltyz", false, NULL},
    [COLUMN_SHEAR] = {"boxshear", false, NULL},
    [COLUMN_EDGE] = {"boxedgeax", false, NULL},
    {"boxedgeay", false, NULL},
    {"boxedgeaz", false, NULL},
    {"boxedgebx", false, NULL},
    {"boxedgeby", false, NULL},
    {"boxedgebz", false, NULL},
    {"boxedgecx", false, NULL},
    {"boxedgecy", false, NULL},
    {"boxedgecz", false, NULL},
};

static Status check_header(const ParticleReader *reader, Error *error)
{
    const char *headings[FIELD_COUNT];
    for (size_t field = 0; field < FIELD_COUNT; field++)
        headings[field] = table_reader_heading(reader->table, field);
    const long line = table_reader_line(reader->table);
    if (require_same_units(headings, table_reader_heading(reader->table, COLUMN_TIME), error) != STATUS_OK)
        return FAIL_AT(error, reader->lines.path, line, "%s", error->message);
    // Components that are numbered from 1 would land on the wrong axes.
    for (int field = FIELD_VX; field <= FIELD_VZ; field++)
        if (headings[field] && strpbrk(column_name(headings[field]).text, "012") &&
            !(headings[FIELD_VX] && headings[FIELD_VY]))
            return FAIL_AT(error, reader->lines.path, line,
                           "it is unclear which axis '%s' is along; name it vx, vy or vz",
                           excerpt(headings[field]).text);
    return STATUS_OK;
}

// A value stays if its column is absent.
static Status read_optional_real(TableReader *table, size_t column, double *value, Error *error)
{
    return table_reader_has(table, column) ? table_reader_real(table, column, value, error) : STATUS_OK;
}

static Status read_optional_flag(TableReader *table, size_t column, bool *value, Error *error)
{
    return table_reader_has(table, column)
               ? value_read_flag(table_reader_values(table), table_reader_heading(table, column),
                                 table_reader_cell(table, column), value, error)
               : STATUS_OK;
}

// An edge is given by its components, or by a side and tilts.
static Status read_box_axis(TableReader *table, size_t axis, bool by_edges, Box *box, UnitCell *cell,
                            Error *error)
{
    Vec *edge = &cell->edge[axis];
    for (size_t k = 0; by_edges && k < (size_t)box->dimension; k++)
        TRY(table_reader_real(table, COLUMN_EDGE + 3 * axis + k, &edge->e[k], error));
    for (size_t k = 0; !by_edges && k < axis; k++)
        TRY(read_optional_real(table, COLUMN_TILT + axis + k - 1, &edge->e[k], error));
    if (!by_edges)
        TRY(table_reader_real(table, COLUMN_SIZE + axis, &edge->e[axis], error));
    if (by_edges ? vec_is_zero(*edge) : edge->e[axis] <= 0)
        return FAIL_ON_LINE(error, table_reader_values(table)->lines,
                            "the box must have a positive length along %c", AXIS_NAMES[axis]);
    TRY(read_optional_real(table, COLUMN_ORIGIN + axis, &cell->origin.e[axis], error));
    TRY(read_optional_flag(table, COLUMN_OPEN + axis, &box->open[axis], error));
    box->periodic[axis] = !box->open[axis];
    return read_optional_flag(table, COLUMN_PERIODIC + axis, &box->periodic[axis], error);
}

static bool has_any(const TableReader *table, size_t first, size_t end)
{
    while (first < end && !table_reader_has(table, first))
        first++;
    return first < end;
}

static bool is_same_space(const Box *box, const UnitCell *cell, const Snapshot *first)
{
    bool same = box->dimension == first->box.dimension && box->shear == first->box.shear &&
                vec_is_zero(vec_sub(cell->origin, first->cell.origin));
    for (int axis = 0; axis < 3; axis++)
        same &= box->periodic[axis] == first->box.periodic[axis] &&
                box->open[axis] == first->box.open[axis] &&
                vec_is_zero(vec_sub(cell->edge[axis], first->cell.edge[axis]));
    return same;
}

// Every row repeats its frame's box, if the file has one.
static Status read_box(ParticleReader *reader, Snapshot *snapshot, Error *error)
{
    TableReader *table = reader->table;
    Box box = {.bounded = has_any(table, COLUMN_SIZE, COUNT_OF(COLUMNS))};
    UnitCell cell = {0};
    const bool by_edges = has_any(table, COLUMN_EDGE, COUNT_OF(COLUMNS));
    if (by_edges && (has_any(table, COLUMN_SIZE, COLUMN_ORIGIN) || has_any(table, COLUMN_TILT, COLUMN_SHEAR)))
        return FAIL_AT(error, reader->lines.path, reader->header_line,
                       "give the box by box_edge columns or by box_size and box_tilt, not by both");
    int64_t dimension = table_reader_has(table, by_edges      ? COLUMN_EDGE + 8
                                                : box.bounded ? COLUMN_SIZE + 2
                                                              : FIELD_Z)
                            ? 3
                            : 2;
    if (table_reader_has(table, COLUMN_DIMENSION))
        TRY(table_reader_whole(table, COLUMN_DIMENSION, &dimension, error));
    if (dimension != 2 && dimension != 3)
        return FAIL_ON_LINE(error, &reader->lines, "box_dimension must be 2 or 3");
    box.dimension = (int)dimension;
    for (size_t axis = 0; box.bounded && axis < (size_t)dimension; axis++)
        TRY(read_box_axis(table, axis, by_edges, &box, &cell, error));
    for (size_t column = COLUMN_TILT + 1; column < COLUMN_SHEAR && dimension == 2; column++) {
        double tilt = 0;
        TRY(read_optional_real(table, column, &tilt, error));
        if (tilt != 0)
            return FAIL_ON_LINE(error, &reader->lines, "%s is not 0, but the box is 2D",
                                table_reader_heading(table, column));
    }
    TRY(read_optional_real(table, COLUMN_SHEAR, &box.shear, error));
    if (snapshot->particles.count == 0) {
        snapshot->box = box;
        snapshot->cell = cell;
        if (box.bounded && cell_to_box(&snapshot->cell, &snapshot->box, error) != STATUS_OK)
            return FAIL_ON_LINE(error, &reader->lines, "%s", error->message);
    }
    if (!is_same_space(&box, &cell, snapshot))
        return FAIL_ON_LINE(error, &reader->lines, "the box differs from that on line %ld, in the same frame",
                            snapshot->line);
    return STATUS_OK;
}

static Status add_row(ParticleReader *reader, Snapshot *snapshot, Error *error)
{
    TableReader *table = reader->table;
    const char *cells[FIELD_COUNT];
    for (size_t field = 0; field < FIELD_COUNT; field++)
        cells[field] = table_reader_has(table, field) ? table_reader_cell(table, field) : NULL;
    // People fill these two in only for the particles that differ. R writes an empty cell as NA.
    const Field optional[] = {FIELD_RADIUS, FIELD_FIXED};
    for (const Field *field = optional; field < optional + COUNT_OF(optional); field++)
        if (cells[*field] && (!*cells[*field] || strcmp(cells[*field], "NA") == 0))
            cells[*field] = NULL;
    TRY(particle_rows_add(&reader->rows, snapshot, table_reader_values(table), cells, error));
    for (size_t k = 0; k < snapshot->particles.column_names.count; k++)
        TRY(particle_rows_set_column(snapshot, table_reader_values(table), k,
                                     table_reader_cell(table, reader->rows.places[k]), error));
    return particle_rows_set_type(&reader->rows, snapshot, &reader->lines, NULL, error);
}

// The first row sets the frame's step and time. A later one either shares them or starts the next frame.
static Status place_row(ParticleReader *reader, Snapshot *snapshot, bool *belongs, Error *error)
{
    int64_t step = 0;
    double time = 0;
    if (snapshot->has_step)
        TRY(table_reader_whole(reader->table, COLUMN_STEP, &step, error));
    if (snapshot->has_time)
        TRY(table_reader_real(reader->table, COLUMN_TIME, &time, error));
    if (snapshot->particles.count == 0) {
        snapshot->step = (long)step;
        snapshot->time = time;
    }
    *belongs = snapshot->has_step ? step == snapshot->step : time == snapshot->time;
    if (*belongs && time != snapshot->time)
        return FAIL_ON_LINE(error, &reader->lines, "step %ld has time %s here, but %s on line %ld",
                            snapshot->step, number_exact(time).text, number_exact(snapshot->time).text,
                            snapshot->line);
    if (snapshot->has_step ? step < snapshot->step : time < snapshot->time) {
        const size_t column = snapshot->has_step ? COLUMN_STEP : COLUMN_TIME;
        return FAIL_ON_LINE(error, &reader->lines, "%s goes back to %s; sort the rows by %s",
                            COLUMNS[column].name, excerpt(table_reader_cell(reader->table, column)).text,
                            COLUMNS[column].name);
    }
    return STATUS_OK;
}

// The wanted columns follow ours. Of two names that a header cannot tell apart, the first is read.
static Status attach_table(ParticleReader *reader, Error *error)
{
    const char *const *wanted = reader->rows.wanted;
    size_t most = 0, count = COUNT_OF(COLUMNS);
    while (wanted && wanted[most])
        most++;
    TableColumn *columns = POOL_NEW(&reader->pool, TableColumn, count + most);
    ColumnName *names = POOL_NEW(&reader->pool, ColumnName, most + 1);
    reader->further = POOL_NEW(&reader->pool, const char *, most + 1);
    if (reader->pool.failed)
        return OUT_OF_MEMORY(error);
    memcpy(columns, COLUMNS, sizeof COLUMNS);
    for (size_t k = 0; k < most; k++) {
        names[k] = column_name(wanted[k]);
        bool is_new = *names[k].text;
        for (size_t other = 0; other < count; other++)
            is_new &= strcmp(columns[other].name, names[k].text) != 0;
        if (is_new) {
            reader->further[count - COUNT_OF(COLUMNS)] = wanted[k];
            // A near miss is as likely the formula's mistake, and the formula will be refused.
            const bool is_ours = strcmp(wanted[k], GIVEN_RADIUS) == 0;
            columns[count++] = (TableColumn){names[k].text, false, is_ours ? NULL : ""};
        }
    }
    return table_reader_attach(&reader->lines, columns, count, &reader->table, error);
}

Status csv_read_frame(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    if (!reader->table) {
        TRY(attach_table(reader, error));
        TRY(check_header(reader, error));
        reader->header_line = table_reader_line(reader->table);
        TRY(table_reader_next(reader->table, &reader->row_waiting, error));
    }
    TableReader *table = reader->table;
    for (size_t k = 0, column = COUNT_OF(COLUMNS); reader->further[k]; k++, column++)
        if (table_reader_has(table, column))
            TRY(particle_rows_add_column(&reader->rows, snapshot, &reader->lines, reader->further[k], column,
                                         error));
    *found = reader->row_waiting || reader->frames_read == 0;
    snapshot->line = table_reader_line(table);
    snapshot->box.dimension = table_reader_has(table, FIELD_Z) ? 3 : 2;
    snapshot->has_step = table_reader_has(table, COLUMN_STEP);
    snapshot->has_time = table_reader_has(table, COLUMN_TIME);
    for (size_t field = FIELD_VX; field <= FIELD_VZ; field++)
        snapshot->has_velocity |= table_reader_has(table, field);
    snapshot->is_run_output = snapshot->has_step && snapshot->has_time;
    for (size_t field = FIELD_ID; field <= FIELD_VZ; field++)
        snapshot->is_run_output &= table_reader_has(table, field);
    const bool gives_space = has_any(table, COLUMN_DIMENSION, COUNT_OF(COLUMNS));
    while (reader->row_waiting) {
        bool belongs;
        TRY(place_row(reader, snapshot, &belongs, error));
        if (!belongs)
            break;
        if (snapshot->particles.count == 0 && table_reader_has(table, COLUMN_SPACING))
            TRY(table_reader_real(table, COLUMN_SPACING, &snapshot->lattice_spacing, error));
        if (gives_space)
            TRY(read_box(reader, snapshot, error));
        TRY(add_row(reader, snapshot, error));
        TRY(table_reader_next(table, &reader->row_waiting, error));
    }
    // `run` writes z in 2D too, and marks a 3D run that starts in the plane.
    reader->left_plane = reader->left_plane || !particles_are_flat(&snapshot->particles);
    snapshot->flat_by_values = snapshot->is_run_output && !gives_space && !reader->left_plane;
    if (snapshot->flat_by_values)
        snapshot->box.dimension = 2;
    if (reader->frames_read == 0 && *table_reader_unread(table))
        warn_at(&snapshot->warnings, reader->lines.path, reader->header_line,
                "these columns are not read: %s. Start a name with 'other_' if that is meant",
                table_reader_unread(table));
    return STATUS_OK;
}
