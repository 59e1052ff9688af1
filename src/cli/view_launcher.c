// Hands `view` over to pbdcheck-view, so that this program needs no display library.
#include "cli/cli.h"
#include "cli/terminal.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

const bool REREADS_OPTIONS = false;

static const char VIEWER[] = "pbdcheck-view";

int open_view(const Arguments *arguments, const ViewChoice *choice)
{
    (void)choice;
    // The one beside this program comes first, since it is of the same version.
    char own[PATH_MAX] = "", beside[PATH_MAX + sizeof VIEWER];
    const char *slash = readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    FORMAT(beside, "%.*s%s", slash ? (int)(slash + 1 - own) : 0, own, VIEWER);
    const char *path = slash && access(beside, F_OK) == 0 ? beside : VIEWER;
    execvp(path, arguments->command_line);
    Error error;
    if (errno == ENOENT)
        error_set(&error,
                  "the window is a separate program, %s, which is not built. In pbdcheck's source folder, "
                  "`scripts/view EXPERIMENT` builds and starts it. `pbdcheck animate` films a run without it",
                  VIEWER);
    else
        error_set(&error, "cannot start %s: %s", path, strerror(errno));
    return conclude(STATUS_CANNOT_RUN, &error);
}
