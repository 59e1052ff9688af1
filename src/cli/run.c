#include "cli/cli.h"
#include "cli/terminal.h"
#include "experiment/start/initial_state.h"
#include "formats/output/field_writer.h"
#include "formats/output/trajectory_writer.h"
#include "models/models.h"
#include "report/escape.h"
#include "study/inputs.h"

Status load_single_study(const char *command, const Arguments *arguments, Suite *suite,
                         Destination **destination, Error *error)
{
    TRY(suite_load(suite, arguments->operands, 1, &arguments->overrides, error));
    if (suite->count != 1)
        return FAIL_AT(error, arguments->operands[0], 0, "%s takes one experiment, and these are %zu",
                       command, suite->count);
    if (suite->studies->generation.family)
        return FAIL_AT(error, arguments->operands[0], 0,
                       "%s takes one experiment, and this name stands for many", command);
    write_warnings(stderr, &suite->studies->experiment.warnings);
    TRY(destination_open(destination, arguments->out, DESTINATION_FILE, notice, error));
    TRY(inputs_protect(*destination, suite, &arguments->backends, arguments->style.plots, error));
    return output_check(arguments->out, error);
}

typedef struct {
    TrajectoryWriter *writer;
    const Case *setup;
    Particles grown; // empty unless the radii grow
    Frame unwrapped; // empty unless positions are to be unwrapped
} Output;

static Status write_frame(void *context, const Frame *frame, Error *error)
{
    Output *output = context;
    for (size_t i = 0; i < output->grown.count; i++)
        output->grown.radius[i] = case_radius_at(output->setup, i, frame->time);
    if (!output->unwrapped.x)
        return trajectory_writer_add(output->writer, frame, error);
    if (!frame->image)
        return FAIL(error, STATUS_CANNOT_RUN, "--unwrapped needs a solver that counts crossings");
    frame_assign(&output->unwrapped, frame);
    for (size_t i = 0; i < frame->count; i++) {
        const ImageShift shift = box_shift(&output->setup->box, frame->image[i], frame->time);
        output->unwrapped.x[i] = vec_add(frame->x[i], shift.dx);
        if (output->setup->box.shear != 0)
            output->unwrapped.v[i] = vec_add(frame->v[i], shift.dv);
    }
    return trajectory_writer_add(output->writer, &output->unwrapped, error);
}

static Status keep_given_radii(Particles *grown, const Particles *given, Error *error)
{
    TRY(particles_copy(grown, given, error));
    TRY(particles_add_column(grown, GIVEN_RADIUS, error));
    for (size_t i = 0; i < given->count; i++)
        grown->columns[i].e[given->column_names.count] = given->radius[i];
    return STATUS_OK;
}

static Status simulate(const Arguments *arguments, const Experiment *experiment, Error *error)
{
    const Case *setup = &experiment->setup;
    Output output = {.setup = setup};
    Mesh mesh = {0};
    Backends backends = {0};
    ProgressLine line;
    const Progress progress = progress_line_start(&line);
    TrajectoryNeeds needs = initial_state_needs(experiment);
    needs.unwrapped = arguments->unwrapped;
    Status status =
        case_growth(setup) ? keep_given_radii(&output.grown, &setup->particles, error) : STATUS_OK;
    if (status == STATUS_OK)
        status = trajectory_writer_open(arguments->out, &setup->box,
                                        case_growth(setup) ? &output.grown : &setup->particles, needs,
                                        &output.writer, error);
    if (status == STATUS_OK && setup->model == &xpbd_model) {
        status = case_whole_mesh(setup, &mesh, error);
        trajectory_writer_use_mesh(output.writer, &mesh);
    }
    if (status == STATUS_OK && arguments->unwrapped)
        status = frame_create(&output.unwrapped, setup->particles.count, error);
    if (status == STATUS_OK)
        status = backends_open(&backends, &arguments->backends, false, error);
    if (status == STATUS_OK) {
        Solver *solver = backends_solver(&backends);
        status =
            solver->run(solver, &(Run){*setup, arguments->every, {write_frame, &output}, &progress}, error);
    }
    progress_line_clear(&line);
    backends_close(&backends);
    frame_free(&output.unwrapped);
    status = trajectory_writer_close(output.writer, status, error);
    mesh_free(&mesh);
    particles_free(&output.grown);
    return status;
}

static Status simulate_grid(const Arguments *arguments, const Case *setup, Error *error)
{
    if (arguments->unwrapped)
        return FAIL(error, STATUS_BAD_INPUT, "--unwrapped is for particles, and a grid has none");
    FieldWriter writer = {0};
    Backends backends = {0};
    ProgressLine line;
    const Progress progress = progress_line_start(&line);
    Status status = backends_open_for_grid(&backends, &arguments->backends, error);
    if (status == STATUS_OK)
        status = field_writer_open(&writer, arguments->out, error);
    if (status == STATUS_OK)
        status = grid_run(&backends.reference,
                          &(GridRun){*setup, NULL, arguments->every, field_writer_sink(&writer), &progress},
                          error);
    progress_line_clear(&line);
    backends_close(&backends);
    return field_writer_close(&writer, status, error);
}

static int run(const Arguments *arguments)
{
    Error error;
    if (!arguments->out)
        return conclude(FAIL(&error, STATUS_BAD_INPUT, "run needs -o FILE"), &error);
    Suite suite;
    Destination *destination = NULL;
    Status status = load_single_study("run", arguments, &suite, &destination, &error);
    if (status == STATUS_OK) {
        const Experiment *experiment = &suite.studies[0].experiment;
        status = experiment->setup.model->on_grid ? simulate_grid(arguments, &experiment->setup, &error)
                                                  : simulate(arguments, experiment, &error);
    }
    destination_close(destination);
    suite_free(&suite);
    return conclude(status, &error);
}

const Command run_command = {
    .name = "run",
    .operands = "EXPERIMENT -o FILE",
    .summary = "Simulates one experiment and writes its trajectory.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES("output", "every", "unwrapped", SOLVER_OPTIONS, OVERRIDE_OPTIONS),
    .run = run,
};
