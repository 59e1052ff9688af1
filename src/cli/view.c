#include "cli/cli.h"
#include "cli/terminal.h"

#include <stdlib.h>

enum { LEAST_WIDTH = 320, LEAST_HEIGHT = 240, LONGEST_SIDE = 8192 };

static bool has_display(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static Status read_word(const char *what, const char *word, const char *const *words, int *index,
                        Error *error)
{
    *index = word ? word_index(word, words) : -1;
    if (!word || *index >= 0)
        return STATUS_OK;
    describe_unknown(error, what, word, words);
    return STATUS_BAD_INPUT;
}

static Status read_size(const char *text, ViewChoice *choice, Error *error)
{
    char *end = NULL;
    const long width = strtol(text, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < LEAST_WIDTH || height < LEAST_HEIGHT || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--size takes a width and a height, from %dx%d to %dx%d, not '%s'", LEAST_WIDTH,
                    LEAST_HEIGHT, LONGEST_SIDE, LONGEST_SIDE, text);
    choice->width = (int)width;
    choice->height = (int)height;
    return STATUS_OK;
}

static Status read_options(const Arguments *arguments, ViewChoice *choice, Error *error)
{
    const ViewWords *view = &arguments->view;
    TRY(read_word("comparison", view->compare, TAKES("step", "run"), &choice->compare, error));
    TRY(read_word("color", view->color, TAKES("speed", "density", "id", "error"), &choice->color, error));
    TRY(read_size(view->size ? view->size : "1280x720", choice, error));
    if (arguments->every && !view->screenshot)
        return FAIL(error, STATUS_BAD_INPUT, "--every needs --screenshot FILE");
    if ((view->screenshot || view->offscreen) && !view->frames)
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs --frames N",
                    view->screenshot ? "screenshot" : "offscreen");
    if (view->screenshot && !ends_with(view->screenshot, ".png"))
        return FAIL_AT(error, view->screenshot, 0, "the name of a screenshot must end in .png");
    if (!view->offscreen && !has_display())
        return FAIL(error, STATUS_CANNOT_RUN,
                    "view needs a display, and there is none. `pbdcheck animate EXPERIMENT -o FILE.gif` "
                    "films a run without one, and `view --offscreen` takes screenshots");
    return STATUS_OK;
}

static int view(const Arguments *arguments)
{
    Error error;
    ViewChoice choice;
    const Status status = read_options(arguments, &choice, &error);
    return status == STATUS_OK ? open_view(arguments, &choice) : conclude(status, &error);
}

const Command view_command = {
    .name = "view",
    .operands = "EXPERIMENT",
    .summary = "Opens a live window on an experiment, a replay or a trajectory.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES(SOLVER_OPTIONS, OVERRIDE_OPTIONS, BOX_OPTIONS, "every", "overlay", "no-panels", "step",
                     "mark", "fault", "compare", "color", "size", "frames", "screenshot", "offscreen"),
    .run = view,
};
