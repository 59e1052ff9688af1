#include "solvers/external_output.h"

#include "models/own.h"
#include "solvers/binary_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// One of the two tables is open.
typedef struct {
    const char *path;
    const Particles *particles;
    TableReader *text;
    BinaryTable *binary;
} Output;

static Status open_table(Output *output, const TableColumn *columns, size_t count, Error *error)
{
    return ends_with(output->path, ".bin")
               ? binary_table_open(output->path, columns, count, &output->binary, error)
               : table_reader_open(output->path, columns, count, &output->text, error);
}

static void close_table(Output *output)
{
    table_reader_close(output->text);
    binary_table_close(output->binary);
}

static Status next_row(const Output *output, bool *found, Error *error)
{
    return output->binary ? binary_table_next(output->binary, found, error)
                          : table_reader_next(output->text, found, error);
}

static long current_line(const Output *output)
{
    return output->binary ? binary_table_line(output->binary) : table_reader_line(output->text);
}

static Status read_whole(const Output *output, size_t column, int64_t *value, Error *error)
{
    return output->binary ? binary_table_whole(output->binary, column, value, error)
                          : table_reader_whole(output->text, column, value, error);
}

static bool has_column(const Output *output, size_t column)
{
    return output->binary ? binary_table_has(output->binary, column) : table_reader_has(output->text, column);
}

// The value may come back not finite.
static Status read_real(const Output *output, size_t column, double *value, Error *error)
{
    if (output->binary) {
        *value = binary_table_real(output->binary, column);
        return STATUS_OK;
    }
    const Status status = table_reader_real(output->text, column, value, error);
    if (status != STATUS_OK)
        *value = strtod(table_reader_cell(output->text, column), NULL);
    return isfinite(*value) ? status : STATUS_OK;
}

// On entry *index is a guess, which saves the search if rows are in order.
static Status read_particle(const Output *output, size_t column, size_t *index, Error *error)
{
    const Particles *particles = output->particles;
    int64_t id;
    TRY(read_whole(output, column, &id, error));
    if (*index >= particles->count || particles->id[*index] != id)
        *index = particles_find(particles, id);
    if (*index == particles->count)
        return FAIL_AT(error, output->path, current_line(output), "the case has no particle %" PRId64, id);
    return STATUS_OK;
}

enum { STEP, ID, X, VX = X + 3, ENERGY = VX + 3, FURTHER };

// A value that is not finite is a result, not garbage: the run blew up.
static Status read_state(const Output *output, const Run *run, Frame *frame, size_t i, Error *error)
{
    const size_t end = frame->columns ? FURTHER + own_column_count(&run->setup) : ENERGY;
    for (size_t k = X; k < end; k++) {
        double *value = k < VX       ? &frame->x[i].e[k - X]
                        : k < ENERGY ? &frame->v[i].e[k - VX]
                                     : &frame->columns[i].e[k == ENERGY ? ENERGY_COLUMN : k - FURTHER];
        if (!has_column(output, k))
            continue;
        TRY(read_real(output, k, value, error));
        if (!isfinite(*value))
            return case_blew_up(&run->setup, frame->step, i, error);
    }
    if (own_leaves_unwrapped(&run->setup)) {
        const Box box = box_at(&run->setup.box, case_time(&run->setup, frame->step));
        box_wrap_particle(&box, &frame->x[i], &frame->v[i], NULL);
    }
    return STATUS_OK;
}

static Status report_gap(const Output *output, const Frame *frame, const bool *seen, size_t rows,
                         Error *error)
{
    const long line = current_line(output);
    if (rows == 0)
        return FAIL_AT(error, output->path, line, "the frame of step %ld is missing", frame->step);
    size_t i = 0;
    while (seen[i])
        i++;
    return FAIL_AT(error, output->path, line, "particle %" PRId64 " is missing from the frame of step %ld",
                   output->particles->id[i], frame->step);
}

