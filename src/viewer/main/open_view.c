#include "cli/cli.h"
#include "cli/terminal.h"

int open_view(const Arguments *arguments, const ViewChoice *choice)
{
    (void)choice;
    (void)arguments;
    Error error;
    return conclude(FAIL(&error, STATUS_CANNOT_RUN, "this build has no window yet"), &error);
}
