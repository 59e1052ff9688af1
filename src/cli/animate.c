#include "cli/cli.h"
#include "cli/terminal.h"
#include "report/escape.h"
#include "tools/film/field_film.h"
#include "tools/film/film_file.h"
#include "tools/film/run_film.h"
#include "tools/film/sweep_film.h"

#include <string.h>

// In radii: about a pixel.
static const double LEAST_VISIBLE_MOVE = 0.02;

static Status check_options(const Arguments *arguments, Error *error)
{
    const char *backend = arguments->backends.backend;
    if (!arguments->out)
        return FAIL(error, STATUS_BAD_INPUT, "animate needs -o FILE");
    if (arguments->sweep &&
        (choice_implies_other(&arguments->backends) || (backend && strcmp(backend, "reference") != 0)))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--sweep shows the reference: other solvers hand over only whole steps");
    if (arguments->sweep && arguments->every)
        return FAIL(error, STATUS_BAD_INPUT, "--sweep shows one step, so it takes no --every");
    return film_file_check(arguments->out, error);
}

static Status record_run(const Arguments *arguments, const Case *setup, Film *film, const Progress *progress,
                         Error *error)
{
    const bool on_grid = setup->model->on_grid;
    Backends backends = {0};
    Status status = on_grid ? backends_open_for_grid(&backends, &arguments->backends, error)
                            : backends_open(&backends, &arguments->backends, false, error);
    if (status == STATUS_OK)
        status = (on_grid ? film_fields : film_run)(film, backends_solver(&backends), setup, arguments->every,
                                                    progress, error);
    backends_close(&backends);
    return status;
}

static Status record(const Arguments *arguments, const Case *setup, Film *film, Error *error)
{
    ProgressLine line;
    const Progress progress = progress_line_start(&line);
    double largest_move = (double)INFINITY;
    const Status status = arguments->sweep
                              ? film_sweep(film, setup, arguments->sweep, &progress, &largest_move, error)
                              : record_run(arguments, setup, film, &progress, error);
    progress_line_clear(&line);
    if (status == STATUS_BLEW_UP)
        film_keep_first_view(film);
    if (status == STATUS_OK && largest_move < LEAST_VISIBLE_MOVE)
        notice("this step's moves are too small to see; take a longer one, as with --set time.step=1/8");
    return status;
}

// A run that blows up is worth watching, so its frames are kept.
static int make_film(const Arguments *arguments, const Study *study, Film *film)
{
    Error error;
    OutputFile file = {0};
    Status status = film_open(film, &error);
    if (status == STATUS_OK)
        status = output_open(&file, arguments->out, &error);
    if (status == STATUS_OK)
        status = record(arguments, &study->experiment.setup, film, &error);
    const int verdict = status == STATUS_BLEW_UP && film->frames > 0 ? conclude(status, &error) : EXIT_PASSED;
    json_t *definition = study_definition(study);
    if (status == STATUS_OK || verdict != EXIT_PASSED)
        status = film_file_write(film, &file, study->name, definition, &arguments->style, &error);
    json_decref(definition);
    const int exit_status = conclude(output_close(&file, status, &error), &error);
    if (exit_status == EXIT_PASSED) {
        printf("%zu frame%s in ", film->frames, film->frames == 1 ? " is" : "s are");
        write_terminal_text(stdout, arguments->out, " ");
        printf("\n");
    }
    return verdict != EXIT_PASSED ? verdict : exit_status;
}

static int animate(const Arguments *arguments)
{
    Error error;
    Suite suite = {0};
    Film film = {0};
    Destination *destination = NULL;
    Status status = check_options(arguments, &error);
    if (status == STATUS_OK)
        status = load_single_study("animate", arguments, &suite, &destination, &error);
    const int exit_status =
        status == STATUS_OK ? make_film(arguments, &suite.studies[0], &film) : conclude(status, &error);
    film_close(&film);
    destination_close(destination);
    suite_free(&suite);
    return exit_status;
}

const Command animate_command = {
    .name = "animate",
    .operands = "EXPERIMENT -o FILE",
    .summary = "Films one run, or one pbd sweep, as .gif, .mp4, .html or .pdf.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES("output", "every", SOLVER_OPTIONS, OVERRIDE_OPTIONS, "width", "plots", "sweep"),
    .run = animate,
};
