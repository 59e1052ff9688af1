#include "cli/cli.h"
#include "cli/terminal.h"

#include <stdlib.h>

static bool has_display(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static Status check_options(const ViewWords *view, Error *error)
{
    if ((view->screenshot || view->offscreen) && !view->frames)
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs --frames N",
                    view->screenshot ? "screenshot" : "offscreen");
    if (view->screenshot && !ends_with(view->screenshot, ".png"))
        return FAIL_AT(error, view->screenshot, 0, "the name of a screenshot must end in .png");
    if (!view->offscreen && !has_display())
        return FAIL(error, STATUS_CANNOT_RUN,
                    "view needs a display, and there is none. `pbdcheck animate EXPERIMENT -o FILE.gif` "
                    "films a run without one");
    return STATUS_OK;
}

static int view(const Arguments *arguments)
{
    Error error;
    const Status status = check_options(&arguments->view, &error);
    return status == STATUS_OK ? open_view(arguments) : conclude(status, &error);
}

const Command view_command = {
    .name = "view",
    .operands = "EXPERIMENT",
    .summary = "Opens a live window on an experiment, a replay or a trajectory.",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = TAKES(SOLVER_OPTIONS, OVERRIDE_OPTIONS, "step", "mark", "fault", "compare", "color", "size",
                     "frames", "screenshot", "offscreen"),
    .run = view,
};
