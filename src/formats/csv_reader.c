// Particles and trajectories as delimited text.
#include "formats/frame_readers.h"

#include "base/number.h"

#include <string.h>

enum { COLUMN_STEP = FIELD_COUNT, COLUMN_TIME };

static const TableColumn COLUMNS[] = {
    [FIELD_ID] = {"id", false, "ids particle particleid particleidentifier"},
    [FIELD_X] = {"x", true, NULL},
    [FIELD_Y] = {"y", true, NULL},
    [FIELD_Z] = {"z", false, "posz zpos positionz zposition coordz zcoord"},
    [FIELD_VX] = {"vx", false, "velx xvel velocityx"},
    [FIELD_VY] = {"vy", false, "vely yvel velocityy"},
    [FIELD_VZ] = {"vz", false, "velz zvel velocityz"},
    [FIELD_FX] = {"fx", false, "forcex"},
    [FIELD_FY] = {"fy", false, "forcey"},
    [FIELD_FZ] = {"fz", false, "forcez"},
    [FIELD_RADIUS] = {"radius", false, "rad radii diameter"},
    [FIELD_MASS] = {"mass", false, "masses"},
    [FIELD_FIXED] = {"fixed", false, "fix isfixed pinned"},
    [COLUMN_STEP] = {"step", false, "timestep frame"},
    [COLUMN_TIME] = {"time", false, "t"},
};

static Status add_row(ParticleReader *reader, Snapshot *snapshot, Error *error)
{
    const char *cells[COUNT_OF(COLUMNS)];
    table_reader_cells(reader->table, cells);
    // People fill these two in only for the particles that differ. R writes an empty cell as NA.
    const Field optional[] = {FIELD_RADIUS, FIELD_FIXED};
    for (const Field *field = optional; field < optional + COUNT_OF(optional); field++)
        if (cells[*field] && (!*cells[*field] || strcmp(cells[*field], "NA") == 0))
            cells[*field] = NULL;
    return particle_rows_add(&reader->rows, snapshot, table_reader_values(reader->table), cells, error);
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

Status csv_read_frame(ParticleReader *reader, Snapshot *snapshot, bool *found, Error *error)
{
    if (!reader->table) {
        TRY(table_reader_attach(&reader->lines, COLUMNS, COUNT_OF(COLUMNS), &reader->table, error));
        const char *unread = table_reader_unread(reader->table);
        if (*unread)
            caution_at(&snapshot->cautions, reader->lines.path, table_reader_line(reader->table),
                       "these columns are not read: %s. Start a name with 'other_' if that is meant", unread);
        TRY(table_reader_next(reader->table, &reader->row_waiting, error));
    }
    TableReader *table = reader->table;
    *found = reader->row_waiting || reader->frames_read == 0;
    snapshot->line = table_reader_line(table);
    snapshot->box.dimension = table_reader_has(table, FIELD_Z) ? 3 : 2;
    snapshot->has_step = table_reader_has(table, COLUMN_STEP);
    snapshot->has_time = table_reader_has(table, COLUMN_TIME);
    for (size_t field = FIELD_VX; field <= FIELD_VZ; field++)
        snapshot->has_velocity |= table_reader_has(table, field);
    while (reader->row_waiting) {
        bool belongs;
        TRY(place_row(reader, snapshot, &belongs, error));
        if (!belongs)
            break;
        TRY(add_row(reader, snapshot, error));
        TRY(table_reader_next(table, &reader->row_waiting, error));
    }
    return STATUS_OK;
}