static Status read_frames(const Output *output, const Run *run, Frame *frame, bool *seen, Error *error)
{
    const Case *setup = &run->setup;
    long delivered = -1;
    for (size_t rows = 0;;) {
        bool found;
        int64_t step = 0;
        size_t i = rows;
        TRY(next_row(output, &found, error));
        if (!found && delivered == setup->steps)
            return STATUS_OK;
        if (found)
            TRY(read_whole(output, STEP, &step, error));
        if (own_claim(setup) && step > 0 && delivered < 0 && rows == 0) { // it need not write step 0
            const Frame first = case_first_frame(setup);
            TRY(run->sink.receive(run->sink.context, &first, error));
            delivered = 0;
            frame->step = next_frame_step(0, run->every, setup->steps);
        }
        if (!found || step > frame->step)
            return delivered == setup->steps ? FAIL_AT(error, output->path, current_line(output),
                                                       "the case has only %ld steps", setup->steps)
                                             : report_gap(output, frame, seen, rows, error);
        if (step > delivered && step < frame->step)
            continue;
        TRY(read_particle(output, ID, &i, error));
        if (step <= delivered || seen[i])
            return FAIL_AT(error, output->path, current_line(output),
                           "particle %" PRId64 " comes again at step %" PRId64, output->particles->id[i],
                           step);
        TRY(read_state(output, run, frame, i, error));
        seen[i] = true;
        if (++rows < frame->count)
            continue;
        frame->time = case_time(setup, frame->step);
        TRY(run->sink.receive(run->sink.context, frame, error));
        delivered = frame->step;
        frame->step = next_frame_step(delivered, run->every, setup->steps);
        memset(seen, 0, frame->count);
        rows = 0;
    }
}

Status output_read_frames(const char *path, const Run *run, Error *error)
{
    const bool is_3d = run->setup.box.dimension == 3;
    TableColumn columns[FURTHER + MAX_COLUMNS] = {
        {"step", true, NULL}, {"id", true, NULL},  {"x", true, NULL},
        {"y", true, NULL},    {"z", is_3d, NULL},  {"vx", true, NULL},
        {"vy", true, NULL},   {"vz", is_3d, NULL}, {"energy", false, NULL}};
    const Claim *claim = own_claim(&run->setup);
    const size_t width = claim ? FURTHER + claim->world.column_count : ENERGY;
    for (size_t k = FURTHER; k < width; k++)
        columns[k] = (TableColumn){claim->world.column_names[k - FURTHER], true, NULL};
    Output output = {.path = path, .particles = &run->setup.particles};
    const size_t count = output.particles->count;
    Pool pool = {0};
    Frame frame = {.count = count, .x = POOL_NEW(&pool, Vec, count), .v = POOL_NEW(&pool, Vec, count)};
    frame.columns = claim ? POOL_NEW(&pool, Columns, count) : NULL;
    for (size_t i = 0; i < count && frame.columns; i++)
        frame.columns[i] = claim->world.usual;
    bool *seen = POOL_NEW(&pool, bool, count + 1);
    Status status = pool.failed ? OUT_OF_MEMORY(error) : open_table(&output, columns, width, error);
    if (status == STATUS_OK && count > 0)
        status = read_frames(&output, run, &frame, seen, error);
    close_table(&output);
    pool_free(&pool);
    return status;
}

// Without a pair list to fill, only counts each particle's neighbors.
static Status scan_pairs(const char *path, const Search *search, uint32_t *counts, PairList *pairs,
                         Error *error)
{
    static const TableColumn COLUMNS[] = {{"i", true, NULL}, {"j", true, NULL}};
    Output output = {.path = path, .particles = search->particles};
    Status status = open_table(&output, COLUMNS, COUNT_OF(COLUMNS), error);
    for (bool found = true; status == STATUS_OK;) {
        size_t i = 0, j = 0;
        if ((status = next_row(&output, &found, error)) != STATUS_OK || !found)
            break;
        if ((status = read_particle(&output, 0, &i, error)) != STATUS_OK ||
            (status = read_particle(&output, 1, &j, error)) != STATUS_OK)
            break;
        if (!pairs)
            counts[i]++;
        else if (counts[i] > 0)
            pairs->neighbors[pairs->first[i] + --counts[i]] = (Neighbor){(uint32_t)j, (double)NAN};
    }
    close_table(&output);
    return status;
}

Status output_read_pairs(const char *path, const Search *search, PairList *pairs, Error *error)
{
    *pairs = (PairList){0};
    Pool pool = {0};
    uint32_t *counts = POOL_NEW(&pool, uint32_t, search->particles->count);
    Status status = counts ? scan_pairs(path, search, counts, NULL, error) : OUT_OF_MEMORY(error);
    if (status == STATUS_OK)
        status = pairs_create(pairs, counts, search->particles->count, error);
    if (status == STATUS_OK)
        status = scan_pairs(path, search, counts, pairs, error);
    pool_free(&pool);
    if (status == STATUS_OK)
        pairs_sort(pairs);
    else
        pairs_free(pairs);
    return status;
}
