#include "cli/cli.h"
#include "cli/terminal.h"
#include "experiment/start/initial_state.h"
#include "formats/input/particle_file.h"
#include "report/escape.h"
#include "util/number.h"

#include <inttypes.h>

static Status print_pairs(Solver *solver, const Search *search, Error *error)
{
    PairList pairs;
    TRY(solver->neighbors(solver, search, &pairs, error));
    const int digits = solver->roundoff < ROUNDOFF_SINGLE ? 17 : 9; // enough to restore the number
    const int64_t *id = search->particles->id;
    printf("i,j,distance\n");
    for (size_t i = 0; i < pairs.particle_count && !ferror(stdout); i++)
        for (size_t k = pairs.first[i]; k < pairs.first[i + 1]; k++)
            printf("%" PRId64 ",%" PRId64 ",%.*g\n", id[i], id[pairs.neighbors[k].j], digits,
                   pairs.neighbors[k].distance);
    pairs_free(&pairs);
    return STATUS_OK;
}

static Status search_file(const Arguments *arguments, const BoxAmendment *amendment, Snapshot *file,
                          Error *error)
{
    Box *box = &file->box;
    Status status = snapshot_amend_box(file, amendment, file->has_time ? file->time : (double)NAN, error);
    box_open_slanted_walls(box);
    snapshot_turn(file, &file->particles);
    if (status == STATUS_OK && box->dimension == 2)
        status = flatten_to_2d(box, &file->particles, error);
    if (status == STATUS_OK)
        status = box_admits_range(box, arguments->cutoff, "the cutoff", error);
    if (status != STATUS_OK)
        return FAIL_AT(error, arguments->operands[0], 0, "%s", error->message);
    for (size_t i = 0; i < file->particles.count; i++)
        file->particles.x[i] = box_wrap(box, file->particles.x[i], NULL);
    Backends backends;
    status = backends_open(&backends, &arguments->backends, false, error);
    if (status == STATUS_OK)
        status = print_pairs(backends_solver(&backends), &(Search){box, &file->particles, arguments->cutoff},
                             error);
    backends_close(&backends);
    return status;
}

static int neighbors(const Arguments *arguments)
{
    Error error;
    if (isnan(arguments->cutoff))
        return conclude(FAIL(&error, STATUS_BAD_INPUT, "neighbors needs --cutoff R"), &error);
    Snapshot file = {0};
    BoxAmendment amendment = {0};
    Status status = read_box_options(arguments, &amendment, &error);
    if (status == STATUS_OK)
        status = particle_file_read(arguments->operands[0], &file, &error);
    if (status == STATUS_OK) {
        if (file.next_line)
            warn_at(&file.warnings, arguments->operands[0], file.next_line,
                    "only the first frame is read; the second starts here");
        note_replaced_box(&file, &amendment, arguments->operands[0]);
        write_warnings(stderr, &file.warnings);
        status = search_file(arguments, &amendment, &file, &error);
        particles_free(&file.particles);
    }
    return conclude(status, &error);
}

const Command neighbors_command = {
    .name = "neighbors",
    .operands = "FILE --cutoff R",
    .summary = "Prints the pairs within a cutoff, by minimum image, as CSV.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES("cutoff", BOX_OPTIONS, "backend", KERNEL_OPTIONS),
    .run = neighbors,
};
